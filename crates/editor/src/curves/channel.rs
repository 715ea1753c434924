//! The curves that a part has, over its particles' lives or over the effect's time, all in one form.

use std::sync::LazyLock;

use sparkloom_core::Effect;
use sparkloom_core::model::{AnimatedField, Key, KeyValue, Keyframe, Keys, Track};
use sparkloom_core::param::{self, FieldPath, KeyKind, Slot, SlotMut, animatable_fields, walk};
use sparkloom_core::transform::round_to_digits;

use crate::document::keyframes::value_between;
use crate::document::{Part, PartId};
use crate::session::Session;
use crate::widgets::{EditedCurve, title_case};

/// Tracks that are listed even while they are level.
pub(super) const USUAL: [&str; 4] = ["size", "alpha", "speed", "emission.rate"];

/// What runs along the graph.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Domain {
    /// From 0 to 1.
    #[default]
    Life,
    /// In seconds.
    Time,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct ChannelId {
    pub(super) part: Option<PartId>,
    /// From the part down.
    pub(super) field: FieldPath,
    source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Source {
    /// A track's `curve`.
    Track,
    SecondCurve,
    /// Keys that are a field of their own.
    Keys,
    /// One axis of a field's keyframes.
    Keyframes(usize),
}

/// One curve on the graph.
pub(super) struct Channel {
    pub(super) id: ChannelId,
    pub(super) part: Part,
    pub(super) label: String,
    pub(super) unit: &'static str,
    /// What its graphed values stay within.
    pub(super) limits: [f64; 2],
    pub(super) curve: EditedCurve,
    /// What the keys multiply, so that the graph shows the values that particles really take.
    pub(super) base: Track,
    /// Where along the graph its keys count from.
    pub(super) offset: f64,
}

impl Channel {
    /// A part's curves in a domain. A track that is level is left out unless it is a usual one, or `is_wanted`.
    pub(super) fn all_of(
        session: &Session,
        part: Part,
        domain: Domain,
        is_wanted: impl Fn(&FieldPath) -> bool,
    ) -> Vec<Self> {
        let (effect, mut channels) = (session.document.effect(), Vec::new());
        let mut add = |field: &FieldPath, source, (unit, limits), base: Track, offset| {
            let id =
                ChannelId { part: session.document.part_ids().id_of(part), field: field.clone(), source };
            let mut label =
                title_case(&field.to_string().trim_start_matches("look.").replace(['.', '_'], " "));
            match source {
                Source::SecondCurve => label += ", second",
                Source::Keyframes(axis) if id.axes(part, effect) > 1 => label += [" x", " y", " z"][axis],
                _ => {}
            }
            channels.extend(id.read(part, effect).map(|curve| Self {
                id,
                part,
                label,
                unit,
                limits,
                curve,
                base,
                offset,
            }));
        };
        if domain == Domain::Life && part != Part::Effect {
            walk(part.record(effect), &mut |path, field, slot| {
                let numbers = (field.unit.symbol(effect.space), field.limits);
                match slot {
                    Slot::Keys(_) => add(path, Source::Keys, numbers, Track::default(), 0.0),
                    Slot::Track(track)
                        if !track.is_steady() || is_wanted(path) || usual_index(path).is_some() =>
                    {
                        let base = Track { curve: None, second_curve: None, ..track.clone() };
                        let sources = [Source::Track, Source::SecondCurve];
                        for source in sources.into_iter().filter(|_| !base.is_zero()) {
                            add(path, source, numbers, base.clone(), 0.0);
                        }
                    }
                    _ => {}
                }
            });
        } else if let Some(animation) = part.animation(effect).filter(|animation| !animation.is_empty()) {
            let offset = session.preview.clock_start(effect, part.group(effect)) + animation.delay;
            for driven in animatable_fields(part.record(effect))
                .into_iter()
                .filter(|driven| driven.kind != KeyKind::Tint)
            {
                let (path, field) = (FieldPath::parse(&driven.path).unwrap_or_default(), driven.field);
                for axis in 0..if driven.kind == KeyKind::Vector { effect.space.axes() } else { 1 } {
                    add(
                        &path,
                        Source::Keyframes(axis),
                        (field.unit.symbol(effect.space), field.limits),
                        Track::default(),
                        offset,
                    );
                }
            }
        }
        channels
    }

    pub(super) fn usual_index(&self) -> Option<usize> {
        usual_index(&self.id.field).filter(|_| self.id.source == Source::Track)
    }

    /// The average particle's value.
    pub(super) fn at(&self, t: f64) -> f64 {
        self.base.mean_at(t) * self.curve.keys.with_tangents(&self.curve.tangents).at(t)
    }

    /// A key's graphed value.
    pub(super) fn value_of(&self, key: Key) -> f64 {
        key.value * self.base.mean_at(key.t)
    }

    /// The key's own value that puts the graph at `value`; none where the base is 0.
    pub(super) fn factor(&self, t: f64, value: f64, digits: usize) -> Option<f64> {
        let base = self.base.mean_at(t);
        (base != 0.0).then(|| round_to_digits(value.clamp(self.limits[0], self.limits[1]) / base, digits))
    }

    /// Whether it is any more than a level line.
    pub(super) fn is_shaped(&self) -> bool {
        self.curve.keys != Keys::default() || !self.base.is_steady()
    }

    /// Whether the file has a place for its slopes. Others have automatic ones.
    pub(super) fn has_tangents(&self) -> bool {
        matches!(self.id.source, Source::Track | Source::SecondCurve)
    }

    /// The latest that a key can be.
    pub(super) fn end(&self) -> f64 {
        if matches!(self.id.source, Source::Keyframes(_)) { sparkloom_core::limits::SECONDS } else { 1.0 }
    }

    /// Changes the curve in a draft. It is read afresh, since the axes of a vector share their keys.
    pub(super) fn edit<R>(
        &self,
        draft: &mut Effect,
        change: impl FnOnce(&mut EditedCurve) -> R,
    ) -> Option<R> {
        let before = self.id.read(self.part, draft)?;
        let mut curve = before.clone();
        let result = change(&mut curve);
        if curve != before {
            self.id.write(self.part, draft, curve);
        }
        Some(result)
    }
}

impl ChannelId {
    fn keyframes<'a>(&self, part: Part, effect: &'a Effect) -> Option<&'a AnimatedField> {
        part.animation(effect)?.field(&self.field.to_string())
    }

    fn axes(&self, part: Part, effect: &Effect) -> usize {
        let is_vector = |field: &AnimatedField| matches!(field.keys[0].value, KeyValue::Vector(_));
        if self.keyframes(part, effect).is_some_and(is_vector) { effect.space.axes() } else { 1 }
    }

    fn read(&self, part: Part, effect: &Effect) -> Option<EditedCurve> {
        let mut slot = param::get(part.record(effect), &self.field)?.slot();
        if let Slot::Optional(optional) = slot {
            slot = optional.get()?.slot();
        }
        let (keys, tangents) = match (self.source, slot) {
            (Source::Keyframes(axis), _) => {
                let key =
                    |key: &Keyframe| Key { t: key.time, value: key.value.numbers()[axis], ease: key.ease };
                (Keys(self.keyframes(part, effect)?.keys.iter().map(key).collect()), Vec::new())
            }
            (Source::Track, Slot::Track(track)) => {
                (track.curve.clone().unwrap_or_default(), track.tangents.clone())
            }
            (Source::SecondCurve, Slot::Track(track)) => {
                (track.second_curve.clone()?, track.second_tangents.clone())
            }
            (Source::Keys, Slot::Keys(keys)) => (keys.clone(), Vec::new()),
            _ => return None,
        };
        Some(EditedCurve { keys, tangents })
    }

    fn write(
        &self,
        part: Part,
        draft: &mut Effect,
        EditedCurve { keys, tangents }: EditedCurve,
    ) -> Option<()> {
        if let Source::Keyframes(axis) = self.source {
            let path = self.field.to_string();
            let field = part.animation_mut(draft)?.fields.iter_mut().find(|field| field.path == path)?;
            field.keys = with_axis(field, axis, &keys)?;
            return Some(());
        }
        let mut slot = param::get_mut(part.record_mut(draft), &self.field)?.slot_mut();
        if let SlotMut::Optional(optional) = slot {
            slot = optional.insert();
        }
        match (self.source, slot) {
            (Source::Track, SlotMut::Track(track)) => (track.curve, track.tangents) = (Some(keys), tangents),
            (_, SlotMut::Track(track)) => {
                (track.second_curve, track.second_tangents) = (Some(keys), tangents);
            }
            (_, SlotMut::Keys(own)) => *own = keys,
            _ => {}
        }
        Some(())
    }
}

/// A field's keyframes with one axis replaced. The other axes of a new key take the values that they have at its time.
fn with_axis(field: &AnimatedField, axis: usize, keys: &Keys) -> Option<Vec<Keyframe>> {
    let keyframe = |(index, key): (usize, &Key)| {
        let old = if keys.0.len() == field.keys.len() {
            field.keys.get(index)
        } else {
            // Two keys at one time make a jump.
            let earlier = keys.0[..index].iter().filter(|other| other.t == key.t).count();
            field.keys.iter().filter(|old| old.time == key.t).nth(earlier)
        };
        let value = old.map(|old| old.value).or_else(|| value_between(field, key.t))?;
        let mut numbers = value.numbers();
        numbers[axis] = key.value;
        let mut keyframe = Keyframe::new(key.t, value.with_numbers(numbers));
        keyframe.ease = key.ease;
        Some(keyframe)
    };
    keys.0.iter().enumerate().map(keyframe).collect()
}

fn usual_index(field: &FieldPath) -> Option<usize> {
    static PATHS: LazyLock<[Option<FieldPath>; 4]> = LazyLock::new(|| USUAL.map(FieldPath::parse));
    PATHS.iter().position(|usual| usual.as_ref() == Some(field))
}
