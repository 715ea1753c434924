//! Changes to every value of one sort at once: size, time and hue.

use sparkloom_core::Effect;
use sparkloom_core::model::{ForceKind, Range, Rgb, Space};
use sparkloom_core::param::{Field, Param, Record, SlotMut, walk_mut};

use crate::numbers::{from_hsv, tidy, to_hsv};

/// The metres that stand for a pixel, when something made for one space is used in the other.
const METRES_PER_PIXEL: f64 = 0.01;

/// How many of a space's units of length stand for a pixel.
pub(crate) fn pixel(space: Space) -> f64 {
    if space == Space::Flat { 1.0 } else { METRES_PER_PIXEL }
}

/// Applies `change` to each number in a slot that counts in its field's unit.
pub(crate) fn map_numbers(slot: &mut SlotMut<'_>, change: impl Fn(f64) -> f64) {
    let numbers =
        |values: &mut dyn Iterator<Item = &mut f64>| values.for_each(|value| *value = change(*value));
    let ranges =
        |values: &mut dyn Iterator<Item = &mut Range>| values.for_each(|range| *range = range.map(&change));
    match slot {
        SlotMut::Number(value) => **value = change(**value),
        SlotMut::Numbers(values) => numbers(&mut values.iter_mut()),
        SlotMut::Vector(vector) => numbers(&mut [&mut vector.x, &mut vector.y, &mut vector.z].into_iter()),
        SlotMut::Keys(keys) => numbers(&mut keys.0.iter_mut().map(|key| &mut key.value)),
        SlotMut::Range(range) => **range = range.map(&change),
        SlotMut::RandomVector(vector) => {
            ranges(&mut [&mut vector.x, &mut vector.y, &mut vector.z].into_iter());
        }
        SlotMut::Track(track) => {
            ranges(&mut [&mut track.start, &mut track.change].into_iter().chain(&mut track.end));
        }
        _ => {}
    }
}

fn scale_slot(slot: &mut SlotMut<'_>, field: &Field, length: f64, time: f64) {
    let (lengths, times) = field.unit.dimensions();
    let factor = length.powi(lengths) * time.powi(times);
    if factor != 1.0 {
        map_numbers(slot, |value| tidy(value * factor, 6));
    }
}

/// Multiplies every length, and with it every speed and acceleration.
pub(crate) fn scale_size(record: &mut dyn Record, factor: f64) {
    walk_mut(record, &mut |_, field, slot| scale_slot(slot, field, factor, 1.0));
}

/// Makes everything take `factor` times as long, along the same paths.
pub(crate) fn scale_time(effect: &mut Effect, factor: f64) {
    let export = effect.export.clone();
    walk_mut(effect, &mut |_, field, slot| scale_slot(slot, field, 1.0, factor));
    effect.export = export;
    for force in &mut effect.forces {
        // It counts in radians a tick, which no unit says.
        if let ForceKind::Vortex(vortex) = &mut force.kind {
            vortex.speed = tidy(vortex.speed / factor, 6);
        }
    }
}

/// Rescales values that were made for one space to suit another.
pub(crate) fn convert(record: &mut dyn Record, from: Space, to: Space) {
    scale_size(record, pixel(to) / pixel(from));
    if from != to && to == Space::Flat {
        walk_mut(record, &mut |_, field, slot| match slot {
            SlotMut::Vector(vector) if field.only.is_none() => {
                // A direction along z would have nothing left.
                if field.unit.dimensions() == (0, 0) && [vector.x, vector.y] == [0.0; 2] {
                    vector.y = vector.z;
                }
                vector.z = 0.0;
            }
            SlotMut::RandomVector(vector) => vector.z = Range::fixed(0.0),
            _ => {}
        });
    }
}

/// Rescales the fields of a fresh record, whose defaults are in pixels, to suit a space.
pub(crate) fn fit_defaults(record: &mut dyn Record, space: Space) {
    for field in record.fields() {
        if record.is_default(field.key) {
            fit_default(record, field, space);
        }
    }
}

/// [`fit_defaults`] for one field.
pub(crate) fn fit_default(record: &mut dyn Record, field: &Field, space: Space) {
    match record.get_mut(field.key).map(Param::slot_mut) {
        Some(SlotMut::Record(inner)) => fit_defaults(inner, space),
        Some(SlotMut::List(list)) => {
            for index in 0..list.count() {
                if let Some(item) = list.item_mut(index) {
                    scale_slot(&mut item.slot_mut(), field, pixel(space), 1.0);
                }
            }
        }
        Some(mut slot) => scale_slot(&mut slot, field, pixel(space), 1.0),
        None => {}
    }
}

/// Turns every colour round the colour wheel.
pub(crate) fn shift_hue(record: &mut dyn Record, degrees: f64) {
    let shift = |color: &mut Rgb| {
        let [hue, saturation, value] = to_hsv(*color);
        *color = from_hsv([hue + degrees / 360.0, saturation, value]);
    };
    walk_mut(record, &mut |path, _, slot| match slot {
        _ if path.steps().first() == Some(&"export".into()) => {}
        SlotMut::Rgb(color) => shift(color),
        SlotMut::Gradient(gradient) => gradient.0.iter_mut().for_each(|(_, color)| shift(color)),
        SlotMut::ColorTrack(track) => {
            track.keys.iter_mut().flat_map(|key| key.1.colors_mut()).for_each(shift);
        }
        _ => {}
    });
}
