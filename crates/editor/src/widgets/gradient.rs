//! A gradient whose stops are dragged in place.

use egui::{CursorIcon, Rect, Role, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use lucide_icons::Icon;
use sparkloom_core::limits;
use sparkloom_core::model::{Color, Gradient};

use super::color::{PICKER_WIDTH, paint_field, picker_ui, random_picker_ui};
use super::{Button, interact, popover_ui, strip};
use crate::theme;

/// A bar with a handle for each stop; true if they changed. Stops may be random if `allows_random`.
pub(crate) fn gradient_ui(
    ui: &Ui,
    rect: Rect,
    name: &str,
    stops: &mut Vec<(f64, Color)>,
    allows_random: bool,
) -> bool {
    let before = stops.clone();
    let bar = rect.shrink2(vec2(5.0, 3.0));
    let t_at = |x: f32| (f64::from((x - bar.left()) / bar.width()) * 100.0).round().clamp(0.0, 100.0) / 100.0;
    let mean = Gradient(stops.iter().map(|(t, color)| (*t, color.mean())).collect());
    paint_field(ui, bar, [100, 1], |x, _| mean.at(x));

    let response = interact(ui, bar, &format!("{name} gradient"), Role::Button, Sense::click());
    let response = response
        .on_hover_text("Click to add a stop. Drag a stop to move it; click it to colour or remove it.");
    if response.clicked() && stops.len() < limits::LIST_ITEMS {
        let t = response.interact_pointer_pos().map_or(0.5, |at| t_at(at.x));
        stops.insert(stops.partition_point(|stop| stop.0 <= t), (t, mean.at(t).into()));
    }

    let mut removed = None;
    for index in 0..stops.len() {
        let center = pos2(bar.left() + bar.width() * stops[index].0 as f32, bar.center().y);
        let grip = Rect::from_center_size(center, vec2(10.0, rect.height() - 1.0));
        let handle = interact(
            ui,
            grip.expand(2.0),
            &format!("{name} stop {}", index + 1),
            Role::ColorWell,
            Sense::click_and_drag(),
        );
        if let Some(at) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let earliest = index.checked_sub(1).map_or(0.0, |earlier| stops[earlier].0);
            stops[index].0 = t_at(at.x).clamp(earliest, stops.get(index + 1).map_or(1.0, |later| later.0));
        }
        let ring = if handle.hovered() || handle.dragged() || handle.has_focus() {
            theme::ACCENT
        } else {
            theme::BRIGHT
        };
        ui.painter().rect_filled(grip.expand(1.0), 5, theme::SHADE);
        ui.painter().rect(
            grip,
            4,
            theme::color32(stops[index].1.mean()),
            Stroke::new(1.5, ring),
            StrokeKind::Inside,
        );
        let can_remove = stops.len() > 1;
        popover_ui(&handle.on_hover_cursor(CursorIcon::ResizeHorizontal), PICKER_WIDTH, |ui| {
            match &mut stops[index].1 {
                Color::Solid(color) if !allows_random => picker_ui(ui, color),
                color => random_picker_ui(ui, color),
            }
            let row = strip(ui, theme::ROW);
            if Button::new("Remove stop")
                .with_icon(Icon::Trash2)
                .quiet()
                .enabled(can_remove)
                .at(ui, row)
                .clicked()
            {
                removed = Some(index);
                ui.close();
            }
        });
    }
    if let Some(index) = removed {
        stops.remove(index);
    }
    *stops != before
}
