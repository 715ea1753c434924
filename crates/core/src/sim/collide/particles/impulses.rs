//! The impulses that keep balls out of each other during one step.
//!
//! Each substep pushes overlapping balls apart as a stiff, heavily damped spring would, moves them,
//! and then takes back the speed that the push left them with. Batches are solved one after another,
//! each seeing what those before it did.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::batches::{Batcher, ContactBatch};
use super::bodies::Bodies;
use super::contacts::StepInput;
use super::contacts::{COLLIDER, Contacts};
use crate::math::{Arithmetic, Float4, Real, VecN, Wide, gather, lanes_of, outlined, scatter};
use crate::pool::prefetch_all;

pub(super) const SUBSTEPS: usize = 4;

/// A contact's spring: radians of its cycle in a substep, and its damping ratio. Stiffer springs
/// leave a deep pile less squeezed, but it never stops trembling.
const STIFFNESS: f32 = 1.5;
const DAMPING: f32 = 10.0;
/// That spring in implicit form: the share of an overlap undone in a substep, and the share of the rigid impulse given.
const BIAS_RATE: f32 = STIFFNESS / (2.0 * DAMPING + STIFFNESS);
const MASS_SCALE: f32 = 1.0 - 1.0 / (1.0 + STIFFNESS * (2.0 * DAMPING + STIFFNESS));
/// The fastest that overlapping balls are pushed apart, in the largest radius a second.
const MAX_BIAS_SPEED: f32 = 60.0;

/// What one pass does about an overlap: the share that it undoes a second, and at most how fast.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    per_substep: f32,
    bias_rate: f32,
    max_bias_speed: f32,
    mass_scale: f32,
}

impl Pass {
    pub(super) fn rigid(substep: f32) -> Self {
        Self { per_substep: substep.recip(), bias_rate: 0.0, max_bias_speed: 0.0, mass_scale: 1.0 }
    }

    pub(super) fn soft(substep: f32, largest_radius: f32) -> Self {
        Self {
            bias_rate: BIAS_RATE / substep,
            max_bias_speed: MAX_BIAS_SPEED * largest_radius,
            mass_scale: MASS_SCALE,
            ..Self::rigid(substep)
        }
    }
}

/// The contacts among a range of balls. Each method takes just those balls' bodies.
#[derive(Default)]
pub(super) struct ContactSolver {
    pub(super) contacts: Contacts,
    pub(super) batcher: Batcher,
    batches: Vec<ContactBatch>,
    /// The balls that bounced off a collider, each with that collider's index.
    pub(super) hits: Vec<(usize, usize)>,
}

