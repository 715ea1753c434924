//! The side-by-side picture.

use std::path::Path;

use anyhow::{Context, Result};
use image::{Rgba, RgbaImage};

/// The side of one shot, in pixels. A cell of the picture has two.
pub(crate) const SIDE: u32 = 128;
const GAP: u32 = 4;

pub(crate) fn paste(onto: &mut RgbaImage, picture: &RgbaImage, [left, top]: [u32; 2]) {
    let (stride, length) = (onto.width() as usize * 4, picture.width() as usize * 4);
    for (row, line) in picture.chunks(length).enumerate() {
        (**onto)[(top as usize + row) * stride + left as usize * 4..][..length].copy_from_slice(line);
    }
}

pub(crate) fn save_side_by_side(
    rows: &[Vec<Option<RgbaImage>>],
    engines: &[&str],
    path: &Path,
) -> Result<()> {
    let [width, height] = [2 * SIDE + GAP, SIDE + GAP];
    let columns = rows.first().map_or(0, Vec::len) as u32;
    let mut picture = RgbaImage::from_pixel(
        columns * width + GAP,
        rows.len() as u32 * height + GAP,
        Rgba([48, 48, 56, 255]),
    );
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            if let Some(cell) = cell {
                paste(&mut picture, cell, [GAP + column * width, GAP + row * height]);
            }
        }
    }
    picture.save(path).with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!(
        "\n{}: a row for each effect, in the order above; ours, then {}",
        path.display(),
        engines.join(", ")
    );
    Ok(())
}
