//! The one way in: a job becomes files, and a report.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use sparkloom_core::Backend;
use sparkloom_core::assets::Assets;
use sparkloom_core::resolve::resolve;
use sparkloom_formats::PLAYER_FOLDER;
use sparkloom_render::Gpu;

use crate::error::{ExportError, Result};
use crate::progress::{Stage, Watcher, tell};
use crate::run::Run;
use crate::staging::Staging;
use crate::{Job, Report, Target, apng, bundle, engine, frames, gif_file, sheet};

/// Exports jobs into one folder. None overwrites an input, or what an earlier one wrote.
pub struct Exporter {
    folder: PathBuf,
    /// Opened when a job first needs it.
    gpu: Option<Gpu>,
    inputs: BTreeSet<PathBuf>,
    /// In lower case, since many file systems take `Fire` and `fire` for one name.
    written: BTreeSet<String>,
}

impl Exporter {
    /// An exporter into a folder, which is made when there is something to put in it.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), gpu: None, inputs: BTreeSet::new(), written: BTreeSet::new() }
    }

    /// The same exporter, drawing on a GPU that is already open.
    pub fn with_gpu(self, gpu: Gpu) -> Self {
        Self { gpu: Some(gpu), ..self }
    }

    /// Keeps a file from being overwritten.
    pub fn protect(&mut self, path: &Path) {
        self.inputs.extend(fs::canonicalize(path));
    }

    /// Keeps a job's effect file and textures from being overwritten, even by the jobs before it.
    pub fn protect_inputs(&mut self, job: &Job) {
        job.inputs().iter().for_each(|path| self.protect(path));
    }

    /// Writes a job's files. If it fails or is cancelled, the folder is as it was.
    pub fn export(&mut self, job: &Job, watcher: &mut Watcher<'_>) -> Result<Report> {
        self.protect_inputs(job);
        let assets = Assets::load(&job.effect, job.folder());
        // Only now is it known what its models name in turn.
        assets.files().for_each(|file| self.protect(&file));
        let resolved = resolve(&job.effect, &assets, Backend::Cpu)?;
        if let Some(problem) = assets.problems(&job.effect).into_iter().next() {
            return Err(problem.into());
        }
        let mut run = Run {
            job,
            assets: &assets,
            effect: resolved.effect(),
            images: resolved.images(),
            files: Staging::new(&self.folder)?,
            report: Report::default(),
            watcher,
            gpu: &mut self.gpu,
        };
        run.report.notes = assets.outside_notes();
        run.report.warnings = assets.warnings(&job.effect).iter().map(ToString::to_string).collect();
        match job.target {
            Target::Bundle => bundle::write(&mut run, bundle::ImageFormats::AsTheyAre)?,
            Target::Sheet => {
                let bake = run.bake(&job.effect.export)?;
                for sheet in sheet::write(&mut run, bake, &job.name)? {
                    sheet::warn_of_pages(sheet.pages.len(), &mut run.report);
                    if job.effect.export.sheet.sprite_frames {
                        sheet::sprite_frames::write(&mut run, &sheet)?;
                    }
                }
            }
            Target::Frames => frames::write(&mut run)?,
            Target::Gif => gif_file::write(&mut run)?,
            Target::Apng => apng::write(&mut run)?,
            Target::Engine(target) => engine::write(&mut run, target)?,
        }
        tell(run.watcher, Stage::Writing, 1.0)?;
        let Run { files, mut report, .. } = run;
        report.files = files.destinations();
        report.files.iter().try_for_each(|path| self.check_free(path))?;
        files.commit()?;
        self.written.extend(report.files.iter().map(|path| folded(path)));
        Ok(report)
    }

    fn check_free(&self, path: &Path) -> Result<()> {
        if fs::canonicalize(path).is_ok_and(|real| self.inputs.contains(&real)) {
            return Err(ExportError::OverwritesInput(path.to_owned()));
        }
        // Every recording brings the same scripts and shader.
        let is_shared = path.starts_with(self.folder.join(PLAYER_FOLDER));
        if self.written.contains(&folded(path)) && !is_shared {
            return Err(ExportError::Clash(path.to_owned()));
        }
        Ok(())
    }
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
