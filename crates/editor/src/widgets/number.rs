//! Number fields: dragged, or clicked and typed into, with the unit inside.

use egui::accesskit::{Action, ActionData};
use egui::{Align2, CursorIcon, Id, Popup, PopupKind, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use sparkloom_core::limits::ANY_NUMBER;
use sparkloom_core::model::Range;

use super::entry::{entry_ui, is_untouched, take_typed};
use super::{Button, paint_text, paint_well};
use crate::formula::{Formula, NumberEdit};
use crate::numbers::{round_to_digits, snap};
use crate::theme;

/// The drag, in points, that crosses a slider's whole span.
const TRAVEL: f64 = 300.0;
/// How long the reason for a refusal stays up, in seconds.
const ERROR_SECONDS: f64 = 4.0;

/// What a field reads when it stands for values that differ.
pub(crate) const MIXED: &str = "Mixed";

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
    /// Whether it stands for several values that differ. A drag then adds to each, and a sum stops each at the limits.
    pub(crate) is_mixed: bool,
}

impl<'a> Number<'a> {
    /// A plain number that stays within `limits`.
    pub(crate) fn within(limits: [f64; 2], unit: &'a str) -> Self {
        Self { unit, prefix: "", slider: limits, limits, whole: false, is_mixed: false }
    }

    /// A field for one number. The response is marked if it changed.
    pub(crate) fn ui(&self, ui: &mut Ui, rect: Rect, name: &str, value: &mut f64) -> Response {
        let (before, (mut response, edit)) = (*value, self.edit_ui(ui, rect, name, *value));
        *value = edit.map_or(before, |edit| self.apply(edit, before.into()).from);
        response.flags.set(egui::response::Flags::CHANGED, *value != before);
        response
    }

    /// [`Self::ui`], which gives what was done to the number in place of doing it.
    pub(crate) fn edit_ui(
        &self,
        ui: &mut Ui,
        rect: Rect,
        name: &str,
        value: f64,
    ) -> (Response, Option<NumberEdit>) {
        paint_well(ui, rect, is_in_use(ui, name));
        self.paint_gauge(ui, rect, Range::fixed(value));
        let inner = self.paint_unit(ui, self.paint_prefix(ui, rect), &format_number(value));
        self.digits_ui(ui, [rect, inner], name, value.into(), |text| {
            Formula::parse(text).map(NumberEdit::from)
        })
    }

    /// A field for a range: one number, or two once its die is pressed. It is typed as a whole, and dragged by its ends.
    pub(crate) fn range_ui(&self, ui: &mut Ui, rect: Rect, name: &str, range: Range) -> Option<NumberEdit> {
        let ends = ["min", "max"].map(|end| format!("{name} {end}"));
        let ends_in_use = ends.iter().any(|end| is_in_use(ui, end));
        // An end that is dragged past the other must not fold the field under the pointer.
        let is_random = !self.is_mixed && (!range.is_fixed() || ends_in_use);
        paint_well(ui, rect, ends_in_use || is_in_use(ui, name));
        self.paint_gauge(ui, rect, range);
        let die = rect.with_min_x(rect.right() - 22.0);
        let die_name = format!("Randomise {}", name.to_lowercase());
        let shows_die = !self.is_mixed
            && ((ui.rect_contains_pointer(rect) && ui.dragged_id().is_none()) || is_in_use(ui, &die_name));
        let (inner, body) = (self.paint_prefix(ui, rect), rect.with_max_x(die.left()));
        if !shows_die {
            self.paint_unit(ui, inner, &range_text(range, format_number));
        }
        let (response, mut edit) = self.digits_ui(ui, [body, inner], name, range, NumberEdit::parse_range);
        if is_random && !response.has_focus() {
            let dash = inner.left() + text_width(ui, &format_number(range.from)) + 7.0;
            for (side, (place, value)) in
                [(body.with_max_x(dash), range.from), (body.with_min_x(dash), range.to)]
                    .into_iter()
                    .enumerate()
            {
                let end =
                    ui.interact(place, ui.scope_id().with(ends[side].as_str()), Sense::CLICK | Sense::DRAG);
                describe(ui, &end, &ends[side], value);
                if end.clicked() {
                    response.request_focus();
                }
                if let Some(formula) =
                    self.drag(ui, &end, value).or(assisted_value(ui, end.id).map(Formula::Set))
                {
                    edit.insert(Formula::Add(0.0).into()).0[side] = formula;
                }
                end.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
            }
        }
        let hint = if is_random { "Make it one fixed value" } else { "Make it a random range" };
        let button = Button::icon(Icon::Dices, &die_name).hint(hint).on(is_random).unseen(!shows_die);
        if !self.is_mixed && button.at(ui, die.shrink(2.0)).clicked() {
            let Range { from, to } =
                if is_random { round_to_digits(range.mean(), 4).into() } else { self.spread(range.from) };
            edit = Some(NumberEdit([from, to].map(Formula::Set)));
        }
        edit
    }

    /// What an edit makes of a range, within the limits.
    pub(crate) fn apply(&self, edit: NumberEdit, range: Range) -> Range {
        edit.apply(range).map(|end| self.fit(end))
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
        if span.span() >= 4.0 && !self.is_mixed {
            ui.painter().hline(span, rect.bottom() - 1.5, (1.5, theme::ACCENT.gamma_multiply(0.35)));
        }
    }

