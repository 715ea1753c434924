//! Reading an effect's dependencies from disk.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::Assets;
use super::reading::{ImageLoader, Store};
use crate::files::read_limited;
use crate::model::Effect;
use crate::{Image, Images, Problem};

impl Assets {
    /// Reads the dependencies of an effect whose file is in `folder`. One that fails does not stop the rest.
    pub fn load(effect: &Effect, folder: &Path) -> Self {
        Self::load_with(effect, folder, &mut |file| Image::load(file).map(Arc::new))
    }

    /// [`Self::load`], for a caller who may have some of the images already.
    pub fn load_with(effect: &Effect, folder: &Path, load: &mut ImageLoader<'_>) -> Self {
        Self::read(effect, folder, &Disk, load)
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

struct Disk;

impl Store for Disk {
    fn read(&self, file: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
        read_limited(file, limit)
    }

    fn length(&self, file: &Path) -> Option<u64> {
        file.metadata().ok().map(|found| found.len())
    }
}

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
