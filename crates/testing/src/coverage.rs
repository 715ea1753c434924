//! Which of the model's fields, choices and built-in textures some effects use.

use std::collections::BTreeSet;

use sparkloom_core::Effect;
use sparkloom_core::model::{Builtin, Texture};
use sparkloom_core::param::{Field, FieldPath, KIND_KEY, Record, Slot};

/// What none of the effects use. Only the fields at paths for which `is_counted` holds are looked at.
pub fn unused(effects: impl Iterator<Item = Effect>, is_counted: impl Fn(&FieldPath) -> bool) -> Vec<String> {
    let mut coverage = Coverage { is_counted: &is_counted, known: BTreeSet::new(), used: BTreeSet::new() };
    effects.for_each(|mut effect| coverage.record(&mut effect, &FieldPath::default()));
    coverage.known.difference(&coverage.used).map(|item| format!("{} ({})", item.name, item.doc)).collect()
}

/// A field or a choice. It is told from others by its documentation and not by its path, so that a
/// type which appears in several places counts once.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    name: String,
    doc: String,
}

struct Coverage<'a> {
    is_counted: &'a dyn Fn(&FieldPath) -> bool,
    known: BTreeSet<Item>,
    used: BTreeSet<Item>,
}

impl Coverage<'_> {
    fn note(&mut self, path: &FieldPath, name: &str, doc: &str, is_used: bool) {
        if !(self.is_counted)(path) {
            return;
        }
        let item = Item { name: name.to_owned(), doc: doc.to_owned() };
        if is_used {
            self.used.insert(item.clone());
        }
        self.known.insert(item);
    }

    fn record(&mut self, record: &mut dyn Record, path: &FieldPath) {
        for field in record.fields() {
            let path = path.join(field.key);
            if field.key != KIND_KEY {
                self.note(&path, field.key, &field.doc(), !record.is_default(field.key));
            }
            if let Some(slot) = record.get(field.key) {
                self.slot(slot, field, &path);
            }
        }
    }

    fn slot(&mut self, slot: Slot<'_>, field: &Field, path: &FieldPath) {
        match slot {
            Slot::Record(record) => self.record(record, path),
            Slot::Track(track) => self.record(track, path),
            Slot::RandomVector(vector) => self.record(vector, path),
            Slot::Optional(optional) => {
                if let Some(inner) = optional.get() {
                    self.slot(inner, field, path);
                }
            }
            Slot::List(list) => {
                for index in 0..list.count() {
                    list.item(index).into_iter().for_each(|item| self.slot(item, field, &path.join(index)));
                }
            }
            Slot::Choice(choice) => {
                for (index, option) in choice.options().iter().enumerate() {
                    let name = format!("{}: {}", field.key, option.name);
                    self.note(path, &name, option.doc, index == choice.selected());
                }
            }
            Slot::Texture(texture) => {
                for &builtin in Builtin::ALL {
                    self.note(path, builtin.name(), "texture", *texture == Texture::Builtin(builtin));
                }
            }
            _ => {}
        }
    }
}
