//! Walks the model without knowing its fields: for inspectors, converters and other tools.
//!
//! A parameter is declared once, in [`crate::model`]. Reading, saving, checking, the schema, the
//! reference page and the editor's inspector each match on [`Slot`], and so are written per type.

mod field;
mod macros;

pub use field::{Field, Role, Section, Unit};
pub(crate) use macros::{choice, kinds, record};

pub use crate::field_path::{FieldPath, Step};
use crate::model::{ColorTrack, Easing, Gradient, Keys, RandomVector, Range, Rgb, Texture, Track, Vector};

/// A value that can stand in a field of the model.
pub trait Param {
    /// The value, by its type.
    fn slot(&mut self) -> Slot<'_>;
}

/// A parameter's value, by its type.
#[expect(missing_docs, reason = "each variant is named after the type that documents it")]
pub enum Slot<'a> {
    Switch(&'a mut bool),
    Whole(&'a mut u32),
    Number(&'a mut f64),
    Text(&'a mut String),
    /// A fixed count of numbers, named by [`Field::parts`].
    Numbers(&'a mut [f64]),
    Range(&'a mut Range),
    Vector(&'a mut Vector),
    RandomVector(&'a mut RandomVector),
    Keys(&'a mut Keys),
    Easing(&'a mut Easing),
    Track(&'a mut Track),
    Rgb(&'a mut Rgb),
    ColorTrack(&'a mut ColorTrack),
    Gradient(&'a mut Gradient),
    Texture(&'a mut Texture),
    Choice(&'a mut dyn Choice),
    Record(&'a mut dyn Record),
    /// What is inside is described by the same [`Field`].
    Optional(&'a mut dyn Optional),
    /// Each item is described by the same [`Field`].
    List(&'a mut dyn List),
}

/// The key of the field that says what kind of shape, force, collider and so on a record is.
pub const KIND_KEY: &str = "type";

/// A group of named parameters: a JSON object.
pub trait Record {
    /// The fields in file order. A record that has kinds starts with [`KIND_KEY`], a [`Choice`],
    /// followed by the fields of its present kind.
    fn fields(&self) -> Vec<&'static Field>;
    /// The value of a field.
    fn get(&mut self, key: &str) -> Option<Slot<'_>>;
    /// Whether a field holds its default.
    fn is_default(&self, key: &str) -> bool;
    /// Gives a field its default.
    fn reset(&mut self, key: &str);
    /// The keys that this release does not know.
    #[doc(hidden)]
    fn unknown(&mut self) -> &mut Unknown;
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

/// One alternative of a [`Choice`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Alternative {
    /// As written in the file.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
}

/// A parameter that may be absent.
pub trait Optional {
    /// The value, if there is one.
    fn get(&mut self) -> Option<Slot<'_>>;
    /// The value, after inserting its type's default if there was none.
    fn insert(&mut self) -> Slot<'_>;
    /// Removes the value.
    fn clear(&mut self);
}

/// Any number of parameters of one type.
pub trait List {
    /// How many there are.
    fn count(&self) -> usize;
    /// One of them.
    fn item(&mut self, index: usize) -> Option<Slot<'_>>;
    /// Appends its type's default.
    fn push(&mut self) -> Slot<'_>;
    /// Removes one, if it exists.
    fn remove(&mut self, index: usize);
}

/// Keys from a file that this release does not know, kept so that saving loses nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unknown(pub(crate) Vec<(String, serde_json::Value)>);

/// Calls `visit` on every value under `record`, parents before what is inside them.
///
/// Absent optional values are passed over. A track, colour or other value kind counts as one value.
pub fn walk(record: &mut dyn Record, visit: &mut dyn FnMut(&FieldPath, &'static Field, &mut Slot<'_>)) {
    walk_record(record, &mut FieldPath::default(), visit);
}

type Visitor<'a> = dyn FnMut(&FieldPath, &'static Field, &mut Slot<'_>) + 'a;

fn walk_record(record: &mut dyn Record, path: &mut FieldPath, visit: &mut Visitor<'_>) {
    for field in record.fields() {
        if let Some(slot) = record.get(field.key) {
            path.within(field.key, |path| walk_slot(slot, field, path, visit));
        }
    }
}

fn walk_slot(mut slot: Slot<'_>, field: &'static Field, path: &mut FieldPath, visit: &mut Visitor<'_>) {
    visit(path, field, &mut slot);
    match slot {
        Slot::Record(record) => walk_record(record, path, visit),
        Slot::Optional(optional) => {
            if let Some(inner) = optional.get() {
                walk_slot(inner, field, path, visit);
            }
        }
        Slot::List(list) => {
            for index in 0..list.count() {
                if let Some(item) = list.item(index) {
                    path.within(index, |path| walk_slot(item, field, path, visit));
                }
            }
        }
        _ => {}
    }
}

macro_rules! leaves {
    ($($type:ty => $variant:ident),* $(,)?) => {$(
        impl Param for $type {
            fn slot(&mut self) -> Slot<'_> {
                Slot::$variant(self)
            }
        }
    )*};
}

leaves! {
    bool => Switch, u32 => Whole, f64 => Number, String => Text, Range => Range, Vector => Vector,
    RandomVector => RandomVector, Keys => Keys, Easing => Easing, Track => Track, Rgb => Rgb,
    ColorTrack => ColorTrack, Gradient => Gradient, Texture => Texture,
}

impl<const N: usize> Param for [f64; N] {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Numbers(self)
    }
}

impl<T: Param + Default> Param for Option<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Optional(self)
    }
}

impl<T: Param + Default> Optional for Option<T> {
    fn get(&mut self) -> Option<Slot<'_>> {
        self.as_mut().map(Param::slot)
    }

    fn insert(&mut self) -> Slot<'_> {
        self.get_or_insert_default().slot()
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl<T: Param + Default> Param for Vec<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}

impl<T: Param + Default> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&mut self, index: usize) -> Option<Slot<'_>> {
        self.get_mut(index).map(Param::slot)
    }

    fn push(&mut self) -> Slot<'_> {
        self.push_mut(T::default()).slot()
    }

    fn remove(&mut self, index: usize) {
        if index < self.len() {
            Vec::remove(self, index);
        }
    }
}
