//! Palette files.

use std::path::Path;

use sparkloom_core::model::Rgb;
use sparkloom_core::{Image, files, limits};

use crate::error::{ExportError, Result};

/// The most colours that a palette may have.
const MAX_COLORS: usize = 256;

/// Reads the colours of a `.hex` list, a GIMP `.gpl` palette or an image, told apart by content.
pub fn read_palette(path: &Path) -> Result<Vec<Rgb>> {
    let bytes = files::read_limited(path, limits::FILE_BYTES as u64)?;
    parse(&bytes).map_err(|message| ExportError::Refused(format!("{}: {message}", path.display())))
}

fn parse(bytes: &[u8]) -> Result<Vec<Rgb>, String> {
    // Only names and comments can be outside ASCII, so a wrong guess at an encoding harms no colour.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if image::guess_format(bytes).is_ok() || text.contains('\0') {
        let image = Image::decode(bytes).map_err(|problem| problem.to_string())?;
        let visible = image.rgba().as_chunks::<4>().0.iter().filter(|[.., alpha]| *alpha > 0);
        return distinct(visible.map(|&[r, g, b, _]| Ok(Rgb([r, g, b]))));
    }
    let text = text.replace("\r\n", "\n");
    let lines =
        text.split(['\n', '\r']).map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}'));
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
    let is_gimp = lines.next_if(|(_, line)| line.eq_ignore_ascii_case("GIMP Palette")).is_some();
    distinct(lines.filter_map(|(number, line)| {
        let (color, wanted) = if is_gimp {
            (gimp_line(line)?, "three numbers from 0 to 255")
        } else {
            (hex_line(line)?, "a colour such as ff6400")
        };
        let start: String = line.chars().take(40).collect();
        Some(color.ok_or_else(|| format!("line {number}: {start:?} is not {wanted}")))
    }))
}

/// `None` for a line that is not meant to be a colour; otherwise its colour, if it is valid.
#[expect(clippy::option_option, reason = "the two levels are told apart above")]
fn gimp_line(line: &str) -> Option<Option<Rgb>> {
    let lower = line.to_lowercase();
    if ["#", "name:", "columns:", "channels:"].iter().any(|start| lower.starts_with(start)) {
        return None;
    }
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    let mut next = || numbers.next().flatten();
    Some(next().and_then(|r| Some(Rgb([r, next()?, next()?]))))
}

/// As [`gimp_line`].
#[expect(clippy::option_option, reason = "the two levels are told apart above")]
fn hex_line(line: &str) -> Option<Option<Rgb>> {
    let is_comment = [";", "//", "# "].iter().any(|start| line.starts_with(start));
    (!is_comment).then(|| Rgb::parse(line.trim_end_matches([',', ';']).trim_start_matches("0x")))
}

/// Each colour once, in the order of first appearance.
fn distinct(colors: impl Iterator<Item = Result<Rgb, String>>) -> Result<Vec<Rgb>, String> {
    let (mut palette, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for color in colors {
        let color = color?;
        if seen.insert(color) {
            palette.push(color);
        }
        if palette.len() > MAX_COLORS {
            return Err(format!("there are more colours than a palette's limit of {MAX_COLORS}"));
        }
    }
    if palette.is_empty() { Err("there are no colours in it".to_owned()) } else { Ok(palette) }
}
