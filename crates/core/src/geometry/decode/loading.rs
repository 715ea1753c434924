//! A model together with the buffers that are in files beside it.

use std::path::{Path, PathBuf};

use super::{Form, Model, ModelError};
use crate::Problem;

/// Reads a whole file, within the limit on a model's bytes.
type Read<'a> = dyn Fn(&Path) -> Result<Vec<u8>, ModelError> + 'a;

impl Model {
    /// Reads and decodes a model file, with any buffers that are in files beside it.
    #[cfg(feature = "files")]
    pub fn load(path: &Path) -> Result<Self, Problem> {
        Self::read_noting(path, &read_from_disk, &mut Vec::new()).map_err(|error| error.problem)
    }

    /// Decodes the model that `read` has at `path`. Adds to `companions` each other file that it asks for, by its
    /// path from the model's folder.
    pub(crate) fn read_noting(
        path: &Path,
        read: &Read<'_>,
        companions: &mut Vec<PathBuf>,
    ) -> Result<Self, ModelError> {
        let beside = &mut |name: &Path| {
            companions.push(name.to_owned());
            read_beside(path, name, read)
        };
        Self::decode_with(&read(path)?, beside).map_err(|error| in_file(error, path))
    }

    /// The files that hold a model's buffers, by their paths from its folder. A broken model has none.
    pub(crate) fn buffer_names(bytes: &[u8]) -> Vec<PathBuf> {
        match Form::of(bytes) {
            Ok(Form::Gltf(file)) => file.buffer_names(),
            Ok(Form::Obj(_)) | Err(_) => Vec::new(),
        }
    }

    /// The bytes of a model file, with any buffers from files beside it moved inside.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn read_self_contained(path: &Path) -> Result<Vec<u8>, Problem> {
        let embedded = |bytes: Vec<u8>| {
            let Form::Gltf(file) = Form::of(&bytes)? else { return Ok(bytes) };
            Ok(file.embedded(&mut |name| read_beside(path, name, &read_from_disk))?.unwrap_or(bytes))
        };
        read_from_disk(path).and_then(embedded).map_err(|error| in_file(error, path).problem)
    }
}

#[cfg(feature = "files")]
fn read_from_disk(path: &Path) -> Result<Vec<u8>, ModelError> {
    let limit = crate::limits::MODEL_BYTES;
    crate::files::read_limited(path, limit).map_err(|problem| ModelError {
        problem,
        is_too_large: path.metadata().is_ok_and(|file| file.len() > limit),
    })
}

fn read_beside(model: &Path, name: &Path, read: &Read<'_>) -> Result<Vec<u8>, ModelError> {
    read(&model.with_file_name("").join(name)).map_err(|error| {
        let problem = Problem::general(format!("its buffer {}: {}", name.display(), error.problem.message));
        ModelError { problem, ..error }
    })
}

fn in_file(error: ModelError, path: &Path) -> ModelError {
    ModelError { problem: error.problem.in_file(path), ..error }
}
