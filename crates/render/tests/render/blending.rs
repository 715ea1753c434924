//! Blend modes, colour spaces, and pictures with no background.

use sparkloom_core::draw::Sprite;
use sparkloom_core::model::ColorSpace;

use crate::stage::{GREEN, RED, SQUARE, Stage, assert_near, image, sprite, white};

const BEHIND: [u8; 3] = [100, 150, 200];
const HALF_ORANGE: [f32; 4] = [0.8, 0.4, 0.0, 0.5];

fn blended(stage: Stage, blend: &str, color: [f32; 4]) -> [u8; 4] {
    stage.with(&format!(r#"{SQUARE}, "blend": "{blend}""#), &[sprite(8.0, color)]).middle()
}

fn linear() -> Stage {
    Stage::flat().set(|scene| scene.color_space = ColorSpace::Linear)
}

#[test]
fn each_blend_gives_its_formula() {
    let on_color = |blend| blended(Stage::flat().on(BEHIND), blend, HALF_ORANGE);
    assert_near(on_color("alpha"), [152, 126, 100, 255]);
    assert_near(on_color("add"), [202, 201, 200, 255]);
    assert_near(on_color("multiply"), [90, 105, 100, 255]);
    assert_near(on_color("screen"), [162, 171, 200, 255]);
}

#[test]
fn a_premultiplied_image_is_not_multiplied_again_even_beside_a_straight_use() {
    let stage = || Stage::flat().on(BEHIND).image("a.png", image(2, 2, |_, _| [100, 0, 50, 128]));
    let (straight, raw) = (r#""texture": "a.png""#, r#""texture": "a.png", "blend": "premultiplied""#);
    let aside = Sprite { position: [20.0, 0.0, 0.0], ..white(8.0) };
    let (picture, stats) = stage().with(raw, &[white(8.0)]).with(straight, &[aside]).draw();
    assert_near(picture.pixel(32, 32), [150, 75, 150, 255]);
    assert_near(picture.pixel(52, 32), [100, 75, 125, 255]);
    assert_eq!(stats.draw_calls, 1);
}

#[test]
fn linear_blending_mixes_amounts_of_light() {
    assert_near(blended(linear().on([0; 3]), "alpha", [1.0, 1.0, 1.0, 0.5]), [188, 188, 188, 255]);
    assert_near(blended(linear().on([128; 3]), "add", [0.5, 0.5, 0.0, 1.0]), [176, 176, 128, 255]);
}

#[test]
fn solid_colours_and_backgrounds_come_out_as_typed_in_both_spaces() {
    for stage in [Stage::flat, linear] {
        assert_near(stage().on(BEHIND).middle(), [100, 150, 200, 255]);
        assert_near(blended(stage(), "alpha", [0.8, 0.4, 0.1, 1.0]), [204, 102, 26, 255]);
        let textured = stage().image("a.png", image(1, 1, |_, _| [200, 90, 20, 255]));
        assert_near(textured.with(r#""texture": "a.png""#, &[white(8.0)]).middle(), [200, 90, 20, 255]);
    }
}

#[test]
fn added_light_covers_nothing_in_a_transparent_picture() {
    assert_eq!(Stage::flat().middle(), [0; 4]);
    assert_near(blended(Stage::flat(), "add", HALF_ORANGE), [102, 51, 0, 0]);
    assert_near(blended(Stage::flat(), "alpha", HALF_ORANGE), [102, 51, 0, 128]);
}

#[test]
fn a_transparent_grey_laid_over_black_or_white_matches_the_direct_picture() {
    for stage in [Stage::flat, linear] {
        for blend in ["alpha", "add", "multiply", "screen"] {
            let grey = [0.4, 0.4, 0.4, 0.5];
            let [color, _, _, alpha] = blended(stage(), blend, grey);
            let over_white = color.saturating_add(255 - alpha);
            assert_near(blended(stage().on([0; 3]), blend, grey), [color, color, color, 255]);
            assert_near(
                blended(stage().on([255; 3]), blend, grey),
                [over_white, over_white, over_white, 255],
            );
        }
    }
}

#[test]
fn intensity_multiplies_the_colour() {
    let bright = Sprite { intensity: 3.0, ..sprite(8.0, [0.2, 0.1, 0.6, 1.0]) };
    assert_near(Stage::flat().with(SQUARE, &[bright]).middle(), [153, 78, 255, 255]);
}

#[test]
fn later_quads_cover_earlier_ones() {
    let stage = Stage::flat().with(SQUARE, &[sprite(8.0, RED), sprite(8.0, GREEN)]);
    assert_eq!(stage.middle(), [0, 255, 0, 255]);
}

#[test]
fn only_another_pipeline_or_image_breaks_a_draw_call() {
    let calls = |looks: &[&str]| {
        let dot = || image(1, 1, |_, _| [255; 4]);
        let stage = Stage::flat().image("a.png", dot()).image("b.png", dot());
        looks.iter().fold(stage, |stage, look| stage.with(look, &[white(4.0)])).draw().1.draw_calls
    };
    let (a, b) = (r#""texture": "a.png""#, r#""texture": "b.png""#);
    assert_eq!(calls(&[SQUARE, r#""blend": "add""#, r#""material": { "type": "smoke" }"#, a, SQUARE, a]), 1);
    assert_eq!(calls(&[a, b]), 2);
    assert_eq!(calls(&[SQUARE, r#""blend": "multiply""#, r#""blend": "screen""#]), 3);
}
