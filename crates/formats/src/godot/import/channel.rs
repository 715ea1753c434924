//! The keys of an animation's track, and the value that they give at a time.

use super::value::Value;
use crate::import::hierarchy::Span;
use crate::import::tracks::{Hermite, Knot};

/// The keys of one property of one node.
pub(super) struct Channel {
    /// As the track names it: `position`, `position:x` or `process_material:color`.
    pub(super) property: String,
    /// At least one, in order. Their times are the effect's seconds.
    pub(super) keys: Vec<Key>,
    pub(super) is_stepped: bool,
    /// A Bézier track's curve, in place of straight lines.
    pub(super) curve: Option<Hermite>,
    /// How long the animation takes, one way.
    pub(super) length: f64,
    /// 0 plays once, 1 loops, and 2 goes to and fro.
    pub(super) loop_mode: u32,
    /// Whether a loop moves on from the last key to the first.
    pub(super) wraps: bool,
}

pub(super) struct Key {
    pub(super) time: f64,
    /// The exponent of the ease toward the next key. Below 0 it eases in and out.
    transition: f64,
    value: Vec<f64>,
}

impl Channel {
    /// The property without its part: `position` for `position:x`.
    pub(super) fn whole_property(&self) -> &str {
        self.property.split(':').next().unwrap_or_default()
    }

    pub(super) fn span(&self) -> Span {
        Span {
            seconds: if self.loop_mode == 2 { 2.0 * self.length } else { self.length },
            loops: self.loop_mode != 0,
        }
    }

    pub(super) fn changes(&self) -> bool {
        self.keys.iter().any(|key| key.value != self.keys[0].value)
    }

    /// The keys of a switch.
    pub(super) fn switches(&self) -> impl Iterator<Item = (f64, bool)> {
        self.keys
            .iter()
            .filter(|key| key.time <= self.length)
            .map(|key| (key.time, key.value.iter().any(|&on| on != 0.0)))
    }

    pub(super) fn at(&self, time: f64) -> Vec<f64> {
        // The very end of a loop counts as its end, and not as the next one's start.
        let time = match self.loop_mode {
            2 => self.length - (time % (2.0 * self.length) - self.length).abs(),
            1 if time > self.length => time % self.length,
            _ => time.min(self.length),
        };
        if let Some(curve) = &self.curve {
            return vec![curve.at(time)];
        }
        let (passed, last) = (self.keys.partition_point(|key| key.time <= time), self.keys.len() - 1);
        let wraps = self.loop_mode == 1 && self.wraps;
        let (from, to, shifts) = match passed {
            0 if wraps => (last, 0, [-self.length, 0.0]),
            _ if passed > last && wraps => (last, 0, [0.0, self.length]),
            _ => (passed.saturating_sub(1), passed.min(last), [0.0; 2]),
        };
        let (from, to) = (&self.keys[from], &self.keys[to]);
        let (start, end) = (from.time + shifts[0], to.time + shifts[1]);
        let share = if end > start && !self.is_stepped {
            ease((time - start) / (end - start), from.transition)
        } else {
            0.0
        };
        // A quaternion and its negative are one rotation, and the nearer is meant.
        let is_far = self.property == "quaternion"
            && from.value.iter().zip(&to.value).map(|(a, b)| a * b).sum::<f64>() < 0.0;
        from.value
            .iter()
            .zip(&to.value)
            .map(|(from, &to)| from + (if is_far { -to } else { to } - from) * share)
            .collect()
    }
}

fn ease(share: f64, exponent: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    match exponent {
        0.0 => 0.0,
        1.0.. => share.powf(exponent),
        0.0.. => 1.0 - (1.0 - share).powf(exponent.recip()),
        _ if share < 0.5 => (2.0 * share).powf(-exponent) / 2.0,
        _ => 1.0 - (2.0 - 2.0 * share).powf(-exponent) / 2.0,
    }
}

/// The properties that a track drives, each with its keys.
pub(super) fn track_keys<'a>(kind: &str, property: &'a str, data: &Value) -> Vec<(&'a str, Vec<Key>)> {
    let times = || data.get("times").numbers().iter().copied();
    let plain = |(time, value): (f64, &[f64])| Key {
        time,
        transition: 1.0,
        value: value.iter().copied().take(12).collect(),
    };
    // A 3D track's keys are one array: a time, a transition and the numbers of each.
    let packed = |stride: usize, part: std::ops::Range<usize>| {
        let keys = data.numbers().chunks_exact(stride);
        keys.map(|key| Key { transition: key[1], ..plain((key[0], &key[part.clone()])) }).collect()
    };
    match kind {
        "value" => {
            let transitions = data.get("transitions").numbers().iter().chain(std::iter::repeat(&1.0));
            let keys = times().zip(data.get("values").items().iter().map(Value::numbers)).map(plain);
            vec![(
                property,
                keys.zip(transitions).map(|(key, &transition)| Key { transition, ..key }).collect(),
            )]
        }
        "bezier" => {
            vec![(property, times().zip(data.get("points").numbers().chunks_exact(5)).map(plain).collect())]
        }
        "method" => {
            let switches = |set: &str, others: &[(&str, f64)]| {
                let switch = |(time, call): (f64, &Value)| {
                    let value = match (call.get("method").text(), call.get("args").items()) {
                        (name, [value]) if name == set => value.numbers(),
                        (name, _) => std::slice::from_ref(&others.iter().find(|own| own.0 == name)?.1),
                    };
                    Some(plain((time, value)))
                };
                times().zip(data.get("values").items()).filter_map(switch).collect()
            };
            vec![
                ("emitting", switches("set_emitting", &[("restart", 1.0)])),
                ("visible", switches("set_visible", &[("show", 1.0), ("hide", 0.0)])),
            ]
        }
        "position_3d" => vec![("position", packed(5, 2..5))],
        "rotation_3d" => vec![("quaternion", packed(6, 2..6))],
        "scale_3d" => vec![("scale", packed(5, 2..5))],
        "transform" => vec![
            ("position", packed(12, 2..5)),
            ("quaternion", packed(12, 5..9)),
            ("scale", packed(12, 9..12)),
        ],
        _ => Vec::new(),
    }
}

/// A key is a value and two handles. The curve leaves each key along its handle.
pub(super) fn bezier(keys: &[Key], speed: f64) -> Option<Hermite> {
    let knot = |key: &Key| {
        let slope = |handle: &[f64]| if handle[0].abs() > 1e-6 { speed * handle[1] / handle[0] } else { 0.0 };
        Knot { time: key.time, value: key.value[0], slopes: [slope(&key.value[1..]), slope(&key.value[3..])] }
    };
    Hermite::through(keys.iter().map(knot).collect())
}
