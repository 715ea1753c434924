//! Folding the groups around an emitter into one transform.

use glam::{Mat3, Vec3};

use super::{angles, point};
use crate::math::rotation;
use crate::model::{Effect, Emitter, Group, Space, Vector};

/// Where an emitter stands with its groups applied.
pub(crate) struct Placement {
    pub(crate) position: Vec3,
    /// The emitter's own `position`, turned and scaled: what a sub-emitter is offset by from its parent particle.
    pub(crate) offset: Vec3,
    pub(crate) basis: Mat3,
    /// Whether `basis` changes anything.
    pub(crate) is_turned: bool,
    pub(crate) scale: f64,
    /// The groups' rotation about z, in degrees.
    pub(crate) rotation: f64,
    /// In seconds.
    pub(crate) delay: f64,
}

impl Placement {
    /// With no regard to keys, paths or sub-effects.
    pub(crate) fn at_rest(effect: &Effect, emitter: &Emitter) -> Self {
        let groups = || effect.groups_of(emitter);
        let delay = groups().fold(0.0, |sum, group| sum + group.delay);
        Self { delay, ..Self::through(emitter.position, groups(), effect.space) }
    }

    /// What does not change as the effect plays: an emitter's place in the innermost of its groups that moves, or
    /// else in its sub-effect or effect. The scale is that of all its groups, but for those whose scale has keys.
    pub(crate) fn fixed(effect: &Effect, emitter: &Emitter) -> Self {
        let name = emitter.group.as_deref();
        let own = if emitter.animate.field("position").is_some() { Vector::ZERO } else { emitter.position };
        let inner =
            Self::through(own, effect.placing_groups(name).take_while(|group| !group.moves()), effect.space);
        let outer = Self::outer_scale(effect, emitter);
        Self {
            position: inner.position * outer as f32,
            offset: inner.offset * outer as f32,
            scale: inner.scale * outer,
            delay: effect.group_delay(name),
            ..inner
        }
    }

    /// The part of a [`Self::fixed`] scale that comes from a moving group and those around it.
    pub(crate) fn outer_scale(effect: &Effect, emitter: &Emitter) -> f64 {
        let outer = effect.placing_groups(emitter.group.as_deref()).skip_while(|group| !group.moves());
        outer.filter(|group| group.animate.field("scale").is_none()).map(|group| group.scale).product()
    }

    fn through<'a>(position: Vector, groups: impl Iterator<Item = &'a Group>, space: Space) -> Self {
        let own = point(position, space);
        let mut placement = Self {
            position: own,
            offset: own,
            basis: Mat3::IDENTITY,
            is_turned: false,
            scale: 1.0,
            rotation: 0.0,
            delay: 0.0,
        };
        for group in groups {
            let turn = rotation(angles(group.rotation, group.tilt, group.yaw, space));
            placement.position =
                point(group.position, space) + turn * placement.position * group.scale as f32;
            placement.offset = turn * placement.offset * group.scale as f32;
            placement.basis = turn * placement.basis;
            placement.is_turned = placement.basis != Mat3::IDENTITY;
            placement.scale *= group.scale;
            placement.rotation += group.rotation;
        }
        placement
    }
}
