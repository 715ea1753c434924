//! The numbers of a height or distance field, from a game or from an image.

use std::sync::Arc;

use glam::Vec3;

use crate::model::{Collider, ColliderKind, Space};
use crate::plan::coverage::Coverage;
use crate::{Image, Problem, limits};

/// A grid of numbers for a `height-field` or `distance-field` collider, in place of its image. Cloning shares them.
///
/// They are in the order of an image's pixels: along each row from the left, then row by row, then layer by layer.
/// The first and last columns are at the two edges of the collider's width.
///
/// - **Heights** are shares of the collider's `size.y`. In 2D there is one row. In 3D the first row is toward -z.
/// - **Distances** are to the nearest solid, negative inside it, and count the space between two samples as 1. The
///   first row is at the top, and the first layer toward -z. With one layer, the solid is endless along z.
#[derive(Clone)]
#[doc(alias("heightmap", "sdf", "terrain"))]
pub struct FieldSamples {
    values: Arc<[f32]>,
    pub(super) counts: [usize; 3],
    /// How many spaces between samples make up the collider's width, and its depth.
    pub(super) spans: [f32; 2],
    pub(super) greatest: f32,
    /// How many samples to each side a slope is measured over. An image's edges and levels are stepped, and need more
    /// than a game's numbers do.
    pub(super) slope_reach: f32,
}

impl FieldSamples {
    /// `counts` has the columns, rows and layers. There must be one finite value for each sample.
    pub fn new(counts: [usize; 3], values: &[f32]) -> Result<Self, Problem> {
        let [columns, rows, layers] = counts;
        let count = columns.saturating_mul(rows).saturating_mul(layers);
        let fault = if !(1..=limits::FIELD_SAMPLES).contains(&count) {
            format!("must have from 1 to {} samples", limits::FIELD_SAMPLES)
        } else if values.len() != count {
            format!("needs {count} values, but {} were given", values.len())
        } else if let Some(index) =
            values.iter().position(|value| f64::from(value.abs()) > limits::NUMBER || value.is_nan())
        {
            format!("has {} as value {index}; each must be within {} of 0", values[index], limits::NUMBER)
        } else {
            let spans = [columns, rows].map(|count| (count - 1).max(1));
            return Ok(Self { slope_reach: 0.25, ..Self::spanning(counts, values.into(), spans) });
        };
        Err(Problem::general(format!("a field of {columns} × {rows} × {layers} {fault}")))
    }

    /// What a field collider reads from this image, as if that were its `image`. `None` for any other collider.
    pub(crate) fn from_image(image: &Image, collider: &Collider, space: Space) -> Option<Self> {
        match &collider.kind {
            ColliderKind::HeightField(_) => Some(Self::heights(&Coverage::of(image), space)),
            ColliderKind::DistanceField(field) => {
                Some(Self::distances(&Coverage::of(image), field.threshold))
            }
            _ => None,
        }
    }

    fn spanning(counts: [usize; 3], values: Arc<[f32]>, spans: [usize; 2]) -> Self {
        let greatest = values.iter().copied().fold(f32::MIN, f32::max);
        Self { values, counts, spans: spans.map(|count| count as f32), greatest, slope_reach: 1.0 }
    }

    fn heights(coverage: &Coverage, space: Space) -> Self {
        let (columns, rows) = (coverage.columns as usize, coverage.rows as usize);
        let heights = coverage.values.iter().map(|&value| f32::from(value) / 255.0);
        if space == Space::Deep {
            return Self::spanning([columns, rows, 1], heights.collect(), [columns, rows]);
        }
        let mean = |column| heights.clone().skip(column).step_by(columns).sum::<f32>() / rows as f32;
        Self::spanning([columns, 1, 1], (0..columns).map(mean).collect(), [columns, 1])
    }

