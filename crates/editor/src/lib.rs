//! The Sparkloom particle-effect editor.
//!
//! Each edit is a command on a document, and a preview plays the document; neither knows of egui.
//! The panels show both, and the application routes between them.

mod app;
mod document;
mod export;
mod gallery;
mod inspector;
mod meter;
mod outline;
mod preview;
mod screen;
mod theme;
mod timeline;
mod viewport;
mod widgets;

use std::path::PathBuf;

use sparkloom_render::{Gpu, RenderError};

/// The editor's insides, for its own tests. They may change in any release.
#[doc(hidden)]
pub mod testing {
    pub use crate::app::{Dialogs, Editor, Options, PathKind, PathRequest, Picked};
    pub use crate::document::Document;
    pub use crate::preview::Preview;
}

/// Names the folder in which the window's layout, the settings and the autosaves are kept.
const APP_ID: &str = "sparkloom";

/// Why the editor could not start.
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
}

/// Opens the editor on these files and folders, or with none on a preset. Returns when its window closes.
pub fn run(files: Vec<PathBuf>) -> Result<(), Error> {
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
        dialogs: Box::new(app::SystemDialogs),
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
