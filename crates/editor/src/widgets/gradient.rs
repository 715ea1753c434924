//! A gradient whose stops are dragged in place.

use egui::{CursorIcon, Rect, Role, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use lucide_icons::Icon;
use sparkloom_core::limits;
use sparkloom_core::model::{Color, Gradient};

use super::color::{paint_field, picker_ui, random_picker_ui, swatch_popover_ui};
use super::{Button, Number, checkbox_ui, columns, interact, strip};
use crate::numbers::round_to_digits;
use crate::theme;

/// A gradient as it is edited. In the file, a step is two keys at one place, of which the first repeats the
/// colour before it. Here it is one stop, so that it stays a step when it is moved or coloured.
#[derive(Clone, PartialEq)]
pub(crate) struct Stops(pub(crate) Vec<Stop>);

#[derive(Clone, PartialEq)]
pub(crate) struct Stop {
    t: f64,
    pub(crate) color: Color,
    /// Whether the colour before it is held until here.
    is_step: bool,
}

impl Stops {
    pub(crate) fn from_keys(keys: &[(f64, Color)]) -> Self {
        let mut stops: Vec<Stop> = Vec::new();
        for (t, color) in keys.iter().cloned() {
            let is_step = matches!(&stops[..], [.., held, last] if last.t == t && !last.is_step && last.color == held.color);
            stops.truncate(stops.len() - usize::from(is_step));
            stops.push(Stop { t, color, is_step });
        }
        Self(stops)
    }

    pub(crate) fn to_keys(&self) -> Vec<(f64, Color)> {
        let mut keys: Vec<(f64, Color)> = Vec::new();
        for stop in &self.0 {
            keys.extend(keys.last().filter(|_| stop.is_step).map(|(_, held)| (stop.t, held.clone())));
            keys.push((stop.t, stop.color.clone()));
        }
        keys
    }

    /// The places between which a stop can move.
    fn room(&self, index: usize) -> [f64; 2] {
        [
            index.checked_sub(1).map_or(0.0, |earlier| self.0[earlier].t),
            self.0.get(index + 1).map_or(1.0, |later| later.t),
        ]
    }
}

pub(crate) fn paint_gradient(ui: &Ui, rect: Rect, gradient: &Gradient) {
    paint_field(ui, rect, [(rect.width() as u32).clamp(1, 400), 1], |x, _| gradient.at(x));
}

/// A bar with a handle for each stop. Stops may be random if `allows_random`.
pub(crate) fn gradient_ui(ui: &Ui, rect: Rect, name: &str, stops: &mut Stops, allows_random: bool) {
    let bar = rect.shrink2(vec2(5.0, 3.0));
    let t_at = |x: f32| (f64::from((x - bar.left()) / bar.width()) * 100.0).round().clamp(0.0, 100.0) / 100.0;
    let mean = Gradient(stops.to_keys().iter().map(|(t, color)| (*t, color.mean())).collect());
    paint_gradient(ui, bar, &mean);

    let response = interact(ui, bar, &format!("{name} gradient"), Role::Button, Sense::click());
    let response = response.on_hover_text(
        "Click to add a stop. Drag a stop to move it; click it to colour, place or remove it. Right-click to copy the gradient.",
    );
    if response.clicked() && mean.0.len() + 1 < limits::LIST_ITEMS {
        let t = response.interact_pointer_pos().map_or(0.5, |at| t_at(at.x));
        let index = stops.0.partition_point(|stop| stop.t <= t);
        let is_step = stops.0.get(index).is_some_and(|next| next.is_step);
        stops.0.insert(index, Stop { t, color: mean.at(t).into(), is_step });
    }

    let mut removed = None;
    for index in 0..stops.0.len() {
        let center = pos2(bar.left() + bar.width() * stops.0[index].t as f32, bar.center().y);
        let grip = Rect::from_center_size(center, vec2(10.0, rect.height() - 1.0));
        let stop_name = format!("{name} stop {}", index + 1);
        let handle = interact(ui, grip.expand(2.0), &stop_name, Role::ColorWell, Sense::click_and_drag());
        if let Some(at) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let [earliest, latest] = stops.room(index);
            stops.0[index].t = t_at(at.x).clamp(earliest, latest);
        }
        let ring = if handle.hovered() || handle.dragged() || handle.has_focus() {
            theme::ACCENT
        } else {
            theme::BRIGHT
        };
        let (fill, corner) =
            (theme::color32(stops.0[index].color.mean()), if stops.0[index].is_step { 0 } else { 4 });
        ui.painter().rect_filled(grip.expand(1.0), corner + 1, theme::SHADE);
        ui.painter().rect(grip, corner, fill, Stroke::new(1.5, ring), StrokeKind::Inside);
        swatch_popover_ui(&handle.on_hover_cursor(CursorIcon::ResizeHorizontal), |ui| {
            if stop_ui(ui, stops, index, allows_random) {
                removed = Some(index);
                ui.close();
            }
        });
    }
    if let Some(index) = removed {
        stops.0.remove(index);
    }
}

/// One stop's popover. True if the stop is to be removed.
fn stop_ui(ui: &mut Ui, stops: &mut Stops, index: usize, allows_random: bool) -> bool {
    let percent = |t: f64| round_to_digits(t * 100.0, 9);
    let (cells, mut position) = (columns(strip(ui, theme::ROW), 2), percent(stops.0[index].t));
    let number =
        Number { prefix: "At", slider: [0.0, 100.0], ..Number::within(stops.room(index).map(percent), "%") };
    if number.ui(ui, cells[0], "Stop position", &mut position).changed() {
        stops.0[index].t = round_to_digits(position / 100.0, 9);
    }
    if index > 0 {
        checkbox_ui(
            ui,
            cells[1].translate(vec2(6.0, 0.0)),
            "Step to this stop",
            "Hard step",
            &mut stops.0[index].is_step,
        );
    }
    match &mut stops.0[index].color {
        Color::Solid(color) if !allows_random => picker_ui(ui, color),
        color => random_picker_ui(ui, color),
    }
    let (cells, has_others) = (columns(strip(ui, theme::ROW), 2), stops.0.len() > 1);
    let is_stepped = has_others && stops.0[1..].iter().all(|stop| stop.is_step);
    let steps = Button::new("All steps")
        .with_icon(Icon::ChartNoAxesColumn)
        .hint("Flat bands of colour, with no blending");
    if steps.quiet().on(is_stepped).enabled(has_others).at(ui, cells[0]).clicked() {
        stops.0[1..].iter_mut().for_each(|stop| stop.is_step = !is_stepped);
    }
    Button::new("Remove stop").with_icon(Icon::Trash2).quiet().enabled(has_others).at(ui, cells[1]).clicked()
}
