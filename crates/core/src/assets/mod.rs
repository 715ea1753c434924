//! The files that an effect depends on.
//!
//! The world, the editor, the exporters, the command line and the C interface all get an effect's files from
//! here, so each of them loads, watches and bundles the same set.

mod given;
#[cfg(all(feature = "files", feature = "images"))]
mod loading;
mod reading;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::given::GivenFiles;
use crate::model::{Builtin, Effect, Emitter, Look, Texture};
use crate::nested::{expand, paths};
use crate::param::{Record, Role, Slot, walk};
use crate::{FieldPath, Images, Problem, limits};

/// One effect's dependencies, and the contents of those that could be had. Cloning shares the contents.
#[derive(Debug, Clone, Default)]
pub struct Assets {
    /// What the dependencies' paths are relative to.
    folder: PathBuf,
    dependencies: Vec<Dependency>,
    images: Images,
}

/// A file that an effect names, or that one of its nested effects does.
#[derive(Debug, Clone)]
pub struct Dependency {
    /// As the effect writes it; for a nested effect's, under that effect's folder.
    pub path: String,
    pub kind: DependencyKind,
    /// The nested effects that lead to it, outermost first. Empty if the effect names it itself.
    pub through: Vec<String>,
    /// The files that it names in turn, by their paths from its own folder. Known once it has been read.
    pub companions: Vec<PathBuf>,
    /// Why it cannot be had, if it was asked for and cannot.
    pub failure: Option<Problem>,
    /// Whether it is a model past a limit, or a nested effect that is there but cannot be used.
    pub is_refused: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DependencyKind {
    Image,
    Model,
    Effect,
}

impl Dependency {
    fn new(kind: DependencyKind, path: String, through: Vec<String>) -> Self {
        Self { path, kind, through, companions: Vec::new(), failure: None, is_refused: false }
    }
}

impl Assets {
    /// Lists the files that an effect in `folder` names itself, without reading any.
    pub fn unread(effect: &Effect, folder: &Path) -> Self {
        let dependencies = named_files(effect).map(|(kind, path)| Dependency::new(kind, path, Vec::new()));
        Self { folder: folder.to_owned(), dependencies: dependencies.collect(), images: Images::default() }
    }

    /// Takes an effect's dependencies from those that are already in memory.
    pub fn from_images(effect: &Effect, images: &Images) -> Self {
        let mut assets = Self::unread(effect, Path::new(""));
        assets.images.adopt_generated(images);
        assets.gather(|dependency, own| {
            let path = &dependency.path;
            let (is_given, noun) = match dependency.kind {
                DependencyKind::Image => {
                    (images.get(path).map(|image| own.insert(path, Arc::clone(image))).is_some(), "image")
                }
                DependencyKind::Model => (
                    images.model(path).map(|model| own.insert_model(path, Arc::clone(model))).is_some(),
                    "model",
                ),
                DependencyKind::Effect => {
                    let share =
                        |effect| own.insert_effect_file(path.clone(), effect, images.effect_bytes(path));
                    (images.effect(path).cloned().map(share).is_some(), "effect")
                }
            };
            if is_given { Ok(()) } else { Err(Problem::general(format!("the {noun} was not given"))) }
        });
        assets
    }

