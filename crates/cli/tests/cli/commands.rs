//! Every command but `export`.

use serde_json::json;
use sparkloom_core::Image;

use crate::support::{Folder, Outcome, PEX, THROW};

#[test]
fn every_listed_preset_can_be_written_and_checks_clean() {
    let folder = Folder::with(&[]);
    let names = folder.ok("presets");
    assert!(names.lines().any(|name| name == "fire"));
    let files: Vec<_> = names.lines().map(|name| format!("new/{name}.json")).collect();
    for (name, file) in names.lines().zip(&files) {
        folder.ok(&format!("new {name} -o {file}"));
    }
    let checked = folder.run(&format!("check {}", files.join(" ")));
    assert_eq!((checked.status, &*checked.err, checked.out.lines().count()), (Some(0), "", files.len()));
}

#[test]
fn new_replaces_a_file_only_by_force() {
    let folder = Folder::with(&[("mine.json", "mine")]);
    folder.run("new fire -o mine.json").assert_fails(1, "--force");
    folder.run("new fier -o mine.json --force").assert_fails(1, "no preset is named \"fier\"");
    assert_eq!(folder.read("mine.json"), b"mine");
    folder.ok("new fire -o mine.json --force");
    folder.ok("check mine.json");
}

#[test]
fn check_gives_the_overdraw_and_the_emitter_that_causes_most_of_it() {
    let emitter = |name: &str, count: u32| {
        let emission = serde_json::json!({ "bursts": [{ "count": count }] });
        serde_json::json!({ "name": name, "emission": emission, "speed": 0, "size": { "start": 50, "end": 1 } })
    };
    let effect =
        serde_json::json!({ "version": 1, "emitters": [emitter("glow", 1), emitter("thick\nsmoke", 3)] });
    let line = Folder::with(&[("a.json", &effect.to_string())]).ok("check a.json");
    assert!(line.ends_with(", overdraw 4.0 layers at 0.02 s (75% from \"thick\\nsmoke\")\n"), "{line}");
}

#[test]
fn check_goes_through_every_file_and_says_where_each_problem_is() {
    let bad = "{ \"version\": 1,\n \"emitters\": [{ \"life\": -1 }] }";
    let odd = THROW.replace("\"speed\"", "\"sped\"").replace("builtin:square", "gone.png");
    let outcome =
        Folder::with(&[("bad.json", bad), ("odd.json", &odd)]).run("check bad.json none.json odd.json");
    for cause in [
        "bad.json:2:",
        "emitters[0].life",
        "none.json: there is no",
        "\"speed\"?",
        "gone.png",
        "2 of 3 files",
    ] {
        outcome.assert_fails(1, cause);
    }
    assert!(outcome.out.starts_with("odd.json: ok, 1 emitter, peak 1 particle"), "{outcome:?}");
}

#[test]
fn schema_prints_json() {
    assert!(Folder::with(&[]).json("schema")["properties"]["emitters"].is_object());
}

#[test]
fn sim_prints_the_particles_at_exactly_that_time() {
    let folder = Folder::with(&[("a.json", THROW)]);
    let mut listing = folder.json("sim a.json --time 0.5 --fps 7");
    let particle = listing["particles"][0].as_object_mut().unwrap();
    for (key, exact) in [("position", [50.0, -5.0]), ("velocity", [100.0, -20.0])] {
        let found: [f64; 2] = serde_json::from_value(particle.shift_remove(key).unwrap()).unwrap();
        assert!((found[0] - exact[0]).hypot(found[1] - exact[1]) < 1e-3, "{key}: {found:?}");
    }
    assert!(particle.shift_remove("id").unwrap().is_u64());
    let rest = json!({ "emitter": "stone", "age": 0.5, "life": 2.0, "size": [10.0, 10.0], "rotation": 0.0,
        "color": [1.0, 0.0, 0.0, 1.0] });
    assert_eq!(listing, json!({ "time": 0.5, "count": 1, "particles": [rest] }));
    assert_eq!(folder.json("sim a.json --time 3 --summary")["bounds"], json!(null));
}

