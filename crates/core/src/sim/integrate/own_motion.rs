//! What an emitter's own radial, orbital and heading tracks do to a particle in one tick.

use glam::Vec3;

use super::{AliveTime, INSTANT};
use crate::math::{Real, VecN, sin_cos_degrees};
use crate::plan::{MotionPlan, OrbitPlan};
use crate::sim::MAX_SPEED;
use crate::time::TICK_SECONDS;

/// The radial and tangential acceleration at `offset` from the origin.
#[inline(always)]
pub(super) fn radial_and_tangential<R: Real, const D: usize>(
    motion: &MotionPlan,
    offset: VecN<R, D>,
    key: R,
    t: R,
) -> VecN<R, D> {
    key.outlined(
        #[inline(always)]
        || {
            let mut acceleration = VecN([key.splat(0.0); D]);
            if let Some(radial) = &motion.radial {
                acceleration = offset * (radial.at(key, t) * offset.length().safe_recip());
            }
            if let Some(tangential) = &motion.tangential {
                let swirl = VecN::cross(Vec3::Y, offset);
                acceleration = acceleration + swirl * (tangential.at(key, t) * swirl.length().safe_recip());
            }
            acceleration
        },
    )
}

/// The radial and orbital velocity at `offset` from the origin: along the chord that leads exactly to where they take it.
#[inline(always)]
pub(super) fn swirl_travel<R: Real, const D: usize>(
    motion: &MotionPlan,
    offset: VecN<R, D>,
    aim: VecN<R, D>,
    alive_time: &AliveTime<R>,
) -> VecN<R, D> {
    let &AliveTime { key, t, seconds, .. } = alive_time;
    key.outlined(
        #[inline(always)]
        || {
            let (seconds, mut moved) = (seconds.max(INSTANT * TICK_SECONDS), offset);
            if let Some(radial) = &motion.radial_velocity {
                let outward = offset + aim * key.splat(1e-9);
                moved = offset
                    + outward
                        * ((radial.at(key, t) * seconds).max(-offset.length())
                            * outward.length().safe_recip());
            }
            if let Some((orbital, axis)) = &motion.orbital_velocity {
                let (sin, cos) = sin_cos_degrees(orbital.at(key, t) * seconds);
                let along = VecN::splat(key, *axis) * moved.dot(VecN::splat(key, *axis));
                moved = along + (moved - along) * cos + VecN::cross(*axis, moved) * sin;
            }
            ((moved - offset) * seconds.safe_recip()).clamp_axes(MAX_SPEED)
        },
    )
}

/// How heading × speed changes while they are alive, drag aside.
#[inline(always)]
pub(super) fn aim_change<R: Real, const D: usize>(
    motion: &MotionPlan,
    aim: VecN<R, D>,
    alive_time: &AliveTime<R>,
) -> VecN<R, D> {
    let &AliveTime { from, to, key, .. } = alive_time;
    motion.aimed(aim, key, alive_time.fraction(to)) - motion.aimed(aim, key, alive_time.fraction(from))
}

#[inline(always)]
pub(super) fn orbit_travel<R: Real, const D: usize>(
    orbit: &OrbitPlan,
    alive_time: &AliveTime<R>,
) -> VecN<R, D> {
    let &AliveTime { mut from, mut to, key, mut seconds, .. } = alive_time;
    // One that spawns at the very end of a tick, or dies at the very start, has no time in it to measure its speed over.
    let instant = key.splat(INSTANT * TICK_SECONDS);
    from = seconds.select_lt(instant, (to - INSTANT).max(0.0), from);
    to = seconds.select_lt(instant, from + INSTANT, to);
    seconds = seconds.max(instant);
    let moved =
        orbit.offset(key, to, alive_time.fraction(to)) - orbit.offset(key, from, alive_time.fraction(from));
    (moved * seconds.safe_recip()).clamp_axes(MAX_SPEED)
}
