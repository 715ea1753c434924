//! The user's settings, kept between runs. Panel sizes and the interface's zoom are egui's to keep.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sparkloom_core::model::Rgb;

use crate::preview::Budget;
use crate::theme;

const KEY: &str = "settings";
const MAX_RECENT: usize = 8;
const MAX_EXPORT_HABITS: usize = 1000;

/// What the effect plays in front of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Backdrop {
    #[default]
    Color,
    Checkers,
    Image,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own in the interface")]
pub(crate) struct Settings {
    /// The latest first.
    pub(crate) recent: Vec<PathBuf>,
    pub(crate) project: Option<PathBuf>,
    pub(crate) screenshot: Option<PathBuf>,
    pub(crate) backdrop: Backdrop,
    #[serde(with = "StoredRgb")]
    pub(crate) background: Rgb,
    pub(crate) grid: bool,
    pub(crate) handles: bool,
    /// Whether the cost meter is unfolded.
    pub(crate) cost: bool,
    pub(crate) budget: Budget,
    /// Whether previews are simulated on the GPU.
    pub(crate) on_gpu: bool,
    /// Whether the viewport's handles snap to the grid and to angles.
    pub(crate) snaps_handles: bool,
    /// Whether the timeline's bars snap to frames and to each other.
    pub(crate) snaps_times: bool,
    /// Whether the curve editor's keys snap to its grid.
    pub(crate) snaps_keys: bool,
    /// The folder of the user's library, unless it is the usual one.
    pub(crate) library: Option<PathBuf>,
    /// The latest first.
    pub(crate) recent_colors: Vec<[u8; 3]>,
    /// By the effect's file, the latest first.
    #[serde(rename = "export_habits")]
    export_destinations: Vec<(PathBuf, ExportDestination)>,
}

/// Where one effect is exported to, and when. This is not in the effect, so that no one else's file can have this
/// editor write to a folder of its choosing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExportDestination {
    /// In full, so that saving the effect elsewhere does not move it.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) is_on_save: bool,
    /// The effect files that its bundles were last written to. An export on saving replaces these with no warning.
    pub(crate) bundles: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rgb")]
struct StoredRgb([u8; 3]);

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            project: None,
            screenshot: None,
            backdrop: Backdrop::default(),
            background: theme::BACKDROP,
            grid: true,
            handles: true,
            cost: false,
            budget: Budget::default(),
            on_gpu: false,
            snaps_handles: false,
            snaps_times: true,
            snaps_keys: false,
            library: None,
            recent_colors: Vec::new(),
            export_destinations: Vec::new(),
        }
    }
}

impl Settings {
    pub(crate) fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default()
    }

    pub(crate) fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
    }

    pub(crate) fn export_destination(&self, effect: &Path) -> ExportDestination {
        self.export_destinations
            .iter()
            .find(|(known, _)| known == effect)
            .map(|(_, destination)| destination.clone())
            .unwrap_or_default()
    }

    pub(crate) fn set_export_destination(&mut self, effect: &Path, destination: &ExportDestination) {
        let can_be_stored = destination
            .folder
            .iter()
            .map(PathBuf::as_path)
            .chain([effect])
            .all(|path| path.to_str().is_some());
        if can_be_stored && self.export_destination(effect) != *destination {
            self.export_destinations.retain(|(known, _)| known != effect);
            self.export_destinations.insert(0, (effect.to_owned(), destination.clone()));
            self.export_destinations.truncate(MAX_EXPORT_HABITS);
        }
    }

    pub(crate) fn remember(&mut self, path: &Path) {
        // A path that is not Unicode cannot be stored, and would take the other settings with it.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
