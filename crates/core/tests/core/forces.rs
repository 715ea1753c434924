//! Vortices, attractors, wind and turbulence.

use sparkloom_core::model::{Attractor, Vector};
use sparkloom_core::{Player, Pose};

use crate::support::*;

fn forces(list: &str) -> String {
    format!(r#""forces": [{list}]"#)
}

#[test]
fn a_vortex_displaces_by_its_formula_and_stores_nothing() {
    let vortex =
        forces(r#"{ "type": "vortex", "position": [10, 0], "speed": 10, "scale": 50, "hold": 0.5 }"#);
    let (mut x, mut y) = (40.0_f64, 20.0);
    for _ in 0..20 {
        let w = 1.0 / (1.0 + ((x - 10.0) * (x - 10.0) + y * y) / 50.0);
        (x, y) = (x + (-10.0 * y - 0.5 * 30.0) * w + 30.0 / 60.0, y + 10.0 * (x - 10.0) * w);
    }
    let particle = single_in(r#""position": [40, 20], "angle": 0, "speed": 30"#, &vortex, 20.0 / 60.0);
    near_all(&particle.position, &[x as f32, y as f32], 1e-2);
    assert_eq!(particle.velocity, [30.0, 0.0, 0.0]);
}

#[test]
fn a_vortex_in_3d_swirls_round_its_axis() {
    let around = format!(r#""space": "3d", {}"#, forces(r#"{ "type": "vortex", "speed": 0.1, "scale": 4 }"#));
    near_all(&single_in(r#""position": [2, 50, 0]"#, &around, 1.0 / 60.0).position, &[2.0, 50.0, -0.1], 1e-5);
}

#[test]
fn a_force_acts_only_on_those_it_affects_while_it_is_on() {
    let plan = plan(&format!(
        r#""emitters": [{{ "name": "a", {ONE} }}, {{ "name": "b", {ONE} }}],
           "forces": [{{ "type": "wind", "affects": ["b"] }}, {{ "type": "wind", "affects": [] }}, {{ "type": "wind", "enabled": false }}]"#
    ));
    let moved = |player: &Player| player.particles().map(|p| p.position[0] > 0.0).collect::<Vec<_>>();
    assert_eq!(moved(&played(&plan, 0.5)), [false, true]);
    let mut player = Player::new(&plan);
    player.switch_force(0, false);
    player.advance(0.2);
    assert_eq!(moved(&player), [false, false]);
    player.switch_force(2, true);
    player.advance(0.2);
    assert_eq!(moved(&player), [true, true]);
}

#[test]
fn an_attractor_pulls_by_its_falloff() {
    let cases = [
        ("", 600.0),
        (r#""radius": 200"#, 600.0),
        (r#""radius": 99"#, 0.0),
        (r#""radius": 400, "falloff": "linear""#, 450.0),
        (r#""radius": 50, "falloff": "inverse-square""#, 120.0),
        (r#""over_life": [[0, 0.5]]"#, 300.0),
    ];
    for (fields, pull) in cases {
        for sign in [1.0, -1.0] {
            let force = format!(
                r#"{{ "type": "attractor", "position": [60, 80], "strength": {}, {fields} }}"#,
                sign * 600.0
            );
            let velocity = single_in("", &forces(&force), 1.0 / 60.0).velocity;
            near_all(&velocity, &[0.6, 0.8].map(|part| sign * part * pull / 60.0), 1e-4);
        }
    }
}

#[test]
fn a_kill_radius_catches_even_a_fast_particle_and_its_death_has_children() {
    let plan = plan(&format!(
        r#""emitters": [{{ {ONE}, "name": "coin", "angle": 0, "speed": 9000, "children": [{{ "emitter": "glint" }}] }}, {{ "name": "glint" }}],
           "forces": [{{ "type": "attractor", "position": [400, 0], "strength": 0, "kill_radius": 5, "affects": ["coin"] }}]"#
    ));
    let left = at(&plan, 0.5);
    assert_eq!(left.iter().map(|p| p.emitter).collect::<Vec<_>>(), [1]);
    near_all(&left[0].position, &[395.0, 0.0], 0.01);
    near(left[0].age, 0.5 - 395.0 / 9000.0, 1e-5);
}

#[test]
fn wind_brings_particles_up_to_its_speed_and_gusts_about_it() {
    let particle = single_in("", &forces(r#"{ "type": "wind", "velocity": [80, 0], "grip": 2 }"#), 1.0);
    let gained = 1.0 - (-2.0_f32).exp();
    near(particle.velocity[0], 80.0 * gained, 1e-3);
    near(particle.position[0], 80.0 - 40.0 * gained, 1e-3);

    let gusty = forces(r#"{ "type": "wind", "velocity": [80, 0], "grip": 100, "gust": 0.5, "period": 2 }"#);
    let at = |time| single_in("", &gusty, time);
    near(at(3.0).position[0] - at(1.0).position[0], 160.0, 0.05);
    assert!(at(2.5).velocity[0] > 100.0 && at(3.5).velocity[0] < 60.0);
}

/// The turbulent flow at many places in the first tick, by the offset of each from its birthplace.
fn flow(space: &str, offset: [f32; 3], turbulence: &str) -> Vec<[f32; 3]> {
    let fields = format!(
        r#""position": {offset:?}, "shape": {{ "type": "box", "size": [40, 40, 40] }}, "emission": {{ "bursts": [{{ "count": 2000 }}] }}"#
    );
    let force = forces(&format!(r#"{{ "type": "turbulence", "strength": 60, "size": 2, {turbulence} }}"#));
    let plan = emitter_in(&fields, &format!(r#""space": "{space}", {force}"#));
    let moves = at(&plan, 0.0).into_iter().zip(at(&plan, 1.0 / 60.0));
    moves.map(|(from, to)| [0, 1, 2].map(|axis| to.position[axis] - from.position[axis])).collect()
}

#[test]
fn turbulence_has_its_stated_speed_and_no_sources_or_sinks() {
    for (space, axes) in [("2d", 2), ("3d", 3)] {
        let root_mean_square =
            |values: &[f32]| (values.iter().map(|x| x * x).sum::<f32>() / values.len() as f32).sqrt();
        near(
            root_mean_square(&flow(space, [0.0; 3], "").into_iter().map(length).collect::<Vec<_>>()),
            1.0,
            0.1,
        );
        let slopes: Vec<Vec<f32>> = (0..axes)
            .map(|axis| {
                let [ahead, behind] = [0.01, -0.01].map(|step| {
                    flow(space, [0, 1, 2].map(|i| if i == axis { step } else { 0.0 }), r#""octaves": 2"#)
                });
                ahead.iter().zip(behind).map(|(a, b)| a[axis] - b[axis]).collect()
            })
            .collect();
        let divergence: Vec<f32> =
            (0..2000).map(|index| slopes.iter().map(|slope| slope[index]).sum()).collect();
        assert!(root_mean_square(&divergence) < 0.06 * root_mean_square(&slopes[0]), "{space}");
    }
}

#[test]
fn turbulence_changes_with_time_and_repeats_after_its_period() {
    let plan = emitter_in(
        r#""life": 0.4, "emission": { "duration": 0.5, "loop": true, "variations": 1, "bursts": [{ "count": 1 }] }"#,
        &forces(r#"{ "type": "turbulence", "period": 1.5 }"#),
    );
    let [first, half_a_second_on, a_period_on] = [0.3, 0.8, 1.8].map(|time| at(&plan, time)[0].position);
    assert_eq!(first, a_period_on);
    assert!(distance(first, half_a_second_on) > 1.0);
}

#[test]
fn nothing_vanishes_at_the_centre_of_a_force() {
    let all = forces(
        r#"{ "type": "vortex", "scale": 0, "hold": 1 }, { "type": "vortex", "speed": 0 },
           { "type": "attractor", "radius": 0, "falloff": "inverse-square" }, { "type": "attractor", "radius": 0, "falloff": "linear" },
           { "type": "attractor" }, { "type": "wind", "velocity": [0, 0], "period": 0 }, { "type": "turbulence", "strength": 0, "period": 0 }"#,
    );
    let fields = r#""radial": 50, "tangential": 50, "max_speed": 0, "orbit": { "radius": 0 }, "align": "velocity", "angle": 0"#;
    for space in ["2d", "3d"] {
        let particle = single_in(fields, &format!(r#""space": "{space}", {all}"#), 1.0);
        assert_eq!((particle.position, particle.velocity, particle.rotation), ([0.0; 3], [0.0; 3], 0.0));
    }
}

#[test]
fn a_players_own_attractor_is_in_the_worlds_coordinates() {
    let mut player = Player::new(&emitter(ONE));
    player.teleport(Pose { scale: 2.0, ..Pose::at([100.0, 0.0, 0.0]) });
    player.set_attractor(Some(Attractor {
        position: Vector::xy(100.0, 500.0),
        strength: 10.0,
        ..Attractor::default()
    }));
    player.advance(0.5);
    near_all(&of(&player, 0)[0].position, &[100.0, 1.25], 1e-4);
}
