//! Adding one effect's parts to another.

use super::scale::convert;
use crate::model::{Collider, Effect, Emitter, Force, Point, unused_name};

/// Appends the emitters, groups, forces, colliders, cues, inputs and textures of `other`, converted to the effect's
/// space. Its other settings, such as glow and kill bounds, are left behind.
///
/// Parts whose names or seeds are taken get new ones. What acted on all of its emitters acts on those alone.
pub fn merge(effect: &mut Effect, mut other: Effect) {
    let space = other.space;
    convert(&mut other, space, effect.space);
    rename_clashes(effect, &mut other);
    effect.adopt_textures(std::mem::take(&mut other.textures), &mut other);
    let added: Vec<_> = other.emitters.iter().map(|emitter| emitter.name.clone()).collect();
    for list in other.affects_lists() {
        list.get_or_insert_with(|| added.clone());
    }
    effect.groups.append(&mut other.groups);
    effect.cues.append(&mut other.cues);
    effect.inputs.append(&mut other.inputs);
    for index in append(&mut effect.emitters, other.emitters) {
        make_seed_unique(effect, index);
    }
    for index in append(&mut effect.forces, other.forces) {
        make_force_name_unique(effect, index);
    }
    for index in append(&mut effect.colliders, other.colliders) {
        make_collider_name_unique(effect, index);
    }
}

/// Gives the indices of the items that were added.
fn append<T>(list: &mut Vec<T>, items: Vec<T>) -> std::ops::Range<usize> {
    let first = list.len();
    list.extend(items);
    first..list.len()
}

/// Renames the emitters, groups and inputs of `other` whose names `effect` has.
fn rename_clashes(effect: &Effect, other: &mut Effect) {
    for index in 0..other.emitters.len() {
        let name = unused_name(&other.emitters[index].name, |name| {
            effect.emitter_index(name).is_some() || other.emitter_index(name).is_some_and(|at| at != index)
        });
        other.rename_emitter(index, &name);
    }
    for index in 0..other.groups.len() {
        let own = &other.groups[index].name;
        let name = unused_name(own, |name| effect.has_group(name) || (name != own && other.has_group(name)));
        other.rename_group(index, &name);
    }
    for index in 0..other.inputs.len() {
        let own = &other.inputs[index].name;
        let has = |effect: &Effect, name: &str| effect.inputs.iter().any(|input| input.name == name);
        let name = unused_name(own, |name| has(effect, name) || (name != own && has(other, name)));
        let old = std::mem::replace(&mut other.inputs[index].name, name.clone());
        other.repoint_input(&old, &Point::Input(name));
    }
}

/// Gives an emitter a seed that no other has. With the same seed, its particles would hide exactly behind that one's.
pub fn make_seed_unique(effect: &mut Effect, index: usize) {
    let mut taken: Vec<_> = effect.emitters.iter().map(Emitter::effective_seed).collect();
    taken.remove(index);
    let emitter = &mut effect.emitters[index];
    emitter.seed.take_if(|seed| taken.contains(seed));
    while taken.contains(&emitter.effective_seed()) {
        emitter.seed = Some(emitter.effective_seed().wrapping_add(1));
    }
}

/// Gives a force a name that no other has, since a game switches it by that.
pub fn make_force_name_unique(effect: &mut Effect, index: usize) {
    let names = effect.forces.iter().map(Force::label);
    if let Some(name) = replacement(names.collect(), index) {
        effect.forces[index].name = name;
    }
}

/// Gives a collider a name that no other has.
pub fn make_collider_name_unique(effect: &mut Effect, index: usize) {
    let names = effect.colliders.iter().map(Collider::label);
    if let Some(name) = replacement(names.collect(), index) {
        effect.colliders[index].name = name;
    }
}

/// A new name for the one at `index`, if another is the same.
fn replacement(mut names: Vec<&str>, index: usize) -> Option<String> {
    let own = names.remove(index);
    names.contains(&own).then(|| unused_name(own, |name| names.contains(&name)))
}
