//! The way that a particle points, for sprites that are aligned to velocity and for sparks.
//!
//! While it moves, that is its travel. At rest it keeps the direction that it last had. A new particle that
//! has not moved yet points the way that it will first move, or along its heading if it never will.

use fearless_simd::Simd;

use super::integrate::{INSTANT, Integrator, MotionBlock};
use crate::math::{Real, VecN, Wide, lanes_of};
use crate::model::Space;
use crate::plan::EmitterPlan;
use crate::pool::{Column, Columns, Lanes, Line, Pool, Row, TILE};

/// At how many evenly spread ages a particle that is born at rest is tried for movement.
const PROBES: u8 = 16;

/// Working room, for a copy of a tile and for moving it.
type Room<'a> = (&'a mut Pool, &'a mut MotionBlock);

/// Turns those that are faster than `rest_speed` along their travel.
#[inline(always)]
pub(super) fn follow_travel<S: Simd, const D: usize>(
    lanes: &mut Lanes<'_, S, &mut [Line]>,
    rest_speed: Wide<S>,
) {
    let (travel, mut direction) = (lanes.vector::<D>(Column::Travel), lanes.vector::<D>(Column::Direction));
    let speed = travel.length();
    for axis in 0..D {
        direction.0[axis] = rest_speed.select_lt(speed, travel.0[axis], direction.0[axis]);
    }
    lanes.set_vector(Column::Direction, direction);
}

/// Gives their first direction to the particles from row `first` on, which have just spawned and been moved.
#[inline(never)]
pub(super) fn direct_spawns(
    integrator: &Integrator<'_>,
    pool: &mut Pool,
    first: usize,
    (copy, block): Room<'_>,
) {
    for tile in first / TILE..pool.len().div_ceil(TILE) {
        let mut resting = 0;
        for index in (tile * TILE).max(first)..pool.len().min((tile + 1) * TILE) {
            let mut row = pool.row_mut(index);
            let travel = row.point(Column::Travel);
            if travel.length() > integrator.emitter.motion.rest_speed {
                row.set_point(Column::Direction, travel);
            } else {
                resting |= 1 << (index % TILE);
            }
        }
        look_ahead(integrator, pool, (tile, resting), (copy, block));
    }
}

/// Points some particles of a tile, given as a bit for each lane, the way that they will first move.
///
/// Until it moves, a particle stays where it is. So a copy of it can be given a later age, and moved from there.
pub(super) fn look_ahead(
    integrator: &Integrator<'_>,
    pool: &mut Pool,
    (tile, mut lanes): (usize, u64),
    (copy, block): Room<'_>,
) {
    for probe in 0..PROBES {
        if lanes == 0 {
            return;
        }
        copy.become_tile_of(pool, tile);
        for lane in lanes_of(lanes) {
            skip_to(&mut copy.row_mut(lane), f32::from(probe) / f32::from(PROBES), integrator.emitter);
        }
        let (lines, layout) = copy.tiles_mut();
        integrator.run(lines, layout, block);
        for lane in lanes_of(lanes) {
            let travel = copy.row(lane).point(Column::Travel);
            if travel.length() > integrator.emitter.motion.rest_speed {
                pool.row_mut(tile * TILE + lane).set_point(Column::Direction, travel);
                lanes &= !(1 << lane);
            }
        }
    }
}

/// Sets a particle to live the tick from life fraction `t` on; or for 0, only the first instant of its life.
fn skip_to(row: &mut Row<'_, &mut [Line]>, t: f32, emitter: &EmitterPlan) {
    let life = row.get(Column::Life);
    if row.has(Column::Aim) {
        // A tick adds only its own change of heading × speed, so the change until then is added here.
        let (key, now) = (row.get(Column::Key), (row.get(Column::Age) / life).clamp(0.0, 1.0));
        let (aim, motion) = (row.point(Column::Aim), &emitter.motion);
        let aimed = |t| match emitter.space {
            Space::Flat => motion.aimed(VecN::<f32, 2>::from(aim), key, t).to_vec3(),
            Space::Deep => motion.aimed(VecN::<f32, 3>::from(aim), key, t).to_vec3(),
        };
        row.set_point(Column::Velocity, row.point(Column::Velocity) + aimed(t) - aimed(now));
    }
    row.set(Column::Age, if t == 0.0 { INSTANT - 1.0 } else { t * life });
}
