//! One tick of free movement.
//!
//! Acceleration and drag are taken as constant within the tick, and integrated exactly. A particle has
//! two velocities. `Velocity` is stored, and is what drag and bounces act on. `Travel` is its mean over
//! the tick from all causes, with what only carries it along (vortices, turbulence, orbits), and moves it.
//!
//! A particle that spawns or dies within the tick moves only for the part that it is alive.

use fearless_simd::{Level, mask32x16, prelude::*};
use glam::Vec3;

use super::MAX_SPEED;
use super::drag::{Decay, MAX_DRAG, braking};
use super::environment::Environment;
use super::forces::{self, ForceSum};
use crate::math::{Arithmetic, Real, VecN, Wide, dispatch, outlined, sin_cos_degrees};
use crate::model::Space;
use crate::plan::{Ballistic, EmitterPlan, MotionPlan, OrbitPlan};
use crate::pool::{AHEAD, CACHED_LINES, Column, Columns, HOLE, Hold, Lanes, Layout, Line, prefetch};
use crate::time::TICK_SECONDS;
use crate::transform::Factors;

/// The shortest time, in ticks, over which a change of position is more than rounding.
pub(super) const INSTANT: f32 = 1.0 / 64.0;

pub(crate) struct Integrator<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) factors: &'a Factors,
    pub(crate) environment: &'a Environment,
    pub(crate) level: Level,
    /// The tiles that are to be moved next, to be prefetched meanwhile.
    pub(crate) next: &'a [Line],
}

/// The part of a tick that each particle is alive for.
pub(crate) struct AliveTime<R> {
    /// Its ages at the two ends, in ticks.
    pub(crate) from: R,
    pub(crate) to: R,
    pub(crate) seconds: R,
    per_life: R,
    hold: Hold<R>,
    /// The life fraction half way.
    pub(crate) t: R,
    pub(crate) key: R,
}

impl<S: Simd> AliveTime<Wide<S>> {
    /// Of particles that have been aged from `before`. It also resets what they record of a tick.
    #[inline(always)]
    fn begin(lanes: &mut Lanes<'_, S, &mut [Line]>, before: Wide<S>, seconds: Wide<S>) -> Self {
        let (from, to) = (before.max(0.0).min(lanes.get(Column::DeathAge)), lanes.last_age());
        if lanes.has(Column::PreviousAge) {
            lanes.set(Column::PreviousAge, from);
        }
        if lanes.has(Column::Hit) {
            lanes.set(Column::Hit, from.splat(-1.0));
        }
        let (per_life, key) = (from.splat(1.0) / lanes.get(Column::Life), lanes.get(Column::Key));
        let hold = lanes.hold();
        Self {
            from,
            to,
            seconds,
            per_life,
            hold,
            t: (hold.lived((from + to) * 0.5) * per_life).min(1.0),
            key,
        }
    }
}

impl<R: Real> AliveTime<R> {
    /// The life fraction at an age.
    #[inline(always)]
    fn fraction(&self, age: R) -> R {
        (self.hold.lived(age) * self.per_life).min(1.0)
    }
}

