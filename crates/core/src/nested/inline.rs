//! Writing one effect into a group of another.

use crate::Problem;
use crate::model::{Effect, Input, InputKind, InputSetting, InputSettingKind, Point, PointInput, Range};
use crate::param::{FieldPath, Role, SlotMut, walk_mut};
use crate::problem::suggestion;
use crate::transform::{Scale, round_to_digits};

/// Spreads the seeds of effects apart, and leaves those of an effect with seed 0 as they are.
const SEED_STRIDE: u32 = 0x9e37_79b9;

/// Makes `inner`, which plays no file itself, the contents of a group that then plays none either. Gives a warning
/// if the group's `time_scale` takes a value past its limit.
pub(super) fn inline(effect: &mut Effect, index: usize, mut inner: Effect) -> Option<Problem> {
    let delay = effect.group_delay(Some(&effect.groups[index].name));
    let group = &mut effect.groups[index];
    let name = group.name.clone();
    group.effect = None;
    Scale::time(std::mem::replace(&mut group.time_scale, 1.0).recip()).apply_to_effect(&mut inner);
    let held = hold_within_limits(&mut inner);
    if group.kill_bounds.is_none() {
        group.kill_bounds = inner.kill_bounds.take();
    }
    let settings = std::mem::take(&mut group.inputs);

    start_after(&mut inner, delay);
    choose_seeds(&mut inner, effect);
    prefix_names(&mut inner, &name);
    for setting in &settings {
        set_input(&mut inner, &format!("{name}/{}", setting.name), &setting.kind);
    }
    // Other emitters may be in the group too, so its own are listed.
    let own: Vec<_> = inner.emitters.iter().map(|emitter| emitter.name.clone()).collect();
    let points: Vec<_> = inner.inputs.iter().map(|input| matches!(input.kind, InputKind::Point(_))).collect();
    for list in inner.affects_lists() {
        list.get_or_insert_with(|| own.clone());
    }
    for (input, _) in inner.inputs.iter_mut().zip(points).filter(|(_, is_point)| *is_point) {
        input.affects = None;
    }
    for group in inner.memberships() {
        group.get_or_insert_with(|| name.clone());
    }

    effect.adopt_textures(std::mem::take(&mut inner.textures), &mut inner);
    effect.inputs.append(&mut inner.inputs);
    effect.groups.append(&mut inner.groups);
    effect.emitters.append(&mut inner.emitters);
    effect.forces.append(&mut inner.forces);
    effect.colliders.append(&mut inner.colliders);
    effect.cues.append(&mut inner.cues);
    let message = format!("at this time scale the file's {} would exceed its limit, and is clamped", held?);
    Some(Problem::new(&FieldPath::item("groups", index).join("time_scale"), message))
}

/// Brings each time and rate back within its field's limits. Gives the first that was outside them.
fn hold_within_limits(effect: &mut Effect) -> Option<FieldPath> {
    let mut first = None;
    walk_mut(effect, &mut |path, field, slot| {
        let mut hold = |value: &mut f64| {
            let held = value.clamp(field.limits[0], field.limits[1]);
            if held != std::mem::replace(value, held) {
                first.get_or_insert_with(|| path.clone());
            }
        };
        let mut hold_range =
            |range: &mut Range| [&mut range.from, &mut range.to].into_iter().for_each(&mut hold);
        match slot {
            _ if field.unit.dimensions().1 == 0 => {}
            SlotMut::Number(value) => hold(value),
            SlotMut::Range(range) => hold_range(range),
            SlotMut::Track(track) => track.end.iter_mut().chain([&mut track.start]).for_each(hold_range),
            _ => {}
        }
    });
    first
}

/// A group's delay reaches emitters, paths and cues by itself. Keys are in the effect's seconds, and must be told.
fn start_after(inner: &mut Effect, delay: f64) {
    if delay == 0.0 {
        return;
    }
    for emitter in &mut inner.emitters {
        // It would begin before its group does.
        emitter.emission.prewarm = 0.0;
    }
    shift_keys(inner, delay);
}

