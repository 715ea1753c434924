//! Palette files, as paint programs export them and as people download them.
//!
//! A baked pixel is either solid or clear, so an entry that a file marks as fully transparent is no colour,
//! and is left out. One that is partly transparent counts as solid.

mod binary;
mod builtin;
mod text;

use std::path::Path;

use sparkloom_core::model::Rgb;
use sparkloom_core::{Image, files, limits};

pub use builtin::BuiltinPalette;

use crate::error::{ExportError, Result};

/// The endings that palette files usually have, besides those of images.
pub const PALETTE_EXTENSIONS: &[&str] = &["hex", "txt", "gpl", "pal", "act", "aco", "ase", "aseprite", "col"];

/// The forms that [`read_palette`] reads.
pub const PALETTE_FORMS: &str = "a .hex list, Paint.NET .txt, GIMP .gpl, JASC or RIFF .pal, \
    Adobe .act, .aco or .ase, an Aseprite file, or an image such as a PNG";

/// The most colours that a palette may have.
const MAX_COLORS: usize = 256;

/// Red, green, blue and opacity.
type Entry = [u8; 4];

/// Reads the colours of a palette in one of [`PALETTE_FORMS`], told apart by content.
pub fn read_palette(path: &Path) -> Result<Vec<Rgb>> {
    let bytes = files::read_limited(path, limits::FILE_BYTES as u64)?;
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let may_be_vga = ending == "col" || ending == "pal";
    parse(&bytes, may_be_vga).map_err(|cause| {
        ExportError::Refused(format!("{}: {cause}. A palette can be {PALETTE_FORMS}", path.display()))
    })
}

fn parse(bytes: &[u8], may_be_vga: bool) -> Result<Vec<Rgb>, String> {
    if let Some(entries) = binary::parse(bytes) {
        return distinct(&entries?);
    }
    // Only names and comments can be outside ASCII, so a wrong guess at an encoding harms no colour.
    let encoding = sparkloom_core::text::unmarked_utf16(bytes).unwrap_or(encoding_rs::UTF_8);
    let (text, ..) = encoding.decode(bytes);
    if text::is_text(&text) {
        return distinct(&text::parse(&text)?);
    }
    match Image::decode(bytes) {
        Ok(image) => distinct(image.rgba().as_chunks().0),
        // A bare table has no signature, and can begin like anything else, so it is tried last.
        Err(problem) => distinct(&binary::color_table(bytes, may_be_vga).ok_or(problem.message)?),
    }
}

/// Each colour that is not clear, once, in the order of first appearance.
fn distinct(entries: &[Entry]) -> Result<Vec<Rgb>, String> {
    let (mut palette, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for &[r, g, b, _] in entries.iter().filter(|[.., alpha]| *alpha > 0) {
        if seen.insert([r, g, b]) {
            palette.push(Rgb([r, g, b]));
        }
        if palette.len() > MAX_COLORS {
            return Err(format!("there are more colours than a palette's limit of {MAX_COLORS}"));
        }
    }
    if palette.is_empty() { Err("the palette has no colours".to_owned()) } else { Ok(palette) }
}

fn solid([r, g, b]: [u8; 3]) -> Entry {
    [r, g, b, u8::MAX]
}
