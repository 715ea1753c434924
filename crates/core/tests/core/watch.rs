//! The file watcher. The editor's tests put it through every way of saving.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use sparkloom_core::watch::Watcher;

fn watching(paths: &[PathBuf]) -> (Watcher, Receiver<()>) {
    let (sender, wakes) = mpsc::channel();
    let mut watcher = Watcher::new(move || _ = sender.send(())).unwrap();
    watcher.watch(paths.to_vec()).unwrap();
    (watcher, wakes)
}

/// The next changes. The bound only keeps a failure from hanging.
fn next(watcher: &mut Watcher, wakes: &Receiver<()>) -> Vec<PathBuf> {
    wakes.recv_timeout(Duration::from_secs(30)).unwrap();
    watcher.changes()
}

#[test]
fn only_a_write_to_a_watched_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let [read, written, other] = ["read", "written", "other"].map(|name| folder.path().join(name));
    fs::write(&read, "old").unwrap();
    let (mut watcher, wakes) = watching(&[read.clone(), written.clone()]);
    fs::read(read).unwrap();
    fs::write(other, "new").unwrap();
    fs::write(&written, "new").unwrap();
    assert_eq!(next(&mut watcher, &wakes), [written]);
}

#[test]
fn a_folder_changes_with_what_is_in_it_and_is_reported_as_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("effects")).unwrap();
    let given = folder.path().join("effects/../effects");
    let (mut watcher, wakes) = watching(std::slice::from_ref(&given));
    fs::write(folder.path().join("effects/fire.json"), "").unwrap();
    assert_eq!(next(&mut watcher, &wakes), [given]);
}
