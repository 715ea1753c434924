//! Files that are written out of sight, and then put in place all together or not at all.
//!
//! No system renames several files in one step. So a process that is killed among the final renames leaves some
//! files new and some old, though each is whole.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use sparkloom_core::files::{FolderLock, follow_links, permissions_to_keep, rename};
use tempfile::TempDir;

use crate::error::{ExportError, Result, writing};

/// What the hidden folders' names begin with.
const HIDDEN: &str = ".sparkloom-";

/// One export's files, waiting in a hidden folder inside the output folder, and so on its disk.
pub(crate) struct Staging {
    // Dropped first, as it must go before the folders around it can.
    hidden: HiddenFolder,
    made: MadeFolders,
    folder: PathBuf,
    names: Vec<String>,
    /// In lower case, since many file systems take `Fire` and `fire` for one name.
    taken: BTreeSet<String>,
}

impl Staging {
    pub(crate) fn new(folder: &Path) -> Result<Self> {
        let mut made = MadeFolders::default();
        made.make(folder).map_err(writing(folder))?;
        Ok(Self {
            hidden: HiddenFolder::new(folder).map_err(writing(folder))?,
            made,
            folder: folder.to_owned(),
            names: Vec::new(),
            taken: BTreeSet::new(),
        })
    }

    /// Stages a whole file. `name` is relative to the output folder, and cannot leave it.
    pub(crate) fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.create(name)?;
        file.write_all(bytes).and_then(|()| file.flush()).map_err(writing(&self.destination(name)))
    }

    /// Stages a file that is written bit by bit. The caller must flush it.
    pub(crate) fn create(&mut self, name: &str) -> Result<BufWriter<File>> {
        let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if name.is_empty() || !stays_inside {
            return Err(ExportError::Refused(format!("{name:?} is not a name inside the output folder")));
        }
        if !self.taken.insert(name.to_lowercase()) {
            return Err(ExportError::Clash(self.destination(name)));
        }
        let file = File::create_new(self.hidden.draft(self.names.len()))
            .map_err(writing(&self.destination(name)))?;
        self.names.push(name.to_owned());
        Ok(BufWriter::new(file))
    }

    /// A nameless file for working data, on the output's disk: the usual place for those may be memory.
    pub(crate) fn scratch(&self) -> io::Result<File> {
        tempfile::tempfile_in(self.hidden.folder.path())
    }

    /// Where a staged file will be.
    pub(crate) fn destination(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Where each staged file will be.
    pub(crate) fn destinations(&self) -> Vec<PathBuf> {
        self.names.iter().map(|name| self.destination(name)).collect()
    }

    /// Puts every file in place. If one cannot be, those before it are taken back.
    ///
    /// As in saving, an older output's link is followed and its permissions are kept.
    pub(crate) fn commit(mut self) -> Result<()> {
        let destinations = self.destinations();
        let mut beside_links = BTreeMap::new();
        let (mut placements, mut targets) = (Vec::new(), BTreeSet::new());
        for (index, path) in destinations.iter().enumerate() {
            let placement = self.prepare(index, path, &mut beside_links).map_err(writing(path))?;
            if !targets.insert(placement.target.clone()) {
                return Err(ExportError::Clash(placement.target));
            }
            placements.push(placement);
        }
        for (index, placement) in placements.iter().enumerate() {
            if let Err(error) = rename(&placement.draft, &placement.target) {
                placements[..index].iter().for_each(Placement::take_back);
                return Err(writing(&destinations[index])(error));
            }
        }
        self.made.0.clear();
        Ok(())
    }

    /// Does all that can fail before any older file is touched.
    fn prepare(
        &mut self,
        index: usize,
        path: &Path,
        beside_links: &mut BTreeMap<PathBuf, HiddenFolder>,
    ) -> io::Result<Placement> {
        self.made.make(path.parent().unwrap_or(path))?;
        let target = follow_links(path)?;
        let permissions = permissions_to_keep(&target)?;
        let folder = fs::canonicalize(target.with_file_name("."))?;
        let mut hidden = &self.hidden;
        if path.is_symlink() {
            // A link may lead to another disk, which no rename reaches.
            hidden = match beside_links.entry(folder.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(HiddenFolder::new(&folder)?),
            };
            fs::copy(self.hidden.draft(index), hidden.draft(index))?;
        }
        let target = folder.join(target.file_name().unwrap_or_default());
        let draft = File::options().write(true).open(hidden.draft(index))?;
        let mut backup = None;
        if let Some(permissions) = permissions {
            draft.set_permissions(permissions)?;
            // The older file keeps its name too, so that at no moment is there none.
            let backup = backup.insert(hidden.backup(index));
            // On Windows, a link to a file that another program has open could not be removed again.
            if cfg!(windows) || fs::hard_link(&target, &backup).is_err() {
                fs::copy(&target, &backup)?;
            }
        }
        draft.sync_all()?;
        Ok(Placement { draft: hidden.draft(index), backup, target })
    }
}

