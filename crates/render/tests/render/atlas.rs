//! An effect's procedural sprites share one image, and so one draw call.

use sparkloom_core::{Camera, Effect, FlatView};

use crate::stage::{Stage, effect};

/// One particle for each texture, in rows of four. Each texture has a size, a number of variants and a shape of its own.
fn sprites(sizes: &[[u32; 2]], look: &str) -> Effect {
    let texture = |(index, size): (usize, &[u32; 2])| {
        let layers =
            format!(r#"["noise", {{ "type": "polygon", "sides": {}, "blend": "subtract" }}]"#, index + 3);
        let variants = if size[0] < 200 { index % 3 + 1 } else { 1 };
        format!(r#"{{ "name": "{index}", "size": {size:?}, "variants": {variants}, "layers": {layers} }}"#)
    };
    let emitter = |index: usize| {
        let [x, y] = [index % 4, index / 4].map(|step| step as f32 * 16.0 - 24.0);
        format!(
            r#"{{ "name": "{index}", "position": [{x}, {y}], "emission": {{ "bursts": [{{ "count": 1 }}] }},
                "size": 14, "height": 14, "look": {{ "texture": "procedural:{index}" {look} }} }}"#
        )
    };
    let textures = sizes.iter().enumerate().map(texture).collect::<Vec<_>>().join(",");
    let emitters = (0..sizes.len()).map(emitter).collect::<Vec<_>>().join(",");
    effect(&format!(r#""textures": [{textures}], "emitters": [{emitters}]"#))
}

fn draw_calls(effect: &Effect) -> usize {
    Stage::flat().playing(effect, 0.5).draw().1.draw_calls
}

const SIZES: [[u32; 2]; 7] = [[256, 256], [64, 128], [100, 37], [512, 64], [9, 9], [600, 300], [192, 192]];

#[test]
fn plain_emitters_with_different_procedural_textures_are_one_draw_call() {
    assert_eq!(draw_calls(&sprites(&SIZES, "")), 1);
}

#[test]
fn each_looks_as_it_does_alone_at_any_size() {
    for look in ["", r#", "filter": "nearest""#, r#", "uv": { "tiling": [2, 2], "scroll": [0.3, 0.7] }"#] {
        let together = sprites(&SIZES, look);
        for side in [16, 64, 1024] {
            let camera = Camera::Flat(FlatView { center: [0.3, 0.2], size: [67.0; 2] });
            let stage = || Stage::flat().set(|scene| (scene.size, scene.camera) = ([side; 2], camera));
            let alone = together.emitters.iter().fold(stage(), |stage, emitter| {
                stage.playing(&Effect { emitters: vec![emitter.clone()], ..together.clone() }, 0.5)
            });
            let [alone, shared] = [alone, stage().playing(&together, 0.5)].map(Stage::picture);
            // Rounding may put a pixel on the other side of a hard texel's edge.
            let differing = alone.rgba.iter().zip(&shared.rgba).filter(|(a, b)| a.abs_diff(**b) > 2).count();
            assert!(differing * 500 <= alone.rgba.len(), "{differing} bytes differ at {side} px {look}");
            assert!(shared.rgba.iter().any(|&byte| byte > 40));
        }
    }
}

#[test]
fn what_does_not_fit_is_drawn_from_its_own_image() {
    assert_eq!(draw_calls(&sprites(&[[64, 64], [64, 64], [1025, 8]], "")), 2);
    assert_eq!(draw_calls(&sprites(&[[513, 513]; 5], "")), 2);
}
