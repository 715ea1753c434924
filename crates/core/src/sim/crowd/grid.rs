//! The broad phase: balls sorted by grid cell, in time linear in their count.
//!
//! Cells are numbered along rows and wrapped into a table, so that the grid has no edges. Cells that
//! share an entry only add candidates, which the test of distance then refuses.

use std::ops::Range;

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x16};
use glam::Vec3;

use super::ball::{self, Ball, Balls, MOTION, PLACE};
use crate::math::{IN_ORDER, LANES, Real, V, Wide};

/// How many neighbours are tried at once: about as many as a run of three cells can hold.
pub(super) const TRIED_AT_ONCE: usize = 8;

/// What the grid and the length of a step are chosen by.
pub(super) struct Census {
    low: Vec3,
    high: Vec3,
    pub(super) largest_radius: f32,
    mean_speed: f32,
    /// Radii a second, as a mean of fourth powers, which weighs the fastest balls most.
    pub(super) pace: f32,
}

impl Census {
    /// Of `count` balls and their padding.
    #[inline(always)]
    pub(super) fn take<S: Simd, const D: usize>(simd: S, balls: &[Ball], count: usize) -> Self {
        let zero = Wide::splat(simd, 0.0);
        let (mut low, mut high) =
            (V::<_, D>::constant(zero, Vec3::MAX), V::<_, D>::constant(zero, Vec3::MIN));
        let (mut largest, mut speeds, mut powers) = (zero, zero, zero);
        for tile in balls.as_chunks::<LANES>().0 {
            let balls = Balls { simd, all: tile, indices: &IN_ORDER };
            let ((position, radius), speed) = (balls.get::<D>(PLACE), balls.get::<D>(MOTION).0.length());
            for axis in 0..D {
                low.0[axis] = low.0[axis].lesser(position.0[axis]);
                high.0[axis] = high.0[axis].greater(position.0[axis]);
            }
            let pace = (speed / radius).at_most(1e6);
            (largest, speeds, powers) =
                (largest.greater(radius), speeds + speed, powers + pace * pace * (pace * pace));
        }
        let mut census = Self {
            low: Vec3::ZERO,
            high: Vec3::ZERO,
            largest_radius: largest.0.reduce_max(),
            mean_speed: (speeds.sum() / count as f64) as f32,
            pace: (powers.sum() / count as f64).sqrt().sqrt() as f32,
        };
        for axis in 0..D {
            (census.low[axis], census.high[axis]) = (low.0[axis].0.reduce_min(), high.0[axis].0.reduce_max());
        }
        census
    }
}

