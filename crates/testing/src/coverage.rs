//! Which of the model's fields, choices and built-in textures some effects use.

use std::collections::BTreeSet;

use sparkloom_core::Effect;
use sparkloom_core::model::{Easing, Texture};
use sparkloom_core::param::{Choice, Field, FieldPath, KIND_KEY, Record, Slot};

/// What none of the effects use. Only what `is_counted` takes in is looked at, given its path and the format
/// version that brought it.
pub fn unused(
    effects: impl Iterator<Item = Effect>,
    is_counted: impl Fn(&FieldPath, u32) -> bool,
) -> Vec<String> {
    let mut coverage = Coverage { is_counted: &is_counted, known: BTreeSet::new(), used: BTreeSet::new() };
    effects.for_each(|effect| coverage.record(&effect, &FieldPath::default(), 1));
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
    is_counted: &'a dyn Fn(&FieldPath, u32) -> bool,
    known: BTreeSet<Item>,
    used: BTreeSet<Item>,
}

impl Coverage<'_> {
    fn note(&mut self, path: &FieldPath, since: u32, item: Item, is_used: bool) {
        if !(self.is_counted)(path, since) {
            return;
        }
        if is_used {
            self.used.insert(item.clone());
        }
        self.known.insert(item);
    }

    /// Nothing is older than `since`, the version that brought what it is inside.
    fn record(&mut self, record: &dyn Record, path: &FieldPath, since: u32) {
        let since = since.max(record.kind().map_or(1, |kind| kind.chosen().since));
        for field in record.fields() {
            let (path, since) = (path.join(field.key), since.max(field.since));
            if field.key != KIND_KEY {
                let item = Item { name: field.key.to_owned(), doc: field.doc() };
                self.note(&path, since, item, !record.is_default(field.key));
            }
            if let Some(param) = record.get(field.key) {
                self.slot(param.slot(), field, &path, since);
            }
        }
    }

    fn slot(&mut self, slot: Slot<'_>, field: &Field, path: &FieldPath, since: u32) {
        if let Some(record) = slot.as_record() {
            return self.record(record, path, since);
        }
        match slot {
            Slot::Optional(optional) => {
                if let Some(inner) = optional.get() {
                    self.slot(inner.slot(), field, path, since);
                }
            }
            Slot::List(list) => {
                for (index, item) in list.items().enumerate() {
                    self.slot(item.slot(), field, &path.join(index), since);
                }
            }
            // The eases are one set wherever they stand, and as old as they say.
            Slot::Choice(ease) if field.key == "ease" => self.choice(ease, "ease", path, 1),
            Slot::Easing(Easing::Named(ease)) => self.choice(ease, "ease", path, 1),
            Slot::Keys(keys) => keys.0.iter().for_each(|key| self.choice(&key.ease, "ease", path, 1)),
            Slot::Choice(choice) => self.choice(choice, field.key, path, since),
            // A built-in texture is as old as it says, however new the field that names it.
            Slot::Texture(Texture::Builtin(builtin)) => self.choice(builtin, "texture", path, 1),
            _ => {}
        }
    }

    fn choice(&mut self, choice: &dyn Choice, label: &str, path: &FieldPath, since: u32) {
        for (index, option) in choice.options().iter().enumerate() {
            let item = Item { name: format!("{label}: {}", option.name), doc: option.doc.to_owned() };
            self.note(path, since.max(option.since), item, index == choice.selected());
        }
    }
}
