//! Sparks, smoke, motes, erosion and the gradient remap.

use std::f32::consts::PI;
use std::sync::Arc;

use sparkloom_core::draw::Sprite;
use sparkloom_core::material::Features;
use sparkloom_core::model::{Blend, Space};

use crate::stage::{
    SQUARE, Stage, assert_about, assert_near, at, effect, extent, image, sprite, total, white,
};

const SMOKE: &str = r#""texture": "builtin:square", "material": { "type": "smoke" }"#;

#[test]
fn a_spark_is_as_long_as_its_speed_times_its_stretch() {
    let streak = |speed: u32| {
        let effect = effect(&format!(
            r#""emitters": [{{ "emission": {{ "bursts": [{{ "count": 1 }}] }}, "angle": 90, "speed": {speed}, "size": 4,
                "look": {{ {SQUARE}, "material": {{ "type": "spark", "stretch": 0.2 }} }} }}]"#
        ));
        let [left, bottom, right, top] = extent(&Stage::flat().playing(&effect, 0.2).picture()).unwrap();
        [right - left, top - bottom]
    };
    assert_eq!([streak(0), streak(50), streak(100)], [[4, 4], [4, 10], [4, 20]]);
}

#[test]
fn gain_drives_a_sparks_core_to_white_and_leaves_its_edge_coloured() {
    let drawn = |gain: u32| {
        let look = format!(r#""blend": "add", "material": {{ "type": "spark", "gain": {gain} }}"#);
        Stage::flat().with(&look, &[sprite(60.0, [0.8, 0.0, 0.0, 1.0])]).picture()
    };
    let (plain, hot) = (drawn(1), drawn(8));
    assert_near(at(&plain, 0, 0), [204, 0, 0, 0]);
    assert_eq!(at(&hot, 0, 0), [255, 255, 255, 0]);
    assert_near(at(&hot, 22, 0), at(&plain, 22, 0).map(|value| value + u8::from(value > 0)));
}

#[test]
fn a_spark_thinner_than_a_pixel_is_faint_but_unbroken() {
    let streak = Sprite { size: [200.0, 0.8], rotation: 6.0, ..white(0.0) };
    let picture = Stage::flat()
        .with(r#""texture": "builtin:beam", "material": { "type": "spark" }"#, &[streak])
        .picture();
    for x in -30..30 {
        // The beam's mean opacity is 8/15.
        let column: f32 = (-8..8).map(|y| f32::from(at(&picture, x, y)[3])).sum();
        assert_about(column, 255.0 * 0.8 * 8.0 / 15.0, 0.2);
    }
}

#[test]
fn erosion_eats_holes_from_none_at_0_to_all_at_1() {
    for look in [SQUARE, SMOKE] {
        let eaten = |erosion| Stage::flat().with(look, &[Sprite { erosion, ..white(64.0) }]).picture();
        let left = [0.0, 0.6, 0.8, 1.0].map(|erosion| total(&eaten(erosion), 3) / 4096.0);
        assert!(left[0] == 1.0 && left.is_sorted_by(|a, b| *a > b + 0.05) && left[3] == 0.0, "{left:?}");
        let alphas: Vec<_> = eaten(0.7).rgba.into_iter().skip(3).step_by(4).collect();
        assert!(
            alphas.iter().any(|&alpha| alpha < 30) && alphas.iter().any(|&alpha| alpha > 180),
            "it only fades"
        );
    }
}

fn puff(material: &str, time: f64) -> sparkloom_render::Picture {
    let effect = effect(&format!(
        r#""emitters": [{{ "emission": {{ "bursts": [{{ "count": 1 }}] }}, "size": 64,
            "look": {{ {SQUARE}, "erosion": 0.6, "material": {{ {material} }} }} }}]"#
    ));
    Stage::flat().playing(&effect, time).picture()
}

