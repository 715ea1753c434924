//! `sparkloom export`.

use serde_json::{Value, json};
use sparkloom_core::Image;
use sparkloom_core::model::Rgb;
use sparkloom_export::BuiltinPalette;

use crate::support::{Folder, THROW};

fn saved_with(settings: &Value) -> String {
    THROW.replacen('{', &format!("{{ \"export\": {settings},"), 1)
}

#[test]
fn saved_settings_apply_and_options_override_them() {
    let saved =
        saved_with(&json!({ "width": 20, "height": 10, "fps": 2, "loop": true, "alpha": "premultiplied" }));
    let folder = Folder::with(&[("a.json", &saved)]);
    let bake = |options: &str| {
        let report = folder.ok(&format!("export a.json --to sheet -o . {options}"));
        for measure in ["a.sheet.png", "seam error", "clipped", "alpha error", "texture memory"] {
            assert!(report.contains(measure), "{report}");
        }
        let data: Value = serde_json::from_slice(&folder.read("a.sheet.json")).unwrap();
        let (meta, count) = (&data["meta"], data["frames"].as_object().unwrap().len());
        json!([count, data["frames"]["a_0000"]["sourceSize"]["w"], meta["loop"], meta["premultipliedAlpha"]])
    };
    assert_eq!(bake(""), json!([4, 20, true, true]));
    assert_eq!(bake("--size 8x8 --frames 3 --no-loop --alpha straight"), json!([3, 8, false, false]));
    assert_eq!(folder.read("a.json"), saved.as_bytes());
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let untextured = THROW.replace("builtin:square", "gone.png");
    let folder = Folder::with(&[("a.json", "{"), ("b.json", &untextured), ("c.json", THROW)]);
    let outcome = folder.run("export a.json b.json c.json --to gif -o out --size 8x8 --fps 2");
    for cause in ["a.json:1:", "b.json: emitters[0].look.texture", "2 of 3 files failed"] {
        outcome.assert_fails(1, cause);
    }
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 1);
    assert!(folder.read("out/c.gif").starts_with(b"GIF89a"));
}

#[test]
fn clashing_outputs_are_refused_and_later_inputs_are_safe() {
    let other = THROW.replace("stone", "other");
    let folder = Folder::with(&[("x/a.json", THROW), ("y/A.json", &other), ("z/a.json", "broken")]);
    folder.run("export x/a.json y/A.json --to bundle -o out").assert_fails(1, "written twice");
    assert!(String::from_utf8_lossy(&folder.read("out/a.json")).contains("stone"));
    folder
        .run("export x/a.json z/a.json --to bundle -o z")
        .assert_fails(1, "is one of the files being exported");
    assert_eq!(folder.read("z/a.json"), b"broken");
}

#[test]
fn a_palette_file_makes_pixel_art() {
    let folder = Folder::with(&[("a.json", THROW), ("p.hex", "c01020\n2040ff\n")]);
    folder.ok("export a.json --to frames -o out --frames 1 --palette p.hex --outline #00f --view 0,0,16,16");
    let image = Image::decode(&folder.read("out/a_0000.png")).unwrap();
    let count = |pixel: [u8; 4]| image.rgba().as_chunks().0.iter().filter(|found| **found == pixel).count();
    assert_eq!([[0xc0, 0x10, 0x20, 255], [0x20, 0x40, 0xff, 255], [0; 4]].map(count), [100, 40, 116]);
    folder.run("export a.json --to frames -o out --palette a.json").assert_fails(1, "a.json: line 1");
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_clears_up() {
    let folder = Folder::with(&[("a.json", THROW)]);
    let mut command = folder.command("export a.json --to frames -o out --frames 4096 --size 512x512");
    let child = command.stderr(std::process::Stdio::piped()).spawn();
    let mut child = child.unwrap();
    while !folder.path("out").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("interrupted")
    );
    assert!(!folder.path("out").exists());
}

#[test]
fn a_velocity_bakes_an_emitter_that_emits_by_distance() {
    let dust = r#"{ "version": 1, "emitters": [{ "emission": { "per_distance": 0.5 }, "size": 9 }] }"#;
    let folder = Folder::with(&[("a.json", dust)]);
    let shows = |command: &str, file: &str| {
        folder.ok(command);
        Image::decode(&folder.read(file)).unwrap().rgba().chunks(4).any(|pixel| pixel[3] > 0)
    };
    assert!(!shows("render a.json -o a.png --time 1", "a.png"));
    assert!(shows("render a.json -o a.png --time 1 --velocity -80,0", "a.png"));
    assert!(shows("export a.json --to sheet -o . --frames 2 --velocity 0,80", "a.sheet.png"));
}

