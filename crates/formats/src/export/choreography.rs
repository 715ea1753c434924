//! What no engine's emitter has a counterpart for: sub-effects, keys, paths, and curves that are more than keys.

use sparkloom_core::Effect;
use sparkloom_core::model::{Emitter, Keys, Track};
use sparkloom_core::param::{SlotMut, walk_mut};

use crate::curve;
use crate::report::Notes;

const WATCHED: &str =
    "the emitter stays still and plays independently, roughly where and when its particles would appear";

/// Without the emitters that are not enabled.
pub(super) fn enabled_part(effect: &Effect) -> Effect {
    let mut enabled = effect.clone();
    for index in (0..effect.emitters.len()).rev().filter(|&index| !effect.is_enabled(&effect.emitters[index]))
    {
        enabled.remove_emitter(index);
    }
    enabled
}

/// Whether it would play otherwise, or not at all, once its groups were folded into its emitters.
pub(super) fn needs_its_groups(effect: &Effect) -> bool {
    effect.groups.iter().any(|group| group.moves() || group.kill_bounds.is_some())
        || effect.emitters.iter().any(|emitter| {
            is_directed(effect, emitter) || emitter.children.iter().any(|link| link.group.is_some())
        })
        || Effect { emitters: Vec::new(), groups: Vec::new(), ..effect.clone() }
            .memberships()
            .any(|group| group.is_some())
}

/// Whether keys, a path or the plays of a sub-effect decide where and when an emitter spawns.
pub(super) fn is_directed(effect: &Effect, emitter: &Emitter) -> bool {
    effect.moves_by_itself(emitter) || !emitter.animate.is_empty()
}

/// Says what becomes of each thing that directs an emitter.
pub(super) fn report(effect: &Effect, emitter: &Emitter, notes: &mut Notes<'_>) {
    let group = emitter.group.as_deref();
    notes.approximated_if(!emitter.animate.is_empty(), "animate", WATCHED);
    notes.approximated_if(effect.sub_effect_around(group).is_some(), "group", WATCHED);
    for group in effect.groups_from(group) {
        notes.approximated_if(!group.animate.is_empty(), "groups.animate", WATCHED);
        notes.approximated_if(group.path.is_some(), "groups.path", WATCHED);
    }
}

/// Gives each track that has tangents or a second curve one plain curve: that of its average particle.
pub(super) fn simplify_curves(emitter: &mut Emitter, notes: &mut Notes<'_>) {
    walk_mut(emitter, &mut |path, _, slot| {
        let SlotMut::Track(track) = slot else { return };
        if track.tangents.is_empty() && track.second_curve.is_none() {
            return;
        }
        let field = format!("{path}.second_curve");
        notes.approximated_if(
            track.second_curve.is_some(),
            &field,
            "every particle has the average of the two curves",
        );
        let Track { curve, tangents, second_curve, second_tangents, .. } = track.clone();
        let corners = curve::corners(track);
        let factor = Track { curve, tangents, second_curve, second_tangents, ..Track::default() };
        let curve = Some(Keys::through(curve::trace_one(&corners, |t| factor.mean_at(t))));
        **track = Track {
            curve,
            tangents: Vec::new(),
            second_curve: None,
            second_tangents: Vec::new(),
            ..track.clone()
        };
    });
    let book = emitter.look.flipbook.as_mut();
    notes.dropped_if(
        book.and_then(|book| book.curve.take()).is_some(),
        "look.flipbook.curve",
        "the cells play at an even pace",
    );
}
