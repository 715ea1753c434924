//! The last step of every import: short numbers, within the model's limits.

use sparkloom_core::model::{Easing, KeyValue, Keys, Range, Track};
use sparkloom_core::param::{SlotMut, Step, for_each_animation, walk_mut};
use sparkloom_core::{Effect, limits};

use crate::Report;
use crate::curve;

pub(crate) fn tidy(effect: &mut Effect, report: &mut Report) {
    let names: Vec<_> = effect.emitters.iter().map(|emitter| emitter.name.clone()).collect();
    walk_mut(effect, &mut |path, field, slot| {
        let mut tidier = Tidier { limits: field.limits, clamped: false };
        tidier.slot(slot);
        if tidier.clamped {
            let mut notes = match path.steps() {
                [Step::Key(list), Step::Index(index), ..] if list == "emitters" => report.on(&names[*index]),
                _ => report.on_effect(),
            };
            let [low, high] = field.limits;
            notes.approximated(field.key, format!("the value is clamped to the limits of {low} to {high}"));
        }
    });
    for_each_animation(effect, |animation, driven| {
        animation.delay = curve::round_to_significant(animation.delay);
        for field in &mut animation.fields {
            let limits = driven
                .iter()
                .find(|it| it.path == field.path)
                .map_or(limits::ANY_NUMBER, |it| it.field.limits);
            let mut tidier = Tidier { limits, clamped: false };
            for key in &mut field.keys {
                let mut numbers = key.value.numbers();
                tidier.slot(&mut SlotMut::Numbers(&mut numbers));
                if !matches!(key.value, KeyValue::Color(_)) {
                    key.value = key.value.with_numbers(numbers);
                }
                tidier.number(&mut key.time, [0.0, limits::SECONDS]);
            }
        }
    });
    reset_idle_settings(effect);
}

/// A reader sets what its file says, even where that does nothing here, and `check` would warn of it.
fn reset_idle_settings(effect: &mut Effect) {
    let idle: Vec<_> =
        effect.idle_settings().into_iter().filter(|idle| idle.is_set).map(|idle| idle.field).collect();
    if idle.is_empty() {
        return;
    }
    walk_mut(effect, &mut |path, _, slot| {
        let SlotMut::Record(record) = slot else { return };
        for field in record.fields().into_iter().filter(|field| idle.contains(&path.join(field.key))) {
            record.reset(field.key);
        }
    });
}

struct Tidier {
    limits: [f64; 2],
    clamped: bool,
}

impl Tidier {
    fn slot(&mut self, slot: &mut SlotMut<'_>) {
        let limits = self.limits;
        match slot {
            SlotMut::Whole(value) => {
                self.clamped |= !(limits[0]..=limits[1]).contains(&f64::from(**value));
                **value = f64::from(**value).clamp(limits[0], limits[1]) as u32;
            }
            SlotMut::Number(value) => self.number(value, limits),
            SlotMut::Numbers(values) => values.iter_mut().for_each(|value| self.number(value, limits)),
            SlotMut::Range(range) => self.range(range, limits),
            SlotMut::Vector(vector) => {
                self.number(&mut vector.x, limits);
                self.number(&mut vector.y, limits);
                self.number(&mut vector.z, limits);
            }
            SlotMut::RandomVector(vector) => {
                self.range(&mut vector.x, limits);
                self.range(&mut vector.y, limits);
                self.range(&mut vector.z, limits);
            }
            SlotMut::Keys(keys) => self.keys(keys, limits),
            SlotMut::Track(track) => self.track(track),
            SlotMut::ColorTrack(track) => {
                track.keys.iter_mut().for_each(|key| key.0 = curve::round_to_significant(key.0));
            }
            SlotMut::Gradient(gradient) => {
                gradient.0.iter_mut().for_each(|key| key.0 = curve::round_to_significant(key.0));
            }
            _ => {}
        }
    }

    fn number(&mut self, value: &mut f64, [low, high]: [f64; 2]) {
        let short = curve::round_to_significant(*value);
        self.clamped |= !(low..=high).contains(&short);
        *value = if short.is_nan() { 0.0 } else { short }.clamp(low, high);
    }

    fn range(&mut self, range: &mut Range, limits: [f64; 2]) {
        self.number(&mut range.from, limits);
        self.number(&mut range.to, limits);
    }

    fn keys(&mut self, keys: &mut Keys, limits: [f64; 2]) {
        for key in &mut keys.0 {
            self.number(&mut key.t, [0.0, 1.0]);
            self.number(&mut key.value, limits);
        }
    }

    fn track(&mut self, track: &mut Track) {
        self.range(&mut track.start, self.limits);
        track.end.iter_mut().for_each(|end| self.range(end, self.limits));
        self.range(&mut track.change, limits::ANY_NUMBER);
        self.range(&mut track.scale, limits::ANY_NUMBER);
        track
            .curve
            .iter_mut()
            .chain(&mut track.second_curve)
            .for_each(|keys| self.keys(keys, limits::ANY_NUMBER));
        let slopes = track.tangents.iter_mut().chain(&mut track.second_tangents).flatten();
        slopes.for_each(|slope| self.number(slope, limits::ANY_NUMBER));
        if let Easing::Keys(keys) = &mut track.ease {
            self.keys(keys, limits::ANY_NUMBER);
        }
        if track.is_steady() {
            (track.end, track.ease) = (None, Easing::default());
        }
    }
}
