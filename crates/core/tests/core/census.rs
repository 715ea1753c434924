//! Which of the model's fields, choices and built-in textures some effects use.

use std::collections::BTreeSet;

use sparkloom_core::Effect;
use sparkloom_core::model::{Builtin, Texture};
use sparkloom_core::param::{Field, KIND_KEY, Record, Slot};

/// What none of the effects use, apart from the fields with the key `except` and all that is in them.
pub(crate) fn unused(effects: impl Iterator<Item = Effect>, except: &'static str) -> Vec<String> {
    let mut census = Census { except, ..Census::default() };
    effects.for_each(|mut effect| census.record(&mut effect));
    census.known.difference(&census.used).map(|(name, doc)| format!("{name} ({doc})")).collect()
}

/// Fields and choices, each named by its key and known by its documentation, so that a type which
/// appears in several places counts once.
#[derive(Default)]
struct Census {
    except: &'static str,
    known: BTreeSet<(String, String)>,
    used: BTreeSet<(String, String)>,
}

impl Census {
    fn note(&mut self, name: String, doc: String, is_used: bool) {
        if is_used {
            self.used.insert((name.clone(), doc.clone()));
        }
        self.known.insert((name, doc));
    }

    fn record(&mut self, record: &mut dyn Record) {
        let except = self.except;
        for field in record.fields().into_iter().filter(|field| field.key != except) {
            if field.key != KIND_KEY {
                self.note(field.key.to_owned(), field.doc(), !record.is_default(field.key));
            }
            if let Some(slot) = record.get(field.key) {
                self.slot(slot, field);
            }
        }
    }

    fn slot(&mut self, slot: Slot<'_>, field: &Field) {
        match slot {
            Slot::Record(record) => self.record(record),
            Slot::Track(track) => self.record(track),
            Slot::RandomVector(vector) => self.record(vector),
            Slot::Optional(optional) => optional.get().into_iter().for_each(|inner| self.slot(inner, field)),
            Slot::List(list) => {
                for index in 0..list.count() {
                    list.item(index).into_iter().for_each(|item| self.slot(item, field));
                }
            }
            Slot::Choice(choice) => {
                for (index, option) in choice.options().iter().enumerate() {
                    self.note(
                        format!("{}: {}", field.key, option.name),
                        option.doc.to_owned(),
                        index == choice.selected(),
                    );
                }
            }
            Slot::Texture(texture) => {
                for &builtin in Builtin::ALL {
                    self.note(
                        builtin.name().to_owned(),
                        "texture".to_owned(),
                        *texture == Texture::Builtin(builtin),
                    );
                }
            }
            _ => {}
        }
    }
}
