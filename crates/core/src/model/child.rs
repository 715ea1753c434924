//! Particles that give birth to particles.

use super::Range;
use crate::limits;
use crate::param::{Role, Unit, choice, record};

choice! {
    /// When a particle gives birth.
    pub enum Trigger {
        /// When it dies.
        Death = "death",
        /// When it is born.
        Birth = "birth",
        /// When it strikes a collider.
        Hit = "hit",
        /// All through its life, at the `rate`.
        Life = "life",
    }
}

record! {
    /// A link by which each particle gives birth in another emitter, at its own position.
    #[doc(alias("sub-emitter", "sub_emitter"))]
    pub struct Child {
        /// When it happens.
        on: Trigger = Trigger::Death;
        /// The emitter that the births are in.
        emitter: String = String::new(), role(Role::Emitter), required();
        /// How many births, on birth, death or hit.
        count: Range = Range::fixed(1.0), count(0.0, 100.0, limits::PARTICLES as f64);
        /// Births a second for each particle, during life.
        rate: Range = Range::fixed(30.0), unit(Unit::PerSecond), slider(0.0, 200.0), limits(0.0, 100_000.0);
        /// The chance that it happens: for each hit, or else for each particle.
        chance: f64 = 1.0, fraction(), advanced();
        /// The share of the parent's velocity that a child takes with it.
        inherit_velocity: f64 = 0.0, limits(-10.0, 10.0), advanced();
        /// Whether the parent's colour multiplies the child's.
        inherit_color: bool = false, advanced();
        /// Rescales the child so that its greatest width is this share of the parent's width.
        inherit_size: Option<f64> = None, slider(0.0, 2.0), limits(0.0, 100.0), advanced();
    }
}
