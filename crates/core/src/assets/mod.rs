//! The files that an effect depends on.
//!
//! The world, the editor, the exporters, the command line and the C interface all get an effect's files from
//! here, so each of them loads, watches and bundles the same set.

#[cfg(all(feature = "files", feature = "images"))]
mod loading;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::{Builtin, Effect, Emitter, Look, Texture};
use crate::param::{Record, Role, Slot, walk};
use crate::{FieldPath, Images, Problem};

/// One effect's dependencies, and the contents of those that could be had. Cloning shares the contents.
#[derive(Debug, Clone, Default)]
pub struct Assets {
    /// What the dependencies' paths are relative to.
    folder: PathBuf,
    dependencies: Vec<Dependency>,
    images: Images,
}

/// A file that an effect names.
#[derive(Debug, Clone)]
pub struct Dependency {
    /// As the effect writes it.
    pub path: String,
    pub kind: DependencyKind,
    /// The files that it names in turn, by their paths from its own folder. Known once it has been read.
    pub companions: Vec<PathBuf>,
    /// Why it cannot be had, if it was asked for and cannot.
    pub failure: Option<Problem>,
    /// Whether it is a model past a limit.
    pub is_refused: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DependencyKind {
    Image,
    Model,
}

impl Assets {
    /// Lists the dependencies of an effect whose file is in `folder`, without reading any.
    pub fn unread(effect: &Effect, folder: &Path) -> Self {
        let dependencies = named_files(effect).map(|(kind, path)| Dependency {
            path,
            kind,
            companions: Vec::new(),
            failure: None,
            is_refused: false,
        });
        Self { folder: folder.to_owned(), dependencies: dependencies.collect(), images: Images::default() }
    }

    /// Takes an effect's dependencies from images that are already in memory.
    pub fn from_images(effect: &Effect, images: &Images) -> Self {
        let mut assets = Self::unread(effect, Path::new(""));
        assets.images.adopt_generated(images);
        for dependency in &mut assets.dependencies {
            let path = &dependency.path;
            let (given, noun) = match dependency.kind {
                DependencyKind::Image => {
                    (images.get(path).map(|image| assets.images.insert(path, Arc::clone(image))), "image")
                }
                DependencyKind::Model => (
                    images.model(path).map(|model| assets.images.insert_model(path, Arc::clone(model))),
                    "model",
                ),
            };
            dependency.failure =
                given.is_none().then(|| Problem::general(format!("the {noun} was not given")));
        }
        assets
    }

    /// Each file that the effect names, once, in file order.
    pub fn dependencies(&self) -> &[Dependency] {
        &self.dependencies
    }

    /// Whether these are the very files that an effect names. An edit that keeps this true needs no reload.
    pub fn is_for(&self, effect: &Effect) -> bool {
        self.dependencies
            .iter()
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
        self.images.generate(effect);
    }

    /// The path of the first image that cannot be had.
    pub fn first_missing(&self) -> Option<&str> {
        let mut images =
            self.dependencies.iter().filter(|dependency| dependency.kind == DependencyKind::Image);
        let missing = images.find(|dependency| dependency.failure.is_some())?;
        Some(&missing.path)
    }

    /// Calls `visit` with each field of the effect, or of a part of it, that names a file which cannot be had;
    /// with that file; and with why.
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
                _ => return,
            };
            if let Some(dependency) =
                self.dependencies.iter().find(|other| (other.kind, &other.path) == named)
                && let Some(failure) = &dependency.failure
            {
                visit(at, dependency, failure);
            }
        });
    }

    /// A problem for each field that names a missing image, or a model past a limit. Nothing ships with one.
    pub fn problems(&self, effect: &Effect) -> Vec<Problem> {
        self.failures(effect, |dependency| dependency.kind == DependencyKind::Image || dependency.is_refused)
    }

    /// The first of those that is about a model. Nothing plays with one.
    pub fn refusal(&self, effect: &Effect) -> Option<Problem> {
        self.failures(effect, |dependency| dependency.is_refused).into_iter().next()
    }

    /// What else is wrong with the effect's files. It plays all the same.
    pub fn warnings(&self, effect: &Effect) -> Vec<Problem> {
        let misplaced = |(index, emitter): (usize, &Emitter)| {
            let field = FieldPath::default().join("emitters").join(index).join("look").join("rect");
            Some(Problem::new(&field, self.misplaced_rect(&emitter.look)?))
        };
        let mut warnings = self.failures(effect, |dependency| {
            dependency.kind == DependencyKind::Model && !dependency.is_refused
        });
        for warning in &mut warnings {
            warning.message.push_str("; a stand-in is drawn");
        }
        warnings.extend(effect.emitters.iter().enumerate().filter_map(misplaced));
        warnings
    }

    fn failures(&self, effect: &Effect, is_wanted: impl Fn(&Dependency) -> bool) -> Vec<Problem> {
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

fn named_files(effect: &Effect) -> impl Iterator<Item = (DependencyKind, String)> {
    let images = effect.image_paths().into_iter().map(|path| (DependencyKind::Image, path));
    images.chain(effect.model_paths().into_iter().map(|path| (DependencyKind::Model, path)))
}
