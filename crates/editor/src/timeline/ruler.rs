//! The ruler, the playhead and the loop range.

use egui::{Align2, CursorIcon, Rect, Response, Role, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::Scale;
use crate::preview::{FRAME, Preview};
use crate::{theme, widgets};

/// The least distance between labels, in points.
const LABEL_GAP: f32 = 64.0;

/// The ruler, with its lines carried down through the lanes. A drag on it scrubs, and a click on either seeks.
/// Gives the background of the lanes.
pub(super) fn ruler_ui(ui: &Ui, [ruler, lanes]: [Rect; 2], scale: Scale, preview: &mut Preview) -> Response {
    let step = widgets::round_step(scale.span * f64::from(LABEL_GAP / scale.across.span()));
    for tick in 0..=(scale.span / step * 5.0 + 1e-6) as u32 {
        let time = f64::from(tick) * step / 5.0;
        let (x, is_major) = (scale.x(time), tick % 5 == 0);
        ui.painter().vline(
            x,
            ruler.bottom() - if is_major { 8.0 } else { 4.0 }..=ruler.bottom(),
            (1.0, theme::HOVERED),
        );
        if is_major {
            ui.painter().vline(x, lanes.y_range(), (1.0, theme::RAISED));
            let label = format!("{} s", widgets::format_number(time));
            ui.painter().text(
                pos2(x, ruler.top() + 7.0),
                Align2::CENTER_CENTER,
                label,
                theme::small(),
                theme::FAINT,
            );
        }
    }
    let frame_at = |x: f32| (scale.time(x).min(scale.span) / FRAME).round() * FRAME;
    let [scrubbed, background] = [(ruler, "Ruler"), (lanes, "Lanes")]
        .map(|(rect, name)| widgets::interact(ui, rect, name, Role::Slider, Sense::click_and_drag()));
    if let Some(at) =
        scrubbed.interact_pointer_pos().or(background.interact_pointer_pos().filter(|_| background.clicked()))
    {
        preview.playing = false;
        if frame_at(at.x) != preview.time() {
            preview.seek(frame_at(at.x));
        }
    }

    let Some([from, to]) = &mut preview.loop_range else { return background };
    let band = Rect::from_x_y_ranges(scale.x(*from)..=scale.x(*to), ruler.bottom() - 7.0..=ruler.bottom());
    ui.painter().rect_filled(band, 0, theme::GOOD.gamma_multiply(0.35));
    ui.painter().rect_filled(band.with_max_y(lanes.bottom()), 0, theme::GOOD.gamma_multiply(0.04));
    let end_ui = |name: &str, x: f32| {
        let grip = Rect::from_center_size(pos2(x, band.center().y - 2.0), vec2(6.0, 12.0));
        let response = widgets::interact(ui, grip.expand(4.0), name, Role::Slider, Sense::drag());
        ui.painter().rect_filled(grip, 2, if response.hovered() { theme::BRIGHT } else { theme::GOOD });
        response
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
            .interact_pointer_pos()
            .map(|at| frame_at(at.x))
    };
    *from = end_ui("Loop start", band.left()).map_or(*from, |time| time.min(*to - FRAME));
    *to = end_ui("Loop end", band.right()).map_or(*to, |time| time.max(*from + FRAME));
    background
}

/// A line at the present time. Past the panel's end it waits there, as an arrow.
pub(super) fn paint_playhead(ui: &Ui, rect: Rect, scale: Scale, time: f64) {
    let tip = pos2(scale.x(time), rect.top() + super::RULER_HEIGHT);
    if time <= scale.span * 1.0001 {
        return widgets::paint_playhead(ui, tip, rect.bottom());
    }
    let corners = [vec2(3.0, -10.0), vec2(11.0, -5.0), vec2(3.0, 0.0)].map(|corner| tip + corner);
    ui.painter().add(Shape::convex_polygon(corners.into(), theme::TEXT, Stroke::NONE));
}
