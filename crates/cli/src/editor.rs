//! `sparkloom [FILE...]`: opens the editor.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use crate::output::{Usage, WITHOUT_GPU};
use crate::platform;

pub(crate) fn open(files: Vec<PathBuf>) -> Result<()> {
    // A bare word that names no file is far more likely a mistyped command.
    let first = files.first().filter(|file| file.file_stem() == Some(file.as_os_str()) && !file.exists());
    if let Some(word) = first {
        let word = word.display();
        bail!(Usage(format!(
            "\"{word}\" is neither a command nor a file; `sparkloom --help` lists the commands"
        )));
    }
    platform::with_desktop(|| {
        sparkloom_editor::run(files).map_err(|error| anyhow!("{error}\nnote: {WITHOUT_GPU}"))
    })
}
