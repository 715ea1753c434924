//! Colliding particles with the effect's and the world's colliders, and culling them by kill bounds.
//!
//! Most particles are nowhere near a collider. A cheap bound on their distance, in SIMD, finds the few
//! that may be, and only those are swept. Movement is final after this, so trails record their
//! positions here too, aligned sprites their directions, and those that spin by speed their turn.

use fearless_simd::{Level, prelude::*};

use super::sweep::{self, skin};
use crate::math::{Arithmetic, Real, Similarity, VecN, Wide, dispatch, lanes_of};
use crate::model::Space;
use crate::plan::EmitterPlan;
use crate::pool::{AHEAD, Column, Columns, HOLE, Lanes, Layout, Line, prefetch};
use crate::sim::direction;
use crate::sim::environment::{Environment, KillBox};
use crate::time::TICK_SECONDS;

pub(crate) struct WorldCollision<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) environment: &'a Environment,
    /// Present if trails are kept in other coordinates than the particles.
    pub(crate) trail_space: Option<Similarity>,
    pub(crate) tick: i64,
    pub(crate) level: Level,
}

impl WorldCollision<'_> {
    pub(crate) fn has_work(
        emitter: &EmitterPlan,
        Environment { colliders, kill_boxes, .. }: &Environment,
    ) -> bool {
        let look = &emitter.look;
        !colliders.is_empty()
            || !kill_boxes.is_empty()
            || look.trail.is_some()
            || look.points_along_velocity
            || look.spins_by_speed()
    }

    /// Collides the particles of whole tiles, and gives how many outlive the tick.
    pub(crate) fn run(&self, tiles: &mut [Line], layout: &Layout) -> usize {
        match self.emitter.space {
            Space::Flat => dispatch!(self.level, simd => self.run_in::<_, 2>(simd, tiles, layout)),
            Space::Deep => dispatch!(self.level, simd => self.run_in::<_, 3>(simd, tiles, layout)),
        }
    }

    #[inline(always)]
    fn run_in<S: Simd, const D: usize>(&self, simd: S, tiles: &mut [Line], layout: &Layout) -> usize {
        let history = self.emitter.look.history() as i64;
        let sample = self.tick.checked_rem_euclid(history);
        let mut alive = 0;
        let width = layout.checked_width::<D>();
        for tile in tiles.chunks_exact_mut(width) {
            for line in 0..4 + 2 * D {
                prefetch(tile, AHEAD * width + line);
            }
            let mut lanes = Lanes { simd, tile, layout };
            if !self.environment.colliders.is_empty() {
                self.collide::<S, D>(&mut lanes);
            }
            let position = lanes.vector::<D>(Column::Position);
            for KillBox { frame, half_size } in &self.environment.kill_boxes {
                let local = (position - VecN::splat(position.0[0], frame.origin))
                    .transformed(&frame.basis.transpose());
                cull(&mut lanes, local, VecN::splat(position.0[0], *half_size));
            }
            if self.emitter.look.points_along_velocity {
                direction::follow_travel::<S, D>(&mut lanes, self.rest_speed(position));
            }
            if let Some(by_speed) = &self.emitter.look.by_speed
                && let Some(spin) = &by_speed.spin
            {
                let rate = spin.at(by_speed.place(lanes.vector::<D>(Column::Travel).length()));
                let ticks = (lanes.last_age() - (lanes.get(Column::Age) - 1.0).max(0.0)).max(0.0);
                let turns = (lanes.get(Column::Spin) + rate * ticks * TICK_SECONDS) * (1.0 / 360.0);
                lanes.set(Column::Spin, turns.fract() * 360.0);
            }
            if let Some(sample) = sample {
                let position =
                    if let Some(space) = &self.trail_space { position.placed(space) } else { position };
                lanes.set_history(sample as usize, position);
            }
            alive += lanes.get(Column::Age).simd_lt(lanes.get(Column::DeathAge)).to_bitmask().count_ones()
                as usize;
        }
        alive
    }

    /// One that rests on something is moved a little in each tick, to keep its distance from it.
    #[inline(always)]
    fn rest_speed<R: Real, const D: usize>(&self, position: VecN<R, D>) -> R {
        let own = position.0[0].splat(self.emitter.motion.rest_speed);
        if self.environment.colliders.is_empty() && !self.emitter.is_mutual() {
            return own;
        }
        own + skin(position.length(), self.emitter.space) * (2.0 / TICK_SECONDS)
    }

    /// Finds the particles that came near a collider, and sweeps just those, one at a time.
    #[inline(always)]
    fn collide<S: Simd, const D: usize>(&self, lanes: &mut Lanes<'_, S, &mut [Line]>) {
        let (age, position) = (lanes.get(Column::Age), lanes.vector::<D>(Column::Position));
        let mut reach = lanes.vector::<D>(Column::Travel).manhattan_length() * TICK_SECONDS;
        reach = reach + skin(position.manhattan_length() + reach, self.emitter.space) * 2.0;
        if lanes.has(Column::Radius) {
            reach = reach + lanes.get(Column::Radius);
        }
        let mut nearest = age.splat(f32::MAX);
        for collider in &self.environment.colliders {
            nearest = nearest.min(collider.min_distance(position));
        }
        for lane in lanes_of((nearest.simd_lt(reach) & age.simd_lt(age.splat(HOLE))).to_bitmask()) {
            sweep::collide_particle(&mut lanes.row(lane), &self.environment.colliders, self.emitter);
        }
    }
}

/// Culls the particles that are further than `half` from the centre along an axis.
#[inline(always)]
fn cull<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    local: VecN<Wide<S>, D>,
    half: VecN<Wide<S>, D>,
) {
    let (mut end, mut culled) = (lanes.get(Column::DeathAge), lanes.get(Column::Culled));
    for axis in 0..D {
        end = half.0[axis].select_lt(local.0[axis].abs(), lanes.last_age(), end);
        culled = half.0[axis].select_lt(local.0[axis].abs(), end.splat(1.0), culled);
    }
    lanes.set(Column::DeathAge, end);
    lanes.set(Column::Culled, culled);
}
