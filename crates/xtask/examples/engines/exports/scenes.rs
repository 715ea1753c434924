//! Godot's own scenes, which Godot plays as they are while we play their imports.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::HOME;
use crate::launch::{self, files, run, words};

#[derive(Clone)]
pub(super) struct Scene {
    /// The folder that has its `project.godot`.
    pub(super) project: PathBuf,
    pub(super) path: PathBuf,
    pub(super) is_godot_3: bool,
}

/// The scenes of the projects in a folder.
pub(super) fn find(folder: &Path) -> Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    for project in files(folder)?.into_iter().filter(|project| project.join("project.godot").is_file()) {
        for path in with_extension(&project, &["tscn"])? {
            let is_godot_3 =
                fs::read_to_string(&path)?.lines().next().is_some_and(|line| line.contains("format=2"));
            scenes.push(Scene { project: project.clone(), path, is_godot_3 });
        }
    }
    Ok(scenes)
}

fn with_extension(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in files(folder)? {
        if path.is_dir() {
            found.extend(with_extension(&path, extensions)?);
        } else if path.extension().is_some_and(|own| extensions.iter().any(|wanted| own == *wanted)) {
            found.push(path);
        }
    }
    Ok(found)
}

impl Scene {
    /// Films it in a copy of its project, which is made in `folder`.
    pub(super) fn film(&self, folder: &Path, mut plan: serde_json::Value) -> Result<()> {
        launch::copy_into(&self.project.join("."), folder)?;
        run(folder, &words("chmod -R u+w ."))?;
        for path in with_extension(folder, &["tscn", "tres"])? {
            fs::write(&path, without_scripts(&fs::read_to_string(&path)?, folder))?;
        }
        let own = fs::read_to_string(folder.join("project.godot"))?;
        let kept = ["renderer/rendering_method=", "quality/driver/driver_name=", "textures/canvas_textures/"];
        let kept: Vec<_> =
            own.lines().filter(|line| kept.iter().any(|start| line.starts_with(start))).collect();
        let (version, section) = if self.is_godot_3 { (4, "") } else { (5, "defaults/") };
        let black = format!("environment/{section}default_clear_color=Color(0, 0, 0, 1)");
        let settings = format!("config_version={version}\n[rendering]\n{black}\n{}\n", kept.join("\n"));
        fs::write(folder.join("project.godot"), &settings)?;
        plan["scene"] = format!("res://{}", self.path.strip_prefix(&self.project)?.display()).into();
        fs::write(folder.join("plan.json"), plan.to_string())?;

        let script = if self.is_godot_3 { "scene_3.gd" } else { "scene.gd" };
        fs::copy(Path::new(HOME).join("players").join(script), folder.join(script))?;
        if self.is_godot_3 {
            run(folder, &words("godot3-server --editor --quit"))?;
            let log = run(
                folder,
                &words("xvfb-run -a godot3-runner --audio-driver Dummy --fixed-fps 60 -s scene_3.gd"),
            )?;
            ensure!(!log.contains("SCRIPT ERROR") && !log.contains("Failed loading"), "{log}");
            return Ok(());
        }
        run(folder, &[launch::godot()?, words("--headless --import")].concat())?;
        let renderer = ["gl_compatibility", "mobile"].into_iter().find(|name| settings.contains(name));
        launch::run_godot_script(folder, renderer.unwrap_or("forward_plus"), script)
            .context("the scene did not play")
    }
}

/// A scene's or a resource's text without its scripts, and without the files that its project lacks.
fn without_scripts(text: &str, project: &Path) -> String {
    let attribute = |line: &'_ str, name: &str| {
        Some(line.split_once(name)?.1.split(['"', ' ', ']']).find(|it| !it.is_empty())?.to_owned())
    };
    let is_left_out = |line: &str| {
        let is_missing =
            || attribute(line, " path=\"res://").is_some_and(|path| !project.join(path).is_file());
        line.starts_with("[ext_resource") && (line.contains("type=\"Script\"") || is_missing())
    };
    let is_kept = |line: &&str| {
        !is_left_out(line) && !line.starts_with("script = ") && !line.starts_with("[connection")
    };
    let mut kept = text.lines().filter(is_kept).collect::<Vec<_>>().join("\n") + "\n";
    for id in text.lines().filter(|line| is_left_out(line)).filter_map(|line| attribute(line, " id=")) {
        kept = kept
            .replace(&format!("ExtResource(\"{id}\")"), "null")
            .replace(&format!("ExtResource( {id} )"), "null");
    }
    kept
}
