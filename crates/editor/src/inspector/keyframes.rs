//! The diamonds that set keys at the playhead, and the rows that a part's keys add.

use egui::{Rect, Role, Sense, Stroke, Ui};
use sparkloom_core::Effect;
use sparkloom_core::limits;
use sparkloom_core::model::{Animation, KeyValue};
use sparkloom_core::param::{Animatable, KeyKind, animatable_fields};

use super::extras::labelled_row;
use super::{FieldRef, Form, section_ui};
use crate::document::Part;
use crate::document::keyframes::{KeyTime, remove_keys};
use crate::theme;
use crate::widgets::{self, Number, cut_right, paint_diamond};

/// The keys of the part that a form shows.
pub(super) struct PartKeys {
    part: Part,
    /// An edited copy.
    pub(super) animation: Animation,
    time: KeyTime,
    fields: Vec<Animatable>,
}

impl PartKeys {
    /// `None` for a part that can have none. `seconds` is what its clock reads.
    pub(super) fn new(posed: &Effect, part: Part, seconds: f64) -> Option<Self> {
        let animation = part.animation(posed)?.clone();
        Some(Self {
            part,
            time: KeyTime::new(&animation, seconds),
            animation,
            fields: animatable_fields(part.record(posed)),
        })
    }

    fn driven(&self, field_ref: &FieldRef) -> Option<Animatable> {
        let path = field_ref.path.strip_prefix(&self.part.path())?.to_string();
        self.fields.iter().find(|driven| driven.path == path).cloned()
    }
}

impl Form<'_> {
    /// A diamond at the right of a label, if its field takes keys. It is filled while the playhead is on one.
    pub(super) fn diamond_ui(&mut self, ui: &Ui, label: &mut Rect, field_ref: &FieldRef) {
        let Some((driven, keys)) = self.keys.as_mut().and_then(|keys| Some((keys.driven(field_ref)?, keys)))
        else {
            return;
        };
        let (place, name) = (cut_right(label, 12.0), field_ref.name.to_lowercase());
        let (key, value) =
            (keys.time.key(&keys.animation, &driven.path), keys.time.value(&keys.animation, &driven.path));
        let hint = if key.is_some() { "Remove the key at the playhead" } else { "Set a key at the playhead" };
        let response =
            widgets::interact(ui, place.expand(2.0), &format!("Key {name}"), Role::Button, Sense::click());
        let ink = match value {
            _ if response.hovered() || response.has_focus() => theme::BRIGHT,
            Some(_) => theme::KEY,
            None => theme::FAINT.gamma_multiply(0.6),
        };
        let fill = if key.is_some() { theme::KEY } else { egui::Color32::TRANSPARENT };
        paint_diamond(ui.painter(), place.center(), 4.5, fill, Stroke::new(1.2, ink));
        if response.on_hover_text(hint).clicked() {
            match key {
                Some(key) => remove_keys(&mut keys.animation, &driven.path, |index| index == key),
                None => keys.time.set(&mut keys.animation, &driven.path, value.unwrap_or(driven.neutral)),
            }
            self.edited = Some(format!("{name} keys"));
        }
    }

    /// Keys do not replace a range, a track or a colour, so what they do to it has a row of its own.
    pub(super) fn key_row_ui(&mut self, ui: &mut Ui, field_ref: &FieldRef) {
        let Some(driven) = self.keys.as_ref().and_then(|keys| keys.driven(field_ref)) else { return };
        let number = self.number(&driven.field);
        let Some(keys) = &mut self.keys else { return };
        let Some(before) = keys.time.value(&keys.animation, &driven.path) else { return };
        let (mut value, name) = (before, format!("{} key", field_ref.name));
        match (driven.kind, &mut value) {
            (KeyKind::Factor, KeyValue::Number(factor)) => {
                let row = Self::sub_row(ui, "Keyed factor");
                Number { unit: "×", ..number }.ui(ui, row, &name, factor);
            }
            (KeyKind::Angle, KeyValue::Number(angle)) => {
                let row = Self::sub_row(ui, "Keyed turn");
                number.ui(ui, row, &name, angle);
            }
            (KeyKind::Tint, KeyValue::Color(color)) => {
                let row = Self::sub_row(ui, "Keyed tint");
                widgets::rgb_field_ui(ui, row, &name, color);
            }
            _ => {}
        }
        if value != before {
            keys.time.set(&mut keys.animation, &driven.path, value);
            self.edited = Some(name.to_lowercase());
        }
    }

    /// What holds for all of a part's keys, once it has some.
    pub(super) fn keyframes_ui(&mut self, ui: &mut Ui) {
        const TITLE: &str = "Keyframes";
        let (is_found, is_searching) = (self.matches(TITLE), self.is_searching());
        let Some(PartKeys { animation, .. }) = self.keys.as_mut().filter(|keys| !keys.animation.is_empty())
        else {
            return;
        };
        if !is_found || !section_ui(ui, TITLE, is_searching).1 {
            return;
        }
        let row = labelled_row(ui, "Loop");
        let mut is_changed = widgets::switch_ui(ui, row, "Loop keys", &mut animation.r#loop);
        let (row, seconds) = (
            labelled_row(ui, "Delay"),
            Number { slider: [0.0, 5.0], ..Number::within([-limits::SECONDS, limits::SECONDS], "s") },
        );
        is_changed |= seconds.ui(ui, row, "Delay of keys", &mut animation.delay).changed();
        if is_changed {
            self.edited = Some("keyframes".to_owned());
        }
        ui.add_space(5.0);
    }
}
