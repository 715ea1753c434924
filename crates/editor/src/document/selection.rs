//! Which parts are selected, and which are locked.

use sparkloom_core::Effect;
use sparkloom_core::model::Cue;
use sparkloom_core::param::{self, FieldPath, Role, SlotMut};

use super::{Document, Part, PartIds};

impl Document {
    /// The first of the selected parts, whose values the inspector shows.
    pub(crate) fn selection(&self) -> Part {
        self.now.selection[0]
    }

    /// At least one part. The effect itself is only ever selected alone.
    pub(crate) fn selected(&self) -> &[Part] {
        &self.now.selection
    }

    pub(crate) fn select(&mut self, part: Part) {
        self.select_all(vec![part]);
    }

    pub(crate) fn select_all(&mut self, parts: Vec<Part>) {
        let mut selection = Vec::new();
        for part in parts.into_iter().filter(|part| *part != Part::Effect && part.is_in(self.effect())) {
            selection.extend((!selection.contains(&part)).then_some(part));
        }
        self.now.selection = if selection.is_empty() { vec![Part::Effect] } else { selection };
        self.refusal = None;
    }

    /// Adds a part to the selection, or takes it out.
    pub(crate) fn toggle_selected(&mut self, part: Part) {
        let mut parts = self.selected().to_vec();
        match parts.iter().position(|own| *own == part) {
            Some(index) => drop(parts.remove(index)),
            None => parts.push(part),
        }
        self.select_all(parts);
    }

    /// The selected parts that a drag moves: those that are not locked, and do not move with one of the others.
    pub(crate) fn movable_selection(&self) -> Vec<Part> {
        let mut parts = self.tree().outermost(self.selected());
        parts.retain(|part| !self.is_locked(*part));
        parts
    }

    /// Whether a part has a lock of its own.
    pub(crate) fn has_lock(&self, part: Part) -> bool {
        self.now.ids.id_of(part).is_some_and(|id| self.locked.contains(&id))
    }

    /// Whether a part or a group around it has a lock.
    pub(crate) fn is_locked(&self, part: Part) -> bool {
        let is_locked_group = |outer| matches!(outer, Part::Group(_)) && self.has_lock(outer);
        !self.locked.is_empty() && (self.has_lock(part) || self.tree().ancestors(part).any(is_locked_group))
    }

    pub(crate) fn set_lock(&mut self, part: Part, is_on: bool) {
        let Some(id) = self.now.ids.id_of(part) else { return };
        _ = if is_on { self.locked.insert(id) } else { self.locked.remove(&id) };
    }

    /// The same field of each selected part of its kind, if its own part is among them.
    pub(crate) fn across_selection(&self, field: &FieldPath) -> Vec<FieldPath> {
        let (part, rest) = Part::holding(field);
        let is_alike = |other: &&Part| self.selected().contains(&part) && other.sibling(0) == part.sibling(0);
        let others = self.selected().iter().filter(is_alike).filter(|other| **other != part);
        let fields = others.map(|other| other.path().concat(&rest));
        let shared = fields.filter(|field| param::get(self.effect(), field).is_some());
        std::iter::once(field.clone()).chain(shared).collect()
    }

    /// Fails if a command has `moved` a locked part, or if its `edited` effect has lost or changed one, or has
    /// something new in a locked group.
    pub(super) fn check_locks(&self, moved: &[Part], edited: &Effect, ids: &PartIds) -> Result<(), String> {
        if self.locked.is_empty() {
            return Ok(());
        }
        let (old, new) = (without_references(self.effect()), without_references(edited));
        let is_kept = |part: Part| {
            let now = self.now.ids.id_of(part).and_then(|id| ids.find(id)).filter(|_| !moved.contains(&part));
            now.is_some_and(|now| {
                now.record(&new).equals(part.record(&old))
                    && contents(edited, now) == contents(self.effect(), part)
            })
        };
        match Part::all(self.effect()).find(|part| self.is_locked(*part) && !is_kept(*part)) {
            Some(part) => Err(format!("“{}” is locked", part.name(self.effect()))),
            None => Ok(()),
        }
    }
}

/// A part's references follow the parts that they name, so a change in those is no edit of its own.
fn without_references(effect: &Effect) -> Effect {
    let mut effect = effect.clone();
    effect.affects_lists().for_each(|list| *list = None);
    param::walk_mut(&mut effect, &mut |_, field, slot| match slot {
        SlotMut::Text(name) if matches!(field.role, Role::Emitter | Role::Group) => name.clear(),
        _ => {}
    });
    effect
}

/// How many members a group has, and its cues.
fn contents(effect: &Effect, part: Part) -> Option<(usize, Vec<&Cue>)> {
    let name = matches!(part, Part::Group(_)).then(|| part.name(effect))?;
    let members = Part::all(effect).filter(|member| member.outer_group(effect) == Some(name));
    Some((members.count(), effect.cues.iter().filter(|cue| cue.group.as_deref() == Some(name)).collect()))
}
