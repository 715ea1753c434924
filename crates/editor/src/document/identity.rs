//! Identities for parts. An index changes when parts move, and a name when one is renamed; an id does not.
//!
//! Ids are not saved. They last while a document is open, through undo and redo.

use std::sync::atomic::{AtomicU64, Ordering};

use sparkloom_core::Effect;

use super::Part;

/// One part of one document, wherever it is in its list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PartId(u64);

impl PartId {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The id of each item of an effect's lists.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PartIds {
    /// In the order of [`Part::LISTS`].
    lists: [Vec<PartId>; Part::LISTS.len()],
}

impl PartIds {
    /// `None` for the effect itself, and for a part that does not exist.
    pub(crate) fn id_of(&self, part: Part) -> Option<PartId> {
        self.lists[part.list_index()?].get(part.index()?).copied()
    }

    /// Where a part is now; `None` if it has been deleted.
    pub(crate) fn find(&self, id: PartId) -> Option<Part> {
        let mut lists = Part::LISTS.iter().zip(&self.lists);
        lists.find_map(|(first, ids)| Some(first.sibling(ids.iter().position(|&other| other == id)?)))
    }

    /// Gives ids to the parts that have been appended to an effect.
    pub(super) fn extend_to(&mut self, effect: &Effect) {
        for (first, ids) in Part::LISTS.iter().zip(&mut self.lists) {
            ids.resize_with(first.siblings(effect), PartId::fresh);
        }
    }

    /// Notes that a new part has been inserted here.
    pub(super) fn insert(&mut self, part: Part) {
        self.change(part, |ids, index| ids.insert(index, PartId::fresh()));
    }

    pub(super) fn remove(&mut self, part: Part) {
        self.change(part, |ids, index| {
            ids.remove(index);
        });
    }

    /// `order` has the old index of each item of a list.
    pub(super) fn permute(&mut self, list: Part, order: &[usize]) {
        self.change(list, |ids, _| *ids = order.iter().map(|&index| ids[index]).collect());
    }

    /// Carries the ids of `before` over to another version of it, such as a reloaded file, which does not say
    /// what moved where.
    pub(super) fn rematch(&mut self, before: &Effect, after: &Effect) {
        for (first, ids) in Part::LISTS.iter().zip(&mut self.lists) {
            let matches = match_parts(*first, before, after);
            *ids = matches.into_iter().map(|old| old.map_or_else(PartId::fresh, |old| ids[old])).collect();
        }
    }

    fn change(&mut self, part: Part, change: impl FnOnce(&mut Vec<PartId>, usize)) {
        if let (Some(list), Some(index)) = (part.list_index(), part.index()) {
            change(&mut self.lists[list], index);
        }
    }
}

/// For each item of a list in `after`, the index of the item in `before` that it is taken to be.
fn match_parts(first: Part, before: &Effect, after: &Effect) -> Vec<Option<usize>> {
    let (old_count, new_count) = (first.siblings(before), first.siblings(after));
    let is_equal = |old, new| first.sibling(old).record(before).equals(first.sibling(new).record(after));
    let has_same_name = |old, new| first.sibling(old).name(before) == first.sibling(new).name(after);
    // From the surest evidence to the least sure.
    let rules: [&dyn Fn(usize, usize) -> bool; 5] = [
        &|old, new| old == new && is_equal(old, new),
        &is_equal,
        &|old, new| old == new && has_same_name(old, new),
        &has_same_name,
        // A name that has gone from a list of the same length was changed, not deleted.
        &|old, new| old == new && old_count == new_count,
    ];
    let mut matches = vec![None; new_count];
    let mut unmatched: Vec<_> = (0..old_count).collect();
    for rule in rules {
        for (new, found) in matches.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
            *found = unmatched.iter().position(|&old| rule(old, new)).map(|at| unmatched.remove(at));
        }
    }
    matches
}
