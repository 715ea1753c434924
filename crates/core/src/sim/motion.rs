//! One tick of free movement.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::Vec3;

use super::forces::{self, Push, Surroundings};
use super::pool::{AHEAD, CACHED_LINES, Column, Columns, HOLE, Lanes, Layout, Line, TILE, prefetch};
use super::{FASTEST, Factors};
use crate::math::{Real, V, Wide};
use crate::model::Space;
use crate::plan::{EmitterPlan, MotionPlan};
use crate::time::TICK_SECONDS;
use crate::value::Arithmetic;

/// The strongest drag that [`Decay`] holds for, a second.
const MOST_DRAG: f32 = 100.0;

pub(crate) struct Mover<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) factors: &'a Factors,
    pub(crate) surroundings: &'a Surroundings,
    pub(crate) level: Level,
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

/// The exact effect of a steady drag and acceleration over a time, with x = drag × time.
struct Decay<R> {
    /// exp(-x): the share of velocity that is left.
    left: R,
    /// Its mean over the time.
    mean: R,
    /// The mean velocity that the acceleration adds, as a share of acceleration × time.
    gained: R,
}

impl<R: Real> Decay<R> {
    /// From one power series, which needs no division and is exact without drag.
    /// Four terms are enough for a gentle drag.
    #[inline(always)]
    fn new(x: R, is_gentle: bool) -> Self {
        let terms = const { inverse_factorials() };
        let (late, early) = terms.split_at(6);
        let mut gained = x.constant(0.0);
        if !is_gentle {
            for &term in late {
                gained = x.constant(term) - x * gained;
            }
        }
        for &term in early {
            gained = x.constant(term) - x * gained;
        }
        let mean = x.constant(1.0) - x * gained;
        Self { left: x.constant(1.0) - x * mean, mean, gained }
    }
}

/// 1/11! down to 1/2!.
const fn inverse_factorials() -> [f32; 10] {
    let (mut terms, mut factorial, mut n) = ([0.0; 10], 1.0, 2);
    while n < 12 {
        factorial *= n as f32;
        terms[11 - n] = 1.0 / factorial;
        n += 1;
    }
    terms
}

impl Mover<'_> {
    /// Ages and moves the particles of whole tiles, and gives how many outlive the tick.
    pub(crate) fn run(&self, tiles: &mut [Line], layout: &Layout) -> usize {
        match self.emitter.space {
            Space::Flat => dispatch!(self.level, simd => self.run_in::<_, 2>(simd, tiles, layout)),
            Space::Deep => dispatch!(self.level, simd => self.run_in::<_, 3>(simd, tiles, layout)),
        }
    }

    #[inline(always)]
    fn run_in<S: Simd, const D: usize>(&self, simd: S, tiles: &mut [Line], layout: &Layout) -> usize {
        let mut alive = 0;
        let (width, is_large) = (layout.checked_width::<D>(), tiles.len() > CACHED_LINES);
        let motion = &self.emitter.motion;
        let shared_drag = motion.shared_drag.filter(|_| self.surroundings.fields.is_empty());
        let whole_tick = shared_drag.map(|drag| Decay::new(drag * TICK_SECONDS, motion.has_gentle_drag));
        // Last to first, since drawing goes first to last: each starts with what the other left in the cache.
        for tile in tiles.chunks_exact_mut(width).rev() {
            if is_large {
                for line in 0..4 + 3 * D {
                    prefetch(tile, line.wrapping_sub(AHEAD * width));
                }
            }
            for part in 0..TILE / Wide::<S>::LANES {
                let mut lanes = Lanes { simd, tile: &mut *tile, layout, first: part * Wide::<S>::LANES };
                let (slice, survivors) = age(&mut lanes);
                self.advance::<S, D>(&mut lanes, &slice, whole_tick.as_ref());
                alive += survivors.to_bitmask().count_ones() as usize;
            }
        }
        alive
    }

    #[inline(always)]
    fn advance<S: Simd, const D: usize>(
        &self,
        lanes: &mut Lanes<'_, S, &mut [Line]>,
        slice: &Slice<Wide<S>>,
        whole_tick: Option<&Decay<f32>>,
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
        let kick = push.acceleration * seconds;
        if motion.drag.is_some() || is_forced {
            let is_whole = seconds.0.simd_eq(TICK_SECONDS) | lanes.get(Column::Age).0.simd_eq(HOLE);
            // The same bits either way, but the series is a long chain for the rest to wait on.
            let decay = match whole_tick {
                Some(Decay { left, mean, gained }) if is_whole.all_true() => Decay {
                    left: key.constant(*left),
                    mean: key.constant(*mean),
                    gained: key.constant(*gained),
                },
                _ => Decay::new(push.drag.at_most(MOST_DRAG) * seconds, motion.has_gentle_drag && !is_forced),
            };
            velocity = (velocity * decay.left + kick * decay.mean).flushed();
            travel = travel * decay.mean + kick * decay.gained;
            if motion.is_aimed {
                lanes.set_vector(Column::Aim, (lanes.vector::<D>(Column::Aim) * decay.left).flushed());
            }
        } else {
            (velocity, travel) = (velocity + kick, travel + kick * key.constant(0.5));
        }
        velocity = velocity.bounded(FASTEST);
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
        lanes.set_vector(Column::Velocity, velocity);
        lanes.set_vector(Column::Travel, travel);
        lanes.set_vector(Column::Position, position + travel * seconds);
    }
}

/// Makes holes of those that died in the tick before, and ages the rest. Also gives who outlives this tick.
#[inline(always)]
fn age<S: Simd>(lanes: &mut Lanes<'_, S, &mut [Line]>) -> (Slice<Wide<S>>, S::mask32s) {
    let (before, end) = (lanes.get(Column::Age), lanes.get(Column::End));
    let after = before.if_below(end, before + 1.0, end.constant(HOLE));
    let (from, to) = (before.at_least(0.0).lesser(end), after.lesser(end));
    lanes.set(Column::Age, after);
    if lanes.has(Column::Before) {
        lanes.set(Column::Before, from);
    }
    if lanes.has(Column::Hit) {
        lanes.set(Column::Hit, end.constant(-1.0));
    }
    let per_life = end.constant(1.0) / lanes.get(Column::Life);
    let t = ((from + to) * 0.5 * per_life).at_most(1.0);
    (
        Slice { from, to, seconds: (to - from) * TICK_SECONDS, per_life, t, key: lanes.get(Column::Key) },
        after.below(end),
    )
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
fn limited<R: Real, const D: usize>(velocity: V<R, D>, most: f32) -> V<R, D> {
    velocity * (velocity.length().safe_inverse() * most).at_most(1.0)
}
