//! A scene file's syntax, references and limits.

use sparkloom_core::model::{Builtin, Texture};
use sparkloom_formats::{ImportOptions, Importer};

use super::{counts, node, scene, with_resource};
use crate::support::{Folder, assert_refused, dot, encoded, imported, reports, with};

fn textured(path: &str, uid: &str) -> String {
    with_resource(
        &node(r#"texture = ExtResource("t")"#),
        &format!(r#"[ext_resource type="Texture2D" uid="{uid}" path="{path}" id="t"]"#),
    )
}

#[test]
fn references_resolve_only_inside_the_project() {
    let folder = Folder::new();
    folder.write("project.godot", "config_version=5");
    let outside = folder.write("../secret.png", encoded(&dot(9), image::ImageFormat::Png));
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, folder.path("link.png")).unwrap();
    for path in ["res://../secret.png", "../secret.png", &outside.display().to_string(), "res://link.png"] {
        let own = folder.import(textured(path, ""));
        assert_eq!(
            (&own.effect.emitters[0].look.texture, reports(&own.report, "texture")),
            (&Texture::Builtin(Builtin::Soft), true),
            "{path}"
        );
    }
}

#[test]
fn a_moved_file_is_found_in_an_index_that_is_made_once() {
    let (folder, mut importer) = (Folder::new(), Importer::new(&ImportOptions::default()));
    let mut is_found = |path: &str, uid: &str| {
        importer.import(&folder.write("fx.tscn", textured(path, uid))).unwrap()[0].report.is_empty()
    };
    folder.write("dot.png.import", "[remap]\n\nuid=\"uid://abc\"\n");
    assert!(is_found("res://old/name.png", "uid://abc") && is_found("res://Art/DOT.png", ""));
    folder.write("new/late.png", encoded(&dot(9), image::ImageFormat::Png));
    assert!(!is_found("res://late.png", ""), "the project was indexed again");
    assert!(folder.import(textured("res://late.png", "")).report.is_empty());
}

#[test]
fn every_kind_of_value_is_read_and_a_broken_one_is_named_by_its_line() {
    let values = r#"a = Array[ExtResource("t")]([null]); b = Dictionary[int, String]({ 1: "x\"]\n[node" }); "c d" = -inf; e = ^"A/B"
        f = Object(InputEventKey,"device":-1,"script":null); g = PackedStringArray("x", "y"); h = PackedByteArray("AAE="); amount = 3e0"#;
    let own = imported(with(
        &textured("res://dot.png", ""),
        "gravity =",
        &format!("{}\n; a comment\ngravity =", values.replace("; ", "\n")),
    ));
    assert_eq!(counts(&own, [2.0 + 0.1]), [3]);
    assert_refused(node("amount = eight"), "line 5: \"eight\" is not a value");
    assert_refused(node("direction = Vector2(1, x)"), "Vector2 has something in it that is not a number");
    assert_refused(node("direction = Vector2(1, "), "the file ends before");
    assert_refused(node(r#"texture = SubResource("gone")"#), "no SubResource with the id \"gone\"");
}

#[test]
fn nesting_and_instancing_have_limits() {
    assert_refused(node(&format!("a = {}", "[".repeat(100_000))), "nested deeper than the limit");
    let chain: Vec<_> = (1..200)
        .map(|id| format!("[sub_resource type=\"A\" id={id}]; a = SubResource({})", id - 1))
        .collect();
    assert_refused(
        scene(&format!("[sub_resource type=\"A\" id=0]; {}", chain.join("; "))),
        "resources are nested deeper",
    );
    assert_refused(
        scene(&format!(r#"[node name="A" type="Node"] [node name="B" parent="{}"]"#, "a/".repeat(500))),
        "deeper than the limit",
    );

    let folder = Folder::new();
    let holding = |inner: &str, count: usize| {
        let nodes =
            (0..count).map(|index| format!("[node name=\"{index}\" parent=\".\" instance=ExtResource(1)]"));
        scene(&format!(
            "[ext_resource path=\"{inner}.tscn\" id=1] [node name=\"A\" type=\"Node\"] {}",
            nodes.collect::<Vec<_>>().join(" ")
        ))
    };
    let refusal = |text: String| folder.try_import(text).unwrap_err().to_string();
    folder.write("self.tscn", holding("self", 1));
    assert!(refusal(holding("self", 1)).contains("in a cycle"));
    for level in 0..9 {
        folder.write(&format!("{level}.tscn"), holding(&(level + 1).to_string(), 10));
    }
    assert!(refusal(holding("0", 10)).contains("more than the limit of 4000000 values"));
}
