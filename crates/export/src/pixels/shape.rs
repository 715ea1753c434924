//! Sizes and extents of pictures.

use image::{Rgba, RgbaImage};

/// A rectangle of pixels, from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Rect {
    pub(crate) x: u32,
    pub(crate) y: u32,
    #[serde(rename = "w")]
    pub(crate) width: u32,
    #[serde(rename = "h")]
    pub(crate) height: u32,
}

impl Rect {
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }
}

/// The least rectangle round the pixels that have a channel of `level` or more.
pub(crate) fn visible_rect(picture: &RgbaImage, level: u8) -> Option<Rect> {
    let rows = (0..).zip(picture.chunks_exact(picture.width() as usize * 4)).filter_map(|(y, row)| {
        let first = row.iter().position(|&channel| channel >= level)? as u32 / 4;
        let last = row.iter().rposition(|&channel| channel >= level)? as u32 / 4;
        Some(Rect { x: first, y, width: last - first + 1, height: 1 })
    });
    rows.reduce(Rect::union)
}

/// Averages each `factor` × `factor` block of a premultiplied picture.
pub(crate) fn shrink(picture: RgbaImage, factor: u32) -> RgbaImage {
    if factor == 1 {
        return picture;
    }
    let (pixels, area) = (picture.as_chunks::<4>().0, factor * factor);
    RgbaImage::from_fn(picture.width() / factor, picture.height() / factor, |x, y| {
        let mut sum = [area / 2; 4];
        for row in y * factor..(y + 1) * factor {
            for pixel in &pixels[(row * picture.width() + x * factor) as usize..][..factor as usize] {
                sum = [0, 1, 2, 3].map(|channel| sum[channel] + u32::from(pixel[channel]));
            }
        }
        Rgba(sum.map(|channel| (channel / area) as u8))
    })
}

/// Makes each pixel a `factor` × `factor` block.
pub(crate) fn enlarge(picture: RgbaImage, factor: u32) -> RgbaImage {
    if factor == 1 {
        return picture;
    }
    RgbaImage::from_fn(picture.width() * factor, picture.height() * factor, |x, y| {
        picture[(x / factor, y / factor)]
    })
}
