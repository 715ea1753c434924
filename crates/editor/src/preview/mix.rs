//! Mute and solo.

use sparkloom_core::Effect;

use crate::document::Part;

/// Parts, each with its name and the length of its list, by which it is found again after an edit.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Marks(Vec<(Part, String, usize)>);

impl Marks {
    pub(crate) fn contains(&self, part: Part) -> bool {
        self.0.iter().any(|(marked, ..)| *marked == part)
    }

    pub(crate) fn toggle(&mut self, part: Part, effect: &Effect) {
        if self.contains(part) {
            self.0.retain(|(marked, ..)| *marked != part);
        } else {
            self.0.push((part, part.name(effect).to_owned(), part.siblings(effect)));
        }
    }

    fn follow(&mut self, effect: &Effect) {
        self.0.retain_mut(|(part, name, count)| {
            let own = *part;
            let mut places =
                std::iter::once(own).chain((0..own.siblings(effect)).map(|index| own.sibling(index)));
            let found = places.find(|place| place.is_in(effect) && place.name(effect) == name);
            // A name that has gone from a list of the same length was changed, not deleted.
            let Some(found) = found.or((own.siblings(effect) == *count).then_some(own)) else { return false };
            (*part, *name, *count) = (found, found.name(effect).to_owned(), found.siblings(effect));
            true
        });
    }
}

/// Which parts are left out of the preview.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Mix {
    pub(crate) muted: Marks,
    pub(crate) soloed: Marks,
}

impl Mix {
    /// A solo silences the rest of its own list only.
    pub(crate) fn is_heard(&self, part: Part) -> bool {
        let has_solo = self.soloed.0.iter().any(|(solo, ..)| solo.sibling(0) == part.sibling(0));
        if has_solo { self.soloed.contains(part) } else { !self.muted.contains(part) }
    }

    pub(super) fn follow(&mut self, effect: &Effect) {
        self.muted.follow(effect);
        self.soloed.follow(effect);
    }

    /// The effect without its silenced forces and colliders. Silenced emitters still run, as their
    /// children need them; they are only not drawn.
    pub(super) fn applied_to(&self, effect: &Effect) -> Effect {
        let mut effect = effect.clone();
        for (index, force) in effect.forces.iter_mut().enumerate() {
            force.enabled &= self.is_heard(Part::Force(index));
        }
        for (index, collider) in effect.colliders.iter_mut().enumerate() {
            collider.enabled &= self.is_heard(Part::Collider(index));
        }
        effect
    }
}
