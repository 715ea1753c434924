//! Keys, paths, sub-effects, cues and nested effects in bakes and bundles.

use serde_json::{Value, json};
use sparkloom_core::{Effect, Images, Plan};
use sparkloom_export::Target;

use crate::bundles::{bundle, paint};
use crate::loops::{assert_seamless, looped};
use crate::support::{effect, export, folder, mentions, names_in};

fn stream(name: &str, group: &str) -> Value {
    json!({ "name": name, "group": group, "emission": { "rate": 23 }, "life": [0.3, 0.9], "speed": [5, 30], "size": 9 })
}

fn burst(group: &str) -> Value {
    json!({ "name": "burst", "group": group, "emission": { "bursts": [{ "count": [3, 6], "time": 0.03 }] }, "life": [0.5, 1.3], "speed": [20, 60] })
}

#[test]
fn keys_and_paths_that_loop_are_refitted_to_the_period() {
    let mut keyed = stream("a", "swing");
    keyed["animate"] = json!({ "size": [[0, 1], [0.1, 2], [0.23, 1]], "emission.rate": [[0, 0.5], [0.23, 2]], "loop": true });
    let fields = json!({
        "groups": [{ "name": "swing", "animate": { "position": [[0, [0, 0]], [0.31, [40, 0], "in-out"], [0.77, [0, 0]]], "loop": true } },
            { "name": "lap", "delay": 0.07, "path": { "points": [[0, 0], [20, 30], [50, 0]], "duration": 0.27, "loop": true, "then": "impact" } },
            { "name": "impact" }],
        "emitters": [keyed, stream("b", "lap"), burst("impact")],
        "forces": [{ "type": "attractor", "animate": { "position": [[0, [-50, 0]], [0.7, [50, 0]]], "loop": true } }]
    });
    let report = looped(effect(fields), 6, 10.0);
    assert_seamless(&report, "keys and paths");
    assert!(mentions(&report.notes, "the path's duration is 0.3 s, not 0.27"), "{:?}", report.notes);
}

#[test]
fn keys_that_play_once_or_start_late_have_settled_before_the_loop() {
    for keys in [
        json!({ "emission.rate": [[0, 0], [1, 2]] }),
        json!({ "emission.rate": [[0, 0], [0.6, 3], [1.3, 0]], "loop": true, "delay": 0.4 }),
        json!({ "position": [[0, [0, 0]], [1, [70, 0]], [2, [0, 0]]], "loop": true, "delay": 0.5 }),
    ] {
        let emitter = json!({ "emission": { "rate": 20, "per_distance": 0.2 }, "life": 0.6, "speed": 40, "animate": keys });
        assert_seamless(&looped(effect(json!({ "emitters": [emitter] })), 8, 4.0), &keys.to_string());
    }
}

#[test]
fn a_bake_of_keys_that_play_once_or_of_a_burst_with_a_repeating_cue_starts_at_0() {
    let flight = json!({ "emission": { "per_distance": 0.2 }, "life": 0.55, "animate": { "position": [[0, [0, 0]], [1, [200, 0]]] } });
    let flash = json!({ "emission": { "bursts": [{ "count": 1 }] }, "life": 0.45 });
    let tick = json!({ "name": "tick", "time": 0, "every": 0.2 });
    for (emitter, cues, frames) in [(flight, vec![], 16), (flash, vec![tick], 5)] {
        let fields = json!({ "export": { "fps": 10, "width": 16 }, "emitters": [emitter], "cues": cues });
        assert_eq!(export(&effect(fields), Target::Frames).frames("fx").len(), frames);
    }
}

#[test]
fn sub_effects_loop_whether_they_are_left_behind_or_attached() {
    let parent = json!({ "name": "parent", "emission": { "rate": 7 }, "life": [0.3, 0.8], "speed": 50,
        "children": [{ "group": "boom", "turn": "direction" }, { "on": "birth", "group": "tail", "attach": true }] });
    let fields = json!({ "groups": [{ "name": "boom" }, { "name": "tail" }], "emitters": [parent, burst("boom"), stream("a", "tail")] });
    assert_seamless(&looped(effect(fields), 3, 7.0), "sub-effects");
}

#[test]
fn a_spell_that_plays_once_is_cast_again_in_each_loop() {
    let fields = json!({
        "groups": [{ "name": "bolt", "path": { "points": [[0, 0], [50, 0]], "duration": 0.5, "then": "impact", "stop": true } }, { "name": "impact" }],
        "emitters": [stream("a", "bolt"), burst("impact")]
    });
    assert_seamless(&looped(effect(fields), 4, 10.0), "a spell");
}

#[test]
fn a_sheets_data_lists_the_cues_with_their_frames() {
    let fields = json!({
        "export": { "fps": 10, "frames": 12, "width": 16 },
        "groups": [{ "name": "bolt", "path": { "points": [[0, 0], [50, 0]], "duration": 0.5, "then": "impact", "stop": true } }, { "name": "impact" }],
        "emitters": [stream("a", "bolt"), burst("impact")],
        "cues": [{ "time": 0.25, "name": "boom \"1\"", "group": "impact" }, { "time": 0, "name": "cast" }]
    });
    let data = export(&effect(fields), Target::Sheet).json("fx.sheet.json");
    let expected = json!([{ "name": "cast", "time": 0.0, "frame": 0 }, { "name": "boom \"1\"", "time": 0.75, "frame": 7 }]);
    assert_eq!(data["meta"]["cues"], expected);
}

#[test]
fn a_bundle_gathers_nested_effects_and_their_textures() {
    let (home, out) = (folder(), folder());
    paint(&home.path().join("parts/art/dot.png"), 7);
    let save = |name: &str, fields: Value| effect(fields).save(home.path().join(name)).unwrap();
    save(
        "parts/core.json",
        json!({ "emitters": [{ "emission": { "rate": 5 }, "look": { "texture": "art/dot.png" } }] }),
    );
    save("parts/boom.json", json!({ "groups": [{ "name": "core", "effect": "core.json" }], "emitters": [] }));
    save(
        "spell.json",
        json!({ "groups": [{ "name": "a", "effect": "parts/boom.json" }, { "name": "b", "effect": "parts/core.json" }], "emitters": [] }),
    );
    bundle(&home.path().join("spell.json"), out.path()).unwrap();
    drop(home);

    assert_eq!(names_in(out.path()), ["spell.boom.json", "spell.core.json", "spell.dot.png", "spell.json"]);
    let bundled = Effect::load(out.path().join("spell.json")).unwrap().effect;
    let (images, problems) = Images::load(&bundled, out.path());
    assert_eq!(problems, []);
    let plan = Plan::new(&bundled, &images).unwrap();
    assert_eq!(plan.effect().emitters.len(), 2);
    assert_eq!(images.resolve(&plan.effect().emitters[0].look.texture).rgba()[0], 7);
}
