//! Sub-emitters. Each becomes a group that its parent's particles play.

use serde_json::Value;
use sparkloom_core::limits;
use sparkloom_core::model::{Child, SubEffectFacing, Trigger};

use super::system::module;
use super::tree::Node;
use super::yaml::Read;
use crate::report::Notes;

/// The bits of a link's `properties`.
const INHERITS_COLOR: u32 = 1;
const INHERITS_SIZE: u32 = 2;

pub(super) struct Link {
    /// Both are nodes.
    pub(super) parent: usize,
    pub(super) child: usize,
    /// It does not name its group yet.
    pub(super) settings: Child,
    /// Whether it should also hand on its rotation, life or duration.
    pub(super) inherits_more: bool,
}

/// The links among these nodes' systems. Those that cannot be kept are left out, and reported.
pub(super) fn among(systems: &[usize], nodes: &[Node<'_>], notes: &mut Notes<'_>) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for &parent in systems {
        let Some(body) = nodes[parent].system.map(|system| &system.body) else { continue };
        let Some(own) = module(body, "Sub") else { continue };
        let listed =
            own["subEmitters"].items().iter().map(|link| (&link["emitter"], link["type"].whole(0), link));
        // Before Unity 5.5 there are two slots for each kind.
        let slots = ["Birth", "Birth1", "Collision", "Collision1", "Death", "Death1"].into_iter().zip(0..);
        let old = slots.map(|(slot, index)| (&own[format!("subEmitter{slot}")], index / 2, &Value::Null));
        for (emitter, kind, link) in
            listed.chain(old).filter(|(emitter, ..)| emitter.reference().is_some()).take(16)
        {
            let id = emitter.reference().map(|reference| reference.id);
            let child =
                systems.iter().copied().find(|&node| nodes[node].system.map(|system| system.id) == id);
            let on = [Trigger::Birth, Trigger::Hit, Trigger::Death].get(kind as usize).copied();
            let name = nodes[parent].name;
            let (Some(child), Some(on)) = (child, on) else {
                let why = if on.is_some() {
                    "is not in the prefab"
                } else {
                    "is started by a script or a trigger, so here it plays by itself"
                };
                notes.dropped("subEmitters", format!("a sub-emitter of {name:?} {why}"));
                continue;
            };
            if leads_to(&links, child, parent) {
                notes.dropped("subEmitters", format!("a sub-emitter of {name:?} forms a cycle"));
                continue;
            }
            let (inherited, attach) = (link["properties"].whole(0), on == Trigger::Birth);
            let settings = Child {
                on,
                attach,
                turn: attach.then_some(SubEffectFacing::None),
                chance: link["emitProbability"].number(1.0),
                inherit_color: inherited & INHERITS_COLOR != 0,
                inherit_scale: inherited & INHERITS_SIZE != 0,
                ..Child::default()
            };
            links.push(Link {
                parent,
                child,
                settings,
                inherits_more: inherited > INHERITS_COLOR | INHERITS_SIZE,
            });
        }
    }
    links
}

fn leads_to(links: &[Link], from: usize, to: usize) -> bool {
    let mut reached = vec![from];
    let mut next = 0;
    while let Some(&node) = reached.get(next).filter(|_| next <= limits::EMITTERS) {
        for link in links.iter().filter(|link| link.parent == node) {
            reached.extend(Some(link.child).filter(|child| !reached.contains(child)));
        }
        next += 1;
    }
    reached.contains(&to)
}
