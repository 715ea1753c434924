//! The broad phase: balls sorted by grid cell, in time linear in their count.
//!
//! Cells are numbered along rows and wrapped into a table, so that the grid has no edges. Cells that
//! share an entry only add candidates, which the test of distance then refuses.

use fearless_simd::{prelude::*, u32x16};
use glam::Vec3;

use super::CHUNK;
use super::ball::{self, Ball, Balls, POSITION, VELOCITY};
use crate::executor::Executor;
use crate::math::{IN_ORDER, LANES, Real, VecN, Wide, outlined};

/// How many neighbours are tried at once: about as many as a run of three cells can hold.
pub(super) const CANDIDATES_AT_ONCE: usize = 8;

/// What the grid and the length of a step are chosen by.
pub(super) struct BallStats {
    low: Vec3,
    high: Vec3,
    pub(super) largest_radius: f32,
    mean_speed: f32,
    /// Radii a second, as a mean of fourth powers, which weighs the fastest balls most.
    pub(super) radii_per_second: f32,
}

impl BallStats {
    /// Of `count` balls and their padding.
    #[inline(always)]
    pub(super) fn measure<S: Simd, const D: usize>(simd: S, balls: &[Ball], count: usize) -> Self {
        let zero = Wide::splat(simd, 0.0);
        let (mut low, mut high) =
            (VecN::<_, D>::splat(zero, Vec3::MAX), VecN::<_, D>::splat(zero, Vec3::MIN));
        let (mut largest, mut speeds, mut powers) = (zero, zero, zero);
        for tile in balls.as_chunks::<LANES>().0 {
            let balls = Balls { simd, all: tile, indices: &IN_ORDER };
            let ((position, radius), speed) = (balls.get::<D>(POSITION), balls.get::<D>(VELOCITY).0.length());
            for axis in 0..D {
                low.0[axis] = low.0[axis].min(position.0[axis]);
                high.0[axis] = high.0[axis].max(position.0[axis]);
            }
            let radii_per_second = (speed / radius).min(1e6);
            (largest, speeds, powers) = (
                largest.max(radius),
                speeds + speed,
                powers + radii_per_second * radii_per_second * (radii_per_second * radii_per_second),
            );
        }
        let mut stats = Self {
            low: Vec3::ZERO,
            high: Vec3::ZERO,
            largest_radius: largest.0.reduce_max(),
            mean_speed: (speeds.sum() / count as f64) as f32,
            radii_per_second: (powers.sum() / count as f64).sqrt().sqrt() as f32,
        };
        for axis in 0..D {
            (stats.low[axis], stats.high[axis]) = (low.0[axis].0.reduce_min(), high.0[axis].0.reduce_max());
        }
        stats
    }
}

#[derive(Default)]
pub(super) struct Grid {
    /// The entries in the table: a power of two.
    pub(super) size: usize,
    /// Where each entry's balls start. It goes on, with empty entries, as far as any neighbour.
    pub(super) starts: Vec<u32>,
    unsorted_entries: Vec<u32>,
    /// From an entry to the middles of the rows of three neighbours that come after it.
    pub(super) rows_ahead: [usize; 4],
    /// The widest gap between two balls at which they are sure to be found.
    pub(super) margin: f32,
    /// The rest are in the sorted order.
    pub(super) entries: Vec<u32>,
    /// Where each was before.
    order: Vec<u32>,
    pub(super) previous_indices: Vec<u32>,
    pub(super) positions: [Vec<f32>; 3],
    pub(super) radii: Vec<f32>,
    /// How far each may go in the step.
    pub(super) sweeps: Vec<f32>,
}

