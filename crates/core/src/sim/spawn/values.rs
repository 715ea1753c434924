//! What all the particles that an emitter spawns at one moment have in common.

use glam::Vec3;

use crate::math::{Isometry, Similarity};
use crate::plan::{EmitterPlan, Keyframes};
use crate::sim::scope::Scope;
use crate::sim::strips::trail_space;
use crate::sim::trajectory::TickTransform;
use crate::time::{Flicks, TICK, TICKS_PER_SECOND};
use crate::transform::Factors;

/// A jump starts a new ribbon by counting in the bits of its number from this one up. The lower bits choose its look.
pub(crate) const RIBBON_JUMP_SHIFT: u32 = 16;

pub(super) struct SpawnValues {
    /// The movement of the emitter's frame, as its particles see it.
    pub(super) transform: TickTransform,
    /// Where in that frame the emitter is, and how far a sub-emitter is from its parent particle.
    pub(super) position: Vec3,
    pub(super) offset: Vec3,
    /// What newborns take of the emitter's own.
    pub(super) velocity: Vec3,
    /// What the keyed scale of its groups multiplies its shape by.
    pub(super) scale: f32,
    /// These multiply what newborns draw.
    pub(super) life: f32,
    pub(super) speed: f32,
    pub(super) size: f32,
    pub(super) tint: Vec3,
    pub(super) opacity: f32,
    /// Added to the angle that they draw.
    pub(super) angle: f32,
    /// The ribbon that the emitter's own spawns are on.
    pub(super) ribbon: u32,
    /// When its shape's keys are read.
    pub(super) time: Flicks,
    pub(super) trail_space: Option<Similarity>,
}

impl SpawnValues {
    /// Whether one set holds for the scope's whole tick.
    #[inline]
    pub(super) fn are_steady(scope: &Scope<'_>, emitter: &EmitterPlan) -> bool {
        let moves_straight = scope.play.is_none_or(|play| {
            play.parent.is_none_or(|parent| !parent.follows)
                && play.motion.from.basis == play.motion.to.basis
                && play.motion.end == 1.0
        });
        let has_steady_frame = if emitter.follows {
            emitter.look.trail.is_none() || emitter.is_fixed()
        } else {
            emitter.mount.is_none() && moves_straight
        };
        has_steady_frame && emitter.spawn.keys.is_none()
    }

    /// For the whole tick, if they [are steady](Self::are_steady).
    #[inline(always)]
    pub(super) fn steady(scope: &Scope<'_>, emitter: &EmitterPlan, factors: &Factors) -> Self {
        let transform = match scope.play {
            _ if emitter.follows => TickTransform::STILL,
            None => scope.effect_transform(),
            Some(play) => {
                let seen = |frame: Isometry| Isometry { origin: frame.origin / play.scale, ..frame };
                TickTransform { from: seen(play.motion.from), to: seen(play.motion.to) }
            }
        };
        let (plan, mut velocity) = (&emitter.spawn, Vec3::ZERO);
        let position = plan.placement.position;
        if plan.inherit_velocity != 0.0 {
            let moved = transform.to.transform_point(position) - transform.from.transform_point(position);
            velocity = moved * TICKS_PER_SECOND as f32 * plan.inherit_velocity;
        }
        Self {
            transform,
            position,
            offset: plan.placement.offset,
            velocity,
            scale: 1.0,
            life: factors.life,
            speed: factors.speed,
            size: factors.size,
            tint: Vec3::ONE,
            opacity: 1.0,
            angle: 0.0,
            ribbon: scope.state.trajectory.ribbon_of(emitter),
            time: 0,
            trail_space: None,
        }
    }

    /// For one moment.
    #[inline(never)]
    pub(super) fn at(scope: &Scope<'_>, emitter: &EmitterPlan, factors: &Factors, moment: f32) -> Self {
        let (plan, time) = (&emitter.spawn, scope.time(moment));
        let mut values = Self {
            time,
            trail_space: trail_space(scope, emitter, moment),
            ..Self::steady(scope, emitter, factors)
        };
        values.offset += scope.keyed_offset(emitter, moment);
        if !emitter.follows {
            let space = scope.particle_space(emitter, moment);
            let Similarity { frame, scale } = scope.emitter_frame(emitter, moment).relative_to(&space);
            if plan.inherit_velocity != 0.0 {
                let velocity = |is_after| scope.velocity(emitter, values.position, moment, is_after);
                values.velocity = space
                    .inverse_vector(velocity(true).or_else(|| velocity(false)).unwrap_or_default())
                    * plan.inherit_velocity;
            }
            (values.transform, values.scale) = (TickTransform { from: frame, to: frame }, scale);
            (values.position, values.offset) = (values.position * scale, values.offset * scale);
            (values.speed, values.size) = (values.speed * scale, values.size * scale);
            // Starting over is a jump too.
            let restart = if emitter.mount.is_some() { scope.timeline().start / TICK } else { 0 };
            values.ribbon = values
                .ribbon
                .wrapping_add(((scope.jumps(emitter, moment) + restart) as u32) << RIBBON_JUMP_SHIFT);
        }
        if let Some(keys) = &plan.keys {
            let number = |keys: &Option<Keyframes>, absent| {
                keys.as_ref().map_or(absent, |keys| keys.number(time) as f32)
            };
            values.life *= number(&keys.life, 1.0);
            values.speed *= number(&keys.speed, 1.0);
            values.size *= number(&keys.size, 1.0);
            (values.opacity, values.angle) = (number(&keys.alpha, 1.0), number(&keys.angle, 0.0) % 360.0);
            values.tint = keys.color.as_ref().map_or(Vec3::ONE, |keys| keys.color(time));
        }
        values
    }
}
