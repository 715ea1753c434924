//! Sketches of the colliders that images give.

use glam::DVec3;
use sparkloom_core::model::Space;
use sparkloom_core::{Coverage, Image};

use super::gizmo::Gizmo;

/// How many cells across an image is sketched in.
const CELLS: u32 = 64;
/// In 3D, one row and one column in so many is drawn.
const WIRE_STEP: usize = 8;

/// A height field's profile, or in 3D a wire mesh of it.
pub(super) fn paint_heights(gizmo: Gizmo<'_>, image: &Image, size: DVec3) {
    let Coverage { columns, rows, values } = Coverage::coarse(image, CELLS);
    let place = |column: u32, row: u32| {
        let [x, z] = [(column, columns), (row, rows)]
            .map(|(at, count)| (f64::from(at) + 0.5) / f64::from(count) - 0.5);
        size * DVec3::new(x, f64::from(values[(row * columns + column) as usize]) / 255.0, z)
    };
    if gizmo.space == Space::Flat {
        let mean =
            |column| (0..rows).map(|row| place(column, row)).sum::<DVec3>().with_z(0.0) / f64::from(rows);
        return gizmo.line((0..columns).map(mean));
    }
    for row in (0..rows).step_by(WIRE_STEP) {
        gizmo.line((0..columns).map(|column| place(column, row)));
    }
    for column in (0..columns).step_by(WIRE_STEP) {
        gizmo.line((0..rows).map(|row| place(column, row)));
    }
}

/// The outline of what is solid in a distance field's image, by marching squares.
pub(super) fn paint_solid(gizmo: Gizmo<'_>, image: &Image, width: f64, threshold: f64) {
    let coverage = Coverage::coarse(image, CELLS);
    let [columns, rows] = [coverage.columns, coverage.rows].map(f64::from);
    // Cells are counted from 1, so that the grid has an empty border.
    let is_solid = |[x, y]: [u32; 2]| coverage.reaches(x.wrapping_sub(1), y.wrapping_sub(1), threshold);
    let centre = |[x, y]: [u32; 2]| {
        DVec3::new(f64::from(x) - 0.5 - columns / 2.0, rows / 2.0 + 0.5 - f64::from(y), 0.0) * width / columns
    };
    for (x, y) in (0..=coverage.rows).flat_map(|y| (0..=coverage.columns).map(move |x| (x, y))) {
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]];
        let crossed = corners.array_windows().filter(|&&[from, to]| is_solid(from) != is_solid(to));
        let crossings: Vec<_> = crossed.map(|&[from, to]| centre(from).midpoint(centre(to))).collect();
        crossings.chunks(2).for_each(|ends| gizmo.line(ends.iter().copied()));
    }
}
