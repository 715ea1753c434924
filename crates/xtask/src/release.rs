//! The latest release, from the git history.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell;

/// The commit of the latest release, which has all that earlier ones promised.
pub(crate) const RELEASE: &str = "43a0e66";

/// Checks the release out into a folder that is new or empty.
pub(crate) fn check_out(folder: &Path) -> Result<()> {
    shell::run(
        Command::new("git").args(["clone", "--quiet", "--no-checkout"]).arg(shell::root()).arg(folder),
    )?;
    shell::run(Command::new("git").args(["checkout", "--quiet", "--detach", RELEASE]).current_dir(folder))
        .context("this needs a clone with its history")
}
