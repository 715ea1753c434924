//! Editing several parts at once. The form shows the first, and whatever is done to that is then done to the others.

use std::any::Any;

use egui::{Align2, Rect, Ui};
use sparkloom_core::Effect;
use sparkloom_core::model::{Color, ColorTrack, Range};
use sparkloom_core::param::{self, FieldPath, Param, Slot, SlotMut, Value};

use super::Form;
use crate::document::Part;
use crate::formula::NumberEdit;
use crate::theme;
use crate::widgets::{MIXED, Number, Stops, paint_text};

/// How the first part's edit goes to the others.
pub(super) enum Repeat {
    /// They take whichever of its values changed, and keep the rest of the field.
    Differences,
    /// They take its whole value of the field.
    Field,
    Number(NumberChange),
    Color(ColorEdit),
    /// They lose the item at this index of the list.
    Removal(usize),
}

/// What was done to one end of a colour over life. Each part keeps the rest of its own gradient.
pub(super) enum ColorEdit {
    Initial(Color),
    Final(Color),
    AddFinal,
    RemoveFinal,
}

impl ColorEdit {
    pub(super) fn apply(&self, track: &mut ColorTrack) {
        let first = track.keys[0].1.clone();
        if matches!(self, Self::Final(_) | Self::AddFinal) && track.keys.len() == 1 {
            track.keys = vec![(0.0, first.clone()), (1.0, first.clone())];
        }
        let mut stops = Stops::from_keys(&track.keys);
        match (self, &mut stops.0[..]) {
            (Self::Initial(color), [stop, ..]) | (Self::Final(color), [.., stop]) => {
                stop.color.clone_from(color);
            }
            (Self::RemoveFinal, _) => stops = Stops::from_keys(&[(0.0, first)]),
            _ => {}
        }
        track.keys = stops.to_keys();
    }
}

/// What was done to one number or range. Each part has it done to its own, so that `*2` doubles them all.
pub(super) struct NumberChange {
    /// From the part down.
    field: FieldPath,
    edit: NumberEdit,
    number: Number<'static>,
}

impl Form<'_> {
    /// Whether the first part's value and that of any other, or its lack of one, pass a test.
    fn any_other(&self, path: &FieldPath, test: impl Fn(&dyn Param, Option<&dyn Param>) -> bool) -> bool {
        let Some(own) = self.others.first().and_then(|_| param::get(self.effect(), path)) else {
            return false;
        };
        let (_, field) = Part::holding(path);
        self.others.iter().any(|other| test(own, param::get(other.record(self.effect()), &field)))
    }

    /// Whether every selected part has this field.
    pub(super) fn is_shared(&self, path: &FieldPath) -> bool {
        let type_of = |param: &dyn Param| (param as &dyn Any).type_id();
        !self.any_other(path, |own, other| other.is_none_or(|other| type_of(own) != type_of(other)))
    }

    pub(super) fn is_mixed(&self, path: &FieldPath) -> bool {
        self.any_other(path, |own, other| other.is_none_or(|other| !is_same(own, other)))
    }

    /// Whether some of the parts have this optional value, and some do not.
    pub(super) fn is_partly_absent(&self, path: &FieldPath) -> bool {
        let is_absent =
            |param: &dyn Param| matches!(param.slot(), Slot::Optional(optional) if optional.get().is_none());
        self.any_other(path, |own, other| other.is_none_or(|other| is_absent(own) != is_absent(other)))
    }

    /// Whether the parts' lists at this path differ in length.
    pub(super) fn is_uneven(&self, path: &FieldPath) -> bool {
        let count = |param: &dyn Param| if let Slot::List(list) = param.slot() { list.count() } else { 0 };
        self.any_other(path, |own, other| other.map(count) != Some(count(own)))
    }

    /// Writes "Mixed" over the text of a field, if it is.
    pub(super) fn paint_if_mixed(&self, ui: &Ui, text: Rect, path: &FieldPath) {
        if self.is_mixed(path) {
            ui.painter().rect_filled(text.shrink(2.0), 0, theme::WELL);
            paint_text(
                ui,
                text.with_min_x(text.left() + 7.0),
                Align2::LEFT_CENTER,
                MIXED,
                theme::body(),
                theme::MIXED,
            );
        }
    }

    /// A field for the number at `path`; true if it changed.
    pub(super) fn number_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: Number<'static>,
        (name, path): (&str, &FieldPath),
        value: &mut f64,
    ) -> bool {
        let (number, mut range) = (Number { is_mixed: self.is_mixed(path), ..number }, Range::fixed(*value));
        let is_changed =
            self.change_number(number.edit_ui(ui, rect, name, *value).1, number, path, &mut range);
        *value = range.from;
        is_changed
    }

    /// A field for the range at `path`; true if it changed.
    pub(super) fn range_ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        number: Number<'static>,
        (name, path): (&str, &FieldPath),
        range: &mut Range,
    ) -> bool {
        let number = Number { is_mixed: self.is_mixed(path), ..number };
        self.change_number(number.range_ui(ui, rect, name, *range), number, path, range)
    }

    fn change_number(
        &mut self,
        edit: Option<NumberEdit>,
        number: Number<'static>,
        path: &FieldPath,
        range: &mut Range,
    ) -> bool {
        let Some(edit) = edit else { return false };
        let before = std::mem::replace(range, number.apply(edit, *range));
        self.repeat = Repeat::Number(NumberChange { field: Part::holding(path).1, edit, number });
        *range != before || number.is_mixed
    }
}

