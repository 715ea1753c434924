//! A document and its file: opening, saving, and following changes made by other programs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sparkloom_core::files::{read_limited, write_atomically};
use sparkloom_core::param::Record;
use sparkloom_core::{Effect, Problem, limits};

use super::history::History;
use super::snapshot::Snapshot;
use super::{Command, Document, Part, paths};

pub(super) struct Disk {
    pub(super) path: PathBuf,
    /// The bytes that were last read or written; `None` if there were none to read.
    seen: Option<Vec<u8>>,
    has_comments: bool,
    /// What the reader noticed, such as unknown keys.
    notes: Vec<Problem>,
    problem: Option<DiskProblem>,
}

/// A way in which the file and the document have parted.
pub(crate) enum DiskProblem {
    /// The file cannot be read. The last good effect stays.
    Broken(Problem),
    /// The file now holds this effect, and the document has edits of its own.
    Conflict(Box<Effect>),
    Deleted,
}

/// What saving would destroy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SaveRisk {
    ChangedOnDisk,
    Unreadable,
    DropsComments,
}

impl Disk {
    fn unread(path: &Path) -> Self {
        Self { path: paths::resolve(path), seen: None, has_comments: false, notes: Vec::new(), problem: None }
    }
}

impl Document {
    /// Opens a file. A broken one gives an empty effect and [`DiskProblem::Broken`], and loads once mended.
    pub(crate) fn open(path: &Path) -> Self {
        let mut document = Self { disk: Some(Disk::unread(path)), ..Self::new(Effect::default()) };
        document.sync();
        document.history = History::default();
        document
    }

    /// Takes up edits to `base` that were never saved. If the file has moved on since, that is a conflict.
    pub(super) fn resume(path: Option<&Path>, base: Effect, edited: Effect) -> Self {
        let mut document = Self { disk: path.map(Disk::unread), ..Self::new(base) };
        document.apply(Command::Replace("recovered edits".to_owned(), Box::new(edited)));
        document.sync();
        document.refresh();
        document
    }

    /// The folder that image paths are relative to; empty while it is untitled.
    pub(crate) fn folder(&self) -> &Path {
        self.path().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(crate) fn disk_problem(&self) -> Option<&DiskProblem> {
        self.disk.as_ref()?.problem.as_ref()
    }

    /// What the reader noticed about the file, beyond the effect's own warnings.
    pub(crate) fn file_notes(&self) -> &[Problem] {
        self.disk.as_ref().map_or(&[], |disk| &disk.notes)
    }

    pub(crate) fn dismiss_file_notes(&mut self) {
        self.disk.iter_mut().for_each(|disk| disk.notes.clear());
    }

    /// Looks at the file again; true if that reloaded the effect. Edits are never overwritten.
    pub(crate) fn sync(&mut self) -> bool {
        let Some(disk) = &mut self.disk else { return false };
        let bytes = read_limited(&disk.path, limits::FILE_BYTES as u64);
        if bytes.is_ok() && bytes.as_ref().ok() == disk.seen.as_ref() {
            return false;
        }
        disk.seen = bytes.as_ref().ok().cloned();
        let loaded = match bytes.and_then(Effect::from_json) {
            Ok(loaded) => loaded,
            Err(problem) => {
                disk.problem = Some(if disk.path.exists() {
                    DiskProblem::Broken(problem)
                } else {
                    DiskProblem::Deleted
                });
                return false;
            }
        };
        let own = loaded.effect.check().unwrap_or_default();
        let is_own = |note: &Problem| own.iter().any(|warning| warning.message == note.message);
        disk.notes = loaded.warnings.into_iter().filter(|note| !is_own(note)).collect();
        disk.has_comments = loaded.has_comments;
        disk.problem = None;
        if loaded.effect == *self.base {
            return false;
        }
        let is_safe = self.effect == self.base || loaded.effect == *self.effect;
        disk.problem = Some(DiskProblem::Conflict(Box::new(loaded.effect)));
        if is_safe {
            self.settle_conflict(true);
        }
        is_safe
    }

    /// Ends a conflict: by reloading, which is one undo step, or by keeping the edits.
    pub(crate) fn settle_conflict(&mut self, reload: bool) {
        let is_conflict = |problem: &mut DiskProblem| matches!(problem, DiskProblem::Conflict(_));
        let problem = self.disk.as_mut().and_then(|disk| disk.problem.take_if(is_conflict));
        let Some(DiskProblem::Conflict(theirs)) = problem else { return };
        self.base = Arc::new(Effect::clone(&theirs));
        if reload {
            let was_empty = self.effect().emitters.is_empty();
            self.end_gesture();
            // A lock holds against the user's own edits, and not against the file.
            let locked = std::mem::take(&mut self.locked);
            self.apply(Command::Replace("reload".to_owned(), theirs));
            self.locked = locked;
            if was_empty {
                self.select(Part::first_of(self.effect()));
            }
        }
    }

    /// Looks at the file, and says what saving over it would destroy.
    pub(crate) fn save_risk(&mut self) -> Option<SaveRisk> {
        self.sync();
        let disk = self.disk.as_ref()?;
        match disk.problem {
            Some(DiskProblem::Broken(_)) => Some(SaveRisk::Unreadable),
            Some(DiskProblem::Conflict(_)) => Some(SaveRisk::ChangedOnDisk),
            Some(DiskProblem::Deleted) => None,
            None => disk.has_comments.then_some(SaveRisk::DropsComments),
        }
    }

    /// Writes the effect to `path`, which becomes its file. After a failure nothing has changed.
    pub(crate) fn save_as(&mut self, path: &Path) -> io::Result<()> {
        let mut disk = Disk::unread(path);
        let (from, to) = (self.folder().to_owned(), disk.path.parent().unwrap_or(&disk.path).to_owned());
        let rebase = |record: &mut dyn Record| paths::rebase(record, &from, &to);
        let mut effect = self.shared_effect();
        if from != to {
            rebase(Arc::<Effect>::make_mut(&mut effect));
        }
        let bytes = effect.to_json().into_bytes();
        if self.path() == Some(&disk.path) {
            // Its folder may have been deleted with it.
            std::fs::create_dir_all(&to)?;
        }
        write_atomically(&disk.path, &bytes)?;
        disk.seen = Some(bytes);
        self.disk = Some(disk);
        self.base = Arc::clone(&effect);
        self.effect = effect;
        if from != to {
            Snapshot::change_all(self.history.snapshots_mut().chain([&mut self.now]), &rebase);
            self.refresh();
        }
        Ok(())
    }
}