/// Delays the keys of every part that is not in a sub-effect, where they count from that play's start.
pub(super) fn shift_keys(effect: &mut Effect, delay: f64) {
    let is_played = |group: Option<&str>| effect.sub_effect_around(group).is_some();
    let played: Vec<_> =
        effect.groups.iter().map(|group| &group.name).filter(|name| is_played(Some(name))).cloned().collect();
    for (_, group, animation) in effect.animations_mut() {
        if played.iter().all(|played| group != Some(played)) {
            animation.delay = round_to_digits(animation.delay + delay, 12);
        }
    }
}

/// Pins each seed, so that a new name moves no particle, but a second copy of a file is not the first over again.
fn choose_seeds(inner: &mut Effect, outer: &Effect) {
    let taken: Vec<_> = outer.emitters.iter().map(crate::model::Emitter::effective_seed).collect();
    for emitter in &mut inner.emitters {
        let own = emitter.effective_seed().wrapping_add(inner.seed.wrapping_mul(SEED_STRIDE));
        emitter.seed = (0..=u32::MAX).map(|step| own.wrapping_add(step)).find(|seed| !taken.contains(seed));
    }
}

/// Renames every part to `group/name`, with every reference to it. A cue keeps its name, which is the game's.
fn prefix_names(inner: &mut Effect, group: &str) {
    rename_parts(inner, &|name| format!("{group}/{name}"));
}

pub(super) fn rename_parts(effect: &mut Effect, new_name: &dyn Fn(&str) -> String) {
    let rename = |name: &mut String| {
        if !name.is_empty() {
            *name = new_name(name);
        }
    };
    walk_mut(effect, &mut |_, field, slot| match slot {
        SlotMut::Text(name) if matches!(field.role, Role::Emitter | Role::Group | Role::Point) => {
            rename(name);
        }
        SlotMut::Point(Point::Input(name)) => rename(name),
        _ => {}
    });
    (effect.emitters.iter_mut().map(|part| &mut part.name))
        .chain(effect.groups.iter_mut().map(|part| &mut part.name))
        .chain(effect.inputs.iter_mut().map(|part| &mut part.name))
        .chain(effect.forces.iter_mut().map(|part| &mut part.name))
        .chain(effect.colliders.iter_mut().map(|part| &mut part.name))
        .for_each(rename);
}

fn set_input(inner: &mut Effect, name: &str, setting: &InputSettingKind) {
    let Some(index) = inner.input_index(name) else { return };
    match (&mut inner.inputs[index].kind, setting) {
        (InputKind::Number(input), InputSettingKind::Number(set)) => {
            input.value = set.value.clamp(input.min, input.max);
        }
        (InputKind::Color(input), InputSettingKind::Color(set)) => input.value = set.value,
        (InputKind::Point(input), InputSettingKind::Point(set)) => match &set.value {
            Point::At(value) => *input = PointInput { value: *value, ..PointInput::default() },
            Point::Input(_) => {
                inner.inputs.remove(index);
                inner.repoint_input(name, &set.value);
            }
        },
        _ => {}
    }
}

/// A warning for each input that a group sets but its file does not have.
pub(super) fn unknown_inputs(effect: &Effect, group: usize, inner: &Effect) -> Vec<Problem> {
    let warning = |(index, setting): (usize, &InputSetting)| {
        let kind = setting.kind.name();
        let names = || {
            inner
                .inputs
                .iter()
                .filter(|input| input.kind.name() == kind)
                .map(|input: &Input| input.name.as_str())
        };
        let message = format!(
            "the effect has no {kind} input named {:?}{}",
            setting.name,
            suggestion(&setting.name, names())
        );
        let field = FieldPath::item("groups", group).join("inputs").join(index).join("name");
        names().all(|name| name != setting.name).then(|| Problem::new(&field, message))
    };
    effect.groups[group].inputs.iter().enumerate().filter_map(warning).collect()
}
