//! Editing keyframes at the playhead.
//!
//! A field that keys replace is shown with the value that they give it, and changing that value sets a key. So the
//! inspector and the handles need no second way to edit.

use sparkloom_core::Effect;
use sparkloom_core::model::{AnimatedField, Animation, KeyValue, Keyframe};
use sparkloom_core::param::{self, FieldPath, KeyKind, Param, Slot, Value, animatable_fields};
use sparkloom_core::transform::round_to_digits;

use super::Part;

/// A key this near to the playhead, in seconds, is at it: half a frame.
const NEAR: f64 = 0.5 / sparkloom_core::TICKS_PER_SECOND;

/// The playhead, as a time among the keys of one part.
#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyTime(f64);

impl KeyTime {
    /// `seconds` are counted from the start of the effect, or of the part's sub-effect.
    pub(crate) fn new(animation: &Animation, seconds: f64) -> Self {
        let time = (seconds - animation.delay).max(0.0);
        let time =
            animation.period().filter(|&period| time > period + NEAR).map_or(time, |period| time % period);
        Self((time * 1000.0).round() / 1000.0)
    }

    /// The index of a field's key that is at this time. Of two that make a step, it is the later.
    pub(crate) fn key(self, animation: &Animation, path: &str) -> Option<usize> {
        animation.field(path)?.keys.iter().rposition(|key| (key.time - self.0).abs() < NEAR)
    }

    /// What a field's keys give at this time; `None` if it has none.
    pub(crate) fn value(self, animation: &Animation, path: &str) -> Option<KeyValue> {
        let field = animation.field(path)?;
        self.key(animation, path)
            .map(|index| field.keys[index].value)
            .or_else(|| value_between(field, self.0))
    }

    /// Changes the key that is here, or adds one.
    pub(crate) fn set(self, animation: &mut Animation, path: &str, value: KeyValue) {
        let index = self.key(animation, path);
        match animation.fields.iter_mut().find(|field| field.path == path).zip(index) {
            Some((field, index)) => field.keys[index].value = value,
            None => animation.set_key(path, Keyframe::new(self.0, value)),
        }
    }
}

/// The value that a field's keys give at a time, rounded to four digits so that a new key there is easy to read.
pub(crate) fn value_between(field: &AnimatedField, time: f64) -> Option<KeyValue> {
    field.at(time).map(|value| value.with_numbers(value.numbers().map(|x| round_to_digits(x, 4))))
}

/// Removes those of a field's keys whose indices pass a test. With the last key of all, the loop and the delay go too.
pub(crate) fn remove_keys(animation: &mut Animation, path: &str, is_removed: impl Fn(usize) -> bool) {
    for field in animation.fields.iter_mut().filter(|field| field.path == path) {
        field.keys = field
            .keys
            .iter()
            .enumerate()
            .filter(|(index, _)| !is_removed(*index))
            .map(|(_, key)| *key)
            .collect();
    }
    animation.fields.retain(|field| !field.keys.is_empty());
    if animation.is_empty() {
        *animation = Animation::default();
    }
}

/// The fields of a draft that hold their keys' values in place of their own.
pub(crate) struct PosedFields(Vec<PosedField>);

struct PosedField {
    part: Part,
    /// From the part down, as its keys name it.
    path: String,
    time: KeyTime,
    own: Value,
    shown: KeyValue,
}

impl PosedFields {
    /// Poses a draft. `seconds_of` gives what the clock of a part reads.
    pub(crate) fn new(draft: &mut Effect, seconds_of: impl Fn(Part) -> f64) -> Self {
        let mut posed = Vec::new();
        for part in Part::animatable(draft) {
            let Some(animation) = part.animation(draft).filter(|animation| !animation.is_empty()) else {
                continue;
            };
            let time = KeyTime::new(animation, seconds_of(part));
            let driven = animatable_fields(part.record(draft));
            let replaced =
                driven.into_iter().filter(|driven| matches!(driven.kind, KeyKind::Number | KeyKind::Vector));
            posed.extend(replaced.filter_map(|driven| {
                let (shown, own) = (
                    time.value(animation, &driven.path)?,
                    param::get(draft, &field_path(part, &driven.path))?,
                );
                Some(PosedField { part, path: driven.path, time, own: own.to_value(), shown })
            }));
        }
        for field in &posed {
            let is_optional = matches!(field.own.get().slot(), Slot::Optional(_));
            field.assign(
                draft,
                &match field.shown {
                    KeyValue::Vector(vector) => Value::new(vector),
                    number if is_optional => Value::new(Some(number.numbers()[0])),
                    number => Value::new(number.numbers()[0]),
                },
            );
        }
        Self(posed)
    }

    /// Gives each field its own value back, and a key if it was changed meanwhile. True if any was.
    pub(crate) fn finish(self, draft: &mut Effect) -> bool {
        let mut has_keyed = false;
        for field in self.0 {
            // Another kind of shape may lack the field, and an optional one may have been removed.
            let Some(now) = param::get(draft, &field_path(field.part, &field.path)).and_then(key_value)
            else {
                continue;
            };
            field.assign(draft, &field.own);
            if let Some(animation) = field.part.animation_mut(draft).filter(|_| now != field.shown) {
                field.time.set(animation, &field.path, now);
                has_keyed = true;
            }
        }
        has_keyed
    }
}

impl PosedField {
    fn assign(&self, draft: &mut Effect, value: &Value) {
        param::set(draft, &field_path(self.part, &self.path), value.get())
            .expect("the field is there, and of this type");
    }
}

/// From the effect down, for a path as keys name it.
pub(crate) fn field_path(part: Part, path: &str) -> FieldPath {
    path.split('.').fold(part.path(), |path, key| path.join(key))
}

/// A number or a vector as a key would hold it.
pub(crate) fn key_value(param: &dyn Param) -> Option<KeyValue> {
    match param.slot() {
        Slot::Number(number) => Some(KeyValue::Number(*number)),
        Slot::Vector(vector) => Some(KeyValue::Vector(*vector)),
        Slot::Optional(optional) => key_value(optional.get()?),
        _ => None,
    }
}
