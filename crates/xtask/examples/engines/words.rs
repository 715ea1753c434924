//! The words of the command line, which choose engines and effects.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

/// Words of one kind. With none, everything is chosen.
pub(crate) struct Words<'a> {
    given: Vec<&'a str>,
    used: BTreeSet<&'a str>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(given: Vec<&'a str>) -> Self {
        Self { given, used: BTreeSet::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    /// Whether something that goes by these names is chosen.
    pub(crate) fn choose(&mut self, names: &[&str]) -> bool {
        let found: Vec<_> = self.given.iter().filter(|word| names.contains(word)).collect();
        self.used.extend(found.iter().copied());
        self.given.is_empty() || !found.is_empty()
    }

    pub(crate) fn ensure_all_used(&self) -> Result<()> {
        let unknown: Vec<_> = self.given.iter().filter(|&word| !self.used.contains(word)).collect();
        ensure!(unknown.is_empty(), "no effect, group or engine is named {unknown:?}");
        Ok(())
    }
}
