//! What each target's particle system can do.

use sparkloom_core::model::{Blend, Emitter, Vector};

use super::profile;

/// What a target's particle system can do.
pub(crate) struct Abilities {
    /// Whether it can express a kind of motion as this emitter uses it.
    pub(crate) moves: fn(Motion, &Emitter) -> bool,
    pub(crate) drag: Drag,
    /// Its blends, besides alpha and add.
    pub(crate) blends: &'static [Blend],
    /// The fields that its writer takes care of, beyond those that every writer does.
    pub(crate) also_handles: &'static str,
    pub(crate) has_3d: bool,
    pub(crate) quads: Quads,
    /// Whether a choice of colours is best shown by one emitter for each.
    pub(crate) splits_colors: bool,
}

/// What shape a target's sprites can have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quads {
    Square,
    LikeTheImage,
    AnyShape,
}

/// When a target's particles can be slowed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Drag {
    Never,
    WithoutGravity,
    Always,
}

/// The kinds of motion that not every particle system has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    Speed,
    Scatter,
    Gravity,
    Drag,
    Radial,
    Tangential,
    Steer,
    Velocity,
    Orbit,
    MaxSpeed,
    VelocityDelay,
}

impl Motion {
    /// Those that an emitter uses, with their fields.
    pub(crate) fn used_by(emitter: &Emitter) -> impl Iterator<Item = (Self, &'static str)> + use<> {
        let is_set = |vector: Option<Vector>| vector != Some(Vector::ZERO);
        let all = [
            (Self::Speed, "speed", !emitter.speed.is_zero()),
            (Self::Scatter, "scatter", is_set(emitter.scatter.as_fixed())),
            (Self::Gravity, "gravity", is_set(emitter.gravity.as_fixed())),
            (Self::Drag, "drag", !emitter.drag.is_zero()),
            (Self::Radial, "radial", !emitter.radial.is_zero()),
            (Self::Tangential, "tangential", !emitter.tangential.is_zero()),
            (Self::Steer, "steer", !emitter.steer.is_zero()),
            (Self::Velocity, "velocity", emitter.velocity.is_some()),
            (Self::Orbit, "orbit", emitter.orbit.is_some()),
            (Self::MaxSpeed, "max_speed", emitter.max_speed.is_some()),
            (Self::VelocityDelay, "velocity_delay", emitter.velocity_delay > 0.0),
        ];
        all.into_iter().filter(|used| used.2).map(|(motion, field, _)| (motion, field))
    }

    pub(crate) fn is_used_by(self, emitter: &Emitter) -> bool {
        Self::used_by(emitter).any(|(used, _)| used == self)
    }

    /// Whether it is one value, drawn at birth, of the kinds that the oldest systems have.
    pub(crate) fn is_classic(self, emitter: &Emitter) -> bool {
        match self {
            Self::Speed => profile::is_one_draw(&emitter.speed),
            Self::Gravity => emitter.gravity.as_fixed().is_some(),
            Self::Radial => profile::is_one_draw(&emitter.radial),
            Self::Tangential => profile::is_one_draw(&emitter.tangential),
            _ => false,
        }
    }
}
