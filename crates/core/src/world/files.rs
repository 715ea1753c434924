//! A world's effects from files, and their hot reload.

use std::path::{Path, PathBuf};

use super::World;
use crate::{Effect, EffectId, Images, Loaded, Plan, Problem};

/// Where an effect came from.
pub(super) struct Source {
    path: PathBuf,
    #[cfg_attr(not(feature = "watch"), expect(dead_code, reason = "only a reload compares them"))]
    images: Images,
    /// The images that the file names, which a failed reload may have changed.
    image_files: Vec<PathBuf>,
}

#[derive(Default)]
pub(super) struct Reloader {
    #[cfg(feature = "watch")]
    watcher: Option<crate::watch::Watcher>,
    problems: Vec<Problem>,
}

impl Source {
    /// Reads an effect and its images. The source's image files are brought up to date even if one of them fails.
    fn read(&mut self, reloader: &mut Reloader) -> Result<(Effect, Images), Problem> {
        let Loaded { effect, warnings, .. } = Effect::load(&self.path)?;
        reloader.note(&self.path, warnings);
        let folder = self.path.parent().unwrap_or(Path::new(""));
        self.image_files = effect.image_paths().iter().map(|image| folder.join(image)).collect();
        let (images, problems) = Images::load(&effect, folder);
        problems.into_iter().next().map_or(Ok((effect, images)), |problem| Err(problem.in_file(&self.path)))
    }

    #[cfg(feature = "watch")]
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.path).chain(&self.image_files)
    }
}

impl World {
    /// Loads an effect file and its images, to be spawned any number of times. A missing image is an error.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<EffectId, Problem> {
        let mut source =
            Source { path: path.as_ref().to_owned(), images: Images::default(), image_files: Vec::new() };
        let (effect, images) = source.read(&mut self.reloader)?;
        let id = self.add(Plan::new(&effect, &images)?);
        if let Some(slot) = self.effects.get_mut(id) {
            slot.source = Some(Source { images, ..source });
        }
        #[cfg(feature = "watch")]
        self.watch_sources();
        Ok(id)
    }

    /// What has been wrong with files since the last call: their warnings, and why a reload failed.
    /// An effect whose reload failed goes on as it last was.
    pub fn reload_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.reloader.problems)
    }
}

#[cfg(feature = "watch")]
impl World {
    /// Switches hot reload on: from now on, each update takes in changes to loaded files and their images.
    pub fn watch(&mut self) -> std::io::Result<()> {
        if self.reloader.watcher.is_none() {
            self.reloader.watcher = Some(crate::watch::Watcher::new(|| {})?);
            self.watch_sources();
        }
        Ok(())
    }

    fn watch_sources(&mut self) {
        let files =
            self.effects.values().filter_map(|slot| slot.source.as_ref()).flat_map(Source::files).cloned();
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
            let Some(source) =
                slot.source.as_mut().filter(|source| source.files().any(|file| changes.contains(file)))
            else {
                continue;
            };
            match source
                .read(&mut self.reloader)
                .and_then(|(effect, images)| Ok((Plan::new(&effect, &images)?, images)))
            {
                Ok((plan, images)) if plan.effect() == slot.plan.effect() && images == source.images => {}
                Ok((plan, images)) => {
                    source.images = images;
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