    /// The digits, which answer to the pointer in one rectangle and are written in the other.
    fn digits_ui(
        &self,
        ui: &mut Ui,
        [sensed, written]: [Rect; 2],
        name: &str,
        range: Range,
        parse: fn(&str) -> Option<NumberEdit>,
    ) -> (Response, Option<NumberEdit>) {
        let id = ui.scope_id().with(name);
        let is_typing = ui.memory_mut(|memory| {
            memory.interested_in_focus(id, ui.layer_id());
            memory.has_focus(id)
        });
        let mut edit = None;
        let response = if is_typing {
            let text = if self.is_mixed { String::new() } else { range_text(range, |end| end.to_string()) };
            let response = entry_ui(ui, written, id, name, &text, theme::body());
            if self.is_mixed && is_untouched(ui, id) {
                paint_text(
                    ui,
                    written.with_min_x(written.left() + 3.0),
                    Align2::LEFT_CENTER,
                    "5, *2, +5",
                    theme::body(),
                    theme::FAINT,
                );
            }
            response
        } else {
            let response = ui.interact(sensed, id, Sense::click_and_drag());
            if response.clicked() {
                response.request_focus();
            }
            edit = self.drag(ui, &response, range.from).map(NumberEdit::from);
            let (text, ink) = if self.is_mixed {
                (MIXED.to_owned(), theme::MIXED)
            } else {
                (range_text(range, format_number), theme::TEXT)
            };
            paint_text(
                ui,
                written.with_max_x(written.right() + 6.0),
                Align2::LEFT_CENTER,
                &text,
                theme::body(),
                ink,
            );
            describe(ui, &response, name, range.mean());
            if self.is_mixed {
                ui.accesskit_node_builder(id, |node| node.set_value(MIXED));
            }
            response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
        };
        let typed = take_typed(ui, id).or(assisted_value(ui, id).map(|value| value.to_string()));
        let read = typed.map(|text| self.read(&text, range, parse)).transpose();
        complain(ui, &response, read.as_ref().err().cloned());
        (response, read.ok().flatten().or(edit))
    }

    fn drag(&self, ui: &Ui, response: &Response, value: f64) -> Option<Formula> {
        if !response.dragged_by(egui::PointerButton::Primary) || self.slider[1] <= self.slider[0] {
            return None;
        }
        let fine = if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        let pace = (self.slider[1] - self.slider[0]) / TRAVEL * fine;
        // The exact value is kept apart, or rounding would swallow a slow drag.
        let moved = f64::from(response.drag_delta().x);
        // Values that differ meet the limits one by one, as each is changed.
        let own = if self.is_mixed { Self { limits: ANY_NUMBER, ..*self } } else { *self };
        let [before, after] = ui.data_mut(|data| {
            let exact = data.get_temp_mut_or(response.id, value);
            let from = if response.drag_started() { value } else { *exact };
            *exact = (from + moved * pace).clamp(own.limits[0], own.limits[1]);
            [from, *exact].map(|exact| own.fit(snap(exact, pace)))
        });
        (moved != 0.0).then_some(if self.is_mixed {
            Formula::Add(after - before)
        } else {
            Formula::Set(after)
        })
    }

    /// Reads what was typed, with a decimal comma or point and with or without its unit.
    fn read(
        &self,
        text: &str,
        range: Range,
        parse: fn(&str) -> Option<NumberEdit>,
    ) -> Result<NumberEdit, String> {
        let bare = text.trim().trim_end_matches(self.unit).replace(',', ".").replace('−', "-");
        let edit = parse(&bare).ok_or_else(|| {
            format!("“{}” is not a number, or a sum such as 360/7, *2 or +10.", text.trim())
        })?;
        let ([low, high], new) = (self.limits, edit.apply(range));
        if (new.min() < low || new.max() > high) && (!self.is_mixed || edit.is_absolute()) {
            return Err(format!("It must be from {low} to {high}."));
        }
        Ok(edit)
    }
}

fn range_text(range: Range, write: impl Fn(f64) -> String) -> String {
    if range.is_fixed() {
        write(range.from)
    } else {
        format!("{} – {}", write(range.from), write(range.to))
    }
}

/// Tells screen readers of a number that they can set.
fn describe(ui: &Ui, response: &Response, name: &str, value: f64) {
    response.widget_info(|| WidgetInfo {
        value: Some(value),
        ..WidgetInfo::labeled(Role::SpinButton, ui.is_enabled(), name)
    });
    ui.accesskit_node_builder(response.id, |node| node.add_action(Action::SetValue));
}

/// The value that a screen reader has just set.
fn assisted_value(ui: &Ui, id: Id) -> Option<f64> {
    ui.input(|input| {
        input.accesskit_action_requests(id, Action::SetValue).find_map(|request| match request.data {
            Some(ActionData::NumericValue(number)) => Some(number).filter(|number| number.is_finite()),
            _ => None,
        })
    })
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
        let until = ui.time() + ERROR_SECONDS;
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
