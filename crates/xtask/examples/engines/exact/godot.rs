//! Has Godot play cases with the add-on, or from their recordings.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use image::RgbaImage;
use sparkloom_core::model::{ColorSpace, ExportSettings};
use sparkloom_export::{ExportError, Exporter, Job, Target};

use super::case::Case;
use crate::HOME;
use crate::launch::{copy_into, installed, run, run_godot_script};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Renderer {
    Compatibility,
    Forward,
    Mobile,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Godot {
    pub(super) renderer: Renderer,
    pub(super) is_recorded: bool,
}

impl Godot {
    /// What it blends 3D effects in.
    pub(super) fn color_space(self) -> ColorSpace {
        if self.renderer == Renderer::Compatibility { ColorSpace::Srgb } else { ColorSpace::Linear }
    }

    /// Plays the plan that is in a folder.
    pub(super) fn launch(self, name: &str, folder: &Path) -> Result<()> {
        for file in ["project.godot", "exact.gd"] {
            copy_into(&Path::new(HOME).join("players").join(file), folder)?;
        }
        if !self.is_recorded {
            run(
                folder,
                &[installed("SPARKLOOM_XTASK")?.into(), "godot".into(), "install".into(), folder.into()],
            )?;
        }
        let method = match self.renderer {
            Renderer::Compatibility => "gl_compatibility",
            Renderer::Forward => "forward_plus",
            Renderer::Mobile => "mobile",
        };
        run_godot_script(folder, method, &format!("exact.gd -- {name}"))
    }
}

/// Exports a case's recording beside its file. Gives whether all of it fits. What Godot cannot draw goes in `shortfall`.
pub(super) fn record(case: &Case, folder: &Path, shortfall: &Path) -> Result<bool> {
    let file = folder.join(&case.name).with_extension("json");
    let mut effect = sparkloom_core::Effect::load(&file)?.effect;
    effect.export = ExportSettings::default();
    effect.export.recorded = true;
    let job = Job::new(effect, Some(&file), Target::Engine(sparkloom_formats::Target::Godot));
    let report = match Exporter::new(job.folder()).export(&job, &mut |_| ControlFlow::Continue(())) {
        Err(ExportError::Refused(cause)) => {
            eprintln!("{} is left out: {cause}", case.name);
            return Ok(false);
        }
        other => other?,
    };
    if let Some(note) = report.notes.iter().find(|note| note.contains("left out to fit")) {
        eprintln!("{} is left out: {note}", case.name);
        return Ok(false);
    }
    let shortfalls: Vec<_> =
        report.warnings.into_iter().filter(|warning| !warning.contains("seam")).collect();
    if !shortfalls.is_empty() {
        fs::write(shortfall, shortfalls.join("; "))?;
    }
    Ok(true)
}

/// Godot's 3D renderers round a background. Those pixels would count as lit, and water the measure down. So each that
/// is as it was in the `empty` picture is put back.
pub(super) fn restore_unlit(picture: &mut RgbaImage, empty: &RgbaImage, background: &RgbaImage) {
    for ((pixel, empty), given) in picture.pixels_mut().zip(empty.pixels()).zip(background.pixels()) {
        if pixel == empty && (0..3).all(|channel| empty[channel].abs_diff(given[channel]) <= 2) {
            *pixel = *given;
        }
    }
}
