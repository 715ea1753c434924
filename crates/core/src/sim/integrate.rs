//! One tick of free movement.
//!
//! Acceleration and drag are taken as constant within the tick, and integrated exactly. A particle has
//! two velocities. `Velocity` is stored, and is what drag and bounces act on. `Travel` is its mean over
//! the tick from all causes, with what only carries it along (vortices, turbulence, orbits), and moves it.
//!
//! A particle that spawns or dies within the tick moves only for the part that it is alive.

mod own_motion;
mod passes;

use fearless_simd::{Level, mask32x16, prelude::*};

use super::drag::{Decay, MAX_DRAG};
use super::environment::Environment;
use crate::math::{Arithmetic, Real, VecN, Wide, dispatch};
use crate::model::Space;
use crate::plan::{Ballistic, EmitterPlan};
use crate::pool::{AHEAD, CACHED_LINES, Column, Columns, HOLE, Hold, Lanes, Layout, Line, prefetch};
use crate::time::TICK_SECONDS;
use crate::transform::Factors;
pub(crate) use passes::MotionBlock;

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
    life: R,
    hold: Hold<R>,
    /// The life fraction half way.
    pub(crate) t: R,
    pub(crate) key: R,
}

impl<S: Simd> AliveTime<Wide<S>> {
    /// Of particles that have been aged from `before`.
    #[inline(always)]
    fn new(lanes: &Lanes<'_, S, &mut [Line]>, before: Wide<S>) -> Self {
        let (end, life, key) = (lanes.get(Column::DeathAge), lanes.get(Column::Life), lanes.get(Column::Key));
        let (from, to, seconds) = (before.max(0.0).min(end), lanes.last_age(), seconds_alive(before, end));
        let time = Self { from, to, seconds, life, hold: lanes.hold(), t: from, key };
        Self { t: time.fraction((from + to) * 0.5), ..time }
    }
}

impl<R: Real> AliveTime<R> {
    /// The life fraction at an age.
    #[inline(always)]
    fn fraction(&self, age: R) -> R {
        (self.hold.lived(age) * (age.splat(1.0) / self.life)).min(1.0)
    }
}

impl Integrator<'_> {
    /// Ages and moves the particles of whole tiles, and gives how many outlive the tick.
    #[inline]
    pub(crate) fn run(&self, tiles: &mut [Line], layout: &Layout, block: &mut MotionBlock) -> usize {
        match self.emitter.space {
            Space::Flat => self.run_in::<2>(tiles, layout, block),
            Space::Deep => self.run_in::<3>(tiles, layout, block),
        }
    }

    #[inline(always)]
    fn run_in<const D: usize>(&self, tiles: &mut [Line], layout: &Layout, block: &mut MotionBlock) -> usize {
        let is_free = self.environment.fields.is_empty()
            && !layout.has_any(&[Column::Acceleration, Column::PreviousAge, Column::Hit]);
        match &self.emitter.motion.ballistic {
            Some(ballistic) if is_free => {
                dispatch!(self.level, simd => self.ballistic::<_, D>(simd, ballistic, tiles, layout))
            }
            _ => dispatch!(self.level, simd => self.general::<_, D>(simd, tiles, layout, block)),
        }
    }

    /// What [`Self::general`] does, to the last bit, for particles with one gravity and one drag, where nothing
    /// else acts on them or needs to know of their tick. With little to decide it is much faster.
    #[inline(always)]
    fn ballistic<S: Simd, const D: usize>(
        &self,
        simd: S,
        ballistic: &Ballistic,
        tiles: &mut [Line],
        layout: &Layout,
    ) -> usize {
        let mut alive = 0;
        let (tick, zero) = (Wide::splat(simd, TICK_SECONDS), Wide::splat(simd, 0.0));
        let (drag, is_gentle) = (ballistic.drag.min(MAX_DRAG), self.emitter.motion.has_gentle_drag);
        let whole_tick = Decay::new(TICK_SECONDS * drag, is_gentle).splat(tick);
        let gravity = VecN::<_, D>::splat(tick, ballistic.gravity * self.factors.gravity);
        let (width, mut ahead) = (layout.checked_width::<D>(), Ahead::new(tiles, self.next));
        let mut rest = tiles;
        while let Some(tile) = rest.split_off_mut(rest.len().wrapping_sub(width)..) {
            ahead.prefetch::<D>(tile);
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
                (seconds, Decay::new(seconds * drag, is_gentle))
            };
            let (velocity, travel) = decay.integrate(old, old, gravity * seconds);
            set_velocities(&mut lanes, (velocity, travel));
            lanes.set_vector(Column::Position, lanes.vector(Column::Position) + travel * seconds);
        }
        alive
    }
}

/// Asks for the tiles that are moved later.
///
/// Tiles are moved from last to first. Drawing runs the other way, so each pass begins with tiles that are still in
/// the cache.
struct Ahead<'a> {
    is_large: bool,
    /// A small pool is in the cache already, and asks for the one that is moved next.
    next: &'a [Line],
}

impl<'a> Ahead<'a> {
    #[inline(always)]
    fn new(tiles: &[Line], next: &'a [Line]) -> Self {
        Self { is_large: tiles.len() > CACHED_LINES, next }
    }

    /// Asks for one tile, while `tile` is moved.
    #[inline(always)]
    fn prefetch<const D: usize>(&mut self, tile: &[Line]) {
        if self.is_large {
            for line in 0..4 + 3 * D {
                prefetch(tile, line.wrapping_sub(AHEAD * tile.len()));
            }
        } else if let Some(later) = self.next.split_off(..tile.len()) {
            for line in 0..4 + 3 * D {
                prefetch(later, line);
            }
        }
    }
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
fn set_velocities<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    (velocity, travel): (VecN<Wide<S>, D>, VecN<Wide<S>, D>),
) {
    lanes.set_vector(Column::Velocity, velocity);
    lanes.set_vector(Column::Travel, travel);
}
