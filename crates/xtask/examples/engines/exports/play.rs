//! Exports the cases for an engine, and has it film them all in one launch.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use image::RgbaImage;
use sparkloom_core::Plan;
use sparkloom_core::model::{AlphaMode, Builtin, GodotNodes, SheetLayout, SheetSettings};
use sparkloom_export::{Exporter, Job};
use sparkloom_formats::Target;

use super::case::{Case, RUNS, SIDE, Script, Source};
use super::measure::averaged_down;
use crate::HOME;
use crate::launch::{self, files, installed, run, words};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Godot,
    GodotGpu,
    /// A plain sheet, played from its `SpriteFrames`.
    GodotFrames,
    /// Godot 3 or 4, playing one of its own scenes.
    GodotScenes,
    Love,
    Phaser3,
    Phaser4,
    Pixi,
}

pub(super) struct Played {
    pub(super) shots: RgbaImage,
    pub(super) is_lossless: bool,
}

/// What a player is told.
fn plan(scripts: &[Script<'_>], side: u32) -> serde_json::Value {
    serde_json::json!({ "side": side, "runs": RUNS, "cases": scripts })
}

impl Engine {
    pub(crate) const ALL: [Self; 8] = [
        Self::Godot,
        Self::GodotGpu,
        Self::GodotFrames,
        Self::GodotScenes,
        Self::Love,
        Self::Phaser3,
        Self::Phaser4,
        Self::Pixi,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["godot", "godot-gpu", "godot-frames", "godot-scenes", "love", "phaser3", "phaser4", "pixi"]
            [self as usize]
    }

    fn target(self) -> Target {
        match self {
            Self::Godot | Self::GodotGpu | Self::GodotFrames | Self::GodotScenes => Target::Godot,
            Self::Love => Target::Love,
            Self::Phaser3 | Self::Phaser4 => Target::Phaser,
            Self::Pixi => Target::Pixi,
        }
    }

    fn plays(self, case: &Case) -> bool {
        match case.source {
            Source::Scene { .. } => self == Self::GodotScenes,
            _ if self == Self::GodotScenes => false,
            Source::Native => self != Self::GodotFrames && (case.is_flat() || self.target() == Target::Godot),
            Source::Baked => self.target().can_play_sheet() && self != Self::GodotGpu,
            Source::Pixi(_) => self == Self::Pixi,
        }
    }

    /// What it drew of each case, of those that it plays.
    pub(super) fn play(self, cases: &[Case], folder: &Path) -> Result<Vec<Option<Played>>> {
        let lossless =
            cases.iter().map(|case| self.plays(case).then(|| self.stage(case, folder)).transpose());
        let lossless = lossless.collect::<Result<Vec<_>>>()?;
        let scripts: Vec<_> = cases.iter().filter(|case| self.plays(case)).map(Case::script).collect();
        if !scripts.is_empty() {
            self.launch(folder, &plan(&scripts, SIDE).to_string())
                .with_context(|| format!("{} failed", self.name()))?;
        }
        let played = |(case, is_lossless): (&Case, Option<bool>)| {
            let Some(is_lossless) = is_lossless else { return Ok(None) };
            let path = folder.join(format!("{}.png", case.name));
            let shots =
                image::open(&path).with_context(|| format!("cannot read {}", path.display()))?.into_rgba8();
            Ok(Some(Played { shots: averaged_down(&shots), is_lossless }))
        };
        cases.iter().zip(lossless).map(played).collect()
    }

    /// Puts a case's files in a folder of their own, and says whether nothing was lost.
    fn stage(self, case: &Case, folder: &Path) -> Result<bool> {
        if let Source::Scene { scene, is_lossless } = &case.source {
            // Each has a project of its own, and so a launch of its own.
            let (project, shots) = (folder.join(&case.name), format!("{}.png", case.name));
            scene
                .film(&project, plan(&[case.script()], SIDE * case.supersample()))
                .with_context(|| format!("{} failed", case.name))?;
            fs::rename(project.join(&shots), folder.join(shots))?;
            return Ok(*is_lossless);
        }
        let folder = folder.join("effects").join(&case.name);
        if let Source::Pixi(path) = &case.source {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("raw.json"), fs::read(path)?)?;
            let beside = files(path.parent().context("a file is in a folder")?)?;
            for image in beside.iter().filter(|file| file.extension().is_some_and(|it| it == "png")) {
                fs::write(folder.join(image.file_name().unwrap_or_default()), fs::read(image)?)?;
            }
            let (soft, side) = (Builtin::Soft.image().rgba(), Builtin::SIDE);
            image::save_buffer(folder.join("stand-in.png"), soft, side, side, image::ColorType::Rgba8)?;
            return Ok(true);
        }
        let mut job = Job::new(case.effect.clone(), None, sparkloom_export::Target::Engine(self.target()));
        "effect".clone_into(&mut job.name);
        job.effect.export.godot_nodes =
            if self == Self::GodotGpu { GodotNodes::Gpu } else { GodotNodes::Cpu };
        if self == Self::GodotFrames {
            let loops = Plan::new(&case.effect, &case.images)?.length().is_none();
            let export = &mut job.effect.export;
            // Trimmed frames, on several pages and in two layers, leave nothing of the resource untried.
            export.sheet = SheetSettings {
                layout: SheetLayout::Packed,
                max_page: 512,
                sprite_frames: true,
                ..SheetSettings::default()
            };
            (export.alpha, export.r#loop, job.target) =
                (AlphaMode::Split, loops, sparkloom_export::Target::Sheet);
            fs::create_dir_all(&folder)?;
            fs::copy(Path::new(HOME).join("players/frames.tscn"), folder.join("effect.tscn"))?;
        }
        let report = Exporter::new(folder).export(&job, &mut |_| ControlFlow::Continue(()));
        Ok(report.with_context(|| format!("cannot export {}", case.name))?.losses.is_empty())
    }

    fn launch(self, folder: &Path, plan: &str) -> Result<()> {
        let players = Path::new(HOME).join("players");
        let copy = |names: &[&str]| {
            names.iter().try_for_each(|name| fs::copy(players.join(name), folder.join(name)).map(drop))
        };
        fs::write(folder.join("plan.json"), plan)?;
        match self {
            Self::Godot | Self::GodotGpu | Self::GodotFrames => {
                copy(&["project.godot", "film.gd", "frames.gd"])?;
                let log = run(folder, &[launch::godot()?, words("--headless --import")].concat())?;
                eprintln!("{}", log.lines().next().unwrap_or_default());
                launch::run_godot_script(folder, "gl_compatibility", "film.gd")?;
            }
            Self::GodotScenes => {}
            Self::Love => {
                copy(&["conf.lua", "main.lua"])?;
                // JSON of this shape is a Lua table, but for its punctuation.
                let table = plan
                    .replace('[', "{")
                    .replace(']', "}")
                    .replace("\":", "\"]=")
                    .replace("{\"", "{[\"")
                    .replace(",\"", ",[\"");
                fs::write(folder.join("plan.lua"), format!("return {}", table.replace("null", "nil")))?;
                run(folder, &words("xvfb-run -a love ."))?;
            }
            Self::Phaser3 | Self::Phaser4 | Self::Pixi => {
                copy(&["browser.cjs", "film.js"])?;
                run(
                    folder,
                    &[
                        words("node browser.cjs"),
                        vec![installed("SPARKLOOM_WEB")?.into(), self.name().into()],
                    ]
                    .concat(),
                )?;
            }
        }
        Ok(())
    }
}