#[test]
fn a_source_outside_the_effects_folder_is_named_and_is_no_failure() {
    let folder = Folder::with(&[
        ("effects/a.json", &THROW.replace("builtin:square", "../private.png")),
        ("b.json", THROW),
    ]);
    folder.ok("render b.json -o private.png --time 0 --size 4x4");
    let exports =
        ["bundle", "godot", "gif"].map(|to| format!("export effects/a.json --to {to} -o out --fps 1"));
    for line in exports.iter().map(String::as_str).chain(["check effects/a.json"]) {
        let outcome = folder.run(line);
        let is_named = format!("{}{}", outcome.out, outcome.err)
            .contains("\"../private.png\" is outside the effect's folder");
        assert!(outcome.status == Some(0) && is_named, "{line}: {outcome:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_no_texture_or_palette_and_a_dangling_link_is_not_a_free_name() {
    let folder = Folder::with(&[("a.json", &THROW.replace("builtin:square", "pipe")), ("b.json", THROW)]);
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    folder.run("check a.json").assert_fails(0, "not a regular file");
    folder.run("export b.json --to gif -o out --palette pipe").assert_fails(1, "not a regular file");
    std::os::unix::fs::symlink("nowhere.json", folder.path("link.json")).unwrap();
    folder.run("new fire -o link.json").assert_fails(1, "--force");
    folder.ok("new fire -o link.json --force");
    assert!(folder.path("link.json").is_symlink() && folder.path("nowhere.json").is_file());
}

#[test]
fn distortion_is_warned_of_unless_it_gets_a_layer() {
    let haze = r#"{ "version": 2, "emitters": [{ "emission": { "bursts": [{ "count": 1 }] }, "look": { "distortion": 3 } }] }"#;
    let folder = Folder::with(&[("a.json", haze)]);
    for (option, has_layer) in [("", false), ("--distortion-layer", true)] {
        let outcome =
            folder.run(&format!("export a.json --to frames --frames 1 --view 0,0,32,32 -o . {option}"));
        let is_warned = format!("{}{}", outcome.out, outcome.err).contains("distorts the background");
        let found = (outcome.status, folder.path("a.distortion_0000.png").exists(), is_warned);
        assert_eq!(found, (Some(0), has_layer, !has_layer), "{outcome:?}");
    }
}

#[test]
fn without_a_target_every_saved_export_is_written_with_its_own_settings() {
    let outputs = json!([
        { "name": "Small", "to": "sheet", "file": "small", "width": 8, "height": 8, "frames": 2 },
        { "name": "Large", "to": "sheet", "file": "large", "width": 24, "height": 8, "frames": 2 },
        { "name": "Scene", "to": "godot" },
    ]);
    let folder = Folder::with(&[("a.json", &saved_with(&json!({ "outputs": outputs }))), ("b.json", THROW)]);
    let widths = || {
        ["small", "large"].map(|stem| {
            let data: Value =
                serde_json::from_slice(&folder.read(&format!("out/{stem}.sheet.json"))).unwrap();
            data["frames"][format!("{stem}_0000")]["sourceSize"]["w"].as_u64().unwrap()
        })
    };
    folder.run("export b.json a.json -o out").assert_fails(2, "b.json: it has no saved exports");
    assert!(widths() == [8, 24] && folder.path("out/a.tscn").exists());
    folder.ok("export a.json -o out --size 16x16");
    assert_eq!(widths(), [16, 16]);
}

#[test]
fn a_saved_export_needs_a_known_target_and_its_file_name_is_never_a_path() {
    let [unknown, climbing] = [("mp4", ""), ("bundle", "../up")]
        .map(|(to, file)| saved_with(&json!({ "outputs": [{ "name": "Odd", "to": to, "file": file }] })));
    let folder = Folder::with(&[("a.json", &unknown), ("b.json", &climbing)]);
    folder.run("export a.json b.json -o out").assert_fails(1, "mp4");
    assert!(folder.path("out/..-up.json").exists() && !folder.path("up.json").exists());
}

#[test]
fn a_palette_is_built_in_or_taken_from_the_effect() {
    let folder = Folder::with(&[("a.json", THROW)]);
    let colors = |palette: &str| {
        folder.ok(&format!("export a.json --to sheet -o . --size 64x32 --frames 2 --palette {palette}"));
        let sheet = Image::decode(&folder.read("a.sheet.png")).unwrap();
        let solid = sheet.rgba().chunks(4).filter(|pixel| pixel[3] > 0);
        solid.map(|pixel| Rgb([pixel[0], pixel[1], pixel[2]])).collect::<Vec<_>>()
    };
    let (own, ice) = (colors("effect:1"), colors("builtin:ice"));
    assert!(!own.is_empty() && own.iter().all(|color| color.0[0] > 240 && color.0[1] < 16), "{own:?}");
    let palette = BuiltinPalette::ALL.iter().find(|palette| palette.name == "ice").unwrap().colors();
    assert!(!ice.is_empty() && ice.iter().all(|color| palette.contains(color)));
    folder.run("export a.json --to sheet -o . --palette builtin:mud").assert_fails(2, "fire, ice");
    folder.run("export a.json --to sheet -o . --palette effect:0").assert_fails(2, "from 1 to 256");
}

#[test]
fn sprite_frames_hold_each_frame_of_the_sheet() {
    let folder = Folder::with(&[("a.json", THROW)]);
    folder.ok("export a.json --to sheet -o . --size 16x16 --frames 3 --fps 12 --sprite-frames");
    let text = String::from_utf8(folder.read("a.sheet.tres")).unwrap();
    assert_eq!(text.matches("type=\"AtlasTexture\"").count(), 3);
    assert!(text.contains("path=\"a.sheet.png\"") && text.contains("\"speed\": 12.0"), "{text}");
}

#[test]
fn a_saved_export_that_fails_does_not_stop_the_rest() {
    let outputs = json!([{ "name": "Odd", "to": "mp4" }, { "name": "Scene", "to": "godot" }]);
    let folder = Folder::with(&[("a.json", &saved_with(&json!({ "outputs": outputs })))]);
    folder.run("export a.json -o out").assert_fails(1, "a.json (Odd)");
    assert!(folder.path("out/a.tscn").exists());
}

#[test]
fn pixel_art_is_stippled_only_when_that_is_asked_for() {
    let folder = Folder::with(&[("a.json", THROW)]);
    let saved = |options: &str| {
        folder.ok(&format!("export a.json --to bundle -o out {options}"));
        serde_json::from_slice::<Value>(&folder.read("out/a.json")).unwrap()["export"]["pixel_art"].clone()
    };
    assert_eq!([saved("--pixel-art"), saved("--stipple 0.8")], [json!({}), json!({ "stipple": 0.8 })]);
}
