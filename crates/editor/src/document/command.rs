//! Everything that can be done to an effect.

use std::path::{Path, PathBuf};

use sparkloom_core::Effect;
use sparkloom_core::model::{
    Collider, Emitter, Force, Group, ProceduralTexture, Space, Texture, unused_name,
};
use sparkloom_core::param::FieldPath;
use sparkloom_core::transform::{self, Scale};

use super::{Part, PartIds, SetField, adjust, paths, points};

/// One change to an effect. Parts that are named must exist.
pub(crate) enum Command {
    /// Swaps in an edited copy, under a name for the undo menu.
    Replace(String, Box<Effect>),
    /// Under a name for the undo menu.
    Set(String, SetField),
    AddEmitter(Box<Emitter>),
    AddForce(Box<Force>),
    AddCollider(Box<Collider>),
    AddGroup(Box<Group>),
    /// Adds a texture, and perhaps gives it to a texture field.
    AddTexture(Box<ProceduralTexture>, Option<FieldPath>),
    Duplicate(Part),
    Rename(Part, String),
    /// Moves a part to another index of its list.
    Reorder(Part, usize),
    Delete(Part),
    /// Adds an emitter from its JSON, which was written for an effect in this space and with these textures.
    Paste(String, Space, Vec<ProceduralTexture>),
    /// Adds all the parts of another effect.
    Merge(Box<Effect>),
    ScaleSize(f64),
    ScaleTime(f64),
    /// By degrees.
    ShiftHue(f64),
    /// Points every use of an image or a model at another file.
    Relink(String, PathBuf),
}

impl Command {
    /// Its name in the undo menu.
    pub(super) fn label(&self) -> String {
        let (verb, object) = match self {
            Self::Replace(label, _) | Self::Set(label, _) => return label.clone(),
            Self::AddEmitter(_) => ("add", "emitter"),
            Self::AddForce(_) => ("add", "force"),
            Self::AddCollider(_) => ("add", "collider"),
            Self::AddGroup(_) => ("add", "group"),
            Self::AddTexture(..) => ("add", "texture"),
            Self::Duplicate(part) => ("duplicate", part.noun()),
            Self::Rename(part, _) => ("rename", part.noun()),
            Self::Reorder(part, _) => ("reorder", part.noun()),
            Self::Delete(part) => ("delete", part.noun()),
            Self::Paste(..) => ("paste", "emitter"),
            Self::Merge(_) => ("add", "preset"),
            Self::ScaleSize(_) => ("scale", "size"),
            Self::ScaleTime(_) => ("scale", "time"),
            Self::ShiftHue(_) => ("shift", "hue"),
            Self::Relink(..) => ("choose", "file"),
        };
        format!("{verb} {object}")
    }

