//! Which form of Unicode a text file is in.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The UTF-16 that a file is in although it has no byte-order mark, if it is. Every format that Sparkloom reads
/// begins with an ASCII character, whose other byte is then zero. No encoding library looks for this.
pub fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}
