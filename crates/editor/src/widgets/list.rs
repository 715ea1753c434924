//! The headings and rows of lists, and the bar above a gallery.

use egui::{Align2, Panel, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use lucide_icons::Icon;

use super::{Button, cut_right, paint_text, strip};
use crate::theme;

pub(crate) const ROW_HEIGHT: f32 = 25.0;

/// A list's heading. Gives its rectangle, for a button.
pub(crate) fn heading_ui(ui: &mut Ui, title: &str) -> Rect {
    ui.add_space(6.0);
    let rect = strip(ui, theme::ROW);
    let room = rect.shrink2(vec2(8.0, 0.0)).with_max_x(rect.right() - theme::ROW);
    paint_text(ui, room, Align2::LEFT_CENTER, &title.to_uppercase(), theme::caption(), theme::FAINT);
    rect
}

/// A list's row, filled if it is selected or under the pointer.
pub(crate) fn list_row_ui(ui: &Ui, rect: Rect, id: egui::Id, name: &str, is_selected: bool) -> Response {
    let response = ui.interact(rect, id, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if is_selected {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::SELECTED);
    } else if (response.contains_pointer() && ui.dragged_id().is_none()) || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
    }
    response
}

/// The bar of something that stands in the viewport's place, with a button that closes it; true if that was pressed.
pub(crate) fn closable_bar_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui, Rect)) -> bool {
    let bar = Panel::top("gallery bar").frame(theme::panel(theme::PANEL, 8, 4)).show(ui, |ui| {
        let mut rect = strip(ui, theme::ROW + 2.0);
        let close = cut_right(&mut rect, theme::ROW + 2.0);
        contents(ui, rect.shrink2(vec2(0.0, 1.0)));
        Button::icon(Icon::X, &format!("Close {name}")).at(ui, close).clicked()
    });
    bar.inner
}
