//! Particles that give birth to particles.

use super::Range;
use crate::limits;
use crate::param::{Role, Unit, choice, record};

choice! {
    /// The event in a particle's life that triggers a sub-emitter or sub-effect.
    pub enum Trigger {
        /// Triggers when the parent particle dies.
        Death = "death",
        /// Triggers when the parent particle spawns.
        Birth = "birth",
        /// Triggers when the parent particle hits a collider.
        Hit = "hit",
        /// Spawns children throughout the parent particle's life, at the `rate`.
        Life = "life",
    }
}

choice! {
    /// Which way a sub-effect faces.
    pub enum SubEffectFacing {
        /// The group keeps its own orientation.
        None = "none",
        /// The group rotates with the parent's sprite.
        Rotation = "rotation",
        /// The group's +x points in the direction that the parent is moving.
        Direction = "direction",
        /// The group's +y points straight out of the surface that the parent hit.
        Normal = "normal",
    }
}

record! {
    /// A link that makes each particle spawn particles in another emitter, or play a whole group, at its own
    /// position.
    #[doc(alias("sub-emitter", "sub_emitter", "sub-effect"))]
    pub struct Child {
        /// The event in each parent particle's life that triggers the sub-emitter or sub-effect.
        on: Trigger = Trigger::Death;
        /// The sub-emitter that spawns the child particles. Set either this or `group`.
        emitter: String = String::new(), role(Role::Emitter);
        /// A group to play as a sub-effect, once for each event, with its own bursts, rates and delays.
        group: Option<String> = None, role(Role::Group), since(2), aliases(&["sub-effect"]);
        /// Whether the group follows the parent particle, and stops when that particle dies.
        attach: bool = false, since(2);
        /// Which way the group faces. If unset, it turns only if attached, by `rotation`.
        turn: Option<SubEffectFacing> = None, since(2);
        /// How many child particles spawn at each birth, death or hit.
        count: Range = Range::fixed(1.0), count(0.0, 100.0, limits::PARTICLES as f64);
        /// How many child particles each parent spawns per second, when `on` is `life`.
        rate: Range = Range::fixed(30.0), unit(Unit::PerSecond), slider(0.0, 200.0), limits(0.0, 100_000.0);
        /// The probability that the link triggers: for each hit, or otherwise once for each parent particle.
        chance: f64 = 1.0, fraction(), advanced();
        /// The fraction of the parent's velocity that is added to each child.
        inherit_velocity: f64 = 0.0, limits(-10.0, 10.0), advanced();
        /// Whether the parent's colour multiplies the child's.
        inherit_color: bool = false, advanced();
        /// Rescales each child so that its greatest width is this fraction of the parent's width.
        inherit_size: Option<f64> = None, slider(0.0, 2.0), limits(0.0, 100.0), advanced();
        /// Whether smaller parents play a smaller group. The largest particle that the parent's emitter can
        /// make plays it at full size.
        inherit_scale: bool = false, since(2), advanced();
    }
}

impl Child {
    /// Which way its group faces, with the default filled in.
    #[doc(hidden)]
    pub fn effective_turn(&self) -> SubEffectFacing {
        self.turn.unwrap_or(if self.attach { SubEffectFacing::Rotation } else { SubEffectFacing::None })
    }
}
