//! Hard pixels in few colours.

use image::RgbaImage;
use sparkloom_core::model::{PixelArt, Rgb};

use super::alpha::paint;
use super::matcher::{PaletteMatcher, pattern};
use super::{Pixel, map};

/// Turns premultiplied pictures into pixel art.
pub(super) struct Pixelator {
    matcher: Option<PaletteMatcher>,
    dither: f32,
    /// Out of 255.
    threshold: f32,
    outline: Option<Pixel>,
    behind: Pixel,
}

impl Pixelator {
    pub(super) fn new(art: &PixelArt, background: Option<Rgb>) -> Self {
        let mut matcher = (!art.palette.is_empty()).then(|| PaletteMatcher::new(art.palette.clone()));
        let mut on_palette =
            |color| solid(matcher.as_mut().map_or(color, |matcher| matcher.color(color, [0; 2], 0.0)));
        let (outline, behind) = (art.outline.map(&mut on_palette), background.map_or([0; 4], on_palette));
        Self { matcher, dither: art.dither as f32, threshold: art.threshold as f32 * 255.0, outline, behind }
    }

    pub(super) fn apply(&mut self, picture: &RgbaImage) -> RgbaImage {
        let hard = map(picture, |pixel, place| self.harden(pixel, place));
        let is_solid = |x, y| hard.get_pixel_checked(x, y).is_some_and(|pixel| pixel[3] > 0);
        map(&hard, |pixel, [x, y]| {
            let neighbours = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            match self.outline {
                _ if pixel[3] > 0 => pixel,
                Some(outline) if neighbours.iter().any(|&(x, y)| is_solid(x, y)) => outline,
                _ => self.behind,
            }
        })
    }

    fn harden(&mut self, pixel: Pixel, place: [u32; 2]) -> Pixel {
        let opacity = pixel.into_iter().max().unwrap_or(0);
        let leeway = self.dither * self.threshold.min(255.0 - self.threshold);
        if opacity == 0 || f32::from(opacity) < self.threshold + (2.0 * pattern(place) - 1.0) * leeway {
            return [0; 4];
        }
        // Thin paint becomes its full colour. Dim light stays dim, which is what shades a flame.
        let (paint, thinness) = (paint(pixel), f32::from(255 - opacity) / f32::from(opacity));
        let color =
            Rgb([0, 1, 2].map(|i| (f32::from(pixel[i]) + f32::from(paint[i]) * thinness).round() as u8));
        solid(self.matcher.as_mut().map_or(color, |matcher| matcher.color(color, place, self.dither)))
    }
}

pub(super) fn solid(Rgb([r, g, b]): Rgb) -> Pixel {
    [r, g, b, 255]
}
