//! An animated GIF.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frame, ImageDecoder, ImageError, Limits};
use sparkloom_core::files::read_limited;
use sparkloom_core::limits;

use super::Sheet;
use crate::numbers::round_to_digits;

/// `None` for a file that is no GIF, or has one frame.
pub(super) fn pack(file: &Path) -> Result<Option<Sheet>, String> {
    let bytes = read_limited(file, limits::IMAGE_BYTES).map_err(|problem| problem.to_string())?;
    let Ok(mut decoder) = GifDecoder::new(Cursor::new(&bytes)) else { return Ok(None) };
    decoder.set_limits(Limits::default()).map_err(|error| explain(&error))?;
    let size = decoder.dimensions();
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // A small file can hold any number of large frames, so each is kept only while a sheet could hold them all.
    let mut frames = Vec::new();
    for frame in decoder.into_frames() {
        Sheet::grid_for(frames.len() + 1, size.into())?;
        frames.push(frame.map_err(|error| explain(&error))?);
    }
    if frames.len() < 2 {
        return Ok(None);
    }
    let mut sheet = Sheet::new(stem, frames.len(), size.into())?;
    for (index, frame) in frames.iter().enumerate() {
        sheet.put(index, frame.buffer());
    }
    let seconds: f64 = frames.iter().map(seconds_shown).sum();
    Ok(Some(Sheet { fps: Some(round_to_digits(frames.len() as f64 / seconds, 4)), ..sheet }))
}

/// Browsers show a frame whose delay is 0 or 0.01 s for 0.1 s, and GIFs are made to look right in them.
fn seconds_shown(frame: &Frame) -> f64 {
    let seconds = Duration::from(frame.delay()).as_secs_f64();
    if seconds < 0.015 { 0.1 } else { seconds }
}

fn explain(error: &ImageError) -> String {
    let fault = if matches!(error, ImageError::Limits(_)) { "too large" } else { "damaged or cut short" };
    format!("the GIF is {fault}")
}
