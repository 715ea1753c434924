//! From the model to JSON values, each in its shortest form.

use serde_json::{Map, Value, json};

use crate::model::{
    Animation, Color, ColorTrack, Ease, Easing, KeyValue, Keyframe, Keys, Point, Range, Space, Vector,
};
use crate::param::{Field, Record, Slot};

const UNUSED_SUFFIX: &str = "_unused";

#[derive(Clone, Copy)]
pub(crate) struct Writer {
    pub(crate) space: Space,
    /// The format version that the text will be read as.
    pub(crate) version: u32,
}

impl Writer {
    pub(super) fn record(self, record: &dyn Record) -> Map<String, Value> {
        let fields = record.fields();
        // A name tells a reader what the rest is about.
        let (name, others): (Vec<&Field>, _) = fields.iter().partition(|field| field.key == "name");
        let mut object = Map::new();
        for field in name.into_iter().chain(others) {
            if (field.required || !record.is_default(field.key))
                && let Some(param) = record.get(field.key)
            {
                object.insert(field.key.to_owned(), self.slot(param.slot()));
            }
        }
        let unknown = &record.unknown().0;
        for (key, value) in unknown {
            let mut key = key.clone();
            // A key that its file's version did not know must not gain a meaning when the version rises.
            if fields.iter().any(|field| field.key == key && (2..=self.version).contains(&field.since)) {
                key.push_str(UNUSED_SUFFIX);
                while unknown.iter().any(|(other, _)| *other == key) {
                    key.push('_');
                }
            }
            keep_unknown(&mut object, key, value);
        }
        object
    }

    pub(crate) fn slot(self, slot: Slot<'_>) -> Value {
        match slot {
            Slot::Switch(value) => (*value).into(),
            Slot::Whole(value) => (*value).into(),
            Slot::Number(value) => number(*value),
            Slot::Text(value) | Slot::Point(Point::Input(value)) => value.as_str().into(),
            Slot::Numbers(values) => values.iter().copied().map(number).collect(),
            Slot::Range(value) => range(*value),
            Slot::Vector(value) | Slot::Point(Point::At(value)) => self.vector(*value),
            Slot::RandomVector(value) => match value.as_fixed() {
                Some(vector) if value.unknown.0.is_empty() => self.vector(vector),
                _ => self.record(value).into(),
            },
            Slot::Keys(value) | Slot::Easing(Easing::Keys(value)) => keys(value),
            Slot::Easing(Easing::Named(ease)) => ease.name().into(),
            Slot::Track(value) => match value.as_range() {
                Some(start) if value.unknown.0.is_empty() => range(start),
                _ => {
                    // A lone `end` would leave the reader to remember that a start is 1.
                    let start = value.end.map(|_| ("start".to_owned(), range(value.start)));
                    start.into_iter().chain(self.record(value)).collect()
                }
            },
            Slot::Rgb(value) => value.to_string().into(),
            Slot::ColorTrack(value) => color_track(value),
            Slot::Gradient(value) => {
                value.0.iter().map(|(t, rgb)| json!([number(*t), rgb.to_string()])).collect()
            }
            Slot::Texture(value) => value.to_text(self.version).into(),
            Slot::Animation(value) => self.animation(value).into(),
            Slot::Choice(value) => value.chosen().name.into(),
            Slot::Record(value) => self.record(value).into(),
            Slot::Optional(value) => value.get().map_or(Value::Null, |inner| self.slot(inner.slot())),
            Slot::List(list) => list.items().map(|item| self.slot(item.slot())).collect(),
        }
    }

    fn animation(self, animation: &Animation) -> Map<String, Value> {
        let keyframe = |keyframe: &Keyframe| {
            let value = match keyframe.value {
                KeyValue::Number(value) => number(value),
                KeyValue::Vector(vector) => self.vector(vector),
                KeyValue::Color(color) => color.to_string().into(),
            };
            key(keyframe.time, &value, keyframe.ease)
        };
        let fields = animation
            .fields
            .iter()
            .map(|field| (field.path.clone(), field.keys.iter().map(keyframe).collect()));
        let delay = (animation.delay != 0.0).then(|| ("delay".to_owned(), number(animation.delay)));
        fields.chain(animation.r#loop.then(|| ("loop".to_owned(), true.into()))).chain(delay).collect()
    }

    fn vector(self, vector: Vector) -> Value {
        let axes = if self.space == Space::Flat && vector.z == 0.0 { 2 } else { 3 };
        vector.to_array().into_iter().take(axes).map(number).collect()
    }
}

/// A kept key gives way to a field of the same name, which a change of kind can bring.
fn keep_unknown(object: &mut Map<String, Value>, key: String, value: &Value) {
    object.entry(key).or_insert_with(|| value.clone());
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

fn range(range: Range) -> Value {
    if range.is_fixed() { number(range.from) } else { json!([number(range.from), number(range.to)]) }
}

fn keys(keys: &Keys) -> Value {
    keys.0.iter().map(|own| key(own.t, &number(own.value), own.ease)).collect()
}

fn key(t: f64, value: &Value, ease: Ease) -> Value {
    match ease {
        Ease::Linear => json!([number(t), value]),
        ease => json!([number(t), value, ease.name()]),
    }
}

fn color(color: &Color) -> Value {
    match color {
        Color::Solid(rgb) => rgb.to_string().into(),
        Color::Pick(colors) => json!({ "pick": colors.iter().map(ToString::to_string).collect::<Value>() }),
        Color::Between(a, b) => json!({ "between": [a.to_string(), b.to_string()] }),
        Color::Channels(min, max) => json!({ "min": min.to_string(), "max": max.to_string() }),
    }
}

fn color_track(track: &ColorTrack) -> Value {
    let mut value = match &track.keys[..] {
        [(0.0, only)] if track.unknown.0.is_empty() => color(only),
        [(0.0, only)] => json!({ "start": color(only) }),
        [(0.0, start), (1.0, end)] => json!({ "start": color(start), "end": color(end) }),
        keys => json!({ "keys": keys.iter().map(|(t, c)| json!([number(*t), color(c)])).collect::<Value>() }),
    };
    if let Some(object) = value.as_object_mut() {
        for (key, value) in &track.unknown.0 {
            keep_unknown(object, key.clone(), value);
        }
    }
    value
}
