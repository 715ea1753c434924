//! Folding the groups around an emitter into one transform.

use glam::{Mat3, Vec3};

use super::{angles, point};
use crate::math::rotation;
use crate::model::{Effect, Emitter};

/// Where an emitter stands in its effect, with all of its groups applied.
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
    pub(crate) fn new(effect: &Effect, emitter: &Emitter) -> Self {
        let own = point(emitter.position, effect.space);
        let mut placement = Self {
            position: own,
            offset: own,
            basis: Mat3::IDENTITY,
            is_turned: false,
            scale: 1.0,
            rotation: 0.0,
            delay: 0.0,
        };
        for group in effect.groups_of(emitter) {
            let turn = rotation(angles(group.rotation, group.tilt, group.yaw, effect.space));
            placement.position =
                point(group.position, effect.space) + turn * placement.position * group.scale as f32;
            placement.offset = turn * placement.offset * group.scale as f32;
            placement.basis = turn * placement.basis;
            placement.is_turned = placement.basis != Mat3::IDENTITY;
            placement.scale *= group.scale;
            placement.rotation += group.rotation;
            placement.delay += group.delay;
        }
        placement
    }
}
