//! The rules of format versions, tried on a small model that has three of them.

#![expect(unreachable_pub, reason = "the model's macros declare public types")]

use serde_json::{Value, json};

use super::{read_file, write_file};
use crate::Problem;
use crate::model::Space;
use crate::param::{choice, kinds, record};

const NEWEST: u32 = 3;

choice! {
    pub enum Blend {
        /// Old.
        Add = "add",
        /// New.
        Subtract = "subtract" since 2,
    }
}

kinds! {
    /// The kind.
    pub enum GeometryKind {
        /// Old.
        Quad = "quad",
        /// New.
        Ring(own: Ring) = "ring" since 2,
    }
}

record! {
    pub struct Ring {
        /// Newer than its kind.
        arc: f64 = 360.0, since(3);
    }
}

record! {
    pub struct Geometry(GeometryKind) {}
}

record! {
    pub struct Part {
        /// Old.
        blend: Blend = Blend::Add;
        /// Old.
        geometry: Option<Geometry> = None;
        /// New.
        cutoff: f64 = 0.0, since(2);
    }
}

record! {
    pub struct Root {
        /// Old.
        parts: Vec<Part> = Vec::new();
        /// Not for runtimes.
        export: Part = Part::default(), unversioned();
    }
}

fn read(mut file: Value) -> Result<(Root, Vec<String>), String> {
    let mut root = Root::default();
    let warnings = read_file(&mut root, &mut file, NEWEST).map_err(|problem| problem.to_string())?;
    Ok((root, warnings.iter().map(Problem::to_string).collect()))
}

fn write(root: &Root) -> Value {
    write_file(root, Space::Flat)
}

#[test]
fn saving_writes_the_lowest_version_that_can_say_it() {
    for (part, version) in [
        (json!({ "geometry": { "type": "quad" } }), 1),
        (json!({ "cutoff": 0 }), 1),
        (json!({ "cutoff": 0.5 }), 2),
        (json!({ "blend": "subtract" }), 2),
        (json!({ "geometry": { "type": "ring" } }), 2),
        (json!({ "cutoff": 0.5, "geometry": { "type": "ring", "arc": 90 } }), 3),
    ] {
        let (root, warnings) = read(json!({ "version": NEWEST, "parts": [{}, part] })).unwrap();
        assert_eq!((&write(&root)["version"], warnings), (&json!(version), Vec::new()), "{part}");
        assert_eq!(read(write(&root)).unwrap().0, root);
    }
}

#[test]
fn keys_that_runtimes_do_not_read_are_valid_in_any_version_and_raise_none() {
    let file = json!({ "version": 1, "export": { "blend": "subtract", "cutoff": 0.5 } });
    let (root, warnings) = read(file.clone()).unwrap();
    assert_eq!((root.export.blend, root.export.cutoff, warnings), (Blend::Subtract, 0.5, Vec::new()));
    assert_eq!(write(&root), file);
    assert_eq!(Blend::from_name(root.export.blend.name()), Some(Blend::Subtract));
}

#[test]
fn a_later_key_stays_unknown_and_is_kept() {
    let file = json!({ "version": 1, "parts": [{ "cutoff": "anything" }] });
    let (root, warnings) = read(file.clone()).unwrap();
    assert_eq!(
        warnings,
        [r#"parts[0].cutoff: unknown key, kept but not used; to use it, raise "version" to 2"#]
    );
    assert_eq!((root.parts[0].cutoff, write(&root)), (0.0, file));
}

#[test]
fn a_kept_key_gains_no_meaning_when_the_version_rises() {
    let parts = json!([{ "cutoff": 0.25 }, { "cutoff": 0.75, "cutoff_unused": "mine" }]);
    let (mut root, _) = read(json!({ "version": 1, "parts": parts })).unwrap();
    root.parts[1].cutoff = 0.5;
    let parts = json!([{ "cutoff_unused": 0.25 }, { "cutoff": 0.5, "cutoff_unused_": 0.75, "cutoff_unused": "mine" }]);
    assert_eq!(write(&root), json!({ "version": 2, "parts": parts }));
}

#[test]
fn a_later_alternative_is_refused_and_never_offered() {
    let error = |part: Value| read(json!({ "version": 1, "parts": [part] })).unwrap_err();
    let advice = r#"to use it, raise "version" to 2"#;
    assert_eq!(
        error(json!({ "blend": "subtract" })),
        format!(r#"parts[0].blend: version 1 has no "subtract"; {advice}"#)
    );
    assert_eq!(
        error(json!({ "geometry": "ring" })),
        format!(r#"parts[0].geometry: version 1 has no "ring"; {advice}"#)
    );
    assert_eq!(error(json!({ "blend": "plus" })), r#"parts[0].blend: expected one of "add", found "plus""#);
}

#[test]
fn a_newer_file_is_refused() {
    assert_eq!(
        read(json!({ "version": 4 })).unwrap_err(),
        "version: this file is version 4 and needs a newer Sparkloom; this one reads up to 3"
    );
}
