//! What is done to a frame between the renderer and the file.

use image::RgbaImage;
use sparkloom_core::model::{AlphaMode, ExportSettings, Rgb};

use super::alpha::{Layer, light, paint, straighten};
use super::matcher::{PaletteMatcher, pattern};
use super::pixel_art::{Pixelator, solid};
use super::{Pixel, map};

/// Turns the renderer's premultiplied pictures into the layers that are written.
pub(crate) struct Finish {
    mode: AlphaMode,
    pixelator: Option<Pixelator>,
    /// For a format with a palette and no partial opacity.
    few_colors: Option<PaletteMatcher>,
    /// Whether a bake adds a last layer, of distortion's offsets.
    pub(crate) has_offsets: bool,
}

impl Finish {
    pub(crate) fn new(settings: &ExportSettings) -> Self {
        let pixelator = settings.pixel_art.as_ref().map(|art| Pixelator::new(art, settings.background));
        // Where no pixel is partly clear, every mode holds the same thing.
        let is_hard = pixelator.is_some() || settings.background.is_some();
        Self {
            mode: if is_hard { AlphaMode::Straight } else { settings.alpha },
            pixelator,
            few_colors: None,
            has_offsets: false,
        }
    }

    /// From now on, gives only these colours, solid or clear. The mode must be straight.
    pub(crate) fn restrict(&mut self, palette: Vec<Rgb>) {
        self.few_colors = Some(PaletteMatcher::new(palette));
    }

    /// What each frame's pictures are, in the order that they are drawn.
    pub(crate) fn layers(&self) -> &'static [Layer] {
        let all: &[_] = match self.mode {
            AlphaMode::Premultiplied => &[Layer::Premultiplied, Layer::Offsets],
            AlphaMode::Split => &[Layer::Straight, Layer::Added, Layer::Offsets],
            _ => &[Layer::Straight, Layer::Offsets],
        };
        &all[..all.len() - usize::from(!self.has_offsets)]
    }

    /// Whether a layer's clear pixels should take their neighbours' colours, for smooth filtering.
    pub(crate) fn bleeds(&self, layer: Layer) -> bool {
        matches!(layer, Layer::Straight | Layer::Added) && self.pixelator.is_none()
    }

    pub(crate) fn apply(&mut self, picture: &RgbaImage) -> Vec<RgbaImage> {
        let straight = |part: fn(Pixel) -> Pixel| map(picture, |pixel, _| straighten(part(pixel)));
        let single = match (&mut self.pixelator, self.mode) {
            (Some(pixelator), _) => pixelator.apply(picture),
            (None, AlphaMode::Premultiplied) => picture.clone(),
            (None, AlphaMode::Split) => return vec![straight(paint), straight(light)],
            (None, _) => map(picture, |pixel, _| straighten(pixel)),
        };
        let Some(matcher) = &mut self.few_colors else { return vec![single] };
        let dither = if self.pixelator.is_some() { 0.0 } else { 1.0 };
        vec![map(&single, |[r, g, b, a], place| {
            let is_solid = f32::from(a) > pattern(place) * 255.0;
            if is_solid { solid(matcher.color(Rgb([r, g, b]), place, dither)) } else { [0; 4] }
        })]
    }

    /// The layer of offsets, from the renderer's picture of them. Where nothing is shifted, it says so in its
    /// colour too.
    pub(crate) fn offsets(picture: &RgbaImage) -> RgbaImage {
        map(picture, |pixel, _| if pixel[3] == 0 { [128, 128, 0, 0] } else { straighten(pixel) })
    }

    /// What drawing a frame's layers amounts to, as one premultiplied picture.
    pub(crate) fn flatten(&self, layers: &[RgbaImage]) -> RgbaImage {
        let mut flat = RgbaImage::new(layers[0].width(), layers[0].height());
        for (kind, layer) in self.layers().iter().zip(layers) {
            for (sum, pixel) in flat.as_chunks_mut::<4>().0.iter_mut().zip(layer.as_chunks().0) {
                let pixel = kind.premultiply(*pixel);
                *sum = [0, 1, 2, 3].map(|channel| sum[channel].saturating_add(pixel[channel]));
            }
        }
        flat
    }

    /// How a picture from the renderer will look in the end, premultiplied.
    pub(crate) fn shown(&mut self, picture: &RgbaImage) -> RgbaImage {
        let layers = self.apply(picture);
        self.flatten(&layers)
    }
}