    /// A border of empty cells closes the solids that reach the image's edge.
    fn distances(coverage: &Coverage, threshold: f64) -> Self {
        let (columns, rows) = (coverage.columns as usize + 2, coverage.rows as usize + 2);
        let is_solid = |cell: usize| {
            let [x, y] = [cell % columns, cell / columns].map(|place| (place as u32).wrapping_sub(1));
            coverage.reaches(x, y, threshold)
        };
        let [to_solid, to_empty] =
            [true, false].map(|wanted| distances_to(columns, rows, |cell| is_solid(cell) == wanted));
        // The surface is half way between a solid cell and an empty one.
        let signed = to_solid
            .iter()
            .zip(to_empty)
            .map(|(&out, inside)| if out > 0.0 { out - 0.5 } else { 0.5 - inside });
        Self {
            slope_reach: 1.5,
            ..Self::spanning([columns, rows, 1], signed.collect(), [columns - 2, rows - 2])
        }
    }

    /// The value at a place that is counted in samples from the grid's middle, mixed from those around it. Beyond
    /// the grid it is that at the nearest edge, and comes with how far away that is.
    pub(super) fn at(&self, place: Vec3) -> (f32, f32) {
        let last = Vec3::from(self.counts.map(|count| (count - 1) as f32));
        let place =
            (place + last * 0.5).with_z(if self.counts[2] > 1 { place.z + last.z * 0.5 } else { 0.0 });
        let within = place.clamp(Vec3::ZERO, last);
        let mix = |axis: usize, value: &dyn Fn(usize) -> f32| {
            let low = within[axis] as usize;
            let share = within[axis] - low as f32;
            if share > 0.0 { value(low) * (1.0 - share) + value(low + 1) * share } else { value(low) }
        };
        let [columns, rows, _] = self.counts;
        let value = mix(2, &|z| mix(1, &|y| mix(0, &|x| self.values[(z * rows + y) * columns + x])));
        (value, place.distance(within))
    }
}

/// For each cell of a grid, the distance to the nearest that is wanted, between their centres.
fn distances_to(columns: usize, rows: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<f32> {
    // First within each column, down and then up.
    let far = columns + rows;
    let mut upright: Vec<_> = (0..columns * rows).map(|cell| if is_wanted(cell) { 0 } else { far }).collect();
    for cell in columns..upright.len() {
        upright[cell] = upright[cell].min(upright[cell - columns] + 1);
    }
    for cell in (columns..upright.len()).rev() {
        upright[cell - columns] = upright[cell - columns].min(upright[cell] + 1);
    }
    // Then along each row. The nearest column never moves left as the cell moves right, so halving the cells
    // narrows the search.
    let mut distances = vec![0.0; upright.len()];
    for (heights, distances) in upright.chunks(columns).zip(distances.chunks_mut(columns)) {
        let mut searches = vec![(0..columns, 0..=columns - 1)];
        while let Some((cells, candidates)) = searches.pop() {
            let cell = cells.start.midpoint(cells.end);
            let squares = candidates
                .clone()
                .map(|column| (column.abs_diff(cell).pow(2) + heights[column].pow(2), column));
            let Some((square, nearest)) = squares.min().filter(|_| !cells.is_empty()) else { continue };
            distances[cell] = (square as f32).sqrt();
            searches.push((cells.start..cell, *candidates.start()..=nearest));
            searches.push((cell + 1..cells.end, nearest..=*candidates.end()));
        }
    }
    distances
}

impl std::fmt::Debug for FieldSamples {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "FieldSamples({:?})", self.counts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::derive;

    #[test]
    fn distances_are_those_that_trying_every_cell_gives() {
        let (columns, rows) = (23, 17);
        let is_wanted = |cell: usize| derive(7, cell as u32).is_multiple_of(29);
        for (cell, distance) in distances_to(columns, rows, is_wanted).into_iter().enumerate() {
            let square = |other: usize| {
                (other % columns).abs_diff(cell % columns).pow(2)
                    + (other / columns).abs_diff(cell / columns).pow(2)
            };
            let nearest = (0..columns * rows).filter(|&other| is_wanted(other)).map(square).min().unwrap();
            assert_eq!(distance, (nearest as f32).sqrt());
        }
    }
}
