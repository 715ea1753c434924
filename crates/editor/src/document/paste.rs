//! Putting snippets and whole effects into an effect.

use std::path::Path;

use sparkloom_core::model::{ColorTrack, Easing, Group, Keys, RandomVector, Track, unused_name};
use sparkloom_core::param::{self, FieldPath, Param, Slot, SlotMut, Value};
use sparkloom_core::{Effect, Snippet, transform};

use super::copy::drop_loose_references;
use super::{Part, Tree, count_parts, paths, points, set_field};

/// Settings go to each of `parts`: into `field` if one is given, and otherwise where they came from. Parts are
/// added, and are then what is to be selected.
pub(super) fn paste(
    effect: &mut Effect,
    mut snippet: Snippet,
    (parts, field): (&[Part], Option<&FieldPath>),
    folder: &Path,
) -> Result<Option<Vec<Part>>, String> {
    paths::rebase(&mut snippet, folder, folder);
    let space = snippet.space.unwrap_or(effect.space);
    if let Some(other) = snippet.effect.take_if(|_| snippet.fields.is_empty()) {
        return Ok(Some(add_parts(effect, Effect { space, ..other })));
    }
    let before = effect.clone();
    transform::convert(&mut snippet, space, effect.space);
    effect.adopt_textures(std::mem::take(&mut snippet.textures), &mut snippet);
    let values = values_of(&snippet);
    let mut is_taken = false;
    for part in parts {
        let record = part.record_mut(effect);
        if let Some(keys) = &snippet.curve {
            let field = field.ok_or("to paste a curve, right-click a setting and choose Paste")?;
            is_taken |= param::get_mut(record, field)
                .is_some_and(|own| set_curve(own.slot_mut(), keys, &snippet.tangents));
        }
        for (own, value) in &values {
            let field = field.filter(|_| values.len() == 1).unwrap_or(own);
            is_taken |= param::get_mut(record, field).is_some_and(|own| convert_into(own, value.get()));
        }
    }
    if !is_taken {
        return Err("the clipboard's contents are the wrong kind for this setting or part".to_owned());
    }
    // A snippet of one setting has the textures of all that is around that setting.
    let used: Vec<_> = parts.iter().flat_map(|part| effect.textures_for(part.record(effect))).collect();
    effect.textures.retain(|own| before.texture_index(&own.name).is_some() || used.contains(own));
    set_field::follow_edit(effect, &before);
    Ok(None)
}

/// Adds all the parts of another effect, in one new group that is named after it.
pub(super) fn add_as_group(effect: &mut Effect, mut other: Effect) -> Vec<Part> {
    let wanted = if other.name.is_empty() { "group".to_owned() } else { other.name.to_lowercase() };
    let name = unused_name(&wanted, |name| other.has_group(name));
    for group in other.memberships() {
        group.get_or_insert_with(|| name.clone());
    }
    other.groups.insert(0, Group { name, kill_bounds: other.kill_bounds.take(), ..Group::default() });
    let group = Part::Group(effect.groups.len());
    transform::merge(effect, other);
    vec![group]
}

fn add_parts(effect: &mut Effect, mut other: Effect) -> Vec<Part> {
    drop_loose_references(&mut other, effect);
    let counts = Part::LISTS.map(|list| list.siblings(effect));
    let is_new = |part: &Part| part.index() >= part.list_index().map(|list| counts[list]);
    let has_emitters = !other.emitters.is_empty();
    // A point of the same name is the same point.
    other.inputs.retain(|input| {
        effect.input_index(&input.name).is_none_or(|own| effect.inputs[own].kind != input.kind)
    });
    transform::merge(effect, other);
    points::add_named_inputs(effect, None);
    let added: Vec<_> = Part::all(effect).filter(is_new).collect();
    let mut roots = Tree::of(effect).outermost(&added);
    if has_emitters {
        roots.retain(|part| matches!(part, Part::Emitter(_) | Part::Group(_)));
        return roots;
    }
    // Merging has them act on the emitters that came with them, which is none.
    for part in added {
        match part {
            Part::Force(index) => drop(effect.forces[index].affects.take_if(|names| names.is_empty())),
            Part::Collider(index) => drop(effect.colliders[index].affects.take_if(|names| names.is_empty())),
            _ => {}
        }
    }
    roots
}

