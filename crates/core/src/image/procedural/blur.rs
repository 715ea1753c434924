//! A blur whose cost does not depend on its radius.

use glam::{DVec4, Vec4};

use super::raster::{Raster, within};
use crate::model::{BlurFilter, FilterAxes, FilterEdges};

/// Three box blurs in a row are within a few percent of a Gaussian one.
const PASSES: u32 = 3;

pub(super) fn blur(blur: &BlurFilter, mut picture: Raster<Vec4>) -> Raster<Vec4> {
    let [width, height] = picture.size;
    // For rows and for columns: how many there are, their length, and the strides between and along them.
    let rows = (blur.along != FilterAxes::Y).then_some((height, width, width, 1));
    let columns = (blur.along != FilterAxes::X).then_some((width, height, 1, width));
    let (mut line, mut spare) = (Vec::new(), Vec::new());
    for (count, length, between, along) in rows.into_iter().chain(columns) {
        let reach = blur.radius * length as f64 / 2.0 / f64::from(PASSES);
        for start in (0..count).map(|index| index * between) {
            line.clear();
            line.extend(
                picture.pixels[start..].iter().step_by(along).take(length).map(|pixel| pixel.as_dvec4()),
            );
            for _ in 0..PASSES {
                box_blur(&line, &mut spare, reach, blur.edges);
                std::mem::swap(&mut line, &mut spare);
            }
            for (pixel, blurred) in picture.pixels[start..].iter_mut().step_by(along).zip(&line) {
                *pixel = blurred.as_vec4().max(Vec4::ZERO);
            }
        }
    }
    picture
}

/// Averages each pixel with those within `reach`. The outermost two count in part, so that the blur grows
/// smoothly with its radius. The running sum is in `f64`, or its rounding would trail along the line.
fn box_blur(line: &[DVec4], blurred: &mut Vec<DVec4>, reach: f64, edges: FilterEdges) {
    let at = |index: i32| line[within(index, line.len(), edges)];
    let (whole, part, share) = (reach as i32, reach.fract(), 1.0 / (1.0 + 2.0 * reach));
    let mut sum: DVec4 = (-whole..=whole).map(at).sum();
    blurred.clear();
    blurred.extend((0..line.len() as i32).map(|index| {
        let next = at(index + whole + 1);
        let mean = (sum + (at(index - whole - 1) + next) * part) * share;
        sum += next - at(index - whole);
        mean
    }));
}
