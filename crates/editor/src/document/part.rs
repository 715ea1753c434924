//! The things in an effect that can be selected.

use sparkloom_core::Effect;
use sparkloom_core::model::{Animation, Emitter, Vector};
use sparkloom_core::param::{FieldPath, Record, SlotMut, Step, animation_of};

/// The effect itself, or an item of one of its lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Effect,
    Emitter(usize),
    Force(usize),
    Collider(usize),
    Group(usize),
    Texture(usize),
}

impl Part {
    /// The first item of each list.
    pub(crate) const LISTS: [Self; 5] =
        [Self::Emitter(0), Self::Force(0), Self::Collider(0), Self::Group(0), Self::Texture(0)];

    /// What is selected when an effect is opened: the emitter that looks to give the most of it.
    pub(crate) fn first_of(effect: &Effect) -> Self {
        let weight = |emitter: &Emitter| {
            let bursts: f64 = emitter.emission.bursts.iter().map(|burst| burst.count.mean()).sum();
            let alive = bursts + emitter.emission.rate.mean_at(0.0) * emitter.life.mean();
            alive * emitter.size.mean_at(0.3) * emitter.alpha.mean_at(0.3)
        };
        let weights = effect.emitters.iter().map(weight).enumerate().rev();
        weights.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Self::Effect, |(index, _)| Self::Emitter(index))
    }

    pub(crate) fn index(self) -> Option<usize> {
        match self {
            Self::Effect => None,
            Self::Emitter(index)
            | Self::Force(index)
            | Self::Collider(index)
            | Self::Group(index)
            | Self::Texture(index) => Some(index),
        }
    }

    /// Which of [`Self::LISTS`] it is in.
    pub(crate) fn list_index(self) -> Option<usize> {
        Self::LISTS.iter().position(|&first| first == self.sibling(0))
    }

    /// Another item of the same list.
    pub(crate) fn sibling(self, index: usize) -> Self {
        match self {
            Self::Effect => Self::Effect,
            Self::Emitter(_) => Self::Emitter(index),
            Self::Force(_) => Self::Force(index),
            Self::Collider(_) => Self::Collider(index),
            Self::Group(_) => Self::Group(index),
            Self::Texture(_) => Self::Texture(index),
        }
    }

    /// How many items its list has.
    pub(crate) fn siblings(self, effect: &Effect) -> usize {
        match self {
            Self::Effect => 1,
            Self::Emitter(_) => effect.emitters.len(),
            Self::Force(_) => effect.forces.len(),
            Self::Collider(_) => effect.colliders.len(),
            Self::Group(_) => effect.groups.len(),
            Self::Texture(_) => effect.textures.len(),
        }
    }

    pub(crate) fn is_in(self, effect: &Effect) -> bool {
        self.index().is_none_or(|index| index < self.siblings(effect))
    }

    /// What sort of thing it is.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Effect => "effect",
            Self::Emitter(_) => "emitter",
            Self::Force(_) => "force",
            Self::Collider(_) => "collider",
            Self::Group(_) => "group",
            Self::Texture(_) => "texture",
        }
    }

    pub(crate) fn path(self) -> FieldPath {
        match self {
            Self::Effect => FieldPath::default(),
            Self::Emitter(index) => FieldPath::item("emitters", index),
            Self::Force(index) => FieldPath::item("forces", index),
            Self::Collider(index) => FieldPath::item("colliders", index),
            Self::Group(index) => FieldPath::item("groups", index),
            Self::Texture(index) => FieldPath::item("textures", index),
        }
    }

    /// The part that a field of the effect is in, and the field's path from there.
    pub(crate) fn holding(field: &FieldPath) -> (Self, FieldPath) {
        if let Some(&Step::Index(index)) = field.steps().get(1) {
            for part in Self::LISTS.map(|first| first.sibling(index)) {
                if let Some(rest) = field.strip_prefix(&part.path()) {
                    return (part, rest);
                }
            }
        }
        (Self::Effect, field.clone())
    }

    /// The index of the emitter whose `look.texture` a field is, if it is one.
    pub(crate) fn look_with_texture(field: &FieldPath) -> Option<usize> {
        let (Self::Emitter(index), rest) = Self::holding(field) else { return None };
        (rest == FieldPath::default().join("look").join("texture")).then_some(index)
    }

    /// Its name, or for want of one its kind.
    pub(crate) fn name(self, effect: &Effect) -> &str {
        match self {
            Self::Effect if effect.name.is_empty() => "Untitled",
            Self::Effect => &effect.name,
            Self::Emitter(index) => &effect.emitters[index].name,
            Self::Force(index) => effect.forces[index].label(),
            Self::Collider(index) => effect.colliders[index].label(),
            Self::Group(index) => &effect.groups[index].name,
            Self::Texture(index) => &effect.textures[index].name,
        }
    }

    /// Every item of every list.
    pub(crate) fn all(effect: &Effect) -> impl Iterator<Item = Self> {
        Self::LISTS
            .into_iter()
            .flat_map(|first| (0..first.siblings(effect)).map(move |index| first.sibling(index)))
    }

    /// Every part that can have keyframes.
    pub(crate) fn animatable(effect: &Effect) -> impl Iterator<Item = Self> {
        let lists = [Self::Emitter(0), Self::Group(0), Self::Force(0), Self::Collider(0)];
        lists.into_iter().flat_map(|first| (0..first.siblings(effect)).map(move |index| first.sibling(index)))
    }

    /// The innermost group that it moves with, which for a group is itself.
    pub(crate) fn group(self, effect: &Effect) -> Option<&str> {
        match self {
            Self::Effect | Self::Texture(_) => None,
            Self::Emitter(index) => effect.emitters[index].group.as_deref(),
            Self::Force(index) => effect.forces[index].group.as_deref(),
            Self::Collider(index) => effect.colliders[index].group.as_deref(),
            Self::Group(index) => Some(&effect.groups[index].name),
        }
    }

    /// The group that it is in, which for a group is its parent.
    pub(crate) fn outer_group(self, effect: &Effect) -> Option<&str> {
        if let Self::Group(index) = self {
            effect.groups[index].parent.as_deref()
        } else {
            self.group(effect)
        }
    }

    /// [`Self::outer_group`], to be changed; `None` for a part that cannot be in one.
    pub(crate) fn outer_group_mut(self, effect: &mut Effect) -> Option<&mut Option<String>> {
        match self {
            Self::Effect | Self::Texture(_) => None,
            Self::Emitter(index) => Some(&mut effect.emitters[index].group),
            Self::Force(index) => Some(&mut effect.forces[index].group),
            Self::Collider(index) => Some(&mut effect.colliders[index].group),
            Self::Group(index) => Some(&mut effect.groups[index].parent),
        }
    }

    /// The wait before an emitter or a group begins, in seconds.
    pub(crate) fn delay_mut(self, effect: &mut Effect) -> Option<&mut f64> {
        match self {
            Self::Emitter(index) => Some(&mut effect.emitters[index].emission.delay),
            Self::Group(index) => Some(&mut effect.groups[index].delay),
            _ => None,
        }
    }

    /// Where it is in its group, if it has a place.
    pub(crate) fn position_mut(self, effect: &mut Effect) -> Option<&mut Vector> {
        match self.record_mut(effect).get_mut("position")?.slot_mut() {
            SlotMut::Vector(position) => Some(position),
            _ => None,
        }
    }

    /// Its own switch, if it has one.
    pub(crate) fn enabled_mut(self, effect: &mut Effect) -> Option<&mut bool> {
        match self.record_mut(effect).get_mut("enabled")?.slot_mut() {
            SlotMut::Switch(enabled) => Some(enabled),
            _ => None,
        }
    }

    /// Whether it and all of its groups are enabled.
    pub(crate) fn is_enabled(self, effect: &Effect) -> bool {
        let own = match self {
            Self::Effect | Self::Texture(_) | Self::Group(_) => true,
            Self::Emitter(index) => effect.emitters[index].enabled,
            Self::Force(index) => effect.forces[index].enabled,
            Self::Collider(index) => effect.colliders[index].enabled,
        };
        own && effect.are_groups_enabled(self.group(effect))
    }

    pub(crate) fn animation(self, effect: &Effect) -> Option<&Animation> {
        animation_of(self.record(effect))
    }

    pub(crate) fn animation_mut(self, effect: &mut Effect) -> Option<&mut Animation> {
        match self {
            Self::Effect | Self::Texture(_) => None,
            Self::Emitter(index) => Some(&mut effect.emitters[index].animate),
            Self::Force(index) => Some(&mut effect.forces[index].animate),
            Self::Collider(index) => Some(&mut effect.colliders[index].animate),
            Self::Group(index) => Some(&mut effect.groups[index].animate),
        }
    }

    pub(crate) fn record(self, effect: &Effect) -> &dyn Record {
        match self {
            Self::Effect => effect,
            Self::Emitter(index) => &effect.emitters[index],
            Self::Force(index) => &effect.forces[index],
            Self::Collider(index) => &effect.colliders[index],
            Self::Group(index) => &effect.groups[index],
            Self::Texture(index) => &effect.textures[index],
        }
    }

    pub(crate) fn record_mut(self, effect: &mut Effect) -> &mut dyn Record {
        match self {
            Self::Effect => effect,
            Self::Emitter(index) => &mut effect.emitters[index],
            Self::Force(index) => &mut effect.forces[index],
            Self::Collider(index) => &mut effect.colliders[index],
            Self::Group(index) => &mut effect.groups[index],
            Self::Texture(index) => &mut effect.textures[index],
        }
    }
}

/// What to call some parts: "emitter", "3 emitters" or "3 parts".
pub(crate) fn count_parts(parts: &[Part]) -> String {
    match parts {
        [only] => only.noun().to_owned(),
        [first, ..] if parts.iter().all(|part| part.noun() == first.noun()) => {
            format!("{} {}s", parts.len(), first.noun())
        }
        _ => format!("{} parts", parts.len()),
    }
}
