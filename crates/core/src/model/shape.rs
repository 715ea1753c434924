//! Where particles are born.

use super::{Range, Texture, Vector};
use crate::param::{Role, Unit, choice, kinds, record};

kinds! {
    /// The kind of shape that particles spawn in.
    pub enum ShapeKind {
        /// Particles spawn at the emitter's position. Even spacing spreads their directions instead of their
        /// positions.
        Point = "point",
        /// Particles spawn on a line along x, centred on the emitter. The outward direction is up.
        Line(own: Line) = "line",
        /// Particles spawn in a rectangle, or in 3D a box.
        Box(own: BoxShape) = "box",
        /// Particles spawn in a circle.
        Circle(own: Circle) = "circle",
        /// Particles spawn in the band between two circles, or in an arc of that band.
        Ring(own: Ring) = "ring",
        /// Particles spawn in a closed polygon.
        Polygon(own: Points) = "polygon",
        /// Particles spawn along an open line through points. The outward direction is to the line's left.
        Path(own: Points) = "path",
        /// Particles spawn on the opaque pixels of an image.
        Mask(own: Mask) = "mask",
        /// Particles spawn in a sphere; in 2D, in a circle.
        Sphere(own: Circle) = "sphere",
        /// Particles spawn in a cone that opens upward; in 2D, in its cross-section. The outward direction
        /// fans out with its sides.
        Cone(own: Cone) = "cone",
        /// Particles spawn in the upper half of a sphere; in 2D, of a circle.
        Hemisphere(own: Circle) = "hemisphere" since 2,
        /// Particles spawn on a model's surface; in 2D, on its front view. The outward direction follows its
        /// normals.
        Model(own: ModelShape) = "model" since 2,
    }
}

choice! {
    /// Where a new particle's direction comes from.
    pub enum Heading {
        /// Particles are launched at the emitter's `angle`.
        Angle = "angle",
        /// Particles are launched straight out from the shape. A negative speed sends them inward.
        Outward = "outward",
        /// The emitter's `angle` is measured from the outward direction: 90 runs along the edge.
        Relative = "relative",
    }
}

choice! {
    /// How spawn positions are spread over a shape.
    pub enum Spacing {
        /// Particles spawn at random positions on the shape.
        Random = "random",
        /// A burst is spread evenly over the shape. Continuous emission moves along the shape in `steps`.
        Even = "even",
    }
}

record! {
    /// Where around an emitter's position its particles are born.
    pub struct Shape(ShapeKind) {
        /// Whether particles spawn only on the shape's outline or surface, instead of anywhere inside it.
        edge: bool = false;
        /// Where a new particle's direction comes from: the emitter's `angle`, or the shape itself.
        heading: Heading = Heading::Angle;
        /// Whether particles spawn at random positions, or evenly spaced, as for a ring of sparks.
        spacing: Spacing = Spacing::Random, advanced();
        /// With even spacing and continuous emission, how many particles make one pass over the shape.
        steps: u32 = 16, count(1.0, 64.0, 1e6), advanced();
        /// Rotates the shape anticlockwise.
        rotation: f64 = 0.0, angle(), advanced();
        /// Tilts the shape around the x axis, after its rotation: 90 lays a circle on the ground.
        tilt: f64 = 0.0, angle(), only_3d();
        /// Multiplies the shape's height, before its rotation. Use this to turn a circle into an ellipse.
        squash: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 1000.0), aliases(&["ellipse"]), advanced();
    }
}

record! {
    /// A line shape.
    pub struct Line {
        /// The length of the line that particles spawn on.
        length: f64 = 100.0, extent(600.0), animatable();
    }
}

record! {
    /// A box shape.
    pub struct BoxShape {
        /// The full size of the box that particles spawn in.
        size: Vector = Vector::xy(100.0, 100.0), extent(600.0), animatable();
    }
}

record! {
    /// A round shape.
    pub struct Circle {
        /// How far from the centre particles can spawn.
        radius: f64 = 20.0, extent(300.0), animatable();
    }
}

record! {
    /// A ring or arc shape.
    pub struct Ring {
        /// The ring's outer radius.
        radius: f64 = 50.0, extent(300.0), animatable();
        /// The ring's inner radius. No particles spawn inside it.
        inner_radius: f64 = 40.0, extent(300.0), animatable();
        /// The start and end angles of the part of the ring that particles spawn in.
        arc: Range = Range::new(0.0, 360.0), angle();
        /// Whether particles spawn more densely toward the centre: evenly along the radius, instead of evenly
        /// over the area.
        dense_center: bool = false, advanced();
    }
}

record! {
    /// A polygon or path shape.
    pub struct Points {
        /// The corners of the polygon or path, in order.
        points: Vec<Vector> = vec![Vector::xy(-50.0, -30.0), Vector::xy(50.0, -30.0), Vector::xy(0.0, 55.0)],
            position(), max_items(1024);
    }
}

record! {
    /// An image as a shape.
    pub struct Mask {
        /// The image whose opaque pixels particles spawn on. If it has no transparency, its bright pixels
        /// count as opaque.
        image: Texture = Texture::Builtin(super::Builtin::Star);
        /// The image's full width. Its height is scaled in proportion.
        width: f64 = 200.0, extent(600.0), animatable();
        /// Particles spawn only on pixels that are at least this opaque.
        threshold: f64 = 0.5, fraction();
    }
}

record! {
    /// A cone shape.
    pub struct Cone {
        /// The radius of the cone's base. At 0, every particle comes from the tip.
        radius: f64 = 0.0, extent(300.0), animatable();
        /// The angle between the cone's axis and its side.
        angle: f64 = 25.0, unit(Unit::Degrees), slider(0.0, 89.0), limits(0.0, 89.0);
        /// The cone's height. At 0, particles spawn on its base.
        length: f64 = 0.0, extent(600.0), animatable();
    }
}

record! {
    /// A model as a shape.
    pub struct ModelShape {
        /// The glTF, GLB or OBJ file whose surface particles spawn on.
        file: String = String::new(), role(Role::Model);
        /// The model's full width. It is centred on the emitter.
        width: f64 = 100.0, extent(600.0), animatable();
    }
}
