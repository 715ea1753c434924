//! Particles that spawn others.

use sparkloom_core::{Plan, Pose};

use crate::support::*;

/// A parent that flies right at 100 for 1.005 s, shrinking from 40 and turning from red to blue.
fn family(link: &str, child: &str, around: &str) -> Plan {
    plan(&format!(
        r##""emitters": [
            {{ "name": "child", "life": 9, {child} }},
            {{ "name": "parent", {ONE}, "life": 1.005, "angle": 0, "speed": 100, "size": {{ "start": 40, "end": 20 }},
               "color": {{ "start": "#ff0000", "end": "#0000ff" }}, "children": [{{ "emitter": "child", {link} }}] }}], {around}"##
    ))
}

#[test]
fn children_are_born_at_the_exact_time_and_place_of_a_birth_or_death() {
    let born = of(&played(&family(r#""on": "birth", "count": 3"#, "", ""), 0.0), 0);
    assert_eq!(born.len(), 3);
    let left = at(
        &family(r#""on": "death", "count": 2"#, r#""position": [0, 7], "angle": 90, "speed": 10"#, ""),
        2.0,
    );
    assert_eq!(left.len(), 2);
    near(left[0].age, 0.995, 1e-5);
    near_all(&left[0].position, &[100.5, 7.0 + 9.95], 1e-3);
}

#[test]
fn children_stream_along_a_parents_path() {
    let trail = at(&family(r#""on": "life", "rate": 200"#, "", ""), 2.0);
    assert_eq!(trail.len(), 201);
    for (index, child) in trail.iter().enumerate() {
        near(child.position[0], 0.5 * (index + 1) as f32, 1e-3);
        near(child.age, 2.0 - (index + 1) as f32 / 200.0, 1e-5);
    }
}

#[test]
fn each_hit_gives_children_but_resting_does_not() {
    let wall = r#""colliders": [{ "type": "plane", "position": [42, 0], "normal": [-1, 0], "affects": ["parent"] }]"#;
    let splash = at(&family(r#""on": "hit", "inherit_velocity": 1"#, "", wall), 2.0);
    assert_eq!(splash.len(), 1);
    near_all(&[splash[0].age, splash[0].position[0]], &[1.58, 42.0 - 50.0 * 1.58], 0.01);

    // Landing speeds halve from 200; below 7.5, a tick and a half of gravity, it is at rest.
    let plan = plan(&format!(
        r#""emitters": [{{ {ONE}, "life": 9, "position": [0, 66.667], "gravity": [0, -300], "children": [{{ "on": "hit", "emitter": "dust" }}] }},
           {{ "name": "dust", "life": 9 }}], "colliders": [{{ "type": "plane" }}]"#
    ));
    assert_eq!(played(&plan, 8.0).emitter_count(1), 5);
}

#[test]
fn children_inherit_by_choice() {
    let link = r#""inherit_velocity": 0.5, "inherit_color": true, "inherit_size": 0.25"#;
    let child = r##""size": { "start": 2, "end": 1 }, "color": "#808080""##;
    let heir = at(&family(link, child, ""), 1.005)[0];
    near_all(&heir.velocity, &[50.0, 0.0], 1e-3);
    near_all(&heir.color, &[0.0, 0.0, 0.502], 1e-3);
    near(heir.size[0], 5.0, 1e-3);
    let plain = at(&family("", child, ""), 1.005)[0];
    near_all(&[plain.velocity[0], plain.color[0], plain.size[0]], &[0.0, 0.502, 2.0], 1e-3);
}

#[test]
fn a_link_has_a_chance_and_a_child_is_one_pool_fed_by_all_its_sources() {
    let plan = plan(
        r#""emitters": [
            { "name": "a", "emission": { "bursts": [{ "count": 2000 }] }, "children": [{ "emitter": "c", "chance": 0.25 }] },
            { "name": "b", "life": 0.5, "emission": { "bursts": [{ "count": 10 }] }, "children": [{ "emitter": "c", "count": 3 }] },
            { "name": "c", "life": 9, "emission": { "bursts": [{ "count": 5 }] } }]"#,
    );
    assert_eq!(played(&plan, 0.9).emitter_count(2), 35);
    near(played(&plan, 1.1).emitter_count(2) as f32, 535.0, 60.0);
}

#[test]
fn children_nest_to_the_limit_within_one_tick() {
    let link = |depth| {
        if depth < 8 {
            format!(r#""children": [{{ "on": "birth", "emitter": "{}", "count": 2 }}]"#, depth + 1)
        } else {
            String::new()
        }
    };
    let chain: Vec<_> =
        (1..=8).rev().map(|depth| format!(r#"{{ "name": "{depth}", {} }}"#, link(depth))).collect();
    let plan = plan(&format!(r#""emitters": [{}, {{ "name": "0", {ONE}, {} }}]"#, chain.join(","), link(0)));
    assert_eq!((played(&plan, 0.0).count(), plan.peak(), plan.longest_chain()), (511, Some(511), 9.0));
}

#[test]
fn a_following_parent_leaves_its_children_in_the_world() {
    let plan = plan(&format!(
        r#""emitters": [{{ {ONE}, "follow": true, "position": [10, 0], "children": [{{ "emitter": "ash" }}] }}, {{ "name": "ash" }}]"#
    ));
    let mut player = sparkloom_core::Player::new(&plan);
    player.teleport(Pose { rotation: 90.0, ..Pose::default() });
    player.set_velocity([100.0, 0.0, 0.0]);
    player.advance(1.5);
    near_all(&of(&player, 1)[0].position, &[100.0, 10.0], 1e-3);
}
