//! The headings and rows of lists.

use egui::{Align2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::{paint_text, strip};
use crate::theme;

pub(crate) const ROW_HEIGHT: f32 = 26.0;

/// A list's heading. Gives its rectangle, for a button.
pub(crate) fn heading_ui(ui: &mut Ui, title: &str) -> Rect {
    ui.add_space(6.0);
    let rect = strip(ui, theme::ROW);
    let room = rect.shrink2(vec2(8.0, 0.0)).with_max_x(rect.right() - theme::ROW);
    paint_text(ui, room, Align2::LEFT_CENTER, &title.to_uppercase(), theme::caption(), theme::FAINT);
    rect
}

/// A list's row, filled if it is selected or under the pointer.
pub(crate) fn list_row_ui(ui: &mut Ui, id: egui::Id, name: &str, is_selected: bool) -> Response {
    let rect = strip(ui, ROW_HEIGHT);
    let response = ui.interact(rect, id, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if is_selected {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::SELECTED);
    } else if (response.contains_pointer() && ui.dragged_id().is_none()) || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
    }
    response
}
