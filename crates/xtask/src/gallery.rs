//! Pictures of the presets.

use std::ffi::OsString;

use anyhow::Result;

use crate::{shell, system};

/// Runs the render crate's `gallery` example, which keeps wgpu out of this program's own build.
pub(crate) fn gallery(arguments: &[OsString]) -> Result<()> {
    system::install(system::DRAWING)?;
    let mut example = shell::program("--example", "gallery")?;
    if arguments.is_empty() {
        example.arg(shell::root().join("assets/gallery.png"));
    }
    shell::run(example.args(arguments))
}
