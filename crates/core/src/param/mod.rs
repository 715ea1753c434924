//! Reads and changes the model without knowing its fields: for inspectors, converters and other tools.
//!
//! A parameter is declared once, in [`crate::model`]. Reading, saving, checking, the schema, the
//! reference page and the editor's inspector each match on a [`Slot`] or a [`SlotMut`], and so are
//! written once for each type. [`walk()`] visits every parameter; [`get`] and [`set`] reach one by its path.

mod access;
mod animatable;
mod field;
mod macros;
mod slot;
mod value;
mod walk;

pub use access::{PathError, difference, differences, get, get_mut, set};
pub use animatable::{ANIMATE_KEY, Animatable, KeyKind, animatable_fields, animation_of, for_each_animation};
pub use field::{Field, Role, Section, Unit};
pub(crate) use macros::{choice, kinds, record};
pub use slot::{Slot, SlotMut};
pub use value::{AnyParam, Value};
pub use walk::{walk, walk_mut};

pub use crate::field_path::{FieldPath, Step};

/// A value that can stand in a field of the model.
pub trait Param: AnyParam {
    /// The value, by its type.
    fn slot(&self) -> Slot<'_>;
    /// The value by its type, to be changed.
    fn slot_mut(&mut self) -> SlotMut<'_>;
}

/// The key of the field that says what kind of shape, force, collider and so on a record is.
pub const KIND_KEY: &str = "type";

/// A group of named parameters: a JSON object.
pub trait Record: Param {
    /// The fields in file order. A record that has kinds starts with [`KIND_KEY`], a [`Choice`],
    /// followed by the fields of its present kind.
    fn fields(&self) -> Vec<&'static Field>;
    /// The value of a field.
    fn get(&self, key: &str) -> Option<&dyn Param>;
    /// The value of a field, to be changed.
    fn get_mut(&mut self, key: &str) -> Option<&mut dyn Param>;
    /// Whether a field holds its default.
    fn is_default(&self, key: &str) -> bool;
    /// Gives a field its default.
    fn reset(&mut self, key: &str);
    /// The keys that its file's version does not know.
    fn unknown(&self) -> &Unknown;
    /// Those keys, to be changed.
    fn unknown_mut(&mut self) -> &mut Unknown;
}

impl dyn Record {
    /// Which kind it is, if it has kinds.
    pub fn kind(&self) -> Option<&dyn Choice> {
        match self.get(KIND_KEY)?.slot() {
            Slot::Choice(kind) => Some(kind),
            _ => None,
        }
    }

    /// Its kind, to be changed.
    pub fn kind_mut(&mut self) -> Option<&mut dyn Choice> {
        match self.get_mut(KIND_KEY)?.slot_mut() {
            SlotMut::Choice(kind) => Some(kind),
            _ => None,
        }
    }
}

pub(crate) fn has_same_field(record: &dyn Record, other: &dyn Record, key: &str) -> bool {
    record.get(key).zip(other.get(key)).is_some_and(|(own, other)| own.equals(other))
}

pub(crate) fn copy_field(record: &mut dyn Record, other: &dyn Record, key: &str) {
    if let Some((own, other)) = record.get_mut(key).zip(other.get(key)) {
        own.assign(other);
    }
}

/// Only tools show what a parameter means, so a game does not carry the text.
const fn kept_doc(doc: &'static str) -> &'static str {
    if cfg!(feature = "schema") { doc } else { "" }
}

/// One of a fixed set of names.
pub trait Choice {
    /// Every alternative.
    fn options(&self) -> &'static [Alternative];
    /// The present one's index in [`Choice::options`].
    fn selected(&self) -> usize;
    /// Changes to another alternative. A kind's own fields start again from their defaults.
    fn select(&mut self, index: usize);
}

impl dyn Choice + '_ {
    /// The present alternative.
    pub fn chosen(&self) -> &'static Alternative {
        &self.options()[self.selected()]
    }
}

/// One alternative of a [`Choice`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Alternative {
    /// As written in the file.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
    /// The format version that brought it.
    pub since: u32,
}

impl Alternative {
    pub(crate) const fn new(name: &'static str, doc: &'static str) -> Self {
        Self { name, doc: kept_doc(doc.trim_ascii()), since: 1 }
    }

    /// Declares the format version that brought it.
    #[must_use]
    pub const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }
}

/// A parameter that may be absent.
pub trait Optional {
    /// The value, if there is one.
    fn get(&self) -> Option<&dyn Param>;
    /// The value if there is one, to be changed.
    fn get_mut(&mut self) -> Option<&mut dyn Param>;
    /// The value, after inserting its type's default if there was none.
    fn insert(&mut self) -> SlotMut<'_>;
    /// Removes the value.
    fn clear(&mut self);
}

/// Any number of parameters of one type.
pub trait List {
    /// How many there are.
    fn count(&self) -> usize;
    /// One of them.
    fn item(&self, index: usize) -> Option<&dyn Param>;
    /// One of them, to be changed.
    fn item_mut(&mut self, index: usize) -> Option<&mut dyn Param>;
    /// Appends its type's default.
    fn push(&mut self) -> SlotMut<'_>;
    /// Removes one, if it exists.
    fn remove(&mut self, index: usize);
}

impl dyn List + '_ {
    /// All of them, in order.
    pub fn items(&self) -> impl Iterator<Item = &dyn Param> {
        (0..).map_while(|index| self.item(index))
    }
}

/// Keys from a file that its version does not know, kept so that saving loses nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unknown(pub(crate) Vec<(String, serde_json::Value)>);
