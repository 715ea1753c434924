//! Tests that have one of the manual's pictures on their screen, and save it for `cargo xtask pictures`.

use std::path::PathBuf;

/// Where to save the picture `name`, if pictures are being made.
pub fn picture_path(name: &str) -> Option<PathBuf> {
    std::env::var_os("SPARKLOOM_PICTURES").map(|folder| PathBuf::from(folder).join(format!("{name}.png")))
}
