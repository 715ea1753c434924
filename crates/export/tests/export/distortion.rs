//! A bake cannot bend what is behind it, but can say how far each pixel would be shifted.

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_export::Target;

use crate::support::{effect, export, mentions, square};

/// A soft disc, 32 wide, that shifts what is behind it by up to 6.
fn haze(settings: &Value) -> Effect {
    effect(
        json!({ "export": settings, "emitters": [{ "name": "haze", "emission": { "bursts": [{ "count": 1 }] },
        "life": 1, "speed": 0, "size": 32, "look": { "distortion": 6 } }] }),
    )
}

fn framed(has_layer: bool) -> Value {
    json!({ "frames": 1, "view": { "width": 48, "height": 48 }, "distortion_layer": has_layer })
}

#[test]
fn without_the_layer_a_bake_warns_of_what_it_cannot_hold() {
    for (has_layer, target) in [(false, Target::Frames), (true, Target::Gif), (true, Target::Apng)] {
        let output = export(&haze(&framed(has_layer)), target);
        assert!(mentions(&output.report.warnings, "\"haze\" distorts the background"), "{:?}", output.report);
        assert_eq!((output.names().len(), output.report.bakes[0].distortion_range), (1, None));
    }
}

#[test]
fn the_layer_holds_shifts_down_the_slope_and_the_picture_holds_nothing() {
    let output = export(&haze(&framed(true)), Target::Frames);
    assert_eq!((&output.report.warnings, output.report.bakes[0].distortion_range), (&Vec::new(), Some(6)));
    assert!(output.picture("fx_0000.png").pixels().all(|pixel| pixel[3] == 0));
    let layer = &output.frames("fx.distortion")[0];
    assert_eq!(layer[(0, 0)].0, [128, 128, 0, 0]);
    // Down the slope of a disc is outward. Red is right, and green is down.
    for (place, expected) in
        [((31, 24), [1, 0]), ((16, 24), [-1, 0]), ((24, 31), [0, 1]), ((24, 16), [0, -1])]
    {
        let directions = [0, 1].map(|channel| ((i32::from(layer[place][channel]) - 128) / 20).signum());
        assert_eq!(directions, expected, "at {place:?}: {:?}", layer[place]);
    }
}

#[test]
fn a_sheet_gives_the_range_in_its_own_pixels() {
    let mut settings = framed(true);
    settings["scales"] = json!([1, 2]);
    let output = export(&haze(&settings), Target::Sheet);
    for (stem, range) in [("fx", 6), ("fx@2x", 12)] {
        assert_eq!(output.json(&format!("{stem}.distortion.sheet.json"))["meta"]["distortionRange"], range);
    }
}

#[test]
fn a_fitted_view_holds_the_distortion() {
    let output = export(&haze(&json!({ "frames": 1, "distortion_layer": true })), Target::Frames);
    let width = output.frames("fx.distortion")[0].width();
    assert!((26..=40).contains(&width) && output.report.warnings.is_empty(), "{width}: {:?}", output.report);
}

#[test]
fn an_effect_that_does_not_distort_gets_no_layer() {
    assert_eq!(export(&square(&framed(true)), Target::Frames).names(), ["fx_0000.png"]);
}
