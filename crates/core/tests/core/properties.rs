//! What holds for every effect: checked on the presets and on seeded random ones.

use sparkloom_core::{Effect, Images, Pace, Particle, Plan, Player, Pose, Seeker, presets};

use crate::support::*;
use sparkloom_testing::RandomEffects;

fn random_plans(seeds: std::ops::Range<u64>, wildness: f64) -> impl Iterator<Item = (String, Plan)> {
    seeds.map(move |seed| {
        let effect = RandomEffects::new(seed, [0.15, 0.4][seed as usize % 2], wildness).effect();
        (format!("seed {seed}"), Plan::new(&effect, &Images::default()).unwrap())
    })
}

fn preset_plans() -> impl Iterator<Item = (String, Plan)> {
    presets::ALL
        .iter()
        .map(|preset| (preset.name.to_owned(), Plan::new(&preset.effect(), &Images::default()).unwrap()))
}

/// Everything that a player shows, as text, in which equal bits give equal letters.
fn shown(player: &Player) -> String {
    let list = drawn(player);
    format!(
        "{:?}",
        (
            player.particles().collect::<Vec<_>>(),
            list.instances(),
            list.depths(),
            list.strip_vertices(),
            list.instance_data(),
            list.strip_data()
        )
    )
}

#[test]
fn save_then_load_is_the_identity_with_every_field_off_its_default() {
    for seed in 0..60 {
        let effect = RandomEffects::new(seed, [1.0, 0.5, 0.1][seed as usize % 3], 0.02).effect();
        let text = effect.to_json();
        assert_eq!(Effect::from_json(&text).unwrap().effect, effect, "seed {seed}");
    }
}

#[test]
fn values_stay_finite_and_counts_within_their_bounds() {
    for (name, plan) in random_plans(0..150, 0.0).chain(random_plans(150..600, 0.15)).chain(preset_plans()) {
        let mut player = Player::new(&plan);
        for frame in 0..12 {
            let along = f64::from(frame);
            player.move_to(Pose {
                rotation: along * 50.0,
                tilt: along,
                scale: 1.0 + along,
                ..Pose::at([along * 9.0, 0.0, 1.0])
            });
            player.advance(0.137);
            for p in player.particles() {
                let numbers = [
                    &p.position[..],
                    &p.velocity,
                    &p.size,
                    &p.color,
                    &[p.age, p.life, p.rotation, p.intensity],
                ]
                .concat();
                assert!(numbers.iter().all(|x| x.is_finite()), "{name}: {p:?}");
            }
            let list = drawn(&player);
            let quads = list.instances().iter().flat_map(|quad| quad.position.into_iter().chain(quad.size));
            let depths = list.depths().iter().flat_map(|depth| depth.direction.into_iter().chain([depth.z]));
            let strips = list
                .strip_vertices()
                .iter()
                .flat_map(|v| v.position.into_iter().chain(v.tangent).chain([v.offset]));
            let data: [&[f32]; 2] =
                [bytemuck::cast_slice(list.instance_data()), bytemuck::cast_slice(list.strip_data())];
            assert!(quads.chain(depths).chain(strips).chain(data.concat()).all(f32::is_finite), "{name}");
            for (index, emitter) in plan.effect().emitters.iter().enumerate() {
                assert!(
                    player.emitter_count(index) <= plan.emitter_peak(index).unwrap_or(usize::MAX),
                    "{name}"
                );
                assert!(
                    emitter.capacity.is_some() || player.dropped(index) == 0,
                    "{name}: {} dropped births",
                    emitter.name
                );
            }
        }
        if plan.length().is_some_and(|length| length < 8.0) {
            player.advance_to(8.1);
            assert!(player.is_finished(), "{name}");
        }
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    for (name, plan) in random_plans(0..40, 0.0).chain(preset_plans()) {
        let gliding = || {
            let mut player = Player::new(&plan);
            player.set_velocity([70.0, 3.0, 0.0]);
            player
        };
        let mut straight = gliding();
        straight.advance_to(1.0);
        let (expected, mut dice) = (shown(&straight), RandomEffects::new(1, 0.0, 0.0));
        for rate in [Some(24.0), Some(60.0), Some(144.0), None] {
            let mut player = gliding();
            while player.time() < 1.0 {
                player
                    .advance(rate.map_or_else(|| dice.fraction() * 0.1, f64::recip).min(1.0 - player.time()));
            }
            assert!(shown(&player) == expected, "{name} at {rate:?} Hz");
        }
    }
}

/// Allows this many ticks.
struct Ration(u32);

impl Pace for Ration {
    fn may_tick(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

#[test]
fn any_order_of_seeks_equals_straight_play() {
    let piled = plan(
        r#""emitters": [{ "life": 2, "gravity": [0, -500], "body": {}, "emission": { "rate": 90 }, "children": [{ "on": "hit", "emitter": "dust" }] },
           { "name": "dust", "speed": 9 }], "colliders": [{ "type": "circle", "radius": 90, "container": true }]"#,
    );
    for (name, plan) in random_plans(40..80, 0.0).chain([("a pile".to_owned(), piled)]) {
        for memory in [0, 60_000, usize::MAX] {
            let mut seeker = Seeker::new(Player::new(&plan), memory);
            for time in [2.51, 0.5, 0.49, 3.0, 0.0, 1.999, 1.995, 2.7] {
                while !seeker.seek(time, &mut Ration(25)) {}
                assert!(shown(seeker.player()) == shown(&played(&plan, time)), "{name} at {time} s");
                assert!(seeker.memory_used() <= memory);
            }
        }
    }
}

#[test]
fn a_seek_back_replays_only_from_a_checkpoint() {
    let mut seeker = Seeker::new(Player::new(&emitter(r#""emission": { "rate": 50 }"#)), 1 << 20);
    assert!(
        seeker.seek(60.0, &mut ())
            && seeker.seek(41.3, &mut Ration(31))
            && seeker.seek(59.0, &mut Ration(31))
    );
}

#[test]
fn after_an_edit_only_the_longest_chain_of_lives_is_replayed() {
    let plan = plan(
        r#""emitters": [{ "life": [0.5, 1], "speed": [9, 90], "trail": {}, "emission": { "rate": [20, 90] }, "children": [{ "emitter": "ash" }] },
           { "name": "ash", "speed": 9 }], "forces": [{ "type": "turbulence" }]"#,
    );
    let without_child_ids = |player: &Player| {
        let forget = |mut particle: Particle| {
            particle.id *= u64::from(particle.emitter == 0);
            particle
        };
        player.particles().map(forget).collect::<Vec<_>>()
    };
    let mut seeker = Seeker::new(Player::new(&plan), 1 << 20);
    seeker.restart(Player::new(&plan));
    for time in [100.0, 100.5, 99.5, 99.49, 50.0, 1.0] {
        assert!(seeker.seek(time, &mut Ration(140)), "{time}");
        assert_eq!(without_child_ids(seeker.player()), without_child_ids(&played(&plan, time)));
    }
}

#[test]
fn seeds_choose_the_particles() {
    let plan = emitter(r#""speed": 50, "emission": { "rate": 50 }"#);
    let with_seed = |seed| {
        let mut player = Player::with_seed(&plan, seed);
        player.advance(1.0);
        shown(&player)
    };
    assert!(with_seed(5) == with_seed(5) && with_seed(5) != with_seed(6));
}
