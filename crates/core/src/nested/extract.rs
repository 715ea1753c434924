//! Making a group's contents into an effect of their own.

use super::inline::{rename_parts, shift_keys};
use crate::model::{Effect, Input, InputKind, InputSetting, InputSettingKind, Point, PointSetting, affects};
use crate::param::{FieldPath, walk};
use crate::{Backend, Problem};

/// Takes all that is inside a group out of an effect, and has the group play the file at `path` in its place. Gives
/// the effect for that file, whose paths are still relative to the outer one.
///
/// It is refused, with nothing changed, if a link or a path joins what is inside the group to what is outside it.
pub fn extract(effect: &mut Effect, index: usize, path: &str) -> Result<Effect, Problem> {
    let group = effect.groups[index].clone();
    let refused = |message: String| Problem::new(&FieldPath::item("groups", index), message);
    if group.effect.is_some() {
        return Err(refused("this group already plays an effect file".to_owned()));
    }
    if let Some((parent, played)) = link_leading_out(effect, &group.name) {
        return Err(refused(format!(
            "{parent:?} plays the group {played:?}, which is outside it; first make {:?} the parent of {played:?}",
            group.name
        )));
    }
    let mut outer = effect.clone();
    let mut inner = take_contents(&mut outer, effect, &group.name);
    let settings = share_inputs(&mut outer, &mut inner, effect, &group.name);
    narrow_affects(&mut outer);
    narrow_affects(&mut inner);
    inner.textures = effect.textures_for(&inner);
    for membership in inner.memberships() {
        membership.take_if(|name| *name == group.name);
    }
    shift_keys(&mut inner, -effect.group_delay(Some(&group.name)));
    strip_prefix(&mut inner, &group.name);
    if let Some(own) = outer.groups.iter_mut().find(|own| own.name == group.name) {
        (own.effect, own.inputs, own.time_scale) = (Some(path.to_owned()), settings, 1.0);
    }
    for half in [&inner, &outer] {
        half.checked(Backend::Gpu).map_err(|problem| {
            refused(format!("a link or a path crosses the group's boundary; without it, {}", problem.message))
        })?;
    }
    *effect = outer;
    Ok(inner)
}

/// The name of an emitter inside a group, and that of a group outside it which the emitter plays.
fn link_leading_out<'a>(effect: &'a Effect, group: &str) -> Option<(&'a str, &'a str)> {
    let is_inside = |own: Option<&str>| effect.is_inside(own, Some(group));
    effect.emitters.iter().filter(|emitter| is_inside(emitter.group.as_deref())).find_map(|emitter| {
        let mut played = emitter.children.iter().filter_map(|link| link.group.as_deref());
        Some((emitter.name.as_str(), played.find(|played| !is_inside(Some(played)))?))
    })
}

fn take_contents(outer: &mut Effect, whole: &Effect, group: &str) -> Effect {
    let is_inside = |own: &Option<String>| whole.is_inside(own.as_deref(), Some(group));
    Effect {
        name: group.to_owned(),
        space: whole.space,
        color_space: whole.color_space,
        glow: whole.glow.clone(),
        tone_map: whole.tone_map,
        exposure: whole.exposure,
        emitters: outer.emitters.extract_if(.., |part| is_inside(&part.group)).collect(),
        groups: outer.groups.extract_if(.., |part| is_inside(&part.parent)).collect(),
        forces: outer.forces.extract_if(.., |part| is_inside(&part.group)).collect(),
        colliders: outer.colliders.extract_if(.., |part| is_inside(&part.group)).collect(),
        cues: outer.cues.extract_if(.., |part| is_inside(&part.group)).collect(),
        ..Effect::default()
    }
}

/// Gives the inner effect the inputs that it needs, and gives the settings that tie its points to the outer ones.
/// Forces, colliders and inputs that were for some of its emitters by name are copied in.
fn share_inputs(outer: &mut Effect, inner: &mut Effect, whole: &Effect, group: &str) -> Vec<InputSetting> {
    let names: Vec<_> = inner.emitters.iter().map(|emitter| emitter.name.clone()).collect();
    let lists_inner = |list: &Option<Vec<String>>| {
        list.is_some() && names.iter().any(|name| affects(list.as_deref(), name))
    };
    let is_own_point = |input: &mut Input| matches!(&input.kind, InputKind::Point(point) if whole.is_inside(point.group.as_deref(), Some(group)));
    inner.inputs = outer.inputs.extract_if(.., is_own_point).collect();
    inner.inputs.extend(outer.inputs.iter().filter(|input| lists_inner(&input.affects)).cloned());
    inner.forces.extend(outer.forces.iter().filter(|force| lists_inner(&force.affects)).cloned());
    inner.colliders.extend(outer.colliders.iter().filter(|collider| lists_inner(&collider.affects)).cloned());

    let mut points = Vec::new();
    walk(inner, &mut |_, field, slot| points.extend(slot.point_input(field).cloned()));
    let mut settings = Vec::new();
    for input in outer.inputs.iter().filter(|input| points.contains(&input.name)) {
        inner.inputs.push(input.clone());
        let kind = InputSettingKind::Point(PointSetting {
            value: Point::Input(input.name.clone()),
            ..PointSetting::default()
        });
        settings.push(InputSetting { name: input.name.clone(), ..kind.into() });
    }
    settings
}

/// Takes the emitters that an effect no longer has out of its `affects` lists, and drops what that leaves idle.
fn narrow_affects(effect: &mut Effect) {
    let names: Vec<_> = effect.emitters.iter().map(|emitter| emitter.name.clone()).collect();
    let narrow = |list: &mut Option<Vec<String>>| {
        let Some(list) = list.as_mut().filter(|list| !list.is_empty()) else { return true };
        list.retain(|name| names.contains(name));
        !list.is_empty()
    };
    effect.forces.retain_mut(|force| narrow(&mut force.affects));
    effect.colliders.retain_mut(|collider| narrow(&mut collider.affects));
    effect.inputs.retain_mut(|input| narrow(&mut input.affects));
}

/// Parts that came from a file get their old names back, unless that would make two alike.
fn strip_prefix(inner: &mut Effect, group: &str) {
    let (prefix, mut stripped) = (format!("{group}/"), inner.clone());
    let seeds: Vec<_> = inner.emitters.iter().map(crate::model::Emitter::effective_seed).collect();
    rename_parts(&mut stripped, &|name| name.strip_prefix(&prefix).unwrap_or(name).to_owned());
    for (emitter, seed) in stripped.emitters.iter_mut().zip(seeds) {
        emitter.seed = None;
        emitter.seed = Some(seed).filter(|&seed| seed != emitter.effective_seed());
    }
    if stripped.checked(Backend::Gpu).is_ok() {
        *inner = stripped;
    }
}
