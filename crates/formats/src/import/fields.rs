//! A flat list of named values, looked up in any letter case.

use std::cell::Cell;
use std::collections::BTreeMap;

use roxmltree::Node;

use super::{text, xml};
use crate::error::{Parsed, fault};
use crate::report::Notes;

/// Far more than any format has, with the longest curves.
const MAX_FIELDS: usize = 10_000;

/// Named values that remember whether they were read, so that none is passed over in silence.
#[derive(Default)]
pub(crate) struct Fields(BTreeMap<String, Field>);

struct Field {
    written_key: String,
    value: String,
    is_read: Cell<bool>,
}

impl Fields {
    /// From children like `<speed value="1"/>` and `<gravity x="2"/>`: `speed` and `gravityx`.
    pub(crate) fn of_attributes(parent: Node<'_, '_>) -> Parsed<Self> {
        let mut fields = Self::default();
        for element in parent.children().filter(Node::is_element) {
            // Each attribute repeats the name, so it is kept short.
            let name = text::excerpt(element.tag_name().name());
            for attribute in element.attributes() {
                let suffix = Some(attribute.name()).filter(|key| !key.eq_ignore_ascii_case("value"));
                fields.insert(&format!("{name}{}", suffix.unwrap_or_default()), attribute.value())?;
            }
            if element.attributes().len() == 0 {
                fields.insert(&name, &xml::text(element))?;
            }
        }
        Ok(fields)
    }

    /// An empty value counts as absent. A key may come twice if its values agree.
    pub(crate) fn insert(&mut self, key: &str, value: &str) -> Parsed<()> {
        let (key, value) = (key.trim(), value.trim());
        if value.is_empty() {
            return Ok(());
        }
        if self.0.len() >= MAX_FIELDS {
            fault!("there are more settings than the limit of {MAX_FIELDS}");
        }
        let field = Field { written_key: key.to_owned(), value: value.to_owned(), is_read: Cell::new(false) };
        let same = |old: &str| {
            old == value
                || text::number(old, key).ok().is_some_and(|old| text::number(value, key).ok() == Some(old))
        };
        match self.0.insert(key.to_lowercase(), field) {
            Some(old) if !same(&old.value) => fault!(
                "{} is given twice, as {:?} and as {:?}; remove one",
                text::excerpt(key),
                text::excerpt(&old.value),
                text::excerpt(value)
            ),
            _ => Ok(()),
        }
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        let field = self.0.get(&key.to_lowercase())?;
        field.is_read.set(true);
        Some(&field.value)
    }

    pub(crate) fn optional(&self, key: &str) -> Parsed<Option<f64>> {
        self.text(key).map(|value| text::number(value, key)).transpose()
    }

    /// Absent, it is 0.
    pub(crate) fn number(&self, key: &str) -> Parsed<f64> {
        Ok(self.optional(key)?.unwrap_or(0.0))
    }

    pub(crate) fn required(&self, key: &str) -> Parsed<f64> {
        match self.optional(key)? {
            Some(number) => Ok(number),
            None => fault!("{key} is missing"),
        }
    }

    /// Absent, it is off.
    pub(crate) fn switch(&self, key: &str) -> Parsed<bool> {
        self.text(key).map_or(Ok(false), |value| text::switch(value, key))
    }

    /// Reports the keys that were never read, except those that begin with one of `harmless`.
    pub(crate) fn report_unread(&self, harmless: &[&str], notes: &mut Notes<'_>) {
        let matters = |key: &str| !harmless.iter().any(|start| key.starts_with(&start.to_lowercase()));
        let unread = self.0.iter().filter(|(key, field)| !field.is_read.get() && matters(key));
        for (_, field) in unread.take(super::MAX_UNKNOWN_KEYS) {
            notes.dropped(&text::excerpt(&field.written_key), super::UNKNOWN_KEY);
        }
    }
}
