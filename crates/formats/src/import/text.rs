//! Text and numbers as other tools, and other countries' computers, write them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use sparkloom_core::text::unmarked_utf16;

use crate::error::{Parsed, fault};

/// No system has a longer path.
pub(crate) const LONGEST_PATH: usize = 4096;

/// A file's text, with `\n` for every line end and no padding round it; and the encoding that it was in.
pub(crate) fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let encoding = unmarked_utf16(bytes).unwrap_or_else(|| match detected(bytes) {
        // Editors save as UTF-8 without changing what the declaration says.
        encoding if encoding == UTF_8 => encoding,
        legacy => declared(bytes).unwrap_or(legacy),
    });
    // A byte-order mark overrides that.
    let (text, encoding, _) = encoding.decode(bytes);
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || ['\u{feff}', '\u{fffd}'].contains(&c);
    (text.trim_matches(is_padding).replace("\r\n", "\n").replace('\r', "\n"), encoding)
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// The legacy encoding that an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(bytes.trim_ascii_start());
    let Event::Decl(declaration) = reader.read_event().ok()? else { return None };
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?;
    (encoding.output_encoding() != UTF_8).then_some(encoding)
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
pub(crate) fn ambiguous_number(text: &str) -> Option<&str> {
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
