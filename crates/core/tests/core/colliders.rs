//! Particles against colliders and kill bounds.

use crate::support::*;

fn colliders(list: &str) -> String {
    format!(r#""colliders": [{list}]"#)
}

#[test]
fn a_ball_bounces_to_the_height_that_its_restitution_gives() {
    // Dropped from 100 under 190, it lands at t = √(200 / 190) with speed 190t.
    let (floor, landing) = (colliders(r#"{ "type": "plane", "bounce": 0.5 }"#), (200.0_f32 / 190.0).sqrt());
    let particle =
        single_in(r#""position": [0, 100], "angle": 0, "speed": 30, "gravity": [0, -190]"#, &floor, 1.5);
    let (up, since) = (0.5 * 190.0 * landing, 1.5 - landing);
    near_all(&particle.position, &[45.0, up * since - 95.0 * since * since], 0.01);
    near(particle.velocity[1], up - 190.0 * since, 0.01);
}

#[test]
fn a_perfect_bounce_neither_gains_nor_loses_energy() {
    let floor = colliders(r#"{ "type": "plane", "bounce": 1 }"#);
    let particle = single_in(r#""life": 99, "position": [0, 37], "gravity": [0, -900]"#, &floor, 60.0);
    near(particle.position[1] + particle.velocity[1].powi(2) / 1800.0, 37.0, 0.1);
}

#[test]
fn a_bouncing_particle_comes_to_rest_and_friction_stops_it() {
    let floor = colliders(r#"{ "type": "plane", "bounce": 0.5, "friction": 0.2 }"#);
    let resting =
        single_in(r#""position": [0, 50], "gravity": [0, -500], "body": { "mutual": false }"#, &floor, 5.0);
    near_all(&resting.position, &[0.0, 8.0], 0.01);
    near(length(resting.velocity), 0.0, 1e-3);
    // Sliding stops after v² / 2μg.
    let slid = single_in(r#""angle": 0, "speed": 100, "gravity": [0, -500]"#, &floor, 5.0);
    near_all(&slid.position, &[50.0, 0.0], 0.05);
}

#[test]
fn a_slope_holds_a_particle_only_if_its_friction_is_enough() {
    let slide = |friction: f32| {
        let slope = colliders(&format!(r#"{{ "type": "plane", "normal": [3, 4], "friction": {friction} }}"#));
        length(single_in(r#""gravity": [0, -100]"#, &slope, 2.0).position)
    };
    near(slide(0.8), 0.0, 0.01);
    near(slide(0.25), 0.5 * (60.0 - 0.25 * 80.0) * 4.0, 0.2);
}

#[test]
fn nothing_tunnels_however_fast_or_thin() {
    let solids = [
        r#""type": "plane", "position": [100, 0], "normal": [-1, 0]"#,
        r#""type": "segment", "from": [100, -1], "to": [100, 1]"#,
        r#""type": "circle", "position": [100.5, 0], "radius": 0.5"#,
        r#""type": "sphere", "radius": 100, "container": true, "position": [0, 0]"#,
        r#""type": "box", "position": [100.05, 0], "size": [0.1, 2, 2]"#,
    ];
    for (solid, space) in solids.iter().flat_map(|solid| [(solid, "2d"), (solid, "3d")]) {
        let around =
            format!(r#""space": "{space}", {}"#, colliders(&format!(r#"{{ {solid}, "bounce": 0.001 }}"#)));
        let particle = single_in(r#""angle": 0, "speed": 50000"#, &around, 1.0);
        near_all(&particle.velocity, &[-50.0, 0.0, 0.0], 0.01);
        near(particle.position[0], 100.0 - 50.0 * (1.0 - 0.002), 0.02);
    }
}

#[test]
fn a_circle_and_a_turned_box_reflect_about_their_normals() {
    let shot = r#""position": [-100, 0], "angle": 0, "speed": 100"#;
    let circle = colliders(r#"{ "type": "circle", "position": [0, -10], "radius": 14.14214, "bounce": 1 }"#);
    near_all(&single_in(shot, &circle, 2.0).position, &[-10.0, 110.0], 0.05);
    let diamond = colliders(
        r#"{ "type": "box", "position": [0, -10], "size": [28.28427, 28.28427], "rotation": 45, "bounce": 1 }"#,
    );
    near_all(&single_in(shot, &diamond, 2.0).position, &[-10.0, 110.0], 0.05);
    let beside = colliders(r#"{ "type": "segment", "from": [0, 1], "to": [0, 50] }"#);
    near_all(&single_in(shot, &beside, 2.0).position, &[100.0, 0.0], 1e-3);
}

#[test]
fn containers_keep_everything_in() {
    let fields = r#""life": 9, "spread": 180, "speed": [50, 20000], "gravity": [0, -900], "emission": { "bursts": [{ "count": 300 }] }"#;
    for space in ["2d", "3d"] {
        let inside = |solid: &str| {
            let collider = colliders(&format!(r#"{{ {solid}, "container": true, "bounce": 0.9 }}"#));
            at(&emitter_in(fields, &format!(r#""space": "{space}", {collider}"#)), 2.013)
        };
        let boxed = inside(r#""type": "box", "size": [80, 60, 40]"#);
        assert!(
            boxed.iter().all(|p| (0..3).all(|axis| p.position[axis].abs() <= [40.0, 30.0, 20.0][axis])),
            "{space}"
        );
        assert!(
            inside(r#""type": "circle", "radius": 50"#).iter().all(|p| length(p.position) <= 50.0),
            "{space}"
        );
    }
}

#[test]
fn a_speed_track_carries_on_in_the_new_direction_after_a_bounce() {
    let wall = colliders(r#"{ "type": "plane", "position": [50, 0], "normal": [-1, 0], "bounce": 1 }"#);
    let particle = single_in(r#""life": 2, "angle": 0, "speed": { "start": 200, "end": 0 }"#, &wall, 1.0);
    near_all(&[particle.position[0], particle.velocity[0]], &[-50.0, -100.0], 0.05);
}

#[test]
fn a_hit_can_cost_life_or_kill() {
    let shot = r#""angle": 270, "speed": 100, "position": [0, 25.5]"#;
    near(single_in(shot, &colliders(r#"{ "type": "plane", "life_loss": 0.3 }"#), 1.0).life, 7.0, 1e-4);
    let plan = emitter_in(&format!("{ONE}, {shot}"), &colliders(r#"{ "type": "plane", "die": true }"#));
    assert_eq!([0.254, 0.256].map(|time| at(&plan, time).len()), [1, 0]);
    near(at(&plan, 0.254)[0].position[1], 0.1, 0.01);
}

#[test]
fn a_particle_born_inside_a_solid_is_put_out() {
    near_all(
        &single_in(r#""position": [3, 4]"#, &colliders(r#"{ "type": "circle", "radius": 10 }"#), 0.1)
            .position,
        &[6.0, 8.0],
        0.01,
    );
}

#[test]
fn kill_bounds_cull_without_death_children() {
    let plan = plan(
        r#""emitters": [
            { "name": "a", "life": 2, "speed": 100, "angle": [0, 90], "shape": { "type": "point", "spacing": "even" },
              "emission": { "bursts": [{ "count": 2 }] }, "children": [{ "emitter": "b" }] },
            { "name": "b" }],
           "kill_bounds": { "size": [100, 0] }"#,
    );
    assert_eq!([0.45, 0.55].map(|time| at(&plan, time).len()), [2, 1]);
    let children = at(&plan, 2.5);
    assert_eq!(children.len(), 1);
    near_all(&children[0].position, &[0.0, 200.0], 0.01);
}
