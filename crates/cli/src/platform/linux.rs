//! Linux, where a desktop and its libraries may be missing.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::output::WITHOUT_GPU;

/// Mesa looks for Wayland even to draw off screen, and prints errors if `XDG_RUNTIME_DIR` is unset, as it is
/// in containers. So this program starts again with a value at which nothing is found, in silence.
pub(crate) fn quieten_drivers() {
    if !is_set("XDG_RUNTIME_DIR")
        && let Ok(program) = env::current_exe()
    {
        // If that fails, the only harm is the noise.
        _ = Command::new(program).args(env::args_os().skip(1)).env("XDG_RUNTIME_DIR", "/nonexistent").exec();
    }
}

/// Runs the editor, unless what its window needs is missing.
pub(crate) fn with_desktop(editor: impl FnOnce() -> Result<()>) -> Result<()> {
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    ensure!(
        is_wayland || is_set("DISPLAY"),
        "the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. \
         Every command in `sparkloom --help` works without one; {WITHOUT_GPU}"
    );
    // The window library panics without this one, and reports any other.
    ensure!(
        is_wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
        sparkloom_editor::Error::Window("libxkbcommon-x11 is not installed".to_owned())
    );
    editor()
}

fn is_set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !value.is_empty())
}
