//! The shape that each particle is drawn as.

use super::{Gradient, Keys, Range, Track};
use crate::limits;
use crate::param::{Role, Unit, kinds, record};

kinds! {
    /// The kind of geometry. A particle's `size` is its full outer width.
    pub enum GeometryKind {
        /// A flat rectangle.
        Quad = "quad",
        /// A flat ring or arc. u runs along the arc, and v outward.
        Ring(own: RingGeometry) = "ring",
        /// An upright tube or cone, with open ends. u runs round it, and v up.
        Cylinder(own: CylinderGeometry) = "cylinder",
        /// A ball or dome. u runs round it, and v up.
        Sphere(own: SphereGeometry) = "sphere",
        /// Triangles from a glTF, GLB or OBJ file, with their vertex colours.
        Model(own: ModelGeometry) = "model",
    }
}

record! {
    /// The shape that each particle is drawn as.
    #[doc(alias("mesh"))]
    pub struct ParticleGeometry(GeometryKind) {
        /// The part of the circle that is drawn, from where u is 0 to where it is 1.
        arc: Range = Range::new(0.0, 360.0), angle();
        /// Multiplies the colour along v: on a ring, from its inner edge at 0 to its outer edge at 1.
        color: Gradient = Gradient::default(), advanced();
        /// Multiplies the opacity along v. Absent, it is even.
        alpha: Option<Keys> = None, fraction(), advanced();
        /// How many straight pieces make up the arc.
        segments: u32 = 64, count(1.0, 128.0, limits::SEGMENTS as f64), advanced();
        /// Whether triangles that face away are drawn too.
        back_faces: bool = true, aliases(&["double sided", "culling"]), advanced();
        /// Whether its solid pixels hide what is behind them, in any drawing order. Absent, a model's do.
        opaque: Option<bool> = None, aliases(&["depth write"]), advanced();
    }
}

impl ParticleGeometry {
    /// Whether it has no thickness, and so turns as its look's `facing` says.
    #[doc(hidden)]
    pub fn is_flat(&self) -> bool {
        matches!(self.kind, GeometryKind::Quad | GeometryKind::Ring(_))
    }
}

record! {
    /// A flat ring or arc.
    pub struct RingGeometry {
        /// Its inner radius, as a share of its outer one.
        inner: Track = Track::fixed(0.5), fraction();
        /// The share of the arc, at its start and at its end, over which it narrows to a point on its outer edge.
        taper: [f64; 2] = [0.0, 0.0], parts(&["start", "end"]), fraction();
    }
}

record! {
    /// An upright tube or cone.
    pub struct CylinderGeometry {
        /// The width of its top, as a share of its size. At 0 it is a cone.
        top: f64 = 1.0, fraction();
        /// The width of its bottom, as a share of its size.
        bottom: f64 = 1.0, fraction();
    }
}

record! {
    /// A ball or dome.
    pub struct SphereGeometry {
        /// The part that is drawn, from -90 at the bottom to 90 at the top. A dome is `[0, 90]`.
        latitude: Range = Range::new(-90.0, 90.0), unit(Unit::Degrees), slider(-90.0, 90.0), limits(-90.0, 90.0);
    }
}

record! {
    /// Triangles from a file.
    pub struct ModelGeometry {
        /// Its path, relative to the effect's file.
        file: String = String::new(), role(Role::Model);
    }
}

record! {
    /// Angles that a particle is turned by after its `rotation`: first round x, then round y.
    pub struct Orientation {
        /// Round x, which tips its top toward the viewer.
        x: Track = Track::fixed(0.0), angle();
        /// Round y, which turns its right side away.
        y: Track = Track::fixed(0.0), angle();
    }
}

record! {
    /// Turning rates, added to a particle's `orientation`.
    pub struct Tumble {
        /// How fast each particle flips round its x axis.
        x: Range = Range::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
        /// How fast each particle flips round its y axis.
        y: Range = Range::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
    }
}
