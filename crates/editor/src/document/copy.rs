//! Making snippets of a document's parts and settings, for the clipboard and the library.
//!
//! A snippet's paths are absolute, so that any effect can take it.

use std::path::Path;

use sparkloom_core::model::{Emitter, InputKind};
use sparkloom_core::param::{self, FieldPath, Step, walk};
use sparkloom_core::{Effect, Snippet, nested};

use super::{Document, Part, paths};

impl Document {
    /// Parts, with all that they need to play: their members, sub-emitters, sub-effects, points and textures.
    pub(crate) fn copy_parts(&self, parts: &[Part]) -> Snippet {
        self.finish_copy(Snippet {
            effect: Some(self.effect_of(&self.with_dependants(parts))),
            ..Snippet::default()
        })
    }

    fn effect_of(&self, parts: &[Part]) -> Effect {
        let effect = self.effect();
        let mut copy = Effect { space: effect.space, ..Effect::default() };
        for part in Part::all(effect).filter(|part| parts.contains(part)) {
            add_part(&mut copy, effect, part);
        }
        let is_copied = |group: &Option<String>| group.as_ref().is_some_and(|group| copy.has_group(group));
        copy.cues = effect.cues.iter().filter(|cue| is_copied(&cue.group)).cloned().collect();
        let mut points = Vec::new();
        walk(&copy, &mut |_, field, slot| points.extend(slot.point_input(field).cloned()));
        let inputs = effect.inputs.iter().filter(|input| matches!(input.kind, InputKind::Point(_)));
        copy.inputs = inputs.filter(|input| points.contains(&input.name)).cloned().collect();
        let used = effect.textures_for(&copy);
        let own = effect
            .textures
            .iter()
            .filter(|texture| used.contains(texture) || copy.textures.contains(texture));
        copy.textures = own.cloned().collect();
        copy
    }

    /// [`Self::copy_parts`], to stand alone and look as they do here: with the forces and colliders that act on them,
    /// and with the contents of any effect files that they play.
    pub(crate) fn copy_whole(&self, parts: &[Part]) -> Result<Snippet, String> {
        let (effect, mut parts) = (self.effect(), self.with_dependants(parts));
        let emitter =
            |part: &Part| if let Part::Emitter(index) = *part { Some(&effect.emitters[index]) } else { None };
        let emitters: Vec<&Emitter> = parts.iter().filter_map(emitter).collect();
        let forces = (0..).map(Part::Force).zip(effect.forces.iter().map(|force| &force.affects));
        let colliders =
            (0..).map(Part::Collider).zip(effect.colliders.iter().map(|collider| &collider.affects));
        let acting = forces.chain(colliders).filter(|(part, affects)| {
            emitters.iter().any(|emitter| effect.acts_on(affects.as_deref(), part.group(effect), emitter))
        });
        parts.extend(acting.map(|(part, _)| part));
        let mut copy = self.effect_of(&parts);
        for group in 0..copy.groups.len() {
            if copy.groups[group].effect.is_some() {
                nested::make_plain(&mut copy, group, self.images()).map_err(|problem| problem.message)?;
            }
        }
        Ok(self.finish_copy(Snippet { effect: Some(copy), ..Snippet::default() }))
    }

    /// Some settings of a part, by their paths from it down.
    pub(crate) fn copy_fields(&self, part: Part, fields: &[FieldPath]) -> Snippet {
        let (effect, own) = (self.effect(), part.sibling(0));
        let mut copy = Effect::default();
        if part == Part::Effect {
            copy.clone_from(effect);
        }
        add_part(&mut copy, effect, part);
        let record = own.record_mut(&mut copy);
        for key in record.fields().into_iter().map(|field| field.key) {
            let is_wanted = fields.iter().any(|path| path.steps().first() == Some(&Step::from(key)));
            // A kind holds the fields that are its own.
            if !is_wanted && key != param::KIND_KEY {
                record.reset(key);
            }
        }
        let fields = fields.iter().map(|path| own.path().concat(path).to_string()).collect();
        self.finish_copy(Snippet {
            fields,
            textures: effect.textures_for(&copy),
            effect: Some(copy),
            ..Snippet::default()
        })
    }

    /// A snippet of a material or a texture of this effect, with the procedural textures that it names.
    pub(crate) fn copy_value(&self, snippet: Snippet) -> Snippet {
        self.finish_copy(Snippet { textures: self.effect().textures_for(&snippet), ..snippet })
    }

    fn finish_copy(&self, mut snippet: Snippet) -> Snippet {
        paths::rebase(&mut snippet, self.folder(), Path::new(""));
        Snippet { space: Some(self.effect().space), ..snippet }
    }

    fn with_dependants(&self, parts: &[Part]) -> Vec<Part> {
        let (effect, mut found, mut next) = (self.effect(), self.tree().with_members(parts), 0);
        while let Some(&part) = found.get(next) {
            let group = |name: &Option<String>| effect.group_index(name.as_ref()?).map(Part::Group);
            let named: Vec<_> = match part {
                Part::Emitter(index) => (effect.emitters[index].children.iter())
                    .filter_map(|link| {
                        group(&link.group).or(effect.emitter_index(&link.emitter).map(Part::Emitter))
                    })
                    .collect(),
                Part::Group(index) => {
                    effect.groups[index].path.iter().filter_map(|path| group(&path.then)).collect()
                }
                _ => Vec::new(),
            };
            for part in self.tree().with_members(&named) {
                found.extend((!found.contains(&part)).then_some(part));
            }
            next += 1;
        }
        found
    }
}

fn add_part(copy: &mut Effect, effect: &Effect, part: Part) {
    match part {
        Part::Effect => {}
        Part::Emitter(index) => copy.emitters.push(effect.emitters[index].clone()),
        Part::Force(index) => copy.forces.push(effect.forces[index].clone()),
        Part::Collider(index) => copy.colliders.push(effect.colliders[index].clone()),
        Part::Group(index) => copy.groups.push(effect.groups[index].clone()),
        Part::Texture(index) => copy.textures.push(effect.textures[index].clone()),
    }
}

/// Drops what some parts say of groups and emitters that are neither among them nor in `host`.
pub(crate) fn drop_loose_references(parts: &mut Effect, host: &Effect) {
    let own = parts.clone();
    let has_group = |name: &String| own.has_group(name) || host.has_group(name);
    for group in parts.memberships() {
        group.take_if(|name| !has_group(name));
    }
    for path in parts.groups.iter_mut().filter_map(|group| group.path.as_mut()) {
        path.then.take_if(|name| !has_group(name));
    }
    let has_emitter = |name: &String| own.emitter_index(name).or(host.emitter_index(name)).is_some();
    for emitter in &mut parts.emitters {
        emitter.children.retain(|link| link.group.as_ref().map_or(has_emitter(&link.emitter), has_group));
    }
    // A force that comes with emitters acts on those alone.
    let is_kept = |name: &String| {
        if own.emitters.is_empty() { has_emitter(name) } else { own.emitter_index(name).is_some() }
    };
    for list in parts.affects_lists() {
        list.take_if(|names| {
            names.retain(is_kept);
            names.is_empty() && own.emitters.is_empty()
        });
    }
}
