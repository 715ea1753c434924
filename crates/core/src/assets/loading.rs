//! Reading an effect's dependencies from disk.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Assets, Dependency, DependencyKind};
use crate::files::check_regular;
use crate::limits::ALL_IMAGE_BYTES;
use crate::model::Effect;
use crate::{Image, Images, Model, Problem};

impl Assets {
    /// Reads the dependencies of an effect whose file is in `folder`. One that fails does not stop the rest.
    pub fn load(effect: &Effect, folder: &Path) -> Self {
        Self::load_with(effect, folder, &mut |file| Image::load(file).map(Arc::new))
    }

    /// [`Self::load`], for a caller who may have some of the images already.
    pub fn load_with(effect: &Effect, folder: &Path, load: &mut ImageLoader<'_>) -> Self {
        let mut assets = Self::unread(effect, folder);
        let (mut total_bytes, mut total_triangles) = (0, 0);
        assets.gather(|dependency, images| {
            let (file, path) = (folder.join(&dependency.path), dependency.path.clone());
            match dependency.kind {
                DependencyKind::Image => {
                    load_image(&file, &mut total_bytes, load).map(|image| images.insert(path, image))
                }
                DependencyKind::Model => load_model(&file, dependency, &mut total_triangles)
                    .map(|model| images.insert_model(path, model)),
                DependencyKind::Effect => {
                    let loaded = check_regular(&file).and_then(|()| Effect::load(&file));
                    dependency.is_refused = loaded.is_err() && file.exists();
                    loaded.map(|loaded| images.insert_effect(path, loaded.effect))
                }
            }
        });
        assets
    }

    /// A line about each file that is outside the effect's folder, with where it really is. A stranger's
    /// effect can name any of its user's files, by its path or through a link, and an export would pass that on.
    pub fn outside_notes(&self) -> Vec<String> {
        let folder = real_path(&self.folder.join("."));
        let mut notes = Vec::new();
        for dependency in &self.dependencies {
            let path = &dependency.path;
            for (index, file) in self.files_of(dependency).map(|file| real_path(&file)).enumerate() {
                let subject = if index == 0 { format!("{path:?}") } else { format!("a buffer of {path:?}") };
                let place =
                    if Path::new(path) == file { String::new() } else { format!(", at {}", file.display()) };
                notes.extend(
                    (!file.starts_with(&folder))
                        .then(|| format!("{subject} is outside the effect's folder{place}")),
                );
            }
        }
        notes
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
    /// Loads every image, model and nested effect that an effect names, relative to the folder that its file is in, and makes its
    /// procedural textures.
    ///
    /// One that cannot be read is left out, and gives a problem that names its field. So does a
    /// rectangle that reaches outside its image, though that image is kept.
    pub fn load(effect: &Effect, folder: &Path) -> (Self, Vec<Problem>) {
        let mut assets = Assets::load(effect, folder);
        if effect.check_for(crate::Backend::Gpu).is_ok() && assets.nesting_error(effect).is_none() {
            assets.generate(effect, &Images::default());
        }
        let problems = [assets.problems(effect), assets.warnings(effect)].concat();
        (assets.images, problems)
    }
}

/// Adds the image's pixels to the total. Once that has reached the limit, no more are decoded.
fn load_image(file: &Path, total_bytes: &mut u64, load: &mut ImageLoader<'_>) -> Result<Arc<Image>, Problem> {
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

/// Adds the model's triangles to the total. Once that has passed the limit, no more are decoded.
#[cfg(feature = "models")]
fn load_model(
    file: &Path,
    dependency: &mut Dependency,
    total_triangles: &mut usize,
) -> Result<Model, Problem> {
    let limit = crate::limits::ALL_MODEL_TRIANGLES;
    if *total_triangles < limit {
        let model = Model::load_noting(file, &mut dependency.companions).map_err(|error| {
            dependency.is_refused = error.is_too_large;
            error.problem
        })?;
        *total_triangles += model.triangle_count();
        if *total_triangles <= limit {
            return Ok(model);
        }
    }
    dependency.is_refused = true;
    Err(Problem::general(format!("the models together have more than the limit of {limit} triangles"))
        .in_file(file))
}

#[cfg(not(feature = "models"))]
fn load_model(file: &Path, _: &mut Dependency, _: &mut usize) -> Result<Model, Problem> {
    Err(Problem::general("this program was built without the `models` feature").in_file(file))
}
