//! `cargo xtask bench`: core's speed, beside other engines' and the latest release's.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::cache::cached;
use crate::release::{self, RELEASE};
use crate::{Part, engines, godot, shell, system, web};

/// The sections that run other engines, and those that run the release.
const BESIDE_ENGINES: [&str; 1] = ["standard"];
const BESIDE_RELEASE: [&str; 4] = ["fire", "game", "instructions", "triangles"];
/// The sections that are not core's own, and time a plug-in in its engine.
const OF_PLUG_INS: [Part; 2] = [("web", web::bench), ("godot", godot::bench)];

pub(crate) fn bench(arguments: &[OsString]) -> Result<()> {
    let named: Vec<_> =
        arguments.iter().filter_map(|word| word.to_str()).filter(|word| !word.starts_with('-')).collect();
    let wants = |sections: &[&str]| named.is_empty() || sections.iter().any(|name| named.contains(name));

    OF_PLUG_INS.iter().filter(|(name, _)| wants(&[name])).try_for_each(|(_, bench)| bench())?;
    if !named.is_empty() && named.iter().all(|word| OF_PLUG_INS.iter().any(|(name, _)| name == word)) {
        return Ok(());
    }

    // Core alone, so that no release build of the editor is needed.
    let mut bench =
        shell::cargo(&["bench", "--locked", "--package", "sparkloom-core", "--bench", "speed", "--"]);
    if wants(&BESIDE_ENGINES) {
        system::install(&["love", "libegl1", "libgl1", "libgl1-mesa-dri"])?;
        let godot = engines::godot()?.join(OsStr::new("\n"));
        bench.env("SPARKLOOM_GODOT_WORDS", godot).env("SPARKLOOM_LOVE", "love");
    }
    if wants(&["instructions"]) {
        system::install(&["valgrind"])?;
    }
    if wants(&BESIDE_RELEASE) {
        let checkout = cached(&format!("checkout-{RELEASE}"), release::check_out)?;
        bench.env("SPARKLOOM_RELEASED", build_released_contender(&checkout)?);
        bench.env("SPARKLOOM_RELEASED_PRESETS", checkout.join("effects"));
    }
    shell::run(bench.args(arguments))
}

/// Builds the benchmark's `contender.rs` as an example of the released core, so that it gets the
/// release's own dependencies and profile. Gives the program.
fn build_released_contender(checkout: &Path) -> Result<PathBuf> {
    let source = fs::read(shell::root().join("crates/core/benches/speed/contender.rs"))?;
    let examples = checkout.join("crates/core/examples");
    let example = examples.join("contender.rs");
    // Cargo goes by files' times, so an unchanged file is left alone.
    if fs::read(&example).ok().as_ref() != Some(&source) {
        fs::create_dir_all(examples)?;
        fs::write(example, source)?;
    }

    // A build folder of its own, or cargo would take one checkout's crates for the other's.
    let target = shell::target_dir()?.join("released");
    let mut build = shell::cargo(&["build", "--locked", "--release", "--package", "sparkloom-core"]);
    build.args(["--no-default-features", "--example", "contender", "--target-dir"]).arg(&target);
    shell::run(build.current_dir(checkout))?;
    Ok(target.join("release/examples/contender").with_extension(env::consts::EXE_EXTENSION))
}
