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

choice! {
    /// Which way a sub-effect faces.
    pub enum Turn {
        /// As it was made.
        None = "none",
        /// As the parent's sprite is rotated.
        Rotation = "rotation",
        /// With its +x along the way that the parent is moving.
        Direction = "direction",
        /// With its +y straight out of the surface that the parent has struck.
        Normal = "normal",
    }
}

record! {
    /// A link by which each particle gives birth in another emitter, or plays a whole group, at its own position.
    #[doc(alias("sub-emitter", "sub_emitter", "sub-effect"))]
    pub struct Child {
        /// The moment in each parent particle's life that sets the link off.
        on: Trigger = Trigger::Death;
        /// The emitter that the births are in. A link has either this or a `group`.
        emitter: String = String::new(), role(Role::Emitter);
        /// A group to play once for each event, with its own bursts, rates and delays.
        group: Option<String> = None, role(Role::Group), since(2), aliases(&["sub-effect"]);
        /// Whether the group rides on the parent, and is stopped when that dies.
        attach: bool = false, since(2);
        /// Which way the group faces. Absent, it turns only if attached, by `rotation`.
        turn: Option<Turn> = None, since(2);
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
        /// Whether the group is as much smaller as its parent is than the largest that its emitter makes.
        inherit_scale: bool = false, since(2), advanced();
    }
}

impl Child {
    /// Which way its group faces, with the default filled in.
    #[doc(hidden)]
    pub fn effective_turn(&self) -> Turn {
        self.turn.unwrap_or(if self.attach { Turn::Rotation } else { Turn::None })
    }
}
