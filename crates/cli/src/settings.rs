//! Options that override an effect's export settings.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use sparkloom_core::Effect;
use sparkloom_core::model::{
    AlphaMode, ExportSettings, ExportView, GodotNodes, Rgb, SheetLayout, Space, Vector,
};
use sparkloom_core::param::Step;

use crate::options::{self, choice};
use crate::output::{self, Usage};
use crate::palette;

/// What a picture shows: for `render` and `export`.
#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct Picture {
    /// The size of one picture, in pixels
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<[u32; 2]>,
    /// The world rectangle shown: its centre, width and height [default: fitted to the effect]
    #[arg(long, value_name = "X,Y,W,H", value_parser = view, allow_hyphen_values = true)]
    view: Option<ExportView>,
    /// Draw on this colour [default: transparent]
    #[arg(long, value_name = "#rrggbb", value_parser = options::color)]
    background: Option<Rgb>,
    /// Smooth edges by drawing N times as wide and high, then scaling down
    #[arg(long, value_name = "N")]
    supersample: Option<u32>,
    /// In 3D, the camera's position: degrees around and above its target, and its distance
    #[arg(long, value_name = "YAW,PITCH[,DISTANCE]", value_parser = orbit, allow_hyphen_values = true)]
    camera: Option<Orbit>,
    /// In 3D, the point that the camera looks at [default: the middle of the effect]
    #[arg(long, value_name = "X,Y,Z", value_parser = options::vector, allow_hyphen_values = true)]
    look_at: Option<Vector>,
    /// In 3D, the camera's field of view, from bottom to top
    #[arg(long, value_name = "DEGREES", value_parser = options::number)]
    fov: Option<f64>,
    /// Moves the effect at this velocity. The picture moves with it
    #[arg(long, value_name = "X,Y", value_parser = options::vector, allow_hyphen_values = true)]
    velocity: Option<Vector>,
    /// Replaces the effect's seed
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

#[derive(Clone, Copy)]
struct Orbit {
    yaw: f64,
    pitch: f64,
    distance: Option<f64>,
}

impl Picture {
    /// Says so if there are camera options and the effect at `path` has no use for them.
    pub(crate) fn warn_if_flat(&self, effect: &Effect, path: &Path) {
        if effect.space == Space::Flat
            && (self.camera.is_some() || self.look_at.is_some() || self.fov.is_some())
        {
            output::message(
                "warning",
                format_args!("{}: a 2D effect has no camera; use --view to frame it", path.display()),
            );
        }
    }

    pub(crate) fn apply(&self, effect: &mut Effect) {
        set(&mut effect.seed, self.seed);
        let settings = &mut effect.export;
        if let Some([width, height]) = self.size {
            (settings.width, settings.height) = (Some(width), Some(height));
        }
        set(&mut settings.view, self.view.clone().map(Some));
        set(&mut settings.background, self.background.map(Some));
        set(&mut settings.supersample, self.supersample);
        set(&mut settings.velocity, self.velocity);
        let camera = &mut settings.camera;
        if let Some(Orbit { yaw, pitch, distance }) = self.camera {
            (camera.yaw, camera.pitch, camera.distance) = (yaw, Some(pitch), distance);
        }
        set(&mut camera.target, self.look_at.map(Some));
        set(&mut camera.fov, self.fov);
    }
}

