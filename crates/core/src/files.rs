//! Reading files within limits, and writing them so that a failure harms nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::{Backend, Effect, Loaded, Problem, limits};

impl Effect {
    /// Reads and checks an effect file. Problems name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Problem> {
        Self::load_for(path, Backend::Cpu)
    }

    /// [`Self::load`], under a backend's limit on particles.
    pub fn load_for(path: impl AsRef<Path>, backend: Backend) -> Result<Loaded, Problem> {
        let path = path.as_ref();
        Self::from_file_bytes(&read_file_or_pipe(path, limits::FILE_BYTES as u64)?, path, backend)
    }

    /// Writes the effect's file with [`write_atomically`].
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), self.to_json().as_bytes())
    }
}

/// Reads a whole regular file, unless it has more than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    check_regular(path)?;
    read_file_or_pipe(path, limit)
}

/// Refuses a folder, a pipe or a device. Opening or reading one of the last two can wait for ever.
pub fn check_regular(path: &Path) -> Result<(), Problem> {
    let kind = match fs::metadata(path) {
        Ok(found) if found.is_dir() => "a folder",
        Ok(found) if !found.is_file() => "a pipe, a socket or a device",
        // Opening it tells best why it cannot be found.
        _ => return Ok(()),
    };
    Err(Problem::general(format!("this is {kind}, not a regular file")).in_file(path))
}

/// [`read_limited`], for the file that a command is given. That may be a pipe, which is waited for.
pub fn read_file_or_pipe(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => Problem::no_such_file().in_file(path),
        _ => Problem::general(format!("cannot be read: {error}")).in_file(path),
    };
    let mut bytes = Vec::new();
    // The length on disk is not trusted: pipes and devices have none.
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(Problem::file_too_large(limit).in_file(path));
    }
    Ok(bytes)
}

/// Replaces a file in one step: whatever fails, it holds either all of its old bytes or all of the new.
///
/// A symbolic link is followed, the old file's permissions are kept, and a read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, |file| file.write_all(bytes))
}

/// Whether anything has this name, if only a link to nowhere.
pub fn is_taken(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// The file that a write to `path` makes or replaces: the end of its chain of links, even if nothing is there yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("its symbolic links form a cycle"))
}

/// The permissions that a file's replacement takes over; `None` if there is no file yet.
/// Fails for what must not be replaced.
pub fn permissions_to_keep(target: &Path) -> io::Result<Option<fs::Permissions>> {
    match fs::metadata(target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if !old.is_file() => {
            Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"))
        }
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(old) => Ok(Some(old.permissions())),
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let target = follow_links(path)?;
    let permissions = permissions_to_keep(&target)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand, as the library's own files are private to their owner and its errors name them.
    let mut draft =
        tempfile::Builder::new().prefix(".sparkloom-").make_in(folder, |path| File::create_new(path))?;
    write(draft.as_file_mut())?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    // Closed first, or on Windows a program that reloads it at once might find it in use.
    let mut draft = draft.into_temp_path();
    rename(&draft, &target)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// [`fs::rename`], which waits about two seconds for a file that is in use.
///
/// On Windows, most programs that read a file keep it from being replaced meanwhile. Virus scanners, sync clients and
/// games that reload it all do so briefly.
#[doc(hidden)]
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for _ in 0..100 {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => thread::sleep(Duration::from_millis(20)),
            outcome => return outcome,
        }
    }
    let cause = "another program has the file open, or you may not replace it";
    Err(io::Error::new(io::ErrorKind::PermissionDenied, cause))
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
        rename(&draft, &folder.join(Self::NAME)).map(|()| Self { _file: file })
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
