//! The opaque pixels of an image.

use glam::Vec2;

use crate::Image;
use crate::model::Mask;
use crate::plan::coverage::Coverage;

pub(crate) struct Pixels {
    /// Columns and rows, from the top left.
    pub(crate) cells: Vec<[u16; 2]>,
    /// From a cell's coordinates to the shape's.
    pub(crate) step: Vec2,
    pub(crate) top_left: Vec2,
}

impl Pixels {
    /// `None` if no pixel is opaque enough.
    pub(super) fn new(mask: &Mask, image: &Image, edge: bool) -> Option<Self> {
        let coverage = Coverage::of(image);
        let (columns, rows) = (coverage.columns, coverage.rows);
        let grid = || (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
        let is_set = |x: u32, y: u32| coverage.reaches(x, y, mask.threshold);
        let is_inner = |x: u32, y: u32| {
            is_set(x.wrapping_sub(1), y)
                && is_set(x + 1, y)
                && is_set(x, y.wrapping_sub(1))
                && is_set(x, y + 1)
        };
        let cells: Vec<_> = grid()
            .filter(|&(x, y)| is_set(x, y) && !(edge && is_inner(x, y)))
            .map(|(x, y)| [x as u16, y as u16])
            .collect();
        let step = Vec2::new(1.0, -1.0) * mask.width as f32 / columns as f32;
        let top_left = -0.5 * step * Vec2::new(columns as f32, rows as f32);
        (!cells.is_empty()).then_some(Self { cells, step, top_left })
    }

    pub(super) fn at(&self, share: f32, within: Vec2) -> Vec2 {
        let cell = self.cells[((share * self.cells.len() as f32) as usize).min(self.cells.len() - 1)];
        self.top_left + (Vec2::from(cell.map(f32::from)) + within) * self.step
    }
}
