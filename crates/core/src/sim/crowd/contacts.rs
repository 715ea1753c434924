//! Which balls may meet each other or a collider in a step.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::Memory;
use super::grid::TRIED_AT_ONCE;
use super::search::Search;
use super::step::Scene;
use crate::math::{LANES, Quad, Real, V, Wide};

/// The most balls tried in one run of cells, and the most contacts that a ball owns for each axis.
/// They keep the cost linear when many balls are born on one spot.
const MOST_TRIED: usize = 64;
const MOST_CONTACTS: usize = 5;

/// Marks the second party of a contact as an index into the crowd's colliders.
pub(super) const WALL: u32 = 1 << 31;

/// Contacts in order of their first ball. The second is a later ball, or a [`WALL`].
#[derive(Default)]
pub(super) struct Contacts {
    pub(super) firsts: Vec<u32>,
    pub(super) seconds: Vec<u32>,
    /// Their acceleration away from each other: a first guess going in, and the last substep's coming out.
    pub(super) loads: Vec<Quad>,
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
    pub(super) fn find<S: Simd, const D: usize>(&mut self, simd: S, scene: &Scene<'_>, balls: Range<usize>) {
        self.starts.resize(balls.len(), 0);
        let (search, mut count) = (Search::<D>::new(scene.grid), 0);
        for (first, starts) in balls.step_by(LANES).zip(self.starts.chunks_mut(LANES)) {
            let room = count + LANES * (MOST_CONTACTS * D + scene.walls.obstacles.len()) + TRIED_AT_ONCE;
            if self.firsts.len() < room {
                self.firsts.resize(2 * room, 0);
                self.seconds.resize(2 * room, 0);
            }
            let (firsts, seconds) = (&mut self.firsts[..room], &mut self.seconds[..room]);
            let by_walls = by_walls::<S, D>(simd, scene, first);
            for (lane, start) in starts.iter_mut().enumerate() {
                let ball = first + lane;
                *start = count as u32;
                count = find_balls(simd, &search, ball, (firsts, seconds), count);
                // A ball that is alone is left to the sweep, which bounces it exactly.
                if by_walls >> lane & 1 == 1 {
                    std::hint::cold_path();
                    if count > *start as usize || has_earlier_neighbour::<S, D>(simd, scene, ball) {
                        count = find_walls(scene, ball, (firsts, seconds), count);
                    }
                }
            }
        }
        self.firsts.truncate(count);
        self.seconds.truncate(count);
    }

    /// Guesses that each bears what it did in the step before.
    #[inline(always)]
    pub(super) fn recall<S: Simd>(&mut self, simd: S, seats: &[u32], memory: &Memory) {
        self.loads.resize(self.firsts.len(), [0.0; 4]);
        for ((load, &first), &second) in self.loads.iter_mut().zip(&self.firsts).zip(&self.seconds) {
            *load = memory.load(
                simd,
                seats[first as usize],
                seats.get(second as usize).copied().unwrap_or(second),
            );
        }
    }
}

/// Room for the first and second parties of contacts.
type Room<'a> = (&'a mut [u32], &'a mut [u32]);

/// Writes a ball's contacts from `start` on, and gives where they end.
#[inline(always)]
fn find_balls<S: Simd, const D: usize>(
    simd: S,
    search: &Search<'_, D>,
    ball: usize,
    (firsts, seconds): Room<'_>,
    start: usize,
) -> usize {
    let (mut end, places) = (start, u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]));
    search.for_each_later_run(
        ball,
        #[inline(always)]
        |mut run| {
            let limit = run.end.min(run.start + MOST_TRIED);
            // Even an empty run is tried once, and all lanes are stored: neither can be predicted.
            loop {
                let near = search.near(simd, ball, run.clone());
                (places + run.start as u32)
                    .compress(near)
                    .store_slice(&mut seconds[end..end + TRIED_AT_ONCE]);
                firsts[end..end + TRIED_AT_ONCE].fill(ball as u32);
                end = (end + near.to_bitmask().count_ones() as usize).min(start + MOST_CONTACTS * D);
                run.start += TRIED_AT_ONCE;
                if run.start >= limit {
                    break;
                }
            }
        },
    );
    end
}

#[inline(never)]
fn find_walls(scene: &Scene<'_>, index: usize, (firsts, seconds): Room<'_>, mut end: usize) -> usize {
    let ball = &scene.balls[index];
    let reach = wall_reach(scene.grid.sweeps[index], ball.radius, scene.grid.margin);
    for wall in scene.walls.origin(ball).0.obstacles.clone() {
        if scene.walls.obstacles[wall].solid.distance(ball.position.into()).0 < reach {
            (firsts[end], seconds[end]) = (index as u32, WALL | wall as u32);
            end += 1;
        }
    }
    end
}

/// Wide enough for a ball that others push toward the wall.
#[inline(always)]
fn wall_reach<R: Real>(sweep: R, radius: R, margin: f32) -> R {
    sweep + radius * 2.0 + margin
}

/// A bit for each of the sixteen balls from `first` on that may be within reach of a collider.
#[inline(always)]
fn by_walls<S: Simd, const D: usize>(simd: S, scene: &Scene<'_>, first: usize) -> u64 {
    let grid = scene.grid;
    let reach = wall_reach(tile(simd, &grid.sweeps, first), tile(simd, &grid.radii, first), grid.margin);
    let mut position = V([reach; D]);
    for (axis, column) in position.0.iter_mut().zip(&grid.positions) {
        *axis = tile(simd, column, first);
    }
    let mut nearest = reach;
    for obstacle in &scene.walls.obstacles {
        nearest = nearest.lesser(obstacle.solid.least_distance(position));
    }
    nearest.below(reach).to_bitmask()
}

#[inline(always)]
fn tile<S: Simd>(simd: S, column: &[f32], first: usize) -> Wide<S> {
    Wide(SimdBase::from_slice(simd, &column[first..][..LANES]))
}

#[inline(never)]
fn has_earlier_neighbour<S: Simd, const D: usize>(simd: S, scene: &Scene<'_>, ball: usize) -> bool {
    let (search, mut is_found) = (Search::<D>::new(scene.grid), false);
    search.for_each_earlier_run(ball, |run| {
        for start in run.clone().take(MOST_TRIED).step_by(TRIED_AT_ONCE) {
            is_found |= simd.vectorize(
                #[inline(always)]
                || search.near(simd, ball, start..run.end).any_true(),
            );
        }
    });
    is_found
}
