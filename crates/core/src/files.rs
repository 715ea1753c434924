//! Reading files within limits, and writing them so that a failure harms nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::{Backend, Effect, Loaded, Problem, limits};

impl Effect {
    /// Reads and checks an effect file. Problems name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Problem> {
        Self::load_for(path, Backend::Cpu)
    }

    /// [`Self::load`], under a backend's limit on particles.
    pub fn load_for(path: impl AsRef<Path>, backend: Backend) -> Result<Loaded, Problem> {
        let path = path.as_ref();
        let bytes = read_limited(path, limits::FILE_BYTES as u64)?;
        let mut loaded = Self::from_json_for(bytes, backend).map_err(|problem| problem.in_file(path))?;
        loaded.warnings = loaded.warnings.into_iter().map(|warning| warning.in_file(path)).collect();
        Ok(loaded)
    }

    /// Writes the effect's file with [`write_atomically`].
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), self.to_json().as_bytes())
    }
}

/// Reads a whole file, unless it has more than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let fail = |message: String| Problem::general(message).in_file(path);
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => fail("there is no such file".to_owned()),
        _ => fail(format!("cannot be read: {error}")),
    };
    let mut bytes = Vec::new();
    // The length on disk is not trusted: pipes and devices have none.
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(fail(format!("the file is larger than the limit of {} MB", limit >> 20)));
    }
    Ok(bytes)
}

/// Replaces a file in one step: whatever fails, it holds either all of its old bytes or all of the new.
///
/// A symbolic link is followed, the old file's permissions are kept, and a read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, |file| file.write_all(bytes))
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"));
    }
    let permissions = old.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand, as the library's own files are private to their owner and its errors name them.
    let mut draft =
        tempfile::Builder::new().prefix(".sparkloom-").make_in(folder, |path| File::create_new(path))?;
    write(draft.as_file_mut())?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Marks a folder as in use, by a lock on a file in it. The system frees that however the process ends,
/// so a folder whose lock can be taken has been abandoned.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    const NAME: &str = "lock";

    /// Marks a new folder.
    pub fn new(folder: &Path) -> io::Result<Self> {
        // Locked before it has its name, so that no one else can see it free.
        let draft = folder.join("new-lock");
        let file = File::create_new(&draft)?;
        file.try_lock()?;
        fs::rename(draft, folder.join(Self::NAME)).map(|()| Self { _file: file })
    }

    /// Takes hold of a folder that was marked, if it has been abandoned.
    pub fn take_over(folder: &Path) -> Option<Self> {
        let file = File::options().write(true).open(folder.join(Self::NAME)).ok()?;
        file.try_lock().ok().map(|()| Self { _file: file })
    }

    /// Whether a folder has the mark, held or not.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(Self::NAME).exists()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_bytes_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fire.json");
        fs::write(&path, "old").unwrap();
        let result = replace(&path, |file| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into())));
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_rename_that_fails_is_reported_and_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fire.json");
        assert!(replace(&path, |_| fs::create_dir(&path)).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
