//! Has a host draw all the cases in one launch.
//!
//! Its player reads `plan.txt`, which has a line for each picture: a number N, the effect's file, its seed, the seconds
//! to play, the picture's side, 1 if it is 3D, and the camera. That is a centre and a size in 2D, and in 3D the view and
//! OpenGL's projection, column by column. It starts from the bytes in `N.background`, takes the scene's depth from the
//! floats in `N.depth` if there is one, and writes `N.picture`. What the library could not draw goes in `N.shortfall`.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::{Mat4, Vec3};
use image::RgbaImage;
use sparkloom_core::Camera;
use sparkloom_core::model::ColorSpace;

use super::case::{Case, FOLDERS};
use super::godot::{self, Godot, Renderer};
use crate::HOME;
use crate::launch::{copy_into, installed, run, web_project, words};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Host {
    /// The C example's painter, on OpenGL 3.3.
    OpenGl,
    OpenGlEs,
    /// Into an sRGB format, which blends linear light.
    OpenGlLinear,
    /// 3D effects, tested against the game's depth buffer.
    OpenGlDepth,
    /// The Lua module, into a canvas.
    Love,
    /// With gamma-correct rendering.
    LoveLinear,
    /// Straight to the screen, which LÖVE cannot copy.
    LoveScreen,
    /// The npm package's own painter, on a canvas.
    WebGl,
    PixiWebGl,
    PixiWebGpu,
    Phaser,
    /// Phaser's default, where effects are plain triangles.
    PhaserWebGl1,
    /// On the canvas.
    Three,
    /// Into a render target of linear half floats, as for bloom.
    ThreeLinear,
    Godot(Godot),
}

pub(super) struct Played {
    /// One for each background.
    pub(super) pictures: Vec<RgbaImage>,
    pub(super) shortfall: Option<String>,
}

impl Host {
    pub(crate) const ALL: [(Self, &str); 20] = [
        (Self::OpenGl, "opengl"),
        (Self::OpenGlEs, "opengl-es"),
        (Self::OpenGlLinear, "opengl-linear"),
        (Self::OpenGlDepth, "opengl-depth"),
        (Self::Love, "love-canvas"),
        (Self::LoveLinear, "love-linear"),
        (Self::LoveScreen, "love-screen"),
        (Self::WebGl, "webgl"),
        (Self::PixiWebGl, "pixi-webgl"),
        (Self::PixiWebGpu, "pixi-webgpu"),
        (Self::Phaser, "phaser-webgl2"),
        (Self::PhaserWebGl1, "phaser-webgl1"),
        (Self::Three, "three"),
        (Self::ThreeLinear, "three-linear"),
        (Self::in_godot(Renderer::Compatibility, false), "godot-compatibility"),
        (Self::in_godot(Renderer::Forward, false), "godot-forward"),
        (Self::in_godot(Renderer::Mobile, false), "godot-mobile"),
        (Self::in_godot(Renderer::Compatibility, true), "godot-compatibility-recorded"),
        (Self::in_godot(Renderer::Forward, true), "godot-forward-recorded"),
        (Self::in_godot(Renderer::Mobile, true), "godot-mobile-recorded"),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL.into_iter().find(|&(host, _)| host == self).expect("every host is listed").1
    }

