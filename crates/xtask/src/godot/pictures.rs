//! The manual's pictures of Godot. The scripts save them in the folder that `SPARKLOOM_PICTURES` names.

use std::ffi::OsString;

use anyhow::Result;

use super::project::{Project, RENDERERS, suite};
use super::{manual, package};
use crate::{engines, shell};

/// Those of our own scenes that are shown beside their imports.
const SCENES: [&str; 6] = ["aligned", "animated", "points", "splash", "swirl-gpu", "turning"];

pub(crate) fn pictures() -> Result<()> {
    let editor = manual::guide_project("pictures")?;
    editor.sparkloom("new vortex -o addons/photographer/vortex.json")?;
    editor.run("--editor")?;

    let game = manual::game_with_addon()?;
    // The game runs without a first start of the editor, which would list the add-on.
    package::list_extension(&game.folder)?;
    game.run_tests(&suite(RENDERERS[0], "play.gd"))?;
    manual::without_addon()?;
    imports()
}

fn imports() -> Result<()> {
    let scenes = SCENES.map(|name| OsString::from(format!("godot4-{name}")));
    engines::engines(&[&["godot-scenes".into()], &scenes[..]].concat())?;
    let project = Project::new("imports", &["project.godot", "suite.gd", "imports.gd"])?;
    project.copy(&shell::target_dir()?.join("engines/side-by-side.png"))?;
    project.run_tests(&suite(RENDERERS[0], "imports.gd"))
}
