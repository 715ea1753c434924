//! Why an export did not happen.

use std::io;
use std::path::{Path, PathBuf};

use sparkloom_core::Problem;
use sparkloom_render::RenderError;

/// Why an export did not happen. Nothing has been written, and older files are as they were.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The watcher asked to stop.
    #[error("the export was cancelled")]
    Cancelled,
    /// The effect, or one of its textures, is at fault.
    #[error(transparent)]
    Effect(#[from] Problem),
    /// There is nothing to draw with, or drawing failed.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// The settings ask for something that cannot be done.
    #[error("{0}")]
    Refused(String),
    /// A strict export would have lost something.
    #[error("a strict export must lose nothing, but this one would lose:\n{}", .0.to_string().trim_end())]
    Lossy(sparkloom_formats::Report),
    /// An engine's files cannot be made.
    #[error(transparent)]
    Engine(#[from] sparkloom_formats::Error),
    /// An output would replace an effect or a texture that is being read.
    #[error("{} is one of the files being exported, and would be overwritten; choose another folder", .0.display())]
    OverwritesInput(PathBuf),
    /// Two outputs have one name.
    #[error("{} would be written twice; rename one of the effects or its export's file, or export it to another folder", .0.display())]
    Clash(PathBuf),
    /// A file or folder cannot be written.
    #[error("cannot write {}: {cause}", .path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

pub(crate) type Result<T, E = ExportError> = std::result::Result<T, E>;

/// Says of an I/O error which path was being written.
pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> ExportError {
    move |cause| ExportError::Write { path: path.to_owned(), cause }
}