    /// The word that chooses it with others.
    pub(crate) fn group(self) -> &'static str {
        match self {
            Self::Godot(_) => "godot-exact",
            _ if self.is_web() => "web",
            _ => self.name(),
        }
    }

    const fn in_godot(renderer: Renderer, is_recorded: bool) -> Self {
        Self::Godot(Godot { renderer, is_recorded })
    }

    pub(super) fn godot(self) -> Option<Godot> {
        if let Self::Godot(godot) = self { Some(godot) } else { None }
    }

    /// What it blends 3D effects in, if it tests them against a depth buffer.
    pub(super) fn depth_tested_space(self) -> Option<ColorSpace> {
        match self {
            Self::OpenGlDepth | Self::Three => Some(ColorSpace::Srgb),
            Self::ThreeLinear => Some(ColorSpace::Linear),
            Self::Godot(godot) => Some(godot.color_space()),
            _ => None,
        }
    }

    /// A 2D engine has no solid things for soft particles to fade into.
    pub(super) fn has_ground(self) -> bool {
        !matches!(self, Self::PixiWebGl | Self::PixiWebGpu | Self::Phaser | Self::PhaserWebGl1)
    }

    /// Whether the manual lists what it cannot draw.
    pub(super) fn may_fall_short(self) -> bool {
        matches!(self, Self::LoveScreen | Self::PhaserWebGl1 | Self::Godot(_))
    }

    fn is_web(self) -> bool {
        !self.is_bottom_up() && !self.is_love() && self.godot().is_none()
    }

    fn is_bottom_up(self) -> bool {
        matches!(self, Self::OpenGl | Self::OpenGlEs | Self::OpenGlLinear | Self::OpenGlDepth)
    }

    fn is_love(self) -> bool {
        matches!(self, Self::Love | Self::LoveLinear | Self::LoveScreen)
    }

    /// What it drew of each case, of those that it plays.
    pub(super) fn play(self, cases: &[Case], folder: &Path) -> Result<Vec<Option<Played>>> {
        FOLDERS.iter().try_for_each(|effects| copy_into(Path::new(effects), folder))?;
        let (mut plan, mut stems) = (String::new(), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            let mut is_played = case.is_3d() || self != Self::OpenGlDepth;
            if self.godot().is_some_and(|godot| godot.is_recorded) {
                is_played = godot::record(case, folder, &folder.join(format!("{index}-0.shortfall")))?;
            }
            let count = if is_played { case.backgrounds.len() } else { 0 };
            stems.push((0..count).map(|background| format!("{index}-{background}")).collect::<Vec<_>>());
            for (stem, background) in stems[index].iter().zip(&case.backgrounds) {
                writeln!(plan, "{stem} {}", describe(case))?;
                let stem = folder.join(stem);
                let rows = in_rows(background.picture.as_raw(), case.side, self.is_bottom_up());
                fs::write(stem.with_extension("background"), rows)?;
                if let Some(depths) = case.ground_depths() {
                    let bytes: Vec<_> = depths.into_iter().flat_map(f32::to_ne_bytes).collect();
                    let is_bottom_up = !matches!(self, Self::Love | Self::LoveLinear);
                    fs::write(stem.with_extension("depth"), in_rows(&bytes, case.side, is_bottom_up))?;
                }
            }
        }
        fs::write(folder.join("plan.txt"), plan)?;
        self.launch(folder).with_context(|| format!("{} failed", self.name()))?;

        let played = |(case, stems): (&Case, Vec<String>)| {
            let Some(first) = stems.first() else { return Ok(None) };
            let shortfall = fs::read_to_string(folder.join(first).with_extension("shortfall")).ok();
            let read = |stem: &str, ending| {
                let bytes = fs::read(folder.join(stem).with_extension(ending))?;
                let rows = in_rows(&bytes, case.side, self.is_bottom_up());
                RgbaImage::from_raw(case.side, case.side, rows).context("a picture has the wrong size")
            };
            let pictures = stems.iter().zip(&case.backgrounds).map(|(stem, background)| {
                let mut picture = read(stem, "picture")?;
                if self.godot().is_some() {
                    godot::restore_unlit(&mut picture, &read(stem, "empty")?, &background.picture);
                }
                Ok(picture)
            });
            Ok(Some(Played { pictures: pictures.collect::<Result<_>>()?, shortfall }))
        };
        cases.iter().zip(stems).map(played).collect()
    }

    fn launch(self, folder: &Path) -> Result<()> {
        if let Self::Godot(godot) = self {
            return godot.launch(self.name(), folder);
        }
        if self.is_web() {
            let player = web_project()?.join("tests/exact.js");
            return run(folder, &["node".into(), player.into(), self.name().into()]).map(drop);
        }
        let (players, library) =
            (Path::new(HOME).join("players"), PathBuf::from(installed("SPARKLOOM_LIBRARY")?));
        let player = if self.is_love() {
            copy_into(Path::new("crates/capi/love/sparkloom"), folder)?;
            copy_into(&library, &folder.join("sparkloom"))?;
            copy_into(&players.join("conf.lua"), folder)?;
            fs::copy(players.join("exact.lua"), folder.join("main.lua"))?;
            "love ."
        } else {
            let sources = ["crates/capi/include/sparkloom.h", "crates/capi/examples/opengl/painter.h"]
                .map(PathBuf::from);
            for file in sources.into_iter().chain([players.join("exact.c"), library]) {
                copy_into(&file, folder)?;
            }
            let compile = "cc -std=c11 -Wall -Wextra -Werror -I. exact.c -o player -L. -Wl,-rpath,. -lsparkloom_capi -lGL -lm";
            let sdl = run(folder, &words("sdl2-config --cflags --libs"))?;
            run(folder, &[words(compile), words(sdl.replace('\n', " ").trim())].concat())?;
            "./player"
        };
        run(folder, &words(&format!("env SPARKLOOM_HOST={} xvfb-run -a {player}", self.name()))).map(drop)
    }
}

/// A case's line in the plan, after its number.
fn describe(case: &Case) -> String {
    let camera = if let Camera::Flat(view) = case.camera {
        [view.center, view.size].concat()
    } else {
        let matrices = case.camera.matrices(1.0);
        let signed_depth = Mat4::from_translation(Vec3::NEG_Z) * Mat4::from_scale(Vec3::new(1.0, 1.0, 2.0));
        let projection = signed_depth * Mat4::from_cols_array_2d(&matrices.clip_from_view);
        [matrices.view_from_world.as_flattened(), &projection.to_cols_array()].concat()
    };
    let camera: Vec<_> = camera.iter().map(f32::to_string).collect();
    let Case { name, effect, seconds, side, .. } = case;
    format!("{name}.json {} {seconds} {side} {} {}", effect.seed, u8::from(case.is_3d()), camera.join(" "))
}

/// Pixels of four bytes, with their rows turned over if they are to be, or were, from the bottom up.
fn in_rows(bytes: &[u8], width: u32, is_bottom_up: bool) -> Vec<u8> {
    if is_bottom_up { bytes.rchunks(4 * width as usize).flatten().copied().collect() } else { bytes.to_vec() }
}
