//! The first position and velocity of the particles that have just spawned in a tile.

use fearless_simd::{mask32x16, prelude::*};
use glam::Vec3;

use super::values::SpawnValues;
use crate::appearance::tinted;
use crate::math::{Arithmetic, Isometry, Real, VecN, Wide, atan2_degrees, outlined, sin_cos_degrees};
use crate::model::{Align, Heading};
use crate::plan::EmitterPlan;
use crate::pool::{Column, Columns, Lanes, Line, TILE};
use crate::random::Channel;
use crate::sim::MAX_SPEED;
use crate::sim::trajectory::TickTransform;

/// What is known of the new particles of a tile, by lane. Other lanes hold leftovers.
#[derive(Default)]
pub(crate) struct SpawnBatch {
    /// A bit for each new particle, and for each of those that has a parent.
    pub(super) members: u64,
    pub(super) has_parent: u64,
    /// From a shape that is not a point: the offset from the emitter, the way out, and a quarter turn from that.
    pub(super) offset: [[f32; TILE]; 3],
    pub(super) outward: [[f32; TILE]; 3],
    pub(super) sideways: [[f32; TILE]; 3],
    /// From a point with even spacing: how far through the range of angles.
    pub(super) along: [f32; TILE],
    /// From a parent. The width is negative if it is not inherited.
    pub(super) position: [[f32; TILE]; 3],
    pub(super) velocity: [[f32; TILE]; 3],
    pub(super) tint: [[f32; TILE]; 3],
    pub(super) width: [f32; TILE],
}

pub(super) struct Initializer<'a> {
    pub(super) emitter: &'a EmitterPlan,
    pub(super) values: &'a SpawnValues,
    /// How the emitter's frame is turned.
    pub(super) frame: &'a Isometry,
    pub(super) batch: &'a mut SpawnBatch,
}

