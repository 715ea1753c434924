//! Mute and solo.

use std::collections::BTreeSet;
use std::sync::Arc;

use sparkloom_core::Effect;

use crate::document::{Document, Part, PartId, PartIds};

/// Which parts are left out of the preview.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct MuteSolo {
    pub(crate) muted: BTreeSet<PartId>,
    pub(crate) soloed: BTreeSet<PartId>,
    /// Those of the effect that the preview is playing.
    ids: Arc<PartIds>,
}

impl MuteSolo {
    /// A solo leaves out the rest of its own list only.
    pub(crate) fn is_active(&self, part: Part) -> bool {
        let mut solos = self.soloed.iter().filter_map(|&solo| self.ids.find(solo));
        let has_solo = solos.any(|solo| solo.list_index() == part.list_index());
        // A nested effect's parts have no ids.
        let Some(id) = self.ids.id_of(part) else { return !has_solo };
        if has_solo { self.soloed.contains(&id) } else { !self.muted.contains(&id) }
    }

    /// The names of the emitters, forces and colliders that the effect has switched on, and the preview leaves out.
    pub(crate) fn left_out(&self, effect: &Effect) -> Vec<String> {
        let emitters = (0..effect.emitters.len())
            .filter(|&index| effect.is_enabled(&effect.emitters[index]))
            .map(Part::Emitter);
        let forces = (0..effect.forces.len()).filter(|&index| effect.forces[index].enabled).map(Part::Force);
        let colliders =
            (0..effect.colliders.len()).filter(|&index| effect.colliders[index].enabled).map(Part::Collider);
        let parts = emitters.chain(forces).chain(colliders);
        parts.filter(|part| !self.is_active(*part)).map(|part| part.name(effect).to_owned()).collect()
    }

    pub(super) fn follow(&mut self, document: &Document) {
        self.ids = Arc::clone(document.part_ids());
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