/// A snippet's settings, each with the path from its part down at which it belongs.
fn values_of(snippet: &Snippet) -> Vec<(FieldPath, Value)> {
    let named = [
        ("color", snippet.gradient.clone().map(Value::new)),
        ("look", snippet.material.clone().map(Value::new)),
        ("look.texture", snippet.texture.clone().map(Value::new)),
    ];
    let named = named.into_iter().filter_map(|(path, value)| FieldPath::parse(path).zip(value));
    let listed = snippet.fields.iter().filter_map(|path| {
        let path = FieldPath::parse(path)?;
        Some((Part::holding(&path).1, param::get(snippet.effect.as_ref()?, &path)?.to_value()))
    });
    named.chain(listed).collect()
}

fn set_curve(slot: SlotMut<'_>, keys: &Keys, tangents: &[[f64; 2]]) -> bool {
    match slot {
        SlotMut::Track(track) => (track.curve, track.tangents) = (Some(keys.clone()), tangents.to_vec()),
        SlotMut::Keys(own) => own.clone_from(keys),
        SlotMut::Easing(own) => *own = Easing::Keys(keys.clone()),
        SlotMut::Optional(optional) => return set_curve(optional.insert(), keys, tangents),
        _ => return false,
    }
    true
}

/// Gives a setting a value of its own type, or of one that is like it: a range takes a number, and a gradient a colour.
fn convert_into(own: &mut dyn Param, value: &dyn Param) -> bool {
    if own.assign(value) {
        return true;
    }
    let (track, colors) = match value.slot() {
        Slot::Optional(optional) => return optional.get().is_some_and(|value| convert_into(own, value)),
        Slot::Whole(whole) => (Some(Track::fixed(f64::from(*whole))), None),
        Slot::Number(number) => (Some(Track::fixed(*number)), None),
        Slot::Range(range) => (Some(Track::from(*range)), None),
        Slot::Track(track) => (Some(track.clone()), None),
        Slot::Rgb(color) => (None, Some(ColorTrack::fixed(*color))),
        Slot::Gradient(gradient) => (None, Some(ColorTrack::from(gradient))),
        Slot::ColorTrack(track) => (None, Some(track.clone())),
        _ => (None, None),
    };
    match (own.slot_mut(), value.slot(), track, colors) {
        (SlotMut::Optional(optional), ..) => {
            let was_absent = optional.get().is_none();
            optional.insert();
            let is_taken = optional.get_mut().is_some_and(|own| convert_into(own, value));
            if was_absent && !is_taken {
                optional.clear();
            }
            return is_taken;
        }
        (SlotMut::Whole(own), _, Some(track), _) => *own = track.start.mean().round() as u32,
        (SlotMut::Number(own), _, Some(track), _) => *own = track.start.mean(),
        (SlotMut::Range(own), _, Some(track), _) => *own = track.start,
        (SlotMut::Track(own), _, Some(track), _) => *own = track,
        (SlotMut::Rgb(own), .., Some(colors)) => *own = colors.mean().at(0.0),
        (SlotMut::Gradient(own), .., Some(colors)) => *own = colors.mean(),
        (SlotMut::ColorTrack(own), .., Some(colors)) => *own = colors,
        (SlotMut::RandomVector(own), Slot::Vector(vector), ..) => *own = RandomVector::from(*vector),
        (own, Slot::Keys(keys), ..) => return set_curve(own, keys, &[]),
        _ => return false,
    }
    true
}

/// What a snippet holds, in a word or two.
pub(crate) fn describe(snippet: &Snippet) -> String {
    let word = match (snippet, &snippet.fields[..]) {
        (Snippet { effect: Some(effect), .. }, []) => {
            let tree = Tree::of(effect);
            return count_parts(&tree.outermost(&Part::all(effect).collect::<Vec<_>>()));
        }
        (_, [only]) => only.rsplit('.').next().unwrap_or(only),
        (_, [_, ..]) => "section",
        (Snippet { curve: Some(_), .. }, _) => "curve",
        (Snippet { gradient: Some(_), .. }, _) => "gradient",
        (Snippet { material: Some(_), .. }, _) => "material",
        _ => "texture",
    };
    word.replace("color", "colour").replace('_', " ")
}
