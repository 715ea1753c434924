//! Hard pixels on a palette.

use std::collections::BTreeSet;

use image::RgbaImage;
use serde_json::{Value, json};
use sparkloom_core::model::{Rgb, Track};
use sparkloom_core::{DrawList, Images, Plan, Player};
use sparkloom_export::{LivePreview, Preview, Target};

use crate::support::{export, go_on, gpu, mentions, refusal, solid_box, square, torch};

const PALETTE: [&str; 6] = ["#101018", "#484858", "#901008", "#e04010", "#ffa030", "#fff0a0"];

/// The middle 8 × 8 of the frame is a square of one grey and opacity.
fn swatch(grey: u8, alpha: f64, art: &Value) -> RgbaImage {
    let mut effect = square(&json!({ "view": { "width": 16, "height": 16 }, "frames": 1, "pixel_art": art }));
    effect.emitters[0].color = sparkloom_core::model::ColorTrack::fixed(Rgb([grey; 3]));
    effect.emitters[0].alpha = Track::fixed(alpha);
    export(&effect, Target::Frames).frames("fx").remove(0)
}

fn count(picture: &RgbaImage, pixel: [u8; 4]) -> usize {
    picture.pixels().filter(|found| found.0 == pixel).count()
}

#[test]
fn no_pixel_is_off_the_palette_or_partly_clear() {
    let art = json!({ "palette": PALETTE, "dither": 0.7, "outline": "#000000" });
    for background in [Value::Null, "#505050".into()] {
        let mut settings = json!({ "width": 24, "height": 32, "frames": 4, "pixel_art": art, "supersample": 2,
            "alpha": "split", "scales": [3], "sheet": { "layout": "packed", "extrude": 1 } });
        if !background.is_null() {
            settings["background"] = background;
        }
        let output = export(&torch(&settings), Target::Sheet);
        assert_eq!(output.report.warnings, [""; 0]);
        let page = output.picture("fx@3x.sheet.png");
        let shown =
            page.pixels().filter(|pixel| pixel.0 != [0; 4]).inspect(|pixel| assert_eq!(pixel[3], 255));
        let used: BTreeSet<_> = shown.map(|pixel| Rgb([pixel[0], pixel[1], pixel[2]]).to_string()).collect();
        assert!(used.len() >= 5 && used.iter().all(|color| PALETTE.contains(&&**color)), "{used:?}");
    }
}

#[test]
fn the_threshold_decides_what_is_solid_and_thin_paint_keeps_its_colour() {
    assert_eq!(count(&swatch(255, 0.45, &json!({ "threshold": 0.4 })), [255; 4]), 64);
    assert_eq!(count(&swatch(255, 0.45, &json!({ "threshold": 0.5 })), [0; 4]), 256);
}

#[test]
fn dithering_mixes_neighbouring_colours_and_opacities_in_proportion() {
    let art = |dither: f64| json!({ "palette": ["#606060", "#a0a0a0"], "dither": dither, "threshold": 0.5 });
    let light = [0xa0, 0xa0, 0xa0, 255];
    assert_eq!(count(&swatch(0x70, 1.0, &art(0.0)), light), 0);
    assert_eq!(count(&swatch(0x70, 1.0, &art(1.0)), light), 16);
    assert_eq!(count(&swatch(0xa0, 1.0, &art(1.0)), light), 64);
    assert_eq!(count(&swatch(0xa0, 0.25, &art(1.0)), light), 16);
}

#[test]
fn an_outline_is_one_pixel_round_the_shape() {
    let picture = swatch(255, 1.0, &json!({ "outline": "#0000ff" }));
    assert_eq!((count(&picture, [255; 4]), count(&picture, [0, 0, 255, 255])), (64, 32));
    assert_eq!(solid_box(&picture), [3, 3, 12, 12]);
}

