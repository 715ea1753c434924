//! What frames show, and how many there are.

use serde_json::json;
use sparkloom_export::Target;

use crate::support::{effect, export, mentions, refusal, solid_box, square, torch};

#[test]
fn a_one_shot_is_baked_to_its_end_at_its_own_size_with_the_pivot_on_the_origin() {
    let output = export(&square(&json!({ "fps": 10 })), Target::Frames);
    let (measures, frames) = (&output.report.bakes[0], output.frames("fx"));
    assert_eq!(frames.len(), 5);
    // The square sweeps 24 × 8.
    let [width, height] = measures.framing.size;
    assert!((26..=30).contains(&width) && (10..=14).contains(&height), "{width} × {height}");
    let [x, y] = measures.framing.pivot();
    let [x, y] = [x * f64::from(width), y * f64::from(height)];
    assert!((x - x.round()).abs() + (y - y.round()).abs() < 1e-3, "the origin is on a pixel's corner");
    let [x, y] = [x.round() as u32, y.round() as u32];
    for (index, frame) in (0..).zip(&frames) {
        assert_eq!(solid_box(frame), [x - 4 + 4 * index, y - 4, x + 3 + 4 * index, y + 3]);
    }
    assert_eq!((measures.seam.max, &output.report.warnings[..]), (0, &[][..]));
}

#[test]
fn the_length_is_what_is_played_not_what_could_be() {
    let mut effect = square(&json!({ "fps": 10 }));
    effect.emitters[0].life = 100.0.into();
    effect.kill_bounds = Some(sparkloom_core::model::KillBounds::default());
    effect.emitters[0].speed = sparkloom_core::model::Track::fixed(2000.0);
    assert_eq!(export(&effect, Target::Frames).report.bakes[0].timeline.frames, 3);
    effect.kill_bounds = None;
    effect.export.fps = 60.0;
    assert!(refusal(&effect, Target::Frames).contains("limit of 4096 frames"));
}

#[test]
fn an_endless_effect_is_two_warmed_up_seconds_at_thirty_frames_a_second() {
    let measures = export(&torch(&json!({ "width": 16 })), Target::Apng).report.bakes.remove(0);
    assert_eq!((measures.timeline.frames, measures.timeline.fps, measures.framing.size[0]), (60, 30.0, 16));
    assert!(measures.timeline.start >= 0.9 && measures.seam.max > 0, "{measures}");
}

#[test]
fn a_view_is_shown_exactly_and_a_warning_names_the_clipped_frames() {
    let view = json!({ "x": 0, "y": 2, "width": 20, "height": 20 });
    let output =
        export(&square(&json!({ "fps": 10, "view": view, "width": 40, "height": 40 })), Target::Frames);
    assert_eq!(solid_box(&output.frames("fx")[0]), [12, 16, 27, 31]);
    // The last has left the frame altogether.
    assert_eq!(output.report.bakes[0].clipped, [2, 3, 4]);
    assert!(mentions(&output.report.warnings, "frames 2 to 4"), "{:?}", output.report.warnings);
}

#[test]
fn a_fitted_frame_holds_glow_and_perspective_and_is_well_filled() {
    let glowing = json!({ "glow": { "threshold": 0.2, "strength": 2, "spread": 0.3 }, "emitters": [
        { "emission": { "bursts": [{ "count": 1 }] }, "size": 12, "intensity": 4, "look": { "blend": "add" } }] });
    let deep = json!({ "space": "3d", "emitters": [{ "position": [3, 2, -4], "emission": { "bursts": [{ "count": 60 }] },
        "spread": 180, "speed": 3, "size": 0.3, "look": { "texture": "builtin:circle" } }] });
    for (mut fields, least_reach) in [(glowing, 16), (deep, 26)] {
        fields["export"] = json!({ "width": 64, "height": 64, "fps": 4, "camera": { "yaw": 40, "fov": 70 } });
        let output = export(&effect(fields), Target::Frames);
        assert_eq!(output.report.warnings, [""; 0]);
        let last = output.frames("fx").pop().unwrap();
        let shown = last.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 8);
        let reach = shown.map(|(x, y, _)| x.abs_diff(32).max(y.abs_diff(32))).max().unwrap();
        assert!((least_reach..32).contains(&reach), "{reach}");
    }
}

#[test]
fn the_camera_goes_round_a_3d_effect() {
    let centre = |yaw: f64| {
        let camera = json!({ "yaw": yaw, "pitch": 0, "distance": 10, "fov": 90, "target": [0, 0, 0] });
        let dot = effect(
            json!({ "space": "3d", "export": { "width": 40, "height": 40, "frames": 1, "camera": camera },
            "emitters": [{ "position": [5, 0, 0], "emission": { "bursts": [{ "count": 1 }] }, "size": 2,
                "look": { "texture": "builtin:square" } }] }),
        );
        let [left, _, right, _] = solid_box(&export(&dot, Target::Frames).frames("fx")[0]);
        (left + right).div_ceil(2)
    };
    assert_eq!([0.0, 90.0, 180.0].map(centre), [30, 20, 10]);
}

#[test]
fn supersampling_is_the_average_of_a_larger_picture() {
    let frame = |supersample: u32, scale: u32, stem| {
        let settings = json!({ "view": { "y": 20, "width": 40, "height": 60 }, "width": 6, "frames": 1,
            "alpha": "premultiplied", "supersample": supersample, "scales": [scale] });
        export(&torch(&settings), Target::Frames).frames(stem).remove(0)
    };
    let (plain, smooth, large) = (frame(1, 1, "fx"), frame(2, 1, "fx"), frame(1, 2, "fx@2x"));
    assert!(plain != smooth);
    for (x, y, pixel) in smooth.enumerate_pixels() {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| large[(2 * x + i, 2 * y + j)]);
        let mean =
            |channel: usize| (block.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 2) / 4;
        assert_eq!(pixel.0.map(u32::from), [0, 1, 2, 3].map(mean));
    }
}

#[test]
fn each_scale_shows_the_same_view_in_files_of_its_own() {
    let view = json!({ "width": 16, "height": 16 });
    let output =
        export(&square(&json!({ "view": view, "frames": 1, "scales": [1, 2, 0.5, 2] })), Target::Frames);
    assert_eq!(output.names().len(), 3);
    let boxes = ["fx", "fx@2x", "fx@0.5x"].map(|stem| solid_box(&output.frames(stem)[0]));
    assert_eq!(boxes, [[4, 4, 11, 11], [8, 8, 23, 23], [2, 2, 5, 5]]);
}

#[test]
fn frames_past_the_limit_of_size_are_refused() {
    let effect = square(&json!({ "width": 4096, "height": 4096, "scales": [2], "supersample": 2 }));
    assert!(refusal(&effect, Target::Frames).contains("the limit is 8192"));
}

#[test]
fn an_effect_that_shows_nothing_still_bakes() {
    let output = export(&effect(json!({ "emitters": [] })), Target::Sheet);
    assert!(output.picture("fx.sheet.png").pixels().all(|pixel| pixel[3] == 0));
    assert!(mentions(&output.report.warnings, "every frame is empty"));
}