impl ContactSolver {
    /// Batches and measures the contacts, and applies their first guesses.
    pub(super) fn begin<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        input: &StepInput<'_>,
        balls: Range<usize>,
        bodies: &mut [Float4],
    ) {
        self.batcher.batch(&self.contacts, balls.clone(), &mut self.batches);
        outlined!(simd, {
            let substep = Wide::splat(simd, input.seconds / SUBSTEPS as f32);
            for batch in &mut self.batches {
                batch.measure::<S, D>(simd, input, &self.contacts, balls.start);
                let loads = gather::<S, 1>(simd, self.contacts.loads.as_chunks().0, 0, &batch.contacts);
                let change = VecN::<_, D>::from_slice(&loads) * substep;
                change.store(&mut batch.change);
                Pairs::load(simd, batch, bodies).apply(change, batch, bodies);
            }
        });
    }

    #[inline(never)]
    pub(super) fn pass<S: Simd, const D: usize>(&mut self, simd: S, pass: Pass, bodies: &mut [Float4]) {
        outlined!(simd, {
            let mut batches = self.batches.iter_mut();
            while let Some(batch) = batches.next() {
                batches.as_slice().get(1).inspect(|later| prefetch_all(*later));
                let pairs = Pairs::<S, D>::load(simd, batch, bodies);
                let (normal, old) = (VecN::load(simd, &batch.normal), VecN::load(simd, &batch.change));
                // The whole change that would stop them, and of that, the push and the friction that they can give.
                let (stopping, gap) =
                    (old - pairs.relative_velocity, Wide::load(simd, &batch.gap) + pairs.moved.dot(normal));
                let along = stopping.dot(normal);
                let overlapped = (along + (gap * -pass.bias_rate).min(pass.max_bias_speed)) * pass.mass_scale;
                let push = gap.select_lt(gap.splat(0.0), overlapped, along - gap * pass.per_substep).max(0.0);
                let new =
                    normal * push + friction(stopping, normal, Wide::load(simd, &batch.friction) * push);
                batch.peak = Wide::load(simd, &batch.peak).max(push).to_array();
                new.store(&mut batch.change);
                pairs.apply(new - old, batch, bodies);
            }
        });
    }

    /// Parts the impacts that took place at their speed of bounce, and notes what the other contacts
    /// bear: their last change, times `per_change`.
    pub(super) fn end<S: Simd, const D: usize>(&mut self, simd: S, per_change: f32, bodies: &mut [Float4]) {
        self.hits.clear();
        outlined!(simd, {
            let zero = Wide::splat(simd, 0.0);
            for batch in &self.batches {
                let bounce_speed = Wide::load(simd, &batch.bounce_speed);
                let bounces = !bounce_speed.simd_lt(zero) & zero.simd_lt(Wide::load(simd, &batch.peak));
                // What stopped an impact is no guide to the next step.
                let load = VecN::<_, D>::load(simd, &batch.change)
                    * Wide::select(bounces, zero, zero.splat(per_change));
                scatter::<S, 1>(load.extend(zero), self.contacts.loads.as_chunks_mut().0, 0, &batch.contacts);
                if bounces.all_false() {
                    continue;
                }
                let (pairs, normal) =
                    (Pairs::<S, D>::load(simd, batch, bodies), VecN::load(simd, &batch.normal));
                let lack = (bounce_speed - pairs.relative_velocity.dot(normal)).max(0.0);
                pairs.apply(normal * Wide::select(bounces, lack, zero), batch, bodies);
                for lane in lanes_of(
                    (bounces & Wide::load(simd, &batch.is_ball).simd_lt(zero.splat(0.5))).to_bitmask(),
                ) {
                    let index = batch.contacts[lane] as usize;
                    self.hits.push((
                        self.contacts.firsts[index] as usize,
                        (self.contacts.seconds[index] & !COLLIDER) as usize,
                    ));
                }
            }
        });
        // A batch's spare lanes repeat a hit.
        self.hits.dedup();
    }
}

/// The part of `stopping` that is across the normal, but no longer than `max_value`.
#[inline(always)]
fn friction<R: Real, const D: usize>(stopping: VecN<R, D>, normal: VecN<R, D>, max_value: R) -> VecN<R, D> {
    if D == 2 {
        // There is only one way across, which spares a root and a division.
        let tangent = VecN::cross(Vec3::Z, normal);
        return tangent * stopping.dot(tangent).min(max_value).max(-max_value);
    }
    let across = stopping - normal * stopping.dot(normal);
    across * (max_value / across.length().max(1e-18)).min(1.0)
}

/// The two sides of each contact of a batch.
struct Pairs<S: Simd, const D: usize> {
    first: Bodies<S, D>,
    second: Bodies<S, D>,
    /// The second's velocity and movement, as the first sees them.
    relative_velocity: VecN<Wide<S>, D>,
    moved: VecN<Wide<S>, D>,
}

impl<S: Simd, const D: usize> Pairs<S, D> {
    #[inline(always)]
    fn load(simd: S, batch: &ContactBatch, bodies: &[Float4]) -> Self {
        let (first, second) =
            (Bodies::load(simd, bodies, &batch.balls[0]), Bodies::load(simd, bodies, &batch.balls[1]));
        let is_ball = Wide::load(simd, &batch.is_ball);
        Self {
            first,
            second,
            relative_velocity: second.velocity * is_ball - first.velocity,
            moved: second.moved * is_ball - first.moved,
        }
    }

    /// Adds to their relative velocity.
    #[inline(always)]
    fn apply(mut self, change: VecN<Wide<S>, D>, batch: &ContactBatch, bodies: &mut [Float4]) {
        let own = change * Wide::load(change.0[0].0.token(), &batch.share);
        self.first.velocity = self.first.velocity - own;
        self.second.velocity = self.second.velocity + (change - own);
        // The first goes last, since against a collider it is also the second.
        self.second.store_velocity(bodies, &batch.balls[1]);
        self.first.store_velocity(bodies, &batch.balls[0]);
    }
}
