//! An effect's files, read through Godot's file system so that a pack serves as a folder does.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ProjectSettings};
use godot::prelude::*;
use sparkloom_core::assets::GivenFiles;
use sparkloom_core::{Problem, limits};

/// An effect's file, and all that it needs.
pub(crate) struct Files {
    pub(crate) given: GivenFiles,
    /// As Godot spells them. They need not exist.
    pub(crate) paths: Vec<String>,
    /// As they were just before they were read.
    pub(crate) stamps: Stamps,
}

impl Files {
    pub(crate) fn read(effect: &str) -> Self {
        let mut files = Self { given: GivenFiles::default(), paths: Vec::new(), stamps: Stamps::default() };
        while let Some(wanted) = files.given.next_wanted(effect).map(str::to_owned) {
            // Core takes the two slashes of `res://` for one.
            let is_godots = ["res:/", "user:/"].iter().any(|root| wanted.starts_with(root));
            let path = if is_godots { wanted.replacen(":/", "://", 1) } else { wanted.clone() };
            files.stamps.add(&path);
            match read(&path) {
                Ok(bytes) => files.given.give(&wanted, bytes.as_ref().map(PackedByteArray::as_slice)),
                Err(problem) => files.given.give_failure(&wanted, &problem.message),
            }
            files.paths.push(path);
        }
        files
    }
}

/// `None` if there is no such file.
pub(crate) fn read(path: &str) -> Result<Option<PackedByteArray>, Problem> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let reason = format!("it cannot be opened: {:?}", FileAccess::get_open_error());
        return if FileAccess::file_exists(path) { Err(Problem::general(reason)) } else { Ok(None) };
    };
    let length = file.get_length();
    if length > limits::IMAGE_BYTES {
        return Err(Problem::file_too_large(limits::IMAGE_BYTES));
    }
    Ok(Some(file.get_buffer(length as i64)))
}

/// When some files were last written, and their lengths. Godot's own times are in whole seconds, and would miss a second save.
#[derive(Default)]
pub(crate) struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Stamps {
    fn add(&mut self, path: &str) {
        let file = PathBuf::from(ProjectSettings::singleton().globalize_path(path).to_string());
        let stamp = stamp(&file);
        self.0.push((file, stamp));
    }

    pub(crate) fn has_changed(&self) -> bool {
        self.0.iter().any(|(file, known)| stamp(file) != *known)
    }
}

fn stamp(file: &PathBuf) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
