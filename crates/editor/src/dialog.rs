//! The system's file dialogs.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};
use winit::window::Window;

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
    /// Opens a dialog, and returns without waiting. What comes of it is sent to `answer`.
    fn open(&mut self, request: &PathRequest, answer: Sender<Picked>);
}

/// They never block the window's event loop: on macOS, an event that arrives under a blocking dialog aborts the program.
pub(crate) struct SystemDialogs {
    ctx: egui::Context,
    /// What dialogs belong to, and stay in front of.
    window: Option<Arc<Window>>,
}

impl SystemDialogs {
    pub(crate) fn new(context: &eframe::CreationContext<'_>) -> Self {
        Self { ctx: context.egui_ctx.clone(), window: context.winit_window().cloned() }
    }
}

impl Dialogs for SystemDialogs {
    fn open(&mut self, request: &PathRequest, answer: Sender<Picked>) {
        let mut dialog = AsyncFileDialog::new().set_title(request.title).set_directory(&request.folder);
        if let Some(window) = &self.window {
            dialog = dialog.set_parent(window);
        }
        let filtered =
            |dialog: AsyncFileDialog| dialog.add_filter(request.extensions.join(", "), &request.extensions);
        let began = Instant::now();
        // Made on the window's thread, as macOS demands, and waited for on another.
        let chosen: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match request.kind {
            // macOS has no choice of filters, and would grey out every file with another ending.
            PathKind::Existing if cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
            PathKind::Existing => Box::pin(filtered(dialog).add_filter("All files", &["*"]).pick_file()),
            PathKind::New => Box::pin(filtered(dialog).set_file_name(&request.name).save_file()),
            PathKind::Folder => Box::pin(dialog.pick_folder()),
        };
        let ctx = self.ctx.clone();
        thread::spawn(move || {
            // The editor may have stopped waiting.
            _ = answer.send(match pollster::block_on(chosen) {
                Some(file) => Picked::Path(file.into()),
                None if began.elapsed() < QUICKEST_CANCEL => Picked::NoDialog,
                None => Picked::Cancelled,
            });
            ctx.request_repaint();
        });
    }
}
