//! Mute and solo.

use std::collections::{BTreeSet, HashSet};

use sparkloom_core::Effect;

use crate::document::{Document, Part, PartId};

/// Which parts are left out of the preview.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct MuteSolo {
    pub(crate) muted: BTreeSet<PartId>,
    pub(crate) soloed: BTreeSet<PartId>,
    /// What those come to in the effect that is playing, which has the parts of nested effects too.
    inactive: HashSet<Part>,
}

impl MuteSolo {
    pub(crate) fn is_active(&self, part: Part) -> bool {
        !self.inactive.contains(&part)
    }

    /// The names of the emitters, forces and colliders that the effect has switched on, and the preview leaves out.
    pub(crate) fn left_out(&self, effect: &Effect) -> Vec<String> {
        let parts =
            Part::all(effect).filter(|part| !matches!(part, Part::Group(_)) && part.is_enabled(effect));
        parts.filter(|part| !self.is_active(*part)).map(|part| part.name(effect).to_owned()).collect()
    }

    /// Works out which parts of `played` are left out. A group's mute or solo holds for all that is in it. A solo
    /// leaves out the rest of its own list only, and that of a group the other emitters.
    pub(super) fn follow(&mut self, document: &Document, played: &Effect) {
        let find = |ids: &BTreeSet<PartId>| {
            ids.iter().filter_map(|id| document.part_ids().find(*id)).collect::<Vec<_>>()
        };
        let (muted, soloed) = (find(&self.muted), find(&self.soloed));
        let covers = |marked: &Part, part: Part| match marked {
            Part::Group(_) => played.is_inside(part.group(played), marked.group(document.effect())),
            _ => *marked == part,
        };
        let list_of =
            |part: Part| if matches!(part, Part::Group(_)) { Part::Emitter(0) } else { part.sibling(0) };
        let is_inactive = |part: &Part| {
            if soloed.iter().any(|solo| list_of(*solo) == list_of(*part)) {
                !soloed.iter().any(|solo| covers(solo, *part))
            } else {
                muted.iter().any(|mute| covers(mute, *part))
            }
        };
        self.inactive = Part::all(played).filter(is_inactive).collect();
    }

    /// The effect without its inactive forces and colliders. Inactive emitters still run, as their
    /// sub-emitters need them; they are only not drawn.
    pub(super) fn applied_to(&self, effect: &Effect) -> Effect {
        let mut effect = effect.clone();
        for (index, force) in effect.forces.iter_mut().enumerate() {
            force.enabled &= self.is_active(Part::Force(index));
        }
        for (index, collider) in effect.colliders.iter_mut().enumerate() {
            collider.enabled &= self.is_active(Part::Collider(index));
        }
        effect
    }
}
