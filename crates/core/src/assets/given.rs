//! An effect's files from a game that reads them itself, out of an archive or over a network.
//!
//! The game asks which files are wanted, gives them, and asks again until none is left. Nothing calls back into
//! it, so it may take as long over a file as it likes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::reading::{Store, decode_model, load_effect};
use super::{Assets, Dependency, DependencyKind};
use crate::{Image, Loaded, Model, Problem, limits};

/// No kind of file may be longer, so the bytes of one that is are not worth copying.
const LONGEST_FILE: u64 = limits::IMAGE_BYTES;
const _: () = assert!(LONGEST_FILE >= limits::MODEL_BYTES && LONGEST_FILE >= limits::FILE_BYTES as u64);

/// The files that a game has given, for `Plan::from_given`.
#[derive(Debug, Default)]
pub struct GivenFiles {
    /// By their [`key`]s.
    files: BTreeMap<String, Given>,
    /// The effect that [`Self::next_wanted`] was last asked about, and what it wanted then, last first.
    queue: Option<(String, Vec<String>)>,
}

#[derive(Debug)]
enum Given {
    Bytes(Vec<u8>),
    /// Decoded by the game.
    Image(Arc<Image>),
    Model(Model),
    TooLong(u64),
    Absent,
    /// It may be there, but the game could not read or decode it.
    Failed(String),
}

impl GivenFiles {
    /// Takes a file's bytes, or with `None` notes that there is no such file.
    pub fn give(&mut self, path: &str, bytes: Option<&[u8]>) {
        let given = match bytes {
            Some(bytes) if bytes.len() as u64 > LONGEST_FILE => Given::TooLong(bytes.len() as u64),
            Some(bytes) => Given::Bytes(bytes.to_vec()),
            None => Given::Absent,
        };
        self.insert(path, given);
    }

    /// Takes an image file's pixels in place of its bytes.
    pub fn give_image(&mut self, path: &str, image: Image) {
        self.insert(path, Given::Image(Arc::new(image)));
    }

    /// Takes a model that [`Self::decode_model`] has given elsewhere, in place of its bytes.
    pub fn give_model(&mut self, path: &str, model: Model) {
        self.insert(path, Given::Model(model));
    }

    /// Notes why a file cannot be given.
    pub fn give_failure(&mut self, path: &str, reason: &str) {
        self.insert(path, Given::Failed(reason.to_owned()));
    }

    /// The files that hold the buffers of the model at `path`, which must have been given.
    pub fn model_buffers(&self, path: &str) -> Vec<String> {
        self.buffers_of(Path::new(path)).iter().map(|file| key(file)).collect()
    }

    /// Decodes one model by itself.
    pub fn decode_model(&self, path: &str) -> Result<Model, Problem> {
        let mut dependency = Dependency::new(DependencyKind::Model, path.to_owned(), Vec::new());
        decode_model(self, Path::new(path), &mut dependency)
    }

    fn insert(&mut self, path: &str, given: Given) {
        if self.files.insert(key(Path::new(path)), given).is_some() {
            // The new bytes may name other files than the old ones did.
            self.queue = None;
        }
    }

    /// The files that the effect at `path` is known to need, and that have not been given. Once they have been, it
    /// may want those that they name in turn. No image or mesh is decoded.
    pub fn wanted(&self, path: &str) -> Vec<String> {
        self.wanted_with_kinds(path).map(|(_, file)| file).collect()
    }

    /// [`Self::wanted`], with what each is for. A model's buffers count as models.
    pub fn wanted_with_kinds(&self, path: &str) -> impl Iterator<Item = (DependencyKind, String)> {
        let path = Path::new(path);
        let mut needed = vec![(DependencyKind::Effect, path.to_owned())];
        if let Ok(Loaded { effect, .. }) = self.effect(path) {
            let mut effect_bytes = 0;
            Assets::unread(&effect, folder_of(path)).gather(|dependency, images| {
                let file = folder_of(path).join(&dependency.path);
                needed.push((dependency.kind, file.clone()));
                match dependency.kind {
                    DependencyKind::Image => {}
                    DependencyKind::Model => {
                        needed.extend(
                            self.buffers_of(&file).into_iter().map(|file| (DependencyKind::Model, file)),
                        );
                    }
                    DependencyKind::Effect => {
                        load_effect(self, &file, dependency, &mut effect_bytes, images)?;
                    }
                }
                Ok(())
            });
        }
        let mut seen = BTreeSet::new();
        // No file has a zero in its name. C could not give such a name back, and would be asked for ever.
        needed.into_iter().map(|(kind, file)| (kind, key(&file))).filter(move |(_, key)| {
            !key.contains('\0') && !self.files.contains_key(key) && seen.insert(key.clone())
        })
    }

