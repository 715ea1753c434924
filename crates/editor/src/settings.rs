//! The user's habits, kept between runs. Panel sizes and the interface's zoom are egui's to keep.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sparkloom_core::model::Rgb;

use crate::preview::Budget;
use crate::theme;

const KEY: &str = "settings";
const MAX_RECENT: usize = 8;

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
            cost: true,
            budget: Budget::default(),
            on_gpu: false,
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

    pub(crate) fn remember(&mut self, path: &Path) {
        // A path that is not Unicode cannot be stored, and would take the other settings with it.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
