//! The Sparkloom particle-effect editor.
//!
//! Each edit is a command on a document, and a preview plays the document; neither knows of egui.
//! The panels show both, and the application routes between them.
//!
//! This crate is a part of the `sparkloom` program, and is published only so that the program can be.
//! **Its Rust interface is not promised**, and may change in any release.

mod action;
mod app;
mod curves;
mod dialog;
mod document;
mod error;
mod export;
mod formula;
mod gallery;
mod inspector;
mod library;
mod manual;
mod meter;
mod numbers;
mod outline;
mod preview;
mod request;
mod screen;
mod session;
mod settings;
mod task;
mod theme;
mod timeline;
mod tree;
mod viewport;
mod widgets;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use error::Error;

/// The editor's insides, for its own tests.
#[doc(hidden)]
pub mod testing {
    pub use crate::app::{Editor, Options, Rescue};
    pub use crate::dialog::{Dialogs, PathKind, PathRequest, Picked};
    pub use crate::document::Document;
    pub use crate::preview::Preview;
}

/// A second window that fails sooner than this after it was opened is not followed by a third.
const SHORTEST_LIFE: Duration = Duration::from_secs(20);

/// Opens the editor on these files and folders, or with none on a preset. Returns when its window closes.
///
/// If the GPU fails, the window is opened again on a new device, with the same documents.
pub fn run(mut files: Vec<PathBuf>) -> Result<(), Error> {
    let rescue = app::Rescue::default();
    loop {
        let (is_first, began) = (rescue.cause().is_none(), Instant::now());
        let outcome =
            catch_unwind(AssertUnwindSafe(|| window::open(std::mem::take(&mut files), rescue.clone())));
        let Some(cause) = rescue.cause() else { return outcome.unwrap_or_else(|panic| resume_unwind(panic)) };
        // A panic leaves the system's event loop in no state to be run again.
        if outcome.is_err() || (!is_first && began.elapsed() < SHORTEST_LIFE) {
            return Err(Error::Stopped { cause, is_work_kept: rescue.is_on_disk() });
        }
    }
}
