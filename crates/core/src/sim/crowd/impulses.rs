//! The impulses that keep balls out of each other during one step.
//!
//! Each substep pushes overlapping balls apart as a stiff, heavily damped spring would, moves them,
//! and then takes back the speed that the push left them with. Packs are solved one after another,
//! each seeing what those before it did.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::bodies::Bodies;
use super::contacts::{Contacts, WALL};
use super::packs::{Pack, Packer};
use super::step::Scene;
use crate::math::{Quad, Real, V, Wide, gather, lanes_of, scatter};
use crate::sim::prefetch_all;
use crate::value::Arithmetic;

pub(super) const SUBSTEPS: usize = 4;

/// A contact's spring: radians of its cycle in a substep, and its damping ratio. Stiffer springs
/// leave a deep pile less squeezed, but it never stops trembling.
const STIFFNESS: f32 = 1.5;
const DAMPING: f32 = 10.0;
/// That spring in implicit form: the share of an overlap undone in a substep, and the share of the rigid impulse given.
const RELIEF: f32 = STIFFNESS / (2.0 * DAMPING + STIFFNESS);
const FIRMNESS: f32 = 1.0 - 1.0 / (1.0 + STIFFNESS * (2.0 * DAMPING + STIFFNESS));
/// The fastest that overlapping balls are pushed apart, in the largest radius a second.
const MOST_RELIEF: f32 = 60.0;

/// What one pass does about an overlap: the share that it undoes a second, and at most how fast.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    per_substep: f32,
    relief: f32,
    most_relief: f32,
    firmness: f32,
}

impl Pass {
    pub(super) fn rigid(substep: f32) -> Self {
        Self { per_substep: substep.recip(), relief: 0.0, most_relief: 0.0, firmness: 1.0 }
    }

    pub(super) fn sprung(substep: f32, largest_radius: f32) -> Self {
        Self {
            relief: RELIEF / substep,
            most_relief: MOST_RELIEF * largest_radius,
            firmness: FIRMNESS,
            ..Self::rigid(substep)
        }
    }
}

/// The contacts among a range of balls. Each method takes just those balls' bodies.
#[derive(Default)]
pub(super) struct Impulses {
    pub(super) contacts: Contacts,
    pub(super) packer: Packer,
    packs: Vec<Pack>,
    /// The balls that bounced off a collider, each with that collider's index.
    pub(super) hits: Vec<(usize, usize)>,
}