    /// Changes an effect whose file is in `folder`, and keeps the ids of its parts in step; those that it
    /// appends are left without. Gives the part to select, if that changes.
    pub(super) fn run(
        self,
        effect: &mut Effect,
        ids: &mut PartIds,
        folder: &Path,
    ) -> Result<Option<Part>, String> {
        match self {
            Self::AddEmitter(emitter) => return Ok(Some(add_emitter(effect, *emitter))),
            Self::AddForce(force) => {
                let part = Part::Force(push(&mut effect.forces, *force));
                return Ok(Some(make_unique(effect, part)));
            }
            Self::AddCollider(collider) => {
                let part = Part::Collider(push(&mut effect.colliders, *collider));
                return Ok(Some(make_unique(effect, part)));
            }
            Self::AddGroup(group) => {
                let name = unused_name(&group.name, |name| effect.has_group(name));
                return Ok(Some(Part::Group(push(&mut effect.groups, Group { name, ..*group }))));
            }
            Self::AddTexture(texture, field) => {
                return add_texture(effect, ids, *texture, field.as_ref()).map(Some);
            }
            Self::Duplicate(part) => return Ok(Some(duplicate(effect, ids, part))),
            Self::Reorder(part, to) => return Ok(Some(reorder(effect, ids, part, to))),
            Self::Delete(part) => return Ok(Some(delete(effect, ids, part))),
            Self::Paste(json, space, textures) => {
                return paste(effect, &json, space, textures, folder).map(Some);
            }
            Self::Merge(other) => {
                let first = Part::Emitter(effect.emitters.len());
                transform::merge(effect, *other);
                return Ok(Some(first));
            }
            Self::Replace(_, edited) => ids.rematch(&std::mem::replace(effect, *edited), effect),
            Self::Set(_, setting) => {
                // A field of the effect itself may be a whole list of parts.
                let before = setting.parts.contains(&Part::Effect).then(|| effect.clone());
                setting.apply(effect).map_err(|error| error.to_string())?;
                if let Some(before) = before {
                    ids.rematch(&before, effect);
                }
            }
            Self::Rename(part, name) => rename(effect, part, name.trim()),
            Self::ScaleSize(factor) => Scale::size(factor).rounded().apply_to_effect(effect),
            Self::ScaleTime(factor) => Scale::time(factor).rounded().apply_to_effect(effect),
            Self::ShiftHue(degrees) => adjust::shift_hue(effect, degrees),
            Self::Relink(old, file) => effect.for_each_path(|path| {
                if *path == old {
                    *path = paths::reference(&file, folder);
                }
            }),
        }
        Ok(None)
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

fn add_emitter(effect: &mut Effect, mut emitter: Emitter) -> Part {
    emitter.name = effect.unused_emitter_name(&emitter.name);
    let part = Part::Emitter(push(&mut effect.emitters, emitter));
    points::add_named_inputs(effect, None);
    make_unique(effect, part)
}

fn add_texture(
    effect: &mut Effect,
    ids: &mut PartIds,
    mut texture: ProceduralTexture,
    field: Option<&FieldPath>,
) -> Result<Part, String> {
    texture.name = effect.unused_texture_name(&texture.name);
    let mut index = effect.textures.len();
    if let Some(field) = field {
        let setting = SetField::texture(effect, field, Texture::Procedural(texture.name.clone()));
        setting.apply(effect).map_err(|error| error.to_string())?;
        // A layer can only use a texture that comes before its own.
        if let (Part::Texture(user), _) = Part::holding(field) {
            index = user;
        }
    }
    effect.textures.insert(index, texture);
    ids.insert(Part::Texture(index));
    Ok(Part::Texture(index))
}

/// Keeps a new part from being taken for another.
fn make_unique(effect: &mut Effect, part: Part) -> Part {
    match part {
        Part::Emitter(index) => transform::make_seed_unique(effect, index),
        Part::Force(index) => transform::make_force_name_unique(effect, index),
        Part::Collider(index) => transform::make_collider_name_unique(effect, index),
        Part::Effect | Part::Group(_) | Part::Texture(_) => {}
    }
    part
}

fn duplicate(effect: &mut Effect, ids: &mut PartIds, part: Part) -> Part {
    match part {
        Part::Effect => {}
        Part::Emitter(index) => {
            let original = effect.emitters[index].clone();
            let name = effect.unused_emitter_name(&original.name);
            for names in effect.affects_lists().flatten().filter(|names| names.contains(&original.name)) {
                names.push(name.clone());
            }
            effect.emitters.insert(index + 1, Emitter { name, ..original });
        }
        Part::Force(index) => effect.forces.insert(index + 1, effect.forces[index].clone()),
        Part::Collider(index) => effect.colliders.insert(index + 1, effect.colliders[index].clone()),
        Part::Group(index) => {
            let name = unused_name(&effect.groups[index].name, |name| effect.has_group(name));
            effect.groups.insert(index + 1, Group { name, ..effect.groups[index].clone() });
        }
        Part::Texture(index) => {
            let name = effect.unused_texture_name(&effect.textures[index].name);
            effect.textures.insert(index + 1, ProceduralTexture { name, ..effect.textures[index].clone() });
        }
    }
    let copy = part.sibling(part.index().unwrap_or(0) + 1);
    ids.insert(copy);
    make_unique(effect, copy)
}

fn rename(effect: &mut Effect, part: Part, name: &str) {
    match part {
        Part::Effect => name.clone_into(&mut effect.name),
        Part::Emitter(index) => effect.rename_emitter(index, name),
        Part::Force(index) => name.clone_into(&mut effect.forces[index].name),
        Part::Collider(index) => name.clone_into(&mut effect.colliders[index].name),
        Part::Group(index) => effect.rename_group(index, name),
        Part::Texture(index) => effect.rename_texture(index, name),
    }
}

fn reorder(effect: &mut Effect, ids: &mut PartIds, part: Part, to: usize) -> Part {
    fn shift<T>(list: &mut Vec<T>, from: usize, to: usize) {
        let item = list.remove(from);
        list.insert(to, item);
    }
    let to = to.min(part.siblings(effect) - 1);
    match part {
        Part::Effect => {}
        Part::Emitter(from) => shift(&mut effect.emitters, from, to),
        Part::Force(from) => shift(&mut effect.forces, from, to),
        Part::Collider(from) => shift(&mut effect.colliders, from, to),
        Part::Group(from) => shift(&mut effect.groups, from, to),
        Part::Texture(from) => shift(&mut effect.textures, from, to),
    }
    ids.reorder(part, to);
    part.sibling(to)
}

fn delete(effect: &mut Effect, ids: &mut PartIds, part: Part) -> Part {
    match part {
        Part::Effect => {}
        Part::Emitter(index) => drop(effect.remove_emitter(index)),
        Part::Force(index) => drop(effect.forces.remove(index)),
        Part::Collider(index) => drop(effect.colliders.remove(index)),
        Part::Group(index) => effect.remove_group(index),
        Part::Texture(index) => effect.remove_texture(index),
    }
    ids.remove(part);
    let last = part.siblings(effect).checked_sub(1);
    last.zip(part.index()).map_or(Part::first_of(effect), |(last, index)| part.sibling(index.min(last)))
}

fn paste(
    effect: &mut Effect,
    json: &str,
    space: Space,
    mut textures: Vec<ProceduralTexture>,
    folder: &Path,
) -> Result<Part, String> {
    let mut emitter = Emitter::from_json(json)
        .map_err(|problem| format!("the clipboard does not hold an emitter: {problem}"))?;
    if emitter == (Emitter { unknown: emitter.unknown.clone(), ..Emitter::default() }) {
        return Err("the clipboard does not hold an emitter".to_owned());
    }
    emitter.children.retain(|link| match &link.group {
        Some(group) => effect.has_group(group),
        None => effect.emitter_index(&link.emitter).is_some(),
    });
    emitter.group.take_if(|group| !effect.has_group(group));
    transform::convert(&mut emitter, space, effect.space);
    paths::rebase(&mut emitter, folder, folder);
    for texture in &mut textures {
        paths::rebase(texture, folder, folder);
    }
    effect.adopt_textures(textures, &mut emitter);
    Ok(add_emitter(effect, emitter))
}
