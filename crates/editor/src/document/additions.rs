//! What the menus offer to add to an effect.

use sparkloom_core::model::{ColliderKind, ForceKind, Space};
use sparkloom_core::param::{Alternative, Choice};

use super::{Command, Part, starters};

pub(crate) struct Addition {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) command: Command,
}

/// What can be added to a list of parts, other than textures.
pub(crate) fn additions(list: Part, space: Space) -> Vec<Addition> {
    let kinds = |options: &'static [Alternative], add: &dyn Fn(usize) -> Command| {
        let offered = options.iter().enumerate().filter(|(_, kind)| is_offered(kind, space));
        offered
            .map(|(index, kind)| Addition { name: kind.name, doc: kind.doc, command: add(index) })
            .collect()
    };
    let group = |name, doc, has_path| Addition {
        name,
        doc,
        command: Command::AddGroup(Box::new(starters::group(has_path, space))),
    };
    match list {
        Part::Emitter(_) => (starters::EMITTERS.iter())
            .map(|&(name, doc)| {
                let (emitter, textures) = starters::emitter(name, space);
                Addition { name, doc, command: Command::AddEmitter(Box::new(emitter), textures) }
            })
            .collect(),
        Part::Force(_) => kinds(ForceKind::default().options(), &|kind| {
            Command::AddForce(Box::new(starters::force(kind, space)))
        }),
        Part::Collider(_) => kinds(ColliderKind::default().options(), &|kind| {
            Command::AddCollider(Box::new(starters::collider(kind, space)))
        }),
        Part::Group(_) => vec![
            group("group", "A transform and a delay that several emitters share.", false),
            group(
                "group on a path",
                "A group that flies along a path, and can play another group when it arrives.",
                true,
            ),
        ],
        Part::Effect | Part::Texture(_) => Vec::new(),
    }
}

/// Whether a kind of shape or collider is worth choosing. In 2D a sphere is only a second name for a circle.
pub(crate) fn is_offered(kind: &Alternative, space: Space) -> bool {
    space != Space::Flat || kind.name != "sphere"
}
