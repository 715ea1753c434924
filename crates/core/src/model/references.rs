//! Names and paths by which one part of an effect refers to another, and edits that keep them whole.

use super::{Effect, Emitter, InputKind, Point, Texture, Vector};
use crate::param::{Record, Role, Slot, SlotMut, walk, walk_mut};

impl Effect {
    /// Renames an emitter and every reference to it. Its seed is pinned, so that no particle moves.
    pub fn rename_emitter(&mut self, index: usize, name: &str) {
        let Some(emitter) = self.emitters.get_mut(index).filter(|emitter| emitter.name != name) else {
            return;
        };
        emitter.seed = Some(emitter.effective_seed());
        let old = std::mem::replace(&mut emitter.name, name.to_owned());
        self.repoint(Role::Emitter, &old, name);
    }

    /// Renames a group and every reference to it.
    #[doc(hidden)]
    pub fn rename_group(&mut self, index: usize, name: &str) {
        let Some(group) = self.groups.get_mut(index) else { return };
        let old = std::mem::replace(&mut group.name, name.to_owned());
        self.repoint(Role::Group, &old, name);
    }

    /// Removes an emitter and every reference to it.
    pub fn remove_emitter(&mut self, index: usize) -> Option<Emitter> {
        let removed = (index < self.emitters.len()).then(|| self.emitters.remove(index))?;
        for emitter in &mut self.emitters {
            emitter.children.retain(|child| child.emitter != removed.name);
        }
        for affects in self.affects_lists().flatten() {
            affects.retain(|name| *name != removed.name);
        }
        Some(removed)
    }

    /// Removes a group, and the links that play it. What was inside it moves to the group around it.
    ///
    /// Its forces and colliders still act on its emitters alone. A sub-effect's cues go with it.
    #[doc(hidden)]
    pub fn remove_group(&mut self, index: usize) {
        let Some(name) = self.groups.get(index).map(|group| Some(group.name.clone())) else { return };
        let own =
            self.emitters.iter().filter(|emitter| self.is_inside(emitter.group.as_deref(), name.as_deref()));
        let own: Vec<_> = own.map(|emitter| emitter.name.clone()).collect();
        let forces = self.forces.iter_mut().map(|force| (&force.group, &mut force.affects));
        let colliders = self.colliders.iter_mut().map(|collider| (&collider.group, &mut collider.affects));
        for (_, list) in forces.chain(colliders).filter(|(group, _)| **group == name) {
            list.get_or_insert_with(|| own.clone());
        }
        if self.sub_effect_around(name.as_deref()) == Some(index) {
            self.cues.retain(|cue| cue.group != name);
        }
        let removed = self.groups.remove(index);
        for emitter in &mut self.emitters {
            emitter.children.retain(|link| link.group.as_ref() != Some(&removed.name));
        }
        for path in self.groups.iter_mut().filter_map(|group| group.path.as_mut()) {
            path.then.take_if(|then| *then == removed.name);
        }
        for group in self.memberships().filter(|group| group.as_ref() == Some(&removed.name)) {
            group.clone_from(&removed.parent);
        }
    }

    /// For each emitter, group, force, collider, cue and point input, the group that it is in.
    #[doc(hidden)]
    pub fn memberships(&mut self) -> impl Iterator<Item = &mut Option<String>> {
        let points = self.inputs.iter_mut().filter_map(|input| match &mut input.kind {
            InputKind::Point(point) => Some(&mut point.group),
            _ => None,
        });
        (self.emitters.iter_mut().map(|emitter| &mut emitter.group))
            .chain(self.groups.iter_mut().map(|group| &mut group.parent))
            .chain(self.forces.iter_mut().map(|force| &mut force.group))
            .chain(self.colliders.iter_mut().map(|collider| &mut collider.group))
            .chain(self.cues.iter_mut().map(|cue| &mut cue.group))
            .chain(points)
    }