/// A file that is ready to be renamed into place.
struct Placement {
    draft: PathBuf,
    /// The file that it replaces, if there is one.
    backup: Option<PathBuf>,
    target: PathBuf,
}

impl Placement {
    fn take_back(&self) {
        // The first failure is the one to report, and nothing more can be done about a second.
        let _ = match &self.backup {
            Some(backup) => rename(backup, &self.target),
            None => fs::remove_file(&self.target),
        };
    }
}

/// Holds drafts and backups, and is removed with them when it is dropped.
struct HiddenFolder {
    /// Dropped first. Where files cannot be locked there is none, and the folder is never swept.
    _lock: Option<FolderLock>,
    folder: TempDir,
}

impl HiddenFolder {
    fn new(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        // The library's own message would name the hidden folder.
        let folder =
            tempfile::Builder::new().prefix(HIDDEN).tempdir_in(parent).map_err(|error| error.kind())?;
        Ok(Self { _lock: FolderLock::new(folder.path()).ok(), folder })
    }

    fn draft(&self, index: usize) -> PathBuf {
        self.folder.path().join(format!("new-{index}"))
    }

    fn backup(&self, index: usize) -> PathBuf {
        self.folder.path().join(format!("old-{index}"))
    }
}

/// Removes the hidden folders of exports that were killed.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(HIDDEN)
            && FolderLock::take_over(&entry.path()).is_some()
        {
            // Litter that cannot be removed is no reason to fail.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Folders made for an export, outermost first. They are removed again unless the list is cleared.
#[derive(Default)]
struct MadeFolders(Vec<PathBuf>);

impl MadeFolders {
    fn make(&mut self, folder: &Path) -> io::Result<()> {
        if folder.is_file() {
            return Err(io::Error::other("it is a file, not a folder"));
        }
        let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        self.0.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            // Fails, rightly, where something else has been put there since.
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_placed_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old.png"), "old").unwrap();
        let mut staging = Staging::new(folder.path()).unwrap();
        // The third passes every check, but the fourth then makes a folder of its name.
        for name in ["old.png", "new.png", "both", "both/inner.png"] {
            staging.write(name, b"new").unwrap();
        }
        assert!(matches!(staging.commit(), Err(ExportError::Write { path, .. }) if path.ends_with("both")));
        assert_eq!(fs::read(folder.path().join("old.png")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn an_export_does_not_sweep_away_one_that_is_under_way() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = Staging::new(folder.path()).unwrap();
        first.write("a.png", b"a").unwrap();
        Staging::new(folder.path()).unwrap().commit().unwrap();
        first.commit().unwrap();
        assert_eq!(fs::read(folder.path().join("a.png")).unwrap(), b"a");
    }

    #[test]
    fn names_stay_inside_the_folder_and_differ_in_more_than_case() {
        let folder = tempfile::tempdir().unwrap();
        let mut staging = Staging::new(&folder.path().join("a/b")).unwrap();
        for name in ["../up.png", "/root.png", "in/../../up.png", ""] {
            assert!(matches!(staging.write(name, b""), Err(ExportError::Refused(_))), "{name}");
        }
        staging.write("Fire.png", b"").unwrap();
        assert!(matches!(staging.write("fire.png", b""), Err(ExportError::Clash(_))));
        drop(staging);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
