//! The `gif` target. One palette serves every frame, so that still areas do not flicker.

use std::collections::BTreeSet;
use std::io::{self, Write};

use color_quant::NeuQuant;
use sparkloom_core::model::{AlphaMode, ExportSettings, Rgb};

use crate::Report;
use crate::bake::Bake;
use crate::bake::timing::within_fps;
use crate::error::{ExportError, Result, writing};
use crate::pixels::{Layer, PaletteMatcher};
use crate::png_file::stem;
use crate::progress::Watcher;
use crate::run::Run;
use crate::timeline::MAX_GIF_FPS;

/// One of a GIF's 256 colours is kept for clear pixels or the background.
const COLORS: usize = 255;
/// The longer side of the frames that the palette is chosen from.
const SAMPLE_SIDE: f64 = 128.0;
/// About the most pixels that the palette is chosen from.
const SAMPLES: usize = 200_000;

pub(crate) fn write(run: &mut Run<'_>) -> Result<()> {
    let settings = possible_settings(&run.effect.export, &mut run.report);
    let mut bake = run.bake(&settings)?;
    let palette = restrict_colors(&mut bake, run.watcher)?;
    let clear = settings.background.is_none().then_some(palette.len() as u8);
    let table: Vec<u8> = palette.iter().chain(clear.map(|_| &Rgb::BLACK)).flat_map(|color| color.0).collect();
    let (mut matcher, timeline) = (PaletteMatcher::new(palette), bake.timeline);
    for scale in bake.scales() {
        let name = format!("{}.gif", stem(&run.job.name, scale, Layer::Straight));
        let path = run.files.destination(&name);
        let failed = |error| match error {
            gif::EncodingError::Io(error) => writing(&path)(error),
            other => writing(&path)(io::Error::other(other)),
        };
        let [width, height] = bake.framing.scaled(scale).size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(run.files.create(&name)?, width, height, &table).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let measures = bake.run(scale, run.watcher, |index, layers| {
            let pixels = layers[0].as_chunks().0.iter();
            let indices = pixels.map(|&[r, g, b, a]| {
                clear.filter(|_| a == 0).unwrap_or_else(|| matcher.index(Rgb([r, g, b])))
            });
            let mut frame =
                gif::Frame::from_indexed_pixels(width, height, indices.collect::<Vec<_>>(), clear);
            frame.delay = timeline.delay(index, 100.0) as u16;
            frame.dispose = gif::DisposalMethod::Background;
            encoder.write_frame(&frame).map_err(failed)
        })?;
        encoder.into_inner().map_err(failed)?.flush().map_err(writing(&path))?;
        bake.report(measures, &mut run.report);
    }
    Ok(())
}

/// The nearest settings that a GIF can follow.
pub(crate) fn possible_settings(asked: &ExportSettings, report: &mut Report) -> ExportSettings {
    let settings =
        ExportSettings { alpha: AlphaMode::Straight, ..within_fps(asked, MAX_GIF_FPS, "GIF", report) };
    if asked.background.is_none() && asked.pixel_art.is_none() {
        report.note(
            "a GIF has no partial opacity, so soft edges are dithered; set a \"background\" to keep them \
             smooth"
                .to_owned(),
        );
    }
    settings
}

/// Chooses the palette, and makes the bake keep to it.
pub(crate) fn restrict_colors(bake: &mut Bake, watcher: &mut Watcher<'_>) -> Result<Vec<Rgb>> {
    let settings = bake.settings().clone();
    if let Some(art) = settings.pixel_art.as_ref().filter(|art| !art.palette.is_empty()) {
        if art.palette.len() > COLORS && settings.background.is_none() {
            let message = format!("a transparent GIF has room for {COLORS} colours; the palette has more");
            return Err(ExportError::Refused(message));
        }
        return Ok(art.palette.clone());
    }
    let longer = f64::from(bake.framing.size[0].max(bake.framing.size[1]));
    let scale = if settings.pixel_art.is_some() { 1.0 } else { (SAMPLE_SIDE / longer).min(1.0) };
    let (mut samples, each_frame) = (Vec::new(), SAMPLES / bake.timeline.frames as usize);
    bake.run(scale, watcher, |_, layers| {
        // Pixels too faint to be drawn, and the background, would use up the palette for nothing.
        let pixels = layers[0]
            .as_chunks()
            .0
            .iter()
            .filter(|&&[r, g, b, a]| a >= 8 && Some(Rgb([r, g, b])) != settings.background);
        let stride = pixels.clone().count().div_ceil(each_frame).max(1);
        samples.extend(pixels.step_by(stride).map(|&[r, g, b, _]| [r, g, b, 255]));
        Ok(())
    })?;
    let mut colors: BTreeSet<_> = samples.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    if colors.len() > COLORS {
        let network = NeuQuant::new(1, COLORS, samples.as_flattened());
        colors = network.color_map_rgb().as_chunks().0.iter().copied().collect();
    }
    colors.extend(settings.background.or(colors.is_empty().then_some(Rgb::BLACK)).map(|color| color.0));
    let palette: Vec<_> = colors.into_iter().map(Rgb).collect();
    bake.finish.restrict(palette.clone());
    Ok(palette)
}
