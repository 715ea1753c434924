//! Warnings of settings that do nothing where they stand.

use sparkloom_core::Effect;

use crate::support::ONE;

fn warnings(emitter: &str) -> Vec<String> {
    let file = format!(r#"{{ "version": 2, "emitters": [{{ {emitter} }}] }}"#);
    let warnings = Effect::from_json(file).unwrap().warnings;
    warnings.iter().map(|warning| format!("{}: {}", warning.field, warning.message)).collect()
}

#[test]
fn each_idle_setting_is_named_with_its_reason() {
    for (fields, field, reason) in [
        (r#""beam": {}, "height": 9"#, "height", "drawn as a beam"),
        (r#""beam": {}, "look": { "geometry": { "type": "ring" } }"#, "look.geometry", "drawn as a beam"),
        (r#""beam": { "lightning": { "fork_length": 0.9 } }"#, "beam.lightning.fork_length", "no \"forks\""),
        (r#""look": { "geometry": { "type": "quad", "arc": [0, 90] } }"#, "look.geometry.arc", "has no arc"),
        (
            r#""look": { "blend": "add", "geometry": { "type": "ring", "opaque": true } }"#,
            "look.geometry.opaque",
            "cannot hide what is behind it",
        ),
        (r#""look": { "light": {} }"#, "look.light", "an orientation or tumble"),
        (r#""look": { "normal_map": "builtin:soft" }"#, "look.normal_map", "no \"distortion\""),
        (r#""look": { "distortion": 4, "cutoff": 0.5 }"#, "look.cutoff", "only bends the background"),
        (r##""color": "#ff0000", "look": { "distortion": 4 }"##, "color", "only bends the background"),
        (r#""look": { "steps": 3 }"#, "look.steps", "no \"remap\""),
        (r#""look": { "dissolve": {} }"#, "look.dissolve", "\"erosion\" is 0"),
        (r#""look": { "erosion": 0.5, "dissolve": { "uv": {} } }"#, "look.dissolve.uv", "no \"texture\""),
        (r#""trail": { "strip": { "steps": 3 } }"#, "trail.strip.steps", "no \"remap\""),
        (r#""look": { "geometry": { "type": "model" } }"#, "look.geometry.file", "no model is named"),
    ] {
        let found = warnings(&format!("{ONE}, {fields}"));
        let is_named = |warning: &str| {
            warning.starts_with(&format!("emitters[0].{field}: ")) && warning.contains(reason)
        };
        assert!(found.len() == 1 && is_named(&found[0]), "{fields}: {found:?}");
    }
}

#[test]
fn the_same_settings_are_not_warned_of_where_they_act() {
    for fields in [
        r#""beam": { "lightning": { "forks": 1, "fork_length": 0.9 } }"#,
        r#""look": { "geometry": { "type": "ring", "arc": [0, 90], "opaque": true }, "light": {} }"#,
        r#""tumble": { "x": 9 }, "look": { "light": {} }"#,
        r#""look": { "distortion": 4, "normal_map": "builtin:soft" }"#,
        r##""color": "#ff0000", "look": { "distortion": 4 }, "trail": {}"##,
        r#""look": { "steps": 3, "remap_alpha": [[0, 0], [1, 1]] }"#,
        r#""look": { "erosion": 0.5, "dissolve": { "texture": "builtin:soft", "uv": {} } }"#,
        r#""life_hold": 0.5"#,
    ] {
        assert_eq!(warnings(&format!("{ONE}, {fields}")), [""; 0], "{fields}");
    }
}

#[test]
fn a_hold_is_warned_of_on_a_pattern_and_on_an_endless_stream() {
    for (fields, reason) in
        [(r#""pattern": { "type": "ring" }"#, "never die"), (r#""emission": { "rate": 5 }"#, "piles them up")]
    {
        let found = warnings(&format!(r#""life_hold": 0.5, {fields}"#));
        assert!(found.len() == 1 && found[0].contains("life_hold") && found[0].contains(reason), "{found:?}");
    }
}
