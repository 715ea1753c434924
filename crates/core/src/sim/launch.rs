//! Where the newborns of a tile start, and how fast.

use fearless_simd::{mask32x16, prelude::*};
use glam::Vec3;

use super::motion::limited;
use super::path::{Frame, Stride};
use super::pool::{Column, Columns, Lanes, Line, TILE};
use super::{FASTEST, Factors};
use crate::math::{Real, V, Wide, atan2_degrees, sin_cos_degrees};
use crate::model::{Align, Heading};
use crate::plan::EmitterPlan;
use crate::random::Channel;
use crate::time::TICKS_PER_SECOND;
use crate::value::Arithmetic;

/// What is known of the newborns of a tile, by lane. Other lanes hold leftovers.
#[derive(Default)]
pub(crate) struct Brood {
    /// A bit for each newborn, and for each of those that has a parent.
    pub(super) members: u64,
    pub(super) heirs: u64,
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

pub(super) struct Launcher<'a> {
    pub(super) emitter: &'a EmitterPlan,
    pub(super) factors: &'a Factors,
    pub(super) stride: &'a Stride,
    /// How the effect is turned.
    pub(super) frame: &'a Frame,
    pub(super) brood: &'a Brood,
}

impl Launcher<'_> {
    #[inline(always)]
    pub(super) fn launch<S: Simd, const D: usize>(&self, mut lanes: Lanes<'_, S, &mut [Line]>) {
        let (EmitterPlan { birth: plan, motion, look, .. }, simd) = (self.emitter, lanes.simd);
        let (key, new) = (lanes.get(Column::Key), mask32x16::from_bitmask(simd, self.brood.members));
        let speed = key.constant(self.factors.speed);

        let heading = self.turned(self.heading::<S, D>(key));
        lanes.offer_vector(Column::Aim, new, heading * speed);
        if lanes.has(Column::Turn) {
            let turn = match look.align {
                Align::Heading => atan2_degrees(heading.0[1], heading.0[0]),
                Align::None if D == 2 => key.constant(self.frame.angles.x),
                _ => key.constant(0.0),
            };
            lanes.offer(Column::Turn, new, turn);
        }

        let (origin, mut velocity) = self.source::<S, D>((-lanes.get(Column::Age)).at_least(0.0));
        velocity = velocity + motion.aimed(heading * speed, key, key.constant(0.0));
        if let Some(scatter) = &plan.scatter {
            velocity = velocity + self.turned(scatter.draw(key)) * speed;
        }
        velocity = velocity.bounded(FASTEST);
        if let Some(most) = motion.max_speed {
            velocity = limited(velocity, most);
        }
        lanes.offer_vector(Column::Velocity, new, velocity);
        lanes.offer_vector(Column::Travel, new, velocity);
        lanes.offer_vector(Column::Origin, new, origin);

        let mut position = origin;
        if !plan.shape.is_point() {
            position = position + self.turned(V::load(simd, &self.brood.offset));
        }
        if let Some(orbit) = &motion.orbit {
            position = position
                + key.apart(
                    #[inline(always)]
                    || orbit.offset(key, key.constant(0.0), key.constant(0.0)),
                );
        }
        lanes.offer_vector(Column::Position, new, position);
        for sample in 0..look.history() {
            lanes.set_past(sample, V::choose(new, position, lanes.past(sample)));
        }
        lanes.offer(Column::Hit, new, key.constant(-1.0));
        if lanes.has(Column::Scale) || lanes.has(Column::Tint) || lanes.has(Column::Radius) {
            key.apart(
                #[inline(always)]
                || self.dress(&mut lanes, new),
            );
        }
    }

    /// The size and colour that they keep for life.
    #[inline(always)]
    fn dress<S: Simd>(&self, lanes: &mut Lanes<'_, S, &mut [Line]>, new: mask32x16<S>) {
        let (key, simd) = (lanes.get(Column::Key), lanes.simd);
        let (heirs, peak) =
            (mask32x16::from_bitmask(simd, self.brood.heirs), self.emitter.look.size.peak(key));
        let width = Wide::load(simd, &self.brood.width);
        let inherited = (width / peak.at_least(1e-6)).at_most(1e9);
        let scale =
            Wide::choose(heirs & !width.below(key.constant(0.0)), inherited, key.constant(self.factors.size));
        lanes.offer(Column::Scale, new, scale);
        let tint = V::<_, 3>::choose(heirs, V::load(simd, &self.brood.tint), V::constant(key, Vec3::ONE));
        lanes.offer_vector(Column::Tint, new, tint);
        if let Some(body) = &self.emitter.body {
            lanes.offer(Column::Radius, new, (body.radius.draw(key) * peak * scale).within(0.0, 1e9));
            lanes.offer(Column::Seat, new, key.constant(f32::from_bits(u32::MAX)));
        }
    }

    /// From the emitter's frame to that of its particles.
    #[inline(always)]
    fn turned<R: Real, const D: usize>(&self, vector: V<R, D>) -> V<R, D> {
        let (placement, frame) = (&self.emitter.birth.placement, self.frame);
        let placed = if placement.is_turned { vector.transformed(&placement.basis) } else { vector };
        if frame.angles == Vec3::ZERO { placed } else { placed.transformed(&frame.basis) }
    }

    /// Where a birth at this moment is centred, and the velocity that it takes over.
    #[inline(always)]
    fn source<S: Simd, const D: usize>(&self, moment: Wide<S>) -> (V<Wide<S>, D>, V<Wide<S>, D>) {
        let (plan, Stride { from, to }, simd) = (&self.emitter.birth, self.stride, moment.0.token());
        let (position, basis) = (plan.placement.position, &self.frame.basis);
        let centre = V::constant(moment, from.origin) + V::constant(moment, to.origin - from.origin) * moment;
        let mut own = (centre + V::constant(moment, *basis * position), V::constant(moment, Vec3::ZERO));
        if plan.inherit_velocity != 0.0 {
            let moved = to.place(position) - from.place(position);
            own.1 = V::constant(moment, moved * TICKS_PER_SECOND as f32 * plan.inherit_velocity);
        }
        if self.brood.heirs == 0 {
            return own;
        }
        let heirs = mask32x16::from_bitmask(simd, self.brood.heirs);
        let inherited =
            V::load(simd, &self.brood.position) + V::constant(moment, *basis * plan.placement.offset);
        (V::choose(heirs, inherited, own.0), V::choose(heirs, V::load(simd, &self.brood.velocity), own.1))
    }

    /// A unit heading in the emitter's frame.
    #[inline(always)]
    fn heading<S: Simd, const D: usize>(&self, key: Wide<S>) -> V<Wide<S>, D> {
        let (plan, simd) = (&self.emitter.birth, key.0.token());
        let (sin, cos) = sin_cos_degrees(if plan.shape.is_point() && plan.shape.steps.is_some() {
            Wide::load(simd, &self.brood.along) * plan.angle.width + plan.angle.low
        } else {
            plan.angle.draw(key)
        });
        let mut heading = match plan.heading {
            Heading::Outward if !plan.shape.is_point() => V::load(simd, &self.brood.outward),
            Heading::Relative if !plan.shape.is_point() => {
                V::load(simd, &self.brood.outward) * cos + V::load(simd, &self.brood.sideways) * sin
            }
            _ => V::first_of(&[cos, sin, key.constant(0.0)]),
        };
        if D == 3 && !plan.yaw.is_zero() {
            let ((sin, cos), x, z) = (sin_cos_degrees(plan.yaw.draw(key)), heading.0[0], heading.0[D - 1]);
            (heading.0[0], heading.0[D - 1]) = (x * cos + z * sin, z * cos - x * sin);
        }
        if plan.spread > 0.0 {
            key.apart(
                #[inline(always)]
                || stray(heading, plan.spread, key),
            )
        } else {
            heading
        }
    }
}

