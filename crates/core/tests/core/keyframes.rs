//! Keyframes on emitters, groups, forces and colliders.

use sparkloom_core::{Effect, Particle};

use crate::support::*;

const STREAM: &str = r#""emission": { "rate": 100 }, "life": 10"#;

/// A stream with these keys, with the time at which each of its particles was born.
fn births(fields: &str, keys: &str, time: f32) -> Vec<(f32, Particle)> {
    let particles = at(&emitter(&format!(r#"{STREAM}, "animate": {{ {keys} }}, {fields}"#)), time.into());
    assert!(particles.len() > 50);
    particles.into_iter().map(|particle| (time - particle.age, particle)).collect()
}

#[test]
fn births_lie_along_the_keyed_path_at_their_own_times_and_the_ends_are_held() {
    for (born, particle) in births("", r#""position": [[0.2, [0, 0]], [1.2, [600, 300], "in"]]"#, 1.5) {
        let eased = (born - 0.2).clamp(0.0, 1.0).powi(2);
        near_all(&particle.position, &[600.0 * eased, 300.0 * eased], 0.05);
    }
}

#[test]
fn keys_loop_after_their_delay() {
    let keys = r#""position": [[0, [0, 0]], [0.25, [100, 0]], [0.5, [0, 0]]], "loop": true, "delay": 0.3"#;
    for (born, particle) in births("", keys, 2.0) {
        near(particle.position[0], 100.0 - ((born - 0.3).max(0.0) % 0.5 - 0.25).abs() * 400.0, 0.05);
    }
}

#[test]
fn keys_multiply_what_newborns_draw_but_add_to_their_angle() {
    let keys = r##""angle": [[0, 0], [1, 90]], "speed": [[0, 1], [1, 3]], "size": [[0, 2], [1, 1]], "life": [[0, 1], [1, 0.5]],
        "alpha": [[0, 0], [1, 1]], "color": [[0, "#ffffff"], [1, "#ff0000"]]"##;
    for (t, particle) in
        births(r##""angle": 10, "speed": 50, "size": 8, "alpha": 0.5, "color": "#80ffff""##, keys, 1.0)
    {
        let ((sin, cos), speed) = ((10.0 + 90.0 * t).to_radians().sin_cos(), 50.0 + 100.0 * t);
        near_all(&particle.velocity, &[speed * cos, speed * sin], 0.05);
        near_all(&[particle.size[0], particle.life], &[16.0 - 8.0 * t, 10.0 - 5.0 * t], 0.01);
        near_all(&particle.color, &[128.0 / 255.0, 1.0 - t, 1.0 - t, 0.5 * t], 0.005);
    }
}

#[test]
fn a_keyed_rate_gives_its_integral() {
    let plan = emitter(&format!(r#"{STREAM}, "animate": {{ "emission.rate": [[0, 0], [2, 4]] }}"#));
    for (time, count) in [(1.0, 100.0), (2.0, 400.0), (3.0, 800.0)] {
        near(at(&plan, time).len() as f32, count, 2.0);
    }
}

#[test]
fn a_shape_grows_with_its_keys() {
    let shape = r#""shape": { "type": "circle", "edge": true, "radius": 1 }"#;
    for (born, particle) in births(shape, r#""shape.radius": [[0, 10], [1, 110]]"#, 1.0) {
        near(length(particle.position), 10.0 + 100.0 * born, 0.05);
    }
}

#[test]
fn a_groups_keys_move_turn_and_scale_its_emitters_and_carry_those_that_follow() {
    let group = r#""groups": [{ "name": "arm", "animate": {
        "position": [[0, [0, 0]], [1, [100, 0]]], "rotation": [[0, 0], [1, 180]], "scale": [[0, 1], [1, 3]] } }]"#;
    let place = |t: f32| {
        let ((sin, cos), reach) = ((180.0 * t).to_radians().sin_cos(), 10.0 + 20.0 * t);
        [100.0 * t + reach * cos, reach * sin]
    };
    for follows in [false, true] {
        let fields =
            format!(r#"{STREAM}, "group": "arm", "position": [10, 0], "size": 4, "follow": {follows}"#);
        for particle in at(&emitter_in(&fields, group), 0.79) {
            let t = if follows { 0.79 } else { 0.79 - particle.age };
            near_all(&particle.position, &place(t), 0.02);
            near(particle.size[0], 4.0 + 8.0 * t, 0.01);
        }
    }
}

#[test]
fn in_3d_a_groups_yaw_takes_keys() {
    let around = r#""space": "3d", "groups": [{ "name": "arm", "animate": { "yaw": [[0, 0], [1, 90]] } }]"#;
    let particle = single_in(r#""group": "arm", "position": [2, 0, 0], "follow": true"#, around, 1.0);
    near_all(&particle.position, &[0.0, 0.0, -2.0], 1e-3);
}

#[test]
fn keyed_motion_feeds_births_by_distance_inherited_velocity_and_ribbons() {
    let fields = r#""emission": { "per_distance": 0.1 }, "life": 10, "animate": { "position": [[0, [0, 0]], [1, [300, 400]]] }"#;
    let player = played(&emitter(&format!(r#"{fields}, "ribbon": {{}}"#)), 2.0);
    let particles: Vec<_> = player.particles().collect();
    near(particles.len() as f32, 50.0, 1.0);
    for [earlier, later] in particles.array_windows() {
        near(distance(earlier.position, later.position), 10.0, 0.05);
    }
    for point in only_strip(&player) {
        near(point.position[1], point.position[0] * 4.0 / 3.0, 0.05);
    }
    for particle in at(&emitter(&format!(r#"{fields}, "inherit_velocity": 0.5"#)), 0.9) {
        near_all(&particle.velocity, &[150.0, 200.0], 0.5);
    }
}

#[test]
fn a_step_in_the_keys_leaves_no_births_along_its_way() {
    let fields = r#""emission": { "per_distance": 1 }, "life": 10, "animate": { "position": [[0.505, [0, 0]], [0.505, [900, 0]]] }"#;
    assert_eq!(at(&emitter(fields), 1.0), []);
}

#[test]
fn a_forces_strength_and_place_take_keys() {
    let pull = |keys: &str| {
        let force = format!(
            r#""forces": [{{ "type": "attractor", "position": [9000, 0], "strength": 100, "animate": {{ {keys} }} }}]"#
        );
        single_in("", &force, 1.0).velocity
    };
    near_all(&pull(r#""strength": [[0, 0], [1, 400]]"#), &[200.0, 0.0], 0.5);
    near_all(&pull(r#""position": [[0.5, [9000, 0]], [0.5, [0, 9000]]]"#), &[50.0, 50.0], 2.0);
}

#[test]
fn a_moving_collider_pushes_what_it_meets_or_by_choice_strikes_it() {
    let bat = |gives_speed: bool| {
        let wall = format!(
            r#""colliders": [{{ "type": "plane", "normal": [1, 0], "bounce": 0.5, "gives_speed": {gives_speed},
                "animate": {{ "position": [[0, [-50, 0]], [1, [50, 0]]] }} }}]"#
        );
        single_in("", &wall, 1.5)
    };
    near_all(&[bat(false).position[0], bat(false).velocity[0]], &[50.0, 0.0], 0.5);
    // It leaves at the wall's speed and half as much again, from 0.5 s on.
    near_all(&[bat(true).position[0], bat(true).velocity[0]], &[150.0, 150.0], 0.05);
}

#[test]
fn nothing_passes_through_a_thin_or_fast_collider_that_moves() {
    for (shape, front) in [
        (r#""segment", "from": [0, -50], "to": [0, 50]"#, 0.0),
        (r#""box", "size": [20, 200]"#, 10.0),
        (r#""circle", "radius": 20"#, 20.0),
    ] {
        for (speed, gives_speed) in
            [100.0, 900.0, 4000.0].into_iter().flat_map(|speed| [(speed, false), (speed, true)])
        {
            let plan = plan(&format!(
                r#""groups": [{{ "name": "bat", "animate": {{ "position": [[0, [-30, 0]], [1, [{}, 0]]] }} }}],
                "emitters": [{{ "shape": {{ "type": "line", "length": 40 }}, "group": "bat", "position": [50, 0], "life": 9, "emission": {{ "bursts": [{{ "count": 30 }}] }} }}],
                "colliders": [{{ "type": {shape}, "group": "bat", "bounce": 0.5, "gives_speed": {gives_speed} }}]"#,
                speed - 30.0
            ));
            let face = speed - 30.0 + front;
            for (born, now) in at(&plan, 0.0).iter().zip(at(&plan, 1.0)) {
                // Struck, it gains on the bat by half of all the way that the bat has gone since.
                let expected = if gives_speed {
                    [face + (face - born.position[0]) / 2.0, speed * 1.5]
                } else {
                    [face, 0.0]
                };
                near_all(&[now.position[0], now.velocity[0]], &expected, speed * 1e-3);
            }
        }
    }
}

#[test]
fn a_thin_lift_carries_what_rests_on_it_and_a_turning_paddle_strikes_at_the_speed_of_its_tip() {
    for gives_speed in [false, true] {
        let lift = format!(
            r#""groups": [{{ "name": "lift", "position": [0, -5], "animate": {{ "position": [[1, [0, -5]], [3, [0, 95]]] }} }}],
            "colliders": [{{ "type": "segment", "group": "lift", "bounce": 0, "gives_speed": {gives_speed} }}]"#
        );
        near(
            single_in(r#""group": "lift", "position": [0, 5], "gravity": [0, -100]"#, &lift, 2.5).position[1],
            70.0,
            0.9,
        );
    }
    let paddle = r#""groups": [{ "name": "paddle", "animate": { "rotation": [[0, -30], [1, 150]] } }],
        "colliders": [{ "type": "segment", "group": "paddle", "bounce": 1, "gives_speed": true }]"#;
    // Half a turn a second, at 80 px from the middle, and twice that for a full bounce.
    let velocity = single_in(r#""group": "paddle", "position": [69.282, 40]"#, paddle, 0.3).velocity;
    near(length(velocity), 2.0 * 80.0 * std::f32::consts::PI, 2.0);
    assert!(velocity[1] > 495.0, "{velocity:?}");
}

#[test]
fn a_negative_delay_starts_keys_part_of_the_way_through() {
    for (born, particle) in births("", r#""position": [[0, [0, 0]], [2, [200, 0]]], "delay": -0.3"#, 1.0) {
        near(particle.position[0], (born + 0.3) * 100.0, 0.05);
    }
}

#[test]
fn a_colliders_size_takes_keys() {
    let ball = r#""colliders": [{ "type": "circle", "position": [-20, 0], "animate": { "radius": [[0, 0], [1, 80]] } }]"#;
    near(single_in("", ball, 2.0).position[0], 60.0, 0.5);
}

#[test]
fn in_a_sub_effect_keys_count_from_its_start() {
    let plan = plan(&format!(
        r#""groups": [{{ "name": "boom" }}], "emitters": [{{ {ONE}, "life": 0.51, "children": [{{ "group": "boom" }}] }},
            {{ "name": "b", "group": "boom", {ONE}, "follow": true, "animate": {{ "position": [[0, [0, 0]], [1, [100, 0]]] }} }}]"#
    ));
    near(at(&plan, 0.81)[0].position[0], 30.0, 0.01);
}

#[test]
fn bad_keys_are_refused_and_keys_for_no_field_are_a_warning() {
    let read = |keys: &str| {
        Effect::from_json(format!(
            r#"{{ "version": 2, "emitters": [{{ {ONE}, "animate": {{ {keys} }} }}] }}"#
        ))
    };
    for (keys, reason) in [
        (r#""position": [[1, [0, 0]], [0.5, [1, 1]]]"#, "in order"),
        (r#""position": [[0, 5]]"#, "a vector"),
        (r#""size": [[0, -1]]"#, "size[0]"),
        (r#""size": []"#, "at least one key"),
    ] {
        let message = read(keys).unwrap_err().to_string();
        assert!(message.contains(reason), "{keys}: {message}");
    }
    let warnings = read(r#""positon": [[0, [0, 0]]]"#).unwrap().warnings;
    assert!(warnings[0].message.contains("position"), "{warnings:?}");
}
