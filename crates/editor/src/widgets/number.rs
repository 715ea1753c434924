//! Number fields: dragged, or clicked and typed into, with the unit inside.

use egui::accesskit::{Action, ActionData};
use egui::{
    Align2, CursorIcon, Id, Popup, PopupKind, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use sparkloom_core::model::Range;

use super::entry::{entry_ui, take_typed};
use super::{Button, paint_text, paint_well};
use crate::numbers::{round_to_digits, snap};
use crate::theme;

/// The drag, in points, that crosses a slider's whole span.
const TRAVEL: f64 = 300.0;
/// How long the reason for a refusal stays up, in seconds.
const COMPLAINT: f64 = 4.0;

/// How one number is shown and edited.
#[derive(Clone, Copy)]
pub(crate) struct Number<'a> {
    pub(crate) unit: &'a str,
    /// A letter or word before it, such as an axis.
    pub(crate) prefix: &'a str,
    /// The usual span, which sets the pace of a drag.
    pub(crate) slider: [f64; 2],
    /// A drag stops here, and a typed value beyond is refused.
    pub(crate) limits: [f64; 2],
    pub(crate) whole: bool,
}

impl<'a> Number<'a> {
    /// A plain number that stays within `limits`.
    pub(crate) fn within(limits: [f64; 2], unit: &'a str) -> Self {
        Self { unit, prefix: "", slider: limits, limits, whole: false }
    }

    /// A field for one number. The response is marked if it changed.
    pub(crate) fn ui(&self, ui: &mut Ui, rect: Rect, name: &str, value: &mut f64) -> Response {
        paint_well(ui, rect, is_in_use(ui, name));
        self.paint_gauge(ui, rect, Range::fixed(*value));
        let inner = self.paint_unit(ui, self.paint_prefix(ui, rect), &format_number(*value));
        self.digits_ui(ui, [rect, inner], name, value)
    }

    /// A field for a range: one number, or two once its die is pressed. True if it changed.
    pub(crate) fn range_ui(&self, ui: &mut Ui, rect: Rect, name: &str, range: &mut Range) -> bool {
        let (before, ends) = (*range, ["min", "max"].map(|end| format!("{name} {end}")));
        let ends_in_use = ends.iter().any(|end| is_in_use(ui, end));
        // An end that is dragged past the other must not fold the field under the pointer.
        let is_random = !range.is_fixed() || ends_in_use;
        let is_busy = ends_in_use || is_in_use(ui, name);
        paint_well(ui, rect, is_busy);
        self.paint_gauge(ui, rect, *range);
        let die = rect.with_min_x(rect.right() - 22.0);
        let die_name = format!("Randomise {}", name.to_lowercase());
        let shows_die =
            (ui.rect_contains_pointer(rect) && ui.dragged_id().is_none()) || is_in_use(ui, &die_name);
        let inner = self.paint_prefix(ui, rect);
        let texts = [range.from, range.to].map(format_number);
        if !shows_die {
            self.paint_unit(ui, inner, &if is_random { texts.join(" – ") } else { texts[0].clone() });
        }
        let body = rect.with_max_x(die.left());
        if is_random {
            let first = if is_in_use(ui, &ends[0]) { 36.0 } else { text_width(ui, &texts[0]) + 2.0 };
            let dash = inner.left() + first + 6.0;
            ui.painter().text(
                pos2(dash, rect.center().y),
                Align2::CENTER_CENTER,
                "–",
                theme::body(),
                theme::FAINT,
            );
            let (left, right) = (inner.with_max_x(dash - 4.0), inner.with_min_x(dash + 8.0));
            self.digits_ui(ui, [body.with_max_x(dash), left], &ends[0], &mut range.from);
            self.digits_ui(ui, [body.with_min_x(dash), right], &ends[1], &mut range.to);
        } else if self.digits_ui(ui, [body, inner], name, &mut range.from).changed() {
            range.to = range.from;
        }
        let hint = if is_random { "Make it one fixed value" } else { "Make it a random range" };
        if Button::icon(Icon::Dices, &die_name)
            .hint(hint)
            .on(is_random)
            .unseen(!shows_die)
            .at(ui, die.shrink(2.0))
            .clicked()
        {
            *range = if is_random {
                Range::fixed(self.fit(round_to_digits(range.mean(), 4)))
            } else {
                self.spread(range.from)
            };
        }
        *range != before
    }

