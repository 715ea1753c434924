//! Bakes laid over backgrounds as an engine would, against the effect drawn straight on them.

use image::RgbaImage;
use serde_json::json;
use sparkloom_core::Effect;
use sparkloom_core::model::{Rgb, ToneMap};
use sparkloom_export::Target;

use crate::support::{effect, export, still, torch};

const GREYS: [u8; 3] = [0, 128, 255];

fn one_frame(alpha: &str) -> Effect {
    let view = json!({ "y": 16, "width": 40, "height": 64 });
    torch(&json!({ "view": view, "start": 1, "frames": 1, "alpha": alpha }))
}

/// For each grey, the mean error in 255ths of `blend(x, y, channel, grey)`, which works from 0 to 1.
fn errors(effect: &Effect, blend: impl Fn(u32, u32, usize, f64) -> f64) -> [f64; 3] {
    GREYS.map(|grey| {
        let direct = still(effect, 1.0, Some(Rgb([grey; 3])));
        let each = direct.enumerate_pixels().flat_map(|(x, y, pixel)| {
            [0, 1, 2].map(|c| {
                (blend(x, y, c, f64::from(grey) / 255.0).min(1.0) * 255.0 - f64::from(pixel[c])).abs()
            })
        });
        each.sum::<f64>() / f64::from(direct.width() * direct.height() * 3)
    })
}

fn unit(picture: &RgbaImage, x: u32, y: u32) -> [f64; 4] {
    picture[(x, y)].0.map(|channel| f64::from(channel) / 255.0)
}

fn over(pixel: [f64; 4], channel: usize, behind: f64) -> f64 {
    pixel[channel] * pixel[3] + behind * (1.0 - pixel[3])
}

#[test]
fn premultiplied_is_right_on_every_background() {
    let effect = one_frame("premultiplied");
    let output = export(&effect, Target::Frames);
    let frame = output.picture("fx_0000.png");
    assert!(frame.pixels().any(|pixel| pixel[0].saturating_sub(pixel[3]) > 100), "there is added light");
    let errors = errors(&effect, |x, y, c, behind| {
        let pixel = unit(&frame, x, y);
        pixel[c] + behind * (1.0 - pixel[3])
    });
    assert!(errors.iter().all(|&error| error < 0.5), "{errors:?}");
    assert!(output.report.bakes[0].alpha_error.iter().all(|(_, error)| error.mean < 0.5));
}

#[test]
fn split_layers_are_right_on_every_background() {
    let effect = one_frame("split");
    let output = export(&effect, Target::Frames);
    let (under, added) = (output.picture("fx_0000.png"), output.picture("fx.add_0000.png"));
    let errors = errors(&effect, |x, y, c, behind| {
        over(unit(&under, x, y), c, behind) + over(unit(&added, x, y), c, 0.0)
    });
    assert!(errors.iter().all(|&error| error < 0.5), "{errors:?}");
}

#[test]
fn straight_keeps_the_glow_and_reports_its_true_error() {
    let effect = one_frame("straight");
    let output = export(&effect, Target::Frames);
    let frame = output.picture("fx_0000.png");
    let errors = errors(&effect, |x, y, c, behind| over(unit(&frame, x, y), c, behind));
    assert!(errors[0] < 0.3 && errors[2] > 2.0, "exact on black, and not on white: {errors:?}");
    for ((_, reported), measured) in output.report.bakes[0].alpha_error.iter().zip(errors) {
        assert!((reported.mean - measured).abs() < 0.2, "{reported:?} against {measured}");
    }
}

#[test]
fn the_report_owns_up_where_no_mode_can_be_exact() {
    let mut effect = one_frame("premultiplied");
    (effect.tone_map, effect.color_space) =
        (ToneMap::Filmic, Some(sparkloom_core::model::ColorSpace::Linear));
    let report = export(&effect, Target::Frames).report;
    assert!(report.bakes[0].alpha_error[1].1.mean > 1.0, "{}", report.bakes[0]);
}

#[test]
fn clear_pixels_beside_a_shape_have_its_colour_so_filtering_makes_no_dark_edge() {
    let disc = effect(json!({
        "export": { "view": { "width": 20, "height": 20 }, "frames": 1 },
        "emitters": [{ "emission": { "bursts": [{ "count": 1 }] }, "size": 10, "color": "#ffff00",
            "look": { "texture": "builtin:circle" } }]
    }));
    for (target, name) in [(Target::Frames, "fx_0000.png"), (Target::Sheet, "fx.sheet.png")] {
        let picture = export(&disc, target).picture(name);
        assert_eq!(picture[(2, 10)][3], 0);
        assert!((0..20).all(|x| picture[(x, 10)].0[..3] == [255, 255, 0]), "{target:?}");
    }
}

#[test]
fn a_background_gives_the_direct_render() {
    let mut effect = one_frame("split");
    effect.export.background = Some(Rgb([20, 40, 90]));
    let output = export(&effect, Target::Frames);
    assert_eq!(output.names(), ["fx_0000.png"]);
    assert!(output.picture("fx_0000.png") == still(&effect, 1.0, effect.export.background));
}

#[test]
fn a_short_flash_counts_in_the_reported_error() {
    let flash = |life: f64| {
        let emitter = json!({ "emission": { "bursts": [{ "time": 0.2, "count": 1 }] }, "life": life, "size": 16,
            "color": "#ff0000", "look": { "blend": "add" } });
        let settings = json!({ "frames": 30, "view": { "width": 16, "height": 16 } });
        let report =
            export(&effect(json!({ "export": settings, "emitters": [emitter] })), Target::Apng).report;
        report.bakes[0].alpha_error[2].1
    };
    assert!(flash(1.0).mean > 5.0);
    assert_eq!(flash(0.02), flash(1.0));
}
