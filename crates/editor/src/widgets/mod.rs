//! The editor's own widgets. Most are placed in a rectangle that the caller has laid out, and each
//! takes a name, which is both its accessible name and its identity within the `Ui`.

mod button;
mod color;
mod curve;
mod entry;
mod gradient;
mod menu;
mod number;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;

pub(crate) use button::{Button, checkbox_ui, segments_ui, switch_ui};
pub(crate) use color::{color_field_ui, picker_ui, rgb_field_ui};
pub(crate) use curve::{CURVE_PRESETS, Curve, ease_items_ui};
pub(crate) use entry::{focus_text, is_typing, live_field_ui, search_ui, text_field_ui};
pub(crate) use gradient::gradient_ui;
pub(crate) use menu::{MenuItem, dropdown_ui, menu_ui, popover_ui};
pub(crate) use number::{Number, format_number};

use crate::theme;

/// Senses a named widget in a rectangle.
pub(crate) fn interact(ui: &Ui, rect: Rect, name: &str, role: Role, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(name), sense);
    response.widget_info(|| WidgetInfo::labeled(role, ui.is_enabled(), name));
    response
}

/// Takes the full width of the `Ui`, at this height.
pub(crate) fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// Cuts `width` and a gap off a rectangle's left side.
pub(crate) fn cut_left(rect: &mut Rect, width: f32) -> Rect {
    let piece = rect.with_max_x(rect.left() + width);
    rect.min.x += width + theme::GAP;
    piece
}

/// Cuts `width` and a gap off a rectangle's right side.
pub(crate) fn cut_right(rect: &mut Rect, width: f32) -> Rect {
    let piece = rect.with_min_x(rect.right() - width);
    rect.max.x -= width + theme::GAP;
    piece
}

/// A rectangle as equal columns.
pub(crate) fn columns(mut rect: Rect, count: usize) -> Vec<Rect> {
    let width = (rect.width() + theme::GAP) / count as f32 - theme::GAP;
    (0..count).map(|_| cut_left(&mut rect, width)).collect()
}

/// Paints one line of text, cut short with an ellipsis if it is too long. Gives the space that it took.
pub(crate) fn paint_text(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    color: Color32,
) -> Rect {
    if !ui.is_rect_visible(rect) {
        return rect;
    }
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let place = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, color);
    place
}

pub(crate) fn paint_icon(painter: &Painter, center: Pos2, icon: Icon, size: f32, color: Color32) {
    painter.text(center, Align2::CENTER_CENTER, icon.unicode(), theme::icon(size), color);
}

/// The sunken box behind a field, outlined while it is in use.
pub(crate) fn paint_well(ui: &Ui, rect: Rect, is_active: bool) {
    let outline = match () {
        () if is_active => theme::ACCENT,
        () if ui.rect_contains_pointer(rect) && ui.dragged_id().is_none() => theme::HOVERED,
        () => Color32::TRANSPARENT,
    };
    ui.painter().rect(rect, theme::RADIUS, theme::WELL, Stroke::new(1.0, outline), StrokeKind::Inside);
}

/// Lays the pattern of two greys, which stands for transparency, over a rectangle.
pub(crate) fn paint_checkers(painter: &Painter, rect: Rect, side: f32) {
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0, theme::CHECKERS[0]);
    for row in 0..(rect.height() / side).ceil() as u32 {
        for column in (row % 2..(rect.width() / side).ceil() as u32).step_by(2) {
            let corner = rect.min + side * vec2(column as f32, row as f32);
            painter.rect_filled(Rect::from_min_size(corner, vec2(side, side)), 0, theme::CHECKERS[1]);
        }
    }
}

/// The whole of a texture.
pub(crate) const FULL_UV: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// A name from the file as a label: `in-out` is "In out", and `2d` is "2D".
pub(crate) fn title_case(name: &str) -> String {
    let name = name.replace('-', " ").replace("color", "colour").replace("srgb", "sRGB");
    let mut letters = name.chars();
    match letters.next() {
        _ if name == "sRGB" => name,
        Some(first) if first.is_ascii_digit() && name.len() == 2 => name.to_uppercase(),
        first => first.into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
    }
}