impl Integrator<'_> {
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
        let is_free = self.environment.fields.is_empty()
            && !layout.has_any(&[Column::Acceleration, Column::PreviousAge, Column::Hit]);
        match &self.emitter.motion.ballistic {
            Some(ballistic) if is_free => {
                dispatch!(self.level, simd => self.ballistic::<_, D, true>(simd, ballistic, tiles, layout))
            }
            Some(ballistic) if !self.environment.has_wind => {
                dispatch!(self.level, simd => self.ballistic::<_, D, false>(simd, ballistic, tiles, layout))
            }
            _ => dispatch!(self.level, simd => self.general::<_, D>(simd, tiles, layout)),
        }
    }

    /// What [`Self::general`] does for particles with one gravity and one drag, to the last bit. With little to
    /// decide it is much faster, above all where nothing else acts on them or needs to know of their tick.
    #[inline(always)]
    fn ballistic<S: Simd, const D: usize, const IS_FREE: bool>(
        &self,
        simd: S,
        ballistic: &Ballistic,
        tiles: &mut [Line],
        layout: &Layout,
    ) -> usize {
        let mut alive = 0;
        let (tick, zero) = (Wide::splat(simd, TICK_SECONDS), Wide::splat(simd, 0.0));
        let whole_tick = Decay::new(TICK_SECONDS * ballistic.drag, true).splat(tick);
        let gravity = VecN::<_, D>::splat(tick, ballistic.gravity * self.factors.gravity);
        for tile in last_to_first::<D>(tiles, layout, self.next) {
            let mut lanes = Lanes { simd, tile, layout };
            let (before, end, old) =
                (lanes.get(Column::Age), lanes.get(Column::DeathAge), lanes.vector(Column::Velocity));
            let outlive = age(&mut lanes);
            alive += outlive.to_bitmask().count_ones() as usize;
            // Working out the decay is a long chain of dependent steps. Only a tile with a particle that spawns or
            // dies in this tick needs its own. Holes do not count, as it does not matter where they move.
            let (seconds, decay) = if ((before.simd_lt(zero) | !outlive) & before.simd_lt(end)).all_false() {
                (tick, whole_tick)
            } else {
                let seconds = seconds_alive(before, end);
                (seconds, Decay::new(seconds * ballistic.drag, true))
            };
            if IS_FREE {
                store(&mut lanes, decay.integrate(old, old, gravity * seconds), seconds);
                continue;
            }
            let alive_time = AliveTime::begin(&mut lanes, before, seconds);
            let sum = ForceSum { acceleration: gravity, drag: zero, advection: VecN([zero; D]) };
            let ForceSum { acceleration, advection, .. } = self.add_forces(sum, &lanes, alive_time.t);
            let (velocity, travel) = decay.integrate(old, old, acceleration * seconds);
            store_acceleration(&mut lanes, velocity - old, seconds);
            store(&mut lanes, (velocity, self.advected(travel, advection)), seconds);
        }
        alive
    }

    #[inline(always)]
    fn general<S: Simd, const D: usize>(&self, simd: S, tiles: &mut [Line], layout: &Layout) -> usize {
        let mut alive = 0;
        for tile in last_to_first::<D>(tiles, layout, self.next) {
            let mut lanes = Lanes { simd, tile, layout };
            let (before, end) = (lanes.get(Column::Age), lanes.get(Column::DeathAge));
            alive += age(&mut lanes).to_bitmask().count_ones() as usize;
            let alive_time = AliveTime::begin(&mut lanes, before, seconds_alive(before, end));
            self.advance::<S, D>(&mut lanes, &alive_time);
        }
        alive
    }

    #[inline(always)]
    fn add_forces<S: Simd, const D: usize>(
        &self,
        sum: ForceSum<Wide<S>, D>,
        lanes: &Lanes<'_, S, &mut [Line]>,
        t: Wide<S>,
    ) -> ForceSum<Wide<S>, D> {
        forces::add(sum, self.environment, self.emitter, self.factors.forces, lanes, t)
    }

    /// With what forces carry a particle by.
    #[inline(always)]
    fn advected<R: Real, const D: usize>(&self, travel: VecN<R, D>, advection: VecN<R, D>) -> VecN<R, D> {
        if self.environment.fields.is_empty() { travel } else { (travel + advection).clamp_axes(MAX_SPEED) }
    }

    #[inline(always)]
    fn advance<S: Simd, const D: usize>(
        &self,
        lanes: &mut Lanes<'_, S, &mut [Line]>,
        alive_time: &AliveTime<Wide<S>>,
    ) {
        let motion = &self.emitter.motion;
        let &AliveTime { seconds, t, key, .. } = alive_time;
        let zero = key.splat(0.0);
        let (position, before) = (lanes.vector::<D>(Column::Position), lanes.vector::<D>(Column::Velocity));

        let mut sum = ForceSum { acceleration: VecN([zero; D]), drag: zero, advection: VecN([zero; D]) };
        if let Some(gravity) = &motion.gravity {
            sum.acceleration = gravity.sample(key) * key.splat(self.factors.gravity);
        }
        if let Some(drag) = &motion.drag {
            sum.drag = drag.at(key, t).max(0.0);
        }
        if motion.needs_origin() {
            sum.acceleration = sum.acceleration
                + radial_and_tangential(motion, position - lanes.vector(Column::Origin), key, t);
        }
        if !self.environment.fields.is_empty() {
            sum = outlined!(lanes.simd, self.add_forces(sum, lanes, t));
        }

        let (mut velocity, mut travel) = (before, before);
        if motion.is_aimed {
            let change = aim_change(motion, lanes.vector(Column::Aim), alive_time);
            (velocity, travel) = (velocity + change, travel + change * key.splat(0.5));
        }
        let has_wind = self.environment.has_wind;
        let decay = if motion.drag.is_some() || has_wind {
            Decay::new(sum.drag.min(MAX_DRAG) * seconds, motion.has_gentle_drag && !has_wind)
        } else {
            Decay::none(key)
        };
        (velocity, travel) = decay.integrate(velocity, travel, sum.acceleration * seconds);
        if motion.is_aimed {
            lanes.set_vector(Column::Aim, (lanes.vector::<D>(Column::Aim) * decay.left).flush_denormals());
        }
        if motion.deceleration.is_some() || motion.speed_limit.is_some() {
            let [kept, mean] = braking(motion, [velocity.length(), travel.length()], alive_time);
            (velocity, travel) = (velocity * kept, travel * mean);
            if motion.is_aimed {
                lanes.set_vector(
                    Column::Aim,
                    (lanes.vector::<D>(Column::Aim) * kept.clamp(1e-3, 1.0)).flush_denormals(),
                );
            }
        }
        if let Some(max_speed) = motion.max_speed {
            (velocity, travel) = (velocity.clamp_length(max_speed), travel.clamp_length(max_speed));
        }
        store_acceleration(lanes, velocity - before, seconds);

        travel = self.advected(motion.with_added(travel, key, t), sum.advection);
        if motion.swirls() {
            let aim = if motion.is_aimed { lanes.vector(Column::Aim) } else { VecN([zero; D]) };
            travel = travel + swirl_travel(motion, position - lanes.vector(Column::Origin), aim, alive_time);
        }
        travel = motion.delayed(travel, (alive_time.from + alive_time.to) * 0.5);
        if let Some(orbit) = &motion.orbit {
            travel = travel + orbit_travel(orbit, alive_time);
        }
        store(lanes, (velocity, travel), seconds);
    }
}

