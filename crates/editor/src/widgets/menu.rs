//! Menus, drop-downs and popovers.

use egui::{
    Align2, Popup, PopupCloseBehavior, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::{cut_left, cut_right, interact, is_eyedropping, paint_icon, paint_text, paint_well, strip};
use crate::theme;

/// A row of a menu.
#[must_use]
pub(crate) struct MenuItem<'a> {
    pub(crate) label: &'a str,
    pub(crate) icon: Option<Icon>,
    /// Shown faintly at the right: a shortcut, or a folder.
    pub(crate) aside: &'a str,
    pub(crate) hint: &'a str,
    pub(crate) enabled: bool,
}

impl<'a> MenuItem<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self { label, icon: None, aside: "", hint: "", enabled: true }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(crate) fn ticked(self, ticked: bool) -> Self {
        Self { icon: ticked.then_some(Icon::Check), ..self }
    }

    pub(crate) fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Shows it; true if it was chosen, which closes the menu.
    pub(crate) fn chosen(self, ui: &mut Ui) -> bool {
        let is_chosen = self.clicked(ui);
        if is_chosen {
            ui.close();
        }
        is_chosen
    }

    /// Shows it in a list that stays open; true if it was clicked.
    pub(crate) fn clicked(self, ui: &mut Ui) -> bool {
        let mut rect = strip(ui, theme::ROW);
        let sense = if self.enabled { Sense::click() } else { Sense::hover() };
        let mut response = ui.interact(rect, ui.next_auto_id().with(self.label), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::MenuItem, self.enabled, self.label));
        if self.enabled && (response.hovered() || response.has_focus()) {
            ui.painter().rect_filled(rect, theme::RADIUS, theme::HOVERED);
        }
        let ink = if self.enabled { theme::TEXT } else { theme::FAINT };
        let gutter = cut_left(&mut rect, theme::ROW);
        if let Some(icon) = self.icon {
            paint_icon(ui.painter(), gutter.center(), icon, 13.0, ink.gamma_multiply(0.75));
        }
        rect.max.x -= 8.0;
        rect.min.x = paint_text(ui, rect, Align2::LEFT_CENTER, self.label, theme::body(), ink).right() + 12.0;
        paint_text(ui, rect, Align2::RIGHT_CENTER, self.aside, theme::small(), theme::FAINT);
        if !self.hint.is_empty() {
            response = response.on_hover_text(self.hint);
        }
        response.clicked()
    }
}

/// Shows a popup as a list of [`MenuItem`]s of this width.
pub(crate) fn menu_ui(popup: Popup<'_>, width: f32, items: impl FnOnce(&mut Ui)) {
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(2.0).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical()
            .max_height(ui.content_rect().height() - 80.0)
            .min_scrolled_height(ui.content_rect().height() - 80.0)
            .show(ui, items);
    });
}

/// A panel of widgets that a click on `button` opens, and a click elsewhere closes.
pub(crate) fn popover_ui(button: &Response, width: f32, contents: impl FnOnce(&mut Ui)) {
    let closing = if is_eyedropping(&button.ctx) {
        PopupCloseBehavior::IgnoreClicks
    } else {
        PopupCloseBehavior::CloseOnClickOutside
    };
    let popup = Popup::from_toggle_button_response(button).close_behavior(closing);
    popup.gap(4.0).show(|ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// A field that shows `text`, and opens a menu.
pub(crate) fn dropdown_ui(ui: &Ui, mut rect: Rect, name: &str, text: &str, items: impl FnOnce(&mut Ui)) {
    let response = interact(ui, rect, name, Role::ComboBox, Sense::click());
    ui.accesskit_node_builder(response.id, |node| node.set_value(text));
    paint_well(ui, rect, response.has_focus());
    let width = rect.width().max(170.0) - 14.0;
    paint_icon(ui.painter(), cut_right(&mut rect, 20.0).center(), Icon::ChevronDown, 12.0, theme::FAINT);
    paint_text(ui, rect.translate(vec2(7.0, 0.0)), Align2::LEFT_CENTER, text, theme::body(), theme::TEXT);
    menu_ui(Popup::menu(&response), width, items);
}
