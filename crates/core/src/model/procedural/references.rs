//! Edits to an effect's list of textures that keep every reference to them whole.

use std::collections::{BTreeMap, BTreeSet};

use super::ProceduralTexture;
use crate::model::{Effect, Texture, unused_name};
use crate::param::{Param, Record, Slot, SlotMut, walk, walk_mut};

impl Effect {
    /// Where the procedural texture with this name is in `textures`.
    #[doc(hidden)]
    pub fn texture_index(&self, name: &str) -> Option<usize> {
        self.textures.iter().position(|texture| texture.name == name)
    }

    /// [`unused_name`] among its textures.
    #[doc(hidden)]
    pub fn unused_texture_name(&self, wanted: &str) -> String {
        unused_name(wanted, |name| self.texture_index(name).is_some())
    }

    /// Renames a texture and every reference to it.
    #[doc(hidden)]
    pub fn rename_texture(&mut self, index: usize, name: &str) {
        let Some(texture) = self.textures.get_mut(index) else { return };
        let old = std::mem::replace(&mut texture.name, name.to_owned());
        repoint(self, &BTreeMap::from([(old, name.to_owned())]));
    }

    /// Removes a texture. Each field that named it goes back to its default.
    #[doc(hidden)]
    pub fn remove_texture(&mut self, index: usize) {
        if index < self.textures.len() {
            let removed = self.textures.remove(index);
            reset_references(self, &|name| name == removed.name);
        }
    }

    /// The textures that a part needs, directly or through their layers, in the effect's order.
    #[doc(hidden)]
    pub fn textures_for(&self, part: &dyn Record) -> Vec<ProceduralTexture> {
        let (mut names, mut needed) = (references(part), Vec::new());
        // A layer names only earlier textures, so one pass from the last finds them all.
        for texture in self.textures.iter().rev() {
            if names.contains(&texture.name) {
                names.extend(references(texture));
                needed.insert(0, texture.clone());
            }
        }
        needed
    }

    /// The names of the textures that its particles are drawn with, each once.
    #[doc(hidden)]
    pub fn procedural_sprites(&self) -> impl Iterator<Item = &String> {
        self.textures.iter().map(|texture| &texture.name).filter(|&name| {
            let mut emitters = self.emitters.iter().filter(|emitter| emitter.beam.is_none());
            emitters.any(|emitter| matches!(&emitter.look.texture, Texture::Procedural(own) if own == name))
        })
    }

    /// Takes in the textures that `newcomer`, a part of another effect, had there, and points it at them.
    ///
    /// One that this effect already has is not added again, and one whose name is taken gets a new one. A field
    /// that names a texture which neither effect has goes back to its default.
    #[doc(hidden)]
    pub fn adopt_textures(&mut self, textures: Vec<ProceduralTexture>, newcomer: &mut dyn Record) {
        let mut new_names = BTreeMap::new();
        for mut texture in textures {
            repoint(&mut texture, &new_names);
            let twins = self
                .textures
                .iter()
                .filter(|own| ProceduralTexture { name: own.name.clone(), ..texture.clone() } == **own);
            let twin = twins.min_by_key(|own| own.name != texture.name).map(|own| own.name.clone());
            let name = twin.unwrap_or_else(|| {
                let name = self.unused_texture_name(&texture.name);
                self.textures.push(ProceduralTexture { name: name.clone(), ..texture.clone() });
                name
            });
            new_names.insert(texture.name, name);
        }
        repoint(newcomer, &new_names);
        reset_references(newcomer, &|name| self.texture_index(name).is_none());
    }
}

/// The names of the procedural textures that a record uses.
fn references(record: &dyn Record) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    walk(record, &mut |_, _, slot| {
        if let Slot::Texture(Texture::Procedural(name)) = slot {
            names.insert(name.clone());
        }
    });
    names
}

fn repoint(record: &mut dyn Record, new_names: &BTreeMap<String, String>) {
    walk_mut(record, &mut |_, _, slot| {
        if let SlotMut::Texture(Texture::Procedural(name)) = slot
            && let Some(new) = new_names.get(name)
        {
            name.clone_from(new);
        }
    });
}

/// Only the record that holds a field knows its default, so this visits records and not textures.
fn reset_references(root: &mut dyn Record, is_gone: &dyn Fn(&str) -> bool) {
    let reset = |record: &mut dyn Record| {
        for field in record.fields() {
            if record.get(field.key).and_then(procedural_name).is_some_and(is_gone) {
                record.reset(field.key);
            }
        }
    };
    reset(root);
    walk_mut(root, &mut |_, _, slot| {
        if let SlotMut::Record(record) = slot {
            reset(*record);
        }
    });
}

fn procedural_name(param: &dyn Param) -> Option<&str> {
    match param.slot() {
        Slot::Texture(Texture::Procedural(name)) => Some(name),
        Slot::Optional(optional) => procedural_name(optional.get()?),
        _ => None,
    }
}
