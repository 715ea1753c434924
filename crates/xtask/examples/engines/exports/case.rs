//! The effects that are played, and how each is filmed.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use sparkloom_core::model::{ExportView, Space};
use sparkloom_core::{Bounds, Camera, Effect, Images, OrbitView, Plan, Player, presets};
use sparkloom_formats::{ImportOptions, import};

use super::scenes::{self, Scene};
use crate::HOME;
use crate::launch::files;
pub(super) use crate::picture::SIDE;
use crate::words::Words;

/// Shots in one playing of an effect, and playings with different randomness.
pub(super) const SHOTS: u32 = 16;
pub(super) const RUNS: u32 = 6;
const LONGEST_SECONDS: f64 = 5.0;

/// The presets that must be recognisably themselves in every engine, for all that they lose.
const ALIKE: &[&str] = &[
    "fire",
    "smoke",
    "bubbles",
    "torch",
    "steam",
    "explosion",
    "blood",
    "bless",
    "heal",
    "snow",
    "leaves",
    "confetti",
    "fountain",
    "fireflies",
];
/// Those that are also played as baked sheets: added light, paint, a loop and a one-shot between them.
const BAKED: &[&str] = &["fire", "explosion", "portal"];

pub(super) enum Source {
    Native,
    Baked,
    /// A file that Pixi plays as it is, while we play its import.
    Pixi(PathBuf),
    /// Likewise, for Godot.
    Scene {
        scene: Scene,
        is_lossless: bool,
    },
}

pub(crate) struct Case {
    pub(super) name: String,
    pub(super) source: Source,
    pub(super) effect: Effect,
    pub(super) images: Images,
    pub(super) camera: Camera,
    /// The frames, at 60 a second, after which a shot is taken.
    pub(super) frames: Vec<u32>,
    pub(super) must_be_lossless: bool,
    pub(super) must_be_alike: bool,
}

/// What an engine's player is told of a case.
#[derive(Serialize)]
pub(super) struct Script<'a> {
    name: &'a str,
    is_raw: bool,
    frames: &'a [u32],
    /// Where the effect's origin is in a shot, and the shot's pixels for each of the effect's.
    origin: [f32; 2],
    zoom: f32,
    /// In 3D: the target, then the yaw, pitch, distance and field of view.
    orbit: Option<[f32; 7]>,
}

pub(crate) fn select(wanted: &mut Words<'_>) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in files(&Path::new(HOME).join("proofs"))? {
        let name = stem(&path);
        if wanted.choose(&["proofs", &name]) {
            let case = Case::new(&name, Source::Native, Effect::load(&path)?.effect, Images::default())?;
            cases.push(Case {
                must_be_lossless: case.effect.category == "lossless",
                must_be_alike: true,
                ..case
            });
        }
    }
    for preset in presets::ALL.iter().filter(|preset| wanted.choose(&["presets", preset.name])) {
        let case = Case::new(preset.name, Source::Native, preset.effect(), Images::default())?;
        cases.push(Case { must_be_alike: ALIKE.contains(&preset.name), ..case });
    }
    for name in BAKED.iter().filter(|name| wanted.choose(&["baked", &format!("{name}-baked")])) {
        let effect = presets::find(name).context("a baked preset is missing")?.effect();
        cases.push(Case::new(&format!("{name}-baked"), Source::Baked, effect, Images::default())?);
    }
    if wanted.choose(&["corpus"]) {
        cases.extend(corpus(wanted.is_empty())?);
    }
    cases.extend(godot_scenes(wanted)?);
    Ok(cases)
}

/// Our own scenes, each of which tries some of Godot's rules and must lose nothing, and other people's.
fn godot_scenes(wanted: &mut Words<'_>) -> Result<Vec<Case>> {
    let own = scenes::find(Path::new("crates/formats/tests/fixtures"))?;
    let others =
        env::var_os("SPARKLOOM_CORPUS").map(|folder| scenes::find(&Path::new(&folder).join("godot")));
    let others = others.transpose()?.unwrap_or_default();
    let mut cases = Vec::new();
    for (scene, is_own) in
        own.into_iter().map(|own| (own, true)).chain(others.into_iter().map(|other| (other, false)))
    {
        let name = format!("{}-{}", stem(&scene.project), stem(&scene.path));
        if wanted.choose(&["scenes", if is_own { "own-scenes" } else { "corpus-scenes" }, &name]) {
            let mut imported = import(&scene.path, &ImportOptions::default())?.remove(0);
            // Godot's glow is its environment's, which is left out.
            imported.effect.glow = None;
            let source = Source::Scene { scene, is_lossless: imported.report.is_empty() };
            cases.push(Case {
                must_be_lossless: is_own,
                ..Case::new(&name, source, imported.effect, imported.images)?
            });
        }
    }
    Ok(cases)
}

