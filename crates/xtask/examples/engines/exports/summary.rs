//! A case's cell in the side-by-side picture.

use image::{Rgba, RgbaImage};

use super::case::{SHOTS, SIDE};
use super::measure::total;

/// One moment of the first run, beside the average of all shots, brightened.
pub(super) fn summary(shots: &RgbaImage) -> RgbaImage {
    let (total, count) = (total(shots), f64::from(shots.width() * shots.height() / SIDE / SIDE));
    let is_lit = |shot: u32| {
        (0..SIDE * SIDE)
            .step_by(7)
            .filter(|i| shots.get_pixel(shot * SIDE + i % SIDE, i / SIDE).0[..3] != [0; 3])
            .count()
    };
    // An effect that is nearly over by then is shown early instead.
    let shot = if 3 * is_lit(SHOTS * 2 / 3) > 2 * is_lit(SHOTS / 4) { SHOTS * 2 / 3 } else { SHOTS / 4 };
    RgbaImage::from_fn(2 * SIDE, SIDE, |x, y| {
        let [r, g, b] = match x.checked_sub(SIDE) {
            Some(x) => total[(y * SIDE + x) as usize]
                .map(|sum| ((f64::from(sum) / count / 255.0).sqrt() * 255.0) as u8),
            None => std::array::from_fn(|channel| shots.get_pixel(shot * SIDE + x, y)[channel]),
        };
        Rgba([r, g, b, 255])
    })
}
