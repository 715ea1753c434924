//! Folds what emitters share, groups and inputs, into each of them.

use glam::DVec2;
use sparkloom_core::Effect;
use sparkloom_core::model::{
    Align, Emitter, Group, Heading, InputKind, Range, Rgb, Scaled, ShapeKind, Space, Sustain, Track, Vector,
    affects,
};
use sparkloom_core::param::{Record, SlotMut, walk_mut};

use crate::report::Notes;
use crate::{Report, curve};

pub(super) fn flatten(effect: &Effect, report: &mut Report) -> Effect {
    let mut flat = Effect { groups: Vec::new(), inputs: Vec::new(), ..effect.clone() };
    for emitter in &mut flat.emitters {
        let notes = &mut report.on(&emitter.name);
        let is_child = is_child(effect, &emitter.name);
        for group in effect.groups_of(emitter) {
            join(emitter, group, effect.space, is_child, notes);
        }
        emitter.group = None;
        for input in &effect.inputs {
            if affects(input.affects.as_deref(), &emitter.name) {
                apply_input(emitter, &input.kind);
            }
        }
        if let Some(sustain) = emitter.emission.sustain.take() {
            notes.approximated(
                "emission.sustain",
                "the sustained part loops from the start, with no intro or outro",
            );
            keep_sustained(emitter, &sustain);
        }
    }
    flat
}

pub(super) fn is_child(effect: &Effect, name: &str) -> bool {
    effect.emitters.iter().flat_map(|emitter| &emitter.children).any(|link| link.emitter == name)
}

/// Multiplies every length, and all that is measured in lengths.
pub(super) fn scale_lengths(record: &mut dyn Record, factor: f64) {
    walk_mut(record, &mut |_, field, slot| {
        let factor = factor.powi(field.unit.dimensions().0);
        let scale = |range: &mut Range| *range = range.map(|x| x * factor);
        match slot {
            SlotMut::Number(number) => **number *= factor,
            SlotMut::Range(range) => scale(range),
            SlotMut::Track(track) => **track = track.scaled(factor),
            SlotMut::Vector(vector) => {
                **vector = Vector::new(vector.x * factor, vector.y * factor, vector.z * factor);
            }
            SlotMut::RandomVector(vector) => {
                [&mut vector.x, &mut vector.y, &mut vector.z].into_iter().for_each(scale);
            }
            _ => {}
        }
    });
}

fn join(emitter: &mut Emitter, group: &Group, space: Space, is_child: bool, notes: &mut Notes<'_>) {
    scale_lengths(emitter, group.scale);
    let turned = DVec2::from_angle(group.rotation.to_radians())
        .rotate(DVec2::new(emitter.position.x, emitter.position.y));
    // A child's position is an offset from its parent, which the group has moved already.
    let origin = if is_child { Vector::ZERO } else { group.position };
    emitter.position = Vector::new(origin.x + turned.x, origin.y + turned.y, origin.z + emitter.position.z);
    emitter.emission.delay += group.delay;
    emitter.shape.rotation += group.rotation;
    if emitter.shape.heading == Heading::Angle || emitter.shape.kind == ShapeKind::Point {
        emitter.angle = emitter.angle.map(|angle| angle + group.rotation);
    }
    if space == Space::Flat && emitter.align == Align::None {
        let turn = |range: Range| range.map(|angle| angle + group.rotation);
        (emitter.rotation.start, emitter.rotation.end) =
            (turn(emitter.rotation.start), emitter.rotation.end.map(turn));
    }
    let is_aimed =
        emitter.scatter.as_fixed() != Some(Vector::ZERO) || emitter.pattern.is_some() || space == Space::Deep;
    notes.approximated_if(
        group.rotation != 0.0 && is_aimed,
        "groups.rotation",
        "it turns only the position, shape and angle",
    );
    notes.dropped_if(space == Space::Deep && group.tilt != 0.0, "groups.tilt", "the emitter is left upright");
    notes.dropped_if(space == Space::Deep && group.yaw != 0.0, "groups.yaw", "the emitter is left unturned");
}

/// Gives an emitter the value that an input has until a game sets it.
fn apply_input(emitter: &mut Emitter, input: &InputKind) {
    match input {
        InputKind::Color(color) => tint(emitter, color.value.to_unit()),
        InputKind::Number(number) => {
            let track = |track: &mut Track| *track = track.scaled(number.value);
            let range = |range: &mut Range| *range = range.map(|x| x * number.value);
            for scaled in &number.scales {
                match scaled {
                    Scaled::Rate => track(&mut emitter.emission.rate),
                    Scaled::Bursts => {
                        emitter.emission.bursts.iter_mut().for_each(|burst| range(&mut burst.count));
                    }
                    Scaled::Life => emitter.life = emitter.life.map(|life| (life * number.value).max(0.001)),
                    Scaled::Speed => track(&mut emitter.speed),
                    Scaled::Size => emitter.height.iter_mut().chain([&mut emitter.size]).for_each(track),
                    Scaled::Alpha => emitter.alpha.scale = emitter.alpha.scale.map(|x| x * number.value),
                    Scaled::Intensity => {
                        emitter.intensity.scale = emitter.intensity.scale.map(|x| x * number.value);
                    }
                    Scaled::Gravity => {
                        [&mut emitter.gravity.x, &mut emitter.gravity.y].into_iter().for_each(range);
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

pub(super) fn tint(emitter: &mut Emitter, factors: [f64; 3]) {
    for color in emitter.color.keys.iter_mut().flat_map(|key| key.1.colors_mut()) {
        let own = color.to_unit();
        *color = Rgb::from_unit([0, 1, 2].map(|channel| own[channel] * factors[channel]));
    }
}

fn keep_sustained(emitter: &mut Emitter, sustain: &Sustain) {
    let (emission, length) = (&mut emitter.emission, sustain.to - sustain.from);
    let whole = emission.duration.unwrap_or(f64::INFINITY);
    emission.rate =
        Track::fixed(curve::mean(|t| emission.rate.mean_at((sustain.from + t * length) / whole).max(0.0)));
    emission
        .bursts
        .retain(|burst| burst.time < sustain.to && (burst.every.is_some() || burst.time >= sustain.from));
    for burst in &mut emission.bursts {
        burst.time = (burst.time - sustain.from).max(0.0);
    }
    (emission.duration, emission.r#loop, emission.rest) = (Some(length), true, 0.0);
}
