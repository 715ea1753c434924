//! Loading a document's images: small ones at once, and large ones on another thread.

use std::path::Path;
use std::sync::Arc;

use sparkloom_core::assets::Assets;
use sparkloom_core::{Effect, Image, Images, Problem, SharedImages, limits};

use super::Document;

/// Tabs that use one atlas hold one copy of it.
static IMAGES: SharedImages = SharedImages::new();
/// The most pixels that the window waits to have decoded.
const PIXELS_AT_ONCE: u64 = 2048 * 2048;

/// All of a document's images, for [`Document::finish_loading`].
pub(crate) struct LoadedImages {
    pub(crate) assets: Assets,
    request: u64,
}

/// Fails for a file that is no usable image, and otherwise gives its size. Of a large one, it decodes only the
/// header, and gives the largest size that there can be.
pub(crate) fn check_image(file: &Path) -> Result<[u32; 2], Problem> {
    let image = IMAGES.load(file, &mut { PIXELS_AT_ONCE })?;
    Ok(image.map_or([limits::IMAGE_SIDE; 2], |image| [image.width(), image.height()]))
}

/// An effect's files, all decoded, however long that takes.
pub(crate) fn load_whole(effect: &Effect, folder: &Path) -> Assets {
    load(effect, folder, u64::MAX).0
}

impl Document {
    /// Reads the files that it depends on again. Large images are left for [`Self::image_loader`].
    pub(crate) fn refresh(&mut self) {
        let (assets, is_whole) = load(&self.effect, self.folder(), PIXELS_AT_ONCE);
        let earlier = std::mem::replace(&mut self.assets, assets);
        self.renew_images(earlier.images(), is_whole);
    }

    /// Brings the procedural textures up to date, and leaves to the loader whatever is unfinished. Any loading
    /// that has begun is for an older effect, so its result will be dropped.
    pub(super) fn renew_images(&mut self, earlier: &Images, has_all_files: bool) {
        let has_all_textures = self.generate_textures(earlier);
        self.revise();
        self.load_request = (!has_all_files || !has_all_textures).then_some(self.revision);
    }

    /// Whether a clear image stands in for one that has yet to be decoded, or a draft for a procedural texture.
    pub(crate) fn is_loading(&self) -> bool {
        self.load_request.is_some()
    }

    /// The loading that is still to do, if there is any. It can take seconds.
    pub(crate) fn image_loader(&self) -> Option<impl FnOnce() -> LoadedImages + Send + use<>> {
        let (request, effect, folder) = (self.load_request?, self.shared_effect(), self.folder().to_owned());
        let earlier = self.images().clone();
        Some(move || {
            let mut assets = load_whole(&effect, &folder);
            assets.generate(&effect, &earlier);
            LoadedImages { assets, request }
        })
    }

    /// Takes the images, unless its files or textures have changed since their loading began.
    pub(crate) fn finish_loading(&mut self, loaded: LoadedImages) {
        if self.load_request.take_if(|request| *request == loaded.request).is_some() {
            self.assets = loaded.assets;
            self.generated.clone_from(&self.effect.textures);
            self.revision += 1;
        }
    }
}

/// Decodes up to `budget` pixels, and gives whether that was all.
fn load(effect: &Effect, folder: &Path, mut budget: u64) -> (Assets, bool) {
    let mut is_whole = true;
    let assets = Assets::load_with(effect, folder, &mut |file| {
        let image = IMAGES.load(file, &mut budget)?;
        is_whole &= image.is_some();
        image.map_or_else(|| Image::new(1, 1, vec![0; 4]).map(Arc::new), Ok)
    });
    (assets, is_whole)
}
