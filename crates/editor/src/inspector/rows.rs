//! The furniture round the widgets: labels, their marks and their tooltips.

use egui::{Align2, Rect, Role, Sense, Ui, vec2};
use sparkloom_core::model::Space;
use sparkloom_core::param::Field;

use super::{FieldRef, Form};
use crate::theme;
use crate::widgets::{self, cut_left, paint_text, strip};

const LABEL_WIDTH: f32 = 92.0;

impl Form<'_> {
    /// Starts a row with its label. Gives the rest of it, for the widgets.
    pub(crate) fn row(&mut self, ui: &mut Ui, field: &Field, field_ref: &FieldRef) -> Rect {
        let mut rect = strip(ui, theme::ROW);
        let mut label = cut_left(&mut rect, LABEL_WIDTH);
        self.diamond_ui(ui, &mut label, field_ref);
        self.label_ui(ui, label, field, field_ref, theme::body());
        rect
    }

    /// A label with its tooltip and its mark of change.
    pub(super) fn label_ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        field: &Field,
        field_ref: &FieldRef,
        font: egui::FontId,
    ) {
        let response =
            widgets::interact(ui, rect, &format!("{} label", field_ref.name), Role::Label, Sense::hover());
        let response = response.on_hover_ui(|ui| tooltip_ui(ui, field, &field_ref.label, self.space()));
        let is_changed = self.is_changed.take();
        let ink = if is_changed == Some(false) { theme::MUTED } else { theme::TEXT };
        paint_text(ui, rect, Align2::LEFT_CENTER, &field_ref.label, font, ink);
        let mark = rect.left_center() - vec2(6.5, 0.0);
        if self.is_mixed(&field_ref.path) {
            ui.painter().circle_stroke(mark, 2.0, (1.0, theme::MIXED));
            ui.accesskit_node_builder(response.id, |node| node.set_description("mixed"));
        } else if is_changed == Some(true) {
            ui.painter().circle_filled(mark, 1.75, theme::ACCENT);
            ui.accesskit_node_builder(response.id, |node| node.set_description("changed"));
        }
    }

    /// A row for a part of a value, which is not reset on its own.
    pub(super) fn sub_row(ui: &mut Ui, label: &str) -> Rect {
        let mut rect = strip(ui, theme::ROW);
        let place = cut_left(&mut rect, LABEL_WIDTH).translate(vec2(10.0, 0.0));
        paint_text(ui, place, Align2::LEFT_CENTER, label, theme::body(), theme::FAINT);
        rect
    }

    /// A strip under the widgets' columns.
    pub(super) fn under_widgets(ui: &mut Ui, height: f32) -> Rect {
        let rect = strip(ui, height);
        rect.with_min_x(rect.left() + LABEL_WIDTH + theme::GAP)
    }
}

fn tooltip_ui(ui: &mut Ui, field: &Field, label: &str, space: Space) {
    ui.label(egui::RichText::new(label).font(theme::strong()));
    ui.label(field.doc().replace('`', ""));
    let unit = field.unit.symbol(space);
    let notes = [
        (!unit.is_empty()).then(|| format!("In {unit}.")),
        (field.limits[1] < sparkloom_core::limits::NUMBER)
            .then(|| format!("From {} to {}.", field.limits[0], field.limits[1])),
        (!field.aliases.is_empty()).then(|| format!("Also known as {}.", field.aliases.join(", "))),
        Some("Right-click to copy, paste or reset.".to_owned()),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    ui.label(egui::RichText::new(notes.join(" ")).font(theme::small()).color(theme::MUTED));
}
