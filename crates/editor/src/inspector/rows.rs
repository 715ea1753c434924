//! The furniture round the widgets: headings, labels, tooltips and the reset menu.

use egui::{Align2, Popup, Rect, Role, Sense, SetOpenCommand, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::Space;
use sparkloom_core::param::Field;

use super::{FieldRef, Form};
use crate::theme;
use crate::widgets::{self, MenuItem, cut_left, menu_ui, paint_icon, paint_text, strip};

const LABEL_WIDTH: f32 = 92.0;

impl Form<'_> {
    /// Starts a row with its label. Gives the rest of it, for the widgets.
    pub(crate) fn row(&mut self, ui: &mut Ui, field: &Field, field_ref: &FieldRef) -> Rect {
        let mut rect = strip(ui, theme::ROW);
        let row = rect;
        let mut label = cut_left(&mut rect, LABEL_WIDTH);
        self.diamond_ui(ui, &mut label, field_ref);
        self.label_ui(ui, [row, label], field, field_ref, theme::body());
        rect
    }

    /// A label with its tooltip and its mark of change. A right-click anywhere in `row` offers a reset.
    pub(super) fn label_ui(
        &mut self,
        ui: &Ui,
        [row, rect]: [Rect; 2],
        field: &Field,
        field_ref: &FieldRef,
        font: egui::FontId,
    ) {
        let response =
            widgets::interact(ui, rect, &format!("{} label", field_ref.name), Role::Label, Sense::hover());
        let response = response.on_hover_ui(|ui| tooltip_ui(ui, field, &field_ref.label, self.space()));
        let is_changed = self.reset.take();
        let ink = if is_changed == Some(false) { theme::MUTED } else { theme::TEXT };
        paint_text(ui, rect, Align2::LEFT_CENTER, &field_ref.label, font, ink);
        let Some(is_changed) = is_changed else { return };
        if is_changed {
            ui.painter().circle_filled(rect.left_center() - vec2(6.5, 0.0), 1.75, theme::ACCENT);
            ui.accesskit_node_builder(response.id, |node| node.set_description("changed"));
        }
        let is_asked = ui.rect_contains_pointer(row) && ui.input(|input| input.pointer.secondary_clicked());
        let popup = Popup::menu(&response)
            .open_memory(is_asked.then_some(SetOpenCommand::Bool(true)))
            .at_pointer_fixed();
        menu_ui(popup, 150.0, |ui| {
            let item =
                MenuItem { enabled: is_changed, ..MenuItem::new("Reset to default").icon(Icon::RotateCcw) };
            self.is_reset_chosen = item.chosen(ui);
        });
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

/// A heading that folds what is under it. Gives its rectangle, and whether it is open.
pub(crate) fn section_ui(ui: &mut Ui, title: &str, must_open: bool) -> (Rect, bool) {
    let rect = strip(ui, 26.0);
    let id = egui::Id::unique(("section", title));
    let response =
        widgets::interact(ui, rect, &format!("{title} section"), Role::DisclosureTriangle, Sense::click());
    let is_clicked = response.clicked();
    let is_open = ui.data_mut(|data| {
        let is_open = data.get_persisted_mut_or(id, true);
        *is_open = must_open || *is_open != is_clicked;
        *is_open
    });
    ui.painter().hline(rect.x_range().expand(20.0), rect.top() - 2.0, (1.0, theme::LINE));
    let ink = if response.hovered() || response.has_focus() { theme::TEXT } else { theme::FAINT };
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    paint_icon(ui.painter(), rect.left_center() + vec2(3.0, 0.0), chevron, 13.0, ink);
    paint_text(ui, rect.translate(vec2(15.0, 0.0)), Align2::LEFT_CENTER, title, theme::strong(), theme::TEXT);
    (rect, is_open)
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
        (!field.required).then(|| "Right-click to reset.".to_owned()),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    ui.label(egui::RichText::new(notes.join(" ")).font(theme::small()).color(theme::MUTED));
}
