//! Keyframes: values that change over the effect's time.

use super::{Ease, Key, Keys, Range, Rgb, Vector};
use crate::growth::Growth;

/// Keys for some of the fields of an emitter, group, force or collider:
/// `{ "position": [[0, [0, 0]], [1, [100, 0], "in-out"]], "loop": true }`.
///
/// Keys replace a number or a vector. Keys on a range, track or colour multiply the value that each new
/// particle gets. Keys on `angle` add to it.
#[derive(Debug, Clone, Default, PartialEq)]
#[doc(alias("keyframes", "animate"))]
pub struct Animation {
    /// At most one for each field.
    pub fields: Vec<AnimatedField>,
    /// Whether it begins again after its last key. Otherwise the ends are held.
    pub r#loop: bool,
    /// Seconds that are added to the time of every key. A loop does not repeat them. Below 0, it starts part of the way through.
    pub delay: f64,
    #[doc(hidden)]
    pub growth: Growth,
}

/// The keys of one field.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AnimatedField {
    /// From the part down, with dots: `position`, or `emission.rate`.
    pub path: String,
    /// At least one, in order of time. Two at one time make a step.
    pub keys: Vec<Keyframe>,
}

/// One key: `[time, value]` or `[time, value, "ease"]`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Keyframe {
    /// In the effect's seconds; in a sub-effect, from its start.
    pub time: f64,
    /// The value then.
    pub value: KeyValue,
    /// How the value arrives here from the key before.
    pub ease: Ease,
}

/// What a [`Keyframe`] holds.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum KeyValue {
    /// For a number, a range or a track.
    Number(f64),
    /// For a vector.
    Vector(Vector),
    /// For a colour.
    Color(Rgb),
}

impl Animation {
    /// Whether it has no keys.
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// The keys of a field, if it has any.
    pub fn field(&self, path: &str) -> Option<&AnimatedField> {
        self.fields.iter().find(|field| field.path == path)
    }

    /// Gives a field a key, in place of any that it has at that time.
    pub fn set_key(&mut self, path: &str, key: Keyframe) {
        let Some(field) = self.fields.iter_mut().find(|field| field.path == path) else {
            return self.fields.push(AnimatedField::new(path, vec![key]));
        };
        field.keys.retain(|other| other.time != key.time);
        field.keys.insert(field.keys.partition_point(|other| other.time < key.time), key);
    }

    /// The time of its last key, which is how long a loop takes.
    #[doc(hidden)]
    pub fn duration(&self) -> f64 {
        self.fields.iter().flat_map(|field| &field.keys).map(|key| key.time).fold(0.0, f64::max)
    }

    /// The time in which it repeats, if it does.
    #[doc(hidden)]
    pub fn period(&self) -> Option<f64> {
        Some(self.duration()).filter(|&duration| self.r#loop && duration >= 0.001)
    }

    /// Changes the [`KeyValue::numbers`] of each key of a field.
    #[doc(hidden)]
    pub fn map_values(&mut self, path: &str, change: impl Fn([f64; 3]) -> [f64; 3]) {
        for key in self.fields.iter_mut().filter(|field| field.path == path).flat_map(|field| &mut field.keys)
        {
            key.value = key.value.with_numbers(change(key.value.numbers()));
        }
    }

    /// All the values that the keys of a factor pass through; 1 if it has none.
    pub(crate) fn factor_bounds(&self, path: &str) -> Range {
        self.field(path).map_or(Range::fixed(1.0), |field| field.curve(0).bounds().map(|end| end.max(0.0)))
    }
}

impl AnimatedField {
    /// `keys` must be in order of time.
    pub fn new(path: &str, keys: Vec<Keyframe>) -> Self {
        Self { path: path.to_owned(), keys }
    }

    /// One of the value's [`KeyValue::numbers`], as a curve over seconds.
    pub(crate) fn curve(&self, axis: usize) -> Keys {
        let key = |key: &Keyframe| Key { t: key.time, value: key.value.numbers()[axis], ease: key.ease };
        Keys(self.keys.iter().map(key).collect())
    }

    /// The value at a time among its keys; `None` if it has none.
    #[doc(hidden)]
    pub fn at(&self, time: f64) -> Option<KeyValue> {
        Some(self.keys.first()?.value.with_numbers([0, 1, 2].map(|axis| self.curve(axis).at(time))))
    }
}

impl Keyframe {
    /// A key that is reached at an even pace.
    pub fn new(time: f64, value: KeyValue) -> Self {
        Self { time, value, ease: Ease::Linear }
    }
}

impl KeyValue {
    /// A number and two zeros, a vector's axes, or a colour's channels from 0 to 1.
    #[doc(hidden)]
    pub fn numbers(self) -> [f64; 3] {
        match self {
            Self::Number(number) => [number, 0.0, 0.0],
            Self::Vector(vector) => vector.to_array(),
            Self::Color(color) => color.to_unit(),
        }
    }

    /// A value of the same type, from other [`Self::numbers`].
    #[doc(hidden)]
    #[must_use]
    pub fn with_numbers(self, [x, y, z]: [f64; 3]) -> Self {
        match self {
            Self::Number(_) => Self::Number(x),
            Self::Vector(_) => Self::Vector(Vector::new(x, y, z)),
            Self::Color(_) => Self::Color(Rgb::from_unit([x, y, z])),
        }
    }

    /// Whether both are numbers, both vectors or both colours.
    #[doc(hidden)]
    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}