impl Grid {
    /// Sorts `count` balls and their padding.
    #[inline(always)]
    pub(super) fn sort<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        (balls, count): (&[Ball], usize),
        sorted: &mut Vec<Ball>,
        stats: &BallStats,
        seconds: f32,
        executor: &Executor,
    ) {
        let radius = stats.largest_radius;
        self.margin = (3.0 * stats.mean_speed * seconds).clamp(0.2 * radius, 3.0 * radius);
        let per_length = (2.0 * radius + self.margin).recip();
        let strides = self.lay_out::<D>((stats.high - stats.low) * per_length, count);

        self.unsorted_entries.clear();
        for tile in balls.as_chunks::<LANES>().0 {
            let position = Balls { simd, all: tile, indices: &IN_ORDER }.get::<D>(POSITION).0;
            let mut entry = u32x16::splat(simd, 0);
            for (axis, &stride) in strides.iter().enumerate() {
                entry += ((position.0[axis] - stats.low[axis]) * per_length).min(1e9).to_int() * stride;
            }
            self.unsorted_entries.extend((entry & (self.size as u32 - 1)).to_array());
        }
        self.rank(count);
        sorted.resize(count, balls[0]);
        self.previous_indices.resize(count, 0);
        let chunks = sorted
            .chunks_mut(CHUNK)
            .zip(self.previous_indices.chunks_mut(CHUNK))
            .zip(self.order.chunks(CHUNK));
        executor.for_each(chunks, |((sorted, previous_indices), order)| {
            outlined!(simd, {
                for ((ball, previous_index), &index) in sorted.iter_mut().zip(previous_indices).zip(order) {
                    (*ball, *previous_index) = (balls[index as usize], balls[index as usize].previous_index);
                }
            });
        });
        ball::pad(sorted);

        // With room for the spare lanes of the last try.
        for column in self.positions[..D].iter_mut().chain([&mut self.radii, &mut self.sweeps]) {
            column.resize(sorted.len() + CANDIDATES_AT_ONCE, 0.0);
        }
        for (index, tile) in sorted.as_chunks::<LANES>().0.iter().enumerate() {
            let (balls, rows) =
                (Balls { simd, all: tile, indices: &IN_ORDER }, index * LANES..(index + 1) * LANES);
            let ((position, radius), speed) = (balls.get::<D>(POSITION), balls.get::<D>(VELOCITY).0.length());
            for (column, axis) in self.positions.iter_mut().zip(&position.0) {
                axis.0.store_slice(&mut column[rows.clone()]);
            }
            radius.0.store_slice(&mut self.radii[rows.clone()]);
            (speed * seconds + radius * 0.05).0.store_slice(&mut self.sweeps[rows]);
        }
    }

    /// Sizes the table for an extent in cells, and gives the step between entries along each axis.
    fn lay_out<const D: usize>(&mut self, extent: Vec3, count: usize) -> [u32; D] {
        // Rows run the short way, so that neighbours are close in the order.
        let mut axes: [usize; D] = std::array::from_fn(|axis| axis);
        axes.sort_unstable_by_key(|&axis| (extent[axis] as u64, axis));
        let cells = axes.map(|axis| (extent[axis] as usize).saturating_add(2).max(3));
        // A step to any neighbour must be under half the table, or a pair could be found twice.
        let size = (2 * count).next_power_of_two().max(64);
        let across = cells[0].min(size / if D == 2 { 4 } else { 16 });
        let layer = across * cells[1].min(size / 4 / across).max(3);
        self.rows_ahead = [across, layer - across, layer, layer + across];
        self.size = size;
        self.starts.clear();
        self.starts.resize(size + self.rows_ahead[if D == 2 { 0 } else { 3 }] + 2, 0);
        let mut strides = [0; D];
        for (axis, stride) in axes.into_iter().zip([1, across, layer]) {
            strides[axis] = stride as u32;
        }
        strides
    }

    /// A counting sort, which keeps the order within a cell.
    fn rank(&mut self, count: usize) {
        let (starts, unsorted_entries) = (self.starts.as_mut_slice(), &self.unsorted_entries[..count]);
        for &entry in unsorted_entries {
            starts[entry as usize] += 1;
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(count, 0);
        self.order.resize(count, 0);
        let (entries, order) = (&mut self.entries[..count], &mut self.order[..count]);
        for (index, &entry) in unsorted_entries.iter().enumerate().rev() {
            starts[entry as usize] -= 1;
            let place = starts[entry as usize] as usize;
            (order[place], entries[place]) = (index as u32, entry);
        }
    }
}
