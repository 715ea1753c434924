//! The undo history as a list, in which a click goes to a step.

use egui::{Align2, Id, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use super::{Action, Editor};
use crate::preview::Comparison;
use crate::theme;
use crate::widgets::{Button, cut_right, list_row_ui, paint_text, strip, title_case};

pub(super) fn popup_id() -> Id {
    Id::unique("history")
}

impl Editor {
    /// The list that `button` opens. It stays open while its steps are tried.
    pub(super) fn history_ui(&mut self, button: &Response) {
        let popup = Popup::from_toggle_button_response(button)
            .id(popup_id())
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let session = &mut self.tabs[self.active].session;
        let shown = popup.gap(4.0).show(|ui| {
            let (labels, done) = session.document.steps();
            ui.set_width(280.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = ((labels.len() + 1) as f32 * theme::ROW).min(ui.content_rect().height() * 0.6);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            // The latest is at the top, where it is in view however long the list is.
            let rows = scroll.show_rows(ui, theme::ROW, labels.len() + 1, |ui, rows| {
                let step_ui = |row| {
                    let step = labels.len() - row;
                    step_ui(ui, step, step.checked_sub(1).map_or("Start", |index| labels[index]), done)
                        .map(|is_compared| (step, is_compared))
                };
                rows.filter_map(step_ui).last()
            });
            rows.inner.map(|(step, is_compared)| (step, is_compared, done))
        });
        let Some((step, is_compared, done)) = shown.and_then(|shown| shown.inner) else { return };
        session.document.go_to_step(step);
        if is_compared {
            let mut comparison = Comparison::new(&session.document);
            session.document.go_to_step(done);
            comparison.flip(&session.document);
            session.comparison = Some(comparison);
        }
    }
}

/// One step's row. If it is chosen, gives whether that is to compare it with the present.
fn step_ui(ui: &mut Ui, step: usize, label: &str, done: usize) -> Option<bool> {
    let (mut rect, text) = (strip(ui, theme::ROW), title_case(label));
    let row = list_row_ui(ui, rect, ui.scope_id().with(step), &format!("Step {step}: {text}"), step == done);
    let name = format!("Compare with step {step}");
    let compare = Button::icon(Action::Compare.icon(), &name)
        .hint("Keep this step as the snapshot, to compare with the current effect");
    let is_compared =
        compare.unseen(!row.contains_pointer()).at(ui, cut_right(&mut rect, theme::ROW)).clicked();
    let ink = if step <= done { theme::TEXT } else { theme::FAINT };
    paint_text(ui, rect.with_min_x(rect.left() + 8.0), Align2::LEFT_CENTER, &text, theme::body(), ink);
    (row.clicked() || is_compared).then_some(is_compared)
}
