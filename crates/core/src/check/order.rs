//! The order in which emitters and sub-effects must step.

use crate::model::{Effect, Group};
use crate::param::FieldPath;
use crate::{Problem, limits};

/// A sub-effect's place in [`Order::sub_effects`], or `None` for the effect itself.
pub(crate) type ScopeIndex = Option<usize>;

/// An effect's parts in an order in which each comes after all that can start it.
pub(crate) struct Order {
    /// Every emitter's index, with parents before their children.
    pub(crate) parents_first: Vec<usize>,
    /// The index of each group that is a sub-effect.
    pub(crate) sub_effects: Vec<usize>,
    /// For each emitter, the scope that it plays in.
    pub(crate) scopes: Vec<ScopeIndex>,
}

impl Order {
    /// Refuses cycles and deep chains.
    pub(super) fn of(effect: &Effect) -> Result<Self, Problem> {
        let mut order = Self {
            parents_first: parents_first(effect)?,
            sub_effects: sub_effects(effect)?,
            scopes: Vec::new(),
        };
        order.scopes =
            effect.emitters.iter().map(|emitter| order.scope_of(effect, emitter.group.as_deref())).collect();
        Ok(order)
    }

    /// The scope of a part that is in this group. A sub-effect's own group gives that sub-effect.
    pub(crate) fn scope_of(&self, effect: &Effect, group: Option<&str>) -> ScopeIndex {
        let around = effect.sub_effect_around(group)?;
        self.sub_effects.iter().position(|&other| other == around)
    }

    /// The effect itself, and then each sub-effect.
    pub(crate) fn all_scopes(&self) -> impl DoubleEndedIterator<Item = ScopeIndex> + use<> {
        std::iter::once(None).chain((0..self.sub_effects.len()).map(Some))
    }

    /// The emitters of one scope, parents first.
    pub(crate) fn emitters_in(&self, scope: ScopeIndex) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.parents_first.iter().copied().filter(move |&index| self.scopes[index] == scope)
    }

    /// The enabled groups of one scope, with their indices.
    pub(crate) fn groups_in<'a>(
        &self,
        effect: &'a Effect,
        scope: ScopeIndex,
    ) -> impl Iterator<Item = (usize, &'a Group)> {
        let is_in =
            move |name| effect.are_groups_enabled(Some(name)) && self.scope_of(effect, Some(name)) == scope;
        effect.groups.iter().enumerate().filter(move |(_, group)| is_in(&group.name))
    }

    /// The sub-effect that a link or a path names, if it names one that is enabled.
    pub(crate) fn played(&self, effect: &Effect, group: Option<&str>) -> Option<usize> {
        self.scope_of(effect, group).filter(|_| effect.are_groups_enabled(group))
    }
}

/// A link or a path that plays a group.
pub(super) struct Play<'a> {
    /// The group that the link's emitter is in, or the one that travels the path.
    pub(super) from: Option<&'a str>,
    pub(super) group: &'a str,
    pub(super) field: FieldPath,
}

pub(super) fn plays(effect: &Effect) -> Vec<Play<'_>> {
    let mut plays = Vec::new();
    for (index, emitter) in effect.emitters.iter().enumerate() {
        for (link, child) in emitter.children.iter().enumerate() {
            plays.extend(child.group.as_deref().map(|group| Play {
                from: emitter.group.as_deref(),
                group,
                field: FieldPath::item("emitters", index).join("children").join(link).join("group"),
            }));
        }
    }
    for (index, own) in effect.groups.iter().enumerate() {
        plays.extend(own.path.as_ref().and_then(|path| path.then.as_deref()).map(|group| Play {
            from: Some(&own.name),
            group,
            field: FieldPath::item("groups", index).join("path").join("then"),
        }));
    }
    plays
}

fn sub_effects(effect: &Effect) -> Result<Vec<usize>, Problem> {
    let plays = plays(effect);
    let edges: Vec<_> = (plays.iter())
        .filter_map(|play| Some((play, effect.sub_effect_around(play.from), effect.group_index(play.group)?)))
        .collect();
    // For each group, the longest chain of sub-effects that ends in it. A cycle lengthens it without end.
    let mut chains = vec![Vec::new(); effect.groups.len()];
    for _ in 0..=limits::DEPTH {
        for &(play, from, to) in &edges {
            let mut chain = from.map_or_else(Vec::new, |from| chains[from].clone());
            chain.extend(from.filter(|_| chain.is_empty()));
            let is_cycle = chain.contains(&to);
            chain.push(to);
            if is_cycle || chain.len() > limits::DEPTH {
                let names: Vec<_> =
                    chain.iter().map(|&index| format!("{:?}", effect.groups[index].name)).collect();
                let fault = if is_cycle {
                    "play each other in a cycle".to_owned()
                } else {
                    format!("are more than the limit of {} deep", limits::DEPTH)
                };
                return Err(Problem::new(&play.field, format!("sub-effects {fault}: {}", names.join(" → "))));
            }
            if chain.len() > chains[to].len() {
                chains[to] = chain;
            }
        }
    }
    let mut order: Vec<_> = (0..chains.len()).filter(|&index| !chains[index].is_empty()).collect();
    order.sort_by_cached_key(|&index| chains[index].len());
    Ok(order)
}

fn parents_first(effect: &Effect) -> Result<Vec<usize>, Problem> {
    let mut links = Vec::new();
    for (parent, emitter) in effect.emitters.iter().enumerate() {
        let children = emitter.children.iter().map(|child| effect.emitter_index(&child.emitter));
        links.extend(children.enumerate().filter_map(|(link, child)| Some((parent, link, child?))));
    }
    // Each pass finds at least one more generation, and a cycle deepens without end.
    let mut depths = vec![0; effect.emitters.len()];
    for _ in 0..=limits::DEPTH {
        for &(parent, link, child) in &links {
            depths[child] = depths[child].max(depths[parent] + 1);
            if depths[child] > limits::DEPTH {
                let path = FieldPath::item("emitters", parent).join("children").join(link);
                let message =
                    format!("children form a cycle, or are more than the limit of {} deep", limits::DEPTH);
                return Err(Problem::new(&path, message));
            }
        }
    }
    let mut order: Vec<_> = (0..depths.len()).collect();
    order.sort_by_cached_key(|&index| depths[index]);
    Ok(order)
}