/// A direction drawn evenly from those within `spread` degrees of the unit vector `heading`.
#[inline(always)]
fn stray<S: Simd, const D: usize>(heading: V<Wide<S>, D>, spread: f32, key: Wide<S>) -> V<Wide<S>, D> {
    let far = key.uniform(const { Channel::Spread.salt(0) });
    if D == 2 {
        let (sin, cos) = sin_cos_degrees((far * 2.0 - 1.0) * spread);
        return heading * cos + heading.round(Vec3::Z) * sin;
    }
    // Two directions at right angles to it, from the pole that it is nearer to.
    let (x, y, z, one) = (heading.0[0], heading.0[1], heading.0[D - 1], key.constant(1.0));
    let pole = z.if_below(key.constant(0.0), -one, one);
    let bend = -one / (pole + z);
    let first = V::first_of(&[pole * x * x * bend + 1.0, pole * x * y * bend, -pole * x]);
    let second = V::first_of(&[x * y * bend, y * y * bend + pole, -y]);

    let along = one - far * (1.0 - sin_cos_degrees(spread).1);
    let (sin, cos) = sin_cos_degrees(key.uniform(const { Channel::Spread.salt(1) }) * 360.0);
    heading * along + (first * cos + second * sin) * (one - along * along).at_least(0.0).root()
}
