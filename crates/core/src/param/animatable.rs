//! The fields that keyframes can drive, and what a key means to each.

use super::{Field, Record, Slot, SlotMut, Unit, walk_mut};
use crate::limits;
use crate::model::{Animation, KeyValue, Rgb};

/// The key under which an emitter, group, force or collider has its [`Animation`].
pub const ANIMATE_KEY: &str = "animate";

/// The most that a key may multiply a value by.
const MAX_FACTOR: f64 = 1000.0;

/// What the keys of a field do. It follows from the field's type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyKind {
    /// They replace a number.
    Number,
    /// They replace a vector.
    Vector,
    /// They multiply what newborns draw from a range or track.
    Factor,
    /// They are added to the angle that newborns draw.
    Angle,
    /// They multiply the colour of newborns.
    Tint,
}

/// One field that keys can drive.
#[derive(Debug, Clone)]
pub struct Animatable {
    /// From its part down, with dots: `shape.radius`.
    pub path: String,
    /// Describes the values of its keys, which for a factor are not those of the field.
    pub field: Field,
    pub kind: KeyKind,
    /// The value of a key that would change nothing.
    pub neutral: KeyValue,
}

/// Every field of a part that keys can drive, as the part is now: another shape has others.
pub fn animatable_fields(record: &dyn Record) -> Vec<Animatable> {
    let mut found = Vec::new();
    for field in record.fields() {
        match record.get(field.key).map(super::Param::slot) {
            Some(Slot::Record(inner)) => found.extend(
                animatable_fields(inner)
                    .into_iter()
                    .map(|inner| Animatable { path: format!("{}.{}", field.key, inner.path), ..inner }),
            ),
            Some(slot) if field.is_animatable => found.extend(Animatable::new(field, slot)),
            _ => {}
        }
    }
    found
}

impl Animatable {
    /// `None` for an optional value that is absent.
    fn new(field: &Field, slot: Slot<'_>) -> Option<Self> {
        let (kind, neutral) = match slot {
            Slot::Optional(optional) => return Self::new(field, optional.get()?.slot()),
            Slot::Number(number) => (KeyKind::Number, KeyValue::Number(*number)),
            Slot::Vector(vector) => (KeyKind::Vector, KeyValue::Vector(*vector)),
            Slot::ColorTrack(_) => (KeyKind::Tint, KeyValue::Color(Rgb::WHITE)),
            _ if field.unit == Unit::Degrees => (KeyKind::Angle, KeyValue::Number(0.0)),
            _ => (KeyKind::Factor, KeyValue::Number(1.0)),
        };
        let of_keys = match kind {
            KeyKind::Number | KeyKind::Vector => *field,
            KeyKind::Factor => field.unit(Unit::None).slider(0.0, 2.0).limits(0.0, MAX_FACTOR),
            KeyKind::Angle => field.limits(-limits::NUMBER, limits::NUMBER),
            KeyKind::Tint => field.fraction(),
        };
        Some(Self { path: field.key.to_owned(), field: of_keys, kind, neutral })
    }
}

/// A record's own animation, if it is of a type that has one.
pub fn animation_of(record: &dyn Record) -> Option<&Animation> {
    match record.get(ANIMATE_KEY)?.slot() {
        Slot::Animation(animation) => Some(animation),
        _ => None,
    }
}

/// Calls `visit` with each animation of a record or under it that has keys, and with the fields that it may drive.
pub fn for_each_animation(record: &mut dyn Record, mut visit: impl FnMut(&mut Animation, &[Animatable])) {
    let mut own = |record: &mut dyn Record| {
        if animation_of(record).is_some_and(|animation| !animation.is_empty()) {
            let fields = animatable_fields(record);
            if let Some(SlotMut::Animation(animation)) =
                record.get_mut(ANIMATE_KEY).map(super::Param::slot_mut)
            {
                visit(animation, &fields);
            }
        }
    };
    own(record);
    walk_mut(record, &mut |_, _, slot| {
        if let SlotMut::Record(inner) = slot {
            own(*inner);
        }
    });
}
