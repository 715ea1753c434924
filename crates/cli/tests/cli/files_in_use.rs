//! Saving and exporting while another program reads the file, which on Windows keeps it from being replaced.

use std::fs::File;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Folder, THROW};

/// Each command, and a file that it replaces.
const WRITERS: [(&str, &str); 2] =
    [("new fire -o a.json --force", "a.json"), ("export a.json --to bundle -o out", "out/a.json")];

/// Opens a file as C's `fopen` does.
fn read_as_others_do(folder: &Folder, name: &str) -> File {
    let mut options = File::options();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1 | 2);
    options.read(true).open(folder.path(name)).expect("the file is there")
}

fn has_draft(folder: &Folder, name: &str) -> bool {
    let mut entries = fs::read_dir(folder.path(name).with_file_name("")).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().starts_with(".sparkloom-"))
}

#[test]
fn a_file_that_is_being_read_is_replaced_once_the_reader_lets_go() {
    for (line, name) in WRITERS {
        let folder = Folder::with(&[("a.json", THROW), ("out/a.json", THROW)]);
        let reader = read_as_others_do(&folder, name);
        let mut writer = folder.command(line).spawn().unwrap();
        while !has_draft(&folder, name) && writer.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        thread::sleep(Duration::from_millis(300));
        drop(reader);
        assert!(writer.wait().unwrap().success(), "{line}");
        assert_ne!(folder.read(name), THROW.as_bytes(), "{line}");
    }
}

#[cfg(windows)]
#[test]
fn a_file_that_stays_open_is_left_whole_and_the_cause_is_named() {
    for (line, name) in WRITERS {
        let folder = Folder::with(&[("a.json", THROW), ("out/a.json", THROW)]);
        let _reader = read_as_others_do(&folder, name);
        folder.run(line).assert_fails(1, "another program has the file open");
        assert_eq!(folder.read(name), THROW.as_bytes(), "{line}");
        assert!(!has_draft(&folder, name), "{line}");
    }
}
