//! Effects that are baked on the move.

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_export::Target;

use crate::support::{effect, export, mentions, solid_box, still};

/// Leaves a 4 × 4 square every 2 pixels, each for half a second.
fn trail(velocity: [f64; 2], more: &Value) -> Effect {
    let mut settings = json!({ "velocity": velocity, "view": { "width": 100, "height": 100 }, "width": 100 });
    settings.as_object_mut().expect("it is an object").extend(more.as_object().cloned().unwrap_or_default());
    effect(json!({
        "export": settings,
        "emitters": [{ "name": "dust", "emission": { "per_distance": 0.5 }, "life": 0.5, "speed": 0, "size": 4,
            "look": { "texture": "builtin:square" } }]
    }))
}

#[track_caller]
fn assert_near(found: [u32; 4], wanted: [u32; 4]) {
    assert!(found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 2), "{found:?}");
}

#[test]
fn the_frame_follows_the_effect_and_its_trail_lies_behind_it() {
    // The effect is at pixel 50, and has come 30 further in a life.
    assert_near(solid_box(&still(&trail([60.0, 0.0], &json!({})), 3.0, None)), [18, 48, 51, 51]);
    let output = export(&trail([0.0, 60.0], &json!({ "frames": 2, "start": 1 })), Target::Frames);
    for frame in output.frames("fx") {
        assert_near(solid_box(&frame), [48, 48, 51, 81]);
    }
    assert!(output.report.warnings.is_empty() && !mentions(&output.report.notes, "velocity"));
}

#[test]
fn a_moving_effect_loops() {
    let output = export(&trail([57.0, 13.0], &json!({ "loop": true, "frames": 7 })), Target::Frames);
    assert!(output.report.warnings.is_empty(), "{:?}", output.report.warnings);
    assert!(output.report.bakes[0].seam.max <= 2);
}

#[test]
fn standing_still_it_says_what_it_lacks() {
    let report = export(&trail([0.0; 2], &json!({ "frames": 1 })), Target::Frames).report;
    assert!(mentions(&report.notes, "\"dust\" emits by distance") && mentions(&report.warnings, "empty"));
}
