//! Hard pixels in few colours.

use image::{GrayImage, Luma, RgbaImage};
use sparkloom_core::model::{PixelArt, Rgb};

use super::alpha::paint;
use super::matcher::{PaletteMatcher, pattern};
use super::{Pixel, map};

/// A pixel is of paint if its coverage accounts for this share of its brightness.
const LEAST_PAINT: f32 = 0.75;

/// Turns premultiplied pictures into pixel art.
pub(super) struct Pixelator {
    matcher: Option<PaletteMatcher>,
    dither: f32,
    /// Out of 255.
    threshold: f32,
    /// Out of 255.
    stipple: f32,
    strays: usize,
    outline: Option<Pixel>,
    behind: Pixel,
}

impl Pixelator {
    pub(super) fn new(art: &PixelArt, background: Option<Rgb>) -> Self {
        let mut matcher = (!art.palette.is_empty()).then(|| PaletteMatcher::new(art.palette.clone()));
        let mut on_palette =
            |color| solid(matcher.as_mut().map_or(color, |matcher| matcher.color(color, [0; 2], 0.0)));
        let (outline, behind) = (art.outline.map(&mut on_palette), background.map_or([0; 4], on_palette));
        Self {
            matcher,
            dither: art.dither as f32,
            threshold: art.threshold as f32 * 255.0,
            stipple: art.stipple as f32 * 255.0,
            strays: art.strays as usize,
            outline,
            behind,
        }
    }

    pub(super) fn apply(&mut self, picture: &RgbaImage) -> RgbaImage {
        let mut hard = map(picture, |pixel, place| self.harden(pixel, place));
        remove_strays(&mut hard, self.strays);
        // An outline would fill the gaps in a stipple.
        let solid = GrayImage::from_fn(hard.width(), hard.height(), |x, y| {
            Luma([u8::from(hard[(x, y)][3] > 0 && !self.is_faint(picture, [x, y]))])
        });
        let is_solid = |x, y| solid.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] > 0);
        map(&hard, |pixel, [x, y]| {
            let neighbours = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            // In quarters, which are the patterns that stay regular.
            let density = || (f32::from(picture[(x, y)][3]) / 64.0).round().clamp(1.0, 3.0) / 4.0;
            match self.outline {
                _ if pixel[3] > 0 && (is_solid(x, y) || pattern([x, y]) < density()) => pixel,
                Some(outline) if neighbours.iter().any(|&(x, y)| is_solid(x, y)) => outline,
                _ => self.behind,
            }
        })
    }

    /// Whether a pixel is of thin paint. Added light is not, and nor is the soft edge of something solid.
    fn is_faint(&self, picture: &RgbaImage, [x, y]: [u32; 2]) -> bool {
        let is_thin = |pixel: Pixel| pixel.into_iter().all(|channel| f32::from(channel) < self.stipple);
        let [r, g, b, a] = picture[(x, y)].0;
        is_thin([r, g, b, a])
            && f32::from(a) >= LEAST_PAINT * f32::from(r.max(g).max(b))
            && around(picture, [x, y]).all(|[x, y]| is_thin(picture[(x, y)].0))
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

/// A pixel and those that touch it, at a side or a corner.
fn around(picture: &RgbaImage, [x, y]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + use<> {
    let (width, height) = picture.dimensions();
    (y.saturating_sub(1)..(y + 2).min(height))
        .flat_map(move |y| (x.saturating_sub(1)..(x + 2).min(width)).map(move |x| [x, y]))
}

/// Clears each patch of solid pixels that has no more than `largest` of them.
fn remove_strays(picture: &mut RgbaImage, largest: usize) {
    let (width, height) = picture.dimensions();
    for start in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).filter(|_| largest > 0) {
        let is_solid = |&[x, y]: &[u32; 2]| picture[(x, y)][3] > 0;
        let (mut patch, mut next) = (Vec::from_iter(Some(start).filter(is_solid)), 0);
        while next < patch.len() && patch.len() <= largest {
            for place in around(picture, patch[next]).filter(is_solid) {
                patch.extend((!patch.contains(&place)).then_some(place));
            }
            next += 1;
        }
        if patch.len() <= largest {
            for [x, y] in patch {
                picture[(x, y)].0 = [0; 4];
            }
        }
    }
}

pub(super) fn solid(Rgb([r, g, b]): Rgb) -> Pixel {
    [r, g, b, 255]
}
