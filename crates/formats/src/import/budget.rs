//! A bound on the work of reading files that include each other, which can multiply without end.

use std::cell::Cell;

use crate::error::{Parsed, fault};

/// Scenes or prefabs inside each other.
pub(crate) const MAX_INCLUDES: usize = 16;
/// Nodes or objects inside each other.
pub(crate) const MAX_TREE_DEPTH: usize = 128;
/// Values that are read or copied for one effect. Unity writes some ten thousand for each particle system.
const MAX_VALUES: usize = 4_000_000;

#[derive(Default)]
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub(crate) fn spend(&self, values: usize) -> Parsed<()> {
        self.0.set(self.0.get().saturating_add(values));
        if self.0.get() > MAX_VALUES {
            fault!("with the files that it includes, it has more than the limit of {MAX_VALUES} values");
        }
        Ok(())
    }

    /// Text that is passed over takes far less work than a value does.
    pub(crate) fn spend_on_text(&self, text: &str) -> Parsed<()> {
        self.spend(text.len() / 64)
    }

    pub(crate) fn spent(&self) -> usize {
        self.0.get()
    }
}
