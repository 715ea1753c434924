//! An image read as a shape or a solid.

use crate::Image;

/// Larger images are read on a coarser grid, which bounds the time that an edit takes.
const MAX_CELLS_ACROSS: u32 = 512;

/// For each cell of an image, its opacity; or in an image without transparency, its brightness.
pub struct Coverage {
    /// Cells across.
    pub columns: u32,
    /// Cells down.
    pub rows: u32,
    /// Row by row, from the top left.
    pub values: Vec<u8>,
}

impl Coverage {
    pub(super) fn of(image: &Image) -> Self {
        Self::coarse(image, MAX_CELLS_ACROSS)
    }

    /// With at most so many cells along each side.
    pub fn coarse(image: &Image, cells: u32) -> Self {
        let stride = image.width().max(image.height()).div_ceil(cells);
        let (columns, rows) = (image.width().div_ceil(stride), image.height().div_ceil(stride));
        let pixels = (0..rows).flat_map(|y| (0..columns).map(move |x| image.pixel(x * stride, y * stride)));
        let has_alpha = pixels.clone().any(|pixel| pixel[3] < 255);
        Self {
            columns,
            rows,
            values: pixels.map(|[r, g, b, a]| if has_alpha { a } else { r.max(g).max(b) }).collect(),
        }
    }

    /// Whether a cell is covered at least as far as `threshold`. None is that is wholly clear, or outside the grid.
    pub fn reaches(&self, x: u32, y: u32, threshold: f64) -> bool {
        let least = ((threshold * 255.0).ceil() as u8).max(1);
        x < self.columns && y < self.rows && least <= self.values[(y * self.columns + x) as usize]
    }
}
