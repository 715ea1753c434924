//! What particles bounce off.

use super::Vector;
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
        /// The emitters that it stops. Absent, all of them.
        affects: Option<Vec<String>> = None, role(Role::Emitter), max_items(crate::limits::EMITTERS);
        /// Whether it acts.
        enabled: bool = true;
        /// What people call it.
        name: String = String::new();
    }
}

record! {
    /// An endless floor or wall.
    pub struct Plane {
        /// A point on it.
        position: Vector = Vector::ZERO, position();
        /// The way that it faces.
        normal: Vector = Vector::UP, direction();
    }
}

record! {
    /// A line between two points.
    pub struct Segment {
        /// One end.
        from: Vector = Vector::xy(-100.0, 0.0), position();
        /// The other end.
        to: Vector = Vector::xy(100.0, 0.0), position();
        /// Half its thickness.
        radius: f64 = 0.0, extent(50.0);
    }
}

record! {
    /// A disc or ball.
    pub struct Round {
        /// Its centre.
        position: Vector = Vector::ZERO, position();
        /// From the centre to the edge.
        radius: f64 = 50.0, extent(400.0);
        /// Whether it keeps particles in, instead of out.
        container: bool = false;
    }
}

record! {
    /// A rectangle or box.
    pub struct BoxCollider {
        /// Its centre.
        position: Vector = Vector::ZERO, position();
        /// Its full size.
        size: Vector = Vector::xy(100.0, 100.0), extent(1000.0);
        /// Turns it anticlockwise.
        rotation: f64 = 0.0, angle();
        /// Whether it keeps particles in, instead of out.
        container: bool = false;
    }
}

impl Collider {
    /// Its name, or for want of one its kind.
    #[doc(hidden)]
    pub fn label(&self) -> &str {
        if self.name.is_empty() { self.kind.name() } else { &self.name }
    }
}
