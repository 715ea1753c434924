//! Looking up a ball's neighbours in the grid.

use std::ops::Range;

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use super::grid::{CANDIDATES_AT_ONCE, Grid};

/// A view of a [`Grid`]. The compiler can keep it in registers, and knows that its columns are equally long.
pub(super) struct Search<'a, const D: usize> {
    size: usize,
    starts: &'a [u32],
    rows_ahead: [usize; 4],
    margin: f32,
    entries: &'a [u32],
    positions: [&'a [f32]; D],
    radii: &'a [f32],
    sweeps: &'a [f32],
}

impl<'a, const D: usize> Search<'a, D> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid) -> Self {
        let length = grid.radii.len();
        Self {
            size: grid.size,
            starts: &grid.starts,
            rows_ahead: grid.rows_ahead,
            margin: grid.margin,
            entries: &grid.entries,
            positions: std::array::from_fn(|axis| &grid.positions[axis][..length]),
            radii: &grid.radii,
            sweeps: &grid.sweeps[..length],
        }
    }

    #[inline(always)]
    fn rows_ahead(&self) -> &[usize] {
        &self.rows_ahead[..if D == 2 { 1 } else { 4 }]
    }

    /// The balls of some entries, as far as the table goes.
    #[inline(always)]
    fn run(&self, entries: Range<usize>) -> Range<usize> {
        self.starts[entries.start.min(self.size)] as usize..self.starts[entries.end.min(self.size)] as usize
    }

    /// Gives runs of the balls that may be near this one and come after it.
    #[inline(always)]
    pub(super) fn for_each_later_run(&self, ball: usize, mut visit: impl FnMut(Range<usize>)) {
        let (entry, rows_ahead) = (self.entries[ball] as usize, self.rows_ahead());
        visit(ball + 1..self.starts[entry + 2] as usize);
        for &ahead in rows_ahead {
            let row = &self.starts[entry + ahead - 1..][..4];
            visit(row[0] as usize..row[3] as usize);
        }
        // Neighbours behind the start of the table are at its end.
        if entry <= rows_ahead[rows_ahead.len() - 1] {
            for &behind in [0].iter().chain(rows_ahead) {
                let middle = entry + self.size - behind;
                visit(self.run(middle - 1..middle + 2));
            }
        }
    }

    /// Gives runs of the balls that may be near this one and come before it.
    #[inline(always)]
    pub(super) fn for_each_earlier_run(&self, ball: usize, mut visit: impl FnMut(Range<usize>)) {
        let entry = self.entries[ball] as usize;
        visit(self.run(entry.saturating_sub(1)..entry).start..ball);
        let three = |middle: usize, less: usize| {
            self.run(middle.saturating_sub(less + 1)..(middle + 2).saturating_sub(less))
        };
        // Neighbours past the end of the table are at its start.
        visit(three(entry, self.size));
        for &away in self.rows_ahead() {
            visit(three(entry, away));
            visit(three(entry + away, self.size));
        }
    }

    /// Which of the first balls of a run are within reach of this one in the step.
    #[inline(always)]
    pub(super) fn near<S: Simd>(&self, simd: S, ball: usize, run: Range<usize>) -> mask32x8<S> {
        let tried = run.start..run.start + CANDIDATES_AT_ONCE;
        let mut square = f32x8::splat(simd, 0.0);
        for column in self.positions {
            let offset = f32x8::from_slice(simd, &column[tried.clone()]) - column[ball];
            square += offset * offset;
        }
        let sweep =
            (f32x8::from_slice(simd, &self.sweeps[tried.clone()]) + self.sweeps[ball]).min(self.margin);
        let reach = f32x8::from_slice(simd, &self.radii[tried]) + self.radii[ball] + sweep;
        let places = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        square.simd_lt(reach * reach) & (places + run.start as i32).simd_lt(run.end as i32)
    }
}
