//! Ballistic motion, simple looks and steady emission have quick paths, which must give the very bits of the general ones.

use std::sync::Arc;

use sparkloom_testing::RandomEffects;

use crate::{DrawList, Effect, Images, Plan, Player};

fn without_quick_paths(effect: &Effect) -> Plan {
    let mut plan = Plan::new(effect, &Images::default()).unwrap();
    for emitter in &mut Arc::get_mut(&mut plan.0).unwrap().emitters {
        emitter.motion.ballistic = None;
        emitter.look.simple = None;
        emitter.schedule.steady_rate = None;
    }
    plan
}

/// The particles and quads as text, in which equal bits give equal letters.
fn shown(player: &Player) -> String {
    let mut list = DrawList::default();
    player.draw(&mut list);
    format!("{:?}", (player.particles().collect::<Vec<_>>(), list.instances(), list.depths()))
}

#[test]
fn random_effects_play_the_same_on_the_quick_and_the_general_paths() {
    let (mut ballistic_particles, mut simple_particles) = (0, 0);
    for seed in 0..400 {
        // Sparse effects, as most settings take an emitter off the quick paths.
        let json = RandomEffects::new(seed, [0.08, 0.2][seed as usize % 2], 0.05).effect().to_json();
        let effect = Effect::from_json(json).unwrap().effect;
        let plan = Plan::new(&effect, &Images::default()).unwrap();
        let [mut quick, mut general] = [&plan, &without_quick_paths(&effect)].map(Player::new);
        // On a tick, and between two.
        for time in [0.5, 0.754] {
            quick.advance_to(time);
            general.advance_to(time);
            assert!(shown(&quick) == shown(&general), "seed {seed}, at {time} s");
        }
        for particle in quick.particles() {
            let emitter = &plan.0.emitters[particle.emitter];
            ballistic_particles += usize::from(emitter.motion.ballistic.is_some());
            simple_particles += usize::from(emitter.look.simple.is_some());
        }
    }
    assert!(ballistic_particles.min(simple_particles) > 2000, "{ballistic_particles}, {simple_particles}");
}
