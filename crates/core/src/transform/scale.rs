//! Rescaling lengths and times, by each field's unit.

use crate::model::{Effect, ForceKind, KeyValue, Point, Range, Space, Vector};
use crate::param::{self, Field, FieldPath, Param, Record, Slot, SlotMut, for_each_animation, walk_mut};

/// How lengths compare when something that was made for one space is used in the other.
pub const PIXELS_PER_METRE: f64 = 100.0;

/// How many of a space's units of length stand for a pixel.
pub fn pixel(space: Space) -> f64 {
    if space == Space::Flat { 1.0 } else { PIXELS_PER_METRE.recip() }
}

/// A change of size or of pace. A speed, an acceleration or a rate follows from its unit.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    length: f64,
    time: f64,
    is_rounded: bool,
}

impl Scale {
    /// Multiplies every length.
    pub fn size(factor: f64) -> Self {
        Self { length: factor, time: 1.0, is_rounded: false }
    }

    /// Makes everything take `factor` times as long, along the same paths.
    pub fn time(factor: f64) -> Self {
        Self { length: 1.0, time: factor, is_rounded: false }
    }

    /// The same, with results cut to six digits: for values that people will read.
    pub fn rounded(self) -> Self {
        Self { is_rounded: true, ..self }
    }

    /// Rescales a whole effect. The frame rate and length of its bake stay as they are.
    pub fn apply_to_effect(self, effect: &mut Effect) {
        let before = effect.clone();
        let mut export = effect.export.clone();
        Self { time: 1.0, ..self }.apply(&mut export);
        self.apply(effect);
        effect.export = export;
        for force in &mut effect.forces {
            // A vortex counts in radians a tick, which no unit says.
            if let ForceKind::Vortex(vortex) = &mut force.kind
                && self.time != 1.0
            {
                vortex.speed = self.round(vortex.speed / self.time);
                force.animate.map_values("speed", |[speed, ..]| [self.round(speed / self.time), 0.0, 0.0]);
            }
        }
        for group in effect.groups.iter_mut().filter(|group| group.effect.is_some()) {
            group.time_scale = self.round(group.time_scale / self.time);
        }
        if self.length != 1.0 {
            self.resize_nested(effect, &before);
        }
        // A default that does nothing where it stands would become a setting, and be warned of.
        for idle in before.idle_settings().iter().filter(|idle| !idle.is_set) {
            restore(effect, &before, &idle.field);
        }
    }

    /// The lengths in another file are out of reach, so the group that plays it is scaled. All that is inside such
    /// a group then grows with it, and so goes back to how it was `before`.
    fn resize_nested(self, effect: &mut Effect, before: &Effect) {
        let is_nested = |group: Option<&str>| before.groups_from(group).any(|group| group.effect.is_some());
        for (index, group) in before.groups.iter().enumerate() {
            let own = &mut effect.groups[index];
            if is_nested(group.parent.as_deref()) {
                own.clone_from(group);
            } else if group.effect.is_some() {
                own.scale = self.round(own.scale * self.length);
                own.animate.map_values("scale", |[scale, ..]| [self.round(scale * self.length), 0.0, 0.0]);
                (own.inputs, own.kill_bounds) = (group.inputs.clone(), group.kill_bounds.clone());
            }
        }
        for list in ["emitters", "forces", "colliders", "inputs"] {
            for part in (0..)
                .map(|index| FieldPath::item(list, index))
                .take_while(|part| param::get(before, part).is_some())
            {
                let group = param::get(before, &part.join("group")).map(Param::slot);
                if let Some(Slot::Optional(group)) = group
                    && let Some(Slot::Text(group)) = group.get().map(Param::slot)
                    && is_nested(Some(group))
                {
                    restore(effect, before, &part);
                }
            }
        }
    }

    /// Rescales every value of a record.
    pub fn apply(self, record: &mut dyn Record) {
        walk_mut(record, &mut |_, field, slot| self.apply_to_value(slot, field));
        for_each_animation(record, |animation, fields| {
            for driven in fields.iter().filter(|driven| self.factor(&driven.field) != 1.0) {
                let factor = self.factor(&driven.field);
                animation.map_values(&driven.path, |numbers| numbers.map(|value| self.round(value * factor)));
            }
            if self.time != 1.0 {
                let keys = animation.fields.iter_mut().flat_map(|field| &mut field.keys);
                for time in keys.map(|key| &mut key.time).chain([&mut animation.delay]) {
                    *time = self.round(*time * self.time);
                }
            }
        });
    }

    /// Rescales one value of a field.
    pub fn apply_to_value(self, slot: &mut SlotMut<'_>, field: &Field) {
        let factor = self.factor(field);
        if factor != 1.0 {
            map_numbers(slot, |value| self.round(value * factor));
        }
    }

    fn factor(self, field: &Field) -> f64 {
        let (lengths, times) = field.unit.dimensions();
        self.length.powi(lengths) * self.time.powi(times)
    }

    fn round(self, value: f64) -> f64 {
        if self.is_rounded { round_to_digits(value, 6) } else { value }
    }
}

fn restore(effect: &mut Effect, before: &Effect, field: &FieldPath) {
    let value = param::get(before, field).expect("the path came from that effect");
    param::set(effect, field, value).expect("scaling changes only numbers");
}

/// Rescales values that were made for one space to suit another. Going to 2D drops every z. In 3D, what
/// circled in the plane of the picture circles its own `axis`.
pub fn convert(record: &mut dyn Record, from: Space, to: Space) {
    if from == to {
        return;
    }
    Scale::size(pixel(to) / pixel(from)).rounded().apply(record);
    if to == Space::Flat {
        walk_mut(record, &mut |_, field, slot| match slot {
            SlotMut::Vector(vector) if field.only.is_none() => {
                // A direction along z would have nothing left.
                if field.unit.dimensions() == (0, 0) && [vector.x, vector.y] == [0.0; 2] {
                    vector.y = vector.z;
                }
                vector.z = 0.0;
            }
            SlotMut::Point(Point::At(vector)) => vector.z = 0.0,
            SlotMut::RandomVector(vector) => vector.z = Range::fixed(0.0),
            SlotMut::Animation(animation) => {
                for key in animation.fields.iter_mut().flat_map(|field| &mut field.keys) {
                    if let KeyValue::Vector(vector) = &mut key.value {
                        vector.z = 0.0;
                    }
                }
            }
            _ => {}
        });
    }
}

/// Applies `change` to each number in a slot that counts in its field's unit.
pub fn map_numbers(slot: &mut SlotMut<'_>, change: impl Fn(f64) -> f64) {
    let numbers =
        |values: &mut dyn Iterator<Item = &mut f64>| values.for_each(|value| *value = change(*value));
    let ranges =
        |values: &mut dyn Iterator<Item = &mut Range>| values.for_each(|range| *range = range.map(&change));
    match slot {
        SlotMut::Number(value) => **value = change(**value),
        SlotMut::Numbers(values) => numbers(&mut values.iter_mut()),
        SlotMut::Vector(Vector { x, y, z }) | SlotMut::Point(Point::At(Vector { x, y, z })) => {
            numbers(&mut [x, y, z].into_iter());
        }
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

/// A number cut to this many significant digits, so that files stay readable.
pub fn round_to_digits(value: f64, digits: usize) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0
}
