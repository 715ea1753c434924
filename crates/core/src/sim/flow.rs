//! Particles that are carried along a spline.
//!
//! Each remembers how far the flow has carried it. So it ends exactly on a target, however that has moved, and
//! whatever else has moved the particle.

use glam::Vec3;

use super::MAX_SPEED;
use super::integrate::INSTANT;
use crate::math::Isometry;
use crate::plan::FlowPlan;
use crate::pool::{Column, Columns, HOLE, Pool};
use crate::time::TICK_SECONDS;

/// Adds the flow to the free movement of a tick. `target` is in the particles' coordinates.
#[inline(never)]
pub(super) fn carry(pool: &mut Pool, flow: &FlowPlan, target: Option<Vec3>) {
    let start = flow.spline.at(0.0, None).0;
    for index in 0..pool.len() {
        let mut row = pool.row_mut(index);
        let (age, last_age) = (row.get(Column::Age), row.last_age());
        if age == HOLE {
            continue;
        }
        let (position, carried) = (row.point(Column::Position), row.point(Column::FlowOffset));
        let basis = Isometry::new(Vec3::ZERO, row.point(Column::FlowAngles)).basis * flow.basis;
        let scale = flow.scale * row.get(Column::FlowScale);
        let end = target.map(|target| start + basis.transpose() * (target - position + carried) / scale);
        let offset_at = |age: f32| {
            let t = (row.hold().lived(age) / row.get(Column::Life)).min(1.0);
            basis * (flow.spline.at(flow.ease.apply(t), end).0 - start) * scale
        };
        let (offset, ticks) = (offset_at(last_age), last_age - (age - 1.0).max(0.0));
        // One that spawns at the very end of a tick has no time in it to measure its speed over.
        let each_tick = if ticks < INSTANT {
            (offset_at(last_age + INSTANT) - offset) / INSTANT
        } else {
            (offset - carried) / ticks
        };
        let travel = row.point(Column::Travel) + each_tick / TICK_SECONDS;
        row.set_point(Column::Travel, travel.clamp(Vec3::splat(-MAX_SPEED), Vec3::splat(MAX_SPEED)));
        row.set_point(Column::Position, position + (offset - carried));
        row.set_point(Column::FlowOffset, offset);
    }
}
