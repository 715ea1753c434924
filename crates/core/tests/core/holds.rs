//! Particles that wait at their `life_hold` until the effect is stopped.

use sparkloom_core::{Plan, Player};

use crate::support::*;

/// One particle with a life of two seconds, whose width is the percentage of it that has gone.
fn held(fields: &str) -> Plan {
    emitter(&format!(r#"{ONE}, "life": 2, "size": {{ "start": 0, "end": 100 }}, {fields}"#))
}

fn percent_at(player: &mut Player, time: f64) -> f32 {
    player.advance_to(time);
    let percent = player.particles().next().unwrap().size[0];
    near(drawn(player).instances()[0].size[0], percent, 1e-3);
    percent
}

#[test]
fn a_particle_waits_until_the_stop_and_then_lives_the_rest_of_its_life() {
    let plan = held(r#""life_hold": 0.25"#);
    let mut player = Player::new(&plan);
    for (time, percent) in [(0.31, 15.5), (0.5, 25.0), (0.507, 25.0), (2.5, 25.0), (10.0, 25.0)] {
        near(percent_at(&mut player, time), percent, 1e-3);
    }
    assert!(plan.length().is_none() && !player.is_finished());
    player.stop();
    for (time, percent) in [(10.0, 25.0), (10.004, 25.2), (10.5, 50.0), (11.49, 99.5)] {
        near(percent_at(&mut player, time), percent, 1e-2);
    }
    player.advance_to(11.51);
    assert!(player.is_finished());
}

#[test]
fn a_stop_before_the_wait_leaves_an_ordinary_life() {
    let mut player = played(&held(r#""life_hold": 0.5"#), 0.4);
    player.stop();
    near(percent_at(&mut player, 1.5), 75.0, 1e-3);
    player.advance_to(2.01);
    assert!(player.is_finished());
}

#[test]
fn its_age_and_all_that_follows_from_it_run_on() {
    let plan = held(
        r#""life_hold": 0.1, "angle": 0, "speed": 10, "spin": 20, "look": { "uv": { "scroll": [0.1, 0] } }"#,
    );
    let player = played(&plan, 7.0);
    let particle = player.particles().next().unwrap();
    near_all(&[particle.age, particle.position[0], particle.rotation], &[7.0, 70.0, 140.0], 1e-2);
    near(drawn(&player).instance_data()[0].surface.uv_offsets[0][0], 0.7, 1e-4);
}

#[test]
fn it_dies_once_and_only_after_the_stop_wherever_it_waits() {
    for (hold, rest) in [(0.0, 1.0), (0.5, 0.5), (1.0, 0.0)] {
        let plan = plan(&format!(
            r#""emitters": [{{ {ONE}, "life": 1, "life_hold": {hold}, "children": [{{ "on": "death", "emitter": "ash" }}] }},
               {{ "name": "ash", "life": 10 }}]"#
        ));
        let mut player = played(&plan, 5.0);
        assert_eq!([0, 1].map(|index| player.emitter_count(index)), [1, 0], "{hold}");
        player.stop();
        player.advance_to(7.0);
        assert_eq!([0, 1].map(|index| player.emitter_count(index)), [0, 1], "{hold}");
        near(of(&player, 1)[0].age, 2.0 - rest, 1e-3);
    }
}

#[test]
fn one_that_is_born_after_the_stop_does_not_wait() {
    let plan = plan(&format!(
        r#""emitters": [{{ {ONE}, "life": 1, "children": [{{ "on": "death", "emitter": "late" }}] }},
           {{ "name": "late", "life": 1, "life_hold": 0.5 }}]"#
    ));
    let mut player = played(&plan, 0.5);
    player.stop();
    player.advance_to(1.9);
    assert_eq!(player.emitter_count(1), 1);
    player.advance_to(2.05);
    assert!(player.is_finished());
}

#[test]
fn a_held_stream_keeps_every_birth_and_a_prewarm_skips_none() {
    let plan =
        emitter(r#""emission": { "rate": 10, "duration": 3, "prewarm": 2 }, "life": 0.1, "life_hold": 0.5"#);
    let player = played(&plan, 5.0);
    assert_eq!((player.count(), player.dropped(0)), (30, 0));
}
