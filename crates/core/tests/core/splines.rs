//! Groups that travel a path, particles that flow along one, and the points that they end on.

use sparkloom_core::{Plan, Player, Pose};

use crate::support::*;

/// The parabola y = x (200 - x) / 100.
const ARC: &str = r#""points": [[0, 0], [100, 100], [200, 0]]"#;
const TARGET: &str = r#""inputs": [{ "type": "point", "name": "target", "value": [400, 0] }]"#;

/// Emitter 0 rides on a path with these fields, and emitter 1 is in the group "impact".
fn flight(path: &str, rider: &str) -> Plan {
    plan(&format!(
        r#"{TARGET}, "groups": [{{ "name": "bolt", "delay": 0.2, "path": {{ {path} }} }}, {{ "name": "impact" }}], "emitters": [
            {{ "name": "rider", "group": "bolt", {rider} }}, {{ "name": "flash", "group": "impact", {ONE}, "life": 5 }}]"#
    ))
}

fn rider(path: &str, time: f64) -> sparkloom_core::Particle {
    of(&played(&flight(path, &format!(r#"{ONE}, "follow": true, "life": 9"#)), time), 0)[0]
}

#[test]
fn a_group_travels_a_smooth_curve_at_an_even_speed() {
    let path = format!(r#"{ARC}, "duration": 2"#);
    // The integral of sqrt(1 + y'²), in closed form.
    let length_to = |x: f32| {
        let whole = |slope: f32| 25.0 * (slope * slope.hypot(1.0) + slope.asinh());
        whole(2.0) - whole(2.0 - x / 50.0)
    };
    for share in [0.0, 0.13, 0.5, 0.77, 1.0] {
        let [x, y, _] = rider(&path, 0.2 + 2.0 * f64::from(share)).position;
        near(y, x * (200.0 - x) / 100.0, 0.01);
        near(length_to(x), share * length_to(200.0), 0.1);
    }
    near_all(&rider(&path, 5.0).position, &[200.0, 0.0], 1e-4);
}

#[test]
fn it_has_an_ease_and_faces_along_the_curve_by_choice() {
    near(rider(r#""points": [[0, 0], [100, 0]], "ease": "in""#, 0.5).position[0], 9.0, 0.01);
    near(rider(ARC, 0.4).rotation, 0.0, 1e-4);
    let facing = rider(&format!(r#"{ARC}, "face": true"#), 0.4);
    near(facing.rotation, (2.0 - facing.position[0] / 50.0).atan().to_degrees(), 0.05);
}

#[test]
fn its_end_is_stretched_to_a_point_input_and_it_keeps_its_bulge() {
    let path = format!(r#"{ARC}, "to": "target""#);
    near_all(&rider(&path, 0.7).position, &[200.0, 100.0], 0.02);
    near_all(&rider(&path, 1.2).position, &[400.0, 0.0], 0.02);
}

#[test]
fn on_arrival_it_plays_a_group_wherever_the_game_has_moved_the_target() {
    for duration in [0.333, 1.5] {
        let mut player = Player::new(&flight(
            &format!(r#"{ARC}, "to": "target", "then": "impact", "duration": {duration}"#),
            ONE,
        ));
        player.teleport(Pose { rotation: 30.0, scale: 2.0, ..Pose::at([50.0, 50.0, 0.0]) });
        player.advance(0.4);
        assert_eq!(of(&player, 1), []);
        player.set_point("target", [-300.0, 120.0, 0.0]);
        player.advance_to(2.0);
        let flash = of(&player, 1)[0];
        near_all(&[flash.position[0], flash.position[1]], &[-300.0, 120.0], 0.01);
        near(flash.age, 1.8 - duration, 1e-4);
    }
}

#[test]
fn arriving_stops_a_stream_by_choice_which_then_drains() {
    let stream = r#""emission": { "rate": 100 }, "life": 0.5"#;
    let stopped = flight(&format!(r#"{ARC}, "stop": true"#), stream);
    near(of(&played(&stopped, 1.5), 0).len() as f32, 20.0, 1.0);
    assert_eq!(of(&played(&stopped, 1.75), 0), []);
    near(of(&played(&flight(ARC, stream), 1.75), 0).len() as f32, 50.0, 1.0);
}

#[test]
fn a_path_that_loops_plays_its_group_at_each_arrival() {
    let plan = flight(&format!(r#"{ARC}, "duration": 0.5, "loop": true, "then": "impact""#), ONE);
    let ages: Vec<_> = of(&played(&plan, 2.0), 1).iter().map(|flash| flash.age).collect();
    near_all(&ages, &[1.3, 0.8, 0.3], 1e-4);
    assert_eq!((ages.len(), plan.length()), (3, None));
}

#[test]
fn particles_flow_along_a_curve_over_their_lives() {
    let plan = emitter(&format!(r#""emission": {{ "rate": 50 }}, "position": [0, 10], "flow": {{ {ARC} }}"#));
    let particles = at(&plan, 2.0);
    for particle in &particles {
        let [x, y, _] = particle.position;
        near(y - 10.0, x * (200.0 - x) / 100.0, 0.3);
    }
    // The arc is 295.8 long.
    for [older, younger] in particles.array_windows() {
        near(distance(older.position, younger.position), 295.8 / 50.0, 0.1);
    }
}

#[test]
fn a_flow_ends_on_its_target_whatever_else_moves_the_particle() {
    let fields = format!(
        r#""life": 1, "speed": 80, "gravity": [0, -200], "flow": {{ {ARC}, "to": "target" }}, "children": [{{ "emitter": "end" }}]"#
    );
    let plan = plan(&format!(r#"{TARGET}, "emitters": [{{ {ONE}, {fields} }}, {{ "name": "end" }}]"#));
    near_all(&of(&played(&plan, 1.2), 1)[0].position, &[400.0, 0.0], 0.05);
}

#[test]
fn an_attractor_sits_on_a_point_input() {
    let around =
        format!(r#"{TARGET}, "forces": [{{ "type": "attractor", "target": "target", "strength": 100 }}]"#);
    let mut player = Player::new(&emitter_in(&format!(r#"{ONE}, "life": 9"#), &around));
    player.set_point("target", [-3000.0, 4000.0, 0.0]);
    player.advance(1.0);
    near_all(&of(&player, 0)[0].velocity, &[-60.0, 80.0], 0.1);
}
