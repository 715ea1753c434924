//! Mute and solo.

use sparkloom_core::Effect;

use crate::document::Part;

/// Parts, each with its name, by which it is found again when its list changes.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Marks(Vec<(Part, String)>);

impl Marks {
    pub(crate) fn contains(&self, part: Part) -> bool {
        self.0.iter().any(|(marked, _)| *marked == part)
    }

    pub(crate) fn toggle(&mut self, part: Part, effect: &Effect) {
        if self.contains(part) {
            self.0.retain(|(marked, _)| *marked != part);
        } else {
            self.0.push((part, part.name(effect).to_owned()));
        }
    }

    fn follow(&mut self, effect: &Effect) {
        self.0.retain_mut(|(part, name)| {
            let own = *part;
            let mut places =
                std::iter::once(own).chain((0..own.siblings(effect)).map(|index| own.sibling(index)));
            let found = places.find(|place| place.is_in(effect) && place.name(effect) == name);
            found.map(|found| *part = found).is_some()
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
        let has_solo = self.soloed.0.iter().any(|(solo, _)| solo.sibling(0) == part.sibling(0));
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
