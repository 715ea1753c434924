//! The images that an effect's paths stand for.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::Image;
use crate::model::Texture;

/// Images by the paths that an effect gives for them. Cloning shares the pixels.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Images(BTreeMap<String, Arc<Image>>);

impl Images {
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