/// The tiles from last to first, prefetching as it goes. Drawing runs the other way, so each pass begins
/// with tiles that are still in the cache.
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
    ((end - before).min(1.0) + before.min(0.0)).max(0.0) * TICK_SECONDS
}

/// Makes holes of those that died in the tick before, and ages the rest. Gives those that outlive this one.
#[inline(always)]
fn age<S: Simd>(lanes: &mut Lanes<'_, S, &mut [Line]>) -> mask32x16<S> {
    let (before, end) = (lanes.get(Column::Age), lanes.get(Column::DeathAge));
    lanes.set(Column::Age, before.select_lt(end, before + 1.0, end.splat(HOLE)));
    (before + 1.0).simd_lt(end)
}

#[inline(always)]
fn store_acceleration<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    change: VecN<Wide<S>, D>,
    seconds: Wide<S>,
) {
    if lanes.has(Column::Acceleration) {
        lanes.set_vector(Column::Acceleration, change * (seconds.splat(1.0) / seconds.max(1e-6)));
    }
}

#[inline(always)]
fn store<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    (velocity, travel): (VecN<Wide<S>, D>, VecN<Wide<S>, D>),
    seconds: Wide<S>,
) {
    lanes.set_vector(Column::Velocity, velocity);
    lanes.set_vector(Column::Travel, travel);
    lanes.set_vector(Column::Position, lanes.vector(Column::Position) + travel * seconds);
}

/// The radial and tangential acceleration at `offset` from the origin.
#[inline(always)]
fn radial_and_tangential<R: Real, const D: usize>(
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
fn swirl_travel<R: Real, const D: usize>(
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
fn aim_change<R: Real, const D: usize>(
    motion: &MotionPlan,
    aim: VecN<R, D>,
    alive_time: &AliveTime<R>,
) -> VecN<R, D> {
    let &AliveTime { from, to, key, .. } = alive_time;
    motion.aimed(aim, key, alive_time.fraction(to)) - motion.aimed(aim, key, alive_time.fraction(from))
}

#[inline(always)]
fn orbit_travel<R: Real, const D: usize>(orbit: &OrbitPlan, alive_time: &AliveTime<R>) -> VecN<R, D> {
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