/// A kind holds fields of its own, which have their own rows.
fn is_same(own: &dyn Param, other: &dyn Param) -> bool {
    match (own.slot(), other.slot()) {
        (Slot::Choice(own), Slot::Choice(other)) => own.chosen().name == other.chosen().name,
        _ => own.equals(other),
    }
}

/// Does to each of `parts` what was done to the first in going from `before` to `draft`. If that changed nothing,
/// they all take its value of the field at `edited`.
pub(super) fn repeat_edit(
    draft: &mut Effect,
    before: &Effect,
    parts: &[Part],
    edited: &FieldPath,
    repeat: &Repeat,
) {
    let edited = match repeat {
        Repeat::Number(change) => change.field.clone(),
        _ => Part::holding(edited).1,
    };
    let [old, new] = [before, &*draft].map(|effect| param::get(parts[0].record(effect), &edited));
    let appended = old.zip(new).and_then(|(old, new)| appended_item(old, new));
    if matches!(repeat, Repeat::Field) || (matches!(repeat, Repeat::Differences) && appended.is_none()) {
        let mut fields = param::differences(parts[0].record(before), parts[0].record(draft));
        if fields.is_empty() || matches!(repeat, Repeat::Field) {
            fields = vec![edited];
        }
        return fields.iter().for_each(|field| copy_from_first(draft, parts, field));
    }
    for part in parts {
        let own = param::get_mut(part.record_mut(draft), &edited);
        let Some((own, old)) = own.zip(param::get(part.record(before), &edited)) else { continue };
        own.assign(old);
        match (repeat, present(own.slot_mut()), &appended) {
            (Repeat::Number(change), slot, _) => change.apply(slot),
            (Repeat::Color(edit), SlotMut::ColorTrack(track), _) => edit.apply(track),
            (Repeat::Removal(index), SlotMut::List(list), _) => list.remove(*index),
            (_, SlotMut::List(list), Some(item)) => {
                list.push();
                list.item_mut(list.count() - 1).map(|own| own.assign(item.get()));
            }
            _ => {}
        }
    }
}

/// What is inside an optional value that is there.
fn present(slot: SlotMut<'_>) -> SlotMut<'_> {
    match slot {
        SlotMut::Optional(optional) if optional.get().is_some() => optional.insert(),
        slot => slot,
    }
}

/// The item that a list has gained at its end.
fn appended_item(old: &dyn Param, new: &dyn Param) -> Option<Value> {
    let (Slot::List(old), Slot::List(new)) = (old.slot(), new.slot()) else { return None };
    new.item(old.count()).map(<dyn Param>::to_value)
}

fn copy_from_first(draft: &mut Effect, parts: &[Part], field: &FieldPath) {
    let Some(value) = param::get(parts[0].record(draft), field).map(<dyn Param>::to_value) else { return };
    for part in &parts[1..] {
        if let Some(own) =
            param::get_mut(part.record_mut(draft), field).filter(|own| !is_same(*own, value.get()))
        {
            own.assign(value.get());
        }
    }
}

impl NumberChange {
    fn apply(&self, slot: SlotMut<'_>) {
        let changed = |range: Range| self.number.apply(self.edit, range);
        match slot {
            SlotMut::Whole(whole) => *whole = changed(f64::from(*whole).into()).from as u32,
            SlotMut::Number(value) => *value = changed((*value).into()).from,
            SlotMut::Range(range) => *range = changed(*range),
            // There is nothing to double where there is no value.
            SlotMut::Optional(optional) if self.edit.is_absolute() => {
                self.apply(optional.insert());
            }
            _ => {}
        }
    }
}
