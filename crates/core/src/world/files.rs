//! A world's effects from files, and their hot reload.

use std::path::{Path, PathBuf};

use super::World;
use crate::assets::Assets;
use crate::files::check_regular;
use crate::{Effect, EffectId, Images, Plan, Problem};

/// Where an effect came from.
pub(super) struct EffectFile {
    path: PathBuf,
    /// Those of the last version of the file that could be read, even if that one is not playing. Mending a
    /// missing image must start a reload too.
    assets: Assets,
    /// Those of the version that is playing.
    #[cfg_attr(not(feature = "watch"), expect(dead_code, reason = "only a reload compares them"))]
    images: Images,
}

#[derive(Default)]
pub(super) struct Reloader {
    #[cfg(feature = "watch")]
    watcher: Option<crate::watch::Watcher>,
    problems: Vec<Problem>,
}

impl EffectFile {
    /// Reads the file and its dependencies, and plans the effect.
    fn read(&mut self, reloader: &mut Reloader) -> Result<Plan, Problem> {
        // A game must not stop in an update to wait for a pipe.
        check_regular(&self.path)?;
        let loaded = Effect::load(&self.path)?;
        self.assets = Assets::load(&loaded.effect, self.path.parent().unwrap_or(Path::new("")));
        let mut warnings = Vec::new();
        let plan = Plan::from_file(&self.path, loaded, &self.assets, &mut warnings);
        reloader.note(&self.path, warnings);
        plan
    }

    #[cfg(feature = "watch")]
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        std::iter::once(self.path.clone()).chain(self.assets.files())
    }
}

impl World {
    /// Loads an effect file and its images and models, to be spawned any number of times.
    ///
    /// A missing image is an error, and so is a model past a limit. A missing or broken model is one of the
    /// [`reload_problems`](Self::reload_problems), and a placeholder is drawn.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<EffectId, Problem> {
        let path = path.as_ref().to_owned();
        let mut source = EffectFile { path, assets: Assets::default(), images: Images::default() };
        let plan = source.read(&mut self.reloader)?;
        let id = self.add(plan);
        if let Some(slot) = self.effects.get_mut(id) {
            slot.source = Some(EffectFile { images: source.assets.images().clone(), ..source });
        }
        #[cfg(feature = "watch")]
        self.watch_sources();
        Ok(id)
    }

    /// The problems with files since the last call: warnings, and why a reload failed. After a failed reload, the
    /// effect plays on unchanged.
    pub fn reload_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.reloader.problems)
    }
}

#[cfg(feature = "watch")]
impl World {
    /// Switches hot reload on: from now on, each update applies changes to loaded files, and to their images and
    /// models.
    pub fn watch(&mut self) -> std::io::Result<()> {
        if self.reloader.watcher.is_none() {
            self.reloader.watcher = Some(crate::watch::Watcher::new(|| {})?);
            self.watch_sources();
        }
        Ok(())
    }

    fn watch_sources(&mut self) {
        let files = self.effects.values().filter_map(|slot| slot.source.as_ref()).flat_map(EffectFile::files);
        if let Some(Err(error)) = self.reloader.watcher.as_mut().map(|watcher| watcher.watch(files)) {
            self.reloader.problems.push(Problem::general(format!("a file cannot be watched: {error}")));
        }
    }

    pub(super) fn reload_changes(&mut self) {
        let changes = self.reloader.watcher.as_mut().map(crate::watch::Watcher::changes).unwrap_or_default();
        if changes.is_empty() {
            return;
        }
        let mut plans = Vec::new();
        for (id, slot) in self.effects.iter_mut() {
            let Some(source) = &mut slot.source else { continue };
            if !source.files().any(|file| changes.contains(&file)) {
                continue;
            }
            match source.read(&mut self.reloader) {
                Ok(plan)
                    if plan.effect() == slot.plan.effect() && *source.assets.images() == source.images => {}
                Ok(plan) => {
                    source.images = source.assets.images().clone();
                    plans.push((id, plan));
                }
                Err(problem) => self.reloader.note(&source.path, vec![problem]),
            }
        }
        for (id, plan) in plans {
            self.replace(id, plan);
        }
        self.watch_sources();
    }
}

impl Reloader {
    /// Keeps only the latest problems of each file, so that a game that never asks does not fill up.
    fn note(&mut self, file: &Path, problems: Vec<Problem>) {
        self.problems.retain(|earlier| earlier.file.as_deref() != Some(file));
        self.problems.extend(problems);
    }
}
