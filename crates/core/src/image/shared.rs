//! One copy of each image, however many effects load it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::Image;
use crate::{Problem, files, limits};

/// The images that are in use, by the length and hash of their files. A date would not do: a file
/// can be saved twice within one step of its clock.
#[derive(Debug, Default)]
pub struct SharedImages(Mutex<BTreeMap<(usize, u64), Weak<Image>>>);

impl SharedImages {
    /// With none yet.
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// [`Image::load`], which decodes nothing if an image from the same bytes is still in use. The pixels that it
    /// decodes come out of `budget`; it gives `None` where they would be more than that.
    pub fn load(&self, path: &Path, budget: &mut u64) -> Result<Option<Arc<Image>>, Problem> {
        let bytes = files::read_limited(path, limits::IMAGE_BYTES)?;
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        let key = (bytes.len(), hasher.finish());
        // Never held while decoding, so that one thread's large image keeps no other thread waiting.
        let in_use = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(image) = in_use().get(&key).and_then(Weak::upgrade) {
            return Ok(Some(image));
        }
        let in_file = |problem: Problem| problem.in_file(path);
        let Some(left) = budget.checked_sub(Image::count_pixels(&bytes).map_err(in_file)?) else {
            return Ok(None);
        };
        *budget = left;
        let image = Arc::new(Image::decode(&bytes).map_err(in_file)?);
        let mut in_use = in_use();
        in_use.retain(|_, image| image.strong_count() > 0);
        in_use.insert(key, Arc::downgrade(&image));
        Ok(Some(image))
    }
}