#[test]
fn a_scale_enlarges_the_pixels_and_must_be_whole() {
    let mut effect =
        torch(&json!({ "width": 12, "frames": 1, "pixel_art": { "dither": 1 }, "scales": [1, 2] }));
    let output = export(&effect, Target::Frames);
    let (small, large) = (&output.frames("fx")[0], &output.frames("fx@2x")[0]);
    assert!(
        large.width() == 24 && large.enumerate_pixels().all(|(x, y, pixel)| *pixel == small[(x / 2, y / 2)])
    );
    effect.export.scales = vec![1.5];
    assert!(refusal(&effect, Target::Frames).contains("whole numbers"));
}

#[test]
fn the_preview_and_the_viewfinder_show_what_is_written() {
    let effect = torch(
        &json!({ "width": 16, "frames": 2, "pixel_art": { "palette": PALETTE, "outline": "#000000" } }),
    );
    let output = export(&effect, Target::Sheet);
    let preview = Preview::new(&gpu(), &effect, &Images::default(), Target::Sheet, &mut go_on).unwrap();
    assert_eq!(preview.report.bakes, output.report.bakes);
    let written = export(&effect, Target::Frames).frames("fx");
    assert!(preview.frames == written);

    let measures = &preview.report.bakes[0];
    let (mut player, mut list) =
        (Player::new(&Plan::new(&effect, &Images::default()).unwrap()), DrawList::default());
    player.advance_to(measures.timeline.start);
    player.draw(&mut list);
    let live = LivePreview::new(&gpu()).show(&effect, &mut list, &measures.framing).unwrap();
    assert!(live == written[0]);
}

#[test]
fn dithering_keeps_to_the_colours_on_either_side() {
    // A little orange would bring the bluish greys' average nearer to neutral.
    let art = json!({ "palette": ["#566c86", "#94b0c2", "#ef7d57"], "dither": 1 });
    assert_eq!(count(&swatch(0x88, 1.0, &art), [0xef, 0x7d, 0x57, 255]), 0);
}

#[test]
fn pixel_art_reaches_an_engine_at_a_whole_scale() {
    let scale = |settings: Value| {
        let output = export(&torch(&settings), Target::from_name("godot").unwrap());
        let scene = String::from_utf8(output.bytes("fx.tscn")).unwrap();
        let scale =
            scene.split("scale = Vector2(").nth(1).map_or("1", |rest| rest.split(',').next().unwrap());
        (scale.parse::<f64>().unwrap(), mentions(&output.report.notes, "whole scale"))
    };
    let view = json!({ "width": 41.6, "height": 41.6 });
    assert_eq!(scale(json!({ "baked": true, "width": 16, "view": view, "frames": 2 })), (2.6, false));
    assert_eq!(
        scale(json!({ "baked": true, "width": 16, "view": view, "frames": 2, "pixel_art": {} })),
        (3.0, true)
    );
    assert_eq!(
        scale(json!({ "baked": true, "width": 99, "view": view, "frames": 2, "pixel_art": {} })),
        (1.0, true)
    );
}

#[test]
fn faint_paint_is_stippled_as_densely_as_it_covers_and_gets_no_outline() {
    let art = json!({ "threshold": 0.1, "stipple": 0.8, "outline": "#0000ff" });
    let drawn = |alpha| swatch(128, alpha, &art).pixels().filter(|pixel| pixel[3] > 0).count();
    assert_eq!([0.25, 0.5, 0.7].map(drawn), [16, 32, 48]);
    assert_eq!(drawn(1.0), 64 + 32);
}

#[test]
fn patches_up_to_the_size_of_a_stray_are_removed() {
    let drawn = |size: f64, strays: u32| {
        let art = json!({ "strays": strays });
        let mut effect =
            square(&json!({ "view": { "width": 16, "height": 16 }, "frames": 1, "pixel_art": art }));
        effect.emitters[0].size = Track::fixed(size);
        export(&effect, Target::Frames).frames("fx")[0].pixels().filter(|pixel| pixel[3] > 0).count()
    };
    assert_eq!([drawn(2.0, 3), drawn(2.0, 4), drawn(8.0, 4)], [4, 0, 64]);
}
