//! An input's resting value reaches every engine as if it had been written into the effect.

use serde_json::{Value, json};
use sparkloom_core::{Effect, Images};
use sparkloom_formats::{Target, export};

/// The files of an export, but for the one that tells of its losses.
fn files(effect: &Value, target: Target) -> Vec<Vec<u8>> {
    files_with(effect, &Images::default(), target)
}

fn files_with(effect: &Value, images: &Images, target: Target) -> Vec<Vec<u8>> {
    let effect = Effect::from_json(effect.to_string()).unwrap().effect;
    let exported = export(&effect, images, "fx", target).unwrap();
    exported
        .files
        .into_iter()
        .filter(|file| file.name != format!("fx.{}.txt", target.name()))
        .map(|file| file.bytes)
        .collect()
}

#[test]
fn an_input_exports_as_the_values_that_it_scales() {
    let effect = |per_distance: f64, gravity: f64, pull: Option<f64>| {
        let attractor =
            |strength| json!({ "type": "attractor", "position": [5, 0, 0], "strength": strength });
        json!({
            "version": 1, "space": "3d",
            "emitters": [{
                "emission": { "per_distance": per_distance, "bursts": [{ "count": 9 }] },
                "size": 0.25, "speed": 1, "gravity": [0, gravity, gravity]
            }],
            "forces": pull.map(attractor).into_iter().collect::<Vec<_>>()
        })
    };
    for (scaled, plain, doubled) in [
        ("rate", effect(0.25, 1.0, None), effect(0.5, 1.0, None)),
        ("gravity", effect(0.25, 1.0, None), effect(0.25, 2.0, None)),
        ("forces", effect(0.25, 1.0, Some(1.0)), effect(0.25, 1.0, Some(2.0))),
    ] {
        let mut with_input = plain.clone();
        with_input["inputs"] = json!([{ "type": "number", "name": "n", "value": 2, "scales": [scaled] }]);
        for target in [Target::Godot, Target::Love, Target::Libgdx] {
            let expected = files(&doubled, target);
            assert!(files(&plain, target) != expected, "{scaled} changes nothing in {target:?}");
            assert!(files(&with_input, target) == expected, "{scaled} in {target:?}");
        }
    }
}

#[test]
fn what_a_group_cannot_give_an_emitter_is_reported() {
    let effect = json!({
        "version": 1,
        "groups": [{ "name": "g", "position": [100, 0], "rotation": 90 }],
        "emitters": [
            { "name": "plain", "group": "g", "emission": { "rate": 5 }, "children": [{ "emitter": "both" }] },
            { "name": "both", "group": "g", "emission": { "rate": 5 }, "rotation": { "start": 9, "scale": [1, 2] } }
        ]
    });
    let effect = Effect::from_json(effect.to_string()).unwrap().effect;
    let report = export(&effect, &Images::default(), "fx", Target::Love).unwrap().report;
    let of_groups = report.losses().iter().filter(|loss| loss.field.starts_with("groups."));
    let found: Vec<_> = of_groups.map(|loss| (loss.emitter.as_deref(), loss.field.as_str())).collect();
    assert_eq!(found, [(Some("both"), "groups.rotation"), (Some("both"), "groups.position")]);
}

#[test]
fn a_nested_effect_exports_as_if_its_parts_had_been_written_into_its_group() {
    let inner =
        json!({ "version": 1, "emitters": [{ "name": "a", "emission": { "rate": 5 }, "speed": 30 }] });
    let mut images = Images::default();
    images.insert_effect("inner.json", Effect::from_json(inner.to_string()).unwrap().effect);
    let outer = json!({
        "version": 2,
        "groups": [{ "name": "g", "position": [40, 0], "effect": "inner.json", "time_scale": 2, "tint": "#ff8000" }],
        "emitters": []
    });
    let plain = json!({
        "version": 1,
        "emitters": [{
            "name": "g/a", "position": [40, 0], "emission": { "rate": 10 }, "speed": 60, "life": 0.5, "color": "#ff8000"
        }]
    });
    let text = |files: Vec<Vec<u8>>| String::from_utf8_lossy(&files.concat()).into_owned();
    assert_eq!(text(files_with(&outer, &images, Target::Love)), text(files(&plain, Target::Love)));
}
