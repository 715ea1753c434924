//! Work on pixels, with no GPU. Colours are sRGB numbers throughout, as in the files.

mod alpha;
mod finish;
mod matcher;
mod pixel_art;
mod shape;

pub(crate) use alpha::{Layer, bleed};
pub(crate) use finish::Finish;
pub(crate) use matcher::PaletteMatcher;
pub(crate) use shape::{Rect, enlarge, shrink, visible_rect};

use image::RgbaImage;

type Pixel = [u8; 4];

/// A picture of the same size, made from each pixel and its place.
fn map(picture: &RgbaImage, mut change: impl FnMut(Pixel, [u32; 2]) -> Pixel) -> RgbaImage {
    let mut changed = picture.clone();
    for (y, row) in (0..).zip(changed.as_chunks_mut().0.chunks_exact_mut(picture.width() as usize)) {
        for (x, pixel) in (0..).zip(row) {
            *pixel = change(*pixel, [x, y]);
        }
    }
    changed
}