impl Initializer<'_> {
    #[inline(always)]
    pub(super) fn initialize<S: Simd, const D: usize>(&mut self, mut lanes: Lanes<'_, S, &mut [Line]>) {
        let (EmitterPlan { spawn: plan, motion, look, .. }, simd) = (self.emitter, lanes.simd);
        let (key, new) = (lanes.get(Column::Key), mask32x16::from_bitmask(simd, self.batch.members));
        let speed = key.splat(self.values.speed);
        if let Some(band) = plan.band() {
            outlined!(simd, {
                let (offset, outward) = plan.shape.sample_band(band, key);
                (offset * key.splat(self.values.scale)).store(&mut self.batch.offset);
                outward.store(&mut self.batch.outward);
            });
        }

        let heading = self.to_particle_space(self.heading::<S, D>(key));
        lanes.set_vector_if_present(Column::Aim, new, heading * speed);
        lanes.set_vector_if_present(Column::Direction, new, heading);
        if lanes.has(Column::Rotation) {
            let turn = match look.align {
                Align::Heading => atan2_degrees(heading.0[1], heading.0[0]),
                Align::None if D == 2 => key.splat(self.frame.angles.x),
                _ => key.splat(0.0),
            };
            lanes.set_if_present(Column::Rotation, new, turn);
        }

        let (origin, mut velocity) = self.source::<S, D>((-lanes.get(Column::Age)).max(0.0));
        velocity = velocity + motion.aimed(heading * speed, key, key.splat(0.0));
        if let Some(scatter) = &plan.scatter {
            velocity = velocity + self.to_particle_space(scatter.sample(key)) * speed;
        }
        velocity = velocity.clamp_axes(MAX_SPEED);
        if let Some(max_speed) = motion.max_speed {
            velocity = velocity.clamp_length(max_speed);
        }
        lanes.set_vector_if_present(Column::Velocity, new, velocity);
        lanes.set_vector_if_present(Column::Travel, new, velocity);
        lanes.set_vector_if_present(Column::Origin, new, origin);

        let mut position = origin;
        if !plan.shape.is_point() {
            position = position + self.to_particle_space(VecN::load(simd, &self.batch.offset));
        }
        if let Some(orbit) = &motion.orbit {
            position = position + orbit.offset(key, key.splat(0.0), key.splat(0.0));
        }
        if let Some(flow) = &motion.flow {
            position = position + VecN::splat(key, self.frame.basis * flow.start() * self.values.scale);
            lanes.set_vector_if_present(Column::FlowOffset, new, VecN::<_, D>::splat(key, Vec3::ZERO));
            lanes.set_vector_if_present(Column::FlowAngles, new, VecN::<_, D>::splat(key, self.frame.angles));
            lanes.set_if_present(Column::FlowScale, new, key.splat(self.values.scale));
        }
        lanes.set_vector_if_present(Column::Position, new, position);
        if let Some(space) = &self.values.trail_space {
            position = position.placed(space);
        }
        for sample in 0..look.history() {
            lanes.set_history(sample, VecN::select(new, position, lanes.history(sample)));
        }
        lanes.set_if_present(Column::Hit, new, key.splat(-1.0));
        lanes.set_if_present(Column::Opacity, new, key.splat(self.values.opacity));
        if lanes.has(Column::Scale) || lanes.has(Column::Tint) || lanes.has(Column::Radius) {
            key.outlined(
                #[inline(always)]
                || self.set_scale_and_tint(&mut lanes, new),
            );
        }
    }

    /// The size and colour that they keep for life.
    #[inline(always)]
    fn set_scale_and_tint<S: Simd>(&self, lanes: &mut Lanes<'_, S, &mut [Line]>, new: mask32x16<S>) {
        let (key, simd) = (lanes.get(Column::Key), lanes.simd);
        let (has_parent, peak) =
            (mask32x16::from_bitmask(simd, self.batch.has_parent), self.emitter.look.size.peak(key));
        let width = Wide::load(simd, &self.batch.width);
        let inherited = (width / peak.max(1e-6)).min(1e9);
        let scale =
            Wide::select(has_parent & !width.simd_lt(key.splat(0.0)), inherited, key.splat(self.values.size));
        lanes.set_if_present(Column::Scale, new, scale);
        let tint =
            VecN::<_, 3>::select(has_parent, VecN::load(simd, &self.batch.tint), VecN::splat(key, Vec3::ONE));
        lanes.set_vector_if_present(Column::Tint, new, tinted(tint, VecN::splat(key, self.values.tint)));
        if let Some(body) = &self.emitter.body {
            lanes.set_if_present(
                Column::Radius,
                new,
                (body.radius.sample(key) * peak * scale).clamp(0.0, 1e9),
            );
            lanes.set_if_present(Column::BallIndex, new, key.splat(f32::from_bits(u32::MAX)));
        }
    }

    /// From the emitter's frame to that of its particles.
    #[inline(always)]
    fn to_particle_space<R: Real, const D: usize>(&self, vector: VecN<R, D>) -> VecN<R, D> {
        let (placement, frame) = (&self.emitter.spawn.placement, self.frame);
        let placed = if placement.is_turned { vector.transformed(&placement.basis) } else { vector };
        if frame.angles == Vec3::ZERO { placed } else { placed.transformed(&frame.basis) }
    }

    /// Where a spawn at this moment is centred, and the velocity that it takes over.
    #[inline(always)]
    fn source<S: Simd, const D: usize>(&self, moment: Wide<S>) -> (VecN<Wide<S>, D>, VecN<Wide<S>, D>) {
        let SpawnValues { transform: TickTransform { from, to }, position, offset, velocity, .. } =
            self.values;
        let (basis, simd) = (&self.frame.basis, moment.0.token());
        let centre = VecN::splat(moment, from.origin) + VecN::splat(moment, to.origin - from.origin) * moment;
        let origin = centre + VecN::splat(moment, *basis * *position);
        let velocity = VecN::splat(moment, *velocity);
        if self.batch.has_parent == 0 {
            return (origin, velocity);
        }
        let has_parent = mask32x16::from_bitmask(simd, self.batch.has_parent);
        let inherited = VecN::load(simd, &self.batch.position) + VecN::splat(moment, *basis * *offset);
        (
            VecN::select(has_parent, inherited, origin),
            VecN::select(has_parent, VecN::load(simd, &self.batch.velocity), velocity),
        )
    }

    /// A unit heading in the emitter's frame.
    #[inline(always)]
    fn heading<S: Simd, const D: usize>(&self, key: Wide<S>) -> VecN<Wide<S>, D> {
        let (plan, simd) = (&self.emitter.spawn, key.0.token());
        let mut angle = if plan.shape.is_point() && plan.shape.steps.is_some() {
            Wide::load(simd, &self.batch.along) * plan.angle.width + plan.angle.low
        } else {
            plan.angle.sample(key)
        };
        if self.values.angle != 0.0 {
            angle = angle + self.values.angle;
        }
        let (sin, cos) = sin_cos_degrees(angle);
        let mut heading = match plan.heading {
            Heading::Outward if !plan.shape.is_point() => VecN::load(simd, &self.batch.outward),
            Heading::Relative if !plan.shape.is_point() => {
                VecN::load(simd, &self.batch.outward) * cos + VecN::load(simd, &self.batch.sideways) * sin
            }
            _ => VecN::from_slice(&[cos, sin, key.splat(0.0)]),
        };
        if D == 3 && !plan.yaw.is_zero() {
            let ((sin, cos), x, z) = (sin_cos_degrees(plan.yaw.sample(key)), heading.0[0], heading.0[D - 1]);
            (heading.0[0], heading.0[D - 1]) = (x * cos + z * sin, z * cos - x * sin);
        }
        if plan.spread > 0.0 {
            key.outlined(
                #[inline(always)]
                || spread_direction(heading, plan.spread, key),
            )
        } else {
            heading
        }
    }
}

/// A direction drawn evenly from those within `spread` degrees of the unit vector `heading`.
#[inline(always)]
fn spread_direction<S: Simd, const D: usize>(
    heading: VecN<Wide<S>, D>,
    spread: f32,
    key: Wide<S>,
) -> VecN<Wide<S>, D> {
    let far = key.uniform(const { Channel::Spread.salt(0) });
    if D == 2 {
        let (sin, cos) = sin_cos_degrees((far * 2.0 - 1.0) * spread);
        return heading * cos + VecN::cross(Vec3::Z, heading) * sin;
    }
    // Two directions at right angles to it, from the pole that it is nearer to.
    let (x, y, z, one) = (heading.0[0], heading.0[1], heading.0[D - 1], key.splat(1.0));
    let pole = z.select_lt(key.splat(0.0), -one, one);
    let bend = -one / (pole + z);
    let first = VecN::from_slice(&[pole * x * x * bend + 1.0, pole * x * y * bend, -pole * x]);
    let second = VecN::from_slice(&[x * y * bend, y * y * bend + pole, -y]);

    let along = one - far * (1.0 - sin_cos_degrees(spread).1);
    let (sin, cos) = sin_cos_degrees(key.uniform(const { Channel::Spread.salt(1) }) * 360.0);
    heading * along + (first * cos + second * sin) * (one - along * along).max(0.0).sqrt()
}
