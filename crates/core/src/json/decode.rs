//! From a file's bytes to its text.

use std::borrow::Cow;

use super::syntax::place_of;
use crate::{Problem, limits};

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    if bytes.len() > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES >> 20;
        return Err(Problem::general(format!("the file is larger than the limit of {megabytes} MB")));
    }
    // JSON starts with an ASCII character, so a zero byte gives away UTF-16 that has no mark.
    match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=0x7f, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=0x7f, ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let problem = Problem::general("this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        Problem { place: Some(place_of(&before, before.len())), ..problem }
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, Problem> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|text| rest.is_empty() && !text.contains('\0'));
    text.map(Cow::Owned)
        .ok_or_else(|| Problem::general("this is not whole UTF-16 text; save the file as UTF-8"))
}
