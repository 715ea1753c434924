//! Loading a document's images: small ones at once, and large ones on another thread.

use std::path::Path;
use std::sync::Arc;

use sparkloom_core::assets::Assets;
use sparkloom_core::{Effect, Image, Problem, SharedImages};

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

/// Fails for a file that is no usable image. Of a large one, it decodes only the header.
pub(crate) fn check_image(file: &Path) -> Result<(), Problem> {
    IMAGES.load(file, &mut { PIXELS_AT_ONCE }).map(drop)
}

impl Document {
    /// Reads the files that it depends on again. Large images are left for [`Self::image_loader`].
    pub(crate) fn refresh(&mut self) {
        let (assets, is_whole) = load(&self.effect, self.folder(), PIXELS_AT_ONCE);
        self.revision += 1;
        (self.assets, self.load_request) = (assets, (!is_whole).then_some(self.revision));
    }

    /// Whether a clear image stands in for one that has yet to be decoded.
    pub(crate) fn is_loading(&self) -> bool {
        self.load_request.is_some()
    }

    /// The loading that is still to do, if there is any. It can take seconds.
    pub(crate) fn image_loader(&self) -> Option<impl FnOnce() -> LoadedImages + Send + use<>> {
        let (request, effect, folder) = (self.load_request?, self.shared_effect(), self.folder().to_owned());
        Some(move || LoadedImages { assets: load(&effect, &folder, u64::MAX).0, request })
    }

    /// Takes the images, unless its files have changed since their loading began.
    pub(crate) fn finish_loading(&mut self, loaded: LoadedImages) {
        if self.load_request.take_if(|request| *request == loaded.request).is_some() {
            self.assets = loaded.assets;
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
