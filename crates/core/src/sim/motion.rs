//! One tick of free movement.

use fearless_simd::{Level, mask32x16, prelude::*};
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

impl<S: Simd> Slice<Wide<S>> {
    /// Of particles that have been aged from `before`. It also resets what they record of a tick.
    #[inline(always)]
    fn begin(lanes: &mut Lanes<'_, S, &mut [Line]>, before: Wide<S>, seconds: Wide<S>) -> Self {
        let (from, to) = (before.at_least(0.0).lesser(lanes.get(Column::End)), lanes.last_age());
        if lanes.has(Column::Before) {
            lanes.set(Column::Before, from);
        }
        if lanes.has(Column::Hit) {
            lanes.set(Column::Hit, from.constant(-1.0));
        }
        let (per_life, key) = (from.constant(1.0) / lanes.get(Column::Life), lanes.get(Column::Key));
        Self { from, to, seconds, per_life, t: ((from + to) * 0.5 * per_life).at_most(1.0), key }
    }
}

impl Mover<'_> {
    /// Ages and moves the particles of whole tiles, and gives how many outlive the tick.
    #[inline]
    pub(crate) fn run(&self, tiles: &mut [Line], layout: &Layout) -> usize {
        match self.emitter.space {
            Space::Flat => self.run_in::<2>(tiles, layout),
            Space::Deep => self.run_in::<3>(tiles, layout),
        }
    }

    #[inline(always)]
    fn run_in<const D: usize>(&self, tiles: &mut [Line], layout: &Layout) -> usize {
        let is_free = self.surroundings.fields.is_empty()
            && !layout.has_any(&[Column::Acceleration, Column::Before, Column::Hit]);
        match &self.emitter.motion.fall {
            Some(fall) if is_free => {
                dispatch!(self.level, simd => self.fall::<_, D, true>(simd, fall, tiles, layout))
            }
            Some(fall) if !self.surroundings.has_wind => {
                dispatch!(self.level, simd => self.fall::<_, D, false>(simd, fall, tiles, layout))
            }
            _ => dispatch!(self.level, simd => self.fly::<_, D>(simd, tiles, layout)),
        }
    }

    /// What [`Self::fly`] does for particles with one gravity and one drag, to the last bit. With little to
    /// decide it is much faster, above all where nothing else acts on them or needs to know of their tick.
    #[inline(always)]
    fn fall<S: Simd, const D: usize, const IS_FREE: bool>(
        &self,
        simd: S,
        fall: &Fall,
        tiles: &mut [Line],
        layout: &Layout,
    ) -> usize {
        let mut alive = 0;
        let (tick, zero) = (Wide::splat(simd, TICK_SECONDS), Wide::splat(simd, 0.0));
        let whole_tick = Decay::new(TICK_SECONDS * fall.drag, true).spread(tick);
        let gravity = V::<_, D>::constant(tick, fall.gravity * self.factors.gravity);
        for tile in last_to_first::<D>(tiles, layout, self.next) {
            let mut lanes = Lanes { simd, tile, layout };
            let (before, end, old) =
                (lanes.get(Column::Age), lanes.get(Column::End), lanes.vector(Column::Velocity));
            let outlive = age(&mut lanes);
            alive += outlive.to_bitmask().count_ones() as usize;
            // The series is a long chain for the rest to wait on. Only newborns and the dying need it: holes may go anywhere.
            let (seconds, decay) = if ((before.below(zero) | !outlive) & before.below(end)).all_false() {
                (tick, whole_tick)
            } else {
                let seconds = seconds_alive(before, end);
                (seconds, Decay::new(seconds * fall.drag, true))
            };
            if IS_FREE {
                store(&mut lanes, decay.fly(old, old, gravity * seconds), seconds);
                continue;
            }
            let slice = Slice::begin(&mut lanes, before, seconds);
            let push = Push { acceleration: gravity, drag: zero, carry: V([zero; D]) };
            let Push { acceleration, carry, .. } = forces::add(self, push, &lanes, &slice);
            let (velocity, travel) = decay.fly(old, old, acceleration * seconds);
            note_acceleration(&mut lanes, velocity - old, seconds);
            store(&mut lanes, (velocity, self.carried(travel, carry)), seconds);
        }
        alive
    }

    #[inline(always)]
    fn fly<S: Simd, const D: usize>(&self, simd: S, tiles: &mut [Line], layout: &Layout) -> usize {
        let mut alive = 0;
        for tile in last_to_first::<D>(tiles, layout, self.next) {
            let mut lanes = Lanes { simd, tile, layout };
            let (before, end) = (lanes.get(Column::Age), lanes.get(Column::End));
            alive += age(&mut lanes).to_bitmask().count_ones() as usize;
            let slice = Slice::begin(&mut lanes, before, seconds_alive(before, end));
            self.advance::<S, D>(&mut lanes, &slice);
        }
        alive
    }

    /// With what forces carry a particle by.
    #[inline(always)]
    fn carried<R: Real, const D: usize>(&self, travel: V<R, D>, carry: V<R, D>) -> V<R, D> {
        if self.surroundings.fields.is_empty() { travel } else { (travel + carry).bounded(FASTEST) }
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
        if !self.surroundings.fields.is_empty() {
            push = key.apart(
                #[inline(always)]
                || forces::add(self, push, lanes, slice),
            );
        }

        let (mut velocity, mut travel) = (before, before);
        if motion.is_aimed {
            let change = aim_change(motion, lanes.vector(Column::Aim), slice);
            (velocity, travel) = (velocity + change, travel + change * key.constant(0.5));
        }
        let has_wind = self.surroundings.has_wind;
        let decay = if motion.drag.is_some() || has_wind {
            Decay::new(push.drag.at_most(MOST_DRAG) * seconds, motion.has_gentle_drag && !has_wind)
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
        note_acceleration(lanes, velocity - before, seconds);

        travel = self.carried(motion.with_added(travel, key, t), push.carry);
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

/// How long in the tick a particle is alive for, given its age before it and at its death.
#[inline(always)]
fn seconds_alive<R: Real>(before: R, end: R) -> R {
    ((end - before).at_most(1.0) + before.at_most(0.0)).at_least(0.0) * TICK_SECONDS
}

/// Makes holes of those that died in the tick before, and ages the rest. Gives those that outlive this one.
#[inline(always)]
fn age<S: Simd>(lanes: &mut Lanes<'_, S, &mut [Line]>) -> mask32x16<S> {
    let (before, end) = (lanes.get(Column::Age), lanes.get(Column::End));
    lanes.set(Column::Age, before.if_below(end, before + 1.0, end.constant(HOLE)));
    (before + 1.0).below(end)
}

#[inline(always)]
fn note_acceleration<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    change: V<Wide<S>, D>,
    seconds: Wide<S>,
) {
    if lanes.has(Column::Acceleration) {
        lanes.set_vector(Column::Acceleration, change * (seconds.constant(1.0) / seconds.at_least(1e-6)));
    }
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
