//! Nine playing variants of the open effect; a click adopts one.

use egui::{Align2, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::Rgb;

use super::thumbnail::{self, Setting, Thumbnail};
use crate::document::{Command, vary};
use crate::screen::Screen;
use crate::session::Session;
use crate::widgets::{self, Button, Number, columns, cut_left, paint_text};
use crate::{preview, theme};

const SIDE: usize = 3;

/// How variants are made.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    nudges: bool,
    percent: f64,
    /// How many times new ones have been asked for.
    round: u32,
}

pub(crate) struct Variations {
    recipe: Recipe,
    /// The session, its revision and the recipe that the variants were made from.
    made_from: Option<(u64, u64, Recipe)>,
    variants: Vec<Thumbnail>,
}

impl Variations {
    pub(crate) fn new() -> Self {
        Self {
            recipe: Recipe { nudges: true, percent: 30.0, round: 0 },
            made_from: None,
            variants: Vec::new(),
        }
    }

    /// Shows the grid; true once the user is done with it.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        background: Rgb,
        screen: Option<&Screen>,
    ) -> bool {
        let mut is_done = widgets::closable_bar_ui(ui, "variations", |ui, rect| self.recipe.ui(ui, rect));
        session.preview.update(&session.document, widgets::elapsed(ui));
        session.preview.cost.end_frame(false);
        let source = Some((session.id, session.document.revision(), self.recipe));
        if self.made_from != source && ui.dragged_id().is_none() {
            self.made_from = source;
            self.make(session);
        }
        let grid = ui.available_rect_before_wrap().shrink(6.0);
        let height = (grid.height() + theme::GAP) / SIDE as f32;
        let rows = (0..SIDE).map(|row| {
            grid.with_max_y(grid.top() + height - theme::GAP).translate(vec2(0.0, row as f32 * height))
        });
        let shown: Vec<_> = self.variants.iter_mut().zip(rows.flat_map(|row| columns(row, SIDE))).collect();
        for (index, (variant, cell)) in shown.iter().enumerate() {
            let response = widgets::interact(
                ui,
                *cell,
                &format!("Variation {}", index + 1),
                Role::Button,
                Sense::click(),
            );
            variant.paint(ui, *cell, background);
            let is_hot = response.hovered() || response.has_focus();
            let line = Stroke::new(1.0, if is_hot { theme::ACCENT } else { theme::LINE });
            ui.painter().rect_stroke(*cell, theme::RADIUS + 2, line, StrokeKind::Inside);
            if is_hot {
                paint_text(
                    ui,
                    cell.shrink(8.0),
                    Align2::CENTER_BOTTOM,
                    "Click to adopt",
                    theme::small(),
                    theme::ACCENT,
                );
            }
            if response.clicked() {
                session
                    .document
                    .apply(Command::Replace("adopt variation".to_owned(), Box::new(variant.effect.clone())));
                is_done = true;
            }
        }
        // They follow the timeline, so they are in step, and can be paused and scrubbed.
        thumbnail::play(ui, shown, Setting { background, time: Some(session.preview.time()), screen });
        is_done
    }

    fn make(&mut self, session: &Session) {
        let Recipe { nudges, percent, round } = self.recipe;

        // One frame for all, or a larger variant would look like the rest.
        let bounds = Some(preview::extent(session.preview.plan()));
        let variant = |index: u32| {
            let (effect, key) = (session.document.effect(), round * (SIDE * SIDE) as u32 + index);
            let effect =
                if nudges { vary::nudged(effect, key, percent / 100.0) } else { vary::reseeded(effect, key) };
            let mut thumbnail = Thumbnail::new(effect, session.document.images().clone());
            thumbnail.bounds = bounds;
            thumbnail
        };
        self.variants = (0..(SIDE * SIDE) as u32).map(variant).collect();
    }
}

impl Recipe {
    fn ui(&mut self, ui: &mut Ui, mut rect: egui::Rect) {
        let options = [
            ("Parameters", "Varies speeds, sizes, counts, lifetimes and colours slightly."),
            ("Seeds", "Keeps the settings, and changes the random seed."),
        ];
        if let Some(index) =
            widgets::segments_ui(ui, cut_left(&mut rect, 180.0), "Vary", &options, usize::from(!self.nudges))
        {
            self.nudges = index == 0;
        }
        if self.nudges {
            let amount = Number { prefix: "Amount", whole: true, ..Number::within([1.0, 100.0], "%") };
            amount.ui(ui, cut_left(&mut rect, 120.0), "Amount", &mut self.percent);
        }
        self.round += u32::from(
            Button::new("Shuffle").with_icon(Icon::Shuffle).at(ui, cut_left(&mut rect, 90.0)).clicked(),
        );
    }
}
