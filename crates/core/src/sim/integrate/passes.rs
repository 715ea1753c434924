//! The general path of movement: passes over a [block](BLOCK) of tiles.

use fearless_simd::prelude::*;

use super::own_motion::{aim_change, orbit_travel, radial_and_tangential, swirl_travel};
use super::{Ahead, AliveTime, Integrator, age, set_velocities};
use crate::math::{Arithmetic, BLOCK, Real, VecN, Wide, outlined};
use crate::pool::{Column, Columns, Lanes, Layout, Line, Tiles, for_tiles};
use crate::sim::MAX_SPEED;
use crate::sim::drag::{Decay, MAX_DRAG, braking};
use crate::sim::forces::ForceSums;

/// Working room for what the general path keeps between its passes over a block of tiles.
#[derive(Default)]
pub(crate) struct MotionBlock {
    sums: ForceSums,
    /// The particles' ages before the tick, and how long in it they are alive.
    before: [Line; BLOCK],
    seconds: [Line; BLOCK],
    keys: [Line; BLOCK],
    /// Their life fractions half way.
    t: [Line; BLOCK],
}

impl Integrator<'_> {
    /// Moves a block of tiles at a time, with a pass over it for each thing that the emitter has.
    #[inline(always)]
    pub(super) fn general<S: Simd, const D: usize>(
        &self,
        simd: S,
        mut tiles: &mut [Line],
        layout: &Layout,
        room: &mut MotionBlock,
    ) -> usize {
        let (mut ahead, mut alive) = (Ahead::new(tiles, self.next), 0);
        while !tiles.is_empty() {
            let lines;
            (tiles, lines) = tiles.split_at_mut(tiles.len().saturating_sub(BLOCK * layout.width()));
            let block = &mut Tiles { simd, lines, layout };
            alive += self.age_and_sum::<S, D>(block, room);
            self.accelerate::<S, D>(block, room, &mut ahead);
            self.carry::<S, D>(block, room);
        }
        alive
    }

    /// Ages particles, and adds up all that acts on them. Gives how many outlive the tick.
    #[inline(always)]
    fn age_and_sum<S: Simd, const D: usize>(
        &self,
        block: &mut Tiles<'_, S>,
        room: &mut MotionBlock,
    ) -> usize {
        let (motion, simd, zero) = (&self.emitter.motion, block.simd, Wide::splat(block.simd, 0.0));
        let (mut alive, mut count) = (0, 0);
        for_tiles!(block, D, |mut lanes, tile| {
            let before = lanes.get(Column::Age);
            alive += age(&mut lanes).to_bitmask().count_ones() as usize;
            let AliveTime { from, seconds, t, key, .. } = AliveTime::new(&lanes, before);
            if lanes.has(Column::PreviousAge) {
                lanes.set(Column::PreviousAge, from);
            }
            if lanes.has(Column::Hit) {
                lanes.set(Column::Hit, from.splat(-1.0));
            }
            if lanes.has(Column::Acceleration) {
                // Kept here until the change in velocity is known.
                lanes.set_vector(Column::Acceleration, lanes.vector::<D>(Column::Velocity));
            }
            room.before[tile].set(before);
            room.seconds[tile].set(seconds);
            room.keys[tile].set(key);
            room.t[tile].set(t);
            let gravity = &mut room.sums.accelerations[tile];
            match &motion.gravity {
                Some(own) => gravity.set(own.sample::<_, D>(key) * key.splat(self.factors.gravity)),
                None => gravity.set(VecN([zero; D])),
            }
            room.sums.drags[tile].set(match &motion.drag {
                Some(drag) if drag.is_linear => drag.mixed(key, t).max(0.0),
                _ => zero,
            });
            room.sums.advections[tile].set(VecN([zero; D]));
            count = tile + 1;
        });
        let t = &room.t[..count];
        if let Some(drag) = motion.drag.as_ref().filter(|drag| !drag.is_linear) {
            for (sum, (key, t)) in room.sums.drags.iter_mut().zip(room.keys.iter().zip(t)) {
                sum.set(drag.at(key.get(simd), t.get(simd)).max(0.0));
            }
        }
        if motion.needs_origin() {
            for_tiles!(block, D, |lanes, tile| {
                let offset = lanes.vector::<D>(Column::Position) - lanes.vector(Column::Origin);
                let (key, t) = (room.keys[tile].get(simd), room.t[tile].get(simd));
                room.sums.accelerations[tile].add(radial_and_tangential(motion, offset, key, t));
            });
        }
        if !self.environment.fields.is_empty() {
            let fields = (self.environment, self.emitter, self.factors.forces);
            outlined!(simd, room.sums.add_fields::<S, D>(block, t, fields));
        }
        alive
    }

    /// Works out each particle's new `Velocity`, and in `Travel` its mean over the tick.
    #[inline(always)]
    fn accelerate<S: Simd, const D: usize>(
        &self,
        block: &mut Tiles<'_, S>,
        room: &MotionBlock,
        ahead: &mut Ahead<'_>,
    ) {
        let (motion, simd, has_wind) = (&self.emitter.motion, block.simd, self.environment.has_wind);
        if motion.is_aimed {
            for_tiles!(block, D, |mut lanes, tile| {
                let change =
                    aim_change(motion, lanes.vector::<D>(Column::Aim), &room.alive_time(&lanes, tile));
                let before = lanes.vector(Column::Velocity);
                set_velocities(&mut lanes, (before + change, before + change * Wide::splat(simd, 0.5)));
            });
        }
        for_tiles!(block, D, |mut lanes, tile| {
            ahead.prefetch::<D>(lanes.tile);
            let (seconds, velocity) = (room.seconds[tile].get(simd), lanes.vector::<D>(Column::Velocity));
            let decay = if motion.drag.is_some() || has_wind {
                let drag = room.sums.drags[tile].get(simd).min(MAX_DRAG);
                Decay::new(drag * seconds, motion.has_gentle_drag && !has_wind)
            } else {
                Decay::none(seconds)
            };
            let travel = if motion.is_aimed { lanes.vector(Column::Travel) } else { velocity };
            let impulse = room.sums.accelerations[tile].get(simd) * seconds;
            set_velocities(&mut lanes, decay.integrate(velocity, travel, impulse));
            if motion.is_aimed {
                lanes
                    .set_vector(Column::Aim, (lanes.vector::<D>(Column::Aim) * decay.left).flush_denormals());
            }
        });
        if motion.deceleration.is_some() || motion.speed_limit.is_some() {
            for_tiles!(block, D, |mut lanes, tile| {
                let (velocity, travel) =
                    (lanes.vector::<D>(Column::Velocity), lanes.vector::<D>(Column::Travel));
                let [kept, mean] =
                    braking(motion, [velocity.length(), travel.length()], &room.alive_time(&lanes, tile));
                set_velocities(&mut lanes, (velocity * kept, travel * mean));
                if motion.is_aimed {
                    let aim = lanes.vector::<D>(Column::Aim) * kept.clamp(1e-3, 1.0);
                    lanes.set_vector(Column::Aim, aim.flush_denormals());
                }
            });
        }
        if let Some(max_speed) = motion.max_speed {
            for_tiles!(block, D, |mut lanes, _tile| {
                let (velocity, travel) = (lanes.vector::<D>(Column::Velocity), lanes.vector(Column::Travel));
                set_velocities(
                    &mut lanes,
                    (velocity.clamp_length(max_speed), travel.clamp_length(max_speed)),
                );
            });
        }
        if block.layout.has(Column::Acceleration) {
            for_tiles!(block, D, |mut lanes, tile| {
                let change = lanes.vector::<D>(Column::Velocity) - lanes.vector(Column::Acceleration);
                let per_second = Wide::splat(simd, 1.0) / room.seconds[tile].get(simd).max(1e-6);
                lanes.set_vector(Column::Acceleration, change * per_second);
            });
        }
    }

    /// Adds to `Travel` all that only carries particles along, and moves them by it.
    #[inline(always)]
    fn carry<S: Simd, const D: usize>(&self, block: &mut Tiles<'_, S>, room: &MotionBlock) {
        let (motion, simd) = (&self.emitter.motion, block.simd);
        macro_rules! change_travel {
            (|$lanes:ident, $tile:ident, $travel:ident| $new:expr) => {
                for_tiles!(block, D, |mut $lanes, $tile| {
                    let $travel = $lanes.vector::<D>(Column::Travel);
                    $lanes.set_vector(Column::Travel, $new);
                })
            };
        }
        if motion.added.iter().any(Option::is_some) {
            change_travel!(|lanes, tile, travel| motion.with_added(
                travel,
                room.keys[tile].get(simd),
                room.t[tile].get(simd)
            ));
        }
        if !self.environment.fields.is_empty() {
            change_travel!(
                |lanes, tile, travel| (travel + room.sums.advections[tile].get(simd)).clamp_axes(MAX_SPEED)
            );
        }
        if motion.swirls() {
            change_travel!(|lanes, tile, travel| {
                let aim = if motion.is_aimed {
                    lanes.vector(Column::Aim)
                } else {
                    VecN([Wide::splat(simd, 0.0); D])
                };
                let offset = lanes.vector(Column::Position) - lanes.vector(Column::Origin);
                travel + swirl_travel(motion, offset, aim, &room.alive_time(&lanes, tile))
            });
        }
        if motion.inverse_velocity_delay.is_some() {
            change_travel!(|lanes, tile, travel| {
                let AliveTime { from, to, .. } = room.alive_time(&lanes, tile);
                motion.delayed(travel, (from + to) * 0.5)
            });
        }
        if let Some(orbit) = &motion.orbit {
            change_travel!(|lanes, tile, travel| travel + orbit_travel(orbit, &room.alive_time(&lanes, tile)));
        }
        for_tiles!(block, D, |mut lanes, tile| {
            let moved = lanes.vector::<D>(Column::Travel) * room.seconds[tile].get(simd);
            lanes.set_vector(Column::Position, lanes.vector(Column::Position) + moved);
        });
    }
}

impl MotionBlock {
    #[inline(always)]
    fn alive_time<S: Simd>(&self, lanes: &Lanes<'_, S, &mut [Line]>, tile: usize) -> AliveTime<Wide<S>> {
        let (seconds, t) = (self.seconds[tile].get(lanes.simd), self.t[tile].get(lanes.simd));
        AliveTime { seconds, t, ..AliveTime::new(lanes, self.before[tile].get(lanes.simd)) }
    }
}