    /// One of [`Self::wanted`], for a game that takes them in turn. The effects are read again only when all that
    /// they last wanted has been given, which is about once for each depth of nesting.
    pub fn next_wanted(&mut self, path: &str) -> Option<&str> {
        let mut queue = self.queue.take().filter(|(effect, _)| effect == path).unwrap_or_default().1;
        while queue.pop_if(|file| self.files.contains_key(file)).is_some() {}
        if queue.is_empty() {
            queue = self.wanted(path);
            queue.reverse();
        }
        self.queue.insert((path.to_owned(), queue)).1.last().map(String::as_str)
    }

    /// Decodes the effect at `path`, and its dependencies.
    pub(crate) fn load(&self, path: &Path) -> Result<(Loaded, Assets), Problem> {
        let loaded = self.effect(path)?;
        let assets = Assets::read(&loaded.effect, folder_of(path), self, &mut |file| self.image(file));
        Ok((loaded, assets))
    }

    fn image(&self, file: &Path) -> Result<Arc<Image>, Problem> {
        if let Some(Given::Image(image)) = self.files.get(&key(file)) {
            return Ok(Arc::clone(image));
        }
        #[cfg(feature = "images")]
        let decode = Image::decode;
        #[cfg(not(feature = "images"))]
        let decode = |_| Err(Problem::general("this program was built without the `images` feature"));
        decode(self.bytes(file, limits::IMAGE_BYTES)?).map(Arc::new).map_err(|problem| problem.in_file(file))
    }

    fn bytes(&self, file: &Path, limit: u64) -> Result<&[u8], Problem> {
        let problem = match self.files.get(&key(file)) {
            Some(Given::Bytes(bytes)) if bytes.len() as u64 <= limit => return Ok(bytes),
            Some(Given::Bytes(_) | Given::TooLong(_)) => Problem::file_too_large(limit),
            Some(Given::Absent) => Problem::no_such_file(),
            Some(Given::Failed(reason)) => Problem::general(reason),
            Some(Given::Image(_) | Given::Model(_)) => {
                Problem::general("one file cannot be both an image and a model")
            }
            None => Problem::general("this file has not been given"),
        };
        Err(problem.in_file(file))
    }

    #[cfg(feature = "models")]
    fn buffers_of(&self, model: &Path) -> Vec<PathBuf> {
        let names =
            self.bytes(model, limits::MODEL_BYTES).map(crate::Model::buffer_names).unwrap_or_default();
        names.iter().map(|name| folder_of(model).join(name)).collect()
    }

    #[cfg(not(feature = "models"))]
    #[expect(clippy::unused_self, reason = "no model is read")]
    fn buffers_of(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

impl Store for GivenFiles {
    fn read(&self, file: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
        self.bytes(file, limit).map(<[u8]>::to_vec)
    }

    fn model(&self, file: &Path, dependency: &mut Dependency) -> Result<Model, Problem> {
        match self.files.get(&key(file)) {
            Some(Given::Model(model)) => Ok(model.clone()),
            _ => decode_model(self, file, dependency),
        }
    }

    fn length(&self, file: &Path) -> Option<u64> {
        match self.files.get(&key(file))? {
            Given::Bytes(bytes) => Some(bytes.len() as u64),
            Given::TooLong(length) => Some(*length),
            Given::Image(_) | Given::Model(_) | Given::Failed(_) => Some(0),
            Given::Absent => None,
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The one spelling of a path: joined with `/`, and without the `.` and `..` that cancel out. Archives have no
/// links for a `..` to go through, and some refuse it.
fn key(file: &Path) -> String {
    let mut parts = Vec::new();
    for part in file.components().filter(|&part| part != Component::CurDir) {
        if part != Component::ParentDir || parts.pop_if(|last| matches!(last, Component::Normal(_))).is_none()
        {
            parts.push(part);
        }
    }
    PathBuf::from_iter(parts).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
