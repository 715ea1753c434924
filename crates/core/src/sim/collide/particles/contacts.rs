//! Which balls may meet each other or a collider in a step.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::ContactCache;
use super::ball::Ball;
use super::colliders::Colliders;
use super::grid::CANDIDATES_AT_ONCE;
use super::grid::Grid;
use super::search::Search;
use crate::math::{Float4, LANES, Real, VecN, Wide, outlined};

/// The most balls tried in one run of cells, and the most contacts that a ball owns for each axis.
/// They keep the cost linear when many balls spawn on one spot.
const MAX_CANDIDATES: usize = 64;
const MAX_CONTACTS: usize = 5;

/// Marks the second side of a contact as an index into the collision group's colliders.
pub(super) const COLLIDER: u32 = 1 << 31;

/// What a step begins with.
pub(super) struct StepInput<'a> {
    pub(super) balls: &'a [Ball],
    pub(super) grid: &'a Grid,
    pub(super) colliders: &'a Colliders,
    /// The length of the step.
    pub(super) seconds: f32,
}

/// Contacts in order of their first ball. The second is a later ball, or a [`COLLIDER`].
#[derive(Default)]
pub(super) struct Contacts {
    pub(super) firsts: Vec<u32>,
    pub(super) seconds: Vec<u32>,
    /// Their acceleration away from each other: a first guess going in, and the last substep's coming out.
    pub(super) loads: Vec<Float4>,
    /// Where each ball's contacts start.
    pub(super) starts: Vec<u32>,
}

impl Contacts {
    pub(super) fn clear(&mut self) {
        self.firsts.clear();
        self.seconds.clear();
        self.loads.clear();
    }

    pub(super) fn push_from(&mut self, other: &Self, index: usize) {
        self.firsts.push(other.firsts[index]);
        self.seconds.push(other.seconds[index]);
        self.loads.push(other.loads[index]);
    }

    /// Becomes the contacts of a range of balls.
    #[inline(always)]
    pub(super) fn find<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        input: &StepInput<'_>,
        balls: Range<usize>,
    ) {
        self.starts.resize(balls.len(), 0);
        let (search, mut count) = (Search::<D>::new(input.grid), 0);
        for (first, starts) in balls.step_by(LANES).zip(self.starts.chunks_mut(LANES)) {
            let room = count + LANES * (MAX_CONTACTS * D + input.colliders.all.len()) + CANDIDATES_AT_ONCE;
            if self.firsts.len() < room {
                self.firsts.resize(2 * room, 0);
                self.seconds.resize(2 * room, 0);
            }
            let (firsts, seconds) = (&mut self.firsts[..room], &mut self.seconds[..room]);
            let near_colliders = near_colliders::<S, D>(simd, input, first);
            for (lane, start) in starts.iter_mut().enumerate() {
                let ball = first + lane;
                *start = count as u32;
                count = find_balls(simd, &search, ball, (firsts, seconds), count);
                // A ball that is alone is left to the sweep, which bounces it exactly.
                if near_colliders >> lane & 1 == 1 {
                    std::hint::cold_path();
                    if count > *start as usize || has_earlier_neighbour::<S, D>(simd, input, ball) {
                        count = find_colliders(input, ball, (firsts, seconds), count);
                    }
                }
            }
        }
        self.firsts.truncate(count);
        self.seconds.truncate(count);
    }

    /// Guesses that each has the impulse that it had in the step before.
    #[inline(always)]
    pub(super) fn warm_start<S: Simd>(&mut self, simd: S, previous_indices: &[u32], cache: &ContactCache) {
        self.loads.resize(self.firsts.len(), [0.0; 4]);
        for ((load, &first), &second) in self.loads.iter_mut().zip(&self.firsts).zip(&self.seconds) {
            *load = cache.load(
                simd,
                previous_indices[first as usize],
                previous_indices.get(second as usize).copied().unwrap_or(second),
            );
        }
    }
}

/// Room for the first and second sides of contacts.
type ContactSides<'a> = (&'a mut [u32], &'a mut [u32]);

/// Writes a ball's contacts from `start` on, and gives where they end.
#[inline(always)]
fn find_balls<S: Simd, const D: usize>(
    simd: S,
    search: &Search<'_, D>,
    ball: usize,
    (firsts, seconds): ContactSides<'_>,
    start: usize,
) -> usize {
    let (mut end, places) = (start, u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]));
    search.for_each_later_run(
        ball,
        #[inline(always)]
        |mut run| {
            let limit = run.end.min(run.start + MAX_CANDIDATES);
            // Even an empty run is tried once, and all lanes are stored: neither can be predicted.
            loop {
                let near = search.near(simd, ball, run.clone());
                (places + run.start as u32)
                    .compress(near)
                    .store_slice(&mut seconds[end..end + CANDIDATES_AT_ONCE]);
                firsts[end..end + CANDIDATES_AT_ONCE].fill(ball as u32);
                end = (end + near.to_bitmask().count_ones() as usize).min(start + MAX_CONTACTS * D);
                run.start += CANDIDATES_AT_ONCE;
                if run.start >= limit {
                    break;
                }
            }
        },
    );
    end
}

#[inline(never)]
fn find_colliders(
    input: &StepInput<'_>,
    index: usize,
    (firsts, seconds): ContactSides<'_>,
    mut end: usize,
) -> usize {
    let ball = &input.balls[index];
    let reach = collider_reach(input.grid.sweeps[index], ball.radius, input.grid.margin);
    for collider in input.colliders.origin(ball).0.colliders.clone() {
        if input.colliders.all[collider].shape.distance(ball.position.into()).0 < reach {
            (firsts[end], seconds[end]) = (index as u32, COLLIDER | collider as u32);
            end += 1;
        }
    }
    end
}

/// Wide enough for a ball that others push toward the collider.
#[inline(always)]
fn collider_reach<R: Real>(sweep: R, radius: R, margin: f32) -> R {
    sweep + radius * 2.0 + margin
}

/// A bit for each of the sixteen balls from `first` on that may be within reach of a collider.
#[inline(always)]
fn near_colliders<S: Simd, const D: usize>(simd: S, input: &StepInput<'_>, first: usize) -> u64 {
    let grid = input.grid;
    let reach = collider_reach(tile(simd, &grid.sweeps, first), tile(simd, &grid.radii, first), grid.margin);
    let mut position = VecN([reach; D]);
    for (axis, column) in position.0.iter_mut().zip(&grid.positions) {
        *axis = tile(simd, column, first);
    }
    let mut nearest = reach;
    for collider in &input.colliders.all {
        nearest = nearest.min(collider.shape.min_distance(position));
    }
    nearest.simd_lt(reach).to_bitmask()
}

#[inline(always)]
fn tile<S: Simd>(simd: S, column: &[f32], first: usize) -> Wide<S> {
    Wide(SimdBase::from_slice(simd, &column[first..][..LANES]))
}

#[inline(never)]
fn has_earlier_neighbour<S: Simd, const D: usize>(simd: S, input: &StepInput<'_>, ball: usize) -> bool {
    let (search, mut is_found) = (Search::<D>::new(input.grid), false);
    search.for_each_earlier_run(ball, |run| {
        for start in run.clone().take(MAX_CANDIDATES).step_by(CANDIDATES_AT_ONCE) {
            is_found |= outlined!(simd, search.near(simd, ball, start..run.end).any_true());
        }
    });
    is_found
}
