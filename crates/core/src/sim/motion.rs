//! One tick of free movement.

use fearless_simd::{Level, prelude::*};
use glam::Vec3;

use super::drag::{Decay, MOST_DRAG};
use super::forces::{self, Push, Surroundings};
use super::pool::{AHEAD, CACHED_LINES, Column, Columns, HOLE, Lanes, Layout, Line, prefetch};
use super::{FASTEST, Factors};
use crate::math::{Real, V, Wide, dispatch};
use crate::model::Space;
use crate::plan::{EmitterPlan, Fall, MotionPlan};
use crate::time::TICK_SECONDS;
use crate::value::Arithmetic;

pub(crate) struct Mover<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) factors: &'a Factors,
    pub(crate) surroundings: &'a Surroundings,
    pub(crate) level: Level,
    /// The tiles that are to be moved next, to be asked for meanwhile.
    pub(crate) next: &'a [Line],
}

/// The part of a tick that each particle is alive for.
pub(crate) struct Slice<R> {
    /// Its ages at the two ends, in ticks.
    pub(crate) from: R,
    pub(crate) to: R,
    pub(crate) seconds: R,
    pub(crate) per_life: R,
    /// The life fraction half way.
    pub(crate) t: R,
    pub(crate) key: R,
}

impl Mover<'_> {
    /// Ages and moves the particles of whole tiles, and gives how many outlive the tick.
    #[inline]
    pub(crate) fn run(&self, tiles: &mut [Line], layout: &Layout) -> usize {
        let is_undisturbed = self.surroundings.fields.is_empty()
            && !layout.has_any(&[Column::Acceleration, Column::Before, Column::Hit]);
        match (self.emitter.space, self.emitter.motion.fall.as_ref().filter(|_| is_undisturbed)) {
            (Space::Flat, Some(fall)) => {
                dispatch!(self.level, simd => self.fall::<_, 2>(simd, fall, tiles, layout))
            }
            (Space::Deep, Some(fall)) => {
                dispatch!(self.level, simd => self.fall::<_, 3>(simd, fall, tiles, layout))
            }
            (Space::Flat, None) => dispatch!(self.level, simd => self.run_in::<_, 2>(simd, tiles, layout)),
            (Space::Deep, None) => dispatch!(self.level, simd => self.run_in::<_, 3>(simd, tiles, layout)),
        }
    }

    /// What [`Self::run_in`] does for particles that only fall, to the last bit. With nothing to
    /// decide, everything stays in registers, and it is several times as fast.
    #[inline(always)]
    fn fall<S: Simd, const D: usize>(
        &self,
        simd: S,
        fall: &Fall,
        tiles: &mut [Line],
        layout: &Layout,
    ) -> usize {
        let mut alive = 0;
        let (tick, whole_tick) =
            (Wide::splat(simd, TICK_SECONDS), Decay::new(TICK_SECONDS * fall.drag, true));
        let gravity = V::<_, D>::constant(tick, fall.gravity * self.factors.gravity);
        for tile in last_to_first::<D>(tiles, layout, self.next) {
            let mut lanes = Lanes { simd, tile, layout };
            let (before, end, velocity) =
                (lanes.get(Column::Age), lanes.get(Column::End), lanes.vector(Column::Velocity));
            let share = share_of_tick(before, end);
            alive += age(&mut lanes);
            // The series is a long chain for the rest to wait on. Only newborns and the dying need it: holes may go anywhere.
            if (share.below(share.constant(1.0)) & before.below(end)).all_false() {
                store(&mut lanes, whole_tick.spread(tick).fly(velocity, velocity, gravity * tick), tick);
            } else {
                let seconds = share * tick;
                store(
                    &mut lanes,
                    Decay::new(seconds * fall.drag, true).fly(velocity, velocity, gravity * seconds),
                    seconds,
                );
            }
        }
        alive
    }

    #[inline(always)]
    fn run_in<S: Simd, const D: usize>(&self, simd: S, tiles: &mut [Line], layout: &Layout) -> usize {
        let mut alive = 0;
        for tile in last_to_first::<D>(tiles, layout, self.next) {
            let mut lanes = Lanes { simd, tile, layout };
            let (before, end) = (lanes.get(Column::Age), lanes.get(Column::End));
            let seconds = share_of_tick(before, end) * TICK_SECONDS;
            alive += age(&mut lanes);
            let (from, to) = (before.at_least(0.0).lesser(end), lanes.last_age());
            if lanes.has(Column::Before) {
                lanes.set(Column::Before, from);
            }
            if lanes.has(Column::Hit) {
                lanes.set(Column::Hit, from.constant(-1.0));
            }
            let (per_life, key) = (from.constant(1.0) / lanes.get(Column::Life), lanes.get(Column::Key));
            let t = ((from + to) * 0.5 * per_life).at_most(1.0);
            self.advance::<S, D>(&mut lanes, &Slice { from, to, seconds, per_life, t, key });
        }
        alive
    }

    #[inline(always)]
    fn advance<S: Simd, const D: usize>(
        &self,
        lanes: &mut Lanes<'_, S, &mut [Line]>,
        slice: &Slice<Wide<S>>,
    ) {
        let motion = &self.emitter.motion;
        let &Slice { seconds, t, key, .. } = slice;
        let zero = key.constant(0.0);
        let (position, before) = (lanes.vector::<D>(Column::Position), lanes.vector::<D>(Column::Velocity));

        let mut push = Push { acceleration: V([zero; D]), drag: zero, carry: V([zero; D]) };
        if let Some(gravity) = &motion.gravity {
            push.acceleration = gravity.draw(key) * key.constant(self.factors.gravity);
        }
        if let Some(drag) = &motion.drag {
            push.drag = drag.at(key, t).at_least(0.0);
        }
        if motion.needs_origin() {
            push.acceleration =
                push.acceleration + round_origin(motion, position - lanes.vector(Column::Origin), key, t);
        }
        let is_forced = !self.surroundings.fields.is_empty();
        if is_forced {
            push = forces::add(self, &push, lanes, slice);
        }

        let (mut velocity, mut travel) = (before, before);
        if motion.is_aimed {
            let change = aim_change(motion, lanes.vector(Column::Aim), slice);
            (velocity, travel) = (velocity + change, travel + change * key.constant(0.5));
        }
        let decay = if motion.drag.is_some() || is_forced {
            Decay::new(push.drag.at_most(MOST_DRAG) * seconds, motion.has_gentle_drag && !is_forced)
        } else {
            Decay::none(key)
        };
        (velocity, travel) = decay.fly(velocity, travel, push.acceleration * seconds);
        if motion.is_aimed {
            lanes.set_vector(Column::Aim, (lanes.vector::<D>(Column::Aim) * decay.left).flushed());
        }
        if let Some(most) = motion.max_speed {
            (velocity, travel) = (limited(velocity, most), limited(travel, most));
        }
        if lanes.has(Column::Acceleration) {
            lanes.set_vector(
                Column::Acceleration,
                (velocity - before) * seconds.at_least(1e-6).safe_inverse(),
            );
        }

        travel = motion.with_added(travel, key, t);
        if is_forced {
            travel = (travel + push.carry).bounded(FASTEST);
        }
        travel = motion.ramped(travel, (slice.from + slice.to) * 0.5);
        if motion.orbit.is_some() {
            travel = travel + orbit_travel(motion, slice);
        }
        store(lanes, (velocity, travel), seconds);
    }
}

