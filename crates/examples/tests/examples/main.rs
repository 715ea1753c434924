//! Runs each example under Xvfb, and looks at its window.
//!
//! Every step waits for a picture that lasts or keeps coming back, so a slow machine only takes longer.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod desktop;
mod manual;
mod samples;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use desktop::{Desktop, root, run, save_for_manual};
use image::RgbImage;

type Area = [Range<u32>; 2];

const WINDOW: [u32; 2] = [800, 600];
const SDL_WINDOW: [u32; 2] = [640, 480];
const ALL: Area = [0..800, 0..600];

/// Green dots that show only if the game raises the throttle, which starts at 0.
const GREEN_EXHAUST: &str = r##"{
  "version": 1,
  "inputs": [{ "name": "throttle", "type": "number", "value": 0, "scales": ["alpha"] }],
  "emitters": [{ "emission": { "rate": 60 }, "life": 1, "speed": 40, "size": 60, "color": "#00ff00" }]
}"##;

fn count(picture: &RgbImage, [xs, ys]: Area, is_wanted: fn([u8; 3]) -> bool) -> usize {
    picture
        .enumerate_pixels()
        .filter(|(x, y, pixel)| xs.contains(x) && ys.contains(y) && is_wanted(pixel.0))
        .count()
}

fn is_fiery([r, g, b]: [u8; 3]) -> bool {
    r > 200 && g > 70 && b < 130
}

fn is_green([r, g, b]: [u8; 3]) -> bool {
    g > 180 && r < 90 && b < 130
}

fn is_blue([r, _, b]: [u8; 3]) -> bool {
    b > 180 && r < 130
}

fn is_lit(color: [u8; 3]) -> bool {
    color.iter().any(|&channel| channel > 90)
}

#[test]
fn the_rocket_homes_in_obeys_its_throttle_and_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let effect = |name: &str| folder.path().join("effects").join(name);
    fs::create_dir(effect("")).unwrap();
    for name in ["rocket.json", "explosion.json"] {
        fs::copy(root().join("effects").join(name), effect(name)).unwrap();
    }
    let mut desktop = Desktop::start(Command::new(env!("CARGO_BIN_EXE_rocket")).current_dir(&folder), WINDOW);
    desktop.wait_for("rocket-start", |_, picture| count(picture, ALL, is_fiery) > 200);
    desktop.mouse("mousemove 110 110");
    desktop.wait_for("rocket-strike", |_, picture| count(picture, [40..180, 40..180], is_fiery) > 4000);
    desktop.wait_for("rocket", |_, picture| {
        count(picture, [280..560, 150..420], is_fiery) > 500 && count(picture, ALL, is_green) == 0
    });

    fs::write(effect("rocket.json"), GREEN_EXHAUST).unwrap();
    desktop.wait_for("rocket-reloaded", |_, picture| count(picture, ALL, is_green) > 1000);
    fs::write(effect("rocket.json"), GREEN_EXHAUST.replace("\"life\": 1", "\"life\": true")).unwrap();
    desktop.wait_for("rocket-broken", |desktop, picture| {
        desktop.stderr().contains("rocket.json:4:") && count(picture, ALL, is_green) > 1000
    });
}

#[test]
fn macroquad_shows_torches_fireworks_and_a_comet_round_the_mouse() {
    let mut desktop =
        Desktop::start(Command::new(env!("CARGO_BIN_EXE_fireworks")).current_dir(root()), WINDOW);
    let torches = |picture: &_| [40..140, 660..760].map(|xs| count(picture, [xs, 400..560], is_fiery) > 300);
    desktop.wait_for("fireworks-start", |_, picture| torches(picture) == [true; 2]);
    desktop.mouse("mousemove 730 70");
    desktop.wait_for("fireworks", |_, picture| {
        count(picture, [670..800, 20..120], is_blue) > 200
            && count(picture, [220..600, 0..380], is_lit) > 2500
    });
}

