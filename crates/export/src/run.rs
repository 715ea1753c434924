//! What each target's writer is handed.

use sparkloom_core::assets::Assets;
use sparkloom_core::model::ExportSettings;
use sparkloom_core::{Effect, Images};
use sparkloom_render::Gpu;

use crate::bake::Bake;
use crate::error::Result;
use crate::progress::Watcher;
use crate::staging::Staging;
use crate::{Job, Report};

/// An export under way: all that a target's writer works with.
pub(crate) struct Run<'a> {
    pub(crate) job: &'a Job,
    pub(crate) assets: &'a Assets,
    /// The job's effect as it plays, and its images.
    pub(crate) effect: &'a Effect,
    pub(crate) images: &'a Images,
    pub(crate) files: Staging,
    pub(crate) report: Report,
    pub(crate) watcher: &'a mut Watcher<'a>,
    pub(crate) gpu: &'a mut Option<Gpu>,
}

impl Run<'_> {
    /// The GPU to draw with. One that failed under an earlier job is replaced, and need not fail the rest.
    pub(crate) fn gpu(&mut self) -> Result<Gpu> {
        let gpu = self.gpu.take().filter(|gpu| gpu.failure().is_none()).map_or_else(Gpu::new, Ok)?;
        Ok(self.gpu.insert(gpu).clone())
    }

    /// Prepares to bake the job's effect by these settings.
    pub(crate) fn bake(&mut self, settings: &ExportSettings) -> Result<Bake> {
        let effect = Effect { export: settings.clone(), ..self.effect.clone() };
        Bake::new(&self.gpu()?, &effect, self.images, self.watcher)
    }

    /// Warns if a longer, older export left the file that would follow this one's last.
    pub(crate) fn warn_of_leftovers(&mut self, next: &str) {
        if self.files.destination(next).exists() {
            self.report.warn(format!("{next} and any after it are left from an older, longer export"));
        }
    }
}
