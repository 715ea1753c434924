//! Perspective, facings, sorting, fades, fog and the ground.

use sparkloom_core::draw::Sprite;
use sparkloom_core::model::{Fog, Rgb};

use crate::stage::{
    GREEN, RED, SQUARE, Stage, assert_about, assert_near, at, effect, extent, sprite, total, white,
};

fn square(fields: &str) -> String {
    format!("{SQUARE}, {fields}")
}

fn at_z(z: f32, sprite: Sprite) -> Sprite {
    Sprite { position: [0.0, 0.0, z], ..sprite }
}

/// How many pixels an 8 × 4 quad covers.
fn area(facing: &str, direction: [f32; 3], (yaw, pitch): (f32, f32)) -> f32 {
    let quad = Sprite { size: [8.0, 4.0], direction, ..white(0.0) };
    let look = square(&format!(r#""facing": "{facing}", "filter": "nearest""#));
    total(&Stage::deep(yaw, pitch).with(&look, &[quad]).picture(), 3)
}

#[test]
fn things_shrink_with_distance_and_vanish_behind_the_eye() {
    let seen = |z| Stage::deep(0.0, 0.0).with(SQUARE, &[at_z(z, white(16.0))]).draw();
    assert_eq!(extent(&seen(0.0).0), Some([-8, -8, 8, 8]));
    assert_eq!(extent(&seen(-32.0).0), Some([-4, -4, 4, 4]));
    assert_eq!(seen(60.0).1.quads, 0);
}

#[test]
fn each_facing_is_seen_whole_or_edge_on_from_where_it_should_be() {
    let (up, right) = ([0.0, 1.0, 0.0], [1.0, 0.0, 0.0]);
    let (front, side, above) = ((0.0, 0.0), (90.0, 0.0), (0.0, 90.0));
    let views = |facing, direction| [front, side, above].map(|view| area(facing, direction, view));
    assert_eq!(views("camera", up), [32.0, 32.0, 32.0]);
    assert_eq!(views("velocity", right), [32.0, 0.0, 32.0]);
    assert_eq!(views("axis", up), [32.0, 32.0, 0.0]);
    assert_eq!(views("flat", up), [0.0, 0.0, 32.0]);
    assert_eq!(views("cross", up), [32.0, 32.0, 0.0]);
    assert_eq!(area("axis", up, (45.0, 0.0)), 32.0);
    assert_about(area("cross", up, (45.0, 0.0)), 24.0, 0.1);
}

#[test]
fn width_lies_along_the_velocity_and_a_spark_never_vanishes_end_on() {
    let drawn = |material, direction| {
        let look = square(&format!(r#""facing": "velocity", "material": {{ "type": "{material}" }}"#));
        let quad = Sprite { size: [12.0, 4.0], direction, ..white(0.0) };
        extent(&Stage::deep(0.0, 0.0).with(&look, &[quad]).picture())
    };
    assert_eq!(drawn("sprite", [0.0, 1.0, 0.0]), Some([-2, -6, 2, 6]));
    assert_eq!(drawn("spark", [0.0, 0.0, 1.0]), Some([-2, -2, 2, 2]));
}

#[test]
fn an_aligned_quad_points_the_way_that_it_moves_in_the_picture() {
    let effect = effect(&format!(
        r#""space": "3d", "emitters": [{{ "emission": {{ "bursts": [{{ "count": 1 }}] }}, "angle": 90, "speed": 0.01,
            "size": 12, "height": 4, "align": "velocity", "look": {{ {SQUARE} }} }}]"#
    ));
    assert_eq!(extent(&Stage::deep(30.0, 40.0).playing(&effect, 0.1).picture()), Some([-2, -6, 2, 6]));
}

#[test]
fn sorted_quads_draw_back_to_front_from_either_side() {
    let quads = [at_z(4.0, sprite(8.0, RED)), at_z(-4.0, sprite(8.0, GREEN))];
    let on_top = |sorted: bool, yaw| {
        Stage::deep(yaw, 0.0).with(&square(&format!(r#""sorted": {sorted}"#)), &quads).middle()
    };
    assert_eq!(on_top(false, 0.0), [0, 255, 0, 255]);
    assert_eq!(on_top(true, 0.0), [255, 0, 0, 255]);
    assert_eq!(on_top(true, 180.0), [0, 255, 0, 255]);
}

#[test]
fn particles_fade_near_the_camera() {
    let alpha =
        |z| Stage::deep(0.0, 0.0).with(&square(r#""near_fade": 16"#), &[at_z(z, white(8.0))]).middle()[3];
    assert_eq!([alpha(0.0), alpha(28.0)], [255, 64]);
}

#[test]
fn fog_takes_over_with_distance_unless_a_look_ignores_it() {
    let fogged = |look: &str| {
        let fog = Fog { color: Rgb([0, 0, 255]), start: 16.0, end: 48.0, ..Fog::default() };
        Stage::deep(0.0, 0.0)
            .set(|scene| scene.fog = Some(fog))
            .with(&square(look), &[sprite(16.0, RED)])
            .middle()
    };
    assert_near(fogged(r#""blend": "alpha""#), [128, 0, 128, 255]);
    assert_near(fogged(r#""blend": "add""#), [128, 0, 0, 0]);
    assert_near(fogged(r#""fogged": false"#), [255, 0, 0, 255]);
    assert_near(fogged(r#""material": { "type": "mote" }"#), [255, 0, 0, 255]);
    assert_near(fogged(r#""material": { "type": "mote" }, "fogged": true"#), [128, 0, 128, 255]);
}

/// Seen from straight above, with a red quad this far above the ground.
fn over_ground(height: f32, look: &str) -> sparkloom_render::Picture {
    let quad = Sprite { position: [0.0, height, 0.0], ..sprite(16.0, RED) };
    Stage::deep(0.0, 90.0).set(|scene| scene.ground = true).with(&square(look), &[quad]).picture()
}

#[test]
fn the_ground_shows_and_hides_what_is_under_it() {
    let (on, under) = (over_ground(0.0, r#""soft": 0"#), over_ground(-1.0, r#""soft": 0"#));
    assert_eq!(at(&on, 0, 0), [255, 0, 0, 255]);
    assert!((1..100).contains(&at(&under, 0, 0)[3]));
    let from_below = Stage::deep(0.0, -30.0).set(|scene| scene.ground = true);
    assert_eq!(total(&from_below.picture(), 3), 0.0);
}

#[test]
fn soft_particles_fade_into_the_ground() {
    let red = |height| at(&over_ground(height, r#""soft": 4, "blend": "add""#), 0, 0)[0];
    let ground = red(-1.0);
    assert!((red(1.0) - ground).abs_diff(64) <= 2 && (red(2.0) - ground).abs_diff(128) <= 2);
}

#[test]
fn a_camera_offset_lifts_a_particle_clear_without_changing_its_size() {
    let lifted = over_ground(-32.0, r#""camera_offset": 40"#);
    assert_eq!(extent(&lifted), Some([-4, -4, 4, 4]));
    assert_eq!(extent(&over_ground(-32.0, r#""camera_offset": 0"#)), None);
}

#[test]
fn nothing_is_drawn_outside_the_bounds() {
    let facings = ["camera", "velocity", "axis", "flat", "cross"];
    for (case, facing) in (0_u8..40).zip(facings.iter().cycle()) {
        let turn = f32::from(case) * 47.0;
        let look = square(&format!(
            r#""facing": "{facing}", "pivot": [-0.2, 0.9], "material": {{ "type": "spark" }}"#
        ));
        let (sin, cos) = turn.sin_cos();
        let quad = Sprite {
            size: [14.0, 6.0],
            rotation: turn,
            direction: [0.6 * sin, cos, 0.8 * sin],
            ..white(0.0)
        };
        let stage = Stage::deep(2.0 * turn, 80.0 * cos).with(&look, &[quad]);
        let (bounds, camera) = (stage.list.bounds().unwrap(), stage.scene.camera);
        let corner = |index: usize| [0, 1, 2].map(|axis| [bounds.min, bounds.max][index >> axis & 1][axis]);
        let corners: Vec<_> = (0..8).map(|index| camera.project(corner(index), 1.0).unwrap()).collect();
        let Some([left, bottom, right, top]) = extent(&stage.picture()) else { continue };
        for (axis, low, high) in [(0, left, right), (1, bottom, top)] {
            let mut pixels = corners.iter().map(|corner| corner[axis] * 32.0);
            assert!(pixels.clone().any(|at| at <= low as f32 + 1.0), "{facing}, case {case}");
            assert!(pixels.any(|at| at >= high as f32 - 1.0), "{facing}, case {case}");
        }
    }
}
