//! Text and numbers as other tools, and other countries' computers, write them.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use crate::error::{Parsed, fault};

/// No system has a longer path.
pub(crate) const LONGEST_PATH: usize = 4096;
/// The code pages that are tried when a name is not UTF-8, the likeliest first.
pub(super) const LEGACY_CODE_PAGES: [&Encoding; 4] = [WINDOWS_1252, WINDOWS_1251, SHIFT_JIS, GBK];

/// A file's text, with `\n` for every line end and no padding round it.
pub(super) fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => declared(bytes).unwrap_or_else(|| guessed(bytes)),
    };
    // A byte-order mark overrides the guess.
    let (text, ..) = encoding.decode(bytes);
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || ['\u{feff}', '\u{fffd}'].contains(&c);
    text.trim_matches(is_padding).replace("\r\n", "\n").replace('\r', "\n")
}

/// The legacy encoding that an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).into_owned();
    let label = head.split_once("encoding=")?.1.split(['"', '\'']).nth(1)?;
    let encoding = Encoding::for_label(label.as_bytes())?;
    (encoding.output_encoding() != encoding_rs::UTF_8).then_some(encoding)
}

/// Western words have an accent here and there; Cyrillic ones have nothing but high bytes.
fn guessed(bytes: &[u8]) -> &'static Encoding {
    let has_run = bytes.windows(3).any(|run| run.iter().all(|&byte| byte >= 0xc0));
    if has_run { WINDOWS_1251 } else { WINDOWS_1252 }
}

/// The other things that a name could have been, had its file been in another code page.
pub(super) fn respellings(name: &str) -> Vec<String> {
    let mut spellings = vec![name.to_owned()];
    for read_as in [WINDOWS_1252, WINDOWS_1251] {
        if let (bytes, _, false) = read_as.encode(name) {
            spellings.extend(LEGACY_CODE_PAGES.map(|page| page.decode(&bytes).0.into_owned()));
        }
    }
    spellings.dedup();
    spellings
}

/// A finite number, with a decimal point or comma. `field` is for the message.
pub(crate) fn number(text: &str, field: &str) -> Parsed<f64> {
    match text.trim().replace(',', ".").replace('−', "-").parse::<f64>() {
        Ok(number) if number.abs() <= f64::from(f32::MAX) => Ok(number),
        _ => fault!("{field} is {:?}, which is not a number", excerpt(text)),
    }
}

/// A switch, as a word or a number.
pub(crate) fn switch(text: &str, field: &str) -> Parsed<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" => Ok(true),
        "false" | "no" => Ok(false),
        other => match number(other, field) {
            Ok(number) => Ok(number != 0.0),
            Err(_) => fault!("{field} is {:?}, which is neither true nor false", excerpt(text)),
        },
    }
}

/// The first value that is written like `1,500`: one and a half to some, and fifteen hundred to others.
pub(super) fn ambiguous_number(text: &str) -> Option<&str> {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    text.split(['"', '\'', '<', '>', ':', '\n']).map(str::trim).find(|value| {
        value.trim_start_matches('-').split_once(',').is_some_and(|(whole, part)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && part.len() == 3
                && digits(whole)
                && digits(part)
        })
    })
}

/// Enough of a text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}