#[test]
fn coins_are_born_bounce_and_are_cashed() {
    let mut desktop = Desktop::start(Command::new(env!("CARGO_BIN_EXE_coins")).current_dir(root()), WINDOW);
    desktop.wait_for("coins-start", |_, picture| count(picture, ALL, is_fiery) > 1000);
    desktop.mouse("mousemove 420 300");
    desktop.wait_for("coins", |_, picture| {
        let (coins, purse) = (count(picture, ALL, is_fiery), count(picture, [0..200, 0..80], is_green));
        let rings = [[0..800, 470..560], [340..500, 220..380]].map(|area| count(picture, area, is_blue) > 50);
        coins > 2000 && purse > 100 && rings == [true; 2]
    });
}

/// A shell in a mock checkout, whose C library is the one that cargo has put beside this test.
fn shell(script: &str, folder: &Path) -> Command {
    manual::shell(script, &root(), env::current_exe().unwrap().parent().unwrap(), folder)
}

/// Builds a C example by the manual's commands, the last of which would run it.
fn build_c_example(name: &str, folder: &Path) -> PathBuf {
    let (page, program) = (samples::page("c.md"), format!("target/{name}"));
    let commands = manual::samples(&page, "sh").find_map(|sample| sample.trim_end().strip_suffix(&program));
    run(&mut shell(commands.unwrap(), folder));
    folder.join("sparkloom").join(program)
}

/// Leads the fires to the left, and sets off explosions until one is seen below them, where fire never goes.
fn play_with_fire(name: &str, command: &mut Command) -> String {
    let mut desktop = Desktop::start(command.current_dir(root()), SDL_WINDOW);
    desktop.wait_for(&format!("{name}-start"), |_, picture| count(picture, ALL, is_fiery) > 2000);
    desktop.mouse("mousemove 200 220");
    desktop.wait_for(&format!("{name}-fires"), |_, picture| {
        count(picture, [40..260, 60..240], is_fiery) > 2000
            && count(picture, [0..640, 260..480], is_fiery) == 0
    });
    desktop.mouse("mousemove 420 240");
    let looks = std::cell::Cell::new(0);
    desktop.wait_for(name, |desktop, picture| {
        if looks.replace(looks.get() + 1) % 8 == 0 {
            desktop.mouse("click 1");
        }
        count(picture, [300..540, 280..380], is_fiery) > 600
    });
    assert!(desktop.interrupt().success(), "{}", desktop.stderr());
    desktop.stderr()
}

#[test]
fn in_sdl_fires_follow_the_mouse_and_a_click_explodes() {
    let folder = tempfile::tempdir().unwrap();
    play_with_fire("sdl", &mut Command::new(build_c_example("sdl", folder.path())));
}

#[test]
fn in_opengl_a_fire_follows_the_mouse_and_a_click_explodes_as_pictured() {
    let folder = tempfile::tempdir().unwrap();
    let log = play_with_fire("opengl", &mut Command::new(build_c_example("opengl", folder.path())));
    assert!(!log.contains("shader failed"), "{log}");
    save_for_manual("opengl");
}

#[test]
fn in_sdl_valgrind_finds_nothing_in_our_library() {
    let folder = tempfile::tempdir().unwrap();
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--leak-check=full", "--num-callers=80", "--error-markers=BEGIN,END"]);
    // SDL's own drawing, since a GL driver compiles code as it runs and takes minutes under valgrind.
    valgrind.env("SDL_RENDER_DRIVER", "software").env("SDL_FRAMEBUFFER_ACCELERATION", "0");
    let log = play_with_fire("sdl-valgrind", valgrind.arg(build_c_example("sdl", folder.path())));
    assert!(log.contains("ERROR SUMMARY"), "{log}");
    let reports = log.split("BEGIN").skip(1).filter_map(|rest| rest.split("END").next());
    let ours: Vec<_> = reports.filter(|report| report.contains("sparkloom")).collect();
    assert!(ours.is_empty(), "{}", ours.concat());
}