/// How an effect is baked: for `export`.
#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Baking {
    /// Frames per second [default: 30]
    #[arg(long, value_name = "N", value_parser = options::number, help_heading = "Time")]
    fps: Option<f64>,
    /// The time of the first frame [default: 0, or when an endless effect has warmed up]
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true, help_heading = "Time")]
    start: Option<f64>,
    /// How many frames [default: until the effect ends, or two seconds' worth]
    #[arg(long, value_name = "N", help_heading = "Time")]
    frames: Option<u32>,
    /// Adjust the effect so that the last frame leads exactly into the first
    #[arg(long, help_heading = "Time")]
    r#loop: bool,
    /// Do not loop, whatever the effect's settings say
    #[arg(long, conflicts_with = "loop", help_heading = "Time")]
    no_loop: bool,

    /// How transparency and additive light are stored [default: straight]
    #[arg(long, value_name = "MODE", value_parser = choice::<AlphaMode>(), ignore_case = true, help_heading = "Picture")]
    alpha: Option<AlphaMode>,
    /// With a sheet or frames, also write how far distortion shifts each pixel
    #[arg(long, help_heading = "Picture")]
    distortion_layer: bool,
    /// Multiples of the size, each baked to files of its own
    #[arg(long, value_name = "1,2,..", value_parser = options::number, value_delimiter = ',', help_heading = "Picture")]
    scales: Option<Vec<f64>>,

    /// How frames are arranged [default: grid]
    #[arg(long, value_parser = choice::<SheetLayout>(), ignore_case = true, help_heading = "Sheet")]
    layout: Option<SheetLayout>,
    /// The number of columns in a grid
    #[arg(long, value_name = "N", help_heading = "Sheet")]
    columns: Option<u32>,
    /// Transparent pixels between frames [default: 0 in a grid, 2 when packed]
    #[arg(long, value_name = "PIXELS", help_heading = "Sheet")]
    padding: Option<u32>,
    /// Repeat each frame's edge pixels outward
    #[arg(long, value_name = "PIXELS", help_heading = "Sheet")]
    extrude: Option<u32>,
    /// The greatest width and height of a page [default: 4096]
    #[arg(long, value_name = "PIXELS", help_heading = "Sheet")]
    max_page: Option<u32>,
    /// Round each page's sides up to powers of two
    #[arg(long, help_heading = "Sheet")]
    power_of_two: bool,
    /// Also write the sheet as a SpriteFrames resource, for Godot
    #[arg(long, help_heading = "Sheet")]
    #[expect(clippy::doc_markdown, reason = "it is help text")]
    sprite_frames: bool,

    /// Make every pixel solid or transparent; each option below implies this
    #[arg(long, help_heading = "Pixel art")]
    pixel_art: bool,
    #[arg(long, value_name = "FILE", help_heading = "Pixel art", help = palette::help())]
    pub(crate) palette: Option<PathBuf>,
    /// How strongly in-between colours and opacities are dithered
    #[arg(long, value_name = "0..1", value_parser = options::number, help_heading = "Pixel art")]
    dither: Option<f64>,
    /// Pixels at least this opaque become solid [default: 0.4]
    #[arg(long, value_name = "0..1", value_parser = options::number, help_heading = "Pixel art")]
    alpha_threshold: Option<f64>,
    /// Draw a one-pixel outline around all solid pixels
    #[arg(long, value_name = "#rrggbb", value_parser = options::color, help_heading = "Pixel art")]
    outline: Option<Rgb>,
    /// Areas less opaque than this become a see-through pattern; 0.8 suits smoke [default: 0]
    #[arg(long, value_name = "0..1", value_parser = options::number, help_heading = "Pixel art")]
    stipple: Option<f64>,
    /// Remove specks of this many pixels or fewer
    #[arg(long, value_name = "PIXELS", help_heading = "Pixel art")]
    strays: Option<u32>,

    /// Write a sheet and the code that plays it, instead of the engine's own particles
    #[arg(long, help_heading = "Engines")]
    baked: bool,
    /// For godot, pixi and phaser: write the bundle, and code that plays it exactly with the add-on or the
    /// npm package
    #[arg(long, conflicts_with = "baked", help_heading = "Engines")]
    runtime: bool,
    /// For godot: write each tick's particles, and a scene that replays them with no add-on
    #[arg(long, conflicts_with_all = ["baked", "runtime"], help_heading = "Engines")]
    recorded: bool,
    /// How many seeds a recording holds [default: 1]
    #[arg(long, value_name = "COUNT", help_heading = "Engines")]
    seeds: Option<u32>,
    /// Which of Godot's particle nodes to use [default: cpu]
    #[arg(long, value_name = "KIND", value_parser = choice::<GodotNodes>(), ignore_case = true, help_heading = "Engines")]
    godot_nodes: Option<GodotNodes>,
    /// Write a .pex whose +y is down, as in Starling
    #[arg(long, help_heading = "Engines")]
    y_down: bool,
}

