//! What follows from the groups that a part is inside.
//!
//! Each function takes the name of a part's own group, or `None` for a part that is in none.

use super::{Animation, Collider, Effect, Emitter, Group, affects};
use crate::limits;

impl Effect {
    /// The groups that an emitter is in, innermost first.
    pub fn groups_of<'a>(&'a self, emitter: &Emitter) -> impl Iterator<Item = &'a Group> + use<'a> {
        self.groups_from(emitter.group.as_deref())
    }

    /// The index of the group with this name.
    #[doc(hidden)]
    pub fn group_index(&self, name: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.name == name)
    }

    /// A group and those around it, innermost first.
    #[doc(hidden)]
    pub fn groups_from<'a>(&'a self, name: Option<&str>) -> impl Iterator<Item = &'a Group> + use<'a> {
        let find = |name: Option<&str>| Some(&self.groups[self.group_index(name?)?]);
        // The cap ends a cycle in an effect that has not been checked.
        std::iter::successors(find(name), move |group| find(group.parent.as_deref())).take(limits::DEPTH)
    }

    /// [`Self::groups_from`], as far as the first that is a sub-effect. These are what place and delay a part.
    #[doc(hidden)]
    pub fn placing_groups<'a>(&'a self, name: Option<&str>) -> impl Iterator<Item = &'a Group> + use<'a> {
        let mut has_ended = false;
        self.groups_from(name)
            .take_while(move |group| !std::mem::replace(&mut has_ended, self.is_sub_effect(&group.name)))
    }

    /// Whether a link or a path names this group, so that it does not play by itself.
    #[doc(hidden)]
    pub fn is_sub_effect(&self, group: &str) -> bool {
        let linked = self.emitters.iter().flat_map(|emitter| &emitter.children).map(|link| &link.group);
        let arrived_at = self.groups.iter().filter_map(|group| Some(&group.path.as_ref()?.then));
        linked.chain(arrived_at).any(|name| name.as_deref() == Some(group))
    }

    /// Whether any of its groups is a sub-effect.
    #[doc(hidden)]
    pub fn has_sub_effects(&self) -> bool {
        self.groups.iter().any(|group| self.is_sub_effect(&group.name))
    }

    /// The index of the innermost sub-effect that a part is in.
    #[doc(hidden)]
    pub fn sub_effect_around(&self, name: Option<&str>) -> Option<usize> {
        self.group_index(&self.groups_from(name).find(|group| self.is_sub_effect(&group.name))?.name)
    }

    /// Whether a part is inside `outer`, at any depth. All are inside `None`.
    #[doc(hidden)]
    pub fn is_inside(&self, name: Option<&str>, outer: Option<&str>) -> bool {
        outer.is_none_or(|outer| self.groups_from(name).any(|group| group.name == outer))
    }

    /// Whether a force or collider with this `affects` list, and in this group, acts on an emitter.
    #[doc(hidden)]
    pub fn acts_on(&self, list: Option<&[String]>, group: Option<&str>, emitter: &Emitter) -> bool {
        affects(list, &emitter.name) && self.is_inside(emitter.group.as_deref(), group)
    }

    /// Whether all the groups around a part are enabled.
    #[doc(hidden)]
    pub fn are_groups_enabled(&self, name: Option<&str>) -> bool {
        self.groups_from(name).all(|group| group.enabled)
    }

    /// Whether an emitter and all of its groups are enabled.
    #[doc(hidden)]
    pub fn is_enabled(&self, emitter: &Emitter) -> bool {
        emitter.enabled && self.are_groups_enabled(emitter.group.as_deref())
    }

    /// The seconds that its groups delay a part by, from the start of the effect or of its sub-effect.
    #[doc(hidden)]
    pub fn group_delay(&self, name: Option<&str>) -> f64 {
        self.placing_groups(name).fold(0.0, |sum, group| sum + group.delay)
    }

    /// When a group first reaches the end of its path, on that same clock.
    #[doc(hidden)]
    pub fn arrival(&self, group: &Group) -> Option<f64> {
        Some(self.group_delay(Some(&group.name)) + group.path.as_ref()?.duration)
    }

    /// When a part is stopped by the arrival of a group around it, if it is.
    #[doc(hidden)]
    pub fn stop_time(&self, name: Option<&str>) -> Option<f64> {
        let stops = |group: &&Group| group.path.as_ref().is_some_and(|path| path.stop && !path.r#loop);
        self.placing_groups(name).filter(stops).filter_map(|group| self.arrival(group)).reduce(f64::min)
    }

    /// Whether keys or a path move an emitter, or one of the groups that place it.
    #[doc(hidden)]
    pub fn is_moving(&self, emitter: &Emitter) -> bool {
        emitter.animate.field("position").is_some()
            || self.placing_groups(emitter.group.as_deref()).any(Group::moves)
    }

    /// Whether an emitter may move while its effect stands still: it [is moving](Self::is_moving), or in a sub-effect.
    #[doc(hidden)]
    pub fn moves_by_itself(&self, emitter: &Emitter) -> bool {
        self.is_moving(emitter) || self.sub_effect_around(emitter.group.as_deref()).is_some()
    }

    /// The keys of each part that has any, with the group whose clock they are on. For a group, that is itself.
    #[doc(hidden)]
    pub fn animations(&self) -> impl Iterator<Item = (Option<&str>, &Animation)> {
        (self.emitters.iter().map(|part| (part.group.as_deref(), &part.animate)))
            .chain(self.groups.iter().map(|part| (Some(part.name.as_str()), &part.animate)))
            .chain(self.forces.iter().map(|part| (part.group.as_deref(), &part.animate)))
            .chain(self.colliders.iter().map(|part| (part.group.as_deref(), &part.animate)))
            .filter(|(_, animation)| !animation.is_empty())
    }

    /// [`Self::animations`], to be changed, each after the name of its part.
    #[doc(hidden)]
    pub fn animations_mut(&mut self) -> impl Iterator<Item = (String, Option<&str>, &mut Animation)> {
        (self.emitters.iter_mut().map(|part| (part.name.clone(), part.group.as_deref(), &mut part.animate)))
            .chain(
                self.groups
                    .iter_mut()
                    .map(|part| (part.name.clone(), Some(part.name.as_str()), &mut part.animate)),
            )
            .chain(
                self.forces
                    .iter_mut()
                    .map(|part| (part.label().to_owned(), part.group.as_deref(), &mut part.animate)),
            )
            .chain(
                self.colliders
                    .iter_mut()
                    .map(|part| (part.label().to_owned(), part.group.as_deref(), &mut part.animate)),
            )
            .filter(|(_, _, animation)| !animation.is_empty())
    }

    /// Whether keys, a path or the plays of a sub-effect may move a collider.
    pub(crate) fn is_collider_moving(&self, collider: &Collider) -> bool {
        let group = collider.group.as_deref();
        !collider.animate.is_empty()
            || self.groups_from(group).any(Group::moves)
            || self.sub_effect_around(group).is_some()
    }
}

impl Group {
    /// Whether it has keys or a path.
    #[doc(hidden)]
    pub fn moves(&self) -> bool {
        self.path.is_some() || !self.animate.is_empty()
    }
}
