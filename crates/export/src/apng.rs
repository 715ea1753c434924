//! The `apng` target: an animated PNG.

use std::fs::File;
use std::io::{self, BufWriter};

use image::RgbaImage;
use sparkloom_core::model::ExportSettings;

use crate::Report;
use crate::bake::timing::within_fps;
use crate::error::{Result, writing};
use crate::png_file::{self, stem};
use crate::run::Run;
use crate::timeline::MAX_APNG_FPS;

/// Delays are counted in these parts of a second, which divide every usual frame rate.
const DELAY_UNITS: u16 = 60_000;

type Writer = png::Writer<BufWriter<File>>;

pub(crate) fn write(run: &mut Run<'_>) -> Result<()> {
    let settings = possible_settings(&run.effect.export, &mut run.report);
    let mut bake = run.bake(&settings)?;
    let timeline = bake.timeline;
    for scale in bake.scales() {
        let mut writers = Vec::new();
        for &layer in bake.finish.layers() {
            let name = format!("{}.apng", stem(&run.job.name, scale, layer));
            let path = run.files.destination(&name);
            let writer = begin(run.files.create(&name)?, bake.framing.scaled(scale).size, timeline.frames);
            writers.push((writer.map_err(writing(&path))?, path));
        }
        let measures = bake.run(scale, run.watcher, |index, layers| {
            let delay = timeline.delay(index, DELAY_UNITS.into()) as u16;
            let mut pairs = writers.iter_mut().zip(&layers);
            pairs.try_for_each(|((writer, path), layer)| add(writer, layer, delay).map_err(writing(path)))
        })?;
        for (writer, path) in writers {
            writer.finish().map_err(|error| writing(&path)(error.into()))?;
        }
        bake.report(measures, &mut run.report);
    }
    Ok(())
}

/// The nearest settings that browsers play as they are meant.
pub(crate) fn possible_settings(asked: &ExportSettings, report: &mut Report) -> ExportSettings {
    within_fps(asked, MAX_APNG_FPS, "APNG", report)
}

fn begin(file: BufWriter<File>, size: [u32; 2], frames: u32) -> io::Result<Writer> {
    let mut encoder = png_file::encoder(file, size);
    // No count of plays means for ever.
    encoder.set_animated(frames, 0)?;
    Ok(encoder.write_header()?)
}

fn add(writer: &mut Writer, frame: &RgbaImage, delay: u16) -> io::Result<()> {
    writer.set_frame_delay(delay, DELAY_UNITS)?;
    Ok(writer.write_image_data(frame)?)
}
