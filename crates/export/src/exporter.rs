//! The one way in: a job becomes files, and a report.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use sparkloom_core::model::ExportSettings;
use sparkloom_core::{Effect, Images};
use sparkloom_formats::names;
use sparkloom_render::Gpu;

use crate::bake::Bake;
use crate::error::{ExportError, Result};
use crate::progress::{Stage, Watcher, tell};
use crate::staging::Staging;
use crate::{Report, Target, apng, bundle, engine, frames, gif_file, sheet};

/// One effect to export. How it is baked is in the effect's own `export` settings.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Job {
    /// The effect.
    pub effect: Effect,
    /// What it is exported as.
    pub target: Target,
    /// What its files' names begin with.
    pub name: String,
    /// The effect's file, if it has one. Textures are found beside it.
    pub source: Option<PathBuf>,
    /// Whether to fail if the target would lose anything.
    pub strict: bool,
}

impl Job {
    /// A job named after the effect's file, or else after the effect.
    pub fn new(effect: Effect, source: Option<&Path>, target: Target) -> Self {
        let stem = source.and_then(Path::file_stem).map(|stem| names::portable(&stem.to_string_lossy()));
        let name = stem.unwrap_or_else(|| names::file_stem(&effect.name));
        Self { effect, target, name, source: source.map(Path::to_owned), strict: false }
    }

    /// Its effect file and textures.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.effect.image_paths().into_iter().map(|path| self.home().join(path)).chain(self.source.clone())
    }

    /// The folder that the effect's texture paths are relative to.
    pub(crate) fn home(&self) -> &Path {
        self.source.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// Every texture, or the problem with the first that cannot be read.
    pub(crate) fn images(&self) -> Result<Images> {
        let (images, problems) = Images::load(&self.effect, self.home());
        problems.into_iter().next().map_or(Ok(images), |problem| Err(problem.into()))
    }
}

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
        job.inputs().for_each(|path| self.protect(&path));
    }

    /// Writes a job's files. If it fails or is cancelled, the folder is as it was.
    pub fn export(&mut self, job: &Job, watcher: &mut Watcher<'_>) -> Result<Report> {
        self.protect_inputs(job);
        job.effect.check()?;
        let images = job.images()?;
        let files = Staging::new(&self.folder)?;
        let mut run = Run { job, images, files, report: Report::default(), watcher, gpu: &mut self.gpu };
        match job.target {
            Target::Bundle => bundle::write(&mut run)?,
            Target::Sheet => {
                let bake = run.bake(&job.effect.export)?;
                sheet::write(&mut run, bake, &job.name)?;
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
        if self.written.contains(&folded(path)) {
            return Err(ExportError::Clash(path.to_owned()));
        }
        Ok(())
    }
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// An export under way: all that a target's writer works with.
pub(crate) struct Run<'a> {
    pub(crate) job: &'a Job,
    pub(crate) images: Images,
    pub(crate) files: Staging,
    pub(crate) report: Report,
    pub(crate) watcher: &'a mut Watcher<'a>,
    gpu: &'a mut Option<Gpu>,
}

impl Run<'_> {
    /// The GPU to draw with. One that failed under an earlier job is replaced, and need not fail the rest.
    pub(crate) fn gpu(&mut self) -> Result<Gpu> {
        let gpu = self.gpu.take().filter(|gpu| gpu.failure().is_none()).map_or_else(Gpu::new, Ok)?;
        Ok(self.gpu.insert(gpu).clone())
    }

    /// Prepares to bake the job's effect by these settings.
    pub(crate) fn bake(&mut self, settings: &ExportSettings) -> Result<Bake> {
        let effect = Effect { export: settings.clone(), ..self.job.effect.clone() };
        Bake::new(&self.gpu()?, &effect, &self.images, self.watcher)
    }

    /// Warns if a longer, older export left the file that would follow this one's last.
    pub(crate) fn warn_of_leftovers(&mut self, next: &str) {
        if self.files.destination(next).exists() {
            self.report.warn(format!("{next} and any after it are left from an older, longer export"));
        }
    }
}
