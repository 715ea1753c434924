//! The Lua module in real LÖVE. Its tests are in `love/tests`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use crate::{libraries, run};

const LIBRARY: &str = "libsparkloom_capi.so";

/// A folder whose `game` has the tests and the module, but not the library.
fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let parts = ["love/tests/.", "love/sparkloom", "../render/conformance", "../../effects"];
    let manual = ["../../docs/guides/native.md", "../../docs/love.md", "../../effects/fire.json"];
    fs::create_dir(folder.path().join("game")).unwrap();
    run(Command::new("cp").arg("-R").args(parts).args(manual).arg(folder.path().join("game")));
    folder
}

fn love(folder: &Path, game: &str) -> Output {
    // Two that start together would choose the same screen.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = Command::new("xvfb-run");
    command
        .args(["-a", "--auth-file=./xauthority", "love", game])
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder)
        .env("XDG_RUNTIME_DIR", folder);
    // Cargo puts the library on this path.
    command.env_remove("LD_LIBRARY_PATH").output().expect("LÖVE is installed; `cargo xtask test` does that")
}

fn log(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

#[test]
fn the_modules_tests_pass_in_a_packed_game() {
    let folder = project();
    let game = folder.path().join("game");
    fs::copy(libraries().join(LIBRARY), game.join("sparkloom").join(LIBRARY)).unwrap();
    run(Command::new("zip").args(["-0", "-q", "-r", "../packed.love", "."]).current_dir(&game));
    fs::remove_dir_all(game).unwrap();
    let output = love(folder.path(), "packed.love");
    assert!(output.status.success(), "{}", log(&output));
}

#[test]
fn a_library_that_is_missing_broken_or_old_is_named_in_an_error() {
    let folder = project();
    let beside_game = folder.path().join(LIBRARY);
    let assert_refused = |words: &str| {
        let output = love(folder.path(), "game");
        assert!(output.status.code() == Some(1) && log(&output).contains(words), "{}", log(&output));
    };
    assert_refused("cannot load libsparkloom_capi.so; put it in the folder sparkloom");
    fs::write(&beside_game, "This is not a library.").unwrap();
    assert_refused("cannot load libsparkloom_capi.so");
    for source in
        ["int sparkloom_status(void) { return 0; }", "int sparkloom_interface_version(void) { return 1; }"]
    {
        fs::write(folder.path().join("old.c"), source).unwrap();
        run(Command::new("cc").args(["-shared", "-fPIC", "old.c", "-o", LIBRARY]).current_dir(&folder));
        assert_refused("libsparkloom_capi.so is older than this module");
    }
}
