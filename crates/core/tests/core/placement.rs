//! Moving, turning and scaling effects and groups; patterns; inputs.

use sparkloom_core::model::Rgb;
use sparkloom_core::{Player, Pose};

use crate::support::*;

const EVERYTHING: &str = r#""emitters": [{ "life": 3, "position": [5, 9], "shape": { "type": "circle" }, "emission": { "rate": 30 },
    "speed": [20, 90], "gravity": [0, -60], "radial": 10, "orbit": {}, "max_speed": 80, "trail": {} }],
    "forces": [{ "type": "vortex", "position": [0, 40] }, { "type": "attractor", "radius": 90 }, { "type": "wind" }, { "type": "turbulence" }],
    "colliders": [{ "type": "plane", "position": [0, -60] }]"#;

fn posed(plan: &sparkloom_core::Plan, pose: Pose, time: f64) -> Player {
    let mut player = Player::new(plan);
    player.teleport(pose);
    player.advance(time);
    player
}

#[test]
fn at_scale_two_everything_doubles_with_all_forces_on() {
    let plan = plan(EVERYTHING);
    let (plain, doubled) = (played(&plan, 2.01), posed(&plan, Pose { scale: 2.0, ..Pose::default() }, 2.01));
    assert_eq!(plain.count(), 60);
    for (a, b) in plain.particles().zip(doubled.particles()) {
        assert_eq!((a.position.map(|x| x * 2.0), a.size.map(|x| x * 2.0)), (b.position, b.size));
    }
    for (a, b) in drawn(&plain).instances().iter().zip(drawn(&doubled).instances()) {
        assert_eq!((a.position.map(|x| x * 2.0), a.size.map(|x| x * 2.0)), (b.position, b.size));
    }
}

