//! A palette that is taken from an effect's own pictures.

use quantette::deps::palette::Srgb;
use quantette::{PaletteSize, Pipeline, QuantizeMethod};
use sparkloom_core::model::{PixelArt, Rgb};
use sparkloom_core::{Effect, Images};
use sparkloom_render::Gpu;

use crate::error::{ExportError, Result};
use crate::progress::Watcher;
use crate::{Preview, Target};

/// The colours that best stand for an effect's pixel art, from dark to light. There are at most `count`.
pub fn palette_from_effect(
    gpu: &Gpu,
    effect: &Effect,
    images: &Images,
    count: u16,
    watcher: &mut Watcher<'_>,
) -> Result<Vec<Rgb>> {
    let mut effect = effect.clone();
    let art = effect.export.pixel_art.take().unwrap_or_default();
    (effect.export.pixel_art, effect.export.background) =
        (Some(PixelArt { palette: Vec::new(), outline: None, ..art }), None);
    let preview = Preview::new(gpu, &effect, images, Target::Frames, watcher)?;
    let pixels = preview
        .frames
        .iter()
        .flat_map(|frame| frame.as_chunks::<4>().0)
        .filter(|[.., alpha]| *alpha == u8::MAX);
    let pixels: Vec<_> = pixels.map(|&[r, g, b, _]| Srgb::new(r, g, b)).collect();
    let pipeline = Pipeline::new()
        .palette_size(PaletteSize::from_u16_clamped(count))
        .quantize_method(QuantizeMethod::kmeans());
    let input = pipeline.input_slice(&pixels).map_err(|_| {
        ExportError::Refused("the effect has no solid pixel to take a colour from".to_owned())
    })?;
    let mut colors: Vec<_> =
        input.output_srgb8_palette().iter().map(|color| Rgb([color.red, color.green, color.blue])).collect();
    colors.sort_by_key(|&Rgb([r, g, b])| (2 * u32::from(r) + 7 * u32::from(g) + u32::from(b), [r, g, b]));
    colors.dedup();
    Ok(colors)
}
