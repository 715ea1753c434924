//! `cargo xtask web`: the npm package and the gallery, and what checks them.

mod package;
mod wasm;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Result, bail};
use serde_json::{Value, json};

pub(crate) use self::wasm::WASM;
use crate::cache::cached;
use crate::{engines, shell, system};

/// What a game has beside the package, and what drives the browser. Their versions are the package's own.
const BESIDE: [&str; 7] =
    ["@types/three", "phaser", "pixi.js", "playwright-core", "three", "typescript", "vite"];
/// What only the benchmark compares with.
const PEERS: [&str; 1] = ["three.quarks@0.17.1"];

pub(crate) fn web(arguments: &[OsString]) -> Result<()> {
    match arguments {
        [] => package::build().map(drop),
        // For the comparison with real engines, which does not always need it.
        [only] if only == "install" => Ok(writeln!(io::stdout(), "{}", project()?.display())?),
        [first, files @ ..] if first == "test" => test(files),
        _ => bail!("web takes no arguments, or `test` and the names of some files in crates/web/tests"),
    }
}

/// Lints the sources, and runs these files of tests, or else all, on the package as a game would install it.
pub(crate) fn test(files: &[OsString]) -> Result<()> {
    let project = project()?;
    shell::run(&mut npm(&home(), &["exec", "--", "prettier", "--check", "--log-level=warn", "."]))?;
    shell::run(&mut npm(&home(), &["exec", "--", "oxlint", "--type-aware", "--deny-warnings"]))?;
    run_tests(&project, files)
}

/// Runs the tests that save the manual's pictures in the folder that `SPARKLOOM_PICTURES` names.
pub(crate) fn pictures() -> Result<()> {
    run_tests(&project()?, &["gallery".into(), "guide".into()])
}

fn run_tests(project: &Path, files: &[OsString]) -> Result<()> {
    let is_chosen = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.strip_suffix(".test.js").is_some_and(|stem| files.is_empty() || files.contains(&stem.into()))
    };
    let chosen: Vec<_> = shell::files(&project.join("tests"))?.into_iter().filter(is_chosen).collect();
    if chosen.is_empty() {
        bail!("there are no such tests in crates/web/tests");
    }
    let program = shell::build("sparkloom", &shell::AS_FOR_TESTS)?.swap_remove(0);
    let mut node = Command::new("node");
    // Each browser keeps both cores of a small machine busy.
    node.args(["--expose-gc", "--test", "--test-concurrency=1", "--test-reporter=spec"]).args(chosen);
    node.env("SPARKLOOM_PROGRAM", program).env("SPARKLOOM_CHECKOUT", shell::root());
    node.env("SPARKLOOM_WEB", engines::web_packages()?);
    shell::run(node.env("SPARKLOOM_GALLERY", package::folder()?.join("gallery")).current_dir(project))
}

pub(crate) fn bench() -> Result<()> {
    let project = project()?;
    shell::run(npm(&project, &["install", "--no-save", "--ignore-scripts"]).args(PEERS))?;
    let mut node = Command::new("node");
    shell::run(node.arg("tests/bench.js").env("SPARKLOOM_WEB", engines::web_packages()?).current_dir(project))
}

/// Builds the package, and installs the archive in a project outside the checkout, with the engines and a copy of the tests.
fn project() -> Result<PathBuf> {
    let archive = package::build()?;
    system::install(&["chromium"])?;
    let project = cached("web-project", |_| Ok(()))?;
    let own = manifest()?;
    let mut dependencies: Value =
        BESIDE.into_iter().map(|name| (name, own["devDependencies"][name].clone())).collect();
    dependencies["sparkloom"] = format!("file:{}", archive.display()).into();
    shell::write(
        &project.join("package.json"),
        json!({ "type": "module", "dependencies": dependencies }).to_string(),
    )?;
    // npm would keep an older build of the same version.
    for stale in ["node_modules/sparkloom", "node_modules/.vite", "tests"] {
        shell::clear(&project.join(stale))?;
    }
    shell::run(&mut npm(&project, &["install", "--no-package-lock", "--ignore-scripts"]))?;
    shell::copy_into(&home().join("tests"), &project)?;
    Ok(project)
}

pub(crate) fn install_node() -> Result<()> {
    let has_node = shell::output(Command::new("node").arg("--version")).is_some();
    system::install(if has_node { &[] } else { &["nodejs", "npm"] })
}

fn home() -> PathBuf {
    shell::root().join("crates/web")
}

fn manifest() -> Result<Value> {
    Ok(fs::read_to_string(home().join("package.json"))?.parse()?)
}

fn npm(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(["--no-audit", "--no-fund", "--loglevel=warn"]).args(arguments);
    command.current_dir(folder).stdout(io::stderr());
    command
}
