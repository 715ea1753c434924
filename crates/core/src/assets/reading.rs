//! Decoding an effect's dependencies within their limits, wherever their bytes are kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Assets, Dependency, DependencyKind};
use crate::limits::{self, ALL_IMAGE_BYTES};
use crate::model::Effect;
use crate::nested::too_many_bytes;
use crate::{Backend, Image, Images, Loaded, Model, Problem};

/// Where files are kept: on disk, or in memory.
pub(super) trait Store {
    /// A whole file, unless it has more than `limit` bytes. A problem names the file.
    fn read(&self, file: &Path, limit: u64) -> Result<Vec<u8>, Problem>;

    /// How many bytes a file has; `None` if it is not there.
    fn length(&self, file: &Path) -> Option<u64>;

    fn effect(&self, file: &Path) -> Result<Loaded, Problem> {
        Effect::from_file_bytes(&self.read(file, limits::FILE_BYTES as u64)?, file, Backend::Cpu)
    }

    /// Notes in the dependency which other files the model names, and whether it is past a limit.
    fn model(&self, file: &Path, dependency: &mut Dependency) -> Result<Model, Problem> {
        decode_model(self, file, dependency)
    }
}

pub(super) type ImageLoader<'a> = dyn FnMut(&Path) -> Result<Arc<Image>, Problem> + 'a;

impl Assets {
    /// Reads the dependencies of an effect whose file is in `folder`. One that fails does not stop the rest.
    pub(super) fn read(
        effect: &Effect,
        folder: &Path,
        store: &dyn Store,
        load: &mut ImageLoader<'_>,
    ) -> Self {
        let mut assets = Self::unread(effect, folder);
        let (mut total_bytes, mut effect_bytes) = (0, 0);
        assets.gather(|dependency, images| {
            let (file, path) = (folder.join(&dependency.path), dependency.path.clone());
            match dependency.kind {
                DependencyKind::Image => {
                    load_image(&file, &mut total_bytes, load).map(|image| images.insert(path, image))
                }
                // They wait until all are known.
                DependencyKind::Model => Ok(()),
                DependencyKind::Effect => load_effect(store, &file, dependency, &mut effect_bytes, images),
            }
        });
        assets.read_models(store);
        assets
    }

    fn read_models(&mut self, store: &dyn Store) {
        let is_model = |dependency: &Dependency| dependency.kind == DependencyKind::Model;
        let files: Vec<_> =
            self.dependencies.iter().filter(|it| is_model(it)).map(|it| self.file(it)).collect();
        // With the total already at its limit, each is refused unread.
        let mut total = if are_surely_too_large(store, &files) { limits::ALL_MODEL_TRIANGLES } else { 0 };
        for (dependency, file) in self.dependencies.iter_mut().filter(|it| is_model(it)).zip(&files) {
            match load_model(store, file, dependency, &mut total) {
                Ok(model) => self.images.insert_model(&dependency.path, model),
                Err(problem) => dependency.failure = Some(problem),
            }
        }
    }
}

/// Whether the OBJ files among some models have too many triangles together. Counting their faces takes a
/// fraction of the seconds that decoding them would.
fn are_surely_too_large(store: &dyn Store, models: &[PathBuf]) -> bool {
    let triangles = |bytes: Vec<u8>| -> usize {
        let faces = bytes.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"f "));
        let corners = |face: &[u8]| {
            let words = face.split(u8::is_ascii_whitespace).filter_map(<[u8]>::first);
            words.take_while(|first| first.is_ascii_digit() || **first == b'-').count()
        };
        faces.map(|face| corners(face).saturating_sub(2)).sum()
    };
    let mut total = 0;
    // Fewer cannot pass this limit without one passing its own.
    models.len() > limits::ALL_MODEL_TRIANGLES / limits::MODEL_TRIANGLES
        && models.iter().any(|file| {
            total += store.read(file, limits::MODEL_BYTES).map_or(0, triangles);
            total > limits::ALL_MODEL_TRIANGLES
        })
}

/// Adds the file's length to the total. Once that has passed the limit, no more are read.
pub(super) fn load_effect(
    store: &dyn Store,
    file: &Path,
    dependency: &mut Dependency,
    total_bytes: &mut u64,
    images: &mut Images,
) -> Result<(), Problem> {
    let length = store.length(file);
    let bytes = length.unwrap_or(0);
    *total_bytes = total_bytes.saturating_add(bytes);
    let loaded = match length {
        Some(_) if *total_bytes > limits::NESTED_BYTES => {
            Err(Problem::general(too_many_bytes()).in_file(file))
        }
        _ => store.effect(file),
    };
    dependency.is_refused = loaded.is_err() && length.is_some();
    images.insert_effect_file(dependency.path.clone(), Arc::new(loaded?.effect), bytes);
    Ok(())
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
fn load_model(
    store: &dyn Store,
    file: &Path,
    dependency: &mut Dependency,
    total_triangles: &mut usize,
) -> Result<Model, Problem> {
    let limit = limits::ALL_MODEL_TRIANGLES;
    if *total_triangles < limit {
        let model = store.model(file, dependency)?;
        *total_triangles += model.triangle_count();
        if *total_triangles <= limit {
            return Ok(model);
        }
    }
    dependency.is_refused = true;
    Err(Problem::general(format!("the models together have more than the limit of {limit} triangles"))
        .in_file(file))
}

#[cfg(feature = "models")]
pub(super) fn decode_model(
    store: &(impl Store + ?Sized),
    file: &Path,
    dependency: &mut Dependency,
) -> Result<Model, Problem> {
    let read = |file: &Path| {
        store.read(file, limits::MODEL_BYTES).map_err(|problem| crate::geometry::ModelError {
            problem,
            is_too_large: store.length(file).is_some_and(|length| length > limits::MODEL_BYTES),
        })
    };
    Model::read_noting(file, &read, &mut dependency.companions).map_err(|error| {
        dependency.is_refused = error.is_too_large;
        error.problem
    })
}

#[cfg(not(feature = "models"))]
pub(super) fn decode_model(
    store: &(impl Store + ?Sized),
    file: &Path,
    _: &mut Dependency,
) -> Result<Model, Problem> {
    store.read(file, limits::MODEL_BYTES)?;
    Err(Problem::general("this program was built without the `models` feature").in_file(file))
}
