//! `sparkloom export`.

use serde_json::{Value, json};
use sparkloom_core::Image;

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
    folder.run("export x/a.json z/a.json --to bundle -o z").assert_fails(1, "is an input");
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