impl Baking {
    /// All but the palette's colours.
    pub(crate) fn apply(&self, settings: &mut ExportSettings) {
        set(&mut settings.fps, self.fps);
        set(&mut settings.start, self.start.map(Some));
        set(&mut settings.frames, self.frames.map(Some));
        settings.r#loop = (settings.r#loop || self.r#loop) && !self.no_loop;
        set(&mut settings.alpha, self.alpha);
        settings.distortion_layer |= self.distortion_layer;
        set(&mut settings.scales, self.scales.clone());
        let sheet = &mut settings.sheet;
        set(&mut sheet.layout, self.layout);
        set(&mut sheet.columns, self.columns.map(Some));
        set(&mut sheet.padding, self.padding.map(Some));
        set(&mut sheet.extrude, self.extrude);
        set(&mut sheet.max_page, self.max_page);
        sheet.power_of_two |= self.power_of_two;
        sheet.sprite_frames |= self.sprite_frames;
        let has_numbers =
            self.dither.or(self.alpha_threshold).or(self.stipple).is_some() || self.strays.is_some();
        if self.pixel_art || has_numbers || self.palette.is_some() || self.outline.is_some() {
            let art = settings.pixel_art.get_or_insert_default();
            set(&mut art.stipple, self.stipple);
            set(&mut art.strays, self.strays);
            set(&mut art.dither, self.dither);
            set(&mut art.threshold, self.alpha_threshold);
            set(&mut art.outline, self.outline.map(Some));
        }
        settings.baked |= self.baked;
        settings.runtime = self.runtime || (settings.runtime && !self.baked && !self.recorded);
        settings.recorded = self.recorded || (settings.recorded && !self.baked);
        set(&mut settings.seeds, self.seeds);
        settings.y_down |= self.y_down;
        set(&mut settings.godot_nodes, self.godot_nodes);
    }
}

/// Holds options to the model's limits, by trying them on an empty effect.
pub(crate) fn check_limits(apply: impl FnOnce(&mut Effect)) -> Result<()> {
    let mut effect = Effect::default();
    apply(&mut effect);
    let Err(problem) = effect.check() else { return Ok(()) };
    let keys = problem.field.steps().iter().filter_map(|step| match step {
        Step::Key(key) => Some(key.as_str()),
        Step::Index(_) => None,
    });
    let option = match keys.collect::<Vec<_>>()[..] {
        [_, "view", key] => format!("view ({key})"),
        [_, "camera", key] if key != "fov" => format!("camera ({key})"),
        [.., "threshold"] => "alpha-threshold".to_owned(),
        [.., key] => key.replace('_', "-"),
        [] => String::new(),
    };
    Err(Usage(format!("--{option}: {}", problem.message)).into())
}

fn set<T>(setting: &mut T, option: Option<T>) {
    if let Some(value) = option {
        *setting = value;
    }
}

fn view(text: &str) -> Result<ExportView, String> {
    match options::numbers(text)?[..] {
        [x, y, width, height] => Ok(ExportView { x, y, width, height, ..ExportView::default() }),
        _ => Err("expected four numbers: the centre, the width and the height".to_owned()),
    }
}

fn orbit(text: &str) -> Result<Orbit, String> {
    match options::numbers(text)?[..] {
        [yaw, pitch] => Ok(Orbit { yaw, pitch, distance: None }),
        [yaw, pitch, distance] => Ok(Orbit { yaw, pitch, distance: Some(distance) }),
        _ => Err("expected YAW,PITCH or YAW,PITCH,DISTANCE".to_owned()),
    }
}
