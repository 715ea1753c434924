//! Frame N is frame 0.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sparkloom_core::{Effect, Images, presets};
use sparkloom_export::{Preview, Report, Target};

use crate::support::{effect, export, go_on, gpu, mentions, refusal, square, torch};

pub(crate) fn looped(mut effect: Effect, frames: u32, fps: f64) -> Report {
    let settings = &mut effect.export;
    (settings.r#loop, settings.frames, settings.fps) = (true, Some(frames), fps);
    (settings.width, settings.height) = (Some(48), Some(48));
    export(&effect, Target::Apng).report
}

fn emitter(emission: &Value) -> Value {
    json!({ "name": "a", "emission": emission, "life": [0.9, 1.7], "speed": [10, 30], "spin": [-90, 90],
        "size": 9, "look": { "texture": "builtin:star" } })
}

pub(crate) fn assert_seamless(report: &Report, what: &str) {
    assert_eq!(report.bakes[0].seam.max, 0, "{what}: {report:#?}");
    assert!(
        !mentions(&report.warnings, "empty") && !mentions(&report.warnings, "seamless"),
        "{what}: {report:#?}"
    );
}

#[test]
fn a_loop_begun_one_frame_later_is_the_same_frames_turned_by_one() {
    let frames = |start: f64| {
        let view = json!({ "y": 20, "width": 40, "height": 64 });
        let settings = json!({ "loop": true, "frames": 4, "fps": 10, "start": start, "view": view });
        export(&torch(&settings), Target::Frames).frames("fx")
    };
    let (mut first, later) = (frames(0.0), frames(0.1));
    assert!(first.windows(2).all(|pair| pair[0] != pair[1]) && first[0] != first[3]);
    first.rotate_left(1);
    assert!(first == later);
}

#[test]
fn every_kind_of_emission_loops_with_lives_longer_than_the_loop() {
    for emission in [
        json!({ "rate": 23.3 }),
        json!({ "rate": [5, 40], "delay": 0.37, "prewarm": 0.21 }),
        json!({ "rate": 0.2 }),
        json!({ "bursts": [{ "time": 0.93, "count": [1, 4], "every": 0.13, "chance": 0.8 }, { "count": 5 }] }),
        json!({ "rate": { "start": 60, "end": 0 }, "duration": 0.11, "rest": 0.04, "loop": true }),
        json!({ "duration": 1.3, "loop": true, "variations": 5, "bursts": [{ "time": 1, "count": 4 }] }),
        json!({ "rate": [20, 50], "duration": 2, "sustain": { "from": 0.71, "to": 0.93 } }),
        json!({ "rate": 30, "duration": 0.2 }),
        json!({ "rate": 30, "duration": 3 }),
        json!({ "bursts": [{ "count": 3, "every": 0.1, "times": 3 }] }),
    ] {
        let report = looped(effect(json!({ "emitters": [emitter(&emission)] })), 3, 7.0);
        assert_seamless(&report, &emission.to_string());
    }
}

#[test]
fn noise_children_flipbooks_trails_and_patterns_loop() {
    let mut parent = emitter(&json!({ "rate": 7 }));
    parent["trail"] = json!({});
    parent["gravity"] = json!([0, -60]);
    parent["children"] = json!([{ "on": "death", "emitter": "b", "count": [1, 3] },
        { "on": "life", "emitter": "b", "rate": 3 }, { "on": "hit", "emitter": "b" }]);
    let family = json!({
        "emitters": [parent, { "name": "b", "life": 0.8, "speed": 15, "size": 12, "look": { "texture": "builtin:coin",
            "material": { "type": "smoke" }, "erosion": 0.2,
            "flipbook": { "columns": 4, "rows": 4, "play": "rate", "fps": 13, "random_start": true } } }],
        "forces": [{ "type": "turbulence", "period": 0.7, "octaves": 2 }, { "type": "turbulence", "period": 9 },
            { "type": "wind", "velocity": [9, 0], "gust": 1, "period": 0.19 }],
        "colliders": [{ "type": "plane", "position": [0, -15] }]
    });
    let report = looped(effect(family), 5, 10.0);
    assert_seamless(&report, "family");
    for note in ["force 1 (turbulence): the period is 0.5 s, not 0.7", "force 2 (turbulence): is frozen"] {
        assert!(mentions(&report.notes, note), "{:?}", report.notes);
    }
    for kind in ["ring", "streamers", "flock"] {
        let pattern = json!({ "pattern": { "type": kind, "height": 30, "speed": -100 }, "life": [0.3, 0.5],
            "alpha": { "start": 1, "end": 0.2 }, "spin": 50, "look": { "texture": "builtin:bird" } });
        let report = looped(effect(json!({ "emitters": [pattern] })), 3, 5.0);
        assert_seamless(&report, kind);
        let needed = if kind == "flock" { "needs a loop of 14.4 s" } else { "needs a loop of 3.6 s" };
        assert!(mentions(&report.warnings, needed), "{:?}", report.warnings);
    }
}

#[test]
fn a_change_too_small_to_print_gets_no_note() {
    let bursts = json!({ "bursts": [{ "count": 1, "every": 0.1333 }] });
    let report = looped(effect(json!({ "emitters": [emitter(&bursts)] })), 4, 10.0);
    assert!(!mentions(&report.notes, "between bursts"), "{:?}", report.notes);
}

/// A look in which every texture that can scroll does, at rates that fit no loop.
fn flowing() -> Value {
    json!({ "texture": "builtin:star", "uv": { "scroll": [0.83, -1.9], "random_start": true },
        "mask": { "texture": "builtin:smoke", "uv": { "scroll": [0.37, 0] } },
        "warp": { "texture": "builtin:smoke", "uv": { "scroll": [0, 2.3] } },
        "erosion": 0.1, "dissolve": { "texture": "builtin:smoke", "uv": { "scroll": [1.1, 0.6] } } })
}

/// The notes of a loop of 0.4 s, which must move and have no seam.
fn notes_of_exact_loop(emitter: &Value) -> Vec<String> {
    let settings = json!({ "loop": true, "frames": 4, "fps": 10, "width": 48, "height": 48 });
    let output = export(&effect(json!({ "export": settings, "emitters": [emitter] })), Target::Frames);
    assert_seamless(&output.report, &emitter.to_string());
    let frames = output.frames("fx");
    assert!(frames[0] != frames[1], "nothing moves: {emitter}");
    output.report.notes
}

#[test]
fn textures_that_scroll_loop_on_particles_meshes_trails_and_ribbons() {
    let mut ring = flowing();
    ring["geometry"] = json!({ "type": "ring" });
    let mut tiled = flowing();
    (tiled["tile"], tiled["smooth"]) = (json!(7), json!(true));
    for (key, value) in [
        ("look", flowing()),
        ("look", ring),
        ("trail", json!({ "length": 0.6, "drain": true, "strip": tiled })),
        ("ribbon", json!({ "strip": flowing() })),
    ] {
        let mut emitter = emitter(&json!({ "rate": 11 }));
        emitter[key] = value;
        // Only a ribbon outlives its particles, so only its scrolling has to be refitted.
        assert_eq!(mentions(&notes_of_exact_loop(&emitter), "a scroll"), key == "ribbon");
    }
}

#[test]
fn a_held_particle_loops_once_its_rates_are_refitted() {
    let held = json!({ "emission": { "bursts": [{ "count": 1 }] }, "life": 1.3, "life_hold": 0.6, "speed": 0,
        "size": { "start": 5, "end": 30 }, "look": flowing() });
    let (mut bolt, mut shield) = (held.clone(), held);
    bolt["beam"] =
        json!({ "to": [60, 20], "tile": 25, "lightning": { "jitter": 9, "rate": 13, "forks": 2 } });
    let notes = notes_of_exact_loop(&bolt);
    for note in
        ["a scroll is 2.5 textures a second, not 0.83", "the lightning's rate is 12.5 a second, not 13"]
    {
        assert!(mentions(&notes, note), "{notes:?}");
    }
    shield["look"]["geometry"] = json!({ "type": "sphere" });
    (shield["tumble"], shield["spin"]) = (json!({ "y": [500, 900] }), json!(-700));
    assert!(mentions(&notes_of_exact_loop(&shield), "a rotation speed is -900 °/s, not -700"));
}

#[test]
fn a_held_particle_that_travels_or_multiplies_is_said_not_to_be_periodic() {
    for (key, value) in [
        ("speed", json!(20)),
        ("gravity", json!([0, -20])),
        ("velocity", json!({ "x": 20 })),
        ("scatter", json!([20, 20])),
        ("radial", json!(20)),
        ("tangential", json!(20)),
        ("emission", json!({ "bursts": [{ "count": 1, "every": 0.2 }] })),
        ("emission", json!({ "duration": 0.2, "loop": true, "bursts": [{ "count": 1 }] })),
    ] {
        let mut held = json!({ "emission": { "bursts": [{ "count": 1 }] }, "life_hold": 0.5, "speed": 0,
            "shape": { "type": "circle", "radius": 9, "edge": true } });
        held[key] = value;
        let report = looped(effect(json!({ "emitters": [held] })), 3, 7.0);
        assert!(mentions(&report.warnings, "kept alive by \"life_hold\""), "{key}: {report:#?}");
    }
}

#[test]
fn the_period_and_the_births_are_rounded_and_reported() {
    let report = looped(effect(json!({ "emitters": [emitter(&json!({ "rate": 10 }))] })), 3, 7.0);
    let timeline = report.bakes[0].timeline;
    assert!((timeline.seconds() * 60.0 - 26.0).abs() < 1e-9 && timeline.start >= 1.7, "{timeline:?}");
    for note in [
        "whole ticks: 0.4333 s",
        "to spawn exactly 4 per cycle, the rate is 9.2308 a second, not 10",
        "prewarmed for",
    ] {
        assert!(mentions(&report.notes, note), "{:?}", report.notes);
    }
}

#[test]
fn births_are_as_evenly_spaced_across_the_seam_as_anywhere() {
    let mut stream = square(
        &json!({ "loop": true, "frames": 1, "fps": 2, "view": { "x": 50, "width": 96, "height": 2 } }),
    );
    stream.emitters[0].emission =
        effect(json!({ "emitters": [{ "emission": { "rate": 3.7 } }] })).emitters[0].emission.clone();
    (stream.emitters[0].life, stream.emitters[0].size) =
        (2.6.into(), sparkloom_core::model::Track::fixed(4.0));
    let frame = export(&stream, Target::Frames).frames("fx").remove(0);
    let fronts: Vec<_> = (1..96).filter(|&x| frame[(x, 0)][3] > 128 && frame[(x - 1, 0)][3] < 128).collect();
    // Two births in each half second, at 40 a second.
    assert_eq!(fronts, [6, 16, 26, 36, 46, 56, 66, 76, 86]);
}

#[test]
fn the_loop_is_as_long_as_the_effects_own_rhythm() {
    let pulse = emitter(&json!({ "duration": 0.5, "rest": 0.2, "loop": true, "bursts": [{ "count": 2 }] }));
    let settings = json!({ "loop": true, "fps": 10, "width": 8 });
    let report = export(&effect(json!({ "export": settings, "emitters": [pulse] })), Target::Apng).report;
    assert_eq!(report.bakes[0].timeline.frames, 21);
    assert!(!mentions(&report.notes, "the cycle is"), "{:?}", report.notes);
}

#[test]
fn a_pile_of_balls_is_said_not_to_be_periodic() {
    let mut balls = emitter(&json!({ "rate": 30 }));
    (balls["body"], balls["gravity"]) = (json!({}), json!([0, -200]));
    let mut pit = effect(
        json!({ "emitters": [balls], "colliders": [{ "type": "circle", "radius": 30, "container": true }] }),
    );
    let report = looped(pit.clone(), 5, 10.0);
    assert!(report.bakes[0].seam.max > 0);
    assert!(
        mentions(&report.warnings, "cannot repeat exactly: the particles of \"a\" collide"),
        "{report:?}"
    );
    (pit.export.r#loop, pit.emitters[0].life) = (true, 100.0.into());
    assert!(refusal(&pit, Target::Gif).contains("limit of prewarm is 60 s"));
}

#[test]
fn a_loop_past_the_limit_of_time_is_refused() {
    let message = refusal(&torch(&json!({ "loop": true, "frames": 4096, "fps": 1 })), Target::Apng);
    assert_eq!(message, "the loop would last 4096 s; the limit is 3600 s");
}

#[test]
fn every_preset_without_colliding_bodies_loops() {
    for preset in presets::ALL {
        let mut effect = preset.effect();
        if effect.emitters.iter().all(|emitter| emitter.body.as_ref().is_none_or(|body| !body.mutual)) {
            effect.export = sparkloom_core::model::ExportSettings::default();
            assert_seamless(&looped(effect, 3, 4.0), preset.name);
        }
    }
}

/// Any emission that has births, with times that fit no tick.
fn any_emission() -> impl Strategy<Value = Value> {
    let rate = prop_oneof![
        (0.3..60.0).prop_map(|rate: f64| json!(rate)),
        (1.0..60.0).prop_map(|rate: f64| json!([0, rate * 2.0])),
        (1.0..60.0).prop_map(|rate: f64| json!({ "start": rate, "end": 3 })),
    ];
    let burst = (0.0..1.5, prop::option::of(0.02..1.5), prop::option::of(1..5_u32)).prop_map(
        |(time, every, times): (f64, Option<f64>, Option<u32>)| {
            json!({ "time": time, "count": [1, 3], "every": every, "times": times })
        },
    );
    let repetition = (0..4_u8, 0.05..2.0, 0.0..0.7).prop_map(|(kind, duration, other): (u8, f64, f64)| match kind {
        0 => json!({}),
        1 => json!({ "duration": duration }),
        2 => json!({ "duration": duration, "loop": true, "rest": other }),
        _ => json!({ "duration": duration + other + 0.1, "sustain": { "from": other, "to": other + duration } }),
    });
    let parts = (repetition, rate, prop::collection::vec(burst, 0..3), 0.0..0.5, 0.0..0.5);
    parts.prop_map(|(mut emission, rate, bursts, delay, prewarm): (Value, _, _, f64, f64)| {
        (emission["rate"], emission["bursts"]) = (rate, bursts.into());
        (emission["delay"], emission["prewarm"]) = (delay.into(), prewarm.into());
        emission
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), failure_persistence: None, max_shrink_iters: 60, ..ProptestConfig::default() })]

    #[test]
    fn any_pair_of_emitters_loops_at_any_period(
        first in any_emission(),
        second in any_emission(),
        frames in 1..4_u32,
        fps in 1.0..30.0_f64,
        start in 0.0..3.0_f64,
    ) {
        let (mut a, mut b) = (emitter(&first), emitter(&second));
        (a["shape"], a["ribbon"]) = (json!({ "type": "ring", "radius": 9, "inner_radius": 9, "spacing": "even", "steps": 5 }), json!({}));
        a["children"] = json!([{ "emitter": "b", "chance": 0.5 }]);
        (b["name"], b["trail"]) = ("b".into(), json!({}));
        let forces = json!([{ "type": "turbulence", "period": 0.37 }]);
        let export = json!({ "start": start, "view": { "width": 90, "height": 90 } });
        let report = looped(effect(json!({ "export": export, "emitters": [a, b], "forces": forces })), frames, fps);
        prop_assert_eq!(report.bakes[0].seam.max, 0, "{:?}", report.notes);
    }
}

#[test]
fn an_engines_sheet_that_cannot_loop_is_previewed_as_it_is_written() {
    let effect = effect(json!({
        "export": { "baked": true, "frames": 2, "view": { "width": 8, "height": 8 } },
        "emitters": [{ "emission": { "rate": 1 }, "life": 100, "size": 4 }]
    }));
    let love = Target::from_name("love").unwrap();
    let written = export(&effect, love).report;
    let preview = Preview::new(&gpu(), &effect, &Images::default(), love, &mut go_on).unwrap();
    assert!(mentions(&written.warnings, "the loop has a seam"));
    assert_eq!((preview.report.warnings, preview.report.bakes), (written.warnings, written.bakes));
}
