//! Running a test in a process of its own, which it is free to cripple.

use std::process::{Command, Output};

use tempfile::TempDir;

const MARK: &str = "SPARKLOOM_TEST_APART";

/// Runs the calling test again behind a `wrapper` command, with a new folder for its home and its temporary
/// files. Gives how that went, and the folder; in that other process it gives nothing.
pub(crate) fn run_apart(wrapper: &[&str]) -> Option<(Output, TempDir)> {
    if std::env::var_os(MARK).is_some() {
        return None;
    }
    let (folder, program) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let words: Vec<_> = wrapper.iter().map(AsRef::as_ref).chain([program.as_os_str()]).collect();
    let output = Command::new(words[0])
        .args(&words[1..])
        .args(["--exact", "--nocapture", std::thread::current().name().unwrap()])
        .envs(["HOME", "USERPROFILE", "TMPDIR", MARK].map(|name| (name, folder.path())))
        .current_dir(folder.path())
        .output();
    Some((output.unwrap(), folder))
}

/// True once the calling test has passed in another process, and false in that process.
pub(crate) fn passes_apart(wrapper: &[&str]) -> bool {
    let Some((output, _)) = run_apart(wrapper) else { return false };
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    assert!(output.status.success() && said.contains(" 1 passed"), "{}\n{said}", output.status);
    true
}
