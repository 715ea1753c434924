//! Autosaves of unsaved documents, kept outside the user's folders and offered back after a crash.
//!
//! Each window holds a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sparkloom_core::Effect;
use sparkloom_core::files::{FolderLock, write_atomically};

use super::Document;
use super::paths::entries;

#[derive(Serialize, Deserialize)]
struct Autosave {
    path: Option<PathBuf>,
    /// The effect that the edits began from, by which a later change to the file is noticed.
    base: String,
    effect: String,
}

/// A window's folder of autosaves, held for as long as this lives.
pub(crate) struct Autosaves {
    folder: PathBuf,
    lock: Option<FolderLock>,
    /// The revision that was last written, by document.
    written: BTreeMap<u64, u64>,
}

impl Autosaves {
    /// Makes a new folder under `root`.
    pub(crate) fn begin(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let folder = tempfile::Builder::new().prefix("window-").tempdir_in(root)?;
        let lock = FolderLock::new(folder.path())?;
        Ok(Self { folder: folder.keep(), lock: Some(lock), written: BTreeMap::new() })
    }

    /// Takes hold of the folders under `root` that no living window holds.
    pub(crate) fn abandoned(root: &Path) -> Vec<Self> {
        let claim = |folder: PathBuf| {
            let lock = FolderLock::take_over(&folder)?;
            Some(Self { folder, lock: Some(lock), written: BTreeMap::new() })
        };
        entries(root).into_iter().filter_map(claim).collect()
    }

    /// The documents that it holds.
    pub(crate) fn documents(&self) -> Vec<Document> {
        let read = |file: &PathBuf| {
            let autosave: Autosave = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
            let [base, effect] = [autosave.base, autosave.effect].map(Effect::from_json);
            Some(Document::resume(autosave.path.as_deref(), base.ok()?.effect, effect.ok()?.effect))
        };
        self.files().iter().filter_map(read).collect()
    }

    /// Whether it holds exactly these documents, each under its own number.
    pub(crate) fn holds(&self, unsaved: &[(u64, &Document)]) -> bool {
        self.written == unsaved.iter().map(|(id, document)| (*id, document.revision())).collect()
    }

    /// False once something has deleted its folder.
    pub(crate) fn exists(&self) -> bool {
        FolderLock::is_in(&self.folder)
    }

    /// Makes it hold exactly these documents. One that cannot be written keeps its older autosave.
    pub(crate) fn hold(&mut self, unsaved: &[(u64, &Document)]) -> io::Result<()> {
        let file = |id: u64| self.folder.join(format!("{id}.json"));
        for (id, _) in self.written.extract_if(.., |id, _| unsaved.iter().all(|(own, _)| own != id)) {
            fs::remove_file(file(id)).ok();
        }
        let mut result = Ok(());
        for (id, document) in unsaved {
            if self.written.get(id) == Some(&document.revision()) {
                continue;
            }
            let autosave = Autosave {
                path: document.path().filter(|path| path.to_str().is_some()).map(Path::to_owned),
                base: document.base.to_json(),
                effect: document.effect().to_json(),
            };
            match write_atomically(&file(*id), &serde_json::to_vec(&autosave)?) {
                Ok(()) => drop(self.written.insert(*id, document.revision())),
                Err(error) => result = Err(error),
            }
        }
        result
    }

    /// Deletes all that it holds.
    pub(crate) fn discard(&mut self) {
        self.written.clear();
        for file in self.files() {
            fs::remove_file(file).ok();
        }
    }

    fn files(&self) -> Vec<PathBuf> {
        let is_autosave = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "json");
        entries(&self.folder).into_iter().filter(is_autosave).collect()
    }
}

impl Drop for Autosaves {
    fn drop(&mut self) {
        if self.files().is_empty() {
            // Windows cannot remove a folder with an open file in it.
            self.lock = None;
            fs::remove_dir_all(&self.folder).ok();
        }
    }
}
