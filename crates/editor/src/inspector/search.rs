//! Finding fields by their keys, their other names and their choices.

use sparkloom_core::param::{Field, Param, Record, Slot};

use super::Form;

impl Form<'_> {
    pub(super) fn is_searching(&self) -> bool {
        !self.state.search.trim().is_empty()
    }

    /// Whether the search takes in this text, with no regard to case, spacing or the spelling of colour.
    pub(super) fn matches(&self, text: &str) -> bool {
        let plain = |text: &str| text.to_lowercase().replace("colour", "color").replace([' ', '_', '-'], "");
        !self.is_searching() || plain(text).contains(&plain(&self.state.search))
    }

    pub(super) fn names_match(&self, field: &Field) -> bool {
        self.matches(field.key) || field.aliases.iter().any(|alias| self.matches(alias))
    }

    /// Whether the search finds a field or anything inside it.
    pub(super) fn is_found(&self, record: &dyn Record, field: &Field) -> bool {
        self.applies(field)
            && (self.names_match(field) || record.get(field.key).is_some_and(|param| self.is_found_in(param)))
    }

    fn is_found_in(&self, param: &dyn Param) -> bool {
        match param.slot() {
            Slot::Record(record) => record.fields().iter().any(|field| self.is_found(record, field)),
            Slot::Optional(optional) => optional.get().is_some_and(|inner| self.is_found_in(inner)),
            Slot::List(list) => list.items().any(|item| self.is_found_in(item)),
            Slot::Choice(choice) => choice.options().iter().any(|option| self.matches(option.name)),
            _ => false,
        }
    }
}