#[derive(Default)]
pub(super) struct Grid {
    /// Where each entry's balls start, and where the last one's end.
    starts: Vec<u32>,
    unsorted_entries: Vec<u32>,
    /// From an entry to the middles of the rows of three neighbours that come after it.
    rows_ahead: [usize; 4],
    /// The widest gap between two balls at which they are sure to be found.
    pub(super) margin: f32,
    /// The rest are in the sorted order.
    entries: Vec<u32>,
    pub(super) seats: Vec<u32>,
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
        census: &Census,
        seconds: f32,
    ) {
        let radius = census.largest_radius;
        self.margin = (3.0 * census.mean_speed * seconds).clamp(0.2 * radius, 3.0 * radius);
        let per_length = (2.0 * radius + self.margin).recip();
        let strides = self.lay_out::<D>((census.high - census.low) * per_length, count);

        self.unsorted_entries.clear();
        for tile in balls.as_chunks::<LANES>().0 {
            let position = Balls { simd, all: tile, indices: &IN_ORDER }.get::<D>(PLACE).0;
            let mut entry = u32x16::splat(simd, 0);
            for (axis, &stride) in strides.iter().enumerate() {
                entry +=
                    ((position.0[axis] - census.low[axis]) * per_length).at_most(1e9).to_whole() * stride;
            }
            self.unsorted_entries.extend((entry & (self.size() as u32 - 1)).to_array());
        }
        self.place(&balls[..count], sorted);

        // With room for the spare lanes of the last try.
        for column in self.positions[..D].iter_mut().chain([&mut self.radii, &mut self.sweeps]) {
            column.resize(sorted.len() + TRIED_AT_ONCE, 0.0);
        }
        for (index, tile) in sorted.as_chunks::<LANES>().0.iter().enumerate() {
            let (balls, rows) =
                (Balls { simd, all: tile, indices: &IN_ORDER }, index * LANES..(index + 1) * LANES);
            let ((position, radius), speed) = (balls.get::<D>(PLACE), balls.get::<D>(MOTION).0.length());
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
        self.starts.clear();
        self.starts.resize(size + 1, 0);
        let mut strides = [0; D];
        for (axis, stride) in axes.into_iter().zip([1, across, layer]) {
            strides[axis] = stride as u32;
        }
        strides
    }

    /// A counting sort, which keeps the order within a cell.
    fn place(&mut self, balls: &[Ball], sorted: &mut Vec<Ball>) {
        let (starts, unsorted_entries) = (self.starts.as_mut_slice(), &self.unsorted_entries[..balls.len()]);
        for &entry in unsorted_entries {
            starts[entry as usize] += 1;
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        sorted.resize(balls.len(), balls[0]);
        self.entries.resize(balls.len(), 0);
        self.seats.resize(balls.len(), 0);
        for (ball, &entry) in balls.iter().zip(unsorted_entries).rev() {
            starts[entry as usize] -= 1;
            let place = starts[entry as usize] as usize;
            (sorted[place], self.entries[place], self.seats[place]) = (*ball, entry, ball.seat);
        }
        ball::pad(sorted);
    }

    #[inline(always)]
    fn size(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn rows_ahead<const D: usize>(&self) -> &[usize] {
        &self.rows_ahead[..if D == 2 { 1 } else { 4 }]
    }

    /// The balls of some entries, as far as the table goes.
    #[inline(always)]
    fn run(&self, entries: Range<usize>) -> Range<usize> {
        self.starts[entries.start.min(self.size())] as usize
            ..self.starts[entries.end.min(self.size())] as usize
    }

    /// Gives runs of the balls that may be near this one and come after it.
    #[inline(always)]
    pub(super) fn for_each_later_run<const D: usize>(
        &self,
        ball: usize,
        mut visit: impl FnMut(Range<usize>),
    ) {
        let (entry, rows_ahead) = (self.entries[ball] as usize, self.rows_ahead::<D>());
        visit(ball + 1..self.run(entry..entry + 2).end);
        for &ahead in rows_ahead {
            visit(self.run(entry + ahead - 1..entry + ahead + 2));
        }
        // Neighbours behind the start of the table are at its end.
        if entry <= rows_ahead[rows_ahead.len() - 1] {
            for &behind in [0].iter().chain(rows_ahead) {
                let middle = entry + self.size() - behind;
                visit(self.run(middle - 1..middle + 2));
            }
        }
    }

    /// Gives runs of the balls that may be near this one and come before it.
    #[inline(always)]
    pub(super) fn for_each_earlier_run<const D: usize>(
        &self,
        ball: usize,
        mut visit: impl FnMut(Range<usize>),
    ) {
        let entry = self.entries[ball] as usize;
        visit(self.run(entry.saturating_sub(1)..entry).start..ball);
        let three = |middle: usize, less: usize| {
            self.run(middle.saturating_sub(less + 1)..(middle + 2).saturating_sub(less))
        };
        // Neighbours past the end of the table are at its start.
        visit(three(entry, self.size()));
        for &away in self.rows_ahead::<D>() {
            visit(three(entry, away));
            visit(three(entry + away, self.size()));
        }
    }

    /// Which of the first balls of a run are within reach of this one in the step.
    #[inline(always)]
    pub(super) fn near<S: Simd, const D: usize>(
        &self,
        simd: S,
        ball: usize,
        run: Range<usize>,
    ) -> mask32x8<S> {
        let tried = run.start..run.start + TRIED_AT_ONCE;
        let mut square = f32x8::splat(simd, 0.0);
        for column in &self.positions[..D] {
            let offset = f32x8::from_slice(simd, &column[tried.clone()]) - column[ball];
            square += offset * offset;
        }
        let sweep =
            (f32x8::from_slice(simd, &self.sweeps[tried.clone()]) + self.sweeps[ball]).min(self.margin);
        let reach = f32x8::from_slice(simd, &self.radii[tried]) + self.radii[ball] + sweep;
        let places = f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        square.simd_lt(reach * reach) & places.simd_lt((run.end - run.start) as i32 as f32)
    }
}
