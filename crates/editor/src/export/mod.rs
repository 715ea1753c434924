//! The export panel.

use std::path::PathBuf;

use egui::Ui;
use sparkloom_core::model::Rgb;

use crate::app::{Purpose, Tab};
use crate::screen::Screen;
use crate::viewport::Lens;

/// What the panel keeps for a tab.
#[derive(Default)]
pub(crate) struct ExportPanel {
    /// Whether it stands in the inspector's place.
    pub(crate) is_open: bool,
}

/// Shows the panel. Gives what a path is wanted for, if one is.
pub(crate) fn panel_ui(_ui: &mut Ui, _tab: &mut Tab, _screen: Option<&Screen>) -> Option<Purpose> {
    None
}

/// Takes a path that the panel asked for.
pub(crate) fn path_chosen(_tab: &mut Tab, _purpose: &Purpose, _path: PathBuf) {}

/// Paints over the viewport's picture.
pub(crate) fn overlay_ui(
    _ui: &mut Ui,
    _lens: Lens,
    _tab: &mut Tab,
    _background: Rgb,
    _screen: Option<&Screen>,
) {
}