    /// A modest range around a value.
    fn spread(&self, value: f64) -> Range {
        let half = if value == 0.0 { (self.slider[1] - self.slider[0]) / 8.0 } else { value.abs() / 4.0 };
        let half = if self.whole { half.ceil() } else { half };
        let end = |end: f64| {
            self.fit(round_to_digits(
                if self.slider[0] >= 0.0 && value >= 0.0 { end.max(0.0) } else { end },
                3,
            ))
        };
        Range::new(end(value - half), end(value + half))
    }

    fn fit(&self, value: f64) -> f64 {
        (if self.whole { value.round() } else { value }).clamp(self.limits[0], self.limits[1])
    }

    /// Paints the prefix in a field, and gives the room that is left for the digits.
    fn paint_prefix(&self, ui: &Ui, rect: Rect) -> Rect {
        let inner = rect.shrink2(vec2(7.0, 0.0));
        if self.prefix.is_empty() {
            return inner;
        }
        inner.with_min_x(
            paint_text(ui, inner, Align2::LEFT_CENTER, self.prefix, theme::small(), theme::FAINT).right()
                + 5.0,
        )
    }

    /// Paints the unit if there is room for it beside `text`, and gives the room that is left.
    fn paint_unit(&self, ui: &Ui, rect: Rect, text: &str) -> Rect {
        if self.unit.is_empty() || text_width(ui, text) + text_width(ui, self.unit) + 2.0 > rect.width() {
            return rect;
        }
        rect.with_max_x(
            paint_text(ui, rect, Align2::RIGHT_CENTER, self.unit, theme::small(), theme::FAINT).left(),
        )
    }

    /// A line along the field's foot that shows where in the usual span the value lies.
    fn paint_gauge(&self, ui: &Ui, rect: Rect, range: Range) {
        let [low, high] = self.slider;
        let x = |value: f64| {
            rect.shrink(5.0).lerp_inside(vec2(((value - low) / (high - low)).clamp(0.0, 1.0) as f32, 0.0)).x
        };
        let from = if range.is_fixed() { x(0.0) } else { x(range.from) };
        let span = egui::Rangef::new(from, x(range.to)).as_positive();
        // Anything shorter would look like a speck of dirt.
        if span.span() >= 4.0 {
            ui.painter().hline(span, rect.bottom() - 1.5, (1.5, theme::ACCENT.gamma_multiply(0.35)));
        }
    }

    /// The digits, which answer to the pointer in one rectangle and are written in the other.
    fn digits_ui(&self, ui: &mut Ui, [sensed, written]: [Rect; 2], name: &str, value: &mut f64) -> Response {
        let (id, before) = (ui.scope_id().with(name), *value);
        let is_typing = ui.memory_mut(|memory| {
            memory.interested_in_focus(id, ui.layer_id());
            memory.has_focus(id)
        });
        let mut response = if is_typing {
            entry_ui(ui, written, id, name, &value.to_string(), theme::body())
        } else {
            let response = ui.interact(sensed, id, Sense::click_and_drag());
            if response.clicked() {
                response.request_focus();
            }
            self.drag(ui, &response, value);
            let room = written.with_max_x(written.right() + 6.0);
            paint_text(ui, room, Align2::LEFT_CENTER, &format_number(*value), theme::body(), theme::TEXT);
            response.widget_info(|| WidgetInfo {
                value: Some(*value),
                ..WidgetInfo::labeled(Role::SpinButton, true, name)
            });
            ui.accesskit_node_builder(id, |node| node.add_action(Action::SetValue));
            response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
        };
        let assisted = ui.input(|input| {
            input.accesskit_action_requests(id, Action::SetValue).find_map(|request| match request.data {
                Some(ActionData::NumericValue(number)) => Some(number.to_string()),
                _ => None,
            })
        });
        let complaint =
            take_typed(ui, id).or(assisted).and_then(|text| self.read(&text).map(|read| *value = read).err());
        complain(ui, &response, complaint);
        response.flags.set(egui::response::Flags::CHANGED, *value != before);
        response
    }

