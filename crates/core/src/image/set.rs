//! The images that an effect's paths stand for.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::Image;
use crate::model::Texture;

/// Images by the paths that an effect gives for them. Cloning shares the pixels.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Images(BTreeMap<String, Arc<Image>>);

impl Images {
    /// Loads every image that an effect names, relative to the folder that its file is in.
    ///
    /// One that cannot be read is left out, and gives a problem that names its field.
    #[cfg(all(feature = "files", feature = "images"))]
    pub fn load(effect: &crate::Effect, folder: &std::path::Path) -> (Self, Vec<crate::Problem>) {
        let (images, failures) = Self::load_paths(&effect.image_paths(), folder);
        let mut problems = Vec::new();
        crate::param::walk(effect, &mut |field, _, slot| {
            if let crate::param::Slot::Texture(Texture::File(path)) = slot {
                problems.extend(
                    failures.get(path).map(|problem| crate::Problem::new(field, problem.to_string())),
                );
            }
        });
        (images, problems)
    }

    /// Loads these images, and gives why each of those that it left out cannot be had.
    #[cfg(all(feature = "files", feature = "images"))]
    #[doc(hidden)]
    pub fn load_paths(
        paths: &[String],
        folder: &std::path::Path,
    ) -> (Self, BTreeMap<String, crate::Problem>) {
        use crate::limits::ALL_IMAGE_BYTES;
        let (mut images, mut failures, mut bytes) = (Self::default(), BTreeMap::new(), 0);
        for path in paths {
            let file = folder.join(path);
            let loaded = (bytes < ALL_IMAGE_BYTES).then(|| Image::load(&file));
            bytes += loaded.iter().flatten().map(|image| image.rgba().len() as u64).sum::<u64>();
            let too_many = || {
                let message = format!(
                    "the images together unpack to more than the limit of {} MB",
                    ALL_IMAGE_BYTES >> 20
                );
                Err(crate::Problem::general(message).in_file(&file))
            };
            match loaded.filter(|_| bytes <= ALL_IMAGE_BYTES).unwrap_or_else(too_many) {
                Ok(image) => images.insert(path, image),
                Err(problem) => drop(failures.insert(path.clone(), problem)),
            }
        }
        (images, failures)
    }

    /// Sets the image for a path.
    pub fn insert(&mut self, path: impl Into<String>, image: impl Into<Arc<Image>>) {
        self.0.insert(path.into(), image.into());
    }

    /// The image for a path, if there is one.
    pub fn get(&self, path: &str) -> Option<&Arc<Image>> {
        self.0.get(path)
    }

    /// A texture's pixels. A missing image is a magenta chequerboard.
    pub fn resolve(&self, texture: &Texture) -> Arc<Image> {
        Arc::clone(match texture {
            Texture::Builtin(builtin) => builtin.image(),
            Texture::File(path) => self.get(path).unwrap_or(Self::placeholder()),
        })
    }

    pub(crate) fn placeholder() -> &'static Arc<Image> {
        static PLACEHOLDER: LazyLock<Arc<Image>> = LazyLock::new(|| {
            let square =
                |x: u32, y: u32| if (x ^ y) & 16 == 0 { [255, 0, 255, 255] } else { [40, 0, 40, 255] };
            Arc::new(Image::from_fn(64, square))
        });
        &PLACEHOLDER
    }
}
