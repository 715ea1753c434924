//! `--set`.

use serde_json::json;
use sparkloom_core::Image;

use crate::support::{Folder, THROW};

/// A solid beam, 4 wide, from the origin to a point input.
const LASER: &str = r#"{ "version": 2,
    "inputs": [{ "type": "number", "name": "power", "max": 3, "scales": ["size"] }, { "type": "color", "name": "tint" },
        { "type": "point", "name": "target", "value": [10, 0] }],
    "emitters": [{ "emission": { "bursts": [{ "count": 1 }] }, "speed": 0, "size": 4, "beam": { "to": "target" },
        "look": { "texture": "builtin:square" } }] }"#;

#[test]
fn numbers_and_colours_reach_the_particles_and_a_number_keeps_to_its_limits() {
    let folder = Folder::with(&[("a.json", LASER)]);
    let looks = |options: &str| {
        let particle = &folder.json(&format!("sim a.json --time 0.1 {options}"))["particles"][0];
        json!([particle["size"][0].as_f64(), particle["color"][1].as_f64()])
    };
    assert_eq!(looks(""), json!([4.0, 1.0]));
    assert_eq!(looks("--set power=2 --set tint=#ff0000"), json!([8.0, 0.0]));
    assert_eq!(looks("--set power=2 --set power=50"), json!([12.0, 1.0]));
}

#[test]
fn a_nested_effects_input_is_set_by_its_groups_name() {
    let outer = r#"{ "version": 2, "groups": [{ "name": "ray", "effect": "a.json" }], "emitters": [] }"#;
    let folder = Folder::with(&[("a.json", LASER), ("outer.json", outer)]);
    let particle = &folder.json("sim outer.json --time 0.1 --set ray/power=2")["particles"][0];
    assert_eq!(particle["size"][0].as_f64(), Some(8.0));
}

#[test]
fn a_point_aims_a_beam_in_a_still_and_in_a_bake() {
    let folder = Folder::with(&[("a.json", LASER)]);
    let options = "--set target=-12,0 --view 0,0,32,32 --size 32x32";
    folder.ok(&format!("render a.json --time 0.1 -o still.png {options}"));
    folder.ok(&format!("export a.json --to frames --frames 1 -o . {options}"));
    for name in ["still.png", "a_0000.png"] {
        let image = Image::decode(&folder.read(name)).unwrap();
        let lit: Vec<_> = (0..32).filter(|x| image.rgba()[4 * (16 * 32 + x)..][..4] == [255; 4]).collect();
        assert_eq!(lit, (4..16).collect::<Vec<_>>(), "{name}");
    }
    assert_eq!(folder.read("a.json"), LASER.as_bytes());
}

#[test]
fn a_mistake_is_named() {
    let folder = Folder::with(&[("a.json", LASER), ("b.json", THROW)]);
    for (assignment, status, cause) in [
        ("power", 2, "expected NAME=VALUE"),
        ("pwr=2", 1, r#"no input named "pwr"; it has "power", "tint", "target""#),
        ("power=much", 1, r#"--set power: "much" is not a number"#),
        ("tint=2", 1, "--set tint: expected a colour"),
        ("target=5", 1, "--set target: expected X,Y or X,Y,Z"),
        ("target=5,inf", 1, r#"--set target: "inf" is not a number"#),
    ] {
        for command in
            ["sim a.json --time 0", "render a.json --time 0 -o a.png", "export a.json --to gif -o out"]
        {
            folder.run(&format!("{command} --set {assignment}")).assert_fails(status, cause);
        }
    }
    let outcome = folder.run("export b.json a.json --to bundle -o out --set power=2");
    outcome.assert_fails(1, r#"b.json: --set: the effect has no input named "power"; it has none"#);
    assert!(folder.path("out/a.json").exists());
}
