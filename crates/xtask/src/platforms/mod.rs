//! `cargo xtask platforms`: as much of Windows, macOS and ARM as can be checked on Debian for x86-64.

mod editor;
mod hlsl;
mod windows;
mod wine;

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cache::conda;
use crate::target::Target;
use crate::{Part, run_parts, shell, system};

const PARTS: [Part; 6] = [
    ("workflow", lint_workflow),
    ("types", check_types),
    ("arm", run_on_arm),
    ("hlsl", hlsl::compile),
    ("windows", windows::test),
    ("editor", editor::drive),
];

/// Those that only their own systems can link for.
const CHECKED: [Target<'static>; 2] = [Target("aarch64-apple-darwin"), Target("x86_64-pc-windows-msvc")];

pub(crate) fn platforms(arguments: &[OsString]) -> Result<()> {
    run_parts(&PARTS, arguments)
}

fn lint_workflow() -> Result<()> {
    // actionlint has shellcheck read the scripts.
    let tools = conda("actionlint-1.7.12", &["actionlint=1.7.12", "shellcheck"])?.join("bin");
    let mut actionlint = Command::new(tools.join("actionlint"));
    shell::run(actionlint.arg("-shellcheck").arg(tools.join("shellcheck")).current_dir(shell::root()))
}

fn check_types() -> Result<()> {
    system::install_component("clippy", "clippy")?;
    for target in CHECKED {
        let mut clippy = shell::cargo(&["clippy", "--locked", "--workspace", "--all-targets"]);
        // libFuzzer is C++, which there is no compiler for.
        clippy.args(["--exclude", "sparkloom-fuzz"]).args(target.prepare()?);
        shell::run(clippy.args(["--", "-D", "warnings"]))?;
    }
    Ok(())
}

fn run_on_arm() -> Result<()> {
    system::install(&["qemu-user"])?;
    let program =
        Target::ARM.build("checksums", &["--package", "sparkloom-core", "--example", "checksums"])?;
    compare_checksums(Command::new("qemu-aarch64").args(["-L", "/usr/aarch64-linux-gnu"]).args(program))
}

/// Runs another system's build of core's `checksums` example, which must print what this machine's does.
fn compare_checksums(theirs: &mut Command) -> Result<()> {
    let ours = shell::read(&mut Command::new(&shell::build("checksums", &shell::AS_FOR_TESTS)?[0]))?;
    let theirs = shell::read(theirs)?;
    let different: Vec<_> = ours.lines().filter(|&line| !theirs.lines().any(|other| other == line)).collect();
    ensure!(!ours.is_empty() && different.is_empty(), "these presets play differently: {different:#?}");
    eprintln!("All {} presets have the same checksums as on this machine", ours.lines().count());
    Ok(())
}