    /// Has `fetch` add each dependency to the images. What a nested effect names becomes a dependency in turn.
    fn gather(&mut self, mut fetch: impl FnMut(&mut Dependency, &mut Images) -> Result<(), Problem>) {
        let (mut next, mut effects, mut emitters) = (0, 0, 0);
        let mut known_by_kind: [BTreeSet<String>; 3] = Default::default();
        for dependency in &self.dependencies {
            known_by_kind[dependency.kind as usize].insert(dependency.path.clone());
        }
        while let Some(dependency) = self.dependencies.get_mut(next) {
            next += 1;
            let is_effect = dependency.kind == DependencyKind::Effect;
            effects += usize::from(is_effect);
            // The expansion would refuse these too, but only after every file had been read.
            let totals =
                [("files", effects, limits::NESTED_EFFECTS), ("emitters", emitters, limits::EMITTERS)];
            if let Some((what, _, limit)) = totals.iter().find(|(_, total, limit)| is_effect && total > limit)
            {
                let message = format!("the nested effects have too many {what}; the limit is {limit}");
                (dependency.failure, dependency.is_refused) = (Some(Problem::general(message)), true);
                continue;
            }
            dependency.failure = fetch(dependency, &mut self.images).err();
            // Any deeper, and the expansion refuses it.
            let is_followed = is_effect && dependency.through.len() < limits::DEPTH;
            let Some(inner) = self.images.effect(&dependency.path).filter(|_| is_followed) else { continue };
            emitters += inner.emitters.len();
            let (own, mut through) = (dependency.path.clone(), dependency.through.clone());
            through.push(own.clone());
            for (kind, path) in named_files(inner).map(|(kind, path)| (kind, paths::beside(&own, &path))) {
                if known_by_kind[kind as usize].insert(path.clone()) {
                    self.dependencies.push(Dependency::new(kind, path, through.clone()));
                }
            }
        }
    }

    /// Each file, once: those that the effect names in file order, and then those of its nested effects.
    pub fn dependencies(&self) -> &[Dependency] {
        &self.dependencies
    }

    /// Whether these are the very files that an effect names. An edit that keeps this true needs no reload.
    pub fn is_for(&self, effect: &Effect) -> bool {
        self.dependencies
            .iter()
            .filter(|dependency| dependency.through.is_empty())
            .map(|dependency| (dependency.kind, dependency.path.clone()))
            .eq(named_files(effect))
    }

    /// Where a dependency is on disk, whether or not it exists.
    pub fn file(&self, dependency: &Dependency) -> PathBuf {
        self.folder.join(&dependency.path)
    }

    /// [`Self::file`] for each, and their companions: what to watch for changes.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.dependencies.iter().flat_map(|dependency| self.files_of(dependency))
    }

