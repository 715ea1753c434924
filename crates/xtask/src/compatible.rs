//! `cargo xtask compatible`: holds the promised Rust interfaces to those of the latest release.
//!
//! Both sides are described by rustdoc's JSON. cargo-semver-checks finds what has gone or been narrowed.
//! It does not compare the types of fields, parameters and results, so `signatures` does that.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cache::cached;
use crate::release::{self, RELEASE};
use crate::shell::{self, cargo};
use crate::signatures;

const PROMISED_CRATES: [&str; 3] = ["sparkloom-core", "sparkloom-render", "sparkloom-formats"];
const CHECKER_VERSION: &str = "0.51.0";

pub(crate) fn compatible(arguments: &[OsString]) -> Result<()> {
    ensure!(arguments.is_empty(), "compatible takes no arguments");
    let checker =
        cached(&format!("semver-checks-{CHECKER_VERSION}"), install_checker)?.join("bin/cargo-semver-checks");
    // rustdoc's JSON changes with the toolchain, so each toolchain describes the release for itself.
    let toolchain = shell::read(&mut cargo(&["--version"]))?;
    let toolchain = toolchain.split(' ').nth(1).context("cargo names no version")?;
    let released = cached(&format!("interfaces-{RELEASE}-{toolchain}"), describe_release)?;
    let current = describe(&shell::root())?;

    for name in PROMISED_CRATES {
        let [released, current] = [&released, &current].map(|folder| json_file(folder, name));
        let mut check = Command::new(&checker);
        check.args(["semver-checks", "--release-type=minor"]);
        shell::run(check.arg("--baseline-rustdoc").arg(&released).arg("--current-rustdoc").arg(&current))?;

        let [released, current] = [signatures::read(&released)?, signatures::read(&current)?];
        let changed: Vec<_> =
            released.keys().filter(|path| current.get(*path) != released.get(*path)).cloned().collect();
        ensure!(
            changed.is_empty(),
            "these have other types than in release {RELEASE}:\n{}",
            changed.join("\n")
        );
        eprintln!("{name}: {} signatures are as they were released", released.len());
    }
    Ok(())
}

fn install_checker(folder: &Path) -> Result<()> {
    // Unoptimised, it builds in a fraction of the time, and still checks a crate in seconds.
    let mut install = cargo(&["install", "--locked", "--debug", "--config=profile.dev.debug=false"]);
    install.args(["cargo-semver-checks", "--version", CHECKER_VERSION]).env_remove("CARGO_TARGET_DIR");
    shell::run(install.arg("--root").arg(folder).current_dir(folder))
}

fn describe_release(folder: &Path) -> Result<()> {
    let checkout = folder.join("checkout");
    release::check_out(&checkout)?;
    let described = describe(&checkout)?;
    for name in PROMISED_CRATES {
        shell::copy_into(&json_file(&described, name), folder)?;
    }
    Ok(fs::remove_dir_all(checkout)?)
}

/// Has rustdoc describe the promised crates of a checkout, and gives the folder that it wrote to.
fn describe(checkout: &Path) -> Result<PathBuf> {
    // A build folder of its own, since RUSTC_BOOTSTRAP, which JSON output needs, makes dependencies build again.
    let target = shell::target_dir()?.join("interfaces");
    let run = |words: &[&str]| {
        let mut command = cargo(words);
        command
            .args(PROMISED_CRATES.map(|name| format!("--package={name}")))
            .arg("--target-dir")
            .arg(&target);
        let flags = "-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow";
        shell::run(command.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", flags).current_dir(checkout))
    };
    // Cargo goes by files' times, and would take one checkout's crates for the other's.
    run(&["clean", "--quiet"])?;
    run(&["doc", "--locked", "--no-deps", "--lib", "--all-features"])?;
    Ok(target.join("doc"))
}

fn json_file(folder: &Path, package: &str) -> PathBuf {
    folder.join(package.replace('-', "_")).with_extension("json")
}