/// Other people's Pixi files, which are not in the repository.
fn corpus(is_optional: bool) -> Result<Vec<Case>> {
    let Some(folder) = env::var_os("SPARKLOOM_CORPUS") else {
        ensure!(is_optional, "SPARKLOOM_CORPUS must name a folder of particle files");
        eprintln!("SPARKLOOM_CORPUS is not set, so no imported Pixi file is compared.");
        return Ok(Vec::new());
    };
    let mut cases = Vec::new();
    for project in files(&Path::new(&folder).join("pixi"))? {
        for path in
            files(&project)?.into_iter().filter(|path| path.extension().is_some_and(|it| it == "json"))
        {
            let imported = import(&path, &ImportOptions::default())?.remove(0);
            cases.push(Case::new(
                &format!("pixi-{}", stem(&path)),
                Source::Pixi(path),
                imported.effect,
                imported.images,
            )?);
        }
    }
    Ok(cases)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Case {
    fn new(name: &str, source: Source, mut effect: Effect, images: Images) -> Result<Self> {
        let plan = Plan::new(&effect, &images)?;
        let seconds = plan.length().unwrap_or(plan.warm_up() + 2.0).min(LONGEST_SECONDS);
        let step = (seconds * 60.0 / f64::from(SHOTS + 1)).max(1.0);
        let frames: Vec<_> = (1..=SHOTS).map(|shot| (f64::from(shot) * step).round() as u32).collect();
        let camera =
            Camera::fit(effect.space, busy_part(&plan, &frames).context("the effect draws nothing")?, 1.0);
        if let (Source::Baked, Camera::Flat(view)) = (&source, camera) {
            let ([x, y], [width, height]) = (view.center.map(f64::from), view.size.map(f64::from));
            let export = &mut effect.export;
            export.view = Some(ExportView { x, y, width, height, ..ExportView::default() });
            (export.baked, export.width, export.height, export.fps) = (true, Some(SIDE), Some(SIDE), 60.0);
        }
        Ok(Self {
            name: name.to_owned(),
            source,
            effect,
            images,
            camera,
            frames,
            must_be_lossless: false,
            must_be_alike: false,
        })
    }

    pub(super) fn is_flat(&self) -> bool {
        self.effect.space == Space::Flat
    }

    /// How many times as wide its shots are drawn, before they are averaged down.
    ///
    /// We smooth a quad's edges and Godot does not. In linear light that brightens a particle which is about a pixel
    /// wide, as one may be in a scene that was not made for so small a picture.
    pub(super) fn supersample(&self) -> u32 {
        if matches!(self.source, Source::Scene { is_lossless: true, .. }) && !self.is_flat() { 4 } else { 1 }
    }

    pub(super) fn script(&self) -> Script<'_> {
        let mut script = Script {
            name: &self.name,
            is_raw: matches!(self.source, Source::Pixi(_)),
            frames: &self.frames,
            origin: [0.0; 2],
            zoom: 1.0,
            orbit: None,
        };
        if let Camera::Flat(view) = self.camera {
            script.zoom = SIDE as f32 / view.size[0];
            script.origin = [-view.center[0], view.center[1]].map(|x| x * script.zoom + SIDE as f32 / 2.0);
        } else if let Camera::Orbit(OrbitView { target: [x, y, z], yaw, pitch, distance, fov }) = self.camera
        {
            script.orbit = Some([x, y, z, yaw, pitch, distance, fov]);
        }
        script
    }
}

/// The box that holds all but the furthest strays: the effect's size.
fn busy_part(plan: &Plan, frames: &[u32]) -> Option<Bounds> {
    let (mut lows, mut highs) = ([const { Vec::new() }; 3], [const { Vec::new() }; 3]);
    let (mut player, mut list) = (Player::new(plan), sparkloom_core::DrawList::default());
    for &frame in frames {
        player.advance_to(f64::from(frame) / 60.0);
        list.clear();
        player.draw(&mut list);
        for axis in (0..3).filter(|_| list.bounds().is_some()) {
            lows[axis].extend(list.bounds().map(|bounds| bounds.min[axis]));
            highs[axis].extend(list.bounds().map(|bounds| -bounds.max[axis]));
        }
    }
    let near_least = |mut ends: Vec<f32>| {
        ends.sort_by(f32::total_cmp);
        ends.get(ends.len() / 3).copied()
    };
    let ([a, b, c], [x, y, z]) = (lows.map(near_least), highs.map(near_least));
    Some(Bounds { min: [a?, b?, c?], max: [-x?, -y?, -z?] })
}
