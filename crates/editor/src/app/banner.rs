//! Messages: a banner above the viewport for what lasts, and the status line for what passes.

use egui::{Align2, Color32, Panel, RichText, Role, Sense, Sides, Ui};

use super::{Action, Center, Editor};
use crate::document::{DiskProblem, Document};
use crate::gallery::Source;
use crate::widgets::{self, Button, cut_left, paint_text, strip};
use crate::{meter, theme};

/// How long a passing message stays, in seconds.
const STATUS_SECONDS: f64 = 5.0;
/// A longer banner is cut short, so that the viewport keeps its room.
const MAX_LINES: usize = 4;

/// Shows a banner. Gives the index of the button that was pressed.
fn banner_ui(ui: &mut Ui, color: Color32, text: &str, buttons: &[&str]) -> Option<usize> {
    let frame = theme::panel(theme::PANEL.lerp_to_gamma(color, 0.12), 12, 6);
    let text_ui = |ui: &mut Ui| {
        let more = text.lines().count().saturating_sub(MAX_LINES);
        let rest = (more > 0).then(|| format!("…and {more} more; point here to read them all."));
        let lines: Vec<_> = text.lines().take(MAX_LINES).chain(rest.as_deref()).collect();
        let label = ui.add(egui::Label::new(RichText::new(lines.join("\n")).color(color)).wrap());
        if more > 0 {
            label.on_hover_ui(|ui| {
                ui.set_max_width(640.0);
                ui.label(text);
            });
        }
    };
    let buttons_ui = |ui: &mut Ui| {
        (0..buttons.len()).rev().filter(|index| Button::new(buttons[*index]).ui(ui).clicked()).last()
    };
    Panel::top("banner")
        .frame(frame)
        .show(ui, |ui| Sides::new().shrink_left().wrap().show(ui, text_ui, buttons_ui).1)
        .inner
}

impl Editor {
    /// The most pressing thing that there is to say about the file in front.
    pub(super) fn banner_ui(&mut self, ui: &mut Ui) {
        let tab = &mut self.tabs[self.active];
        let (title, document) = (tab.session.document.title(), &mut tab.session.document);
        match (document.disk_problem(), &tab.import) {
            (Some(DiskProblem::Broken(problem)), _) => {
                let mut problem = problem.clone();
                problem.file = None;
                banner_ui(
                    ui,
                    theme::DANGER,
                    &format!("{title} cannot be read: {problem}.\nIt will load once the file is fixed."),
                    &[],
                );
            }
            (Some(DiskProblem::Conflict(_)), _) => {
                let text = format!("{title} has changed on disk, and you have unsaved edits.");
                if let Some(button) = banner_ui(ui, theme::WARNING, &text, &["Reload", "Keep my edits"]) {
                    document.settle_conflict(button == 0);
                }
            }
            (Some(DiskProblem::Deleted), _) => {
                let pressed = banner_ui(
                    ui,
                    theme::WARNING,
                    &format!("{title} is no longer on disk."),
                    &["Save it again"],
                );
                self.actions.extend(pressed.map(|_| Action::Save));
            }
            (None, Some(import)) => {
                let buttons = &["Dismiss", "Flip upside down"][..=usize::from(import.offers_flip)];
                match banner_ui(ui, theme::ACCENT, &import.text, buttons) {
                    Some(0) => tab.import = None,
                    Some(_) => document.edit("flip", sparkloom_core::transform::flip),
                    None => {}
                }
            }
            (None, None) => notes_ui(ui, document),
        }
    }

    pub(super) fn status_ui(&mut self, ui: &mut Ui) {
        let left = self.status.as_ref().map_or(0.0, |(_, since)| since + STATUS_SECONDS - ui.time());
        let mut rect = strip(ui, 18.0);
        meter::summary_ui(
            ui,
            cut_left(&mut rect, 330.0),
            &self.tabs[self.active].session.preview,
            &mut self.settings,
        );
        let document = self.document();
        let message = self.status.as_ref().filter(|_| left > 0.0);
        let (text, ink) = match (document.refusal(), message, &self.background.autosave_failure) {
            (None, Some((message, _)), _) => {
                ui.request_repaint_after_secs(left as f32);
                (message.clone(), theme::TEXT)
            }
            (_, _, Some(failure)) => (failure.clone(), theme::WARNING),
            (Some(refusal), ..) => (format!("Not changed: {refusal}."), theme::DANGER),
            (None, None, None) => (widgets::with_command_key(ui, self.hint()), theme::FAINT),
        };
        let taken = paint_text(ui, rect, Align2::LEFT_CENTER, &text, theme::small(), ink);
        widgets::interact(ui, taken, &text, Role::Status, Sense::hover());
        let library = self.library().filter(|_| self.browsed() == Some(Source::Library));
        let path = library.as_ref().map(|library| library.root.as_path()).or(document.path());
        let place = path.map_or("Not saved yet".into(), |path| path.to_string_lossy());
        paint_text(
            ui,
            rect.with_min_x(taken.right() + 24.0),
            Align2::RIGHT_CENTER,
            &place,
            theme::small(),
            theme::FAINT,
        );
    }

    fn hint(&self) -> &'static str {
        match &self.center {
            Center::Browser(browser) => match browser.source {
                Source::Presets => "Click a preset to open it, or its + to add it to this effect.",
                Source::Folder => {
                    "Click an effect to open it. Its buttons nest it in this effect, or add a copy."
                }
                Source::Library => {
                    "Click an emitter to add it. Click anything else to apply it to the selection."
                }
            },
            Center::Sheet => "Drag to pan, scroll to zoom. Escape goes back to the viewport.",
            Center::Variations(_) => "Click a variation to adopt it. Escape keeps what you have.",
            Center::Viewport if self.document().selected().len() > 1 => {
                "Changes apply to everything selected. Type *2 or +10 to change each one's own value."
            }
            Center::Viewport => self.viewport_state.hint(self.document().effect().space),
        }
    }
}

fn notes_ui(ui: &mut Ui, document: &mut Document) {
    let notes: Vec<_> = document.file_notes().iter().take(50).map(ToString::to_string).collect();
    if !notes.is_empty() && banner_ui(ui, theme::WARNING, &notes.join("\n"), &["Dismiss"]).is_some() {
        document.dismiss_file_notes();
    }
}
