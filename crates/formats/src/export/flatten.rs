//! Takes out what no engine's emitter has: groups, inputs, and a sustained part.

use sparkloom_core::model::{Emitter, Group, Space, Sustain, Track, Vector};
use sparkloom_core::{Effect, transform};

use crate::report::Notes;
use crate::{Report, curve};

pub(super) fn flatten(effect: &Effect, report: &mut Report) -> Effect {
    let mut flat = transform::fold(effect);
    for (original, emitter) in effect.emitters.iter().zip(&mut flat.emitters) {
        let notes = &mut report.on(&emitter.name);
        for group in effect.groups_of(original) {
            report_unfolded(effect, original, group, notes);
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

/// Reports what [`transform::fold`] cannot write into an emitter.
fn report_unfolded(effect: &Effect, emitter: &Emitter, group: &Group, notes: &mut Notes<'_>) {
    let space = effect.space;
    let has_own_axes = emitter.scatter.as_fixed() != Some(Vector::ZERO)
        || emitter.pattern.is_some()
        || emitter.orbit.as_ref().is_some_and(|orbit| orbit.squash != 1.0)
        || space == Space::Deep;
    notes.approximated_if(
        group.rotation != 0.0 && has_own_axes,
        "groups.rotation",
        "only the emitter's position, shape and angle are rotated",
    );
    let mut angles = emitter.orbit.iter().map(|orbit| &orbit.angle).chain([&emitter.rotation]);
    notes.approximated_if(
        group.rotation != 0.0
            && !has_own_axes
            && angles.any(|angle| angle.curve.is_some() || !angle.scale.is_fixed()),
        "groups.rotation",
        "an angle with a curve or a random scale is rotated correctly only on average",
    );
    let has_both_sources = effect.has_parents(emitter) && emitter.spawns_by_itself();
    notes.dropped_if(
        group.position != Vector::ZERO && has_both_sources,
        "groups.position",
        "the group's position does not move a sub-emitter's own emission",
    );
    notes.dropped_if(space == Space::Deep && group.tilt != 0.0, "groups.tilt", "the emitter is left upright");
    notes.dropped_if(space == Space::Deep && group.yaw != 0.0, "groups.yaw", "the emitter is not rotated");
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
