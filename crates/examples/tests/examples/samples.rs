//! The manual's C samples, the games of its guide to native code, and its picture of LÖVE.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::desktop::{Desktop, root, run, save_for_manual};
use crate::{count, is_fiery, is_lit, manual, shell};

const GUIDE_WINDOW: [u32; 2] = [480, 320];

pub(crate) fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap()
}

/// Follows one part of the guide, all but the last command, and gives that command: the one that starts the game.
fn prepare_game(heading: &str, folder: &Path) -> Command {
    let script = manual::script(&page("guides/native.md"), heading);
    let (steps, start) = script.trim_end().rsplit_once('\n').unwrap();
    run(shell(steps, folder).env("CARGO_NET_OFFLINE", "true"));
    let mut game = Command::new("sh");
    game.arg("-c").arg(format!("exec {start}")).current_dir(folder.join("my-game"));
    // Cargo puts the C library on this path, where a game would find it even if the guide did not copy it.
    game.env_remove("LD_LIBRARY_PATH").env("XDG_DATA_HOME", folder);
    game
}

/// Waits for a fire that has grown tall, where the guide spawns it.
fn see_fire(name: &str, game: &mut Command) {
    Desktop::start(game, GUIDE_WINDOW).wait_for(name, |_, picture| {
        count(picture, [180..300, 200..280], is_fiery) > 2500
            && count(picture, [180..300, 0..160], is_fiery) > 100
    });
    save_for_manual(name);
}

#[test]
fn the_guides_rust_game_shows_a_fire_as_pictured() {
    let folder = tempfile::tempdir().unwrap();
    let cargo_run = prepare_game("Rust", folder.path());
    // That command would build every dependency again, so the same sources are built as a program of this crate.
    let mut game = Command::new(env!("CARGO_BIN_EXE_guide"));
    see_fire("native-rust", game.current_dir(cargo_run.get_current_dir().unwrap()));
}

#[test]
fn the_guides_c_game_shows_a_fire_as_pictured() {
    let folder = tempfile::tempdir().unwrap();
    see_fire("native-c", &mut prepare_game("C", folder.path()));
}

#[test]
fn the_guides_love_game_shows_a_fire_as_pictured() {
    let folder = tempfile::tempdir().unwrap();
    see_fire("native-love", &mut prepare_game("LÖVE", folder.path()));
}

#[test]
fn love_shows_four_presets_as_pictured() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = prepare_game("LÖVE", folder.path());
    let parts = ["crates/capi/love/tests/presets/.", "effects"].map(|part| root().join(part));
    run(Command::new("cp").arg("-R").args(parts).arg(game.get_current_dir().unwrap()));
    Desktop::start(&mut game, [800, 300]).wait_for("love", |_, picture| {
        (0..800).step_by(200).all(|left| count(picture, [left..left + 200, 0..300], is_lit) > 4000)
    });
    save_for_manual("love");
}

#[test]
fn the_c_pages_samples_compile() {
    let (folder, page) = (tempfile::tempdir().unwrap(), page("c.md"));
    let files: Vec<_> = (manual::samples(&page, "c").enumerate())
        .map(|(index, sample)| {
            let file = folder.path().join(format!("sample-{}.c", index + 1));
            fs::write(&file, sample).unwrap();
            file
        })
        .collect();
    // With no file, the compiler fails.
    run(Command::new("cc")
        .args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-I../capi/include"])
        .args(files));
}
