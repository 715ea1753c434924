//! The row above the large graph, in which the selected keys are typed.

use egui::{Align2, Rect, Ui};
use lucide_icons::Icon;
use sparkloom_core::limits::ANY_NUMBER;
use sparkloom_core::model::{Ease, Key};

use super::channel::{Channel, Domain};
use super::keys::KeyEditor;
use crate::formula::NumberEdit;
use crate::numbers::round_to_digits;
use crate::theme;
use crate::widgets::{Button, MIXED, Number, cut_left, dropdown_ui, ease_items_ui, paint_text, title_case};

impl KeyEditor<'_> {
    pub(super) fn fields_ui(&mut self, ui: &mut Ui, mut row: Rect) {
        let keys = self.selected_keys();
        let Some(&(first, index)) = keys.first() else {
            let hint = "Click a key to type its time and value. Double-click to add one.";
            paint_text(ui, row, Align2::LEFT_CENTER, hint, theme::small(), theme::FAINT);
            return;
        };
        // A row that is short of room makes every field narrower.
        let share = (row.width() / 560.0).min(1.0);
        let mut cell = |width: f32| cut_left(&mut row, width * share - theme::GAP);
        let (unit, factor, slider) =
            if self.domain == Domain::Life { ("%", 100.0, 100.0) } else { ("s", 1.0, 3.0) };
        let time = Number {
            prefix: "Time",
            slider: [0.0, slider],
            ..Number::within([0.0, (first.offset + first.end()) * factor], unit)
        };
        let time_of = |channel: &Channel, key: Key| round_to_digits((channel.offset + key.t) * factor, 9);
        for (channel, index, time) in field_ui(ui, cell(104.0), time, "Key time", &keys, time_of) {
            let [earliest, latest] = self.bounds(channel, index);
            let t = round_to_digits(time / factor - channel.offset, 9).clamp(earliest, latest);
            channel.edit(self.draft, |curve| curve.keys.0[index].t = t);
        }
        let reach = first.curve.keys.0.iter().map(|key| first.value_of(*key).abs()).fold(1.0, f64::max);
        let value =
            Number { prefix: "Value", slider: [0.0, reach], ..Number::within(first.limits, first.unit) };
        let value_of = |channel: &Channel, key: Key| round_to_digits(channel.value_of(key), 5);
        for (channel, index, value) in field_ui(ui, cell(120.0), value, "Key value", &keys, value_of) {
            let factor = channel.factor(channel.curve.keys.0[index].t, value, 6);
            channel.edit(self.draft, |curve| {
                curve.keys.0[index].value = factor.unwrap_or(curve.keys.0[index].value);
            });
        }

        let ease_of = |&(channel, index): &(&Channel, usize)| {
            channel.curve.keys.0.get(index.max(1)).map(|key| key.ease)
        };
        let ease = ease_of(&keys[0]).filter(|ease| keys.iter().all(|key| ease_of(key) == Some(*ease)));
        dropdown_ui(
            ui,
            cell(104.0),
            "Key ease",
            &ease.map_or(MIXED.to_owned(), |ease| title_case(ease.name())),
            |ui| {
                if let Some(ease) = ease_items_ui(ui, ease) {
                    self.set_ease(ease);
                }
            },
        );
        let is_smooth = first.curve.slope(index, 0).or(first.curve.slope(index, 1)).is_some();
        let smooth = Button::icon(Icon::Spline, "Smooth tangents")
            .hint("Run smoothly through the key, with a handle for the slope on each side");
        if smooth.on(is_smooth).at(ui, cell(32.0)).clicked() {
            for &(channel, index) in &keys {
                channel.edit(self.draft, |curve| {
                    for end in index.max(1)..(index + 2).min(curve.keys.0.len()) {
                        curve.set_ease(end, if is_smooth { Ease::Linear } else { Ease::Smooth });
                    }
                });
            }
        }
        for (side, prefix) in
            ["In", "Out"].into_iter().enumerate().filter(|_| keys.len() == 1 && first.has_tangents())
        {
            let Some(slope) = first.curve.slope(index, side) else { continue };
            let (number, mut slope) = (
                Number { prefix, slider: [-5.0, 5.0], ..Number::within(ANY_NUMBER, "") },
                round_to_digits(slope, 4),
            );
            if number.ui(ui, cell(84.0), &format!("Slope {}", prefix.to_lowercase()), &mut slope).changed() {
                first.edit(self.draft, |curve| curve.set_slope(index, side, slope));
            }
        }
    }
}

/// One field for a number that each selected key has. Gives each key's new one, if they are to change.
fn field_ui<'a>(
    ui: &mut Ui,
    rect: Rect,
    number: Number<'_>,
    name: &str,
    keys: &[(&'a Channel, usize)],
    read: impl Fn(&Channel, Key) -> f64,
) -> Vec<(&'a Channel, usize, f64)> {
    let values: Vec<_> =
        keys.iter().map(|(channel, index)| read(channel, channel.curve.keys.0[*index])).collect();
    let number = Number { is_mixed: values.iter().any(|value| *value != values[0]), ..number };
    let Some(NumberEdit([formula, _])) = number.edit_ui(ui, rect, name, values[0]).1 else {
        return Vec::new();
    };
    keys.iter().zip(values).map(|(&(channel, index), value)| (channel, index, formula.apply(value))).collect()
}
