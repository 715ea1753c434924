//! What particles bounce off.

use super::{Animation, Builtin, Texture, Vector};
use crate::param::{Role, kinds, record};

kinds! {
    /// The form of the collider.
    pub enum ColliderKind {
        /// An endless floor or wall, solid behind.
        Plane(own: Plane) = "plane",
        /// A line between two points, which stops particles from both sides; in 3D, a rod.
        Segment(own: Segment) = "segment",
        /// A disc; in 3D, a ball.
        Circle(own: Round) = "circle",
        /// A ball; in 2D, a disc.
        Sphere(own: Round) = "sphere",
        /// A rectangle, or in 3D a box.
        Box(own: BoxCollider) = "box",
        /// Ground whose height an image gives, solid below. Beyond the image its edges run on.
        HeightField(own: HeightField) = "height-field" since 2,
        /// The opaque parts of an image, such as a level's; in 3D, endless along z.
        DistanceField(own: DistanceField) = "distance-field" since 2,
    }
}

record! {
    /// Something that particles bounce off. It moves and turns with the effect.
    pub struct Collider(ColliderKind) {
        /// The share of speed into the surface that is kept.
        bounce: f64 = 0.5, fraction(), aliases(&["restitution"]);
        /// How strongly it resists sliding: speed along the surface is lost in this proportion to
        /// the force of the contact.
        friction: f64 = 0.0, limits(0.0, 10.0);
        /// The share of its life that a particle loses at each hit.
        life_loss: f64 = 0.0, fraction(), advanced();
        /// Whether a particle dies where it touches.
        die: bool = false, aliases(&["kill"]);
        /// Whether it strikes particles as it moves, like a bat. Otherwise it only pushes them out of its way.
        gives_speed: bool = false, since(2), aliases(&["kinematic"]);
        /// The emitters that it stops. Absent, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS);
        /// A group that it moves with. It then stops only that group's emitters, and in a sub-effect is placed for each play.
        group: Option<String> = None, role(Role::Group), since(2), advanced();
        /// Whether it acts on particles. Off, it keeps its settings and does nothing.
        enabled: bool = true;
        /// What it is called in the editor and in messages.
        name: String = String::new();
        /// Keyframes.
        animate: Animation = Animation::default(), since(2);
    }
}

record! {
    /// An endless floor or wall.
    pub struct Plane {
        /// Any point on the plane: for a floor, its y is the floor's height.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The way that it faces, which is the side that particles stay on.
        normal: Vector = Vector::UP, direction(), animatable();
    }
}

record! {
    /// A line between two points.
    pub struct Segment {
        /// Where one end of the wall is.
        from: Vector = Vector::xy(-100.0, 0.0), position(), animatable();
        /// Where the other end of the wall is.
        to: Vector = Vector::xy(100.0, 0.0), position(), animatable();
        /// Half its thickness, which also rounds its ends.
        radius: f64 = 0.0, extent(50.0), animatable();
    }
}

record! {
    /// A disc or ball.
    pub struct Round {
        /// Where the centre of the round obstacle is.
        position: Vector = Vector::ZERO, position(), animatable();
        /// How far from the centre particles strike it.
        radius: f64 = 50.0, extent(400.0), animatable();
        /// Whether it keeps particles in, instead of out.
        container: bool = false;
    }
}

record! {
    /// A rectangle or box.
    pub struct BoxCollider {
        /// Where the centre of the box is.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The box's full size, from side to side.
        size: Vector = Vector::xy(100.0, 100.0), extent(1000.0), animatable();
        /// Turns the box anticlockwise, to make a ramp.
        rotation: f64 = 0.0, angle(), animatable();
        /// Whether it keeps particles in, instead of out.
        container: bool = false;
    }
}

record! {
    /// Ground whose height an image gives.
    #[doc(alias("terrain", "heightmap"))]
    pub struct HeightField {
        /// A pixel's height is its opacity, or without transparency its brightness. In 3D it is seen from above, with
        /// its top toward -z. In 2D each column counts by its average, so a picture of hills gives those hills.
        image: Texture = Texture::Builtin(Builtin::Soft);
        /// The middle of its base, where the height is 0.
        position: Vector = Vector::ZERO, position(), animatable();
        /// Its width, the height of white, and in 3D its depth.
        size: Vector = Vector::xy(400.0, 100.0), extent(1000.0), animatable();
    }
}

record! {
    /// The solid parts of an image.
    #[doc(alias("sdf", "level"))]
    pub struct DistanceField {
        /// What is opaque is solid. Without transparency, what is bright is solid.
        image: Texture = Texture::Builtin(Builtin::Star);
        /// The middle of the image.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The image's full width; its height follows.
        width: f64 = 200.0, extent(1000.0), at_least(0.001), animatable();
        /// The least opacity that is solid.
        threshold: f64 = 0.5, fraction();
    }
}

impl ColliderKind {
    /// Whether it is a height field or a distance field.
    #[doc(hidden)]
    pub fn is_field(&self) -> bool {
        matches!(self, Self::HeightField(_) | Self::DistanceField(_))
    }
}

impl Collider {
    /// Its name, or for want of one its kind.
    #[doc(hidden)]
    pub fn label(&self) -> &str {
        if self.name.is_empty() { self.kind.name() } else { &self.name }
    }
}
