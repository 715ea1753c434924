//! The broad phase: balls sorted by grid cell, in time linear in their count.
//!
//! Cells are numbered along rows and wrapped into a table, so that the grid has no edges. Cells that
//! share an entry only add candidates, which the exact test then refuses.

use std::ops::Range;

use glam::Vec3;

use super::Ball;
use crate::model::Space;

#[derive(Default)]
pub(super) struct Grid {
    /// Where each entry's balls start, and where the last one's end.
    starts: Vec<u32>,
    /// The entry of each ball, in the sorted order.
    entries: Vec<u32>,
    unsorted_entries: Vec<u32>,
    /// From an entry to the middles of the rows of three neighbours that come after it.
    rows_ahead: Vec<usize>,
    /// The widest gap between two balls at which they are sure to be found.
    pub(super) margin: f32,
    pub(super) largest_radius: f32,
}

impl Grid {
    pub(super) fn sort(&mut self, balls: &[Ball], sorted: &mut Vec<Ball>, space: Space, seconds: f32) {
        let (mut low, mut high, mut radius, mut speeds) = (Vec3::MAX, Vec3::MIN, 0.0_f32, 0.0);
        for ball in balls {
            (low, high) = (low.min(ball.position), high.max(ball.position));
            radius = radius.max(ball.radius);
            speeds += f64::from(ball.speed);
        }
        let mean_step = (speeds / balls.len().max(1) as f64) as f32 * seconds;
        self.largest_radius = radius;
        self.margin = (3.0 * mean_step).clamp(0.2 * radius, 3.0 * radius);
        let per_length = (2.0 * radius + self.margin).recip();

        // A step to any neighbour must be under half the table, or a pair could be found twice.
        let size = (2 * balls.len()).next_power_of_two().max(64);
        let cells =
            ((high - low) * per_length).to_array().map(|extent| (extent as usize).saturating_add(2).max(3));
        let across = cells[0].min(size / if space == Space::Flat { 4 } else { 16 });
        let layer = across * cells[1].min(size / 4 / across).max(3);
        self.rows_ahead.clear();
        self.rows_ahead.extend(
            [across, layer - across, layer, layer + across].into_iter().take(if space == Space::Flat {
                1
            } else {
                4
            }),
        );

        self.unsorted_entries.clear();
        self.unsorted_entries.extend(balls.iter().map(|ball| {
            let [x, y, z] = ((ball.position - low) * per_length).to_array().map(|cell| cell as u32);
            x.wrapping_add(y.wrapping_mul(across as u32)).wrapping_add(z.wrapping_mul(layer as u32))
                & (size as u32 - 1)
        }));
        self.starts.clear();
        self.starts.resize(size + 1, 0);
        for &entry in &self.unsorted_entries {
            self.starts[entry as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        sorted.clear();
        sorted.extend_from_slice(balls);
        self.entries.resize(balls.len(), 0);
        for (ball, &entry) in balls.iter().zip(&self.unsorted_entries).rev() {
            let place = &mut self.starts[entry as usize];
            *place -= 1;
            (sorted[*place as usize], self.entries[*place as usize]) = (*ball, entry);
        }
    }

    /// Gives runs of the balls that may be near this one. Each pair is offered once, to one of the two.
    #[inline]
    pub(super) fn for_each_run(&self, ball: usize, mut visit: impl FnMut(Range<usize>)) {
        let (entry, size) = (self.entries[ball] as usize, self.starts.len() - 1);
        let mut entries = |first: Option<usize>, start: usize, count: usize| {
            let (start, end) = (start & (size - 1), (start & (size - 1)) + count);
            visit(first.unwrap_or(self.starts[start] as usize)..self.starts[end.min(size)] as usize);
            if end > size {
                visit(0..self.starts[end - size] as usize);
            }
        };
        entries(Some(ball + 1), entry, 2);
        for &ahead in &self.rows_ahead {
            entries(None, entry + ahead - 1, 3);
        }
    }
}