/// Drawing goes first to last, so each starts with what the other left in the cache.
#[inline(always)]
fn last_to_first<'a, const D: usize>(
    tiles: &'a mut [Line],
    layout: &Layout,
    mut next: &'a [Line],
) -> impl Iterator<Item = &'a mut [Line]> {
    let (width, is_large) = (layout.checked_width::<D>(), tiles.len() > CACHED_LINES);
    tiles.rchunks_exact_mut(width).inspect(
        #[inline(always)]
        move |tile| {
            if is_large {
                for line in 0..4 + 3 * D {
                    prefetch(tile, line.wrapping_sub(AHEAD * width));
                }
            } else if let Some(later) = next.split_off(..width) {
                for line in 0..4 + 3 * D {
                    prefetch(later, line);
                }
            }
        },
    )
}

/// How much of the tick a particle is alive for, given its age before it and at its death.
#[inline(always)]
fn share_of_tick<R: Real>(before: R, end: R) -> R {
    ((end - before).at_most(1.0) + before.at_most(0.0)).at_least(0.0)
}

/// Makes holes of those that died in the tick before, and ages the rest. Gives how many outlive this one.
#[inline(always)]
fn age<S: Simd>(lanes: &mut Lanes<'_, S, &mut [Line]>) -> usize {
    let (before, end) = (lanes.get(Column::Age), lanes.get(Column::End));
    lanes.set(Column::Age, before.if_below(end, before + 1.0, end.constant(HOLE)));
    (before + 1.0).below(end).to_bitmask().count_ones() as usize
}

#[inline(always)]
fn store<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    (velocity, travel): (V<Wide<S>, D>, V<Wide<S>, D>),
    seconds: Wide<S>,
) {
    lanes.set_vector(Column::Velocity, velocity);
    lanes.set_vector(Column::Travel, travel);
    lanes.set_vector(Column::Position, lanes.vector(Column::Position) + travel * seconds);
}

/// The radial and tangential acceleration at `offset` from the origin.
#[inline(always)]
fn round_origin<R: Real, const D: usize>(motion: &MotionPlan, offset: V<R, D>, key: R, t: R) -> V<R, D> {
    key.apart(
        #[inline(always)]
        || {
            let mut acceleration = V([key.constant(0.0); D]);
            if let Some(radial) = &motion.radial {
                acceleration = offset * (radial.at(key, t) * offset.length().safe_inverse());
            }
            if let Some(tangential) = &motion.tangential {
                let round = offset.round(Vec3::Y);
                acceleration = acceleration + round * (tangential.at(key, t) * round.length().safe_inverse());
            }
            acceleration
        },
    )
}

/// How heading × speed changes over the slice, drag aside.
#[inline(always)]
fn aim_change<R: Real, const D: usize>(motion: &MotionPlan, aim: V<R, D>, slice: &Slice<R>) -> V<R, D> {
    slice.key.apart(
        #[inline(always)]
        || {
            let (early, late) =
                ((slice.from * slice.per_life).at_most(1.0), (slice.to * slice.per_life).at_most(1.0));
            motion.aimed(aim, slice.key, late) - motion.aimed(aim, slice.key, early)
        },
    )
}

#[inline(always)]
fn orbit_travel<R: Real, const D: usize>(motion: &MotionPlan, slice: &Slice<R>) -> V<R, D> {
    let &Slice { from, to, per_life, key, seconds, .. } = slice;
    key.apart(
        #[inline(always)]
        || match &motion.orbit {
            Some(orbit) => {
                let moved = orbit.offset(key, to, (to * per_life).at_most(1.0))
                    - orbit.offset(key, from, (from * per_life).at_most(1.0));
                (moved * seconds.safe_inverse()).bounded(FASTEST)
            }
            None => V([key.constant(0.0); D]),
        },
    )
}

#[inline(always)]
pub(super) fn limited<R: Real, const D: usize>(velocity: V<R, D>, most: f32) -> V<R, D> {
    velocity * (velocity.length().safe_inverse() * most).at_most(1.0)
}
