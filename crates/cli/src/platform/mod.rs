//! What differs between operating systems.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub(crate) use linux::{quieten_drivers, with_desktop};
#[cfg(windows)]
pub(crate) use windows::with_desktop;

#[cfg(not(target_os = "linux"))]
pub(crate) fn quieten_drivers() {}

#[cfg(not(any(target_os = "linux", windows)))]
pub(crate) fn with_desktop(editor: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    editor()
}
