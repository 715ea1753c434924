//! Godot's scenes, against answers worked out from its rules. `cargo xtask engines scenes` compares them with Godot itself.

mod files;
mod nodes;

use std::path::Path;

use sparkloom_formats::{ImportOptions, Imported, import};

use crate::support::{particles, with};

/// A scene of Godot 4, with `; ` for the ends of its lines.
fn scene(body: &str) -> String {
    format!("[gd_scene format=3]\n{}\n", body.replace("; ", "\n").replace(" [node", "\n[node"))
}

/// A 2D node with no gravity and no spread.
fn node(properties: &str) -> String {
    scene(&format!(
        r#"[node name="P" type="CPUParticles2D"]; gravity = Vector2(0, 0); spread = 0.0; {properties}"#
    ))
}

fn old_node(properties: &str) -> String {
    with(&node(properties), "format=3", "format=2")
}

pub(crate) fn fixture(name: &str) -> Imported {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    import(path, &ImportOptions::default()).unwrap().remove(0)
}

fn counts<const N: usize>(imported: &Imported, times: [f64; N]) -> [usize; N] {
    times.map(|time| particles(imported, time).len())
}

const CURVE: &str = r#"[sub_resource type="Curve" id="c"]; _data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 2), 0.0, 0.0, 0, 0]"#;

fn with_resource(text: &str, resource: &str) -> String {
    with(text, "[node", &format!("{}\n[node", resource.replace("; ", "\n")))
}
