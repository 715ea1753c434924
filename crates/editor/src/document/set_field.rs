//! Setting one field, on one part or on many.

use sparkloom_core::Effect;
use sparkloom_core::model::{Texture, for_each_path};
use sparkloom_core::param::{self, FieldPath, Param, PathError, Slot, Value};
use sparkloom_core::transform;

use super::{Part, links, points, starters};

/// One value for one field of each of some parts.
pub(crate) struct SetField {
    pub(crate) parts: Vec<Part>,
    /// From the part down.
    pub(crate) field: FieldPath,
    pub(crate) value: Value,
}

impl SetField {
    /// For a field whose path starts at the effect.
    pub(crate) fn at(field: &FieldPath, value: Value) -> Self {
        let (part, field) = Part::holding(field);
        Self { parts: vec![part], field, value }
    }

    /// For a texture field, which may be an optional one.
    pub(crate) fn texture(effect: &Effect, field: &FieldPath, texture: Texture) -> Self {
        let is_optional = matches!(param::get(effect, field).map(Param::slot), Some(Slot::Optional(_)));
        Self::at(field, if is_optional { Value::new(Some(texture)) } else { Value::new(texture) })
    }

    /// The narrowest setting that turns an effect into an edited copy of it; `None` if they are equal.
    pub(crate) fn between(effect: &Effect, edited: &Effect) -> Option<Self> {
        let field = param::difference(effect, edited)?;
        Some(Self::at(&field, param::get(edited, &field)?.to_value()))
    }

    /// A part that lacks the field, as a box lacks a radius, is passed over. It is an error if all do.
    pub(super) fn apply(&self, effect: &mut Effect) -> Result<(), PathError> {
        let before = effect.clone();
        let mut outcome = Err(PathError::Missing(self.field.clone()));
        for part in &self.parts {
            match param::set(part.record_mut(effect), &self.field, self.value.get()) {
                Ok(()) => outcome = Ok(()),
                Err(PathError::Missing(_)) => {}
                Err(error) => return Err(error),
            }
            // A file's paths have forward slashes, and a typed one must play as it will once it is saved.
            for_each_path(part.record_mut(effect), |path| *path = path.replace('\\', "/"));
        }
        follow_edit(effect, &before);
        outcome
    }
}

/// Changes the rest of an effect to suit the settings that an edit has changed.
pub(super) fn follow_edit(effect: &mut Effect, before: &Effect) {
    let new_space = effect.space;
    if new_space != before.space {
        transform::convert(effect, before.space, new_space);
        effect.colliders.iter_mut().for_each(|own| starters::give_depth(own, new_space));
    }
    links::follow_edit(effect, before);
    points::follow_inputs(effect, before);
    points::add_named_inputs(effect, Some(before));
}
