//! The files that an effect depends on.
//!
//! The world, the editor, the exporters, the command line and the C interface all get an effect's files from
//! here, so each of them loads, watches and bundles the same set.

use std::path::{Path, PathBuf};

use crate::model::{Builtin, Effect, Emitter, Look, Texture};
use crate::param::{Record, Slot, walk};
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
    /// Why it cannot be had, if it was asked for and cannot.
    pub failure: Option<Problem>,
}

impl Assets {
    /// Lists the dependencies of an effect whose file is in `folder`, without reading any.
    pub fn unread(effect: &Effect, folder: &Path) -> Self {
        let dependencies = effect.image_paths().into_iter().map(|path| Dependency { path, failure: None });
        Self { folder: folder.to_owned(), dependencies: dependencies.collect(), images: Images::default() }
    }

    /// Takes an effect's dependencies from images that are already in memory.
    pub fn from_images(effect: &Effect, images: &Images) -> Self {
        let mut assets = Self::unread(effect, Path::new(""));
        assets.images.adopt_generated(images);
        for dependency in &mut assets.dependencies {
            match images.get(&dependency.path) {
                Some(image) => assets.images.insert(&dependency.path, std::sync::Arc::clone(image)),
                None => dependency.failure = Some(Problem::general("the image was not given")),
            }
        }
        assets
    }

    /// Each file that the effect names, once, in file order.
    pub fn dependencies(&self) -> &[Dependency] {
        &self.dependencies
    }

    /// Whether these are the very files that an effect names. An edit that keeps this true needs no reload.
    pub fn is_for(&self, effect: &Effect) -> bool {
        self.dependencies.iter().map(|dependency| &dependency.path).eq(&effect.image_paths())
    }

    /// Where a dependency is on disk, whether or not it exists.
    pub fn file(&self, dependency: &Dependency) -> PathBuf {
        self.folder.join(&dependency.path)
    }

    /// [`Self::file`] for each: what to watch for changes.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.dependencies.iter().map(|dependency| self.file(dependency))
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

    /// The path of the first dependency that cannot be had.
    pub fn first_missing(&self) -> Option<&str> {
        let missing = self.dependencies.iter().find(|dependency| dependency.failure.is_some())?;
        Some(&missing.path)
    }

    /// Calls `visit` with each field of the effect, or of a part of it, that names a missing file; with that
    /// file's path; and with why it is missing.
    pub fn for_each_missing(&self, record: &dyn Record, mut visit: impl FnMut(&FieldPath, &str, &Problem)) {
        if self.first_missing().is_none() {
            return;
        }
        walk(record, &mut |field, _, slot| {
            if let Slot::Texture(Texture::File(path)) = slot
                && let Some(dependency) = self.dependencies.iter().find(|dependency| dependency.path == *path)
                && let Some(failure) = &dependency.failure
            {
                visit(field, path, failure);
            }
        });
    }

    /// A problem for each field that names a missing file.
    pub fn problems(&self, effect: &Effect) -> Vec<Problem> {
        let mut problems = Vec::new();
        self.for_each_missing(effect, |field, _, cause| {
            problems.push(Problem::new(field, cause.to_string()));
        });
        problems
    }

    /// What is wrong with how the effect uses the files that could be had. It plays all the same.
    pub fn warnings(&self, effect: &Effect) -> Vec<Problem> {
        let warning = |(index, emitter): (usize, &Emitter)| {
            let field = FieldPath::default().join("emitters").join(index).join("look").join("rect");
            Some(Problem::new(&field, self.misplaced_rect(&emitter.look)?))
        };
        effect.emitters.iter().enumerate().filter_map(warning).collect()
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

#[cfg(all(feature = "files", feature = "images"))]
mod loading {
    use std::path::{Component, Path, PathBuf};
    use std::sync::Arc;

    use super::{Assets, Dependency};
    use crate::limits::ALL_IMAGE_BYTES;
    use crate::model::Effect;
    use crate::{Image, Images, Problem};

    impl Assets {
        /// Reads the dependencies of an effect whose file is in `folder`. One that fails does not stop the rest.
        pub fn load(effect: &Effect, folder: &Path) -> Self {
            Self::load_with(effect, folder, &mut |file| Image::load(file).map(Arc::new))
        }

        /// [`Self::load`], for a caller who may have some of the images already.
        pub fn load_with(effect: &Effect, folder: &Path, load: &mut ImageLoader<'_>) -> Self {
            let mut assets = Self::unread(effect, folder);
            let mut total_bytes = 0;
            for dependency in &mut assets.dependencies {
                match load_image(&folder.join(&dependency.path), &mut total_bytes, load) {
                    Ok(image) => assets.images.insert(&dependency.path, image),
                    Err(problem) => dependency.failure = Some(problem),
                }
            }
            assets
        }

        /// A line about each dependency that is outside the effect's folder, with where it really is. A stranger's
        /// effect can name any of its user's files, by its path or through a link, and an export would pass that on.
        pub fn outside_notes(&self) -> Vec<String> {
            let folder = real_path(&self.folder.join("."));
            let note = |dependency: &Dependency| {
                let file =
                    Some(real_path(&self.file(dependency))).filter(|file| !file.starts_with(&folder))?;
                let is_plain = Path::new(&dependency.path) == file;
                let place = if is_plain { String::new() } else { format!(", at {}", file.display()) };
                Some(format!("{:?} is outside the effect's folder{place}", dependency.path))
            };
            self.dependencies.iter().filter_map(note).collect()
        }
    }

    type ImageLoader<'a> = dyn FnMut(&Path) -> Result<Arc<Image>, Problem> + 'a;

    /// With links and `..` resolved, as far as the path exists, and with `..` taken at its word from there.
    fn real_path(path: &Path) -> PathBuf {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut real = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir {
                real.pop();
            } else {
                real.push(part);
                real = real.canonicalize().unwrap_or(real);
            }
        }
        real
    }

    impl Images {
        /// Loads every image that an effect names, relative to the folder that its file is in, and makes its
        /// procedural textures.
        ///
        /// One that cannot be read is left out, and gives a problem that names its field. So does a
        /// rectangle that reaches outside its image, though that image is kept.
        pub fn load(effect: &Effect, folder: &Path) -> (Self, Vec<Problem>) {
            let mut assets = Assets::load(effect, folder);
            if !effect.textures.is_empty() && effect.check_for(crate::Backend::Gpu).is_ok() {
                assets.images.generate(effect);
            }
            let problems = [assets.problems(effect), assets.warnings(effect)].concat();
            (assets.images, problems)
        }
    }

    /// Adds the image's pixels to the total. Once that has reached the limit, no more are decoded.
    fn load_image(
        file: &Path,
        total_bytes: &mut u64,
        load: &mut ImageLoader<'_>,
    ) -> Result<Arc<Image>, Problem> {
        if *total_bytes < ALL_IMAGE_BYTES {
            let image = load(file)?;
            *total_bytes += image.rgba().len() as u64;
            if *total_bytes <= ALL_IMAGE_BYTES {
                return Ok(image);
            }
        }
        let megabytes = ALL_IMAGE_BYTES >> 20;
        let message = format!("the images together unpack to more than the limit of {megabytes} MB");
        Err(Problem::general(message).in_file(file))
    }
}
