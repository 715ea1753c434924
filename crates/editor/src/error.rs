//! What ends the editor.

use sparkloom_render::RenderError;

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
        "You can recover any unsaved work the next time that the editor starts"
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
