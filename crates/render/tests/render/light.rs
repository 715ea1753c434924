//! Light past white: exposure, tone mapping and glow.

use sparkloom_core::draw::Sprite;
use sparkloom_core::model::{ColorSpace, Glow, ToneMap};
use sparkloom_core::{Camera, FlatView};

use crate::stage::{SQUARE, Stage, assert_about, assert_near, at, sprite, total, white};

fn lamp(intensity: f32) -> [Sprite; 1] {
    [Sprite { intensity, ..white(8.0) }]
}

fn glowing(change: impl FnOnce(&mut Glow)) -> Stage {
    Stage::flat().set(|scene| change(scene.glow.insert(Glow::default())))
}

#[test]
fn exposure_multiplies_light_that_was_kept_past_white() {
    let stage = Stage::flat().set(|scene| scene.exposure = 0.125);
    assert_near(stage.with(SQUARE, &lamp(4.0)).middle(), [128, 128, 128, 255]);
}

#[test]
fn tone_maps_roll_off_and_burn_out_to_white() {
    let mapped = |tone_map, intensity| {
        let red = Sprite { intensity, ..sprite(8.0, [1.0, 0.0, 0.0, 1.0]) };
        Stage::flat().set(|scene| scene.tone_map = tone_map).with(SQUARE, &[red]).middle()
    };
    assert_eq!(mapped(ToneMap::None, 30.0), [255, 0, 0, 255]);
    assert_near(mapped(ToneMap::Soft, 0.5), [128, 0, 0, 255]);
    assert_near(mapped(ToneMap::Soft, 1.0), [236, 0, 0, 255]);
    assert!(mapped(ToneMap::Filmic, 0.1)[0] < 20, "film has deep shadows");
    for tone_map in [ToneMap::Soft, ToneMap::Filmic] {
        assert!(mapped(tone_map, 1.0)[0] + 5 < mapped(tone_map, 1.3)[0]);
        assert!(mapped(tone_map, 30.0)[1] > 245);
    }
}

#[test]
fn glow_bleeds_only_from_light_above_the_threshold() {
    let beside = |stage: Stage, intensity| at(&stage.with(SQUARE, &lamp(intensity)).picture(), 8, 0);
    assert_eq!(beside(Stage::flat(), 4.0), [0; 4]);
    assert_eq!(beside(glowing(|_| ()), 0.7), [0; 4]);
    assert_eq!(beside(glowing(|glow| glow.threshold = 5.0), 4.0), [0; 4]);
    let [red, .., alpha] = beside(glowing(|_| ()), 4.0);
    assert!(red > 8 && alpha == 0, "glow is added light: {red}, {alpha}");
}

#[test]
fn strength_says_how_much_bleeds_and_spread_how_far() {
    let drawn = |strength, spread, intensity| {
        glowing(|glow| (glow.strength, glow.spread) = (strength, spread))
            .with(SQUARE, &lamp(intensity))
            .picture()
    };
    let bled = |strength| total(&drawn(strength, 0.3, 3.0), 0) - 64.0;
    assert_about(bled(1.0), 2.0 * bled(0.5), 0.1);
    let (tight, wide) = (drawn(1.0, 0.0, 12.0), drawn(1.0, 1.0, 12.0));
    assert!(at(&tight, 5, 0)[0] > at(&wide, 5, 0)[0] + 20);
    assert!(at(&wide, 24, 0)[0] > at(&tight, 24, 0)[0] + 5);
}

#[test]
fn glow_looks_the_same_at_twice_the_resolution() {
    let drawn = |side| {
        let stage = glowing(|glow| glow.spread = 0.4).set(|scene| scene.size = [side; 2]);
        stage.with(SQUARE, &lamp(6.0)).picture()
    };
    let (small, large) = (drawn(64), drawn(128));
    for x in [7, 12] {
        assert_about(at(&large, 2 * x, 0)[0].into(), at(&small, x, 0)[0].into(), 0.2);
    }
}

#[test]
fn a_tight_frame_does_not_fill_with_glow() {
    let drawn = |side: u32| {
        let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [side as f32; 2] });
        let stage = glowing(|_| ()).set(|scene| (scene.size, scene.camera) = ([side; 2], camera));
        stage.with(SQUARE, &lamp(6.0)).picture()
    };
    let (tight, roomy) = (drawn(64), drawn(256));
    for (x, y) in [(12, 0), (31, 0), (31, 31)] {
        assert_near(at(&tight, x, y), at(&roomy, x, y));
    }
}

#[test]
fn a_background_neither_glows_nor_is_tone_mapped() {
    for color_space in [ColorSpace::Srgb, ColorSpace::Linear] {
        let stage = glowing(|glow| glow.threshold = 0.1).on([240, 200, 30]).set(|scene| {
            (scene.color_space, scene.tone_map, scene.exposure) = (color_space, ToneMap::Filmic, 2.0);
        });
        assert_near(stage.middle(), [240, 200, 30, 255]);
    }
}

#[test]
fn light_too_bright_for_the_buffer_is_still_white() {
    let blinding = vec![Sprite { intensity: 255.0, ..white(8.0) }; 400];
    let look = format!(r#"{SQUARE}, "blend": "add", "material": {{ "type": "spark", "gain": 100 }}"#);
    let stage = glowing(|_| ()).on([0; 3]).set(|scene| scene.tone_map = ToneMap::Filmic);
    assert_near(stage.with(&look, &blinding).middle(), [255; 4]);
}

#[test]
fn glow_works_in_pictures_of_any_shape() {
    for size in [[1, 1], [3, 1], [2, 37]] {
        let stage = glowing(|_| ()).set(|scene| scene.size = size);
        assert_eq!(stage.with(SQUARE, &[white(500.0)]).picture().pixel(0, 0), [255; 4]);
    }
}
