//! Moving, grouping and deleting parts, any number at once.

use glam::DVec3;
use sparkloom_core::Effect;
use sparkloom_core::model::{Group, Vector, unused_name};
use sparkloom_core::transform::round_to_digits;

use super::tree::{Tree, first_emitter};
use super::{Part, PartId, PartIds};

/// A place in the tree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Destination {
    /// The index of the group that it is in.
    pub(crate) group: Option<usize>,
    /// The part that it is just above. With none, it is the last in its group.
    pub(crate) before: Option<Part>,
}

impl Destination {
    /// Where parts go when they move one row up or down among their siblings; `None` at either end.
    pub(crate) fn next_to(effect: &Effect, tree: &Tree, parts: &[Part], is_up: bool) -> Option<Self> {
        let first = *tree.outermost(parts).first()?;
        let siblings = tree.siblings(first);
        let before = if is_up {
            Some(siblings[siblings.iter().position(|part| *part == first)?.checked_sub(1)?])
        } else {
            let last = siblings.iter().rposition(|part| parts.contains(part))?;
            siblings.get(last + 1)?;
            siblings.get(last + 2).copied()
        };
        Some(Self { group: first.outer_group(effect).and_then(|name| effect.group_index(name)), before })
    }
}

/// An effect and the ids of its parts, which are changed in step. Each change gives the parts to select.
pub(super) struct Arrangement<'a> {
    pub(super) effect: &'a mut Effect,
    pub(super) ids: &'a mut PartIds,
}