#[test]
fn sim_on_the_gpu_prints_the_cpus_particles_and_says_once_what_falls_back() {
    let mixed = r#"{ "version": 1, "emitters": [{ "name": "comet", "emission": { "rate": 9 }, "trail": {} },
        { "name": "dust", "emission": { "rate": 90 }, "speed": [9, 99], "angle": [0, 360], "drag": 1 }] }"#;
    let folder = Folder::with(&[("a.json", mixed)]);
    let outcome = folder.run("sim a.json --time 1.51 --velocity 40,0 --backend gpu");
    let notes: Vec<_> = outcome.err.lines().filter(|line| line.starts_with("note")).collect();
    assert_eq!(
        notes,
        [r#"note: a.json: emitters[0]: "comet" is simulated on the CPU, because it has trails"#]
    );
    let gpu: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    let cpu = folder.json("sim a.json --time 1.51 --velocity 40,0");
    assert_eq!([&gpu["count"], &cpu["count"]], [99, 99]);
    for index in 0..99 {
        let [gpu, cpu] = [&gpu, &cpu].map(|listing| &listing["particles"][index]);
        assert_eq!((&gpu["emitter"], &gpu["id"]), (&cpu["emitter"], &cpu["id"]));
        let apart =
            |axis: usize| gpu["position"][axis].as_f64().unwrap() - cpu["position"][axis].as_f64().unwrap();
        assert!(apart(0).hypot(apart(1)) < 0.01, "{gpu} for {cpu}");
    }
}

#[test]
fn a_summary_depends_on_the_seed_and_the_velocity_but_not_the_frame_rate() {
    let folder = Folder::with(&[]);
    folder.ok("new fire -o a.json");
    let summary = |options: &str| folder.json(&format!("sim a.json --time 1.234 --summary {options}"));
    let (usual, moving) = (summary(""), summary("--velocity -500,0"));
    assert_eq!(
        usual.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["time", "count", "bounds", "checksum"]
    );
    assert_eq!([summary("--fps 24"), summary("--fps 144")], [usual.clone(), usual.clone()]);
    assert_eq!(summary("--velocity -500,0 --fps 31"), moving);
    assert_ne!(summary("--seed 99")["checksum"], usual["checksum"]);
    assert!(moving["bounds"]["min"][0].as_f64().unwrap() < -580.0, "{moving}");
}

#[test]
fn render_shows_the_view_on_the_background_or_on_nothing() {
    let folder = Folder::with(&[("a.json", THROW)]);
    for (background, behind) in [("--background #0000ff", [0, 0, 255, 255]), ("", [0; 4])] {
        folder.ok(&format!(
            "render a.json --time 1 -o out/a.png --size 40x20 --view 90,-20,40,20 {background}"
        ));
        let image = Image::decode(&folder.read("out/a.png")).unwrap();
        let pixels = image.rgba().as_chunks::<4>().0;
        assert_eq!(
            (image.width(), image.height(), pixels[0], pixels[10 * 40 + 30]),
            (40, 20, behind, [255, 0, 0, 255])
        );
        assert_eq!(pixels.iter().filter(|pixel| **pixel == [255, 0, 0, 255]).count(), 100);
    }
    folder.run("render a.json --time 1 -o ./a.json").assert_fails(1, "is an input");
    assert_eq!(folder.read("a.json"), THROW.as_bytes());
}

