//! The last step of every import: short numbers, within the model's limits.

use sparkloom_core::model::{Easing, Keys, Range, Track};
use sparkloom_core::param::{SlotMut, Step, walk_mut};
use sparkloom_core::{Effect, limits};

use crate::Report;
use crate::curve;

const ANY: [f64; 2] = [-limits::NUMBER, limits::NUMBER];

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
            notes.approximated(field.key, format!("brought within the limits of {low} to {high}"));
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
            }
            SlotMut::RandomVector(vector) => {
                self.range(&mut vector.x, limits);
                self.range(&mut vector.y, limits);
            }
            SlotMut::Keys(keys) => self.keys(keys, limits),
            SlotMut::Track(track) => self.track(track),
            SlotMut::ColorTrack(track) => track.keys.iter_mut().for_each(|key| key.0 = curve::tidy(key.0)),
            _ => {}
        }
    }

    fn number(&mut self, value: &mut f64, [low, high]: [f64; 2]) {
        let short = curve::tidy(*value);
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
        self.range(&mut track.change, ANY);
        self.range(&mut track.scale, ANY);
        track.curve.iter_mut().for_each(|keys| self.keys(keys, ANY));
        if let Easing::Keys(keys) = &mut track.ease {
            self.keys(keys, ANY);
        }
        if track.is_steady() {
            (track.end, track.ease) = (None, Easing::default());
        }
    }
}
