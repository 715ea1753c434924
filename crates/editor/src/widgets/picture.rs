//! Images and transparency, as egui shows them.

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureFilter, TextureOptions, vec2};
use sparkloom_core::Image;

use crate::theme;

/// Smooth when it is shrunk, and in hard pixels when it is enlarged.
pub(crate) const CRISP: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// Lays the pattern of two greys, which stands for transparency, over a rectangle.
pub(crate) fn paint_checkers(painter: &Painter, rect: Rect, side: f32) {
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0, theme::CHECKERS[0]);
    for row in 0..(rect.height() / side).ceil() as u32 {
        for column in (row % 2..(rect.width() / side).ceil() as u32).step_by(2) {
            let corner = rect.min + side * vec2(column as f32, row as f32);
            painter.rect_filled(Rect::from_min_size(corner, vec2(side, side)), 0, theme::CHECKERS[1]);
        }
    }
}

/// The whole of a texture.
pub(crate) const FULL_UV: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// An image shrunk by a whole factor, such that neither side is longer than `side`.
pub(crate) fn thinned(image: &Image, side: u32) -> ColorImage {
    let [width, height] = [image.width(), image.height()].map(|length| length as usize);
    let (step, pixels) = (width.max(height).div_ceil(side as usize), image.rgba().as_chunks().0);
    let size = [width, height].map(|length| length.div_ceil(step));
    // Four samples of each block are enough to keep thin lines whole.
    let mean = |index: usize| {
        let [a, b, c, d] = [[1, 1], [3, 1], [1, 3], [3, 3]].map(|[x, y]| {
            let [x, y] = [index % size[0] * step + x * step / 4, index / size[0] * step + y * step / 4];
            let [r, g, b, a] = pixels[y.min(height - 1) * width + x.min(width - 1)];
            Color32::from_rgba_unmultiplied(r, g, b, a)
        });
        a.lerp_to_gamma(b, 0.5).lerp_to_gamma(c.lerp_to_gamma(d, 0.5), 0.5)
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(mean).collect())
}
