//! Finds the engines that `cargo xtask engines` has set up, and runs them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

/// An engine that hangs is ended after this long.
const MAX_SECONDS: &str = "1800";

pub(crate) fn words(text: &str) -> Vec<OsString> {
    text.split(' ').map(OsString::from).collect()
}

/// The words that start Godot.
pub(crate) fn godot() -> Result<Vec<OsString>> {
    Ok(installed("SPARKLOOM_GODOT_WORDS")?.lines().map(OsString::from).collect())
}

/// Runs a script in Godot, on a screen of its own. `renderer` is as `--rendering-method` takes it.
pub(crate) fn run_godot_script(folder: &Path, renderer: &str, script: &str) -> Result<()> {
    let options = words(&format!(
        "--rendering-method {renderer} --audio-driver Dummy --fixed-fps 60 --disable-vsync -s"
    ));
    let log = run(folder, &[words("xvfb-run -a"), godot()?, options, words(script)].concat())?;
    // Godot reports a broken script, scene or shader, and carries on.
    ensure!(!log.contains("ERROR") && !log.contains("leaked"), "{log}");
    // Without its driver it falls back on another renderer.
    ensure!(
        log.contains("Vulkan 1.") != (renderer == "gl_compatibility"),
        "Godot did not use {renderer}: {log}"
    );
    Ok(())
}

/// A project that has the npm package, which is built and installed when it is first needed.
pub(crate) fn web_project() -> Result<&'static Path> {
    static PROJECT: OnceLock<String> = OnceLock::new();
    if let Some(project) = PROJECT.get() {
        return Ok(Path::new(project));
    }
    let output = Command::new(installed("SPARKLOOM_XTASK")?)
        .args(["web", "install"])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the npm package cannot be installed");
    Ok(Path::new(PROJECT.get_or_init(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())))
}

pub(crate) fn installed(variable: &str) -> Result<String> {
    std::env::var(variable).context("the engines are not set up; run `cargo xtask engines`")
}

/// Runs a program in a folder, and gives all that it printed.
pub(crate) fn run(folder: &Path, words: &[OsString]) -> Result<String> {
    let mut command = Command::new("timeout");
    command.args(["--kill-after=5", MAX_SECONDS]).args(words).current_dir(folder);
    // The engines' settings and caches stay with the run: two versions of Mesa must not share a shader cache.
    for name in ["XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
        command.env(name, folder.join(".home"));
    }
    fs::create_dir_all(folder.join(".home"))?;
    let output = command.output().context("cannot start `timeout`")?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{}\n{log}", output.status);
    Ok(log)
}

pub(crate) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Copies a file, or a folder with all that is in it, into a folder, which is made if there is none.
pub(crate) fn copy_into(from: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let status = Command::new("cp").arg("-R").args([from, folder]).status()?;
    ensure!(status.success(), "cannot copy {}", from.display());
    Ok(())
}