#[test]
fn render_takes_a_camera_for_a_3d_effect() {
    let deep = THROW.replacen('{', r#"{ "space": "3d","#, 1);
    let folder = Folder::with(&[("deep.json", &deep), ("flat.json", THROW)]);
    // At half a second the stone is at 50, -5, 0: half way to the edge of a 90° view from 100 away.
    for (camera, column) in [("0,0,100", 30), ("180,0,100", 10), ("90,0,100", 20), ("0,0,200", 25)] {
        folder.ok(&format!(
            "render deep.json --time 0.5 -o a.png --size 40 --look-at 0,-5,0 --fov 90 --camera {camera}"
        ));
        let image = Image::decode(&folder.read("a.png")).unwrap();
        let opacities =
            (0..).zip(&image.rgba().as_chunks::<4>().0[20 * 40..][..40]).map(|(x, pixel)| (x, pixel[3]));
        let shown: Vec<u32> = opacities.filter(|(_, opacity)| *opacity > 30).map(|(x, _)| x).collect();
        assert_eq!(shown[0] + shown[shown.len() - 1] + 1, 2 * column, "{camera}");
    }
    assert!(folder.run("render flat.json --time 0 -o a.png --camera 9,9").err.contains("has no camera"));
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_option() {
    let folder = Folder::with(&[("a.json", THROW)]);
    for (line, cause) in [
        ("prsets", "neither a command nor a file"),
        ("sim a.json", "--time"),
        ("sim a.json --time 1 --backend tpu", "cpu, gpu"),
        ("sim a.json --time -1", "negative"),
        ("sim a.json --time NaN", "not a number"),
        ("sim a.json --time 1 --fps 0", "--fps"),
        ("render a.json --time 1 -o a.png --size 0x9", "--size"),
        ("render a.json --time 1 -o a.png --view 0,0,0,5", "--view (width)"),
        ("render a.json --time 1 -o a.png --camera 0,100", "--camera (pitch)"),
        ("render a.json --time 1 -o a.png --background red", "--background"),
        ("render a.json --time 1 -o a.JPG", "writes a PNG"),
        ("export a.json --to movie -o out", "sheet"),
        ("export a.json --to sheet -o out --frames 4097", "4096"),
        ("export a.json --to sheet -o out --alpha-threshold 2", "--alpha-threshold"),
    ] {
        folder.run(line).assert_fails(2, cause);
    }
}

/// Every command that prints a result.
const PRINTERS: [&str; 9] = [
    "--help",
    "--version",
    "presets",
    "schema",
    "completions bash",
    "check a.json",
    "sim a.json --time 1",
    "export a.json --to bundle -o out",
    "import a.pex -o out/b.json",
];

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[("a.json", THROW), ("a.pex", PEX)]);
    for line in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::of(folder.command(line).stdout(writer));
        assert!(outcome.status == Some(0) && !outcome.err.contains("error"), "{line}: {outcome:?}");
    }
    folder.ok("check out/a.json out/b.json");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_output_is_an_error() {
    let folder = Folder::with(&[("a.json", THROW), ("a.pex", PEX)]);
    for line in PRINTERS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Outcome::of(folder.command(line).stdout(full)).assert_fails(1, "cannot write to standard output");
    }
}

#[test]
fn completions_know_the_commands_their_options_and_the_presets() {
    let script = Folder::with(&[]).ok("completions bash");
    for word in ["export", "--pixel-art", "godot", "muzzle-flash"] {
        assert!(script.contains(word), "{word}");
    }
}

#[test]
fn every_example_in_the_help_runs() {
    let boom = THROW.replace("100", "10");
    let spell = boom.replacen('{', r#"{ "export": { "outputs": [{ "name": "Copy", "to": "bundle" }] },"#, 1);
    let folder = Folder::with(&[
        ("fire.json", &boom),
        ("spell.json", &spell),
        ("flame.pex", PEX),
        ("old-effects/a.pex", PEX),
        ("game/fx/explosion.tscn", "[gd_scene format=3]\n[node name=\"Sparks\" type=\"CPUParticles2D\"]\n"),
    ]);
    for command in ["new", "import", "check", "sim", "render", "export"] {
        let help = folder.ok(&format!("help {command}"));
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  sparkloom ")).collect();
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            let quickly = if command == "export" { "--fps 2" } else { "" };
            folder.ok(&format!("{} {quickly}", example.replace('*', "a")));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn drawing_is_silent_outside_a_login_session() {
    let folder = Folder::with(&[("a.json", THROW)]);
    let outcome =
        Outcome::of(folder.command("render a.json --time 1 -o a.png --size 8").env_remove("XDG_RUNTIME_DIR"));
    assert_eq!((outcome.status, &*outcome.err), (Some(0), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_or_a_driver_it_says_what_to_do() {
    let folder = Folder::with(&[("a.json", THROW)]);
    folder.run("a.json").assert_fails(1, "needs a display");
    let without_driver = |line| {
        let hidden = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
        Outcome::of(folder.command(line).envs(hidden.map(|name| (name, folder.path("none.json")))))
    };
    for line in [
        "sim a.json --time 1 --backend gpu",
        "render a.json --time 1 -o a.png",
        "export a.json --to gif -o out",
    ] {
        without_driver(line).assert_fails(1, "mesa-vulkan-drivers");
        without_driver(line).assert_fails(1, "need no GPU");
    }
    assert!(!folder.path("out").exists());
    for line in ["sim a.json --time 1", "export a.json --to bundle -o out"] {
        assert_eq!(without_driver(line).status, Some(0));
    }
}