#[test]
fn a_change_of_scale_is_about_the_effects_own_position() {
    let mut player =
        posed(&emitter(&format!(r#"{ONE}, "position": [10, 0]"#)), Pose::at([500.0, 0.0, 0.0]), 0.1);
    player.move_to(Pose { scale: 3.0, ..player.pose() });
    player.advance(0.1);
    near(of(&player, 0)[0].position[0], 530.0, 1e-3);
}

#[test]
fn turning_an_effect_turns_births_sprites_and_colliders_but_not_gravity() {
    let plan = emitter_in(
        &format!(r#"{ONE}, "life": 9, "position": [10, 0], "angle": 0, "speed": 100, "gravity": [8, 0]"#),
        r#""colliders": [{ "type": "plane", "position": [60, 0], "normal": [-1, 0], "bounce": 0 }]"#,
    );
    let player = posed(&plan, Pose { rotation: 90.0, ..Pose::at([1000.0, 0.0, 0.0]) }, 1.0);
    near_all(&of(&player, 0)[0].position, &[1004.0, 60.0], 0.01);
    near(drawn(&player).instances()[0].degrees(), 90.0, 0.01);
}

#[test]
fn particles_stay_in_the_world_or_follow_the_effect() {
    for (follow, position, rotation) in [(false, [10.0, 0.0], 0.0), (true, [100.0, 10.0], 90.0)] {
        let mut player = played(&emitter(&format!(r#"{ONE}, "position": [10, 0], "follow": {follow}"#)), 0.0);
        player.move_to(Pose { rotation: 90.0, ..Pose::at([100.0, 0.0, 0.0]) });
        player.advance(0.11);
        near_all(&of(&player, 0)[0].position, &position, 1e-4);
        near_all(&drawn(&player).instances()[0].position, &position, 1e-4);
        near(of(&player, 0)[0].rotation, rotation, 1e-4);
    }
}

#[test]
fn newborns_inherit_a_share_of_the_effects_velocity() {
    let mut player = Player::new(&emitter(r#""emission": { "rate": 10 }, "inherit_velocity": 0.25"#));
    player.set_velocity([400.0, -80.0, 0.0]);
    player.advance(0.55);
    assert_eq!(player.count(), 5);
    player.particles().for_each(|p| near_all(&p.velocity, &[100.0, -20.0], 0.01));
}

#[test]
fn groups_nest_their_transforms_and_delays() {
    let groups = r#""groups": [{ "name": "outer", "position": [100, 0], "scale": 2, "delay": 0.25 },
        { "name": "inner", "parent": "outer", "position": [0, 5], "rotation": 90, "delay": 0.25 }]"#;
    let particle = single_in(
        r#""group": "inner", "position": [10, 0], "angle": 0, "speed": 30, "size": 4"#,
        groups,
        1.5,
    );
    near_all(&particle.position, &[100.0, 2.0 * (5.0 + 10.0 + 30.0)], 1e-3);
    near_all(&[particle.age, particle.size[0], particle.rotation], &[1.0, 8.0, 90.0], 1e-4);
    let tipped = r#""space": "3d", "groups": [{ "name": "g", "tilt": 90 }]"#;
    near_all(
        &single_in(r#""group": "g", "angle": 90, "speed": 3"#, tipped, 1.0).position,
        &[0.0, 0.0, 3.0],
        1e-4,
    );
}

#[test]
fn a_ring_pattern_is_a_formula_of_time_however_long_it_plays() {
    let plan = emitter(
        r#""life": 0.7, "position": [5, 0], "pattern": { "type": "ring", "count": 4, "radius": 10, "speed": 30 }"#,
    );
    for (time, ring) in [(0.0, at(&plan, 0.0)), (3.0, at(&plan, 603.0))] {
        assert_eq!(ring.len(), 4);
        for (place, particle) in ring.iter().enumerate() {
            let (sin, cos) = (30.0 * time + 90.0 * place as f32).to_radians().sin_cos();
            near_all(&particle.position, &[5.0 + 10.0 * cos, 10.0 * sin], 1e-4);
        }
    }
    let mut player = played(&plan, 1.0);
    player.stop();
    player.advance(0.72);
    assert!(player.is_finished());
}

#[test]
fn streamers_rise_and_wind_over_each_life() {
    let fields = r#""life": 2, "pattern": { "type": "streamers", "count": 8, "strands": 2, "radius": 3, "height": 10, "speed": 0, "twist": 180, "taper": 0 }"#;
    for particle in at(&emitter_in(fields, r#""space": "3d""#), 4.7) {
        let (t, side) = (particle.age / 2.0, if particle.id % 2 == 0 { 3.0 } else { -3.0 });
        near(t, (0.35 + (particle.id / 2) as f32 / 4.0).fract(), 1e-4);
        let (sin, cos) = (180.0 * t).to_radians().sin_cos();
        near_all(&particle.position, &[side * (1.0 - t) * cos, 10.0 * t, -side * (1.0 - t) * sin], 1e-3);
    }
}

#[test]
fn a_flock_wheels_within_its_radius_downwind_and_repeats_after_four_turns() {
    let flock = |wind| {
        let pattern = format!(
            r#"{{ "type": "flock", "count": 200, "radius": 10, "height": 30, "speed": 360, "wingspan": 1.5, "wind": [{wind}, 0, 0] }}"#
        );
        emitter_in(&format!(r#""pattern": {pattern}"#), r#""space": "3d""#)
    };
    let birds = at(&flock(0), 1.0);
    assert!(
        birds
            .iter()
            .all(|p| p.position[0].hypot(p.position[2]) <= 10.0 && (p.position[1] - 30.0).abs() <= 1.5)
    );
    near(birds[0].size[0], 1.5, 1e-5);
    birds.iter().zip(at(&flock(0), 5.0)).for_each(|(a, b)| near_all(&a.position, &b.position, 1e-4));
    assert!(birds.iter().zip(at(&flock(0), 1.5)).all(|(a, b)| distance(a.position, b.position) > 5.0));
    near(mean(&at(&flock(5), 1.0), |p| p.position[0]) - mean(&birds, |p| p.position[0]), 10.0, 0.8);
}

#[test]
fn inputs_scale_their_chosen_parameters_while_it_plays() {
    let plan = |scales: &str| {
        emitter_in(
            r#""angle": 0, "speed": 10, "size": 4, "alpha": 0.25, "gravity": [0, -8], "emission": { "rate": 20, "bursts": [{ "count": 3 }] }"#,
            &format!(
                r#""inputs": [{{ "type": "number", "name": "throttle", "scales": ["{scales}"] }}, {{ "type": "color", "name": "tint" }}]"#
            ),
        )
    };
    let plain = [13.0, 1.0, 10.0, 4.0, 0.25, 1.0, -4.0];
    let cases = [
        ("rate", 0, 23.0),
        ("bursts", 0, 16.0),
        ("life", 1, 2.0),
        ("speed", 2, 20.0),
        ("size", 3, 8.0),
        ("alpha", 4, 0.5),
        ("intensity", 5, 2.0),
        ("gravity", 6, -8.0),
    ];
    for (scales, changed, value) in cases {
        let mut player = Player::new(&plan(scales));
        assert!(player.set_number("throttle", 50.0), "which is kept to its max of 2");
        player.advance(0.5);
        let p = of(&player, 0)[0];
        let mut expected = plain;
        expected[changed] = value;
        near_all(
            &[
                player.count() as f32,
                p.life,
                p.velocity[0],
                p.size[0],
                p.color[3],
                p.intensity,
                p.velocity[1],
            ],
            &expected,
            1e-4,
        );
    }
    let mut player = played(&plan("rate"), 0.5);
    assert!(
        player.set_color("tint", Rgb([255, 0, 51]))
            && !player.set_number("tint", 1.0)
            && !player.set_number("gas", 1.0)
    );
    assert_eq!(drawn(&player).instances()[0].color, [255, 0, 51, 64]);
}

#[test]
fn an_input_scales_forces() {
    let around = r#""forces": [{ "type": "attractor", "position": [999, 0], "strength": 40 }],
        "inputs": [{ "type": "number", "name": "pull", "value": 0.25, "scales": ["forces"] }]"#;
    near(single_in("", around, 1.0).velocity[0], 10.0, 1e-4);
}