impl Arrangement<'_> {
    /// All that is under the parts goes with them, so the drawing order follows the tree.
    pub(super) fn move_to(&mut self, parts: &[Part], to: Destination) -> Result<Vec<Part>, String> {
        let (tree, selection) = (Tree::of(self.effect), self.ids_of(parts));
        let roots = tree.outermost(parts);
        let carried: Vec<_> =
            roots.iter().flat_map(|root| tree.branch(*root)).map(|node| node.part).collect();
        if to.group.is_some_and(|group| carried.contains(&Part::Group(group))) {
            return Err("a group cannot go inside itself".to_owned());
        }
        let anchors = Part::LISTS.map(|list| self.anchor(&tree, list, to, &carried));
        let group = to.group.map(|index| self.effect.groups[index].name.clone());
        for &root in &roots {
            self.set_group(&tree, root, group.as_deref());
        }
        for (list, anchor) in Part::LISTS.into_iter().zip(anchors) {
            let moved = if list == Part::Emitter(0) { &carried } else { &roots };
            let indices = moved.iter().filter(|part| part.sibling(0) == list).filter_map(|part| part.index());
            if let Some(anchor) = anchor {
                self.reorder(list, indices.collect(), anchor);
            }
        }
        Ok(self.find_all(&selection))
    }

    /// Puts parts in a new group, inside the innermost one that holds them all. The drawing order stays.
    pub(super) fn group(&mut self, parts: &[Part]) -> Result<Vec<Part>, String> {
        let (tree, effect) = (Tree::of(self.effect), &*self.effect);
        let mut roots = tree.outermost(parts);
        roots.retain(|part| !matches!(part, Part::Texture(_)));
        let first = roots.first().ok_or("select the emitters to group first")?;
        let holds_all = |group: &&Group| {
            roots.iter().all(|root| effect.is_inside(root.outer_group(effect), Some(&group.name)))
        };
        let parent =
            effect.groups_from(first.outer_group(effect)).find(holds_all).map(|group| group.name.clone());
        let name = unused_name("group", |name| effect.has_group(name));
        let position = self.take_pivot(&roots).unwrap_or_default();
        for root in roots {
            self.set_group(&tree, root, Some(&name));
        }
        self.effect.groups.push(Group { name, parent, position, ..Group::default() });
        Ok(vec![Part::Group(self.effect.groups.len() - 1)])
    }

    /// Makes the parts' positions count from their middle, and gives that, so that their group turns and scales in
    /// place. It does nothing unless they are all emitters that their `position` alone places.
    fn take_pivot(&mut self, parts: &[Part]) -> Option<Vector> {
        let effect = &*self.effect;
        let place = |part: &Part| {
            let Part::Emitter(index) = *part else { return None };
            let emitter = &effect.emitters[index];
            let is_plain = emitter.animate.field("position").is_none()
                && emitter.beam.is_none()
                && !effect.has_parents(emitter);
            is_plain.then(|| DVec3::from(emitter.position.to_array()))
        };
        let places: Vec<_> = parts.iter().map(place).collect::<Option<_>>()?;
        let rounded = |at: DVec3, digits| {
            let [x, y, z] = at.to_array().map(|axis| round_to_digits(axis, digits));
            Vector::new(x, y, z)
        };
        let pivot = rounded(places.iter().sum::<DVec3>() / places.len() as f64, 3);
        for (part, at) in parts.iter().zip(places) {
            *part.position_mut(self.effect)? = rounded(at - DVec3::from(pivot.to_array()), 9);
        }
        Some(pivot)
    }

    /// Takes away the groups among `parts`. Their members take over their offsets and delays.
    pub(super) fn ungroup(&mut self, parts: &[Part]) -> Vec<Part> {
        let mut freed = Vec::new();
        for id in self.ids_of(parts) {
            let Some(part @ Part::Group(index)) = self.ids.find(id) else { continue };
            let (tree, Group { position, delay, .. }) =
                (Tree::of(self.effect), self.effect.groups[index].clone());
            for member in tree.nodes().iter().filter(|node| node.parent == Some(part)).map(|node| node.part) {
                let sum = |own: f64, added: f64| round_to_digits(own + added, 9);
                if let Some(own) = member.position_mut(self.effect) {
                    *own =
                        Vector::new(sum(own.x, position.x), sum(own.y, position.y), sum(own.z, position.z));
                }
                if let Some(own) = member.delay_mut(self.effect) {
                    *own = sum(*own, delay);
                }
                freed.extend(self.ids.id_of(member));
            }
            self.remove(part);
        }
        self.find_all(&freed)
    }

    /// A group goes with all that is in it.
    pub(super) fn delete(&mut self, parts: &[Part]) -> Vec<Part> {
        let doomed = Tree::of(self.effect).with_members(parts);
        let Some(&first) = doomed.first() else { return vec![Part::Effect] };
        let groups: Vec<_> = self.group_names(&doomed);
        self.effect.cues.retain(|cue| cue.group.as_ref().is_none_or(|group| !groups.contains(group)));
        // Members go before their groups, or they would be moved out of them first.
        for id in self.ids_of(&doomed).into_iter().rev() {
            if let Some(part) = self.ids.find(id) {
                self.remove(part);
            }
        }
        let last = first.siblings(self.effect).checked_sub(1);
        let next = last.zip(first.index()).map(|(last, index)| first.sibling(index.min(last)));
        vec![next.unwrap_or_else(|| Part::first_of(self.effect))]
    }

    fn remove(&mut self, part: Part) {
        match part {
            Part::Effect => {}
            Part::Emitter(index) => drop(self.effect.remove_emitter(index)),
            Part::Force(index) => drop(self.effect.forces.remove(index)),
            Part::Collider(index) => drop(self.effect.colliders.remove(index)),
            Part::Group(index) => self.effect.remove_group(index),
            Part::Texture(index) => self.effect.remove_texture(index),
        }
        self.ids.remove(part);
    }

    /// An emitter takes its sub-emitters along, since a parent and its children must be in the same sub-effect.
    fn set_group(&mut self, tree: &Tree, part: Part, group: Option<&str>) {
        if part.outer_group(self.effect) == group {
            return;
        }
        let branch = tree.branch(part);
        for node in if matches!(part, Part::Emitter(_)) { branch } else { &branch[..1] } {
            if let Some(own) = node.part.outer_group_mut(self.effect) {
                *own = group.map(str::to_owned);
            }
        }
    }

    /// The index in a list before which moved parts go; `None` if the destination says nothing of that list.
    fn anchor(&self, tree: &Tree, list: Part, to: Destination, carried: &[Part]) -> Option<usize> {
        let above = match to.before {
            Some(before) if list == Part::Emitter(0) => first_emitter(self.effect, before),
            before => before.filter(|before| before.sibling(0) == list).and_then(Part::index),
        };
        let Some(group) = to.group else { return above.or(Some(list.siblings(self.effect))) };
        let members = tree.branch(Part::Group(group)).iter().skip(1).map(|node| node.part);
        let staying = members.filter(|part| part.sibling(0) == list && !carried.contains(part));
        above.or_else(|| Some(staying.filter_map(Part::index).max()? + 1))
    }

    /// Gathers some items of a list, in their present order, just before the one at `anchor`.
    fn reorder(&mut self, list: Part, mut moved: Vec<usize>, anchor: usize) {
        fn permute<T: Clone>(items: &mut Vec<T>, order: &[usize]) {
            *items = order.iter().map(|&index| items[index].clone()).collect();
        }
        moved.sort_unstable();
        let stays = |index: &usize| !moved.contains(index);
        let later = (anchor..list.siblings(self.effect)).filter(stays);
        let order: Vec<_> = (0..anchor).filter(stays).chain(moved.iter().copied()).chain(later).collect();
        match list {
            Part::Effect => {}
            Part::Emitter(_) => permute(&mut self.effect.emitters, &order),
            Part::Force(_) => permute(&mut self.effect.forces, &order),
            Part::Collider(_) => permute(&mut self.effect.colliders, &order),
            Part::Group(_) => permute(&mut self.effect.groups, &order),
            Part::Texture(_) => permute(&mut self.effect.textures, &order),
        }
        self.ids.permute(list, &order);
    }

    fn group_names(&self, parts: &[Part]) -> Vec<String> {
        let groups = parts.iter().filter(|part| matches!(part, Part::Group(_)));
        groups.map(|group| group.name(self.effect).to_owned()).collect()
    }

    fn ids_of(&self, parts: &[Part]) -> Vec<PartId> {
        parts.iter().filter_map(|part| self.ids.id_of(*part)).collect()
    }

    fn find_all(&self, ids: &[PartId]) -> Vec<Part> {
        ids.iter().filter_map(|id| self.ids.find(*id)).collect()
    }
}
