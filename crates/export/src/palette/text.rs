//! Palettes with a colour on each line: GIMP's, JASC's, Paint.NET's and plain lists of hex codes.

use sparkloom_core::model::Rgb;
use sparkloom_core::plural::counted;

use super::{Entry, solid};

/// What DOS programs end a text file with.
const END_OF_FILE: char = '\u{1a}';

/// A line that is not blank, with its number.
type Line<'a> = (usize, &'a str);

/// Whether it has lines and no other control characters, which the bytes of a colour table hardly ever do.
pub(super) fn is_text(text: &str) -> bool {
    let is_binary = |c: char| c.is_control() && !c.is_whitespace() && c != END_OF_FILE;
    let has_lines = text.contains(['\n', '\r']) || text.is_ascii();
    !text.contains(is_binary) && has_lines
}

pub(super) fn parse(text: &str) -> Result<Vec<Entry>, String> {
    let text = text.replace("\r\n", "\n");
    let trimmed = text
        .split(['\n', '\r'])
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == END_OF_FILE));
    let lines: Vec<_> = (1..).zip(trimmed).filter(|(_, line)| !line.is_empty()).collect();
    match &lines[..] {
        [(_, first), rest @ ..] if first.eq_ignore_ascii_case("GIMP Palette") => gimp(rest),
        [(_, first), rest @ ..] if first.eq_ignore_ascii_case("JASC-PAL") => jasc(rest),
        all => hex_list(all),
    }
}

/// After the numbers comes a name. Aseprite adds a header line to say that there are four numbers.
fn gimp(lines: &[Line<'_>]) -> Result<Vec<Entry>, String> {
    let is_channels = |line: &str| starts_with(line, "channels:");
    let has_alpha = lines.iter().any(|(_, line)| is_channels(line) && line.to_lowercase().contains("rgba"));
    let is_header = |line: &str| {
        is_channels(line) || ["#", "name:", "columns:"].iter().any(|start| starts_with(line, start))
    };
    lines.iter().filter(|(_, line)| !is_header(line)).map(|&line| decimal(line, has_alpha)).collect()
}

/// A version and a count come first. Aseprite writes a fourth number where a palette has opacities.
fn jasc(lines: &[Line<'_>]) -> Result<Vec<Entry>, String> {
    let [_version, count, colors @ ..] = lines else { return Err("the file is cut short".to_owned()) };
    let count: usize = count.1.parse().map_err(|_| is_not(*count, "a number of colours"))?;
    let colors: Vec<_> = colors.iter().filter(|(_, line)| !line.starts_with(['#', ';'])).collect();
    if colors.len() < count {
        return Err(format!(
            "the file is cut short: it has {} of its {}",
            colors.len(),
            counted(count, "colour")
        ));
    }
    colors[..count].iter().map(|&&line| decimal(line, true)).collect()
}

fn decimal(line: Line<'_>, may_have_alpha: bool) -> Result<Entry, String> {
    let mut numbers = line.1.split_whitespace().map(|word| word.parse().ok());
    let [Some(r), Some(g), Some(b), alpha] = std::array::from_fn(|_| numbers.next().flatten()) else {
        return Err(is_not(line, "three numbers from 0 to 255"));
    };
    Ok([r, g, b, alpha.filter(|_| may_have_alpha).unwrap_or(u8::MAX)])
}

fn hex_list(lines: &[Line<'_>]) -> Result<Vec<Entry>, String> {
    let is_comment = |line: &str| [";", "//", "# "].iter().any(|start| line.starts_with(start));
    let codes: Vec<_> =
        lines.iter().filter(|(_, line)| !is_comment(line)).map(|&line| (line, code_of(line.1))).collect();
    // Of eight digits, Paint.NET has the opacity first and CSS has it last. Most entries are solid, which tells them apart.
    let solid_at = |at: usize| {
        let digits =
            codes.iter().map(|(_, code)| code.trim_start_matches('#')).filter(|digits| digits.len() == 8);
        digits
            .filter(|digits| digits.get(at..at + 2).is_some_and(|pair| pair.eq_ignore_ascii_case("ff")))
            .count()
    };
    let is_paint_net =
        lines.iter().any(|(_, line)| is_comment(line) && line.to_lowercase().contains("paint.net"));
    let is_css = codes.iter().any(|(_, code)| code.starts_with('#'));
    let is_alpha_first = is_paint_net || solid_at(0) > solid_at(6) || (solid_at(0) == solid_at(6) && !is_css);
    let entry = |&(line, code): &(Line<'_>, &str)| {
        hex_entry(code, is_alpha_first).ok_or_else(|| is_not(line, "a colour such as ff6400"))
    };
    codes.iter().map(entry).collect()
}

/// Without a comment after it, or what a list in a program has round it.
fn code_of(line: &str) -> &str {
    line.split(';').next().unwrap_or(line).trim_end().trim_end_matches(',').trim_start_matches("0x")
}

fn hex_entry(code: &str, is_alpha_first: bool) -> Option<Entry> {
    let digits = code.trim_start_matches('#');
    if digits.len() != 8 {
        return Rgb::parse(code).map(|color| solid(color.0));
    }
    let word = u32::from_str_radix(digits, 16).ok()?;
    Some(if is_alpha_first { word.rotate_left(8) } else { word }.to_be_bytes())
}

fn starts_with(line: &str, start: &str) -> bool {
    line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
}

fn is_not((number, line): Line<'_>, wanted: &str) -> String {
    let start: String = line.chars().take(40).collect();
    format!("line {number}: {start:?} is not {wanted}")
}
