//! The manual's samples, read from its pages and run in new projects.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::package::{self, Profile};
use super::project::{Project, RENDERERS, TESTS, suite};
use crate::shell;

const GUIDE: &str = "docs/guides/godot.md";
const ENGINES: &str = "docs/engines.md";

/// Follows the guide with the add-on: the editor, a run from the project, and a run from an exported pack.
pub(super) fn with_addon() -> Result<()> {
    let project = game_with_addon()?;
    project.run_tests("--editor -- check")?;
    project.run_tests(&suite(RENDERERS[0], "play.gd"))?;
    // With all of the project's files, and with only what some scenes need.
    ["Game", "Scenes"].into_iter().try_for_each(|preset| from_pack(&project, preset))
}

/// Runs the guide's script for a recording, and the script that plays a sheet.
pub(super) fn without_addon() -> Result<()> {
    let project = Project::new("samples", &["manual/project.godot", "suite.gd", "samples.gd"])?;
    project.sparkloom("new fire -o fire.json")?;
    for (page, heading, script) in
        [(GUIDE, "Without native code", "clicks.gd"), (ENGINES, "A sheet in Godot", "sheet.gd")]
    {
        run_commands(&project, &sample(page, heading, "sh")?)?;
        shell::write(&project.folder.join(script), sample(page, heading, "gdscript")?)?;
    }
    project.run("--headless --import")?;
    project.run_tests(&suite(RENDERERS[0], "samples.gd"))
}

/// A project with what the guide makes, and with all that is in the folder `extras` of [`TESTS`].
pub(super) fn guide_project(extras: &str) -> Result<Project> {
    let project = Project::new(extras, &["level.tscn"])?;
    shell::files(&shell::root().join(TESTS).join(extras))?.iter().try_for_each(|file| project.copy(file))?;
    package::build(Profile::Debug, &project.folder)?;
    run_commands(&project, &sample(GUIDE, "Put an effect in a scene", "sh")?)?;
    let script = sample(GUIDE, "Cast a spell at a moving target", "gdscript")?;
    shell::write(&project.folder.join("level.gd"), script)?;
    Ok(project)
}

/// The guide's project with its tests, and with effects that have files of their own.
pub(super) fn game_with_addon() -> Result<Project> {
    let (project, root) = (guide_project("manual")?, shell::root());
    project.copy(&Path::new(TESTS).join("suite.gd"))?;
    let with_files =
        ["beam", "model-2d"].map(|name| root.join(format!("crates/render/conformance/{name}.json")));
    project.export(&with_files, "--runtime", "effects")?;
    project.export(&[root.join(TESTS).join("effects/dart.json")], "--recorded", "recorded")?;
    Ok(project)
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

fn run_commands(project: &Project, commands: &str) -> Result<()> {
    commands.lines().try_for_each(|line| {
        project.sparkloom(line.strip_prefix("sparkloom ").with_context(|| format!("cannot run `{line}`"))?)
    })
}

/// The first code block in a language after a heading of a page, without the spaces that indent it in a list.
fn sample(page: &str, heading: &str, language: &str) -> Result<String> {
    let text = fs::read_to_string(shell::root().join(page))?;
    let section = text.split_once(&format!("# {heading}\n")).map(|(_, rest)| rest);
    let code = section.and_then(|rest| rest.split_once(&format!("```{language}\n"))?.1.split("```").next());
    let code = code.with_context(|| format!("{page} has no {language} under \"{heading}\""))?;
    Ok(code.trim_end().lines().flat_map(|line| [line.trim_start_matches(' '), "\n"]).collect())
}
