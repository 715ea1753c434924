//! Sizes, colours and rotations, and the draw list that carries them.

use sparkloom_core::draw::Geometry;
use sparkloom_core::{Image, Images, Plan, Player, Pose};

use crate::support::*;

#[test]
fn a_track_mixes_eases_curves_and_scales() {
    let size = |track: &str| single(&format!(r#""life": 4, "size": {track}"#), 1.0).size[0];
    near(size(r#"{ "start": 40, "end": 8 }"#), 32.0, 1e-4);
    near(size(r#"{ "start": 40, "end": 8, "ease": "out" }"#), 40.0 - 32.0 * 7.0 / 16.0, 1e-4);
    near(size(r#"{ "start": 40, "change": 8, "scale": 2 }"#), 84.0, 1e-4);
    near(size(r#"{ "start": 0, "end": 10, "ease": [[0, 0], [0.5, 2]] }"#), 10.0, 1e-4);
    near(size(r#"{ "curve": [[0, 0], [0.5, 8, "in"], [1, 0]] }"#), 2.0, 1e-4);
    near(size(r#"{ "curve": [[0.2, 1], [0.2, 6], [0.3, 6], [0.3, 9]] }"#), 6.0, 1e-4);
    near(size(r#"{ "start": 1, "change": -8 }"#), 0.0, 0.0);
}

#[test]
fn a_track_without_an_end_keeps_its_own_draw() {
    let plan = emitter(
        r#""size": [10, 50], "height": { "start": [10, 50], "end": [10, 50] }, "emission": { "bursts": [{ "count": 9 }] }"#,
    );
    for (early, late) in at(&plan, 0.0).iter().zip(at(&plan, 0.9)) {
        assert!(early.size[0] == late.size[0] && early.size[1] != late.size[1]);
    }
}

#[test]
fn a_newborn_matches_its_curves_in_recycled_places_too() {
    let plan = emitter(
        r##""life": 1, "capacity": 20, "overflow": "recycle", "emission": { "rate": 173 }, "size": { "start": 0, "end": 100 },
           "alpha": { "curve": [[0, 0], [1, 1]] }, "color": { "start": "#000000", "end": "#ffffff" }"##,
    );
    let player = played(&plan, 3.007);
    let list = drawn(&player);
    assert_eq!(list.instances().len(), 20);
    for (particle, instance) in player.particles().zip(list.instances()) {
        near_all(&[particle.size[0] / 100.0, particle.color[0], particle.color[3]], &[particle.age; 3], 1e-5);
        assert_eq!(
            (instance.size, instance.color),
            (particle.size, particle.color.map(|x| (x * 255.0).round() as u8))
        );
    }
}

#[test]
fn colours_are_picked_mixed_and_keyed() {
    let picked = crowd(r##""color": { "pick": ["#ff0000", "#00ff00", "#0000ff"] }"##);
    for color in [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]] {
        near(share(&picked, |p| p.color == color), 1.0 / 3.0, 0.025);
    }
    let between = crowd(r##""color": { "between": ["#ff0000", "#0000ff"] }"##);
    for p in &between {
        near(p.color[0] + p.color[2], 1.0, 1e-5);
    }
    near(share(&between, |p| p.color[0] < 0.25), 0.25, 0.025);
    near(
        share(&crowd(r##""color": { "min": "#000000", "max": "#ffffff" }"##), |p| {
            p.color[0] < 0.5 && p.color[2] < 0.5
        }),
        0.25,
        0.025,
    );
    let keyed = single(r##""color": { "keys": [[0, "#ffffff"], [0.2, "#ff0000"], [1, "#0000ff"]] }"##, 4.0);
    near_all(&keyed.color, &[0.75, 0.0, 0.25, 1.0], 1e-5);
}

#[test]
fn rotation_adds_its_track_its_spin_and_its_alignment() {
    let rotation = |fields: &str| {
        single(&format!(r#""angle": 30, "speed": 20, "gravity": [0, -10], {fields}"#), 1.0).rotation
    };
    near(rotation(r#""rotation": { "start": 5, "end": 105 }, "spin": -90"#), -75.0, 1e-3);
    near(rotation(r#""rotation": 5, "align": "heading""#), 35.0, 1e-3);
    near(rotation(r#""align": "velocity""#), 0.0, 0.3);
    near(
        drawn(&played(&emitter(&format!(r#"{ONE}, "spin": -90"#)), 0.5)).instances()[0].degrees(),
        315.0,
        0.01,
    );
}

#[test]
fn size_colour_and_opacity_follow_speed() {
    let by_speed = r##"{ "slow": 50, "fast": 250, "size": [[0, 1], [1, 3]], "color": [[0, "#ff0000"], [1, "#ffffff"]], "alpha": [[0, 0], [1, 1]] }"##;
    let particle = single(&format!(r#""speed": 100, "size": 10, "by_speed": {by_speed}"#), 1.0);
    near_all(&particle.size, &[15.0, 15.0], 1e-3);
    near_all(&particle.color, &[1.0, 0.25, 0.25, 0.25], 1e-4);
}

#[test]
fn height_follows_the_aspect_of_the_image_its_rectangle_or_its_cell() {
    let mut images = Images::default();
    images.insert("wide.png", Image::new(40, 10, vec![255; 1600]).unwrap());
    for (look, height) in
        [("", 5.0), (r#""rect": [0, 0, 5, 10]"#, 40.0), (r#""flipbook": { "columns": 2 }"#, 10.0)]
    {
        let effect = effect(&format!(
            r#""emitters": [{{ {ONE}, "size": 20, "look": {{ "texture": "wide.png", {look} }} }}]"#
        ));
        assert_eq!(at(&Plan::new(&effect, &images).unwrap(), 0.0)[0].size, [20.0, height]);
    }
}

fn cell(flipbook: &str, time: f64) -> f32 {
    let plan = emitter(&format!(r#"{ONE}, "look": {{ "flipbook": {{ {flipbook} }} }}"#));
    f32::from(drawn(&played(&plan, time)).instances()[0].cell) / 256.0
}

#[test]
fn the_last_flipbook_cell_never_overflows() {
    for cells in 1..=64 {
        for smooth in [false, true] {
            let book = format!(r#""columns": 8, "rows": 8, "cells": {cells}, "smooth": {smooth}"#);
            assert_eq!([cell(&book, 0.0), cell(&book, 0.999_999)], [0.0, cells as f32 - 1.0]);
            let plan = emitter(&format!(r#"{ONE}, "look": {{ "flipbook": {{ {book} }} }}"#));
            assert_eq!(drawn(&played(&plan, 1.0)).instances(), []);
        }
    }
}

/// An effect as it is, and with things that change nothing but keep it off the quick paths.
#[test]
fn falling_and_plain_looks_give_the_same_bits_as_the_general_code() {
    let common = r##""emission": { "rate": 900 }, "life": [0.2, 0.9], "speed": [1, 90], "gravity": [3, -80, 1], "drag": 1.5,
            "spin": [-400, 400], "rotation": [0, 90], "size": { "start": [2, 9], "end": 1 }, "intensity": 1.7,
            "color": { "start": "#ffc83c", "end": "#102030" }, "alpha": { "curve": [[0, 0], [0.2, 1], [1, 0]] }"##;
    let idle = r#""max_speed": 1000000, "by_speed": { "size": [[0, 1], [1, 1]], "alpha": [[0, 1], [1, 1]] }"#;
    let forces = r#""forces": [{ "type": "turbulence" }, { "type": "vortex" }, { "type": "attractor", "position": [20, 0] }]"#;
    let floor = r#""colliders": [{ "type": "plane", "position": [0, -10] }]"#;
    for (space, around) in
        ["2d", "3d"].into_iter().flat_map(|space| ["", forces, floor].map(|around| (space, around)))
    {
        let around = format!(r#""space": "{space}", {around}"#);
        for time in [1.0, 1.004] {
            let [quick, general] = ["", idle]
                .map(|more| drawn(&played(&emitter_in(&format!("{common}, {more}"), &around), time)));
            assert!(quick.instances().len() > 400);
            assert_eq!((quick.instances(), quick.depths()), (general.instances(), general.depths()));
        }
    }
}

#[test]
fn flipbooks_play_over_life_at_a_rate_or_by_chance() {
    assert_eq!(cell(r#""columns": 4, "cycles": 2"#, 0.7), 1.0);
    near(cell(r#""columns": 4, "play": "rate", "fps": 10, "smooth": true"#, 0.775), 3.75, 0.005);
    let plan =
        emitter(r#""emission": { "bursts": [{ "count": 400 }] }, "look": { "texture": "builtin:smoke" }"#);
    let cells = |time| {
        drawn(&played(&plan, time)).instances().iter().map(|instance| instance.cell).collect::<Vec<_>>()
    };
    assert_eq!(cells(0.1), cells(0.9));
    for cell in 0..4 {
        near(cells(0.1).iter().filter(|&&found| found == cell * 256).count() as f32, 100.0, 30.0);
    }
}

#[test]
fn a_spark_is_as_long_as_its_speed_times_its_stretch_with_its_head_on_the_particle() {
    let fields = format!(
        r#"{ONE}, "angle": 90, "speed": 200, "size": 4, "look": {{ "material": {{ "type": "spark", "stretch": 0.1 }} }}"#
    );
    let spark = drawn(&played(&emitter(&fields), 0.5)).instances()[0];
    near_all(
        &[spark.size[0], spark.size[1], spark.degrees(), spark.position[1]],
        &[20.0, 4.0, 90.0, 92.0],
        0.01,
    );
    let deep = drawn(&played(&emitter_in(&fields, r#""space": "3d""#), 0.5));
    near_all(&deep.depths()[0].direction, &[0.0, 1.0, 0.0], 1e-6);
    assert_eq!(deep.instances()[0].rotation, 0);
}

#[test]
fn emitters_that_share_state_are_one_batch_in_file_order() {
    let look = |name: &str, look: &str| {
        format!(r#"{{ "name": "{name}", {ONE}, "size": {name}, "look": {{ {look} }} }}"#)
    };
    let emitters = [
        look("1", ""),
        look("2", r#""blend": "add", "texture": "builtin:star""#),
        look("3", r#""blend": "multiply""#),
        look("4", r#""blend": "multiply", "texture": "builtin:ring""#),
    ];
    let list = drawn(&played(&plan(&format!(r#""emitters": [{}]"#, emitters.join(","))), 0.0));
    assert_eq!(list.batches().iter().map(|batch| batch.range.clone()).collect::<Vec<_>>(), [0..2, 2..4]);
    assert_eq!(
        list.instances().iter().map(|instance| instance.size[0]).collect::<Vec<_>>(),
        [1.0, 2.0, 3.0, 4.0]
    );
}

#[test]
fn the_newest_can_be_drawn_behind() {
    let player = played(
        &emitter(r#""emission": { "rate": 50 }, "angle": 0, "speed": 9, "look": { "newest_behind": true }"#),
        0.9,
    );
    let xs: Vec<_> = drawn(&player).instances().iter().map(|instance| instance.position[0]).collect();
    assert!(xs.is_sorted() && xs == player.particles().map(|p| p.position[0]).collect::<Vec<_>>());
}

#[test]
fn a_trail_reaches_back_its_length_and_tapers() {
    let plan =
        emitter(&format!(r#"{ONE}, "angle": 0, "speed": 100, "size": 8, "trail": {{ "length": 0.25 }}"#));
    for (time, tail) in [(0.707, 45.7), (0.107, 0.0)] {
        let list = drawn(&played(&plan, time));
        assert_eq!(
            list.batches().iter().map(|batch| batch.geometry).collect::<Vec<_>>(),
            [Geometry::Strips, Geometry::Quads]
        );
        let (vertices, head) = (list.strip_vertices(), time as f32 * 100.0);
        near_all(&[vertices[0].position[0], vertices.last().unwrap().position[0]], &[head, tail], 1e-3);
        for vertex in vertices {
            near(vertex.offset.abs(), 4.0 * (vertex.position[0] - tail) / (head - tail), 1e-3);
            near_all(&vertex.tangent, &[1.0, 0.0, 0.0], 1e-6);
        }
    }
}

/// The longest side of any triangle of the strips' centre lines.
fn longest_segment(player: &Player) -> f32 {
    let list = drawn(player);
    assert!(!list.strip_indices().is_empty());
    let position = |index: u32| list.strip_vertices()[index as usize].position;
    list.strip_indices()
        .chunks(3)
        .map(|corners| distance(position(corners[0]), position(corners[2])))
        .fold(0.0, f32::max)
}

#[test]
fn no_segment_joins_two_trails_two_parents_ribbons_or_the_ends_of_a_teleport() {
    let scattered = r#""life": [0.1, 1], "speed": 60, "shape": { "type": "circle", "radius": 900 }, "emission": { "rate": 90 }"#;
    assert!(longest_segment(&played(&emitter(&format!(r#"{scattered}, "trail": {{}}"#)), 3.01)) <= 1.001);
    let family = plan(&format!(
        r#""emitters": [{{ {scattered}, "children": [{{ "on": "life", "emitter": "wake" }}] }}, {{ "name": "wake", "ribbon": {{}} }}]"#
    ));
    near(longest_segment(&played(&family, 3.01)), 2.0, 0.001);

    let mut player =
        Player::new(&emitter(r#""emission": { "rate": 20 }, "ribbon": { "strip": { "sprites": false } }"#));
    player.set_velocity([100.0, 0.0, 0.0]);
    player.advance(0.5);
    player.teleport(Pose::at([0.0, 900.0, 0.0]));
    player.advance(0.3);
    near(longest_segment(&player), 5.0, 0.001);
    assert!(drawn(&player).instances().is_empty());
}
