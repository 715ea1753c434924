//! The add-on and the recorded export in real Godot.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::lint::lint;
use super::manual;
use super::package::Profile;
use super::project::{Project, RENDERERS, TESTS, suite};
use crate::{Part, run_parts, shell};

const PARTS: [Part; 7] = [
    ("lint", lint),
    ("playback", || with_addon("playback.gd", &RENDERERS[..1])),
    ("inputs", || with_addon("inputs.gd", &RENDERERS[..1])),
    ("drawing", || with_addon("drawing.gd", &RENDERERS)),
    ("recorded", recorded),
    ("manual", manual::with_addon),
    ("samples", manual::without_addon),
];

/// Runs the parts that are named, or else all.
pub(crate) fn test(names: &[OsString]) -> Result<()> {
    run_parts(&PARTS, names)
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