    fn files_of<'a>(&self, dependency: &'a Dependency) -> impl Iterator<Item = PathBuf> + use<'a> {
        let file = self.file(dependency);
        let folder = file.with_file_name("");
        std::iter::once(file).chain(dependency.companions.iter().map(move |name| folder.join(name)))
    }

    /// The images that could be had.
    pub fn images(&self) -> &Images {
        &self.images
    }

    /// Makes the procedural textures of an effect that has passed its checks. What `earlier` has of them is
    /// not made again.
    pub fn generate(&mut self, effect: &Effect, earlier: &Images) {
        self.images.adopt_generated(earlier);
        if let Ok(expansion) = expand(effect, &self.images) {
            self.images.generate(&expansion.effect);
        }
    }

    /// The path of the first image that cannot be had.
    pub fn first_missing(&self) -> Option<&str> {
        let mut images =
            self.dependencies.iter().filter(|dependency| dependency.kind == DependencyKind::Image);
        let missing = images.find(|dependency| dependency.failure.is_some())?;
        Some(&missing.path)
    }

    /// Calls `visit` with each field of the effect, or of a part of it, that names a file which cannot be had;
    /// with that file; and with why. A nested effect's field stands for all that the effect needs.
    pub fn for_each_missing(
        &self,
        record: &dyn Record,
        mut visit: impl FnMut(&FieldPath, &Dependency, &Problem),
    ) {
        if self.dependencies.iter().all(|dependency| dependency.failure.is_none()) {
            return;
        }
        walk(record, &mut |at, field, slot| {
            let named = match slot {
                Slot::Texture(Texture::File(path)) => (DependencyKind::Image, path),
                Slot::Text(path) if field.role == Role::Model => (DependencyKind::Model, path),
                Slot::Text(path) if field.role == Role::Effect => (DependencyKind::Effect, path),
                _ => return,
            };
            for dependency in &self.dependencies {
                let outermost = dependency.through.first().map(|path| (DependencyKind::Effect, path));
                if let Some(failure) = &dependency.failure
                    && outermost.unwrap_or((dependency.kind, &dependency.path)) == named
                {
                    visit(at, dependency, failure);
                }
            }
        });
    }

    /// A problem for each field that names a missing image, a model past a limit, or an effect that cannot be
    /// played. Nothing ships with one.
    pub fn problems(&self, effect: &Effect) -> Vec<Problem> {
        let failures = self
            .failures(effect, |dependency| dependency.kind == DependencyKind::Image || dependency.is_refused);
        self.nesting_error(effect).into_iter().chain(failures).collect()
    }

    /// The first of those that is not about an image. Nothing plays with one.
    pub fn refusal(&self, effect: &Effect) -> Option<Problem> {
        self.nesting_error(effect)
            .or_else(|| self.failures(effect, |dependency| dependency.is_refused).into_iter().next())
    }

    /// Why an effect cannot be played together with those that it nests, if it cannot.
    fn nesting_error(&self, effect: &Effect) -> Option<Problem> {
        self.dependencies.iter().find(|dependency| dependency.kind == DependencyKind::Effect)?;
        let expansion = match expand(effect, &self.images) {
            Ok(expansion) => expansion,
            Err(problem) => return Some(problem),
        };
        expansion.effect.checked(crate::Backend::Gpu).err().map(|problem| expansion.locate_in_outer(problem))
    }

    /// What else is wrong with the effect's files. It plays all the same.
    pub fn warnings(&self, effect: &Effect) -> Vec<Problem> {
        let misplaced = |(index, emitter): (usize, &Emitter)| {
            let field = FieldPath::default().join("emitters").join(index).join("look").join("rect");
            Some(Problem::new(&field, self.misplaced_rect(&emitter.look)?))
        };
        let mut warnings = Vec::new();
        for (kind, outcome) in [
            (DependencyKind::Model, "a placeholder is drawn"),
            (DependencyKind::Effect, "the group plays without it"),
        ] {
            let missing =
                self.failures(effect, |dependency| dependency.kind == kind && !dependency.is_refused);
            warnings.extend(
                missing.iter().map(|it| Problem::new(&it.field, format!("{}; {outcome}", it.message))),
            );
        }
        warnings.extend(expand(effect, &self.images).into_iter().flat_map(|expansion| expansion.warnings));
        warnings.extend(effect.emitters.iter().enumerate().filter_map(misplaced));
        warnings
    }

    pub(crate) fn failures(&self, effect: &Effect, is_wanted: impl Fn(&Dependency) -> bool) -> Vec<Problem> {
        let mut problems = Vec::new();
        self.for_each_missing(effect, |field, dependency, cause| {
            problems.extend(is_wanted(dependency).then(|| Problem::new(field, cause.to_string())));
        });
        problems
    }

    /// How a look's rectangle leaves its image, if it does.
    pub fn misplaced_rect(&self, look: &Look) -> Option<String> {
        let [x, y, width, height] = look.rect?;
        let [across, down] = match &look.texture {
            Texture::Builtin(_) => [Builtin::SIDE; 2],
            other => self.images.find(other).map(|image| [image.width(), image.height()])?,
        };
        let how = if x >= across.into() || y >= down.into() {
            "lies wholly"
        } else if x + width > f64::from(across) + 1e-6 || y + height > f64::from(down) + 1e-6 {
            "reaches"
        } else {
            return None;
        };
        Some(format!("the rectangle {how} outside its image, which is {across} × {down}"))
    }
}

fn named_files(effect: &Effect) -> impl Iterator<Item = (DependencyKind, String)> + use<> {
    let images = effect.image_paths().into_iter().map(|path| (DependencyKind::Image, path));
    let models = effect.model_paths().into_iter().map(|path| (DependencyKind::Model, path));
    images.chain(models).chain(effect.effect_paths().into_iter().map(|path| (DependencyKind::Effect, path)))
}
