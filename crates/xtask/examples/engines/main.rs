//! Plays effects in the real engines, and compares what they draw with our own render.
//!
//! `cargo xtask engines` installs the engines, and runs this at the top of the checkout.

#![expect(clippy::print_stderr, reason = "this program talks to a terminal")]

mod exact;
mod exports;
mod launch;
mod picture;
mod words;

use std::{env, fs};

use anyhow::{Context, Result, ensure};
use sparkloom_render::Gpu;

use exact::Host;
use exports::Engine;
use words::Words;

/// Where this program's own files are.
const HOME: &str = "crates/xtask/examples/engines";

/// How many comparisons have been judged.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

/// Plays everything, or only the effects and engines that are named. `proofs`, `presets`, `baked`, `corpus`,
/// `scenes`, `own-scenes`, `corpus-scenes` and `conformance` each name a group of effects, and `exports`, `exact`, `web` and `godot-exact` a group of engines.
fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let names = [
        &["exports", "exact", "web", "godot-exact"][..],
        &Engine::ALL.map(Engine::name),
        &Host::ALL.map(|(_, name)| name),
    ]
    .concat();
    let (named, wanted) = arguments.iter().map(String::as_str).partition(|word| names.contains(word));
    let (mut named, mut wanted) = (Words::new(named), Words::new(wanted));
    let engines: Vec<_> =
        Engine::ALL.into_iter().filter(|it| named.choose(&["exports", it.name()])).collect();
    let is_named = |&(host, name): &(Host, &str)| named.choose(&["exact", host.group(), name]);
    let hosts: Vec<_> = Host::ALL.into_iter().filter(is_named).map(|(host, _)| host).collect();

    let gpu = Gpu::new()?;
    let exported = if engines.is_empty() { Vec::new() } else { exports::select(&mut wanted)? };
    let played = if hosts.is_empty() { Vec::new() } else { exact::select(&gpu, &mut wanted)? };
    wanted.ensure_all_used()?;
    let folder =
        env::current_exe()?.ancestors().nth(3).context("this is not in a build folder")?.join("engines");
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }

    let mut tally = Tally::default();
    if !exported.is_empty() {
        exports::compare(&gpu, &engines, &exported, &folder, &mut tally)?;
    }
    if !played.is_empty() {
        exact::compare(&gpu, &hosts, &played, &folder, &mut tally)?;
    }
    let Tally { passed, failed } = tally;
    ensure!(failed == 0, "{failed} of {} comparisons failed", failed + passed);
    eprintln!("All {passed} comparisons passed.");
    Ok(())
}
