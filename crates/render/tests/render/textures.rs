//! Users' images, atlases, filters, mipmaps and flipbooks.

use std::io::Cursor;

use sparkloom_core::Image;
use sparkloom_core::draw::Sprite;
use sparkloom_core::model::Builtin;

use crate::stage::{Stage, assert_about, assert_near, at, image, total, white};

const IMAGE: &str = r#""texture": "a.png""#;
/// Red, green, blue and white, along rows from the top left.
const QUARTERS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];

fn quarters(side: u32) -> Stage {
    Stage::flat()
        .image("a.png", image(2 * side, 2 * side, |x, y| QUARTERS[(y / side * 2 + x / side) as usize]))
}

#[test]
fn an_image_stands_upright() {
    let picture = quarters(15).with(IMAGE, &[white(30.0)]).picture();
    assert_eq!([(-8, 8), (8, 8), (-8, -8), (8, -8)].map(|(x, y)| at(&picture, x, y)), QUARTERS);
}

#[test]
fn every_file_format_draws() {
    use image::ImageFormat::{Jpeg, Png, Tga, WebP};
    for format in [Png, Jpeg, WebP, Tga] {
        let mut file = Cursor::new(Vec::new());
        image::RgbImage::from_pixel(8, 8, [200, 100, 50].into()).write_to(&mut file, format).unwrap();
        let stage = Stage::flat().image("a.png", Image::decode(file.get_ref()).unwrap());
        assert_near(stage.with(IMAGE, &[white(8.0)]).middle(), [200, 100, 50, 255]);
    }
}

#[test]
fn a_missing_image_shows_the_placeholder() {
    assert_eq!(at(&Stage::flat().with(IMAGE, &[white(64.0)]).picture(), 8, -8), [255, 0, 255, 255]);
}

#[test]
fn an_atlas_rectangle_shows_none_of_its_neighbours_at_any_size() {
    for size in [2.0, 4.0, 10.0, 60.0] {
        let picture =
            quarters(25).with(&format!(r#"{IMAGE}, "rect": [25, 0, 25, 25]"#), &[white(size)]).picture();
        assert_eq!([0, 1, 2].map(|channel| total(&picture, channel)), [0.0, size * size, 0.0], "at {size}");
    }
}

#[test]
fn nearest_keeps_hard_pixels_and_linear_blends_them() {
    let beside_the_seam = |filter| {
        let look = format!(r#"{IMAGE}, "filter": "{filter}""#);
        at(&quarters(1).with(&look, &[white(40.0)]).picture(), -1, 15)
    };
    assert_eq!(beside_the_seam("nearest"), QUARTERS[0]);
    assert_near(beside_the_seam("linear"), [134, 121, 0, 255]);
}

#[test]
fn a_shrunken_image_is_averaged_and_has_no_dark_fringe() {
    // A quarter of it is white; the rest is clear black.
    let dots = image(100, 100, |x, y| if (x | y) & 1 == 0 { [255; 4] } else { [0; 4] });
    let stage = || Stage::flat().image("a.png", dots.clone());
    assert_near(stage().with(IMAGE, &[white(7.0)]).middle(), [64; 4]);
    for size in [7.0, 300.0] {
        let on_white = stage().on([255; 3]).with(IMAGE, &[white(size)]).picture();
        assert!(on_white.rgba.iter().all(|&value| value >= 254), "a fringe at size {size}");
    }
}

#[test]
fn a_flipbook_counts_cells_along_rows_and_can_blend_them() {
    let shown = |book: &str, cell| {
        let look = format!(r#"{IMAGE}, "flipbook": {{ "columns": 2, "rows": 2 {book} }}"#);
        quarters(4).with(&look, &[Sprite { cell, ..white(8.0) }]).middle()
    };
    assert_eq!([0.0, 1.5, 2.0, 3.9].map(|cell| shown("", cell)), QUARTERS);
    assert_near(shown(r#", "smooth": true"#, 0.25), [191, 64, 0, 255]);
    assert_near(shown(r#", "smooth": true, "cells": 3"#, 2.5), [128, 0, 128, 255]);
}

#[test]
fn a_flipbook_plays_over_life_at_a_rate_or_by_chance() {
    let played = |book: &str, count: u32, time| {
        let effect = crate::stage::effect(&format!(
            r#""emitters": [{{ "emission": {{ "bursts": [{{ "count": {count} }}] }}, "life": 2, "size": 2,
                "shape": {{ "type": "line", "length": {} }},
                "look": {{ {IMAGE}, "flipbook": {{ "columns": 2, "rows": 2, {book} }} }} }}]"#,
            count - 1
        ));
        quarters(4).playing(&effect, time)
    };
    assert_eq!([0.1, 0.6, 1.1, 1.999].map(|time| played(r#""play": "life""#, 1, time).middle()), QUARTERS);
    assert_eq!(
        [0.05, 0.55, 0.25, 0.75].map(|time| played(r#""play": "rate", "fps": 10"#, 1, time).middle()),
        QUARTERS
    );
    let [early, late] = [0.1, 1.9].map(|time| played(r#""play": "random""#, 60, time).picture());
    assert_eq!(early, late);
    let shows = |channel: usize| {
        (-30..30).any(|x| at(&early, x, 0)[channel] > 200 && at(&early, x, 0)[(channel + 1) % 3] < 50)
    };
    assert!((0..3).all(shows));
}

#[test]
fn each_built_in_texture_draws_its_own_pixels() {
    for builtin in Builtin::ALL {
        let look = format!(r#""texture": "builtin:{}", "rect": [0, 0, 256, 256]"#, builtin.name());
        let alphas = builtin.image().rgba().iter().skip(3).step_by(4);
        let expected = alphas.map(|&alpha| f32::from(alpha)).sum::<f32>() / 255.0 / 16.0;
        assert_about(total(&Stage::flat().with(&look, &[white(64.0)]).picture(), 3), expected, 0.02);
    }
}
