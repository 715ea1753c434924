//! The shape that each particle is drawn as.

use super::{Gradient, Keys, Range, Track};
use crate::limits;
use crate::param::{Role, Unit, kinds, record};

kinds! {
    /// The kind of geometry. A particle's `size` is its full outer width.
    pub enum GeometryKind {
        /// A flat rectangle.
        Quad = "quad",
        /// A flat ring or arc. The texture's u runs along the arc, and its v outward.
        Ring(own: RingGeometry) = "ring",
        /// An upright tube or cone with open ends. The texture's u runs around it, and its v upward.
        Cylinder(own: CylinderGeometry) = "cylinder",
        /// A sphere or dome. The texture's u runs around it, and its v upward.
        Sphere(own: SphereGeometry) = "sphere",
        /// A mesh from a glTF, GLB or OBJ file, with its vertex colours.
        Model(own: ModelGeometry) = "model",
    }
}

record! {
    /// The shape that each particle is drawn as.
    #[doc(alias("mesh"))]
    pub struct ParticleGeometry(GeometryKind) {
        /// The start and end angles of the part that is drawn. The texture's u runs from 0 to 1 between them.
        arc: Range = Range::new(0.0, 360.0), angle();
        /// Multiplies the colour along v: on a ring, from its inner edge at 0 to its outer edge at 1.
        color: Gradient = Gradient::default(), advanced();
        /// Multiplies the opacity along v: on a ring, from its inner edge to its outer edge. If unset, it is
        /// even.
        alpha: Option<Keys> = None, fraction(), advanced();
        /// How many straight segments make up the arc. More segments look rounder.
        segments: u32 = 64, count(1.0, 128.0, limits::GEOMETRY_SEGMENTS as f64), advanced();
        /// Whether triangles that face away from the camera are drawn too.
        back_faces: bool = true, aliases(&["double sided", "culling"]), advanced();
        /// Whether the mesh's solid pixels hide what is behind them, whatever the drawing order. If unset,
        /// only models are opaque.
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
        /// The ring's inner radius, as a fraction of its outer radius.
        inner: Track = Track::fixed(0.5), fraction();
        /// Narrows the ring to a point on its outer edge, over this fraction of the arc at its start and at
        /// its end.
        taper: [f64; 2] = [0.0, 0.0], parts(&["start", "end"]), fraction();
    }
}

record! {
    /// An upright tube or cone.
    pub struct CylinderGeometry {
        /// The width of the cylinder's top, as a fraction of the particle's size. At 0 it is a cone.
        top: f64 = 1.0, fraction();
        /// The width of the cylinder's bottom, as a fraction of the particle's size.
        bottom: f64 = 1.0, fraction();
    }
}

record! {
    /// A ball or dome.
    pub struct SphereGeometry {
        /// The part of the sphere that is drawn, from -90 at the bottom to 90 at the top. A dome is
        /// `[0, 90]`.
        latitude: Range = Range::new(-90.0, 90.0), unit(Unit::Degrees), slider(-90.0, 90.0), limits(-90.0, 90.0);
    }
}

record! {
    /// Triangles from a file.
    pub struct ModelGeometry {
        /// The path of the model file, relative to the effect's file.
        file: String = String::new(), role(Role::Model);
    }
}

record! {
    /// Angles that a particle is turned by after its `rotation`: first round x, then round y.
    pub struct Orientation {
        /// Rotation around x, which tips the particle's top toward the viewer.
        x: Track = Track::fixed(0.0), angle();
        /// Rotation around y, which turns the particle's right side away from the viewer.
        y: Track = Track::fixed(0.0), angle();
    }
}

record! {
    /// Turning rates, added to a particle's `orientation`.
    pub struct Tumble {
        /// How fast each particle flips around its x axis.
        x: Range = Range::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
        /// How fast each particle flips around its y axis.
        y: Range = Range::fixed(0.0), unit(Unit::DegreesPerSecond), slider(-720.0, 720.0);
    }
}
