//! The engines' targets: their own particle systems, or a baked sheet, a recording or a bundle and the code that plays it.

use sparkloom_core::model::{AlphaMode, SheetLayout, Space};
use sparkloom_core::{Effect, Images, Plan};
use sparkloom_formats::{Exported, Report, SheetLayer, Target};
use sparkloom_render::Gpu;

use crate::Framing;
use crate::bake::Bake;
use crate::bundle::{self, ImageFormats};
use crate::error::{ExportError, Result};
use crate::measures::number;
use crate::pixels::Layer;
use crate::progress::Watcher;
use crate::recording;
use crate::run::Run;
use crate::sheet::{self, Sheet};

pub(crate) fn write(run: &mut Run<'_>, engine: Target) -> Result<()> {
    let (job, effect) = (run.job, run.effect);
    let refuse = |report: &Report| {
        if job.strict && !report.is_empty() { Err(ExportError::Lossy(report.clone())) } else { Ok(()) }
    };
    if effect.export.runtime && !engine.has_runtime() {
        run.report.warn(format!(
            "a runtime export is only for Godot, PixiJS and Phaser, and not for {}",
            engine.title()
        ));
    }
    if effect.export.recorded && engine != Target::Godot {
        run.report.warn(format!("a recording is only for Godot, and not for {}", engine.title()));
    }
    let exported = if job.target.uses_runtime(&effect.export) {
        bundle::write(
            run,
            if engine == Target::Godot { ImageFormats::AsTheyAre } else { ImageFormats::ForBrowsers },
        )?;
        sparkloom_formats::runtime_steps(effect, &job.name, engine, !repeats(effect, run.images)?)
    } else if job.target.records(&effect.export) {
        refuse(&sparkloom_formats::recording_report(effect))?;
        recording::record(effect, run.images, &job.name, &mut run.report, run.watcher)?
    } else if job.target.bakes(&effect.export) {
        refuse(&sparkloom_formats::sheet_report(effect))?;
        baked(run, engine)?
    } else {
        if effect.export.baked {
            run.report.warn(format!(
                "{} cannot play a baked sheet, so its native particles are exported instead",
                engine.title()
            ));
        }
        sparkloom_formats::export(effect, run.images, &job.name, engine)?
    };
    refuse(&exported.report)?;
    run.report.set_losses(&exported.report, engine);
    exported.files.iter().try_for_each(|file| run.files.write(&file.name, &file.bytes))
}

/// What an export would lose, without drawing or writing anything.
pub(crate) fn losses(effect: &Effect, images: &Images, engine: Target) -> Result<Report> {
    let target = crate::Target::Engine(engine);
    if target.uses_runtime(&effect.export) {
        return Ok(Report::default());
    }
    if target.records(&effect.export) {
        return Ok(sparkloom_formats::recording_report(effect));
    }
    if target.bakes(&effect.export) {
        return Ok(sparkloom_formats::sheet_report(effect));
    }
    Ok(sparkloom_formats::export(effect, images, "effect", engine)?.report)
}

/// Prepares to bake an effect as the engines' players need it.
pub(crate) fn bake(
    gpu: &Gpu,
    effect: &Effect,
    images: &Images,
    report: &mut crate::Report,
    watcher: &mut Watcher<'_>,
) -> Result<Bake> {
    let mut played = effect.clone();
    let settings = &mut played.export;
    // Two ordinary PNGs survive every engine's importer, where a premultiplied one does not.
    settings.alpha = if settings.pixel_art.is_some() { AlphaMode::Straight } else { AlphaMode::Split };
    settings.r#loop = repeats(effect, images)?;
    settings.distortion_layer = false;
    settings.scales.truncate(1);
    settings.sheet.layout = SheetLayout::Grid;
    settings.sheet.extrude = settings.sheet.extrude.max(1);
    let bake = match Bake::new(gpu, &played, images, watcher) {
        // Only we asked for a seamless loop, and one with a seam is better than none.
        Err(ExportError::Refused(cause)) if played.export.r#loop && !effect.export.r#loop => {
            report.warn(format!("the loop has a seam, since {cause}"));
            played.export.r#loop = false;
            Bake::new(gpu, &played, images, watcher)
        }
        other => other,
    }?;
    let enlargement = bake.scales()[0];
    let framing = bake.framing.scaled(enlargement);
    let (exact, shown) = (true_scale(effect, &framing, enlargement), scale(effect, &framing, enlargement));
    if (shown / exact - 1.0).abs() > 0.005 {
        let percent = shown / exact * 100.0;
        report.note(format!(
            "pixel art is shown at a whole scale, {shown} and not {}, so the effect is {percent:.0}% of its own size",
            number(exact)
        ));
    }
    Ok(bake)
}

/// How many of a game's pixels one of the sheet's covers, for a flat effect to keep its size however finely it was baked.
fn true_scale(effect: &Effect, framing: &Framing, enlargement: f64) -> f64 {
    if effect.space == Space::Flat { 1.0 / framing.pixels_per_unit() } else { 1.0 / enlargement }
}

/// At any scale but a whole number, the pixels of pixel art would differ in size.
fn scale(effect: &Effect, framing: &Framing, enlargement: f64) -> f64 {
    let exact = true_scale(effect, framing, enlargement);
    if effect.export.pixel_art.is_some() { exact.round().max(1.0) } else { exact }
}

/// Whether an engine plays the sheet round and round.
fn repeats(effect: &Effect, images: &Images) -> Result<bool> {
    Ok(effect.export.r#loop || Plan::new(effect, images)?.length().is_none())
}

fn baked(run: &mut Run<'_>, engine: Target) -> Result<Exported> {
    let (job, effect) = (run.job, run.effect);
    let bake = bake(&run.gpu()?, effect, run.images, &mut run.report, run.watcher)?;
    // Laid out otherwise than the `sheet` target's, which may share the folder.
    let sheets = sheet::write(run, bake, &format!("{}.baked", job.name))?;
    let Some(sheet) = sheets.first() else {
        return Err(ExportError::Refused("\"scales\" is empty; give at least one scale".to_owned()));
    };
    let played = describe(sheet, effect, repeats(effect, run.images)?);
    Ok(sparkloom_formats::export_sheet(effect, &played, &job.name, engine)?)
}

fn describe(sheet: &Sheet, effect: &Effect, loops: bool) -> sparkloom_formats::Sheet {
    let layer = |(index, layer): (usize, &Layer)| SheetLayer {
        pages: sheet.pages.iter().map(|page| page.files[index].image.clone()).collect(),
        is_added: *layer == Layer::Added,
    };
    let (mut pivot, is_pixel_art) = (sheet.framing.pivot(), effect.export.pixel_art.is_some());
    if is_pixel_art {
        // On the corner of a pixel, so that the sheet's pixels line up with the game's.
        for (share, side) in pivot.iter_mut().zip(sheet.framing.size.map(f64::from)) {
            *share = (*share * side).round() / side;
        }
    }
    sparkloom_formats::Sheet {
        layers: sheet.layers.iter().enumerate().map(layer).collect(),
        frames: sheet.cells.iter().map(|cell| (cell.page, [cell.rect.x, cell.rect.y])).collect(),
        frame_size: sheet.framing.size,
        pivot,
        scale: scale(effect, &sheet.framing, sheet.scale),
        fps: sheet.timeline.fps,
        loops,
        is_pixel_art,
    }
}
