//! What keeps an effect from repeating exactly.

use sparkloom_core::Effect;
use sparkloom_core::model::{Child, Emitter, Force, ForceKind, MaterialKind, Trigger, Vector};

use super::is_endless;

/// What in an effect carries a history that no adjustment can make repeat, if anything does.
pub(crate) fn obstacle(effect: &Effect) -> Option<String> {
    let cause = |emitter: &Emitter| {
        if emitter.body.as_ref().is_some_and(|body| body.mutual) {
            Some("collide with each other, so their motion never repeats")
        } else if emitter.pattern.is_some() && goes_on_having_children(emitter) {
            Some("survive from loop to loop, and spawn new children in each")
        } else if emitter.effective_hold().is_some() && !stands_still(effect, emitter) {
            Some(
                "are kept alive by \"life_hold\" from loop to loop, and keep moving, churning, \
                 multiplying or having children",
            )
        } else if emitter
            .strips()
            .any(|(key, strip)| strip.tile.is_some() && (key == "ribbon" || emitter.pattern.is_some()))
        {
            Some("draw a strip that is tiled by distance, which may not fit the loop")
        } else if emitter.capacity.is_some() {
            Some("are limited by a \"capacity\", so whether one spawns depends on the earlier ones")
        } else if effect.export.is_moving() && !emitter.follow && meets_turbulence(effect, emitter) {
            Some("are left behind in turbulence, which differs as the effect moves")
        } else {
            None
        }
    };
    effect.emitters.iter().find_map(|e| Some(format!("the particles of {:?} {}", e.name, cause(e)?)))
}

/// Whether nothing of a held particle goes on changing, but for what a loop can refit.
fn stands_still(effect: &Effect, emitter: &Emitter) -> bool {
    let is_pushed = forces_on(effect, emitter).next().is_some();
    let is_driven = [&emitter.speed, &emitter.radial, &emitter.tangential]
        .iter()
        .any(|track| !track.is_zero())
        || [&emitter.gravity, &emitter.scatter].iter().any(|vector| vector.as_fixed() != Some(Vector::ZERO))
        || emitter.velocity.is_some()
        || emitter.by_speed.as_ref().is_some_and(|by_speed| by_speed.spin.is_some());
    let is_left_behind = effect.export.is_moving() && !emitter.follow;
    let emission = &emitter.emission;
    let multiplies = goes_on_having_children(emitter)
        || !emission.rate.is_zero()
        || emission.bursts.iter().any(|burst| emission.r#loop || is_endless(emission, burst));
    let is_smoke = matches!(emitter.look.material.kind, MaterialKind::Smoke(_));
    !(is_pushed || is_driven || is_left_behind || multiplies || is_smoke)
}

fn meets_turbulence(effect: &Effect, emitter: &Emitter) -> bool {
    emitter.pattern.is_none()
        && forces_on(effect, emitter).any(|force| matches!(force.kind, ForceKind::Turbulence(_)))
}

fn forces_on<'a>(effect: &'a Effect, emitter: &'a Emitter) -> impl Iterator<Item = &'a Force> {
    effect.forces.iter().filter(|force| {
        force.enabled && effect.acts_on(force.affects.as_deref(), force.group.as_deref(), emitter)
    })
}

/// A group that is played once, at its birth, can be fitted to the loop like any other.
fn goes_on_having_children(emitter: &Emitter) -> bool {
    emitter.children.iter().any(|link: &Child| link.group.is_none() || link.on != Trigger::Birth)
}
