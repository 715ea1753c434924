//! Rings, cylinders and spheres, and how particles are turned round x and y, seen as plain triangles.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};
use sparkloom_core::draw::{Geometry, Vertex};
use sparkloom_core::{Player, Pose};

use crate::support::*;

/// One particle at the origin, 200 wide, with a life of two seconds.
fn player(geometry: &str, fields: &str) -> Player {
    Player::new(&emitter(&format!(
        r#"{ONE}, "life": 2, "speed": 0, "size": 200, "look": {{ "geometry": {{ {geometry} }} }}, {fields}"#
    )))
}

/// Its triangles half-way through its life.
fn shape(geometry: &str, fields: &str) -> Vec<[Vertex; 3]> {
    let mut player = player(geometry, fields);
    player.advance_to(1.0);
    front_triangles(&player)
}

fn places(triangles: &[[Vertex; 3]]) -> impl Iterator<Item = Vec2> {
    triangles.as_flattened().iter().map(|vertex| Vec2::from(vertex.position))
}

/// The least and greatest distance of a corner from the origin.
fn radii(places: impl Iterator<Item = Vec2>) -> [f32; 2] {
    places
        .map(Vec2::length)
        .fold([f32::MAX, 0.0], |[least, most], radius| [least.min(radius), most.max(radius)])
}

