//! The marks by which the engines' own files are known.

use std::io::Read;

use flate2::read::GzDecoder;

pub(crate) const UNITY_BINARY: &str = "this is a binary Unity file; in Unity's Project Settings > Editor, set Asset Serialization to \
    Force Text, and import the text file that it then saves";

/// Whether a file is a prefab or a scene, and not a material or another asset.
pub(crate) fn has_unity_objects(text: &str) -> bool {
    text.contains("--- !u!1 ") || text.contains("--- !u!1001 ")
}

/// Whether this is the start of a gzipped tar.
pub(super) fn is_unity_package(head: &[u8]) -> bool {
    let mut header = [0; 512];
    head.starts_with(&[0x1f, 0x8b]) && GzDecoder::new(head).read_exact(&mut header).is_ok() && {
        // Old archives lack tar's own mark, and begin with a GUID's folder.
        header[257..262] == *b"ustar" || header[2..32].iter().all(u8::is_ascii_hexdigit)
    }
}

/// Its third big-endian number is the version of the layout, and Unity's own version follows the header.
pub(super) fn is_unity_binary(bytes: &[u8]) -> bool {
    let Some([0, 0, 0, layout @ 9..=40]) = bytes.get(8..12) else { return false };
    let version = bytes.get(if *layout < 22 { 20 } else { 48 }..).unwrap_or_default();
    version.first().is_some_and(u8::is_ascii_digit) && version.iter().take(5).any(|&byte| byte == b'.')
}

pub(super) fn is_godot_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RSRC") || bytes.starts_with(b"RSCC")
}
