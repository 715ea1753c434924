//! `import`, and `export` to the engines.

use crate::support::{Folder, PEX, THROW};

const PIXI: &str = include_str!("../../../formats/tests/fixtures/arc.json");
const EMITTER_DATA: &str = include_str!("../../../formats/tests/fixtures/pair.xml");

#[test]
fn an_import_replaces_nothing_unasked_and_never_its_source() {
    let folder = Folder::with(&[("arc.json", PIXI)]);
    let outcome = folder.run("import arc.json -o new/fx.json");
    assert!(outcome.status == Some(0) && outcome.err.contains("no image named \"dot.png\""), "{outcome:?}");
    folder.ok("check new/fx.json");
    folder.run("import arc.json -o new/fx.json").assert_fails(1, "--force");
    folder.ok("import arc.json -o new/fx.json --force");
    folder.run("import arc.json -o ./arc.json --force").assert_fails(1, "would be overwritten");
    assert_eq!(folder.read("arc.json"), PIXI.as_bytes());
    folder.run("import new/fx.json -o again.json").assert_fails(1, "already a Sparkloom effect");
}

#[test]
fn a_guess_at_which_way_is_up_can_be_flipped() {
    let folder = Folder::with(&[("a.pex", PEX)]);
    assert!(folder.run("import a.pex -o up.json").err.contains("--flip"));
    folder.ok("import a.pex -o down.json --flip");
    let height =
        |file: &str| folder.json(&format!("sim {file} --time 1"))["particles"][0]["position"][1].as_f64();
    assert!(height("up.json") > Some(10.0) && height("down.json") < Some(-10.0));
}

#[test]
fn a_folder_imports_in_one_go_past_a_damaged_file() {
    let files = [
        ("old/a.pex", PEX),
        ("old/a.json", PIXI),
        ("old/more/b", EMITTER_DATA),
        ("old/cut.pex", &PEX[..200]),
        ("old/notes.txt", "hello"),
    ];
    let folder = Folder::with(&files);
    let outcome = folder.run("import old -o new");
    outcome.assert_fails(1, "cut.pex: the XML is damaged");
    assert!(
        outcome.out.contains("4 effects from 3 files") && outcome.out.contains("1 failed; 1 other file"),
        "{outcome:?}"
    );
    folder.ok("check new/a.json new/a-2.json new/more/b-plume.json new/more/b-pop.json");
}

#[test]
fn losses_are_printed_and_fail_a_strict_export() {
    let folder = Folder::with(&[
        ("plain.json", THROW),
        ("glowing.json", &THROW.replacen("\"emitters\"", "\"glow\": {}, \"emitters\"", 1)),
    ]);
    folder.ok("export plain.json --to godot --strict -o out");
    folder.run("export glowing.json --to godot --strict -o out").assert_fails(1, "glow dropped");
    assert!(!folder.path("out/glowing.tscn").exists());
    let outcome = folder.run("export glowing.json --to godot --godot-nodes gpu -o out");
    assert!(outcome.status == Some(0) && outcome.err.contains("glow dropped"), "{outcome:?}");
    let scene = |name: &str| String::from_utf8_lossy(&folder.read(name)).into_owned();
    assert!(
        scene("out/plain.tscn").contains("\"CPUParticles2D\"")
            && scene("out/glowing.tscn").contains("\"GPUParticles2D\"")
    );
}

#[test]
fn a_baked_export_keeps_what_particles_would_lose() {
    let folder =
        Folder::with(&[("fx.json", &THROW.replacen("\"emitters\"", "\"glow\": {}, \"emitters\"", 1))]);
    folder.ok("export fx.json --to love --baked --strict --size 16x16 --fps 4 -o out");
    let module = String::from_utf8_lossy(&folder.read("out/fx.lua")).into_owned();
    let pages: Vec<_> = module.split('"').filter(|word| word.contains(".sheet.png")).collect();
    assert!(
        !pages.is_empty() && pages.iter().all(|page| folder.path(&format!("out/{page}")).is_file()),
        "{module}"
    );
}

