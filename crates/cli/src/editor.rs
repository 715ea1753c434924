//! `sparkloom [FILE...]`: opens the editor.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use crate::output::{Usage, WITHOUT_GPU};

pub(crate) fn open(files: Vec<PathBuf>) -> Result<()> {
    // A bare word that names no file is far more likely a mistyped command.
    let first = files.first().filter(|file| file.file_stem() == Some(file.as_os_str()) && !file.exists());
    if let Some(word) = first {
        let word = word.display();
        bail!(Usage(format!(
            "\"{word}\" is neither a command nor a file; `sparkloom --help` lists the commands"
        )));
    }
    if !has_display() {
        bail!(
            "the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. \
             Every command in `sparkloom --help` works without one; {WITHOUT_GPU}"
        );
    }
    sparkloom_editor::run(files).map_err(|error| anyhow!("{error}\nnote: {WITHOUT_GPU}"))
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
