//! The way that a particle points when its movement does not tell.

use sparkloom_core::{Launch, Player};

use crate::support::*;

/// The degrees at which the only particle is drawn.
fn drawn_angle(player: &Player) -> f32 {
    f32::from(drawn(player).instances()[0].rotation) * 360.0 / 65536.0
}

#[track_caller]
fn assert_points(fields: &str, around: &str, times: &[f64], degrees: f32) {
    let plan = emitter_in(&format!(r#"{ONE}, "life": 10, "align": "velocity", {fields}"#), around);
    for &time in times {
        let player = played(&plan, time);
        let reported = player.particles().next().unwrap().rotation;
        for found in [reported, drawn_angle(&player)] {
            let error = (found - degrees + 540.0).rem_euclid(360.0) - 180.0;
            assert!(error.abs() < 1.0, "{fields} {around} points at {found} after {time} s, not {degrees}");
        }
    }
}

#[test]
fn a_particle_that_has_come_to_rest_keeps_its_last_direction() {
    let later = [2.0, 9.0];
    assert_points(r#""angle": 60, "speed": 300, "drag": 100"#, "", &later, 60.0);
    assert_points(
        r#""angle": 120, "speed": { "start": 50, "end": 50, "curve": [[0, 1], [0.1, 0]] }"#,
        "",
        &later,
        120.0,
    );
    // Its heading is 0, so only its memory can give this.
    let rise = r#""angle": 0, "speed": 0, "velocity": { "y": { "value": 50, "curve": [[0, 1], [0.1, 0]] } }"#;
    assert_points(rise, "", &later, 90.0);
}

#[test]
fn a_particle_that_has_not_moved_yet_points_the_way_that_it_will() {
    let first = [0.0, 0.001, 1.0 / 60.0];
    let cases = [
        (r#""angle": 60, "speed": 100, "velocity_delay": 1"#, "", 60.0),
        (r#""angle": 0, "speed": 0, "gravity": [0, -100]"#, "", 270.0),
        (r#""angle": 0, "speed": 0, "velocity": { "x": -20, "y": 20 }"#, "", 135.0),
        (r#""angle": 0, "speed": 0"#, r#""forces": [{ "type": "wind", "velocity": [0, 80] }]"#, 90.0),
        (r#""angle": 0, "speed": 0"#, r#""forces": [{ "type": "attractor", "position": [-50, 0] }]"#, 180.0),
        (r#""angle": 0, "speed": 0, "orbit": { "radius": 50, "angle": 0, "speed": 20 }"#, "", 90.0),
    ];
    for (fields, around, degrees) in cases {
        assert_points(fields, around, &first, degrees);
    }
    let waits =
        r#""angle": 0, "speed": 0, "velocity": { "y": { "value": 50, "curve": [[0.5, 0], [1, 1]] } }"#;
    assert_points(waits, "", &[0.0, 2.0], 90.0);
}

#[test]
fn a_particle_that_never_moves_points_along_its_heading() {
    assert_points(r#""angle": 200, "speed": 0"#, "", &[0.0, 1.0], 200.0);
}

#[test]
fn a_spark_at_rest_keeps_its_direction_in_both_spaces() {
    let spark = format!(
        r#"{ONE}, "life": 10, "angle": 60, "speed": 300, "drag": 100, "align": "velocity", "look": {{ "stretch": 0.1 }}"#
    );
    near(drawn_angle(&played(&emitter(&spark), 3.0)), 60.0, 0.1);
    let deep = drawn(&played(&emitter_in(&spark, r#""space": "3d""#), 3.0));
    near_all(&deep.depths()[0].direction, &[0.5, 0.75_f32.sqrt(), 0.0], 1e-3);
}

#[test]
fn a_particle_that_is_emitted_by_hand_points_along_its_path_at_once() {
    let mut player = played(&emitter(r#""align": "velocity", "speed": 0, "gravity": [0, -100]"#), 0.51);
    player.emit(0, &Launch::default());
    near(drawn_angle(&player), 270.0, 1.0);
}
