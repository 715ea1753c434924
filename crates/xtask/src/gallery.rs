//! Pictures of the presets.

use std::ffi::OsString;

use anyhow::Result;

use crate::{shell, system};

/// Runs the render crate's `gallery` example, which keeps wgpu out of this program's own build.
pub(crate) fn gallery(arguments: &[OsString]) -> Result<()> {
    system::install(system::DRAWING)?;
    shell::run(&mut shell::cargo(&["build", "--locked", "--workspace", "--example", "gallery"]))?;
    let mut example = std::process::Command::new(shell::target_dir()?.join("debug/examples/gallery"));
    if arguments.is_empty() {
        example.arg(shell::root().join("assets/gallery.png"));
    }
    shell::run(example.args(arguments))
}
