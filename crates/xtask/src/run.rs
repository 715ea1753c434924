//! `cargo xtask run`: from a fresh checkout to the editor.

use std::ffi::OsString;
use std::process;

use anyhow::{Context, Result};

use crate::{shell, system};

pub(crate) fn run(arguments: &[OsString]) -> Result<()> {
    system::install(&[system::DRAWING, system::WINDOW].concat())?;
    let status = shell::program("--bin", "sparkloom")?.args(arguments).status();
    // Its exit status means something to scripts, so it is passed on as it is.
    process::exit(status.context("cannot start sparkloom")?.code().unwrap_or(1))
}
