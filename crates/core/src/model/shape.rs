//! Where particles are born.

use super::{Range, Texture, Vector};
use crate::param::{Role, Unit, choice, kinds, record};

kinds! {
    /// The form of the shape.
    pub enum ShapeKind {
        /// The emitter's position. Even spacing spreads the heading instead.
        Point = "point",
        /// A line along x, centred on the emitter. Outward is up.
        Line(own: Line) = "line",
        /// A rectangle, or in 3D a box.
        Box(own: BoxShape) = "box",
        /// A disc.
        Circle(own: Circle) = "circle",
        /// The band between two circles, or an arc of it.
        Ring(own: Ring) = "ring",
        /// A closed outline and what is inside it.
        Polygon(own: Points) = "polygon",
        /// An open line through points. Outward is to its left.
        Path(own: Points) = "path",
        /// The opaque pixels of an image.
        Mask(own: Mask) = "mask",
        /// A ball; in 2D, a disc.
        Sphere(own: Circle) = "sphere",
        /// A cone that opens upward; in 2D, its section. Outward fans out with its sides.
        Cone(own: Cone) = "cone",
        /// The upper half of a ball; in 2D, of a disc.
        Hemisphere(own: Circle) = "hemisphere" since 2,
        /// The surface of a model; in 2D, as it is seen from the front. Outward is along its normals.
        Model(own: ModelShape) = "model" since 2,
    }
}

choice! {
    /// Where a newborn's heading comes from.
    pub enum Heading {
        /// The emitter's `angle`.
        Angle = "angle",
        /// Straight out from the shape. A negative speed goes inward.
        Outward = "outward",
        /// The emitter's `angle`, measured from straight out: 90 runs along the edge.
        Relative = "relative",
    }
}

choice! {
    /// How births are spread over a shape.
    pub enum Spacing {
        /// Anywhere, by chance.
        Random = "random",
        /// A burst shares the shape evenly; a stream walks along it in `steps`.
        Even = "even",
    }
}

record! {
    /// Where around an emitter's position its particles are born.
    pub struct Shape(ShapeKind) {
        /// Whether births are on the outline or surface only.
        edge: bool = false;
        /// Where a newborn's direction comes from: the emitter's `angle`, or the shape itself.
        heading: Heading = Heading::Angle;
        /// Whether births fall on the shape by chance, or evenly, as for a ring of sparks.
        spacing: Spacing = Spacing::Random, advanced();
        /// With even spacing, how many births of a stream make one pass over the shape.
        steps: u32 = 16, count(1.0, 64.0, 1e6), advanced();
        /// Turns the shape anticlockwise.
        rotation: f64 = 0.0, angle(), advanced();
        /// Tips it round the x axis, after its rotation: 90 lays a circle on the ground.
        tilt: f64 = 0.0, angle(), only_3d();
        /// Multiplies the shape's height, before its rotation: makes a circle an ellipse.
        squash: f64 = 1.0, slider(0.0, 2.0), limits(0.0, 1000.0), aliases(&["ellipse"]), advanced();
    }
}

record! {
    /// A line shape.
    pub struct Line {
        /// How long the line that particles are born along is.
        length: f64 = 100.0, extent(600.0), animatable();
    }
}

record! {
    /// A box shape.
    pub struct BoxShape {
        /// The full size of the box that particles are born in.
        size: Vector = Vector::xy(100.0, 100.0), extent(600.0), animatable();
    }
}

record! {
    /// A round shape.
    pub struct Circle {
        /// How far from the centre particles can be born.
        radius: f64 = 20.0, extent(300.0), animatable();
    }
}

record! {
    /// A ring or arc shape.
    pub struct Ring {
        /// From the centre to the outer edge.
        radius: f64 = 50.0, extent(300.0), animatable();
        /// From the centre to the inner edge.
        inner_radius: f64 = 40.0, extent(300.0), animatable();
        /// The angles that it runs between.
        arc: Range = Range::new(0.0, 360.0), angle();
        /// Whether births are even along the radius, and so denser toward the centre, instead of even over the area.
        dense_center: bool = false, advanced();
    }
}

record! {
    /// A polygon or path shape.
    pub struct Points {
        /// The corners of the outline that particles are born on, in order.
        points: Vec<Vector> = vec![Vector::xy(-50.0, -30.0), Vector::xy(50.0, -30.0), Vector::xy(0.0, 55.0)],
            position(), max_items(1024);
    }
}

record! {
    /// An image as a shape.
    pub struct Mask {
        /// Particles are born on its opaque pixels. Without transparency, its bright pixels count as opaque.
        image: Texture = Texture::Builtin(super::Builtin::Star);
        /// The image's full width; its height follows.
        width: f64 = 200.0, extent(600.0), animatable();
        /// The least opacity that counts.
        threshold: f64 = 0.5, fraction();
    }
}

record! {
    /// A cone shape.
    pub struct Cone {
        /// The radius of its base. At 0, every particle comes from the tip.
        radius: f64 = 0.0, extent(300.0), animatable();
        /// The angle between its axis and its side.
        angle: f64 = 25.0, unit(Unit::Degrees), slider(0.0, 89.0), limits(0.0, 89.0);
        /// Its height. At 0, births are on the base.
        length: f64 = 0.0, extent(600.0), animatable();
    }
}

record! {
    /// A model as a shape.
    pub struct ModelShape {
        /// The glTF, GLB or OBJ file that births are on.
        file: String = String::new(), role(Role::Model);
        /// The model's full width. It is centred on the emitter.
        width: f64 = 100.0, extent(600.0), animatable();
    }
}
