//! `cargo xtask pictures`: remakes the pictures of the manual and the README from the product.
//!
//! Each part draws into a scratch folder, and what it has drawn is then shrunk into `docs/pictures`. A test that has
//! such a picture on its screen saves it in the folder that `SPARKLOOM_PICTURES` names.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{self, cargo};
use crate::{Part, godot, run_parts, system, web};

const FOLDER_VARIABLE: &str = "SPARKLOOM_PICTURES";

const PARTS: [Part; 5] = [
    ("effects", draw_effects),
    ("tests", run_pictured_tests),
    ("godot", godot::pictures),
    ("web", web::pictures),
    ("presets", bake_presets),
];

/// The presets that move in the README.
#[rustfmt::skip]
const MOVING: &[&str] = &[
    "explosion", "fireball", "toon-splash", "portal", "chain-lightning", "campfire",
    "slash", "frost", "toon-explosion", "black-hole", "level-up", "tornado",
];
const PRESET_BAKE: &str = "--to gif --loop --size 132x132 --fps 20 --supersample 2 --background #12141a";
/// The guides' results. Pixel art keeps its own size and frames.
const RESULT_BAKE: &str = "--to gif --fps 20 --size 320x200 --supersample 2 --background #12141a";
const PIXEL_ART_BAKE: &str = "--to gif --scales 4 --background #12141a";

pub(crate) fn pictures(arguments: &[OsString]) -> Result<()> {
    if env::var_os(FOLDER_VARIABLE).is_some() {
        return run_parts(&PARTS, arguments);
    }
    system::install(
        &[system::DRAWING, system::WINDOW, system::EXAMPLES, &["pngquant", "imagemagick"]].concat(),
    )?;
    let scratch = scratch()?;
    shell::clear(&scratch)?;
    fs::create_dir_all(&scratch)?;
    // A program cannot safely set a variable for itself, so the parts run in a second copy of this one.
    shell::run(
        Command::new(env::current_exe()?).arg("pictures").args(arguments).env(FOLDER_VARIABLE, &scratch),
    )?;
    shrink(&scratch, &manual())
}

/// `cargo xtask strip OUT.png FILE...`
pub(crate) fn strip(arguments: &[OsString]) -> Result<()> {
    ensure!(arguments.len() >= 2, "strip takes OUT.png FILE[@TIME,...]...");
    system::install(system::DRAWING)?;
    shell::run(shell::program("--example", "pictures")?.args(arguments))
}

fn scratch() -> Result<PathBuf> {
    Ok(shell::target_dir()?.join("pictures"))
}

fn manual() -> PathBuf {
    shell::root().join("docs/pictures")
}

/// By an example of the render crate, which keeps wgpu out of this program's own build.
fn draw_effects() -> Result<()> {
    shell::run(shell::program("--example", "pictures")?.arg(scratch()?))
}

/// Besides screenshots, these leave the effects that the guides make, and the frames of the README's first picture.
fn run_pictured_tests() -> Result<()> {
    let scratch = scratch()?;
    shell::run(&mut cargo(&["test", "--locked", "--workspace", "--tests", "--", "pictured"]))?;
    for effect in shell::files(&scratch)?.into_iter().filter(|file| has_extension(file, "json")) {
        let is_pixel_art = fs::read_to_string(&effect)?.contains("pixel_art");
        bake(&[effect], if is_pixel_art { PIXEL_ART_BAKE } else { RESULT_BAKE }, &manual())?;
    }
    let frames = scratch.join("moving");
    // One palette for all frames, so that each can hold only the pixels that have changed.
    let mut gif = Command::new("convert");
    gif.args(["-delay", "5"]).args(shell::files(&frames)?).args(["-alpha", "off", "+dither", "+map"]);
    shell::run(gif.args(["-layers", "Optimize"]).arg(shell::root().join("assets/editor.gif")))?;
    shell::clear(&frames)
}

fn bake_presets() -> Result<()> {
    let root = shell::root();
    let files: Vec<_> = MOVING.iter().map(|name| root.join(format!("effects/{name}.json"))).collect();
    bake(&files, PRESET_BAKE, &root.join("assets/gallery"))
}

fn bake(effects: &[PathBuf], options: &str, folder: &Path) -> Result<()> {
    let mut program = shell::program("--bin", "sparkloom")?;
    shell::run(program.arg("export").args(effects).args(options.split(' ')).arg("-o").arg(folder))
}

/// Copies each PNG under a folder with at most 256 colours, which takes about a third of the room.
fn shrink(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in shell::files(from)? {
        let copy = to.join(file.strip_prefix(from)?);
        if file.is_dir() {
            shrink(&file, &copy)?;
        } else if has_extension(&file, "png") {
            shell::run(
                Command::new("pngquant").args(["--strip", "--force", "--output"]).arg(copy).arg(file),
            )?;
        }
    }
    Ok(())
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own == extension)
}
