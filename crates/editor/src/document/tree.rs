//! The parts of an effect as a tree: groups hold their members, and sub-emitters stand under their parents.

use sparkloom_core::Effect;

use super::Part;

/// Each part once, and each before all that is under it.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    pub(crate) part: Part,
    pub(crate) parent: Option<Part>,
    pub(crate) depth: usize,
    /// How many nodes are under it, at any depth.
    pub(crate) descendants: usize,
    /// The first item of the list that its outermost ancestor is shown in. Groups are shown with the emitters.
    pub(crate) list: Part,
}

impl Tree {
    /// Siblings are in drawing order, in which a group stands where its first emitter does.
    pub(crate) fn of(effect: &Effect) -> Self {
        let mut parts: Vec<_> = Part::all(effect).map(|part| (part, parent_of(effect, part))).collect();
        parts.sort_by_cached_key(|&(part, _)| match part {
            Part::Emitter(_) | Part::Group(_) => (0, first_emitter(effect, part).unwrap_or(usize::MAX)),
            _ => (1, 0),
        });
        let mut tree = Self::default();
        tree.add_children(&parts, None);
        tree
    }

    fn add_children(&mut self, parts: &[(Part, Option<Part>)], parent: Option<Node>) {
        for &(part, own) in parts.iter().filter(|(_, own)| *own == parent.map(|parent| parent.part)) {
            let list = if matches!(part, Part::Group(_)) { Part::Emitter(0) } else { part.sibling(0) };
            let (depth, list) = parent.map_or((0, list), |parent| (parent.depth + 1, parent.list));
            let (index, node) = (self.nodes.len(), Node { part, parent: own, depth, descendants: 0, list });
            self.nodes.push(node);
            self.add_children(parts, Some(node));
            self.nodes[index].descendants = self.nodes.len() - index - 1;
        }
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A part's node, followed by all that are under it. Empty for the effect itself.
    pub(crate) fn branch(&self, part: Part) -> &[Node] {
        let index = self.nodes.iter().position(|node| node.part == part);
        index.map_or(&[], |index| &self.nodes[index..=index + self.nodes[index].descendants])
    }

    /// What a part is under, innermost first.
    pub(crate) fn ancestors(&self, part: Part) -> impl Iterator<Item = Part> {
        let parent = |part: &Part| self.branch(*part).first()?.parent;
        std::iter::successors(parent(&part), parent)
    }

    /// The parts that share a part's parent and its list, with itself among them.
    pub(crate) fn siblings(&self, part: Part) -> Vec<Part> {
        let Some(own) = self.branch(part).first() else { return Vec::new() };
        let siblings = self.nodes.iter().filter(|node| (node.parent, node.list) == (own.parent, own.list));
        siblings.map(|node| node.part).collect()
    }

    /// Those of `parts` that are under none of the others, in the tree's order.
    pub(crate) fn outermost(&self, parts: &[Part]) -> Vec<Part> {
        let own = self.nodes.iter().map(|node| node.part).filter(|part| parts.contains(part));
        own.filter(|part| !self.ancestors(*part).any(|outer| parts.contains(&outer))).collect()
    }

    /// `parts` and all that is in the groups among them, in the tree's order.
    pub(crate) fn with_members(&self, parts: &[Part]) -> Vec<Part> {
        let holds = |outer: Part| matches!(outer, Part::Group(_)) && parts.contains(&outer);
        let all = self.nodes.iter().map(|node| node.part);
        all.filter(|part| parts.contains(part) || self.ancestors(*part).any(holds)).collect()
    }
}

/// A sub-emitter that is in a group of its own is shown there. One with several parents is shown under the first.
fn parent_of(effect: &Effect, part: Part) -> Option<Part> {
    let group = part.outer_group(effect);
    if let Part::Emitter(index) = part {
        let name = &effect.emitters[index].name;
        let parent = effect.emitters.iter().position(|parent| {
            (group.is_none() || parent.group.as_deref() == group)
                && parent.children.iter().any(|link| link.emitter == *name)
        });
        if let Some(parent) = parent {
            return Some(Part::Emitter(parent));
        }
    }
    effect.group_index(group?).map(Part::Group)
}

/// The index of an emitter, or of the first in a group.
pub(super) fn first_emitter(effect: &Effect, part: Part) -> Option<usize> {
    match part {
        Part::Emitter(index) => Some(index),
        Part::Group(_) => (0..effect.emitters.len()).find(|&index| {
            effect.is_inside(effect.emitters[index].group.as_deref(), part.group(effect))
                && !matches!(parent_of(effect, Part::Emitter(index)), Some(Part::Emitter(_)))
        }),
        _ => None,
    }
}
