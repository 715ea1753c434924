//! What follows movement in a tick: colliders, kill bounds, and the record that trails are drawn from.

use fearless_simd::{Level, prelude::*};

use super::forces::Surroundings;
use super::pool::{AHEAD, Column, Columns, HOLE, Lanes, Layout, Line, prefetch};
use super::sweep::{self, skin};
use crate::math::{Real, V, Wide, dispatch, lanes_of};
use crate::model::Space;
use crate::plan::EmitterPlan;
use crate::time::TICK_SECONDS;
use crate::value::Arithmetic;

pub(crate) struct Settler<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) surroundings: &'a Surroundings,
    pub(crate) tick: i64,
    pub(crate) level: Level,
}

impl Settler<'_> {
    pub(crate) fn has_work(&self) -> bool {
        let Surroundings { obstacles, bounds, .. } = self.surroundings;
        !obstacles.is_empty() || !bounds.is_empty() || self.emitter.look.trail.is_some()
    }

    /// Settles the particles of whole tiles, and gives how many outlive the tick.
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
            if !self.surroundings.obstacles.is_empty() {
                self.collide::<S, D>(&mut lanes);
            }
            let position = lanes.vector::<D>(Column::Position);
            for (frame, half) in &self.surroundings.bounds {
                let local = (position - V::constant(position.0[0], frame.origin))
                    .transformed(&frame.basis.transpose());
                cull(&mut lanes, local, V::constant(position.0[0], *half));
            }
            if let Some(sample) = sample {
                lanes.set_past(sample as usize, position);
            }
            alive += lanes.get(Column::Age).below(lanes.get(Column::End)).to_bitmask().count_ones() as usize;
        }
        alive
    }

    /// Finds the particles that came near a solid, and sweeps just those, one at a time.
    #[inline(always)]
    fn collide<S: Simd, const D: usize>(&self, lanes: &mut Lanes<'_, S, &mut [Line]>) {
        let (age, position) = (lanes.get(Column::Age), lanes.vector::<D>(Column::Position));
        let mut reach = lanes.vector::<D>(Column::Travel).length_bound() * TICK_SECONDS;
        reach = reach + skin(position.length_bound() + reach, self.emitter.space) * 2.0;
        if lanes.has(Column::Radius) {
            reach = reach + lanes.get(Column::Radius);
        }
        let mut nearest = age.constant(f32::MAX);
        for obstacle in &self.surroundings.obstacles {
            nearest = nearest.lesser(obstacle.solid.least_distance(position));
        }
        for lane in lanes_of((nearest.below(reach) & age.below(age.constant(HOLE))).to_bitmask()) {
            sweep::resolve(&mut lanes.row(lane), &self.surroundings.obstacles, self.emitter);
        }
    }
}

/// Ends, in silence, the particles that are further than `half` from the centre along an axis.
#[inline(always)]
fn cull<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    local: V<Wide<S>, D>,
    half: V<Wide<S>, D>,
) {
    let (mut end, mut silent) = (lanes.get(Column::End), lanes.get(Column::Silent));
    for axis in 0..D {
        end = half.0[axis].if_below(local.0[axis].magnitude(), lanes.last_age(), end);
        silent = half.0[axis].if_below(local.0[axis].magnitude(), end.constant(1.0), silent);
    }
    lanes.set(Column::End, end);
    lanes.set(Column::Silent, silent);
}
