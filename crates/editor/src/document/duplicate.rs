//! Duplicating parts.

use sparkloom_core::model::{Cue, Emitter, Group, ProceduralTexture, unused_name};
use sparkloom_core::param::{Role, SlotMut, walk_mut};
use sparkloom_core::{Effect, transform};

use super::arrange::Arrangement;
use super::{Part, Tree};

impl Arrangement<'_> {
    /// The copies follow the last of their originals, and refer to each other as the originals do.
    pub(super) fn duplicate(&mut self, parts: &[Part]) -> Vec<Part> {
        let originals = Tree::of(self.effect).with_members(parts);
        let mut copies = Vec::new();
        for list in Part::LISTS {
            let own = originals.iter().filter(|part| part.sibling(0) == list).filter_map(|part| part.index());
            let mut indices: Vec<_> = own.collect();
            indices.sort_unstable();
            let first = indices.last().map_or(0, |last| last + 1);
            copies.extend(
                (first..)
                    .zip(indices)
                    .map(|(to, from)| (list.sibling(from), self.insert_copy(list, from, to))),
            );
        }
        let names = |(original, copy): &(Part, Part)| {
            let role = match copy {
                Part::Emitter(_) => Role::Emitter,
                Part::Group(_) => Role::Group,
                _ => return None,
            };
            Some((role, original.name(self.effect).to_owned(), copy.name(self.effect).to_owned()))
        };
        let renames: Vec<_> = copies.iter().filter_map(names).collect();
        for (_, copy) in &copies {
            walk_mut(copy.record_mut(self.effect), &mut |_, field, slot| {
                if let SlotMut::Text(name) = slot
                    && let Some((.., new)) =
                        renames.iter().find(|(role, old, _)| *role == field.role && old == *name)
                {
                    name.clone_from(new);
                }
            });
        }
        self.share_influences(&renames, &originals);
        parts
            .iter()
            .filter_map(|part| Some(copies.iter().find(|(original, _)| original == part)?.1))
            .collect()
    }

    /// What acted on an emitter acts on its copy, unless that was copied too. A group's cues are copied.
    fn share_influences(&mut self, renames: &[(Role, String, String)], originals: &[Part]) {
        let effect = &mut *self.effect;
        for (role, old, new) in renames {
            if *role == Role::Group {
                let own = effect.cues.iter().filter(|cue| cue.group.as_ref() == Some(old));
                let copies: Vec<_> = own.map(|cue| Cue { group: Some(new.clone()), ..cue.clone() }).collect();
                effect.cues.extend(copies);
                continue;
            }
            // The order in which `affects_lists` gives them.
            let owners = ((0..effect.forces.len()).map(Part::Force))
                .chain((0..effect.colliders.len()).map(Part::Collider))
                .chain(std::iter::repeat(Part::Effect));
            for (list, _) in
                effect.affects_lists().zip(owners).filter(|(_, owner)| !originals.contains(owner))
            {
                list.iter_mut().filter(|names| names.contains(old)).for_each(|names| names.push(new.clone()));
            }
        }
    }

    fn insert_copy(&mut self, list: Part, from: usize, to: usize) -> Part {
        let effect = &mut *self.effect;
        match list {
            Part::Effect => {}
            Part::Emitter(_) => {
                let name = effect.unused_emitter_name(&effect.emitters[from].name);
                effect.emitters.insert(to, Emitter { name, ..effect.emitters[from].clone() });
            }
            Part::Force(_) => effect.forces.insert(to, effect.forces[from].clone()),
            Part::Collider(_) => effect.colliders.insert(to, effect.colliders[from].clone()),
            Part::Group(_) => {
                let name = unused_name(&effect.groups[from].name, |name| effect.has_group(name));
                effect.groups.insert(to, Group { name, ..effect.groups[from].clone() });
            }
            Part::Texture(_) => {
                let name = effect.unused_texture_name(&effect.textures[from].name);
                effect.textures.insert(to, ProceduralTexture { name, ..effect.textures[from].clone() });
            }
        }
        self.ids.insert(list.sibling(to));
        make_unique(effect, list.sibling(to))
    }
}

/// Keeps a new part from being taken for another.
pub(super) fn make_unique(effect: &mut Effect, part: Part) -> Part {
    match part {
        Part::Emitter(index) => transform::make_seed_unique(effect, index),
        Part::Force(index) => transform::make_force_name_unique(effect, index),
        Part::Collider(index) => transform::make_collider_name_unique(effect, index),
        Part::Effect | Part::Group(_) | Part::Texture(_) => {}
    }
    part
}
