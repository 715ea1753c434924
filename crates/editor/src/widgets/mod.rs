//! The editor's own widgets. Most are placed in a rectangle that the caller has laid out, and each
//! takes a name, which is both its accessible name and its identity within the `Ui`.

mod button;
mod color;
mod color_sources;
mod curve;
mod curve_keys;
mod entry;
mod gradient;
mod list;
mod menu;
mod number;
mod picture;
mod pointer;
mod sprite;
mod tile;
mod words;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;

pub(crate) use button::{Button, checkbox_ui, segments_ui, switch_ui};
pub(crate) use color::{color_field_ui, picker_ui, rgb_field_ui};
pub(crate) use color_sources::{drop_color, is_eyedropping, offer_colors};
pub(crate) use curve::{CURVE_PRESETS, Curve, ease_items_ui};
pub(crate) use curve_keys::{EditedCurve, TangentArms, Tangents};
pub(crate) use entry::{focus_text, is_typing, live_field_ui, search_ui, text_field_ui};
pub(crate) use gradient::{Stops, gradient_ui, paint_gradient};
pub(crate) use list::{ROW_HEIGHT, closable_bar_ui, heading_ui, list_row_ui};
pub(crate) use menu::{MenuItem, dropdown_ui, menu_ui, popover_ui};
pub(crate) use number::{MIXED, Number, format_number, round_step};
pub(crate) use picture::{CRISP, FULL_UV, paint_checkers, thinned};
pub(crate) use pointer::{marquee_ui, take_right_click};
pub(crate) use sprite::{paint_sprite, picture_of, tint_of};
pub(crate) use tile::{
    ImageKey, THUMBNAIL_SIDE, fitted, miniature, starting_points_ui, tile_cells, tile_ui, uploaded,
};
pub(crate) use words::{sentence, title_case, with_command_key};

use crate::theme;

/// A longer frame than this, in seconds, is a stall, and playback does not make up for it.
const LONGEST_FRAME: f32 = 0.25;

/// The real seconds that this frame stands for.
pub(crate) fn elapsed(ui: &Ui) -> f64 {
    // A frame that egui lays out twice counts once.
    if ui.current_pass_index() == 0 {
        ui.input(|input| input.stable_dt).min(LONGEST_FRAME).into()
    } else {
        0.0
    }
}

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

pub(crate) fn paint_diamond(painter: &Painter, center: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)]
        .map(|corner| center + corner * radius);
    painter.add(egui::Shape::convex_polygon(corners.into(), fill, stroke));
}

/// A line from `tip` down to `bottom`, under a marker that points at it.
pub(crate) fn paint_playhead(ui: &Ui, tip: Pos2, bottom: f32) {
    ui.painter().vline(tip.x, tip.y..=bottom, (1.5, theme::TEXT));
    let corners = [vec2(-5.5, -7.0), vec2(5.5, -7.0), vec2(0.0, 1.0)].map(|corner| tip + corner);
    ui.painter().add(egui::Shape::convex_polygon(corners.into(), theme::TEXT, Stroke::NONE));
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