#[test]
fn godot_gets_a_scene_for_the_addon_or_recordings_that_share_their_scripts() {
    let inputs = r#""inputs": [{ "type": "number", "name": "power" }]"#;
    let burst = r#"{ "version": 1, "space": "3d", "emitters": [{ "emission": { "bursts": [{}] } }] }"#;
    let stream = format!(r#"{{ "version": 1, {inputs}, "emitters": [{{ "emission": {{ "rate": 9 }} }}] }}"#);
    let folder = Folder::with(&[("burst.json", burst), ("fx.json", &stream)]);
    let text = |name: &str| String::from_utf8_lossy(&folder.read(name)).into_owned();

    folder.ok("export burst.json fx.json --to godot --runtime --strict -o live");
    assert!(
        text("live/burst.tscn").contains("SparkloomEffect3D")
            && text("live/burst.tscn").contains("one_shot = true")
    );
    assert!(
        text("live/fx.tscn").contains("path=\"fx.json\"")
            && text("live/fx.tscn").contains("one_shot = false")
    );

    let said = folder.run("export burst.json fx.json --to godot --recorded --seeds 2 -o out").err;
    for words in ["each of 2 seeds", "MB on disk", "inputs dropped", "leaves no particles behind"] {
        assert!(said.contains(words) && !said.contains("error"), "{said}");
    }
    assert!(text("out/fx.tscn").contains("fx.recording.tres") && text("out/burst.tscn").contains("Node3D"));
    folder.run("export fx.json --to godot --recorded --strict -o out").assert_fails(1, "inputs dropped");
    folder
        .run("export fx.json --to godot --recorded --runtime -o out")
        .assert_fails(2, "cannot be used with");
    assert!(folder.run("export fx.json --to love --recorded -o out").err.contains("only for Godot"));
}

#[test]
fn a_runtime_export_is_a_bundle_for_browsers_with_its_loading_lines() {
    let emitter = r#"{ "emission": { "rate": 9 }, "look": { "texture": "dot.tga" } }"#;
    let effect = format!(r#"{{ "version": 1, "glow": {{}}, "emitters": [{emitter}] }}"#);
    let folder = Folder::with(&[("it's#1.json", &effect), ("fx.json", &effect)]);
    let pixels = image::RgbaImage::from_pixel(2, 2, image::Rgba([200, 100, 50, 3]));
    pixels.save(folder.path("dot.tga")).unwrap();
    let text = |name: &str| String::from_utf8_lossy(&folder.read(name)).into_owned();

    assert!(folder.run("export fx.json --to pixi -o native").err.contains("--runtime"));
    assert!(text("native/fx.pixi.txt").contains("--runtime"));
    folder.ok("export fx.json --to pixi --runtime --strict -o out");
    assert!(text("out/fx.json").contains("fx.dot.png") && text("out/fx.pixi.txt").contains("\"fx/fx.json\""));
    assert_eq!(image::open(folder.path("out/fx.dot.png")).unwrap().into_rgba8(), pixels);

    folder.ok("export it's#1.json --to phaser --runtime -o out");
    assert!(text("out/it-s-1.phaser.txt").contains("\"fx/it%27s%231.json\""));
    folder.run("export fx.json --to phaser --runtime --baked -o out").assert_fails(2, "cannot be used with");
}

#[test]
fn exports_that_share_a_folder_leave_each_other_whole() {
    let names = ["left", "right"].map(|side| format!("{}{side}.json", "sword-slash-".repeat(10)));
    let folder = Folder::with(&[(&names[0], THROW), (&names[1], THROW), ("fx.json", THROW)]);
    for name in &names {
        folder.ok(&format!("export {name} --to pex -o long"));
    }
    let files = std::fs::read_dir(folder.path("long")).unwrap().flatten();
    assert_eq!(files.filter(|file| file.path().extension() == Some("pex".as_ref())).count(), 2);

    folder.ok("export fx.json --to love --baked --size 16x16 --fps 4 -o out");
    let baked = folder.read("out/fx.baked.sheet.png");
    folder.ok("export fx.json --to sheet --size 16x16 --fps 4 -o out");
    assert!(folder.read("out/fx.baked.sheet.png") == baked && folder.read("out/fx.sheet.png") != baked);
}

#[test]
fn a_project_imports_without_its_caches_or_its_scenes_that_have_no_particles() {
    let prefab = include_str!("../../../formats/tests/fixtures/flare.prefab");
    let folder = Folder::with(&[
        ("game/ProjectSettings/ProjectVersion.txt", ""),
        ("game/Assets/flare.prefab", prefab),
        ("game/Library/cached.prefab", prefab),
        ("game/Assets/menu.tscn", "[gd_scene format=3]\n[node name=\"Menu\" type=\"Control\"]"),
    ]);
    let outcome = folder.run("import game -o new");
    assert!(
        outcome.out.contains("1 effect from 1 file") && outcome.out.contains("0 failed; 2 other files"),
        "{}",
        outcome.out
    );
    assert!(outcome.err.contains("skipped because they have no particles: 1"));
    folder.ok("check new/Assets/flare.json");
    folder.run("import game/Assets/menu.tscn -o menu.json").assert_fails(1, "there are no particles in it");
}

#[test]
fn a_forced_import_does_not_replace_its_own_output() {
    let folder = Folder::with(&[("old/a.xml", EMITTER_DATA), ("old/a-pop.pex", PEX)]);
    folder.run("import old -o new --force").assert_fails(1, "two effects would both be written");
}
