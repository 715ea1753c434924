//! The preset browser.

use egui::{Align2, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::{Effect, Images, presets};

use super::thumbnail::{self, Setting, Thumbnail};
use crate::screen::Screen;
use crate::theme;
use crate::widgets::{self, Button, columns, cut_right, paint_text, strip, title_case};

const MIN_WIDTH: f32 = 136.0;
const CAPTION_HEIGHT: f32 = 26.0;

/// What the user wants done.
pub(crate) enum Choice {
    Open(Effect),
    /// Add its parts to the open effect.
    Add(Effect),
    Close,
}

pub(crate) struct Browser {
    /// Each preset's name on the command line, and its picture.
    tiles: Vec<(&'static str, Thumbnail)>,
    categories: Vec<String>,
    category: Option<String>,
    search: String,
    is_new: bool,
}

impl Browser {
    pub(crate) fn new() -> Self {
        let tile =
            |preset: &presets::Preset| (preset.name, Thumbnail::new(preset.effect(), Images::default()));
        let tiles: Vec<_> = presets::ALL.iter().map(tile).collect();
        let mut categories = Vec::new();
        for category in tiles.iter().map(|(_, tile)| &tile.effect.category) {
            if !category.is_empty() && !categories.contains(category) {
                categories.push(category.clone());
            }
        }
        Self { tiles, categories, category: None, search: String::new(), is_new: true }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, screen: Option<&Screen>) -> Option<Choice> {
        let is_closed = super::bar_ui(ui, "presets", |ui, rect| {
            let rect = rect.with_max_x(rect.right().min(rect.left() + 280.0));
            widgets::search_ui(
                ui,
                rect,
                "Search presets",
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
        ui.horizontal_wrapped(|ui| {
            for category in std::iter::once(None).chain(self.categories.iter().map(Some)) {
                let text = title_case(category.map_or("all", String::as_str));
                let name = format!("Category {text}");
                if Button::new(&text)
                    .named(&name)
                    .quiet()
                    .on(category == self.category.as_ref())
                    .ui(ui)
                    .clicked()
                {
                    self.category = category.cloned();
                }
            }
        });
    }

    fn grid_ui(&mut self, ui: &mut Ui, screen: Option<&Screen>) -> Option<Choice> {
        let search = self.search.to_lowercase();
        let is_found = |(name, tile): &&mut (&str, Thumbnail)| {
            let Effect { description, category, .. } = &tile.effect;
            let words = format!("{name} {} {description} {category}", tile.effect.name).to_lowercase();
            self.category.as_ref().is_none_or(|wanted| wanted == category)
                && search.split_whitespace().all(|word| words.contains(word))
        };
        let mut found: Vec<_> = self.tiles.iter_mut().filter(is_found).collect();
        found.sort_by_key(|(name, _)| !name.contains(search.trim()));
        if found.is_empty() {
            ui.weak("No preset matches that.");
        }
        let across = (ui.available_width() / MIN_WIDTH).max(1.0) as usize;
        let height = ui.available_width() / across as f32 * 0.86 + CAPTION_HEIGHT;
        let (mut choice, mut shown) = (None, Vec::new());
        for row in found.chunks_mut(across) {
            for (cell, (name, tile)) in columns(strip(ui, height), across).into_iter().zip(row) {
                let cell = cell.shrink(2.0);
                let picture = cell.with_max_y(cell.bottom() - CAPTION_HEIGHT);
                choice = tile_ui(ui, [cell, picture], name, tile).or(choice);
                if ui.is_rect_visible(picture) {
                    shown.push((tile, picture));
                }
            }
        }
        thumbnail::play(ui, shown, Setting { background: theme::BACKDROP, time: None, screen });
        choice
    }
}

fn tile_ui(ui: &Ui, [cell, picture]: [Rect; 2], name: &str, tile: &Thumbnail) -> Option<Choice> {
    let effect = &tile.effect;
    let response = widgets::interact(ui, cell, &format!("Open {name}"), Role::Button, Sense::click());
    let is_hot = response.contains_pointer() || response.has_focus();
    ui.painter().rect_filled(cell, theme::RADIUS + 2, if is_hot { theme::RAISED } else { theme::PANEL });
    tile.paint(ui, picture.shrink(1.0), theme::BACKDROP);
    if is_hot {
        ui.painter().rect_stroke(
            cell,
            theme::RADIUS + 2,
            Stroke::new(1.0, theme::ACCENT),
            StrokeKind::Inside,
        );
    }
    let mut caption = cell.with_min_y(picture.bottom()).shrink(3.0);
    let add_name = format!("Add {name} to this effect");
    let add = Button::icon(Icon::Plus, &add_name).at(ui, cut_right(&mut caption, 22.0));
    paint_text(
        ui,
        caption.translate(vec2(6.0, 0.0)),
        Align2::LEFT_CENTER,
        &effect.name,
        theme::body(),
        theme::TEXT,
    );
    let is_opened =
        response.on_hover_text(format!("{}\nClick to open it.", effect.description).trim_start()).clicked();
    add.clicked()
        .then(|| Choice::Add(effect.clone()))
        .or_else(|| is_opened.then(|| Choice::Open(effect.clone())))
}
