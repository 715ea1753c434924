//! The system's file dialogs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// No one cancels a dialog this quickly, so one that comes back empty sooner never opened.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// What a path must lead to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    /// A file to read.
    Existing,
    /// A file to write.
    New,
    /// A folder.
    Folder,
}

/// A question whose answer is a path.
#[derive(Debug, Clone, PartialEq)]
pub struct PathRequest {
    /// The dialog's title.
    pub title: &'static str,
    /// What the path must lead to.
    pub kind: PathKind,
    /// The endings of the files to list.
    pub extensions: Vec<&'static str>,
    /// Where to begin.
    pub folder: PathBuf,
    /// The file name to suggest; it may be empty.
    pub name: String,
}

/// What came of a dialog.
pub enum Picked {
    /// The user chose this.
    Path(PathBuf),
    /// The user chose nothing.
    Cancelled,
    /// No dialog could be opened.
    NoDialog,
}

/// The system's file dialogs, behind a seam that tests can drive.
pub trait Dialogs {
    /// Asks, and waits for the answer.
    fn pick(&mut self, request: &PathRequest) -> Picked;
}

pub(crate) struct SystemDialogs;

impl Dialogs for SystemDialogs {
    fn pick(&mut self, request: &PathRequest) -> Picked {
        let dialog = rfd::FileDialog::new().set_title(request.title).set_directory(&request.folder);
        let filtered =
            |dialog: rfd::FileDialog| dialog.add_filter(request.extensions.join(", "), &request.extensions);
        let began = Instant::now();
        let path = match request.kind {
            PathKind::Existing => filtered(dialog).add_filter("All files", &["*"]).pick_file(),
            PathKind::New => filtered(dialog).set_file_name(&request.name).save_file(),
            PathKind::Folder => dialog.pick_folder(),
        };
        path.map_or(
            if began.elapsed() < QUICKEST_CANCEL { Picked::NoDialog } else { Picked::Cancelled },
            Picked::Path,
        )
    }
}
