//! A newborn's first values.

use glam::Vec3;

use super::nursery::Heritage;
use super::path::{Frame, Stride};
use super::pool::{Column, Pool};
use super::{FASTEST, Factors, pattern};
use crate::limits;
use crate::math::{V, atan2_degrees, sin_cos_degrees};
use crate::model::{Align, Heading, Space};
use crate::plan::{EmitterPlan, Share};
use crate::random::Channel;
use crate::time::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Birth {
    /// When in the tick, from 0 to 1.
    pub(crate) moment: f32,
    pub(crate) key: u32,
    pub(crate) share: Share,
    pub(crate) life_scale: f32,
}

/// What all of an emitter's births in one tick have in common.
pub(crate) struct Cradle<'a> {
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) factors: &'a Factors,
    /// The effect's movement, as the emitter's particles see it.
    pub(crate) stride: &'a Stride,
    /// The ribbon that the emitter's own births are on.
    pub(crate) strand: u32,
    /// How many the emitter has borne: the next id.
    pub(crate) born: &'a mut u64,
}

impl Cradle<'_> {
    pub(crate) fn bear(&mut self, pool: &mut Pool, birth: &Birth, heritage: Option<&Heritage>) {
        match self.emitter.space {
            Space::Flat => self.bear_in::<2>(pool, birth, heritage),
            Space::Deep => self.bear_in::<3>(pool, birth, heritage),
        }
        *self.born += 1;
    }

    fn bear_in<const D: usize>(&self, pool: &mut Pool, birth: &Birth, heritage: Option<&Heritage>) {
        let EmitterPlan { birth: plan, motion, look, .. } = self.emitter;
        let (key, placement) = (f32::from_bits(birth.key), &plan.placement);
        let frame = self.stride.at(birth.moment);
        let turned = |vector: Vec3| frame.basis * (placement.basis * vector);

        let (origin, mut velocity) = self.source(&frame, heritage);
        let (mut position, mut outward) = (origin, None);
        if !plan.shape.is_point() {
            let sample = plan.shape.sample(birth.key, birth.share);
            (position, outward) = (origin + turned(sample.0), Some(sample.1));
        }
        if let Some(orbit) = &motion.orbit {
            position += orbit.offset::<f32, D>(key, 0.0, 0.0).to_vec3();
        }
        let heading = turned(self.heading::<D>(birth, outward));
        let aim = heading * self.factors.speed;
        velocity += motion.aimed(V::<f32, D>::from(aim), key, 0.0).to_vec3();
        if let Some(scatter) = &plan.scatter {
            velocity += turned(scatter.draw::<f32, D>(key).to_vec3()) * self.factors.speed;
        }
        if let Some(most) = motion.max_speed {
            velocity = velocity.clamp_length_max(most);
        }

        let inherited_width = heritage.and_then(|heritage| heritage.width);
        let scale = inherited_width
            .map_or(self.factors.size, |width| (width / look.size.peak(key).max(1e-6)).min(1e9));
        let tint = heritage.map_or(Vec3::ONE, |heritage| heritage.tint);
        let turn = match look.align {
            Align::Heading => atan2_degrees(heading.y, heading.x),
            Align::None if D == 2 => frame.angles.x,
            _ => 0.0,
        };
        // These columns exist only once a particle needs them.
        for (column, is_needed) in
            [(Column::Scale, scale != 1.0), (Column::Tint, tint != Vec3::ONE), (Column::Turn, turn != 0.0)]
        {
            if is_needed {
                pool.require(column);
            }
        }

        let life = (plan.life.draw(key) * self.factors.life * birth.life_scale)
            .clamp(1e-3, (limits::SECONDS * TICKS_PER_SECOND) as f32);
        let mut row = pool.push();
        row.set(Column::Age, -birth.moment);
        row.set(Column::Life, life);
        row.set(Column::End, life);
        row.set(Column::Key, key);
        row.set(Column::Serial, f32::from_bits(*self.born as u32));
        row.set_point(Column::Position, position);
        let velocity = velocity.clamp(Vec3::splat(-FASTEST), Vec3::splat(FASTEST));
        row.set_point(Column::Velocity, velocity);
        row.set_point(Column::Travel, velocity);
        row.set_point(Column::Aim, aim);
        row.set_point(Column::Origin, origin);
        row.set_point(Column::Tint, tint);
        row.offer(Column::Scale, scale);
        row.offer(Column::Turn, turn);
        row.offer(Column::Silent, 0.0);
        row.offer(Column::Hit, -1.0);
        row.offer(Column::Seat, f32::from_bits(u32::MAX));
        row.offer(Column::Strand, f32::from_bits(heritage.map_or(self.strand, |heritage| heritage.strand)));
        if let Some(body) = &self.emitter.body {
            row.set(Column::Radius, (body.radius.draw(key) * look.size.peak(key) * scale).clamp(0.0, 1e9));
        }
        if let Some(figure) = &self.emitter.pattern {
            pattern::enlist(figure, &mut row);
        }
        for sample in 0..look.history() {
            row.set_past(sample, position);
        }
    }

    /// Where a birth is centred, and the velocity that it takes over.
    fn source(&self, frame: &Frame, heritage: Option<&Heritage>) -> (Vec3, Vec3) {
        let plan = &self.emitter.birth;
        let position = plan.placement.position;
        match heritage {
            Some(heritage) => (heritage.position + frame.basis * plan.placement.offset, heritage.velocity),
            None if plan.inherit_velocity == 0.0 => (frame.place(position), Vec3::ZERO),
            None => {
                let moved = self.stride.to.place(position) - self.stride.from.place(position);
                (frame.place(position), moved * TICKS_PER_SECOND as f32 * plan.inherit_velocity)
            }
        }
    }

    /// A unit heading in the emitter's frame. `outward` is the way out of a shape that has one.
    fn heading<const D: usize>(&self, birth: &Birth, outward: Option<Vec3>) -> Vec3 {
        let (plan, key) = (&self.emitter.birth, f32::from_bits(birth.key));
        let even = plan.shape.even(birth.share, plan.angle.width >= 360.0).filter(|_| outward.is_none());
        let angle =
            even.map_or_else(|| plan.angle.draw(key), |along| plan.angle.low + plan.angle.width * along);
        let (sin, cos) = sin_cos_degrees(angle);
        let mut heading = match (plan.heading, outward) {
            (Heading::Outward, Some(outward)) => outward,
            (Heading::Relative, Some(outward)) => outward * cos + plan.shape.sideways(outward) * sin,
            _ => Vec3::new(cos, sin, 0.0),
        };
        if D == 3 && !plan.yaw.is_zero() {
            let (sin, cos) = sin_cos_degrees(plan.yaw.draw(key));
            heading =
                Vec3::new(heading.x * cos + heading.z * sin, heading.y, heading.z * cos - heading.x * sin);
        }
        if plan.spread > 0.0 { stray::<D>(heading, plan.spread, birth.key) } else { heading }
    }
}

/// A direction drawn evenly from those within `spread` degrees of `heading`.
fn stray<const D: usize>(heading: Vec3, spread: f32, key: u32) -> Vec3 {
    let [far, round] = [0, 1].map(|part| Channel::Spread.salt(part).uniform(key));
    if D == 2 {
        let (sin, cos) = sin_cos_degrees(spread * (2.0 * far - 1.0));
        return heading * cos + Vec3::Z.cross(heading) * sin;
    }
    let along = 1.0 - far * (1.0 - sin_cos_degrees(spread).1);
    // Adding 0 makes -0 positive: the pair depends on the sign of z, and a GPU need not keep that of a zero.
    let (first, second) = (heading.normalize_or(Vec3::Y) + 0.0).any_orthonormal_pair();
    let (sin, cos) = sin_cos_degrees(360.0 * round);
    heading * along + (first * cos + second * sin) * (1.0 - along * along).max(0.0).sqrt()
}
