//! The file format, described from the model: as a JSON Schema, and as a reference page.

mod json;
mod reference;

pub use json::json_schema;
pub use reference::reference;

use serde_json::Value;

use crate::json::Writer;
use crate::model::Space;
use crate::param::{Alternative, Field, KIND_KEY, Record, Slot};

/// A field's default as it would be written; `None` if it is absent or has parts of its own.
fn default_of(record: &mut dyn Record, field: &Field) -> Option<Value> {
    let value = Writer { space: field.only.unwrap_or(Space::Flat) }.slot(record.get(field.key)?);
    (!field.required && !value.is_null() && !value.is_object()).then_some(value)
}

/// The kinds of a record; none if it has only one form.
fn kinds(record: &mut dyn Record) -> &'static [Alternative] {
    match record.get(KIND_KEY) {
        Some(Slot::Choice(kind)) => kind.options(),
        _ => &[],
    }
}

fn select_kind(record: &mut dyn Record, index: usize) {
    if let Some(Slot::Choice(kind)) = record.get(KIND_KEY) {
        kind.select(index);
    }
}

/// The unit, with both of its names if they differ between 2D and 3D.
fn unit_of(field: &Field) -> String {
    match [Space::Flat, Space::Deep].map(|space| field.unit.symbol(space)) {
        [flat, deep] if flat == deep || field.only.is_some() => deep.to_owned(),
        [flat, deep] => format!("{flat} or {deep}"),
    }
}
