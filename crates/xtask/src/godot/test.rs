//! The add-on and the recorded export in real Godot.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::lint::lint;
use super::package::{self, Profile};
use super::project::{Project, RENDERERS, TESTS};
use crate::{Part, shell};

const PARTS: [Part; 6] = [
    ("lint", lint),
    ("playback", || with_addon("playback.gd", &RENDERERS[..1])),
    ("inputs", || with_addon("inputs.gd", &RENDERERS[..1])),
    ("drawing", || with_addon("drawing.gd", &RENDERERS)),
    ("recorded", recorded),
    ("manual", manual),
];

/// Runs the parts that are named, or else all.
pub(crate) fn test(names: &[OsString]) -> Result<()> {
    let known = PARTS.map(|(name, _)| name);
    ensure!(
        names.iter().all(|name| known.iter().any(|own| name == own)),
        "the parts are {}",
        known.join(", ")
    );
    let chosen = PARTS.into_iter().filter(|&(name, _)| names.is_empty() || names.contains(&name.into()));
    chosen.into_iter().try_for_each(|(_, part)| part())
}

fn suite(renderer: &str, script: &str) -> String {
    format!("--rendering-method {renderer} --fixed-fps 60 -s {script}")
}

fn with_addon(script: &str, renderers: &[&str]) -> Result<()> {
    let project = Project::new("addon", &["project.godot", "suite.gd", script])?;
    project.install_addon(Profile::Debug)?;
    renderers.iter().try_for_each(|renderer| project.run_tests(&suite(renderer, script)))
}

fn recorded() -> Result<()> {
    let project = Project::new("recorded", &["project.godot", "suite.gd", "recorded.gd"])?;
    project.export(&shell::files(&shell::root().join(TESTS).join("effects"))?, "--recorded", "recorded")?;
    RENDERERS[..2].iter().try_for_each(|renderer| project.run_tests(&suite(renderer, "recorded.gd")))
}

/// Follows the manual in a new project: the editor, a run from it, and a run from an exported pack.
fn manual() -> Result<()> {
    let (project, root) = (Project::new("manual", &["suite.gd"])?, shell::root());
    shell::files(&root.join(TESTS).join("manual"))?.iter().try_for_each(|file| project.copy(file))?;
    package::build(Profile::Debug, &project.folder)?;
    let manual = fs::read_to_string(root.join("docs/godot.md"))?;
    let sample = manual.split("```gdscript\n").nth(1).and_then(|rest| rest.split("```").next());
    shell::write(&project.folder.join("level.gd"), sample.context("the manual has no script")?)?;
    let with_files =
        ["beam", "model-2d"].map(|name| root.join(format!("crates/render/conformance/{name}.json")));
    project.export(
        &[&with_files[..], &[root.join("effects/fireball.json")]].concat(),
        "--runtime",
        "effects",
    )?;
    project.export(&[root.join(TESTS).join("effects/dart.json")], "--recorded", "recorded")?;

    project.run_tests("--editor -- check")?;
    project.run_tests(&suite(RENDERERS[0], "play.gd"))?;
    // With all of the project's files, and with only what some scenes need.
    ["Game", "Scenes"].into_iter().try_for_each(|preset| from_pack(&project, preset))
}

fn from_pack(project: &Project, preset: &str) -> Result<()> {
    project.run(&format!("--headless --export-pack {preset} game.pck"))?;
    // An exported game has its pack and its libraries, and nothing else.
    let game = Project::new("game", &[])?;
    game.copy(&project.folder.join("game.pck"))?;
    let libraries = Path::new("addons/sparkloom");
    shell::copy_into(&project.folder.join(libraries).join("bin"), &game.folder.join(libraries))?;
    game.run_tests(&format!("--main-pack game.pck {}", suite(RENDERERS[0], "res://play.gd")))
}

/// Times the add-on beside Godot's own particles.
pub(crate) fn bench() -> Result<()> {
    let project = Project::new("bench", &["project.godot", "bench.gd"])?;
    project.copy(Path::new("crates/core/benches/speed/peers/load.gd"))?;
    project.install_addon(Profile::Release)?;
    for renderer in &RENDERERS[..2] {
        let log = project.run(&suite(renderer, "bench.gd"))?;
        eprintln!("Godot, with {renderer}:");
        log.lines().filter(|line| line.contains(" ms")).for_each(|line| eprintln!("  {line}"));
    }
    Ok(())
}
