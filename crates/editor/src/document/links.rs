//! Keeping links whole as one field of theirs changes, and making the parts that they name.

use sparkloom_core::Effect;
use sparkloom_core::model::{Burst, Child, Emitter, Group, Trigger};
use sparkloom_core::param::{Role, Slot, walk};

use super::starters;

/// Changes the rest of each link to suit the one field that an edit has changed.
pub(super) fn follow_edit(effect: &mut Effect, before: &Effect) {
    let fresh_name = effect.unused_emitter_name("child");
    let mut newly_grouped = None;
    for (index, (emitter, old)) in effect.emitters.iter_mut().zip(&before.emitters).enumerate() {
        let pairs = emitter.children.iter_mut().zip(&old.children).enumerate();
        for (place, (link, old)) in pairs.filter(|(_, (link, old))| link != old) {
            if link.group.is_some() && link.group != old.group {
                newly_grouped = Some((index, place));
            }
            follow(link, old, &fresh_name);
        }
    }
    add_named_parts(effect);
    let Some((index, place)) = newly_grouped else { return };
    let group = effect.emitters[index].children[place].group.clone();
    rehome_sub_emitter(effect, &before.emitters[index].children[place], group);
    // A group that never ends can only ride on its parent, and `attach` is not offered until there is a group.
    if effect.check().is_err() {
        let link = &mut effect.emitters[index].children[place];
        (link.attach, link.on) = (true, Trigger::Birth);
    }
}

fn follow(link: &mut Child, old: &Child, fresh_name: &str) {
    let Child { on, chance, inherit_color, .. } = *link;
    let shared = Child { on, chance, inherit_color, unknown: link.unknown.clone(), ..Child::default() };
    match (&link.group, &old.group) {
        (Some(_), None) if link.emitter == old.emitter => {
            let attach = on == Trigger::Life;
            *link = Child {
                group: link.group.clone(),
                on: if attach { Trigger::Birth } else { on },
                attach,
                ..shared
            };
        }
        (None, Some(_)) if link.emitter.is_empty() => {
            *link = Child { emitter: fresh_name.to_owned(), ..shared }
        }
        _ if link.attach && !old.attach && on == Trigger::Death && old.on == on => link.on = Trigger::Birth,
        _ => {}
    }
}

/// The sub-emitter that the link `old` named may have no births now that the link names `group`. If the group is
/// empty, the emitter moves into it and spawns as it did. If it was only just made for the link, it goes.
fn rehome_sub_emitter(effect: &mut Effect, old: &Child, group: Option<String>) {
    let Some(index) = effect.emitter_index(&old.emitter) else { return };
    let emitter = &effect.emitters[index];
    if emitter.spawns_by_itself() || effect.has_parents(emitter) || !emitter.children.is_empty() {
        return;
    }
    let is_filled = effect.groups_from(group.as_deref()).take(1).any(|group| group.effect.is_some())
        || effect.emitters.iter().any(|other| effect.is_inside(other.group.as_deref(), group.as_deref()));
    let untouched = Emitter { group: emitter.group.clone(), ..starters::child(&emitter.name, effect.space) };
    if !is_filled {
        let emitter = &mut effect.emitters[index];
        emitter.group = group;
        match old.on {
            Trigger::Life => emitter.emission.rate = old.rate.into(),
            _ => emitter.emission.bursts.push(Burst { count: old.count, ..Burst::default() }),
        }
    } else if *emitter == untouched && index + 1 == effect.emitters.len() {
        // It is the last, so no other emitter's index changes.
        effect.remove_emitter(index);
    }
}

/// Naming a sub-emitter or a group that does not exist makes it.
fn add_named_parts(effect: &mut Effect) {
    let mut links =
        effect.emitters.iter().flat_map(|parent| parent.children.iter().map(move |link| (parent, link)));
    let is_missing = |link: &Child| !link.emitter.is_empty() && effect.emitter_index(&link.emitter).is_none();
    if let Some((parent, link)) = links.find(|(_, link)| is_missing(link)) {
        // A parent and its sub-emitter must be in the same sub-effect.
        let group =
            effect.sub_effect_around(parent.group.as_deref()).map(|index| effect.groups[index].name.clone());
        effect.emitters.push(Emitter { group, ..starters::child(&link.emitter, effect.space) });
    }
    let mut missing = None;
    walk(effect, &mut |_, field, slot| match slot {
        Slot::Text(name) if field.role == Role::Group && !effect.has_group(name) => {
            missing = Some(name.clone());
        }
        _ => {}
    });
    effect.groups.extend(missing.map(|name| Group { name, ..Group::default() }));
}
