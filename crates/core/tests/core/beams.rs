//! Beams, lightning and point inputs.

use glam::Vec3;
use sparkloom_core::draw::StripVertex;
use sparkloom_core::{Effect, Plan, Player, Pose};

use crate::support::*;

const TARGET: &str = r#""inputs": [{ "type": "point", "name": "target", "value": [300, 40] }]"#;

/// One beam, 10 wide. `fields` are the emitter's others.
fn beam_with(beam: &str, fields: &str) -> Plan {
    emitter_in(
        &format!(r#"{ONE}, "life": 10, "speed": 0, "size": 10, "beam": {{ {beam} }}, {fields}"#),
        TARGET,
    )
}

fn beam(beam: &str) -> Plan {
    beam_with(beam, "")
}

/// From the origin to (200, 0).
fn bolt(lightning: &str) -> Plan {
    beam(&format!(r#""to": [200, 0], "lightning": {{ {lightning} }}"#))
}

/// x and y at its start, and at its end, which is the strip's head.
fn ends(player: &Player) -> Vec<f32> {
    let strip = only_strip(player);
    [&strip[strip.len() - 1].position[..2], &strip[0].position[..2]].concat()
}

#[test]
fn a_beam_is_one_strip_between_offsets_from_its_particle_in_place_of_its_sprite() {
    let player = played(&beam_with(r#""from": [10, 0], "to": [40, 40]"#, r#""position": [5, 7]"#), 0.1);
    near_all(&ends(&player), &[15.0, 7.0, 45.0, 47.0], 1e-4);
    let strip = only_strip(&player);
    assert_eq!(strip.iter().map(|point| point.uv[0]).collect::<Vec<_>>(), [u16::MAX, 0]);
    for point in strip {
        near_all(&[point.offset, point.tangent[0], point.tangent[1]], &[5.0, 0.6, 0.8], 1e-4);
    }
    assert_eq!(drawn(&player).instances(), []);
}

#[test]
fn it_turns_with_its_particle_and_is_placed_with_its_effect() {
    let mut player = Player::new(&beam_with(r#""to": [100, 0]"#, r#""rotation": 90"#));
    player.teleport(Pose { rotation: 90.0, scale: 2.0, ..Pose::at([10.0, 20.0, 0.0]) });
    player.advance(0.1);
    near_all(&ends(&player), &[10.0, 20.0, -190.0, 20.0], 1e-2);
    near(only_strip(&player)[0].offset, 10.0, 1e-4);
}

#[test]
fn it_sags_as_a_parabola_and_its_width_and_opacity_run_from_its_start() {
    let plan = beam(r#""to": [200, 0], "sag": 50, "alpha": [[0, 0], [1, 1]], "width": [[0, 1], [1, 3]]"#);
    let strip = only_strip(&played(&plan, 0.1));
    assert!(strip.len() > 16);
    for StripVertex { position: [x, y, _], offset, color, .. } in strip {
        near(y, (x - 100.0).powi(2) / 200.0 - 50.0, 1e-3);
        near(offset, 5.0 + x / 20.0, 0.02);
        near(color[3].into(), 255.0 * x / 200.0, 1.0);
    }
}

#[test]
fn a_tiled_texture_repeats_by_length_from_the_start() {
    let list = drawn(&played(&beam(r#""to": [120, 160], "tile": 80"#), 0.1));
    let read_at: Vec<_> = list.strip_data().iter().map(|data| -data.surface.uv_offsets[0][0]).collect();
    near_all(&read_at, &[2.5, 2.5, 0.0, 0.0], 1e-5);
}

#[test]
fn a_point_input_is_in_the_effects_space_until_a_game_puts_it_in_the_world() {
    for follows in [false, true] {
        let mut player = Player::new(&beam_with(r#""to": "target""#, &format!(r#""follow": {follows}"#)));
        player.teleport(Pose { rotation: 90.0, scale: 2.0, ..Pose::at([10.0, 20.0, 0.0]) });
        player.advance(0.1);
        near_all(&ends(&player), &[10.0, 20.0, -70.0, 620.0], 1e-2);
        assert!(player.set_point("target", [-5.0, 60.0, 9.0]));
        near_all(&ends(&player), &[10.0, 20.0, -5.0, 60.0], 1e-2);
        player.teleport(Pose::at([100.0, 0.0, 0.0]));
        player.advance(0.1);
        near_all(&only_strip(&player)[0].position, &[-5.0, 60.0, 0.0], 1e-2);
    }
}

#[test]
fn only_a_point_input_takes_a_point_and_only_a_finite_one() {
    let mut player = played(&beam(r#""to": "target""#), 0.1);
    assert!(!player.set_point("other", [0.0; 3]) && !player.set_point("target", [f64::NAN, 0.0, 0.0]));
    assert!(!player.set_number("target", 1.0));
    near_all(&ends(&player), &[0.0, 0.0, 300.0, 40.0], 1e-3);
    for inputs in ["[]", r#"[{ "type": "number", "name": "aim" }]"#] {
        let file = format!(
            r#"{{ "version": 2, "inputs": {inputs}, "emitters": [{{ "beam": {{ "to": "aim" }} }}] }}"#
        );
        let message = Effect::from_json(file).unwrap_err().to_string();
        assert!(message.contains("emitters[0].beam.to") && message.contains("\"aim\""), "{message}");
    }
}

#[test]
fn a_beam_of_no_length_draws_nothing() {
    for lightning in ["", r#", "lightning": { "forks": 2 }"#] {
        let list = drawn(&played(&beam(&format!(r#""to": [0, 0]{lightning}"#)), 0.1));
        assert_eq!(list.strip_vertices(), [], "{lightning}");
    }
}

#[test]
fn lightning_strays_up_to_its_jitter_and_keeps_its_ends() {
    let (mut player, mut strays) =
        (Player::new(&bolt(r#""jitter": 25, "segments": 20, "rate": 60"#)), Vec::new());
    for _ in 0..300 {
        player.advance(1.0 / 60.0);
        near_all(&ends(&player), &[0.0, 0.0, 200.0, 0.0], 1e-3);
        let strip = only_strip(&player);
        assert!(strip.len() == 21 && strip.is_sorted_by(|a, b| a.position[0] > b.position[0]));
        strays.extend(strip.iter().map(|point| point.position[1]));
    }
    near(strays.iter().copied().fold(0.0, f32::max), 24.0, 1.001);
    near(strays.iter().copied().fold(0.0, f32::min), -24.0, 1.001);
    near(strays.iter().sum::<f32>() / strays.len() as f32, 0.0, 1.0);
}

#[test]
fn in_3d_it_strays_as_far_to_every_side() {
    let plan = emitter_in(
        &format!(
            r#"{ONE}, "life": 10, "speed": 0, "beam": {{ "to": [9, 0, 0], "lightning": {{ "jitter": 2, "rate": 60 }} }}"#
        ),
        r#""space": "3d""#,
    );
    let points = (0..100).flat_map(|tick| only_strip(&played(&plan, f64::from(tick) / 60.0)));
    let strays: Vec<_> = points.map(|point| Vec3::from(point.position).with_x(0.0)).collect();
    assert!(strays.iter().all(|stray| stray.length() < 2.001));
    near_all(&strays.into_iter().fold(Vec3::ZERO, Vec3::max).to_array(), &[0.0, 2.0, 2.0], 0.2);
}

/// For each of 12 frames at 20 a second, the first frame that shows the same shape.
fn shapes(lightning: &str) -> Vec<usize> {
    let plan = bolt(lightning);
    let frames: Vec<_> = (0..12).map(|frame| only_strip(&played(&plan, f64::from(frame) / 20.0))).collect();
    frames.iter().map(|frame| frames.iter().position(|other| other == frame).unwrap()).collect()
}

#[test]
fn it_strikes_anew_at_its_rate_and_comes_round_after_its_variations() {
    assert_eq!(shapes(r#""rate": 0"#), [0; 12]);
    assert_eq!(shapes(r#""rate": 5"#), [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8]);
    assert_eq!(shapes(r#""rate": 10, "variations": 4"#), [0, 0, 2, 2, 4, 4, 6, 6, 0, 0, 2, 2]);
}

#[test]
fn each_particle_is_a_bolt_of_its_own() {
    let plan =
        emitter(r#""emission": { "bursts": [{ "count": 2 }] }, "speed": 0, "beam": { "lightning": {} }"#);
    let bolts = strips(&drawn(&played(&plan, 0.1)));
    assert!(bolts.len() == 2 && bolts[0] != bolts[1]);
}

#[test]
fn forks_start_on_the_trunk_lean_onward_and_narrow_to_a_point() {
    let mut player = Player::new(&bolt(r#""forks": 3, "fork_length": 0.4, "rate": 60"#));
    let mut sides = [0; 2];
    for _ in 0..100 {
        player.advance(1.0 / 60.0);
        let strips = strips(&drawn(&player));
        assert_eq!(strips.len(), 4);
        for fork in &strips[1..] {
            let (tip, root) = (fork[0], fork[fork.len() - 1]);
            assert!(strips[0].iter().any(|point| distance(point.position, root.position) < 1e-3));
            assert!(distance(tip.position, root.position) < 80.01 && tip.position[0] > root.position[0]);
            assert!(tip.offset == 0.0 && root.offset > 0.0 && root.offset < 5.0);
            sides[usize::from(tip.position[1] > root.position[1])] += 1;
        }
    }
    assert!(sides.iter().all(|&count| count > 110), "{sides:?}");
}
