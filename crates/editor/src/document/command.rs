//! Everything that can be done to an effect.

use std::path::{Path, PathBuf};

use sparkloom_core::model::{Collider, Cue, Emitter, Force, Group, ProceduralTexture, Texture, unused_name};
use sparkloom_core::param::FieldPath;
use sparkloom_core::transform::Scale;
use sparkloom_core::{Effect, Snippet};

use super::arrange::Arrangement;
use super::duplicate::make_unique;
use super::{Destination, Part, PartIds, SetField, adjust, count_parts, paste, paths, points, timing};

/// One change to an effect. Parts that are named must exist.
pub(crate) enum Command {
    /// Swaps in an edited copy, under a name for the undo menu.
    Replace(String, Box<Effect>),
    /// Under a name for the undo menu.
    Set(String, SetField),
    /// With the procedural textures that it uses.
    AddEmitter(Box<Emitter>, Vec<ProceduralTexture>),
    AddForce(Box<Force>),
    AddCollider(Box<Collider>),
    AddGroup(Box<Group>),
    /// Adds a texture, and gives it to each of these texture fields.
    AddTexture(Box<ProceduralTexture>, Vec<FieldPath>),
    /// To the group at this index.
    AddCue(usize),
    Duplicate(Vec<Part>),
    Rename(Part, String),
    Move(Vec<Part>, Destination),
    Group(Vec<Part>),
    Ungroup(Vec<Part>),
    Delete(Vec<Part>),
    /// Adds a snippet's parts, or gives its settings to these parts: to one field of each, or else to the fields
    /// that they came from.
    Paste(Box<Snippet>, Vec<Part>, Option<FieldPath>),
    /// Adds all the parts of another effect, as one group.
    Merge(Box<Effect>),
    ScaleSize(f64),
    ScaleTime(f64),
    /// Multiplies the width and the height of these emitters' particles.
    ScaleParticles(Vec<Part>, f64),
    /// Moves emitters and groups through time, by seconds.
    Shift(Vec<Part>, f64),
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
            Self::AddEmitter(..) => ("add", "emitter"),
            Self::AddForce(_) => ("add", "force"),
            Self::AddCollider(_) => ("add", "collider"),
            Self::AddGroup(_) => ("add", "group"),
            Self::AddTexture(..) => ("add", "texture"),
            Self::AddCue(_) => ("add", "cue"),
            Self::Shift(..) => ("change", "timing"),
            Self::Duplicate(parts) => return format!("duplicate {}", count_parts(parts)),
            Self::Rename(part, _) => ("rename", part.noun()),
            Self::Move(parts, _) => return format!("move {}", count_parts(parts)),
            Self::Group(parts) => return format!("group {}", count_parts(parts)),
            Self::Ungroup(_) => return "ungroup".to_owned(),
            Self::Delete(parts) => return format!("delete {}", count_parts(parts)),
            Self::Paste(snippet, ..) => return format!("paste {}", paste::describe(snippet)),
            Self::Merge(other) if !other.name.is_empty() => ("add", other.name.as_str()),
            Self::Merge(_) => ("add", "effect"),
            Self::ScaleSize(_) => ("scale", "size"),
            Self::ScaleParticles(..) => ("scale", "sizes"),
            Self::ScaleTime(_) => ("scale", "time"),
            Self::ShiftHue(_) => ("shift", "hue"),
            Self::Relink(..) => ("choose", "file"),
        };
        format!("{verb} {object}")
    }

    /// Changes an effect whose file is in `folder`, and keeps the ids of its parts in step; those that it
    /// appends are left without. Gives the parts to select, if that changes.
    pub(super) fn run(
        self,
        effect: &mut Effect,
        ids: &mut PartIds,
        folder: &Path,
    ) -> Result<Option<Vec<Part>>, String> {
        let only = |part| Ok(Some(vec![part]));
        match self {
            Self::AddEmitter(emitter, textures) => return only(add_emitter(effect, *emitter, textures)),
            Self::AddForce(force) => {
                let part = Part::Force(push(&mut effect.forces, *force));
                return only(make_unique(effect, part));
            }
            Self::AddCollider(collider) => {
                let part = Part::Collider(push(&mut effect.colliders, *collider));
                return only(make_unique(effect, part));
            }
            Self::AddGroup(group) => {
                let name = unused_name(&group.name, |name| effect.has_group(name));
                return only(Part::Group(push(&mut effect.groups, Group { name, ..*group })));
            }
            Self::AddTexture(texture, fields) => return only(add_texture(effect, ids, *texture, &fields)?),
            Self::AddCue(group) => {
                let name = effect.groups[group].name.clone();
                effect.cues.push(Cue { name: name.clone(), group: Some(name), ..Cue::default() });
                return only(Part::Effect);
            }
            Self::Duplicate(parts) => return Ok(Some(Arrangement { effect, ids }.duplicate(&parts))),
            Self::Move(parts, to) => return Arrangement { effect, ids }.move_to(&parts, to).map(Some),
            Self::Group(parts) => return Arrangement { effect, ids }.group(&parts).map(Some),
            Self::Ungroup(parts) => return Arrangement { effect, ids }.ungroup(&parts).map(Some),
            Self::Delete(parts) => return Ok(Some(Arrangement { effect, ids }.delete(&parts))),
            Self::Paste(snippet, parts, field) => {
                return paste::paste(effect, *snippet, (&parts, field.as_ref()), folder);
            }
            Self::Merge(other) => return Ok(Some(paste::add_as_group(effect, *other))),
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
            Self::ScaleParticles(parts, factor) => adjust::scale_particles(effect, &parts, factor),
            Self::ScaleTime(factor) => Scale::time(factor).rounded().apply_to_effect(effect),
            Self::Shift(parts, seconds) => timing::shift(effect, &parts, seconds),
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

fn add_emitter(effect: &mut Effect, mut emitter: Emitter, textures: Vec<ProceduralTexture>) -> Part {
    effect.adopt_textures(textures, &mut emitter);
    emitter.name = effect.unused_emitter_name(&emitter.name);
    let part = Part::Emitter(push(&mut effect.emitters, emitter));
    points::add_named_inputs(effect, None);
    make_unique(effect, part)
}

fn add_texture(
    effect: &mut Effect,
    ids: &mut PartIds,
    mut texture: ProceduralTexture,
    fields: &[FieldPath],
) -> Result<Part, String> {
    texture.name = effect.unused_texture_name(&texture.name);
    let mut index = effect.textures.len();
    for field in fields {
        let setting = SetField::texture(effect, field, Texture::Procedural(texture.name.clone()));
        setting.apply(effect).map_err(|error| error.to_string())?;
        // A layer can only use a texture that comes before its own.
        if let (Part::Texture(user), _) = Part::holding(field) {
            index = index.min(user);
        }
    }
    effect.textures.insert(index, texture);
    ids.insert(Part::Texture(index));
    Ok(Part::Texture(index))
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
