//! Pictures of the presets.

use std::ffi::OsString;

use anyhow::Result;

use crate::{shell, system};

/// The presets that move in the README.
#[rustfmt::skip]
const MOVING: &[&str] = &[
    "explosion", "fireball", "toon-splash", "portal", "chain-lightning", "campfire",
    "slash", "frost", "toon-explosion", "black-hole", "level-up", "tornado",
    "nova", "rock-shatter", "force-field", "summon", "toon-fire", "reward-chest",
];
/// How they are baked: small, and on the editor's own backdrop.
const BAKE: &str = "--to gif --loop --size 132x132 --fps 20 --supersample 2 --background #12141a";

/// Runs the render crate's `gallery` example and the program itself, which keeps wgpu out of this program's own build.
pub(crate) fn gallery(arguments: &[OsString]) -> Result<()> {
    system::install(system::DRAWING)?;
    let mut example = shell::program("--example", "gallery")?;
    if !arguments.is_empty() {
        return shell::run(example.args(arguments));
    }
    let root = shell::root();
    shell::run(example.arg(root.join("docs/pictures/presets.png")))?;
    let files = MOVING.iter().map(|name| root.join(format!("effects/{name}.json")));
    let mut program = shell::program("--bin", "sparkloom")?;
    shell::run(
        program.arg("export").args(files).args(BAKE.split(' ')).arg("-o").arg(root.join("assets/gallery")),
    )
}