#[test]
fn a_ring_lies_between_its_radii_and_the_inner_one_follows_its_track() {
    let ring = shape(r#""type": "ring", "inner": { "start": 0.4, "end": 0.8 }, "segments": 12"#, "");
    near_all(&radii(places(&ring)), &[60.0, 100.0], 0.01);
    // A regular dodecagon's area is 3 r².
    near(area(&ring), 3.0 * (100.0 * 100.0 - 60.0 * 60.0), 1.0);
}

#[test]
fn an_arc_has_u_along_it_and_v_outward() {
    for (from, to) in [(30.0, 150.0), (150.0, 30.0)] {
        let arc = shape(
            &format!(r#""type": "ring", "inner": 0.5, "arc": [{from}, {to}], "back_faces": false"#),
            "",
        );
        near(area(&arc), PI * (100.0 * 100.0 - 50.0 * 50.0) / 3.0, 3.0);
        for vertex in arc.as_flattened() {
            let place = Vec2::from(vertex.position);
            let (u, v) = ((place.to_angle().to_degrees() - from) / (to - from), place.length() / 50.0 - 1.0);
            near_all(&vertex.uv, &[u, 1.0 - v], 1e-3);
        }
    }
}

#[test]
fn a_taper_narrows_an_arc_to_a_point_on_its_outer_edge() {
    let arc =
        shape(r#""type": "ring", "inner": 0.5, "arc": [0, 160], "taper": [0.5, 0], "segments": 16"#, "");
    let across =
        |degrees: f32| radii(places(&arc).filter(|at| (at.to_angle().to_degrees() - degrees).abs() < 1.0));
    near_all(&across(0.0), &[100.0, 100.0], 0.01);
    assert!((0..8).map(|step| across(step as f32 * 10.0)[0]).is_sorted_by(|a, b| a > b));
    for degrees in [80.0, 120.0, 160.0] {
        near_all(&across(degrees), &[50.0, 100.0], 0.01);
    }
}

#[test]
fn colour_and_opacity_run_from_the_inner_edge_to_the_outer() {
    let ring = shape(
        r##""type": "ring", "inner": 0.5, "color": [[0, "#ff0000"], [1, "#0000ff"]], "alpha": [[0, 0], [0.3, 1], [1, 0]]"##,
        "",
    );
    for vertex in ring.as_flattened() {
        let v = Vec2::from(vertex.position).length() / 50.0 - 1.0;
        let expected = [1.0 - v, 0.0, v, (v / 0.3).min((1.0 - v) / 0.7)];
        near_all(&vertex.color.map(f32::from), &expected.map(|share| share * 255.0), 1.0);
    }
    assert!(ring.as_flattened().iter().any(|vertex| vertex.color[3] == 255));
}

#[test]
fn a_cylinder_is_a_rectangle_from_the_front_and_a_cone_a_triangle() {
    let tube = shape(r#""type": "cylinder""#, r#""height": 60"#);
    near_all(&extent(&tube), &[-100.0, -30.0, 100.0, 30.0], 0.01);
    near(area(&tube), 2.0 * 200.0 * 60.0, 2.0);
    let cone =
        shape(r#""type": "cylinder", "top": 0, "bottom": 0.5, "back_faces": false"#, r#""height": 60"#);
    near(area(&cone), 100.0 * 60.0 / 2.0, 1.0);
    assert!(places(&cone).all(|at| at.x.abs() <= 50.0 * (30.0 - at.y) / 60.0 + 0.01));
}

#[test]
fn without_back_faces_it_is_the_near_side_that_shows_even_in_a_mirror() {
    // Anticlockwise from +x as seen from above, the first half of the way round is the far side.
    for flip in [0, 1] {
        let shown = |arc: &str| {
            let plan = emitter(&format!(
                r#"{ONE}, "size": 10, "look": {{ "flip": {{ "x": {flip} }},
                   "geometry": {{ "type": "cylinder", "arc": {arc}, "back_faces": false }} }}"#
            ));
            area(&front_triangles(&played(&plan, 0.0)))
        };
        near_all(&[shown("[0, 180]"), shown("[180, 360]")], &[0.0, 100.0], 0.1);
    }
}

#[test]
fn a_sphere_is_a_disc_from_the_front_and_a_dome_its_upper_half() {
    let ball = shape(r#""type": "sphere", "back_faces": false"#, "");
    near_all(&extent(&ball), &[-100.0, -100.0, 100.0, 100.0], 0.01);
    near(area(&ball), PI * 1e4, 100.0);
    let dome = shape(r#""type": "sphere", "latitude": [0, 90], "back_faces": false"#, "");
    near_all(&extent(&dome), &[-100.0, 0.0, 100.0, 100.0], 0.01);
    near(area(&dome), PI * 1e4 / 2.0, 50.0);
}

#[test]
fn an_emitters_meshes_are_one_batch_of_instances() {
    let plan =
        emitter(r#""emission": { "bursts": [{ "count": 50 }] }, "look": { "geometry": { "type": "ring" } }"#);
    let list = drawn(&played(&plan, 0.1));
    let batches: Vec<_> = list.batches().iter().map(|batch| (batch.geometry, batch.range.clone())).collect();
    assert_eq!(batches, [(Geometry::Meshes, 0..50)]);
}

#[test]
fn an_orientation_foreshortens_in_2d_so_a_tipped_ring_spins_in_its_own_plane() {
    let quad = |fields| extent(&shape(r#""type": "quad""#, fields));
    near_all(&quad(r#""orientation": { "x": 60 }"#), &[-100.0, -50.0, 100.0, 50.0], 0.02);
    near_all(
        &quad(r#""orientation": { "y": { "start": 0, "end": 120 } }"#),
        &[-50.0, -100.0, 50.0, 100.0],
        0.02,
    );
    let arc = shape(
        r#""type": "ring", "inner": 0, "arc": [0, 90]"#,
        r#""rotation": 90, "orientation": { "x": 60 }"#,
    );
    near_all(&extent(&arc), &[-100.0, 0.0, 0.0, 50.0], 0.02);
}

#[test]
fn a_tipped_ring_turns_with_its_effect() {
    let mut player = player(r#""type": "ring""#, r#""orientation": { "x": 60 }"#);
    player.teleport(Pose { rotation: 90.0, ..Pose::default() });
    player.advance(0.5);
    near_all(&extent(&front_triangles(&player)), &[-50.0, -100.0, 50.0, 100.0], 0.02);
}

#[test]
fn a_tumble_adds_to_the_orientation_first_round_x_and_then_round_y() {
    let mut player =
        player(r#""type": "sphere""#, r#""orientation": { "x": 30 }, "tumble": { "x": 40, "y": 60 }"#);
    player.advance_to(1.5);
    let turn = Quat::from_array(drawn(&player).instance_data()[0].orientation);
    // A right angle round x brings the top toward the viewer, and one round y takes that to the right.
    near_all(&(turn * Vec3::Y).to_array(), &[1.0, 0.0, 0.0], 1e-3);
    near_all(&(turn * Vec3::X).to_array(), &[0.0, 0.0, -1.0], 1e-3);
}

#[test]
fn the_bounds_hold_every_shape_however_it_is_turned() {
    for kind in ["quad", "ring", "cylinder", "sphere"] {
        let fields = r#""height": 30, "spin": 70, "tumble": { "x": 200, "y": 310 }"#;
        let mut player = player(&format!(r#""type": "{kind}""#), fields);
        for _ in 0..19 {
            player.advance(0.1);
            let (bounds, [left, bottom, right, top]) =
                (drawn(&player).bounds().unwrap(), extent(&front_triangles(&player)));
            let margins =
                [left - bounds.min[0], bottom - bounds.min[1], bounds.max[0] - right, bounds.max[1] - top];
            assert!(margins.iter().all(|&margin| margin > -0.01), "{kind}: {margins:?}");
        }
    }
}
