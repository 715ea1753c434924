//! Results go to standard output and messages to standard error. Either may have been closed.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use sparkloom_core::files::write_atomically;
use sparkloom_export::ExportError;
use sparkloom_render::RenderError;

/// What to add where there is no display or no GPU.
pub(crate) const WITHOUT_GPU: &str =
    "presets, new, check, schema, sim on the CPU and import need no GPU; nor do exports that bake no images";

/// A command was given wrongly, in a way that only shows after its arguments are parsed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// A failure of which all has been said.
#[derive(Debug, thiserror::Error)]
#[error("it failed")]
struct Reported;

/// Prints a line of the result.
pub(crate) fn result(line: impl Display) -> Result<()> {
    stream(|out| write!(out, "{line}"))
}

/// Prints a line that may be too long to hold in memory.
pub(crate) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    written(write(&mut out).and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

/// What the outcome of a write to standard output means for a command.
pub(crate) fn written(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        // The reader has seen all that it wants, as `head` does. Any work on files goes on.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// Prints a message of some kind: `error`, `warning`, `loss` or `note`.
pub(crate) fn message(kind: &str, text: impl Display) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "{kind}: {text}");
}

/// Prints an error with its causes.
pub(crate) fn error(error: &anyhow::Error) {
    message("error", format_args!("{error:#}"));
    if error.is::<RenderError>() || matches!(error.downcast_ref(), Some(ExportError::Render(_))) {
        message("note", WITHOUT_GPU);
    }
}

/// Prints the error that ends a command, and gives its exit status.
pub(crate) fn fail(failure: &anyhow::Error) -> ExitCode {
    if !failure.is::<Reported>() {
        error(failure);
    }
    ExitCode::from(if failure.is::<Usage>() { 2 } else { 1 })
}

/// The outcome of a command on several files, whose errors have been printed.
pub(crate) fn tally(failed: usize, all: usize) -> Result<()> {
    match (failed, all) {
        (0, _) => Ok(()),
        (_, 1) => bail!(Reported),
        _ => bail!("{failed} of {all} files failed"),
    }
}

/// Writes a file in one step, making its folder if there is none.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| write_atomically(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
