//! Where flat quads land, and which are left out.

use sparkloom_core::draw::Sprite;
use sparkloom_core::{Camera, FlatView};

use crate::stage::{RED, SQUARE, Stage, assert_about, assert_near, at, extent, sprite, total, white};

fn bar() -> Sprite {
    Sprite { position: [10.0, 6.0, 0.0], size: [20.0, 8.0], ..white(0.0) }
}

#[test]
fn a_quad_covers_its_size_round_its_position_with_y_up() {
    let picture = Stage::flat().with(SQUARE, &[bar()]).picture();
    assert_eq!(extent(&picture), Some([0, 2, 20, 10]));
    assert_eq!(total(&picture, 3), 160.0);
}

#[test]
fn a_quad_turns_anticlockwise_round_its_pivot() {
    let look = format!(r#"{SQUARE}, "pivot": [0, 0]"#);
    let drawn = |rotation| extent(&Stage::flat().with(&look, &[Sprite { rotation, ..bar() }]).picture());
    assert_eq!(drawn(0.0), Some([10, 6, 30, 14]));
    assert_eq!(drawn(90.0), Some([2, 6, 10, 26]));
}

#[test]
fn the_view_fills_the_picture() {
    let view = FlatView { center: [10.0, 6.0], size: [32.0, 16.0] };
    let stage = Stage::flat().set(|scene| scene.camera = Camera::Flat(view));
    assert_eq!(extent(&stage.with(SQUARE, &[bar()]).picture()), Some([-20, -16, 20, 16]));
}

#[test]
fn edges_are_smooth_unless_the_filter_is_nearest() {
    let between_pixels = [Sprite { position: [0.25, 0.0, 0.0], ..white(8.0) }];
    assert_near(at(&Stage::flat().with(SQUARE, &between_pixels).picture(), 4, 0), [64; 4]);
    let hard = Stage::flat().with(&format!(r#"{SQUARE}, "filter": "nearest""#), &between_pixels).picture();
    assert_eq!([at(&hard, 3, 0), at(&hard, 4, 0)], [[255; 4], [0; 4]]);
}

#[test]
fn a_quad_smaller_than_a_pixel_does_not_flicker_as_it_moves() {
    for step in 0..8_u8 {
        let speck = Sprite { position: [f32::from(step) / 8.0, 0.3, 0.0], ..white(0.6) };
        assert_about(total(&Stage::flat().with(SQUARE, &[speck]).picture(), 3), 0.36, 0.05);
    }
}

#[test]
fn quads_off_screen_are_culled_but_not_those_that_reach_into_it() {
    let aside = |x, size| Sprite { position: [x, 0.0, 0.0], ..sprite(size, RED) };
    let (picture, stats) = Stage::flat().with(SQUARE, &[aside(-60.0, 10.0), aside(60.0, 80.0)]).draw();
    assert_eq!((stats.quads, stats.draw_calls), (1, 1));
    assert_eq!(extent(&picture), Some([20, -32, 32, 32]));
    assert_eq!(Stage::flat().with(SQUARE, &[aside(-60.0, 10.0)]).draw().1.draw_calls, 0);
}

#[test]
fn hundreds_of_styles_each_keep_their_own_look() {
    let stage = (0..300_u16).fold(Stage::flat(), |stage, index| {
        let position = [f32::from(index % 20), f32::from(index / 20), 0.0].map(|x| x * 2.0 - 19.0);
        let look = format!(r##"{SQUARE}, "remap": [[0, "#{:02x}0000"]]"##, index % 256);
        stage.with(&look, &[Sprite { position: [position[0], position[1], 0.0], ..white(2.0) }])
    });
    let (picture, stats) = stage.draw();
    assert_eq!(stats.draw_calls, 1);
    for index in 0..300 {
        assert_eq!(at(&picture, index % 20 * 2 - 20, index / 20 * 2 - 20), [index as u8, 0, 0, 255]);
    }
}

#[test]
fn the_heat_map_counts_layers_whatever_their_opacity() {
    let heat = |layers| {
        let faint = vec![sprite(8.0, [1.0, 1.0, 1.0, 0.01]); layers];
        Stage::flat().on([9; 3]).set(|scene| scene.overdraw = true).with("", &faint).middle()
    };
    assert_near(heat(0), [9, 9, 9, 255]);
    assert_near(heat(1), [26, 51, 204, 255]);
    assert_near(heat(16), [255, 230, 26, 255]);
    assert_near(heat(300), [255; 4]);
}
