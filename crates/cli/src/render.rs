//! `sparkloom render`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use sparkloom_core::model::ExportSettings;
use sparkloom_export::{Job, Target};
use sparkloom_render::Gpu;

use crate::output::Usage;
use crate::set::Inputs;
use crate::settings::{self, Picture};
use crate::{input, options, output};

/// The longer side of a picture whose size is not given.
const DEFAULT_SIDE: u32 = 512;
/// Endings that would promise something else than a PNG.
const OTHER_FORMATS: &[&str] = &["bmp", "gif", "jpeg", "jpg", "tga", "tif", "tiff", "webp"];
const HELP: &str = "\
Examples:
  sparkloom render fire.json --time 1 -o fire.png
  sparkloom render fire.json --time 1 -o fire.png --size 256x384 --background 202028";

#[derive(Args)]
#[command(after_help = HELP)]
pub(crate) struct Render {
    /// The effect file to draw
    file: PathBuf,
    /// The moment to draw, in seconds
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    time: f64,
    /// The file to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    picture: Picture,
}

impl Render {
    pub(crate) fn run(&self) -> Result<()> {
        settings::check_limits(|effect| self.picture.apply(effect))?;
        let ending = self.output.extension().unwrap_or_default();
        let is_misnamed = OTHER_FORMATS.iter().any(|other| ending.eq_ignore_ascii_case(other));
        ensure!(!is_misnamed, Usage(format!("render writes a PNG, not a .{} file", ending.display())));
        let mut effect = input::effect(&self.file)?;
        if let Ok(output) = fs::canonicalize(&self.output) {
            let job = Job::new(effect.clone(), Some(&self.file), Target::Frames);
            let is_input = job.inputs().iter().flat_map(fs::canonicalize).any(|path| path == output);
            ensure!(!is_input, "{} is an input, and would be overwritten", self.output.display());
        }
        self.inputs.apply(&mut effect, &self.file)?;
        // The saved settings are for bakes; a still shows what its options say.
        effect.export = ExportSettings::default();
        self.picture.warn_if_flat(&effect, &self.file);
        self.picture.apply(&mut effect);
        let settings = &mut effect.export;
        if settings.width.is_none() {
            let [width, height] = settings.view.as_ref().map_or([1.0; 2], |view| [view.width, view.height]);
            let side =
                |length: f64| (f64::from(DEFAULT_SIDE) * length / width.max(height)).round().max(1.0) as u32;
            (settings.width, settings.height) = (Some(side(width)), Some(side(height)));
        }
        let assets = input::assets(&effect, &self.file)?;
        if let Some(note) = sparkloom_export::standing_note(&effect) {
            output::message("note", format_args!("{}: {note}", self.file.display()));
        }
        let png = sparkloom_export::render_png(&Gpu::new()?, &effect, assets.images(), self.time)?;
        output::write_file(&self.output, &png)
    }
}
