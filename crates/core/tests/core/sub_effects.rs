//! Links that play whole groups.

use std::collections::BTreeSet;

use sparkloom_core::{Effect, Plan, Player, Pose};

use crate::support::*;

/// A shell that flies right at 100 a second and dies at 0.51 s, between two ticks.
const SHELL: &str = r#""angle": 0, "speed": 100, "life": 0.51"#;

/// Emitter 0 is a parent with this link to the group "boom", and emitter 1 is in that group.
fn linked(parent: &str, link: &str, inner: &str, around: &str) -> Plan {
    let emission = if parent.contains("emission") { "" } else { ONE };
    let parent = [emission, parent].join(if emission.is_empty() { "" } else { "," });
    plan(&format!(
        r#""groups": [{{ "name": "boom" }}], "emitters": [
            {{ "name": "shell", {parent}, "children": [{{ "group": "boom", {link} }}] }},
            {{ "name": "inner", "group": "boom", {inner} }}], {around}"#
    ))
}

fn refusal(fields: &str) -> String {
    Effect::from_json(format!(r#"{{ "version": 2, {fields} }}"#)).unwrap_err().to_string()
}

#[test]
fn a_group_plays_its_own_bursts_rates_and_delays_from_the_place_and_exact_time_of_a_death() {
    let emission = r#""emission": { "delay": 0.1, "duration": 0.3, "rate": 20, "bursts": [{ "count": 5, "time": 0.05 }] }"#;
    let plan = linked(SHELL, "", &format!(r#"{emission}, "angle": 90, "speed": 40, "life": 2"#), "");
    assert_eq!(of(&played(&plan, 0.6), 1).len(), 0, "it does not play by itself");
    let inner = of(&played(&plan, 1.5), 1);
    assert_eq!(inner.len(), 5 + 6);
    assert!(inner.iter().filter(|particle| (particle.age - (1.5 - 0.66)).abs() < 1e-4).count() >= 5);
    for particle in inner {
        assert!((1.5 - 0.9101..1.5 - 0.6099).contains(&particle.age), "{particle:?}");
        near_all(&particle.position, &[51.0, 40.0 * particle.age], 1e-2);
    }
    near(plan.length().unwrap() as f32, 0.51 + 0.1 + 0.3 + 2.0, 0.06);
}

#[test]
fn each_play_has_its_own_randomness_and_its_particles_their_own_ids() {
    let parents = format!(r#""emission": {{ "bursts": [{{ "count": 50 }}] }}, {SHELL}"#);
    let plan = linked(&parents, "", r#""emission": { "bursts": [{ "count": 4 }] }, "speed": 40"#, "");
    let inner = of(&played(&plan, 1.0), 1);
    let places: BTreeSet<_> = inner.iter().map(|particle| particle.position.map(f32::to_bits)).collect();
    let ids: BTreeSet<_> = inner.iter().map(|particle| particle.id).collect();
    assert_eq!([inner.len(), places.len(), ids.len(), plan.emitter_peak(1).unwrap()], [200; 4]);
}

#[test]
fn it_is_turned_to_the_parents_direction_or_left_as_it_was_made() {
    let (parent, inner) = (
        r#""angle": 90, "speed": 100, "life": 0.5"#,
        format!(r#"{ONE}, "position": [10, 0], "angle": 0, "speed": 20"#),
    );
    for (turn, expected) in [("none", [20.0, 50.0]), ("direction", [0.0, 70.0])] {
        let plan = linked(parent, &format!(r#""turn": "{turn}""#), &inner, "");
        near_all(&of(&played(&plan, 1.0), 1)[0].position, &expected, 1e-2);
    }
}

#[test]
fn on_a_hit_it_stands_on_the_surfaces_normal() {
    // The slope passes through (30, 0), where the shell strikes it at 0.3 s.
    let slope =
        r#""colliders": [{ "type": "plane", "position": [30, 0], "normal": [-3, 4], "affects": ["shell"] }]"#;
    let inner = format!(r#"{ONE}, "angle": 90, "speed": 50"#);
    let splash = of(&played(&linked(SHELL, r#""on": "hit", "turn": "normal""#, &inner, slope), 0.5), 1);
    assert_eq!(splash.len(), 1);
    near_all(&splash[0].position, &[30.0 - 6.0, 8.0], 0.05);
}

#[test]
fn in_3d_it_turns_to_a_direction_out_of_the_plane() {
    let (parent, inner) =
        (r#""angle": 0, "yaw": 90, "speed": 2, "life": 0.5"#, format!(r#"{ONE}, "position": [1, 0, 0]"#));
    let plan = linked(parent, r#""turn": "direction""#, &inner, r#""space": "3d""#);
    near_all(&of(&played(&plan, 0.6), 1)[0].position, &[0.0, 0.0, -2.0], 1e-3);
}

#[test]
fn it_inherits_colour_and_scale_by_choice() {
    let parent = format!(r##"{SHELL}, "color": "#ff8000", "size": [10, 40]"##);
    let inner = format!(r##"{ONE}, "color": "#80ffff", "size": 8, "position": [0, 20]"##);
    let plain = of(&played(&linked(&parent, "", &inner, ""), 0.6), 1)[0];
    near_all(&[plain.size[0], plain.position[1], plain.color[1]], &[8.0, 20.0, 1.0], 1e-4);

    let plan = linked(&parent, r#""inherit_color": true, "inherit_scale": true"#, &inner, "");
    let (share, heir) = (at(&plan, 0.1)[0].size[0] / 40.0, of(&played(&plan, 0.6), 1)[0]);
    assert!(share < 0.99);
    near_all(&[heir.size[0], heir.position[1]], &[8.0 * share, 20.0 * share], 1e-3);
    near_all(&heir.color, &[128.0 / 255.0, 128.0 / 255.0, 0.0], 1e-3);
}

#[test]
fn an_attached_groups_follow_particles_move_and_turn_with_the_parent() {
    let parent = r#""angle": 0, "speed": 100, "life": 2, "spin": 90"#;
    let inner = format!(r#"{ONE}, "follow": true, "position": [10, 0], "life": 5"#);
    let plan = linked(parent, r#""on": "birth", "attach": true"#, &inner, "");
    for time in [0.25_f32, 1.0, 1.31] {
        let ((sin, cos), rider) =
            ((90.0 * time).to_radians().sin_cos(), of(&played(&plan, time.into()), 1)[0]);
        near_all(&rider.position, &[100.0 * time + 10.0 * cos, 10.0 * sin], 0.02);
        near(rider.rotation, 90.0 * time, 0.02);
    }
}

#[test]
fn an_attached_stream_is_born_along_the_parents_way_and_drains_once_that_dies() {
    let plan =
        linked(SHELL, r#""on": "birth", "attach": true"#, r#""emission": { "rate": 200 }, "life": 1"#, "");
    let player = played(&plan, 0.9);
    let trail = of(&player, 1);
    near(trail.len() as f32, 0.51 * 200.0, 1.0);
    for particle in trail {
        near(particle.position[0], 100.0 * (0.9 - particle.age), 0.02);
    }
    assert!(!played(&plan, 1.45).is_finished() && played(&plan, 1.55).is_finished());
}

#[test]
fn a_sub_effect_plays_another_and_moves_with_its_effects_pose() {
    let plan = plan(&format!(
        r#""groups": [{{ "name": "a" }}, {{ "name": "b", "position": [0, 5], "delay": 0.1 }}], "emitters": [
            {{ "name": "first", {ONE}, {SHELL}, "children": [{{ "group": "a" }}] }},
            {{ "name": "second", "group": "a", {ONE}, {SHELL}, "children": [{{ "group": "b" }}] }},
            {{ "name": "third", "group": "b", {ONE} }}]"#
    ));
    let mut player = Player::new(&plan);
    player.teleport(Pose { scale: 2.0, rotation: 90.0, ..Pose::at([1000.0, 0.0, 0.0]) });
    player.advance(1.5);
    let third = of(&player, 2)[0];
    near_all(&[third.position[0], third.position[1], third.age], &[990.0, 204.0, 1.5 - 1.12], 0.02);
}

#[test]
fn a_force_in_a_sub_effect_is_placed_for_each_play() {
    let parents = r#""emission": { "bursts": [{ "count": 3 }] }, "speed": 500, "life": 0.5"#;
    let pull =
        r#""forces": [{ "type": "attractor", "group": "boom", "position": [0, 1000], "strength": 100 }]"#;
    let player = played(&linked(parents, "", ONE, pull), 1.0);
    assert_eq!(of(&player, 1).len(), 3);
    for particle in of(&player, 1) {
        near_all(&particle.velocity, &[0.0, 50.0], 1.0);
    }
}

#[test]
fn links_that_cannot_work_are_refused_with_the_reason() {
    let with = |link: &str, inner: &str| {
        refusal(&format!(
            r#""groups": [{{ "name": "boom" }}], "emitters": [
                {{ "name": "shell", {ONE}, "children": [{{ {link} }}] }}, {{ "name": "inner", "group": "boom", {inner} }}]"#
        ))
    };
    let cycle = format!(r#"{ONE}, "children": [{{ "group": "boom" }}]"#);
    for (link, inner, reason) in [
        (r#""group": "boom", "emitter": "inner""#, ONE, "not both"),
        (r#""group": "boom", "count": 3"#, ONE, "cannot have a \"count\""),
        (r#""group": "boom", "on": "life""#, ONE, "\"attach\" it on birth"),
        (r#""group": "bom""#, ONE, "boom"),
        (r#""on": "death""#, ONE, "\"emitter\" is missing"),
        (r#""group": "boom""#, r#""emission": { "rate": 5 }"#, "attach"),
        (r#""group": "boom""#, &cycle, "cycle"),
    ] {
        let message = with(link, inner);
        assert!(message.contains(reason), "{link}: {message}");
    }
}
