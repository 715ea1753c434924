//! From a file's bytes to its text.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::syntax::place_of;
use crate::text::decode_unicode;
use crate::{Problem, limits};

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    if bytes.len() > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES >> 20;
        return Err(Problem::general(format!("the file is larger than the limit of {megabytes} MB")));
    }
    let (text, encoding, is_malformed) = decode_unicode(bytes);
    if encoding == UTF_8 && is_malformed {
        let problem = Problem::general("this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        let place = text.find(char::REPLACEMENT_CHARACTER).map(|offset| place_of(&text, offset));
        return Err(Problem { place, ..problem });
    }
    // UTF-32 reads as UTF-16 that is full of zeros.
    if encoding != UTF_8 && (is_malformed || text.contains('\0')) {
        return Err(Problem::general("this UTF-16 text is damaged; save the file as UTF-8"));
    }
    Ok(text)
}
