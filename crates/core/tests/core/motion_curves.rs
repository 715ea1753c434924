//! Mixed and smooth curves, slowing down, circling, and what follows from speed.

use std::f32::consts::PI;

use crate::support::*;

#[test]
fn each_particle_keeps_its_own_mix_of_two_curves() {
    let size = r#""size": { "start": 10, "curve": [[0, 1], [1, 0]], "second_curve": [[0, 2], [1, 5]] }"#;
    let plan = emitter(&format!(r#""emission": {{ "bursts": [{{ "count": 4000 }}] }}, {size}"#));
    let (young, old) = (at(&plan, 0.0), at(&plan, 0.5));
    for (young, old) in young.iter().zip(old) {
        near(old.size[0], 5.0 + 30.0 * (young.size[0] / 10.0 - 1.0), 0.01);
    }
    near(share(&young, |particle| particle.size[0] < 12.5), 0.25, 0.03);
}

#[test]
fn each_particle_keeps_its_own_mix_of_two_gradients() {
    let colors = r##""color": { "start": "#ff0000", "end": "#000000" }, "second_color": { "start": "#0000ff", "end": "#00ffff" }"##;
    let particles =
        at(&emitter(&format!(r#""emission": {{ "bursts": [{{ "count": 4000 }}] }}, {colors}"#)), 0.5);
    for particle in &particles {
        let mix = particle.color[2];
        near_all(&particle.color, &[0.5 * (1.0 - mix), 0.5 * mix], 1e-3);
    }
    near(share(&particles, |particle| particle.color[2] < 0.25), 0.25, 0.03);
}

#[test]
fn a_smooth_segment_is_the_cubic_through_its_tangents_and_without_them_never_overshoots() {
    let size = |rest: &str, time: f32| {
        single(&format!(r#""life": 1, "size": {{ "start": 100, {rest} }}"#), time.into()).size[0]
    };
    for t in [0.1_f32, 0.5, 0.8] {
        let hermite = (3.0 - 2.0 * t) * t * t + 4.0 * t * (1.0 - t).powi(2) + 2.0 * t * t * (1.0 - t);
        near(
            size(r#""curve": [[0, 0], [1, 1, "smooth"]], "tangents": [[0, 4], [-2, 0]]"#, t),
            100.0 * hermite,
            0.01,
        );
    }
    let plateau = r#""curve": [[0, 0], [0.2, 1, "smooth"], [0.6, 1, "smooth"], [1, 0, "smooth"]]"#;
    near_all(&[size(plateau, 0.1), size(plateau, 0.3)], &[50.0, 100.0], 0.01);
}

#[test]
fn deceleration_takes_off_speed_evenly_until_rest() {
    let fields = r#""angle": 0, "speed": 100, "deceleration": 50"#;
    let [slowing, resting] = [1.0, 5.0].map(|time| single(fields, time));
    near_all(&[slowing.position[0], slowing.velocity[0]], &[75.0, 50.0], 0.5);
    near_all(&[resting.position[0], resting.velocity[0]], &[100.0, 0.0], 0.5);
}

#[test]
fn a_negative_deceleration_speeds_up_only_what_moves() {
    let [moving, resting] =
        [100, 0].map(|speed| single(&format!(r#""angle": 0, "speed": {speed}, "deceleration": -50"#), 1.0));
    near_all(&[moving.position[0], moving.velocity[0]], &[125.0, 150.0], 0.5);
    assert_eq!(resting.position, [0.0; 3]);
}

#[test]
fn a_soft_limit_shrinks_the_excess_speed_and_leaves_slow_particles_alone() {
    let limited = |speed: f32| {
        single(&format!(r#""speed": {speed}, "speed_limit": {{ "speed": 100, "damping": 2 }}"#), 1.0)
    };
    near(length(limited(500.0).velocity), 100.0 + 400.0 * (-2.0_f32).exp(), 1.0);
    near(length(limited(60.0).position), 60.0, 1e-2);
}

#[test]
fn radial_and_orbital_velocity_make_a_spiral_round_the_emitter() {
    let fields = r#""position": [500, 0], "shape": { "type": "ring", "radius": 20, "inner_radius": 20, "arc": 0 },
        "velocity": { "radial": 30, "orbital": 90 }"#;
    for t in [1.0_f32, 2.5] {
        let ((sin, cos), radius) = ((t * PI / 2.0).sin_cos(), 20.0 + 30.0 * t);
        near_all(&single(fields, t.into()).position, &[500.0 + radius * cos, radius * sin], 0.1);
    }
    let inward =
        r#""shape": { "type": "circle", "radius": 20, "edge": true }, "velocity": { "radial": -30 }"#;
    near(length(single(inward, 3.0).position), 0.0, 1e-3);
}

#[test]
fn in_3d_orbital_velocity_goes_round_its_axis() {
    let fields = r#""shape": { "type": "ring", "radius": 2, "inner_radius": 2, "arc": 0 }, "velocity": { "orbital": 90 }"#;
    near_all(&single_in(fields, r#""space": "3d""#, 1.0).position, &[0.0, 0.0, -2.0], 1e-2);
}

#[test]
fn spin_follows_speed() {
    // The speed rises by 100 a second, and the spin by 180 degrees a second each second.
    let fields = r#""gravity": [100, 0], "by_speed": { "fast": 200, "spin": [[0, 0], [1, 360]] }"#;
    near(single(fields, 1.0).rotation, 90.0, 2.0);
}

#[test]
fn hue_turns_the_colour_round_the_wheel_and_a_range_varies_it() {
    near_all(&single(r##""color": "#ff0000", "hue": 120"##, 0.1).color, &[0.0, 1.0, 0.0], 1e-3);
    let particles = crowd(r##""color": "#ff0000", "hue": [0, 60]"##);
    assert!(particles.iter().all(|particle| particle.color[0] > 0.999 && particle.color[2] < 0.001));
    near(mean(&particles, |particle| particle.color[1]), 0.5, 0.02);
}

#[test]
fn a_curve_says_how_far_a_flipbook_has_played() {
    let plan = emitter(&format!(
        r#"{ONE}, "look": {{ "flipbook": {{ "columns": 8, "rows": 1, "curve": [[0, 1], [0.5, 0]] }} }}"#
    ));
    for (time, cell) in [(0.01, 7.0), (0.22, 4.0), (0.9, 0.0)] {
        let left = front_triangles(&played(&plan, time))
            .concat()
            .iter()
            .map(|vertex| vertex.uv[0])
            .fold(1.0, f32::min);
        near(left * 8.0, cell, 0.1);
    }
}
