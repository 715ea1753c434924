//! Settings that are allowed but do nothing, which is rarely what was meant.

use super::keyframes::unused_keyframes;
use crate::Problem;
use crate::model::{Effect, Emitter, Point, Range, Space, Trigger};
use crate::param::{FieldPath, Role, Slot, walk};
use crate::value::Curve;

pub(super) fn warnings(effect: &Effect) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let path = FieldPath::item("emitters", index);
        warnings.extend(emitter_warnings(effect, emitter, &path));
    }
    warnings.extend(
        effect
            .idle_settings()
            .into_iter()
            .filter(|idle| idle.is_set)
            .map(|idle| Problem::new(&idle.field, format!("not used, as {}", idle.reason))),
    );
    walk(effect, &mut |path, field, slot| {
        let message = match slot {
            Slot::Vector(vector) | Slot::Point(Point::At(vector))
                if effect.space == Space::Flat && field.only.is_none() && vector.z != 0.0 =>
            {
                "z is not used in 2D; set \"space\" to \"3d\""
            }
            Slot::Track(track) if track.end.is_some() && track.change != Range::fixed(0.0) => {
                "\"change\" is not used, as there is an \"end\""
            }
            Slot::Track(track)
                if track.curves().iter().zip([&track.tangents, &track.second_tangents]).any(
                    |(curve, tangents)| !tangents.is_empty() && !curve.is_some_and(Curve::is_smooth),
                ) =>
            {
                "tangents are not used, as their curve has no key whose ease is \"smooth\""
            }
            Slot::Record(record) => return warnings.extend(unused_keyframes(record, path)),
            Slot::Text(file) if field.role == Role::Effect && file.is_empty() => "no effect file is chosen",
            Slot::Text(file) if field.role == Role::Model && file.is_empty() => {
                "no model is named, so a placeholder is drawn; give a glTF, GLB or OBJ file"
            }
            _ => return,
        };
        warnings.push(Problem::new(path, message));
    });
    warnings
}

fn emitter_warnings(effect: &Effect, emitter: &Emitter, path: &FieldPath) -> Vec<Problem> {
    let mut warnings = Vec::new();
    let mut warn_if = |applies: bool, path: FieldPath, message: &str| {
        if applies {
            warnings.push(Problem::new(&path, message));
        }
    };
    let (emission, at) = (&emitter.emission, path.join("emission"));
    let is_child = effect.is_sub_emitter(&emitter.name);
    let emits = !emission.rate.is_zero() || emission.per_distance > 0.0 || !emission.bursts.is_empty();
    let is_placed = emitter.pattern.is_some();
    warn_if(
        !emits && !is_child && !is_placed,
        at.clone(),
        "this emitter never spawns particles; give it a \"rate\" or \"bursts\", or make it a child",
    );
    warn_if(
        is_placed && (emits || is_child),
        path.join("pattern"),
        "a pattern has its own count, so no other particles spawn here",
    );
    let is_endless = emission.duration.is_none();
    warn_if(emission.r#loop && is_endless, at.join("loop"), "there is no \"duration\" to loop");
    warn_if(
        emission.r#loop && emission.sustain.is_some(),
        at.join("loop"),
        "not used, as there is a \"sustain\"",
    );
    warn_if(
        is_endless && !emission.rate.is_steady(),
        at.join("rate"),
        "a rate changes over the \"duration\"; without one it stays at its start",
    );
    warn_if(
        emitter.effective_hold().is_some()
            && emitter.capacity.is_none()
            && !emission.rate.is_zero()
            && (is_endless || emission.r#loop),
        path.join("life_hold"),
        "held particles never die, so a steady rate piles them up; use a burst, or set a \"capacity\"",
    );
    for (index, burst) in emission.bursts.iter().enumerate() {
        let is_late =
            emission.duration.is_some_and(|end| burst.time > end || (emission.r#loop && burst.time == end));
        warn_if(
            is_late,
            at.join("bursts").join(index),
            "this burst comes after the \"duration\", and never happens",
        );
    }
    let collides = effect
        .colliders
        .iter()
        .any(|collider| effect.acts_on(collider.affects.as_deref(), collider.group.as_deref(), emitter));
    for (index, child) in emitter.children.iter().enumerate() {
        let path = path.join("children").join(index);
        warn_if(
            child.group.is_some() && child.attach && child.on == Trigger::Death,
            path.join("attach"),
            "the parent is dead, so the group is stopped at once; play it \"on\" \"birth\"",
        );
        warn_if(
            child.on == Trigger::Hit && !collides,
            path,
            "no collider affects this emitter, so nothing is hit",
        );
    }
    warnings
}
