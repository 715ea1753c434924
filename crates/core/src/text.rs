//! Which form of Unicode a text file is in.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The UTF-16 that a file is in although it has no byte-order mark, if it is. Every format that Sparkloom reads
/// begins with an ASCII character, whose other byte is then zero. No encoding library looks for this.
pub fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A UTF-8 or UTF-16 file's text, its encoding, and whether any of it was malformed.
///
/// `Encoding::decode` would link in the tables of every legacy encoding, which add a fifth to the npm package.
pub fn decode_unicode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((unmarked_utf16(bytes).unwrap_or(UTF_8), 0));
    if encoding == UTF_8 {
        let text = String::from_utf8_lossy(&bytes[mark..]);
        let is_malformed = matches!(text, Cow::Owned(_));
        return (text, encoding, is_malformed);
    }
    let (pairs, odd) = bytes[mark..].as_chunks();
    let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let mut is_malformed = !odd.is_empty();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(|character| {
        is_malformed |= character.is_err();
        character.unwrap_or(char::REPLACEMENT_CHARACTER)
    });
    (characters.collect(), encoding, is_malformed)
}
