//! Set-up, checks and generated files: `cargo xtask TASK`.

#![expect(clippy::print_stderr, reason = "this program talks to a terminal")]

mod bare;
mod bench;
mod cache;
mod compatible;
mod dist;
mod dotnet;
mod engines;
mod fuzz;
mod generate;
mod godot;
#[cfg(test)]
mod layers;
mod licences;
mod pictures;
mod platforms;
mod release;
mod run;
mod shell;
mod signatures;
mod system;
mod target;
mod test;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

/// Does a task, given the arguments after its name.
type Task = fn(&[OsString]) -> anyhow::Result<()>;

/// A part of a task, with the word that chooses it.
type Part = (&'static str, fn() -> anyhow::Result<()>);

const TASKS: &[(&str, &str, Task)] = &[
    ("run", "build and open the editor; further arguments go to sparkloom", run::run),
    ("test", "rustfmt, clippy and every test; further arguments go to the tests", test::test),
    (
        "engines",
        "play exports in the real engines; name effects or engines to play only those",
        engines::engines,
    ),
    (
        "compatible",
        "hold the promised Rust interfaces to those of the latest release",
        compatible::compatible,
    ),
    ("dotnet", "lint, build and test the .NET binding", dotnet::dotnet),
    ("web", "build the npm package and the gallery; `web test` lints and tests them too", web::web),
    ("godot", "build the Godot add-on; `godot test` lints and tests it, in real Godot", godot::godot),
    (
        "bench",
        "time core beside other engines and the release; further arguments choose sections",
        bench::bench,
    ),
    (
        "platforms",
        "check Windows in Wine, ARM in qemu, and macOS by its types; name parts to run only those",
        platforms::platforms,
    ),
    (
        "dist",
        "build an archive of the program and the C library; name a target to build for another system",
        dist::dist,
    ),
    ("fuzz", "fuzz each reader for ten minutes, or those named; options go to libFuzzer", fuzz::fuzz),
    ("generate", "rewrite the generated files that tests compare", generate::generate),
    ("pictures", "remake the manual's pictures; name parts to remake only theirs", pictures::pictures),
    ("strip", "given OUT.png FILE..., draw frames of each effect on dark and on light", pictures::strip),
];

/// Runs the parts that are named, or else all.
fn run_parts(parts: &[Part], arguments: &[OsString]) -> anyhow::Result<()> {
    let names: Vec<_> = parts.iter().map(|(name, _)| *name).collect();
    let is_known = |word: &OsString| names.iter().any(|name| word == name);
    anyhow::ensure!(arguments.iter().all(is_known), "the parts are {}", names.join(", "));
    for (name, part) in
        parts.iter().filter(|(name, _)| arguments.is_empty() || arguments.contains(&name.into()))
    {
        part()?;
        eprintln!("{name}: done");
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let Some((_, _, task)) = TASKS.iter().find(|(name, ..)| arguments.first().is_some_and(|a| a == name))
    else {
        eprintln!("Usage: cargo xtask TASK\n");
        for (name, about, _) in TASKS {
            eprintln!("  {name:<12}{about}");
        }
        return ExitCode::from(2);
    };
    match task(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
