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
mod export;
mod formula;
mod gallery;
mod inspector;
mod library;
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

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use sparkloom_render::{Gpu, RenderError};

/// The editor's insides, for its own tests.
#[doc(hidden)]
pub mod testing {
    pub use crate::app::{Editor, Options, Rescue};
    pub use crate::dialog::{Dialogs, PathKind, PathRequest, Picked};
    pub use crate::document::Document;
    pub use crate::preview::Preview;
}

/// Names the folder in which the window's layout, the settings and the autosaves are kept.
const APP_ID: &str = "sparkloom";

/// A second window that fails sooner than this after it was opened is not followed by a third.
const SHORTEST_LIFE: Duration = Duration::from_secs(20);

/// Why the editor could not start, or could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no display, or a library that a window needs is missing.
    #[error(
        "no window could be opened: {0}. The editor needs a desktop; on Linux that is X11 or Wayland, with \
         libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2 as Debian and Ubuntu name them. The subcommands \
         all work without one"
    )]
    Window(String),
    /// There is no graphics driver that works.
    #[error(transparent)]
    Graphics(#[from] RenderError),
    /// The GPU failed, and no new window could take over.
    #[error("the editor had to close: {cause}. {}", if *is_work_kept {
        "Any unsaved work will be offered back at the next start"
    } else {
        "The latest edits could not be autosaved"
    })]
    Stopped {
        /// What became of the GPU.
        cause: RenderError,
        /// Whether all unsaved work has an autosave.
        is_work_kept: bool,
    },
}

/// Opens the editor on these files and folders, or with none on a preset. Returns when its window closes.
///
/// If the GPU fails, the window is opened again on a new device, with the same documents.
pub fn run(mut files: Vec<PathBuf>) -> Result<(), Error> {
    let rescue = app::Rescue::default();
    loop {
        let (is_first, began) = (rescue.cause().is_none(), Instant::now());
        let outcome =
            catch_unwind(AssertUnwindSafe(|| open_window(std::mem::take(&mut files), rescue.clone())));
        let Some(cause) = rescue.cause() else { return outcome.unwrap_or_else(|panic| resume_unwind(panic)) };
        // A panic leaves the system's event loop in no state to be run again.
        if outcome.is_err() || (!is_first && began.elapsed() < SHORTEST_LIFE) {
            return Err(Error::Stopped { cause, is_work_kept: rescue.is_on_disk() });
        }
    }
}

fn open_window(files: Vec<PathBuf>, rescue: app::Rescue) -> Result<(), Error> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!(concat!(env!("ASSETS"), "/icon.png")))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon)
        .with_inner_size([1400.0, 860.0])
        .with_min_inner_size([900.0, 560.0]);
    let options = app::Options {
        files,
        data_folder: eframe::storage_dir(APP_ID),
        dialogs: Box::new(dialog::SystemDialogs),
        rescue,
    };
    let native = eframe::NativeOptions { viewport, ..eframe::NativeOptions::default() };
    let create: eframe::AppCreator<'_> = Box::new(|context| Ok(Box::new(app::Editor::new(context, options))));
    eframe::run_native("Sparkloom", native, create).map_err(|error| match error {
        // The renderer's own error says what to install.
        eframe::Error::Wgpu(error) => {
            Gpu::new().err().unwrap_or(RenderError::Driver(error.to_string())).into()
        }
        // What comes before the cause is a place in the window library's source.
        error => Error::Window(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()),
    })
}