    fn drag(&self, ui: &Ui, response: &Response, value: &mut f64) {
        if !response.dragged_by(egui::PointerButton::Primary) || self.slider[1] <= self.slider[0] {
            return;
        }
        let fine = if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        let pace = (self.slider[1] - self.slider[0]) / TRAVEL * fine;
        // The exact value is kept apart, or rounding would swallow a slow drag.
        let moved = f64::from(response.drag_delta().x);
        let exact = ui.data_mut(|data| {
            let exact = data.get_temp_mut_or(response.id, *value);
            let from = if response.drag_started() { *value } else { *exact };
            *exact = (from + moved * pace).clamp(self.limits[0], self.limits[1]);
            *exact
        });
        if moved != 0.0 {
            *value = self.fit(snap(exact, pace));
        }
    }

    /// Reads a typed number, with a decimal comma or point and with or without its unit.
    fn read(&self, text: &str) -> Result<f64, String> {
        let bare =
            text.trim().trim_end_matches(self.unit).replace(',', ".").replace('−', "-").replace(' ', "");
        let value = bare.parse::<f64>().ok().filter(|value| value.is_finite());
        let value = value.ok_or_else(|| format!("“{}” is not a number.", text.trim()))?;
        let [low, high] = self.limits;
        if !(low..=high).contains(&value) {
            return Err(format!("It must be from {low} to {high}."));
        }
        Ok(self.fit(value))
    }
}

/// Shows for a while, under a field, why it refused what was typed.
fn complain(ui: &Ui, response: &Response, fresh: Option<String>) {
    let id: Id = response.id.with("complaint");
    let is_fresh = fresh.is_some();
    let has_moved_on = |input: &egui::InputState| {
        input.pointer.any_pressed()
            || input.events.iter().any(|event| matches!(event, egui::Event::Key { pressed: true, .. }))
    };
    if let Some(message) = fresh {
        let until = ui.time() + COMPLAINT;
        ui.data_mut(|data| data.insert_temp(id, (message, until)));
    }
    let Some((message, until)) = ui.data(|data| data.get_temp::<(String, f64)>(id)) else { return };
    if ui.time() > until || (!is_fresh && ui.input(has_moved_on)) {
        ui.data_mut(|data| data.remove::<(String, f64)>(id));
        return;
    }
    ui.request_repaint_after_secs((until - ui.time()) as f32);
    let popup = Popup::from_response(response).id(id).kind(PopupKind::Tooltip).interactable(false).gap(4.0);
    popup.show(|ui| ui.add(egui::Label::new(egui::RichText::new(message).color(theme::DANGER)).extend()));
}

fn is_in_use(ui: &Ui, name: &str) -> bool {
    let id = ui.scope_id().with(name);
    ui.is_being_dragged(id) || ui.memory(|memory| memory.has_focus(id))
}

fn text_width(ui: &Ui, text: &str) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), theme::body(), theme::TEXT).size().x
}

/// A number in as few digits as tell it apart.
pub(crate) fn format_number(value: f64) -> String {
    if value.abs() >= 1000.0 { value.round() } else { round_to_digits(value, 4) }.to_string()
}

/// The least of 1, 2, 5, 10, 20 and so on, up or down, that is at least `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|step| step * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}
