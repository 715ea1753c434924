//! A folder of effects, listed in the left panel.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui::{Align2, Panel, ScrollArea, Ui};
use lucide_icons::Icon;
use sparkloom_core::Effect;
use sparkloom_core::files::read_limited;

use super::{Action, Editor};
use crate::document::paths::{self, has_extension};
use crate::theme;
use crate::widgets::{
    Button, ROW_HEIGHT, cut_left, cut_right, heading_ui, list_row_ui, paint_icon, paint_text, strip,
};

/// The most folders that are searched and watched, nearest first.
const MAX_FOLDERS: usize = 500;
/// A larger file is taken for a game's data, and not read.
const MAX_BYTES: u64 = 1 << 20;
/// The most of the left panel's height that the list takes.
const MAX_SHARE: f32 = 0.45;
/// Folders that tools fill, which hold no one's effects.
const PASSED_OVER: &[&str] = &["node_modules", "target"];

pub(super) struct Project {
    pub(super) root: PathBuf,
    pub(super) folders: Vec<PathBuf>,
    pub(super) effects: Vec<PathBuf>,
    /// Whether each JSON file is an effect, as of when it was last written.
    verdicts: BTreeMap<(PathBuf, SystemTime), bool>,
}

impl Project {
    pub(super) fn scan(root: PathBuf) -> Self {
        let mut project = Self { root, folders: Vec::new(), effects: Vec::new(), verdicts: BTreeMap::new() };
        project.rescan();
        project
    }

    /// Lists it again, but reads only the files that have changed.
    pub(super) fn rescan(&mut self) {
        let known = std::mem::take(&mut self.verdicts);
        let (mut folders, mut effects, mut next) = (vec![self.root.clone()], Vec::new(), 0);
        while let Some(entries) = folders.get(next).map(|folder| paths::entries(folder)) {
            for path in entries {
                let name = paths::file_name(&path);
                if name.starts_with('.') || PASSED_OVER.contains(&name.as_str()) {
                    continue;
                }
                if has_extension(&path, &["json"]) && path.is_file() {
                    let Ok(written) = path.metadata().and_then(|file| file.modified()) else { continue };
                    let key = (path.clone(), written);
                    let verdict = known.get(&key).copied().unwrap_or_else(|| is_effect(&path));
                    self.verdicts.insert(key, verdict);
                    effects.extend(verdict.then_some(path));
                } else if path.is_dir() && !path.is_symlink() && folders.len() < MAX_FOLDERS {
                    folders.push(path);
                }
            }
            next += 1;
        }
        (self.folders, self.effects) = (folders, effects);
    }
}

/// A broken effect is listed too, if it looks like one.
fn is_effect(path: &Path) -> bool {
    read_limited(path, MAX_BYTES).is_ok_and(|bytes| match std::str::from_utf8(&bytes) {
        Ok(text) => text.contains("\"emitters\"") && text.contains("\"version\""),
        Err(_) => Effect::from_json(&bytes).is_ok(),
    })
}

impl Editor {
    /// A panel of its own, so that no list of emitters can push it out of sight.
    pub(super) fn project_ui(&mut self, ui: &mut Ui) {
        let Some(project) = &self.project else { return };
        let wanted = (project.effects.len().max(1) + 1) as f32 * ROW_HEIGHT + 12.0;
        let panel = Panel::bottom("project").exact_size(wanted.min(ui.available_height() * MAX_SHARE));
        panel.frame(theme::panel(theme::PANEL, 6, 0)).show(ui, |ui| self.project_list_ui(ui));
    }

    fn project_list_ui(&mut self, ui: &mut Ui) {
        let Some(project) = &self.project else { return };
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut header = heading_ui(ui, &paths::file_name(&project.root));
        let is_closed =
            Button::icon(Icon::X, "Close folder").at(ui, cut_right(&mut header, theme::ROW)).clicked();
        let thumbnails = Button::icon(Icon::LayoutGrid, "Show its effects as thumbnails")
            .at(ui, cut_right(&mut header, theme::ROW));
        self.actions.extend(thumbnails.clicked().then_some(Action::FolderEffects));
        if project.effects.is_empty() {
            ui.indent("empty", |ui| ui.weak("No effects here yet."));
        }
        let mut chosen = None;
        let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        scroll.show_rows(ui, ROW_HEIGHT, project.effects.len(), |ui, rows| {
            for path in &project.effects[rows] {
                let name = path.strip_prefix(&project.root).unwrap_or(path).to_string_lossy();
                let rect = strip(ui, ROW_HEIGHT);
                let row = list_row_ui(ui, rect, ui.scope_id().with(path), &format!("File {name}"), false);
                let ink = if self.document().path() == Some(path) { theme::ACCENT } else { theme::MUTED };
                let mut rect = row.rect.shrink2(egui::vec2(3.0, 0.0));
                paint_icon(ui.painter(), cut_left(&mut rect, 22.0).center(), Icon::File, 13.0, ink);
                paint_text(ui, rect, Align2::LEFT_CENTER, &name, theme::body(), ink);
                chosen = row.clicked().then(|| path.clone()).or(chosen.take());
            }
        });
        if is_closed {
            (self.project, self.settings.project) = (None, None);
        } else if let Some(path) = chosen {
            self.open(&path);
        }
    }
}