impl Impulses {
    /// Packs and measures the contacts, and has them bear their first guesses.
    pub(super) fn begin<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        scene: &Scene<'_>,
        balls: Range<usize>,
        bodies: &mut [Quad],
    ) {
        self.packer.pack(&self.contacts, balls.clone(), &mut self.packs);
        simd.vectorize(
            #[inline(always)]
            || {
                let substep = Wide::splat(simd, scene.seconds / SUBSTEPS as f32);
                for pack in &mut self.packs {
                    pack.measure::<S, D>(simd, scene, &self.contacts, balls.start);
                    let loads = gather::<S, 1>(simd, self.contacts.loads.as_chunks().0, 0, &pack.contacts);
                    let change = V::<_, D>::first_of(&loads) * substep;
                    change.store(&mut pack.change);
                    Pairs::load(simd, pack, bodies).part(change, pack, bodies);
                }
            },
        );
    }

    #[inline(never)]
    pub(super) fn pass<S: Simd, const D: usize>(&mut self, simd: S, pass: Pass, bodies: &mut [Quad]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut packs = self.packs.iter_mut();
                while let Some(pack) = packs.next() {
                    packs.as_slice().get(1).inspect(|later| prefetch_all(*later));
                    let pairs = Pairs::<S, D>::load(simd, pack, bodies);
                    let (normal, old) = (V::load(simd, &pack.normal), V::load(simd, &pack.change));
                    // The whole change that would stop them, and of that, the push and the friction that they can give.
                    let (stopping, gap) =
                        (old - pairs.parting, Wide::load(simd, &pack.gap) + pairs.moved.dot(normal));
                    let along = stopping.dot(normal);
                    let overlapped = (along + (gap * -pass.relief).at_most(pass.most_relief)) * pass.firmness;
                    let push = gap
                        .if_below(gap.constant(0.0), overlapped, along - gap * pass.per_substep)
                        .at_least(0.0);
                    let new =
                        normal * push + friction(stopping, normal, Wide::load(simd, &pack.friction) * push);
                    pack.peak = Wide::load(simd, &pack.peak).greater(push).to_array();
                    new.store(&mut pack.change);
                    pairs.part(new - old, pack, bodies);
                }
            },
        );
    }

    /// Parts the impacts that took place at their speed of rebound, and notes what the other contacts
    /// bear: their last change, times `per_change`.
    pub(super) fn end<S: Simd, const D: usize>(&mut self, simd: S, per_change: f32, bodies: &mut [Quad]) {
        self.hits.clear();
        simd.vectorize(
            #[inline(always)]
            || {
                let zero = Wide::splat(simd, 0.0);
                for pack in &self.packs {
                    let rebound = Wide::load(simd, &pack.rebound);
                    let bounces = !rebound.below(zero) & zero.below(Wide::load(simd, &pack.peak));
                    // What stopped an impact is no guide to the next step.
                    let load = V::<_, D>::load(simd, &pack.change)
                        * Wide::choose(bounces, zero, zero.constant(per_change));
                    scatter::<S, 1>(load.and(zero), self.contacts.loads.as_chunks_mut().0, 0, &pack.contacts);
                    if bounces.all_false() {
                        continue;
                    }
                    let (pairs, normal) =
                        (Pairs::<S, D>::load(simd, pack, bodies), V::load(simd, &pack.normal));
                    let lack = (rebound - pairs.parting.dot(normal)).at_least(0.0);
                    pairs.part(normal * Wide::choose(bounces, lack, zero), pack, bodies);
                    for lane in lanes_of(
                        (bounces & Wide::load(simd, &pack.is_ball).below(zero.constant(0.5))).to_bitmask(),
                    ) {
                        let index = pack.contacts[lane] as usize;
                        self.hits.push((
                            self.contacts.firsts[index] as usize,
                            (self.contacts.seconds[index] & !WALL) as usize,
                        ));
                    }
                }
            },
        );
        // A pack's spare lanes repeat a hit.
        self.hits.dedup();
    }
}

/// The part of `stopping` that is across the normal, but no longer than `most`.
#[inline(always)]
fn friction<R: Real, const D: usize>(stopping: V<R, D>, normal: V<R, D>, most: R) -> V<R, D> {
    if D == 2 {
        // There is only one way across, which spares a root and a division.
        let tangent = normal.round(Vec3::Z);
        return tangent * stopping.dot(tangent).lesser(most).greater(-most);
    }
    let across = stopping - normal * stopping.dot(normal);
    across * (most / across.length().at_least(1e-18)).at_most(1.0)
}

/// The two parties of each contact of a pack.
struct Pairs<S: Simd, const D: usize> {
    first: Bodies<S, D>,
    second: Bodies<S, D>,
    /// The second's velocity and movement, as the first sees them.
    parting: V<Wide<S>, D>,
    moved: V<Wide<S>, D>,
}

impl<S: Simd, const D: usize> Pairs<S, D> {
    #[inline(always)]
    fn load(simd: S, pack: &Pack, bodies: &[Quad]) -> Self {
        let (first, second) =
            (Bodies::load(simd, bodies, &pack.balls[0]), Bodies::load(simd, bodies, &pack.balls[1]));
        let is_ball = Wide::load(simd, &pack.is_ball);
        Self {
            first,
            second,
            parting: second.velocity * is_ball - first.velocity,
            moved: second.moved * is_ball - first.moved,
        }
    }

    /// Adds to their relative velocity.
    #[inline(always)]
    fn part(mut self, change: V<Wide<S>, D>, pack: &Pack, bodies: &mut [Quad]) {
        let own = change * Wide::load(change.0[0].0.token(), &pack.share);
        self.first.velocity = self.first.velocity - own;
        self.second.velocity = self.second.velocity + (change - own);
        // The first goes last, since against a wall it is also the second.
        self.second.store_velocity(bodies, &pack.balls[1]);
        self.first.store_velocity(bodies, &pack.balls[0]);
    }
}
