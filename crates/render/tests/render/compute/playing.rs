//! All that a game or the editor does to a player reaches the GPU.

use sparkloom_core::model::{Attractor, ForceKind, KillBounds, Rgb, Space, Vector};
use sparkloom_core::{Bounds, DrawList, Effect, Pace, Player, Pose, Seeker, Spawn, World};
use sparkloom_render::GpuSimulation;

use super::twins::{Twins, assert_agree};
use crate::stage::effect;

fn fountain() -> Effect {
    effect(
        r#""inputs": [{ "type": "number", "name": "power", "scales": ["rate", "life", "speed", "size", "gravity"] },
            { "type": "color", "name": "team" }],
        "forces": [{ "type": "wind" }],
        "emitters": [{ "emission": { "rate": 500, "per_distance": 1.3, "bursts": [{ "count": 9, "every": 0.07 }] },
            "life": [0.3, 0.6], "angle": [60, 120], "speed": [50, 90], "gravity": [0, -80], "inherit_velocity": 0.5 }]"#,
    )
}

/// Allows this many ticks.
struct Ticks(u32);

impl Pace for Ticks {
    fn may_tick(&mut self) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    let expected = Twins::new(&fountain()).at(3.0).particles();
    for fps in [7, 144] {
        let mut twins = Twins::new(&fountain());
        for frame in 1..=3 * fps {
            twins.at(f64::from(frame) / f64::from(fps));
            twins.simulation.draw(&twins.gpu, &mut DrawList::default()).unwrap();
        }
        assert_eq!(twins.particles(), expected, "at {fps} frames a second");
        assert!(twins.assert_agree(0.0, "the fountain") > 200);
    }
}

#[test]
fn moves_inputs_switches_and_the_attractor_act_as_on_the_cpu() {
    let mut twins = Twins::new(&fountain());
    twins.both(|player| player.set_velocity([333.0, 0.0, 0.0])).at(0.3).assert_agree(0.0, "moving");
    twins.both(|player| {
        assert!(player.set_number("power", 1.8) && player.set_color("team", Rgb([9, 99, 199])));
    });
    twins.at(0.5).assert_agree(0.0, "with inputs");
    twins.both(|player| player.teleport(Pose { rotation: 70.0, ..Pose::at([-50.0, 9.0, 0.0]) }));
    twins
        .both(|player| assert!(player.switch_force(0, false)))
        .both(|player| player.set_attractor(Some(Attractor::default())));
    assert!(twins.at(0.9).assert_agree(0.0, "after a jump") > 200);
}

#[test]
fn a_stopped_effect_plays_out_and_then_is_finished() {
    let mut twins = Twins::new(&fountain());
    twins.at(1.0).both(Player::stop);
    assert!(twins.at(1.5).assert_agree(0.0, "stopped") > 0 && !twins.gpu.is_finished());
    assert!(twins.at(1.7).particles().is_empty() && twins.gpu.is_finished());
}

#[test]
fn bursts_fire_again_and_a_kill_removes_everything() {
    let mut twins = Twins::new(&effect(
        r#""emitters": [{ "emission": { "bursts": [{ "count": 30 }] }, "speed": [9, 99] }]"#,
    ));
    for (time, alive) in [(3.0, 30), (3.5, 60)] {
        twins.at(time).both(Player::burst_again).both(|player| player.set_tint([0.5; 4]));
        assert_eq!(twins.at(time + 0.1).assert_agree(0.0, "fired again"), alive);
    }
    assert_eq!(twins.both(Player::kill).particles(), []);
}

#[test]
fn a_worlds_forces_and_kill_bounds_act_as_on_the_cpu() {
    let mut effect = fountain();
    effect.kill_bounds = Some(KillBounds { size: Vector::xy(24.0, 0.0), ..KillBounds::default() });
    let mut twins = Twins::new(&effect);
    let [cpu, gpu] = [&twins.cpu, &twins.gpu].map(|player| {
        let mut world = World::new();
        let effect = world.add(player.plan().clone());
        let instance = world.spawn_with(effect, &Spawn { seed: Some(1), ..Spawn::default() }).unwrap();
        world
            .add_force(
                &ForceKind::Attractor(Attractor { strength: -300.0, ..Attractor::default() }).into(),
                Space::Flat,
            )
            .unwrap();
        world.set_kill_bounds(Some(Bounds { min: [-99.0, -99.0, 0.0], max: [99.0, 8.0, 0.0] }));
        (0..40).for_each(|_| world.update(1.0 / 60.0));
        world.get(instance).unwrap().clone()
    });
    assert!((30..200).contains(&cpu.count()), "{} are alive", cpu.count());
    assert_agree(&twins.simulation.particles(&gpu).unwrap(), &cpu, 0.0, "in a world");
}

#[test]
fn seeks_in_any_order_show_what_straight_play_does() {
    let mut twins = Twins::new(&fountain());
    let mut seeker = Seeker::new(twins.gpu.clone(), 1 << 20);
    let (start, mut on_cpu) = (twins.gpu.clone(), Seeker::new(twins.cpu.clone(), 1 << 20));
    for (step, time) in [2.0, 0.7, 0.69, 0.75, 5.0, 0.0, 9.0, 8.8, 3.0].into_iter().enumerate() {
        if step == 6 {
            seeker.restart(start.clone());
        }
        assert!(seeker.seek(time, &mut ()) && on_cpu.seek(time, &mut ()));
        assert_agree(&twins.simulation.particles(seeker.player()).unwrap(), on_cpu.player(), 0.0, "a seek");
    }
}

#[test]
fn catching_up_can_be_spread_over_calls_and_given_up_half_way() {
    let mut twins = Twins::new(&fountain());
    let earlier = (twins.at(1.0).cpu.clone(), twins.gpu.clone());
    twins.at(1.3);
    assert_eq!(twins.simulation.catch_up(&twins.gpu, &mut Ticks(5)), Ok(false));
    assert_agree(&twins.simulation.particles(&earlier.1).unwrap(), &earlier.0, 0.0, "the earlier copy");
    let calls = (1..99).find(|_| twins.simulation.catch_up(&twins.gpu, &mut Ticks(5)).unwrap());
    assert_eq!(calls, Some(4));
    twins.assert_agree(0.0, "caught up");
}

#[test]
fn the_estimated_count_is_near_the_true_one() {
    let mut twins = Twins::new(&fountain());
    let estimate = GpuSimulation::estimated_count(&twins.at(2.01).gpu);
    assert!(estimate.abs_diff(twins.cpu.count()) < 15, "{estimate} for {}", twins.cpu.count());
}
