//! Changes to every value of one sort at once: the defaults of lengths, particles' sizes, and hue.

use sparkloom_core::Effect;
use sparkloom_core::model::{KeyValue, Rgb, Space};
use sparkloom_core::param::{Field, Param, Record, SlotMut, walk_mut};
use sparkloom_core::transform::{Scale, map_numbers, pixel, round_to_digits};

use super::Part;
use crate::numbers::to_hsv;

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
    let scale = Scale::size(pixel(space)).rounded();
    match record.get_mut(field.key).map(Param::slot_mut) {
        Some(SlotMut::Record(inner)) => fit_defaults(inner, space),
        Some(SlotMut::List(list)) => {
            for index in 0..list.count() {
                if let Some(item) = list.item_mut(index) {
                    scale.apply_to_value(&mut item.slot_mut(), field);
                }
            }
        }
        Some(mut slot) => scale.apply_to_value(&mut slot, field),
        None => {}
    }
}

/// Turns every colour round the colour wheel.
pub(crate) fn shift_hue(record: &mut dyn Record, degrees: f64) {
    for_each_color(record, |color| {
        let [hue, saturation, value] = to_hsv(*color);
        *color = Rgb::from_hsv([hue + degrees / 360.0, saturation, value]);
    });
}

/// The colours that an effect uses, the most used first.
pub(crate) fn colors_of(effect: &Effect) -> Vec<Rgb> {
    let mut counts: Vec<(Rgb, usize)> = Vec::new();
    for_each_color(&mut effect.clone(), |color| match counts.iter_mut().find(|(known, _)| known == color) {
        Some((_, count)) => *count += 1,
        None => counts.push((*color, 1)),
    });
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts.into_iter().map(|(color, _)| color).collect()
}

/// Those of the export settings are passed over.
fn for_each_color(record: &mut dyn Record, mut visit: impl FnMut(&mut Rgb)) {
    walk_mut(record, &mut |path, _, slot| match slot {
        _ if path.steps().first() == Some(&"export".into()) => {}
        SlotMut::Rgb(color) => visit(color),
        SlotMut::Gradient(gradient) => gradient.0.iter_mut().for_each(|(_, color)| visit(color)),
        SlotMut::ColorTrack(track) => {
            track.keys.iter_mut().flat_map(|key| key.1.colors_mut()).for_each(&mut visit);
        }
        SlotMut::Animation(animation) => {
            for key in animation.fields.iter_mut().flat_map(|field| &mut field.keys) {
                if let KeyValue::Color(color) = &mut key.value {
                    visit(color);
                }
            }
        }
        _ => {}
    });
}

pub(crate) fn scale_particles(effect: &mut Effect, emitters: &[Part], factor: f64) {
    for part in emitters {
        let &Part::Emitter(index) = part else { continue };
        let emitter = &mut effect.emitters[index];
        for track in std::iter::once(&mut emitter.size).chain(&mut emitter.height) {
            map_numbers(&mut SlotMut::Track(track), |length| round_to_digits(length * factor, 6));
        }
    }
}
