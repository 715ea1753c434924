//! Changing an effect while its instances play.

use super::World;
use crate::transform::InputValue;
use crate::{EffectId, Event, EventKind, Plan, Player, Seeker};

/// After a reload an endless instance goes on from no later than this, or its warm-up, which bounds the work.
const LATEST_RELOAD_SECONDS: f64 = 10.0;

impl World {
    /// Replaces an effect, also in the instances that are playing it.
    ///
    /// The instances keep their position, velocity, seed, inputs, time, speed and mirroring, but not particles emitted
    /// by hand. Those that have been stopped or killed finish as they were.
    pub fn replace(&mut self, effect: EffectId, plan: Plan) {
        let Some(slot) = self.effects.get_mut(effect) else { return };
        let latest = plan.length().map_or(plan.warm_up().max(LATEST_RELOAD_SECONDS), |length| length + 1.0);
        for &id in &slot.playing {
            if let Some(instance) =
                self.instances.get_mut(id).filter(|instance| !instance.player.state.is_stopped())
            {
                instance.player = reloaded(&instance.player, &plan, latest);
                self.reloads.push(Event::of_instance(EventKind::Reload, id, effect, instance.player.pose()));
            }
        }
        slot.spare.clear();
        (slot.plan, slot.has_changed) = (plan, true);
    }
}

/// A player of another plan with the old one's pose, seed, inputs and time, but no later than `latest` seconds.
fn reloaded(old: &Player, plan: &Plan, latest: f64) -> Player {
    let mut player = Player::with_seed(plan, old.state.seed);
    player.executor = old.executor.clone();
    player.set_mirrored(old.is_mirrored());
    player.set_speed(old.speed());
    player.set_paused(old.is_paused());
    player.teleport(old.pose());
    player.state.attractor.clone_from(&old.state.attractor);
    player.set_tint(old.state.tint);
    // Only what the game has changed is carried over, so that an edit to the file's own values shows.
    for (input, &value) in old.plan.effect().inputs.iter().zip(&old.state.input_values) {
        if value != InputValue::initial(input) {
            match value {
                InputValue::Number(number) => player.set_number(&input.name, number.into()),
                InputValue::Color(color) => player.set_color(&input.name, color),
                InputValue::WorldPoint(point) => player.set_point(&input.name, point.as_dvec3().into()),
                InputValue::Point(_) => false,
            };
        }
    }
    for (index, force) in old.plan.effect().forces.iter().enumerate() {
        let is_on = old.state.forces_on >> index & 1 == 1;
        let new_index =
            if force.name.is_empty() { Some(index) } else { plan.effect().force_index(&force.name) };
        if let Some(new_index) = new_index
            && is_on != force.enabled
        {
            player.switch_force(new_index, is_on);
        }
    }
    if old.has_begun() {
        let mut seeker = Seeker::skipping(player, 0);
        seeker.seek(old.time().min(latest), &mut ());
        player = seeker.into_player();
    }
    player.set_velocity(old.state.trajectory.steady_velocity());
    player
}
