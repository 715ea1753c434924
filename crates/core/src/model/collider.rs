//! What particles bounce off.

use super::{Animation, Builtin, Texture, Vector};
use crate::param::{Role, kinds, record};

kinds! {
    /// The shape of the collider.
    pub enum ColliderKind {
        /// An infinite floor or wall. Everything behind it is solid.
        Plane(own: Plane) = "plane",
        /// A line between two points, which stops particles from both sides; in 3D, a rod.
        Segment(own: Segment) = "segment",
        /// A circular obstacle; in 3D, a sphere.
        Circle(own: Round) = "circle",
        /// A spherical obstacle; in 2D, a circle.
        Sphere(own: Round) = "sphere",
        /// A rectangular obstacle; in 3D, a box.
        Box(own: BoxCollider) = "box",
        /// Terrain whose height comes from an image. The heights at the image's edges continue beyond it.
        HeightField(own: HeightField) = "height-field" since 2,
        /// An obstacle made from the opaque parts of an image, such as a level map. In 3D it extends without
        /// end along z.
        DistanceField(own: DistanceField) = "distance-field" since 2,
    }
}

record! {
    /// Something that particles bounce off. It moves and turns with the effect.
    pub struct Collider(ColliderKind) {
        /// How much particles bounce: the fraction of their speed into the surface that they keep.
        bounce: f64 = 0.5, fraction(), aliases(&["restitution"]);
        /// How strongly the surface resists sliding. Particles lose speed along it in proportion to the force
        /// of the contact.
        friction: f64 = 0.0, limits(0.0, 10.0);
        /// The fraction of its lifetime that a particle loses at each hit.
        life_loss: f64 = 0.0, fraction(), advanced();
        /// Whether particles die when they touch the collider.
        die: bool = false, aliases(&["kill"]);
        /// Whether a moving collider knocks particles away, like a bat. Otherwise it only pushes them aside.
        gives_speed: bool = false, since(2), aliases(&["kinematic"]);
        /// The emitters whose particles hit this collider. If unset, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS);
        /// A group that the collider moves with. Only that group's particles then hit it, and each play of a
        /// sub-effect has its own copy.
        group: Option<String> = None, role(Role::Group), since(2), advanced();
        /// Whether the collider is active. When off, it keeps its settings and particles pass through it.
        enabled: bool = true;
        /// The collider's name in the editor and in messages.
        name: String = String::new();
        /// Keyframes that change the collider's settings over time.
        animate: Animation = Animation::default(), since(2);
    }
}

record! {
    /// An endless floor or wall.
    pub struct Plane {
        /// Any point on the plane: for a floor, its y is the floor's height.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The direction that the plane faces. Particles stay on this side.
        normal: Vector = Vector::UP, direction(), animatable();
    }
}

record! {
    /// A line between two points.
    pub struct Segment {
        /// The position of one end of the segment.
        from: Vector = Vector::xy(-100.0, 0.0), position(), animatable();
        /// The position of the other end of the segment.
        to: Vector = Vector::xy(100.0, 0.0), position(), animatable();
        /// Half the segment's thickness. Its ends are rounded by the same radius.
        radius: f64 = 0.0, extent(50.0), animatable();
    }
}

record! {
    /// A disc or ball.
    pub struct Round {
        /// The centre of the circle or sphere.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The radius of the circle or sphere.
        radius: f64 = 50.0, extent(400.0), animatable();
        /// Whether the collider keeps particles inside, instead of outside.
        container: bool = false;
    }
}

record! {
    /// A rectangle or box.
    pub struct BoxCollider {
        /// The centre of the box.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The box's full size, from side to side.
        size: Vector = Vector::xy(100.0, 100.0), extent(1000.0), animatable();
        /// Turns the box anticlockwise, to make a ramp.
        rotation: f64 = 0.0, angle(), animatable();
        /// Whether the collider keeps particles inside, instead of outside.
        container: bool = false;
    }
}

record! {
    /// Terrain whose height comes from an image.
    #[doc(alias("terrain", "heightmap"))]
    pub struct HeightField {
        /// The height map. A pixel's height is its opacity, or its brightness if the image has no
        /// transparency. In 3D the image is seen from above, with its top toward -z. In 2D each column's
        /// average is used, so a picture of hills gives those hills.
        image: Texture = Texture::Builtin(Builtin::Soft);
        /// The centre of the terrain's base, where the height is 0.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The terrain's width, the height of a white pixel and, in 3D, the terrain's depth.
        size: Vector = Vector::xy(400.0, 100.0), extent(1000.0), animatable();
    }
}

record! {
    /// The solid parts of an image.
    #[doc(alias("sdf", "level"))]
    pub struct DistanceField {
        /// The image whose opaque pixels are solid. If it has no transparency, its bright pixels are solid.
        image: Texture = Texture::Builtin(Builtin::Star);
        /// The position of the image's centre.
        position: Vector = Vector::ZERO, position(), animatable();
        /// The image's full width. Its height is scaled in proportion.
        width: f64 = 200.0, extent(1000.0), at_least(0.001), animatable();
        /// Pixels at least this opaque are solid.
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
