//! Particles placed by a formula of time.
//!
//! They do not die of age. Their age wraps at each life instead, until the emitter's clock is done.

use glam::Vec3;

use super::scope::Scope;
use super::strips::trail_space;
use crate::math::{Real, sin_cos_degrees};
use crate::model::{Pattern, PatternKind, Space};
use crate::plan::EmitterPlan;
use crate::pool::{Column, Columns, HOLE, Line, Pool, Row};
use crate::random::Channel;
use crate::time::{TICK, TICK_SECONDS, TICKS_PER_SECOND};
use crate::transform::point;

/// What a bird's turning rate may be multiplied by. Quarters, so that a flock repeats every four turns.
const PACES: [f64; 3] = [1.0, 1.25, 0.75];

/// Makes a new particle a member of the pattern. Its serial number gives its place in it.
pub(super) fn initialize(pattern: &Pattern, row: &mut Row<'_, &mut [Line]>) {
    let place = row.bits(Column::Serial) % pattern.count;
    let (strand, phase) = match &pattern.kind {
        PatternKind::Ring => (0, place as f32 / pattern.count as f32),
        PatternKind::Streamers(streamers) => {
            let strands = streamers.strands;
            (place % strands, (place / strands) as f32 / pattern.count.div_ceil(strands) as f32)
        }
        PatternKind::Flock(_) => (0, Channel::Pattern.salt(0).uniform(row.bits(Column::Key))),
    };
    row.set(Column::DeathAge, f32::MAX);
    row.set(Column::Phase, phase);
    row.set_if_present(Column::Ribbon, f32::from_bits(strand));
}

/// Ages and places every particle for a tick.
#[inline(never)]
pub(super) fn update(
    pool: &mut Pool,
    emitter: &EmitterPlan,
    pattern: &Pattern,
    scope: &Scope<'_>,
    is_ending: bool,
) {
    let (ticks, trail_space) =
        (scope.tick as f64 - scope.birth() as f64 / TICK as f64, trail_space(scope, emitter, 1.0));
    pool.alive = 0;
    for index in 0..pool.len() {
        let mut row = pool.row_mut(index);
        let (mut before, life, phase) = (row.get(Column::Age), row.get(Column::Life), row.get(Column::Phase));
        if before >= row.get(Column::DeathAge) {
            row.set(Column::Age, HOLE);
            continue;
        }
        let is_newborn = before <= 0.0;
        if row.get(Column::DeathAge) == f32::MAX {
            if is_ending {
                row.set(Column::DeathAge, ((before.max(0.0) / life + phase).floor() + 1.0 - phase) * life);
            } else if before > life {
                before -= ((before / life).ceil() - 1.0) * life;
            }
        }
        row.set(Column::Age, before + 1.0);
        row.set_if_present(Column::PreviousAge, before.max(0.0));

        let age = row.last_age();
        let time = (ticks - f64::from(before + 1.0 - age)) / TICKS_PER_SECOND;
        // Just short of the end, so that the last moment of a lap is at the top of a streamer.
        let lap = Real::fract((age / life + phase - 1e-6).max(0.0));
        let lap_each_tick = life.recip();
        let at = |time, lap| {
            let offset =
                offset(pattern, &row, time, lap, emitter.space) * emitter.spawn.placement.scale as f32;
            emitter.spawn.placement.position + emitter.spawn.placement.basis * offset
        };
        let position = at(time, lap);
        let travel =
            (position - at(time - f64::from(TICK_SECONDS), (lap - lap_each_tick).max(-1.0))) / TICK_SECONDS;
        row.set_point(Column::Position, position);
        row.set_point(Column::Travel, travel);
        row.set_point(Column::Velocity, travel);
        // A streamer's particle jumps back to the bottom, and must not draw its trail across that.
        if is_newborn || (lap < lap_each_tick && matches!(pattern.kind, PatternKind::Streamers(_))) {
            let position = trail_space.map_or(position, |space| space.point(position));
            (0..emitter.look.history()).for_each(|sample| row.set_history(sample, position));
        }
        let survives = before + 1.0 < row.get(Column::DeathAge);
        pool.alive += usize::from(survives);
    }
}

/// Where a particle is, from the pattern's centre, at a time and a fraction of its life.
fn offset(pattern: &Pattern, row: &Row<'_, &mut [Line]>, time: f64, lap: f32, space: Space) -> Vec3 {
    let (place, key) = (row.bits(Column::Serial) % pattern.count, row.bits(Column::Key));
    let (radius, height) = (pattern.radius as f32, pattern.height as f32);
    let turned = |pace: f64| (pattern.speed * pace * time).rem_euclid(360.0) as f32;
    let on_circle = |degrees: f32, radius: f32| {
        let (sin, cos) = sin_cos_degrees(degrees);
        radius
            * if space == Space::Flat {
                Vec3::new(cos, sin * pattern.squash as f32, 0.0)
            } else {
                Vec3::new(cos, 0.0, -sin)
            }
    };
    match &pattern.kind {
        PatternKind::Ring => {
            let angle = turned(1.0) + 360.0 * place as f32 / pattern.count as f32;
            on_circle(angle, radius) + Vec3::Y * height * 0.5 * sin_cos_degrees(3.0 * angle).0
        }
        PatternKind::Streamers(streamers) => {
            let strand = (place % streamers.strands) as f32 / streamers.strands as f32;
            let angle = turned(1.0) + 360.0 * strand + streamers.twist as f32 * lap;
            on_circle(angle, radius * (1.0 + (streamers.taper as f32 - 1.0) * lap)) + Vec3::Y * height * lap
        }
        PatternKind::Flock(flock) => {
            let [pace, start, reach, side, level] =
                [1, 2, 3, 4, 5].map(|part| Channel::Pattern.salt(part).uniform(key));
            let angle = turned(PACES[(pace * 3.0) as usize]) + 360.0 * start;
            let swell = sin_cos_degrees(angle + 360.0 * side).0;
            on_circle(angle, radius * (0.45 + 0.4 * reach))
                + on_circle(360.0 * side, radius * 0.15)
                + Vec3::Y * (height + radius * (0.2 * (level - 0.5) + 0.05 * swell))
                + point(flock.wind, space) * (2.0 + swell)
        }
    }
}