    /// The index of the input with this name.
    #[doc(hidden)]
    pub fn input_index(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input.name == name)
    }

    /// Every list of the emitters that a force, collider or input acts on.
    #[doc(hidden)]
    pub fn affects_lists(&mut self) -> impl Iterator<Item = &mut Option<Vec<String>>> {
        let forces = self.forces.iter_mut().map(|force| &mut force.affects);
        let colliders = self.colliders.iter_mut().map(|collider| &mut collider.affects);
        forces.chain(colliders).chain(self.inputs.iter_mut().map(|input| &mut input.affects))
    }

    /// Whether any emitter's `children` name this one.
    #[doc(hidden)]
    pub fn is_sub_emitter(&self, name: &str) -> bool {
        self.emitters.iter().flat_map(|emitter| &emitter.children).any(|link| link.emitter == name)
    }

    /// Whether parent particles spawn in this emitter. A pattern takes no spawns, even if a link names it.
    #[doc(hidden)]
    pub fn has_parents(&self, emitter: &Emitter) -> bool {
        emitter.pattern.is_none() && self.is_sub_emitter(&emitter.name)
    }

    /// Whether one of its groups has this name.
    #[doc(hidden)]
    pub fn has_group(&self, name: &str) -> bool {
        self.group_index(name).is_some()
    }

    /// [`unused_name`] among its emitters.
    #[doc(hidden)]
    pub fn unused_emitter_name(&self, wanted: &str) -> String {
        unused_name(wanted, |name| self.emitter_index(name).is_some())
    }

    /// [`unused_name`] among its inputs.
    #[doc(hidden)]
    pub fn unused_input_name(&self, wanted: &str) -> String {
        unused_name(wanted, |name| self.inputs.iter().any(|input| input.name == name))
    }

    /// A point's own vector, or the value in the file of the input that it names.
    #[doc(hidden)]
    pub fn place_of(&self, point: &Point) -> Vector {
        match point {
            Point::At(vector) => *vector,
            Point::Input(name) => {
                match self.inputs.iter().find(|input| input.name == *name).map(|input| &input.kind) {
                    Some(InputKind::Point(input)) => input.value,
                    _ => Vector::ZERO,
                }
            }
        }
    }

    /// The path of each image file that the effect uses, once each, in file order.
    pub fn image_paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        walk(self, &mut |_, _, slot| {
            if let Slot::Texture(Texture::File(path)) = slot
                && !paths.contains(path)
            {
                paths.push(path.clone());
            }
        });
        paths
    }

    /// Lets `visit` read or rewrite the path in every reference to an image file.
    ///
    /// This leaves out models and nested effects. To move an effect with all of its files, use [`Self::for_each_path`].
    pub fn for_each_image_path(&mut self, mut visit: impl FnMut(&mut String)) {
        walk_mut(self, &mut |_, _, slot| {
            if let SlotMut::Texture(Texture::File(path)) = slot {
                visit(path);
            }
        });
    }

    /// The path of each model file that the effect uses, once each, in file order.
    pub fn model_paths(&self) -> Vec<String> {
        self.paths_with(Role::Model)
    }

    /// The path of each effect file that its groups play, once each, in file order.
    pub fn effect_paths(&self) -> Vec<String> {
        self.paths_with(Role::Effect)
    }

    fn paths_with(&self, role: Role) -> Vec<String> {
        let mut paths = Vec::new();
        walk(self, &mut |_, field, slot| match slot {
            Slot::Text(path) if field.role == role && !path.is_empty() && !paths.contains(path) => {
                paths.push(path.clone());
            }
            _ => {}
        });
        paths
    }

    /// Lets `visit` read or rewrite the path in every reference to the file of an image, a model or another effect.
    ///
    /// A file is visited once for each reference to it. The paths inside a nested effect's own file are not visited.
    pub fn for_each_path(&mut self, visit: impl FnMut(&mut String)) {
        for_each_path(self, visit);
    }

    /// Makes what names the point input `old` name `new`. Where only a name can stand, a fixed place leaves none.
    #[doc(hidden)]
    pub fn repoint_input(&mut self, old: &str, new: &Point) {
        walk_mut(self, &mut |_, field, slot| match (slot, new) {
            (SlotMut::Point(point), _) if matches!(&**point, Point::Input(name) if name == old) => {
                point.clone_from(new);
            }
            (SlotMut::Text(name), Point::Input(new)) if field.role == Role::Point && *name == old => {
                name.clone_from(new);
            }
            (SlotMut::Optional(optional), Point::At(_))
                if field.role == Role::Point
                    && optional.get().is_some_and(|name| name.equals(&old.to_owned())) =>
            {
                optional.clear();
            }
            _ => {}
        });
    }

    fn repoint(&mut self, role: Role, old: &str, new: &str) {
        walk_mut(self, &mut |_, field, slot| match slot {
            SlotMut::Text(name) if field.role == role && *name == old => new.clone_into(name),
            _ => {}
        });
    }
}

/// [`Effect::for_each_path`], for any part of an effect.
#[doc(hidden)]
pub fn for_each_path(record: &mut dyn Record, mut visit: impl FnMut(&mut String)) {
    walk_mut(record, &mut |_, field, slot| match slot {
        SlotMut::Texture(Texture::File(path)) => visit(path),
        SlotMut::Text(path) if field.role.is_file() && !path.is_empty() => visit(path),
        _ => {}
    });
}

/// Whether an `affects` list takes in the emitter with this name.
#[doc(hidden)]
pub fn affects(list: Option<&[String]>, emitter: &str) -> bool {
    list.is_none_or(|names| names.iter().any(|name| name == emitter))
}

/// `wanted` if it is not taken, or else with the first number from 2 on that is not, in place of any that it ends in.
#[doc(hidden)]
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem =
        wanted.rsplit_once(' ').filter(|(_, n)| n.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    let numbered = (2..u32::MAX).map(|number| format!("{stem} {number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
