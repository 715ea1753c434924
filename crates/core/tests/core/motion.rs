//! A particle's own movement, against answers worked out on paper.

use std::f32::consts::{E, FRAC_PI_2, TAU};

use sparkloom_core::Player;

use crate::support::*;

#[test]
fn gravity_gives_the_exact_parabola() {
    let particle = single(r#""angle": 30, "speed": 200, "gravity": [10, -300]"#, 2.0);
    let (vx, vy) = (200.0 * 0.75_f32.sqrt(), 100.0);
    near_all(&particle.position, &[vx * 2.0 + 20.0, vy * 2.0 - 600.0, 0.0], 2e-3);
    near_all(&particle.velocity, &[vx + 20.0, vy - 600.0], 2e-3);
}

#[test]
fn a_birth_inside_a_tick_is_aged_by_its_share() {
    let plan = emitter(r#""angle": 90, "speed": 100, "gravity": [0, -200], "emission": { "rate": 37 }"#);
    for particle in at(&plan, 0.5) {
        near(particle.position[1], 100.0 * particle.age - 100.0 * particle.age * particle.age, 1e-4);
    }
}

#[test]
fn drag_damps_speed_and_gravity_exactly() {
    for drag in [0.5_f32, 3.0, 90.0] {
        let particle =
            single(&format!(r#""angle": 0, "speed": 200, "gravity": [0, -100], "drag": {drag}"#), 1.0);
        let left = (-drag).exp();
        near_all(&particle.velocity, &[200.0 * left, -100.0 / drag * (1.0 - left)], 2e-3);
        near_all(
            &particle.position,
            &[200.0 / drag * (1.0 - left), -100.0 / drag * (1.0 - (1.0 - left) / drag)],
            2e-3,
        );
    }
}

#[test]
fn speed_runs_from_start_to_end() {
    let particle = single(r#""life": 2, "angle": 90, "speed": { "start": 200, "end": 40 }"#, 1.0);
    near_all(&particle.position, &[0.0, 160.0], 1e-3);
    near(particle.velocity[1], 120.0, 1e-3);
    let dragged = single(r#""life": 2, "angle": 90, "speed": { "start": 200, "end": 40 }, "drag": 1"#, 1.0);
    near(dragged.velocity[1], 120.0 / E, 1e-3);
    // The integral of (200 - 80t) exp(-t) from 0 to 1.
    near(dragged.position[1], 120.0 - 40.0 / E, 1e-2);
}

#[test]
fn ranges_are_uniform_and_independent() {
    let particles = crowd(
        r#""life": [3, 1], "angle": [80, 110], "speed": [100, 200], "size": [10, 20], "rotation": [0, 1]"#,
    );
    let draws = |p: &sparkloom_core::Particle| {
        let angle = p.velocity[1].atan2(p.velocity[0]).to_degrees();
        [
            (p.life - 1.0) / 2.0,
            (angle - 80.0) / 30.0,
            length(p.velocity) / 100.0 - 1.0,
            p.size[0] / 10.0 - 1.0,
            p.rotation,
        ]
    };
    for a in 0..5 {
        assert!(particles.iter().all(|p| (-1e-4..1.0001).contains(&draws(p)[a])));
        for b in 0..a {
            let mut cells = [0.0; 36];
            for particle in &particles {
                let [x, y] = [a, b].map(|i| (draws(particle)[i] * 6.0).min(5.0) as usize);
                cells[x * 6 + y] += 1.0;
            }
            let expected = 4000.0 / 36.0;
            let chi_squared: f32 =
                cells.iter().map(|count| (count - expected) * (count - expected) / expected).sum();
            assert!(chi_squared < 75.0, "draws {a} and {b}: {chi_squared}");
        }
    }
}

#[test]
fn gravity_and_scatter_can_be_random_vectors() {
    let scattered = crowd(r#""angle": 90, "speed": 100, "scatter": { "x": [-20, 20], "y": [0, 10] }"#);
    assert!(
        scattered.iter().all(|p| p.velocity[0].abs() <= 20.0 && (100.0..=110.0).contains(&p.velocity[1]))
    );
    near(mean(&scattered, |p| p.velocity[0].abs()), 10.0, 0.4);
    let plan = emitter(
        r#""life": 3, "gravity": { "y": [-100, -50] }, "emission": { "bursts": [{ "count": 500 }] }"#,
    );
    let fallen = at(&plan, 2.0);
    // After two seconds, y = g × 2² / 2 and v = g × 2 are the same number.
    for p in &fallen {
        near(p.position[1], p.velocity[1], 1e-3);
    }
    near(mean(&fallen, |p| p.position[1]), -150.0, 4.0);
}

#[test]
fn radial_and_tangential_acceleration_act_about_the_emitter() {
    let out = single(r#""position": [5, 5], "angle": 90, "speed": 10, "radial": 100"#, 1.0);
    near_all(&out.position, &[5.0, 65.0], 1.7);
    // A pull of v² / r keeps a circle.
    let ring =
        r#""shape": { "type": "circle", "radius": 100, "edge": true, "spacing": "even" }, "angle": 90"#;
    let round = single(&format!(r#"{ring}, "speed": 50, "radial": -25"#), f64::from(TAU) / 2.0);
    near_all(&round.position, &[0.0, 100.0], 1.0);
    near_all(&single(&format!(r#"{ring}, "tangential": 80"#), 0.25).position, &[100.0, 2.5], 0.02);
}

#[test]
fn an_orbit_follows_its_angle_and_radius() {
    let orbit = r#""life": 4, "orbit": { "radius": { "start": 100, "end": 20 }, "angle": 0, "speed": 90 }"#;
    near_all(&single(orbit, 0.0).position, &[100.0, 0.0], 1e-4);
    near_all(&single(orbit, 1.0).position, &[0.0, 80.0], 1e-3);
    near_all(&single(orbit, 2.0).position, &[-60.0, 0.0], 1e-3);
    near_all(&single_in(orbit, r#""space": "3d""#, 1.0).position, &[0.0, 0.0, -80.0], 1e-3);
}

#[test]
fn steering_bends_the_path_into_an_arc() {
    let steer = r#""life": 4, "angle": 0, "speed": 100, "steer": { "start": 0, "end": 360 }"#;
    let radius = 100.0 / FRAC_PI_2;
    near_all(&single(steer, 2.0).position, &[0.0, 2.0 * radius], 0.02);
    near_all(&single_in(steer, r#""space": "3d""#, 2.0).position, &[0.0, 0.0, -2.0 * radius], 0.02);
}

#[test]
fn velocity_tracks_are_added_and_drag_leaves_them_alone() {
    let fields = r#""life": 2, "drag": 5, "velocity": { "x": 30, "y": { "start": 0, "end": -200 }, "z": 7 }"#;
    near_all(&single(fields, 1.0).position, &[30.0, -50.0, 0.0], 1e-3);
    near_all(&single_in(fields, r#""space": "3d""#, 1.0).velocity, &[30.0, -100.0, 7.0], 1e-3);
}

#[test]
fn a_speed_limit_holds() {
    let particle = single(r#""gravity": [0, -100], "max_speed": 50"#, 2.0);
    near(particle.velocity[1], -50.0, 1e-3);
    near(particle.position[1], -12.5 - 75.0, 1e-2);
}

#[test]
fn a_velocity_delay_ramps_movement_in() {
    let fields = r#""angle": 90, "speed": 100, "velocity_delay": 0.5"#;
    near(single(fields, 0.25).position[1], 6.25, 1e-3);
    near(single(fields, 0.25).velocity[1], 50.0, 1e-3);
    near(single(fields, 1.0).position[1], 75.0, 1e-3);
}

#[test]
fn headings_in_3d_take_yaw_and_spread() {
    near_all(
        &single_in(r#""angle": 0, "yaw": 90, "speed": 2"#, r#""space": "3d""#, 1.0).position,
        &[0.0, 0.0, -2.0],
        1e-5,
    );
    let cone = crowd_in(r#""angle": 90, "spread": 60, "speed": 1"#, r#""space": "3d""#);
    assert!(cone.iter().all(|p| p.velocity[1] >= 0.4999 && (length(p.velocity) - 1.0).abs() < 1e-5));
    near(mean(&cone, |p| p.velocity[1]), 0.75, 0.01);
    near(mean(&cone, |p| p.velocity[2].abs()), mean(&cone, |p| p.velocity[0].abs()), 0.02);
    near(share(&crowd(r#""angle": 90, "spread": 60, "speed": 1"#), |p| p.velocity[0] > 0.5), 0.25, 0.03);
}

#[test]
fn paused_frames_are_identical_and_slow_motion_never_stalls() {
    let mut player = Player::new(&emitter(&format!(r#"{ONE}, "angle": 0, "speed": 100"#)));
    for frame in 1..200 {
        player.advance(0.1 / 60.0);
        let shown = drawn(&player);
        near(shown.instances()[0].position[0], frame as f32 / 6.0, 1e-4);
        player.advance(0.0);
        assert_eq!(drawn(&player).instances(), shown.instances());
    }
}
