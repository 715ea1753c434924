//! Rings, cylinders, spheres and models: their shapes, their light, and how they hide each other.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use sparkloom_core::{Camera, Model};
use sparkloom_render::Picture;

use crate::stage::{
    SQUARE, Stage, assert_about, assert_everywhere, assert_near, at, coordinates, extent, read_at, total,
};

fn shaped(geometry: &str, look: &str) -> Picture {
    let emitter = format!(r#""size": 60, "look": {{ "geometry": {{ {geometry} }}, {look} }}"#);
    Stage::flat().image("coordinates.png", coordinates()).showing(&[&emitter]).picture()
}

#[test]
fn each_shape_covers_its_own_area() {
    let disc = PI * 900.0;
    for (geometry, area) in [
        (r#""type": "ring", "inner": 0"#, disc),
        (r#""type": "ring", "inner": { "start": 0.6, "end": 1 }"#, disc * (1.0 - 0.8 * 0.8)),
        (r#""type": "ring", "arc": [30, 120]"#, disc * 0.75 / 4.0),
        (r#""type": "ring", "inner": 0, "segments": 4"#, 1800.0),
        (r#""type": "cylinder""#, 3600.0),
        (r#""type": "cylinder", "top": 0"#, 1800.0),
        (r#""type": "cylinder", "top": 0.5, "bottom": 0.25"#, 3600.0 * 0.375),
        (r#""type": "sphere""#, disc),
        (r#""type": "sphere", "latitude": [0, 90]"#, disc / 2.0),
    ] {
        assert_about(total(&shaped(geometry, SQUARE), 3), area, 0.025);
    }
}

#[test]
fn on_a_ring_u_runs_along_the_arc_and_v_outward() {
    let picture =
        shaped(r#""type": "ring", "inner": 0.2, "arc": [180, -90]"#, r#""texture": "coordinates.png""#);
    assert_everywhere(&picture, 1200, |pixel| {
        let place = Vec2::new((PI - pixel.to_angle()) / (0.75 * TAU), (pixel.length() - 6.0) / 24.0);
        read_at(place)
            .filter(|_| place.min_element() > 0.0 && place.max_element() < 1.0 && pixel.length() > 12.0)
    });
}

#[test]
fn a_rings_colour_and_opacity_run_from_its_inner_edge_through_its_middle_to_its_outer() {
    let ring = r##""type": "ring", "inner": 0, "color": [[0, "#ff0000"], [1, "#ff0000"]], "alpha": [[0, 0], [0.5, 1], [1, 0.75]]"##;
    assert_everywhere(&shaped(ring, SQUARE), 1500, |pixel| {
        let v = pixel.length() / 30.0;
        let alpha = if v < 0.5 { 2.0 * v } else { 1.25 - 0.5 * v };
        (0.55..0.9).contains(&v).then_some([alpha, 0.0, 0.0, alpha]).or((v > 1.05).then_some([0.0; 4]))
    });
    let [inner, outer] = [4, 27].map(|x| {
        at(
            &shaped(r##""type": "ring", "inner": 0, "color": [[0, "#ff0000"], [1, "#0000ff"]]"##, SQUARE),
            x,
            0,
        )
    });
    assert!(inner[0] > 200 && inner[2] < 50 && outer[0] < 30 && outer[2] > 225, "{inner:?} {outer:?}");
}

#[test]
fn a_taper_narrows_each_end_of_an_arc_toward_its_outer_edge() {
    let picture = shaped(r#""type": "ring", "inner": 0.4, "arc": [0, 180], "taper": [0.5, 0]"#, SQUARE);
    let width = |pixels: [(i32, i32); 32]| {
        pixels.iter().map(|&(x, y)| f32::from(at(&picture, x, y)[3])).sum::<f32>() / 255.0
    };
    let along =
        |x: i32, y: i32, up: i32| width(std::array::from_fn(|step| (x * step as i32, y * step as i32 + up)));
    assert!(along(1, 0, 0) < 1.0, "{}", along(1, 0, 0));
    assert_about(along(0, 1, 0), 18.0, 0.03);
    assert_about(along(-1, 0, 1), 18.0, 0.03);
    assert_eq!([at(&picture, 24, 15)[3], at(&picture, 13, 8)[3]], [255, 0]);
}

#[test]
fn orientation_and_tumble_foreshorten_by_the_cosine() {
    for (fields, expected) in [
        (r#""orientation": { "x": 60 }"#, [-20, -10, 20, 10]),
        (r#""orientation": { "y": { "start": 0, "end": 120 } }"#, [-10, -20, 10, 20]),
        (r#""tumble": { "x": 120 }"#, [-20, -10, 20, 10]),
        (r#""orientation": { "y": 20 }, "tumble": { "y": 80 }"#, [-10, -20, 10, 20]),
    ] {
        for geometry in ["quad", "ring"] {
            let emitter = format!(
                r#""size": 40, {fields}, "look": {{ {SQUARE}, "geometry": {{ "type": "{geometry}" }} }}"#
            );
            assert_eq!(extent(&Stage::flat().showing(&[&emitter]).picture()), Some(expected), "{emitter}");
        }
    }
}

/// The normal of a ball 60 wide, well inside its outline.
fn ball_normal(pixel: Vec2) -> Option<Vec3> {
    let across = pixel / 30.0;
    (across.length() < 0.85).then(|| across.extend((1.0 - across.length_squared()).sqrt()))
}

#[test]
fn light_is_lambert_from_the_shadows_colour_to_white() {
    let picture =
        shaped(r#""type": "sphere""#, r##""light": { "angle": 0, "tilt": 30, "shadow": "#330000" }"##);
    assert_everywhere(&picture, 1900, |pixel| {
        let light = ball_normal(pixel)?.dot(Vec3::new(0.75_f32.sqrt(), 0.0, 0.5)).max(0.0);
        Some([0.2 + 0.8 * light, light, light, 1.0])
    });
}

#[test]
fn a_rim_adds_its_colour_and_keeps_its_opacity_where_the_surface_turns_away() {
    let rim = r##""rim": { "color": "#800000", "intensity": 2, "power": 1, "center_alpha": 0.5 }"##;
    let emitter = format!(
        r##""size": 60, "color": "#000000", "look": {{ "geometry": {{ "type": "sphere", "back_faces": false }}, {rim} }}"##
    );
    assert_everywhere(&Stage::flat().showing(&[&emitter]).picture(), 1900, |pixel| {
        let rim = 1.0 - ball_normal(pixel)?.z;
        let alpha = 0.5 + 0.5 * rim;
        Some([rim * alpha, 0.0, 0.0, alpha])
    });
}

#[test]
fn back_faces_are_drawn_by_choice_and_before_the_front_ones() {
    let opacity = |back_faces: bool, flip: u32| {
        let geometry = format!(r#""geometry": {{ "type": "sphere", "back_faces": {back_faces} }}"#);
        Stage::flat()
            .showing(&[&format!(r#""alpha": 0.5, "look": {{ {geometry}, "flip": {{ "x": {flip} }} }}"#)])
            .middle()[3]
    };
    assert_near(
        [opacity(true, 0), opacity(false, 0), opacity(true, 1), opacity(false, 1)],
        [191, 128, 191, 128],
    );

    // From any side, the half that is seen is the nearer one: the top from above, and the bottom from below.
    let ball = r##""size": 20, "look": { "geometry": { "type": "sphere", "color": [[0.4, "#ff0000"], [0.6, "#0000ff"]] } }"##;
    let seen = [60.0, -60.0].map(|pitch| Stage::deep(70.0, pitch).showing(&[ball]).middle());
    assert_eq!(seen, [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

/// A red square and a green one that cross like an X seen from above: red is in front on the right.
const CROSS: &str = "v -1 -1 -1 1 0 0\nv 1 -1 1 1 0 0\nv 1 1 1 1 0 0\nv -1 1 -1 1 0 0\nf 1 2 3 4
v -1 -1 1 0 1 0\nv 1 -1 -1 0 1 0\nv 1 1 -1 0 1 0\nv -1 1 1 0 1 0\nf 5 6 7 8";

pub(crate) fn with_cross(mut stage: Stage) -> Stage {
    stage.images.insert_model("cross.obj", Model::decode(CROSS.as_bytes()).unwrap());
    stage.showing(&[r#""size": 20, "look": { "geometry": { "type": "model", "file": "cross.obj" } }"#])
}

#[test]
fn a_model_has_its_vertex_colours_and_hides_its_own_far_parts() {
    for stage in [Stage::flat(), Stage::deep(0.0, 0.0)] {
        let picture = with_cross(stage).picture();
        assert_eq!([at(&picture, -5, 0), at(&picture, 5, 0)], [[0, 255, 0, 255], [255, 0, 0, 255]]);
    }
}

#[test]
fn opaque_meshes_hide_each_other_and_sprites_in_any_order() {
    let ball = |color: &str, z: i32| {
        format!(
            r#""color": "{color}", "position": [0, 0, {z}], "size": 16, "look": {{ "geometry": {{ "type": "sphere", "opaque": true }} }}"#
        )
    };
    let (near, far) = (ball("#ff0000", 3), ball("#00ff00", 0));
    let sprite = format!(r#""size": 8, "look": {{ {SQUARE} }}"#);
    for order in [[&near, &far, &sprite], [&sprite, &far, &near], [&far, &near, &sprite]] {
        assert_eq!(Stage::deep(0.0, 0.0).showing(&order.map(String::as_str)).middle(), [255, 0, 0, 255]);
        assert_eq!(Stage::deep(180.0, 0.0).showing(&order.map(String::as_str)).middle(), [0, 255, 0, 255]);
    }
}

#[test]
fn a_thousand_meshes_are_one_draw_call() {
    let effect = crate::stage::effect(
        r#""emitters": [{ "emission": { "bursts": [{ "count": 1000 }] }, "speed": 40, "size": 4, "look": { "geometry": { "type": "ring" } } }]"#,
    );
    assert_eq!(Stage::flat().playing(&effect, 0.5).draw().1.draw_calls, 1);
}

#[test]
fn a_solid_keeps_its_place_in_the_world_as_the_camera_goes_round() {
    let cone = r#""size": 20, "height": 40, "look": { "geometry": { "type": "cylinder", "top": 0 } }"#;
    let area = |pitch: f32| {
        let far_away = |scene: &mut sparkloom_render::Scene| {
            if let Camera::Orbit(view) = &mut scene.camera {
                (view.distance, view.fov) = (3200.0, 2.0 * 0.01_f32.atan().to_degrees());
            }
        };
        total(&Stage::deep(40.0, pitch).set(far_away).showing(&[cone]).picture(), 3)
    };
    assert_about(area(0.0), 400.0, 0.04);
    assert_about(area(89.0), PI * 100.0, 0.04);
}
