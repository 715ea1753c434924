//! Moving, grouping and deleting parts, any number at once.

use glam::DVec3;
use sparkloom_core::Effect;
use sparkloom_core::model::{Group, Vector, unused_name};
use sparkloom_core::transform::round_to_digits;

use super::regroup::Regrouping;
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
        let index = self.effect.groups.len();
        self.effect.groups.push(Group { name: name.clone(), parent, ..Group::default() });
        for &root in &roots {
            self.set_group(&tree, root, Some(&name));
        }
        self.center(index, &roots);
        Ok(vec![Part::Group(index)])
    }

    /// Puts a new group at the middle of its members, which stay where they are, so that it turns and scales in place.
    fn center(&mut self, group: usize, members: &[Part]) {
        let places: Vec<_> = members
            .iter()
            .filter(|member| matches!(member, Part::Emitter(_) | Part::Group(_)))
            .filter_map(|member| Some(DVec3::from(member.position_mut(self.effect)?.to_array())))
            .collect();
        let middle = places.iter().sum::<DVec3>() / places.len().max(1) as f64;
        let [x, y, z] = middle.to_array().map(|axis| round_to_digits(axis, 3));
        let own = &mut self.effect.groups[group];
        own.position = Vector::new(x, y, z);
        let own = own.clone();
        if let Some(regrouping) = Regrouping::between(self.effect, own.parent.as_deref(), Some(&own.name)) {
            self.members(&own.name).into_iter().for_each(|member| regrouping.apply(self.effect, member));
        }
    }

    /// Takes away the groups among `parts`. Their members keep their places and their times.
    pub(super) fn ungroup(&mut self, parts: &[Part]) -> Result<Vec<Part>, String> {
        let mut freed = Vec::new();
        for id in self.ids_of(parts) {
            let Some(part @ Part::Group(index)) = self.ids.find(id) else { continue };
            let group = self.effect.groups[index].clone();
            if group.effect.is_some() {
                return Err(format!("“{}” plays a file, so make it a plain group first", group.name));
            }
            let (regrouping, members) =
                (Regrouping::out_of(&group, self.effect.space), self.members(&group.name));
            for &member in &members {
                regrouping.apply(self.effect, member);
                if let Some(enabled) = member.enabled_mut(self.effect) {
                    *enabled &= group.enabled;
                }
            }
            regrouping.apply_to_cues_and_points(self.effect, &group.name);
            freed.extend(self.ids_of(&Tree::of(self.effect).outermost(&members)));
            self.remove(part);
        }
        Ok(self.find_all(&freed))
    }

    /// The parts that name a group as theirs.
    fn members(&self, group: &str) -> Vec<Part> {
        Part::all(self.effect).filter(|part| part.outer_group(self.effect) == Some(group)).collect()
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
            if let Some(regrouping) =
                Regrouping::between(self.effect, node.part.outer_group(self.effect), group)
            {
                regrouping.apply(self.effect, node.part);
            }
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
