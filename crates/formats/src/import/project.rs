//! The Godot or Unity project that a source is in. Nothing outside it is ever read.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use sparkloom_core::files;
use walkdir::{DirEntry, WalkDir};

use super::text;
use crate::error::{Fault, Parsed, fault};

/// Bytes in a scene, a prefab or a text file that one names. Unity takes 115 KB for each particle system.
pub(crate) const SCENE_BYTES: u64 = 32 << 20;
/// Files and folders that are indexed.
const MAX_ENTRIES: usize = 1_000_000;
/// An id is within this many bytes of the start of the file that declares it.
const HEAD_BYTES: u64 = 512;

/// The projects that have been met, so that each is indexed once however many of its files are imported.
#[derive(Default)]
pub(crate) struct Projects(BTreeMap<PathBuf, Rc<Project>>);

impl Projects {
    pub(crate) fn at(&mut self, root: &Path) -> Rc<Project> {
        let new = || Rc::new(Project { root: root.to_owned(), index: OnceCell::new() });
        Rc::clone(self.0.entry(root.to_owned()).or_insert_with(new))
    }
}

pub(crate) struct Project {
    /// With no links in it.
    pub(crate) root: PathBuf,
    index: OnceCell<Index>,
}

#[derive(Default)]
struct Index {
    /// By Unity's GUID, or by Godot's `uid://…`.
    by_id: BTreeMap<String, PathBuf>,
    /// By file name, in lower case.
    by_name: BTreeMap<String, Vec<PathBuf>>,
}

impl Project {
    /// The real path of a file, if that is inside the project.
    pub(crate) fn locate(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(self.root.join(path))
            .ok()
            .filter(|real| real.starts_with(&self.root) && real.is_file())
    }

    pub(crate) fn read(&self, path: &Path, limit: u64) -> Parsed<Vec<u8>> {
        let Some(real) = self.locate(path) else { fault!("{:?} is not in the project", name_of(path)) };
        files::read_limited(&real, limit)
            .map_err(|problem| Fault(format!("{:?}: {}", name_of(path), problem.message)))
    }

    pub(crate) fn read_text(&self, path: &Path) -> Parsed<String> {
        Ok(text::decode(&self.read(path, SCENE_BYTES)?).0)
    }

    pub(crate) fn with_id(&self, id: &str) -> Option<&Path> {
        self.index().by_id.get(id).map(PathBuf::as_path)
    }

    /// The file whose path ends most like this one, in any letter case. The names must agree.
    pub(crate) fn most_like(&self, path: &Path) -> Option<&Path> {
        let likeness = |other: &&PathBuf| {
            other.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        let named = self.index().by_name.get(&name_of(path).to_lowercase())?;
        named.iter().rev().max_by_key(likeness).map(PathBuf::as_path)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            let entries = project_entries(&self.root).flatten().take(MAX_ENTRIES);
            for path in entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path) {
                if let Some((id, owner)) = declared_id(&path) {
                    index.by_id.entry(id).or_insert(owner);
                }
                index.by_name.entry(name_of(&path).to_lowercase()).or_default().push(path);
            }
            index
        })
    }
}

/// All that is under a folder, in order, but for what is hidden, an editor's temporary files and a Unity project's caches.
/// Links to folders are not followed.
pub fn project_entries(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_cache =
            ["Library", "Temp"].contains(&&*name) && entry.path().with_file_name("ProjectSettings").is_dir();
        !name.starts_with('.') && entry.path().extension().is_none_or(|own| own != "tmp") && !is_cache
    };
    WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted)
}

/// The id that a file declares, and the file that has that id: itself, or the one that it describes.
fn declared_id(path: &Path) -> Option<(String, PathBuf)> {
    let extension = path.extension()?.to_str()?;
    let (before, owner) = match extension {
        "meta" => ("guid: ", path.with_extension("")),
        "import" => ("uid=\"", path.with_extension("")),
        "tres" | "tscn" => ("uid=\"", path.to_owned()),
        _ => return None,
    };
    let mut head = Vec::new();
    File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let head = text::decode(&head).0;
    // The lines after a scene's first have the ids of other files.
    let own = if owner == path { head.lines().next()? } else { &head };
    let id = own.split_once(before)?.1.split(['"', '\n']).next()?;
    Some((id.trim().to_owned(), owner))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().chars().take(255).collect()
}

/// The real path of the folder that a file is in.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = file.parent().unwrap_or(&file);
    fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
}
