//! What trails and ribbons remember from tick to tick, besides a trail's positions.

use super::{EmitterState, Scope};
use crate::math::Similarity;
use crate::plan::EmitterPlan;
use crate::pool::{Column, Columns, Pool};

/// The steps in one repeat of a tiled texture. Whole numbers wrap round, so distance never costs precision.
pub(crate) const TILE_STEPS: f32 = 65536.0;

/// For particles whose trails stay behind as they are carried, what leads from their coordinates to their trails'.
#[inline]
pub(crate) fn trail_space(scope: &Scope<'_>, emitter: &EmitterPlan, moment: f32) -> Option<Similarity> {
    (emitter.look.trail.is_some() && emitter.is_carried()).then(|| scope.particle_space(emitter, moment))
}

/// Runs once movement is final. `order` is working room.
#[inline(never)]
pub(super) fn update(
    state: &mut EmitterState,
    emitter: &EmitterPlan,
    scope: &Scope<'_>,
    order: &mut Vec<(u32, u32)>,
) {
    let look = &emitter.look;
    let sample = |ticks_ago: i64| (scope.tick - ticks_ago).rem_euclid(look.history() as i64) as usize;
    if let Some(per_length) = look.trail.as_ref().and_then(|trail| trail.strip.tiles_per_length) {
        measure_trails(&mut state.pool, per_length, [sample(0), sample(1)]);
    }
    if let Some(per_length) = look.ribbon.as_ref().and_then(|ribbon| ribbon.tiles_per_length) {
        measure_ribbons(&mut state.pool, per_length, order);
    }
    if let Some(ticks) = look.drain_ticks() {
        drain(&mut state.draining, ticks, sample(0));
        state.draining.widen_like(&state.pool);
        for (_, row) in state.pool.rows().filter(|(_, row)| row.get(Column::Age) >= row.get(Column::DeathAge))
        {
            if state.draining.len() >= emitter.capacity {
                break;
            }
            let mut copy = state.draining.push_copy(&row);
            let moment = 1.0 - (row.get(Column::Age) - row.get(Column::DeathAge));
            if let Some(space) = trail_space(scope, emitter, scope.before_any_jump(emitter, moment)) {
                let position = space.point(row.point(Column::Position));
                copy.set_point(Column::Position, position);
                copy.set_history(sample(0), position);
            }
        }
    }
}

fn steps(tiles: f32) -> u32 {
    (tiles * TILE_STEPS).round() as i64 as u32
}

fn measure_trails(pool: &mut Pool, per_length: f32, [latest, previous]: [usize; 2]) {
    for index in 0..pool.len() {
        let mut row = pool.row_mut(index);
        let moved = row.history(latest).distance(row.history(previous));
        let tiles = row.bits(Column::TrailTiles).wrapping_add(steps(moved * per_length));
        row.set(Column::TrailTiles, f32::from_bits(tiles));
    }
}

/// Gives each newborn the distance of the particle before it on its ribbon, and the gap between them.
fn measure_ribbons(pool: &mut Pool, per_length: f32, order: &mut Vec<(u32, u32)>) {
    order.clear();
    order.extend(pool.rows().map(|(index, row)| (row.bits(Column::Ribbon), index as u32)));
    order.sort_unstable();
    for [(ribbon, older), (own_ribbon, newer)] in order.array_windows().copied() {
        let (older, newer) = (pool.row(older as usize), newer as usize);
        // Zero marks a particle that has not been measured, so every other value is odd.
        if ribbon == own_ribbon && pool.row(newer).bits(Column::RibbonTiles) == 0 {
            let gap = older.point(Column::Position).distance(pool.row(newer).point(Column::Position));
            let tiles = older.bits(Column::RibbonTiles).wrapping_add(steps(gap * per_length)) | 1;
            pool.row_mut(newer).set(Column::RibbonTiles, f32::from_bits(tiles));
        }
    }
}

/// Ages the dead, who stay where they died, and drops those whose trails have run out.
fn drain(dead: &mut Pool, ticks: f32, sample: usize) {
    for index in 0..dead.len() {
        let mut row = dead.row_mut(index);
        row.set(Column::Age, row.get(Column::Age) + 1.0);
        row.set_history(sample, row.point(Column::Position));
    }
    // A frame may be up to a tick behind.
    dead.retain(|row| row.get(Column::Age) - 1.0 < row.get(Column::DeathAge) + ticks);
}
