//! The file format, described from the model: as a JSON Schema, and as a reference page.

mod json;
mod reference;

pub use json::json_schema;
pub use reference::reference;

use serde_json::Value;

use crate::json::Writer;
use crate::model::{FORMAT_VERSION, Space};
use crate::param::{Alternative, Field, Record};

/// A field's default as it would be written; `None` if it is absent or has parts of its own.
fn default_of(record: &dyn Record, field: &Field) -> Option<Value> {
    let writer = Writer { space: field.only.unwrap_or(Space::Flat), version: FORMAT_VERSION };
    let value = writer.slot(record.get(field.key)?.slot());
    (!field.required && !value.is_null() && !value.is_object()).then_some(value)
}

/// The kinds of a record; none if it has only one form.
fn kinds(record: &dyn Record) -> &'static [Alternative] {
    record.kind().map_or(&[], |kind| kind.options())
}

fn select_kind(record: &mut dyn Record, index: usize) {
    if let Some(kind) = record.kind_mut() {
        kind.select(index);
    }
}

/// A sentence to add to the description of what a later format version brought.
fn version_note(since: u32) -> String {
    if since > 1 { format!(" Needs version {since}.") } else { String::new() }
}

/// A field that no runtime reads is valid in any version.
fn field_version_note(field: &Field) -> String {
    version_note(if field.is_versioned { field.since } else { 1 })
}

/// The unit, with both of its names if they differ between 2D and 3D.
fn unit_of(field: &Field) -> String {
    match [Space::Flat, Space::Deep].map(|space| field.unit.symbol(space)) {
        [flat, deep] if flat == deep || field.only.is_some() => deep.to_owned(),
        [flat, deep] => format!("{flat} or {deep}"),
    }
}