#[test]
fn the_noise_moves_only_in_smoke_that_churns() {
    let moves = |material| puff(material, 0.1) != puff(material, 0.6);
    assert!(moves(r#""type": "smoke""#));
    assert!(!moves(r#""type": "smoke", "churn": 0"#));
    assert!(!moves(r#""type": "sprite""#));
}

#[test]
fn finer_grain_makes_more_lumps() {
    let roughness = |grain: u32| {
        let picture = puff(&format!(r#""type": "smoke", "grain": {grain}"#), 0.1);
        let pixels = picture.rgba.as_chunks::<4>().0;
        pixels.windows(2).map(|pair| u32::from(pair[0][3].abs_diff(pair[1][3]))).sum::<u32>()
    };
    assert!(roughness(8) > 2 * roughness(2));
}

#[test]
fn smoke_is_shaded() {
    let picture = Stage::flat().with(SMOKE, &[white(64.0)]).picture();
    let reds = || picture.rgba.iter().step_by(4);
    assert!(reds().max().unwrap() - reds().min().unwrap() > 20);
}

#[test]
fn a_mote_is_a_flat_dot_whatever_its_texture() {
    let look = r#""texture": "missing.png", "rect": [1, 1, 2, 2], "material": { "type": "mote" }"#;
    let picture = Stage::flat().with(look, &[white(40.0)]).picture();
    assert_eq!([at(&picture, 0, 0), at(&picture, 17, 0), at(&picture, 17, 17)], [[255; 4], [255; 4], [0; 4]]);
    assert_about(total(&picture, 3), PI * 400.0, 0.03);
}

#[test]
fn a_remap_colours_by_density_and_is_then_tinted() {
    let remapped = |alpha, tint| {
        let look = r##""texture": "a.png", "remap": [[0, "#0000ff"], [1, "#ff0000"]]"##;
        let stage = Stage::flat().image("a.png", image(1, 1, |_, _| [255, 255, 255, alpha]));
        stage.with(look, &[sprite(8.0, tint)]).middle()
    };
    assert_near(remapped(255, [1.0; 4]), [255, 0, 0, 255]);
    assert_near(remapped(102, [1.0; 4]), [41, 0, 61, 102]);
    assert_near(remapped(255, [0.5, 1.0, 1.0, 1.0]), [128, 0, 0, 255]);
}

#[test]
fn the_cpu_shades_a_surface_as_the_shader_does() {
    const RAMP: &str = r##""remap": [[0, "#200000"], [0.5, "#ff8000"], [1, "#80ffff"]]"##;
    let art = image(32, 16, |x, y| [x as u8 * 6, 200 - y as u8 * 12, 90, 200 + (x + y) as u8]);
    let cells = r#""texture": "art.png", "flipbook": { "columns": 2, "rows": 2 }"#;
    for look in [
        r#""texture": "builtin:soft""#.to_owned(),
        r#""texture": "builtin:ring", "material": { "type": "mote" }"#.to_owned(),
        r#""texture": "builtin:soft", "material": { "type": "smoke", "grain": 2.5 }"#.to_owned(),
        format!(r#""texture": "builtin:soft", {RAMP}"#),
        format!(r#"{cells}, "rect": [4, 2, 24, 12]"#),
        format!(r#"{cells}, "blend": "premultiplied""#),
        format!(r#"{cells}, "material": {{ "type": "smoke" }}, {RAMP}"#),
    ] {
        for erosion in [0.0, 0.45] {
            let sprite = Sprite { erosion, cell: 3.0, ..white(64.0) };
            let mean_error = Stage::flat().image("art.png", art.clone()).cpu_shading_error(&look, sprite);
            assert!(mean_error < 1.0, "{look} at erosion {erosion}: {mean_error}/255");
        }
    }
}

#[test]
fn a_batch_has_the_shader_features_of_its_own_materials_only() {
    let eroded = Sprite { erosion: 0.5, ..white(8.0) };
    let stage = Stage::flat()
        .with(SQUARE, &[white(8.0)])
        .with(r#""blend": "multiply""#, &[eroded])
        .with(r##""blend": "multiply", "remap": [[0, "#ff0000"]]"##, &[white(8.0)]);
    let uses = |feature| -> Vec<_> {
        stage.list.batches().iter().map(|batch| batch.material.features.contains(feature)).collect()
    };
    assert_eq!([uses(Features::DISSOLVE), uses(Features::REMAP)], [[false, true]; 2]);
    assert_eq!(uses(Features::IMAGE), [false, false]);
}

#[test]
fn a_style_that_its_owner_changes_is_drawn_as_changed() {
    let mut stage = Stage::flat().with(SQUARE, &[white(8.0)]);
    let mut style = stage.list.styles()[0].clone();
    stage.list.clear();
    Arc::make_mut(&mut style).look.blend = Blend::Add;
    stage.list.push(&style, Space::Flat, &[white(8.0)]);
    assert_eq!(stage.middle(), [255, 255, 255, 0]);
}
