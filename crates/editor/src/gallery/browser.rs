//! The browser of presets, of an opened folder's effects, and of the user's library.

use std::path::{Path, PathBuf};

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use sparkloom_core::param::FieldPath;
use sparkloom_core::presets;

use super::thumbnail::{self, Setting, Thumbnail};
use super::tile::{CAPTION_HEIGHT, Choice, Tile};
use crate::action::Action;
use crate::library::{Kind, Library};
use crate::request::Request;
use crate::screen::Screen;
use crate::theme;
use crate::widgets::{self, Button, columns, cut_left, cut_right, strip, title_case};

const MIN_WIDTH: f32 = 136.0;

/// What the browser lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Presets,
    Folder,
    Library,
}

/// Each source, with its name and the action that shows it.
const SOURCES: [(&str, &str, Action); 3] = [
    ("Presets", "The effects that come with Sparkloom.", Action::Presets),
    ("Folder", "The effects in a folder that you have opened.", Action::FolderEffects),
    ("Library", "Your own emitters, materials, textures, curves and gradients.", Action::Library),
];

pub(crate) struct Browser {
    pub(crate) source: Source,
    /// The setting that has asked for an entry of the library, from each selected part down.
    pub(crate) field: Option<FieldPath>,
    tiles: Vec<Tile>,
    category: Option<String>,
    search: String,
    is_new: bool,
}

impl Browser {
    fn new(source: Source, tiles: Vec<Tile>) -> Self {
        Self { source, field: None, tiles, category: None, search: String::new(), is_new: true }
    }

    pub(crate) fn presets() -> Self {
        Self::new(Source::Presets, presets::ALL.iter().map(Tile::preset).collect())
    }

    pub(crate) fn folder(root: &Path, effects: &[PathBuf]) -> Self {
        Self::new(Source::Folder, effects.iter().map(|file| Tile::file(root, file)).collect())
    }

    pub(crate) fn library(library: &Library) -> Self {
        Self::new(
            Source::Library,
            library.entries().into_iter().map(|(kind, file)| Tile::entry(kind, file)).collect(),
        )
    }

    /// The same, showing one kind of entry for a setting.
    pub(crate) fn for_setting(self, kind: Kind, field: Option<FieldPath>) -> Self {
        Self { field, category: Some(kind.plural()), ..self }
    }

    /// Takes the tiles of a newer listing, and keeps the search.
    pub(crate) fn renew(&mut self, newer: Self) {
        self.tiles = newer.tiles;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, screen: Option<&Screen>) -> Option<Choice> {
        let noun = SOURCES[self.source as usize].0.to_lowercase();
        let is_closed = widgets::closable_bar_ui(ui, &noun, |ui, mut rect| {
            let (options, width) = (SOURCES.map(|(name, about, _)| (name, about)), rect.width());
            if let Some(index) = widgets::segments_ui(
                ui,
                cut_left(&mut rect, (width * 0.5).min(220.0)),
                "Browse",
                &options,
                self.source as usize,
            ) {
                Request::Action(SOURCES[index].2).post(ui);
            }
            let choose = [None, Some(Action::OpenFolder), Some(Action::ChooseLibrary)][self.source as usize];
            if let Some(action) = choose.filter(|action| {
                Button::icon(Icon::FolderOpen, action.label())
                    .at(ui, cut_right(&mut rect, theme::ROW))
                    .clicked()
            }) {
                Request::Action(action).post(ui);
            }
            let rect = rect.with_max_x(rect.right().min(rect.left() + 280.0));
            widgets::search_ui(
                ui,
                rect,
                &format!("Search {noun}"),
                &mut self.search,
                std::mem::take(&mut self.is_new),
            );
        });
        let mut choice = is_closed.then_some(Choice::Close);
        ScrollArea::vertical().auto_shrink(false).content_margin(10).show(ui, |ui| {
            self.categories_ui(ui);
            ui.add_space(4.0);
            choice = self.grid_ui(ui, screen).or(choice.take());
        });
        choice
    }

    fn categories_ui(&mut self, ui: &mut Ui) {
        let mut categories: Vec<_> =
            Kind::ALL.map(Kind::plural).into_iter().filter(|_| self.source == Source::Library).collect();
        for tile in self.tiles.iter().filter(|tile| !tile.category.is_empty()) {
            categories.extend(
                (tile.category != "all" && !categories.contains(&tile.category))
                    .then(|| tile.category.clone()),
            );
        }
        ui.horizontal_wrapped(|ui| {
            for category in
                std::iter::once(None).chain(categories.iter().map(Some)).filter(|_| !categories.is_empty())
            {
                let text = title_case(category.map_or("all", String::as_str));
                let (name, is_on) = (format!("Category {text}"), category == self.category.as_ref());
                if Button::new(&text).named(&name).quiet().on(is_on).ui(ui).clicked() {
                    (self.category, self.field) = (category.cloned(), self.field.take().filter(|_| is_on));
                }
            }
        });
    }

    fn grid_ui(&mut self, ui: &mut Ui, screen: Option<&Screen>) -> Option<Choice> {
        let search = self.search.to_lowercase();
        let is_found = |tile: &&mut Tile| {
            self.category.as_ref().is_none_or(|wanted| *wanted == tile.category)
                && search.split_whitespace().all(|word| tile.words().contains(word))
        };
        let (mut found, hidden): (Vec<_>, Vec<_>) = self.tiles.iter_mut().partition(is_found);
        hidden.into_iter().filter_map(Tile::thumbnail_mut).for_each(Thumbnail::release);
        found.sort_by_key(|tile| !tile.name.contains(search.trim()));
        if found.is_empty() {
            ui.weak(match self.source {
                Source::Presets => "No preset matches that.",
                _ if !search.trim().is_empty() => "Nothing matches that.",
                Source::Folder => "No effects here. Open a folder with the button above.",
                Source::Library => "Nothing here yet. Right-click an emitter, a colour, a curve, a texture or the Look heading, and save it to the library.",
            });
        }
        let across = (ui.available_width() / MIN_WIDTH).max(1.0) as usize;
        let height = ui.available_width() / across as f32 * 0.86 + CAPTION_HEIGHT;
        let (mut choice, mut shown) = (None, Vec::new());
        for row in found.chunks_mut(across) {
            for (cell, tile) in columns(strip(ui, height), across).into_iter().zip(row) {
                let cell = cell.shrink(2.0);
                choice = tile.ui(ui, cell, self.field.is_some()).or(choice);
                let picture = cell.with_max_y(cell.bottom() - CAPTION_HEIGHT);
                match tile.thumbnail_mut() {
                    Some(thumbnail) if ui.is_rect_visible(picture) => shown.push((thumbnail, picture)),
                    Some(thumbnail) => thumbnail.release(),
                    None => {}
                }
            }
        }
        thumbnail::play(ui, shown, Setting { background: theme::BACKDROP, time: None, screen });
        choice
    }
}
