//! Windows, where a program has a console or has none.
//!
//! This one has, so that shells wait for its subcommands and see their output.

use std::env;
use std::io::{self, IsTerminal};
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use rfd::{MessageDialog, MessageLevel};

const DETACHED_PROCESS: u32 = 0x8;

/// Runs the editor in a process with no console, so that the one that a double click opens closes at once.
pub(crate) fn with_desktop(editor: impl FnOnce() -> Result<()>) -> Result<()> {
    if !io::stderr().is_terminal() {
        return editor().inspect_err(show);
    }
    let mut detached = Command::new(env::current_exe().context("cannot find this program")?);
    detached.args(wild::args_os().skip(1)).creation_flags(DETACHED_PROCESS);
    detached.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    detached.spawn().map(drop).context("cannot start the editor")
}

fn show(error: &anyhow::Error) {
    let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Sparkloom");
    dialog.set_description(format!("{error:#}")).show();
}
