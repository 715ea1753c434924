//! Image and model paths, which are relative to an effect's file. An untitled effect has the empty path for
//! its folder, and its paths are absolute.

use std::path::{Component, Path, PathBuf, is_separator};

use sparkloom_core::model::for_each_path;
use sparkloom_core::param::Record;

/// The last part of a path, for showing.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// One spelling for a path: absolute, with `..` and the links in its folders resolved.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut resolved = PathBuf::new();
    for part in absolute.components() {
        if resolved.is_symlink() {
            // On Windows the standard library would give a `\\?\` path, which shares no start with any other.
            resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
        }
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    resolved
}

/// Whether two paths lead to one file.
pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| resolve(path));
    real(a) == real(b)
}

/// How an effect in `folder` refers to `file`.
pub(crate) fn reference(file: &Path, folder: &Path) -> String {
    let file = resolve(file);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let ups = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = ups.take_while(|_| shared > 0).chain(file.components().skip(shared)).collect();
    path.to_string_lossy().replace('\\', "/")
}

/// Rewrites image and model paths so that they lead to the same files from another folder.
pub(crate) fn rebase(record: &mut dyn Record, from: &Path, to: &Path) {
    for_each_path(record, |path| *path = reference(&from.join(&*path), to));
}

/// What is in a folder, in order of name; nothing if it cannot be read.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// A path as people type or paste it: perhaps in quotes, and perhaps from `~`.
pub(crate) fn typed(text: &str) -> PathBuf {
    let text = unquoted(text);
    match after_home(text).or((text == "~").then_some("")).zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}

pub(crate) fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// What follows `~/`.
pub(crate) fn after_home(text: &str) -> Option<&str> {
    text.strip_prefix('~')?.strip_prefix(is_separator)
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
