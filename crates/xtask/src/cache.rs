//! Tools that no system package has, kept outside the checkout.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use crate::shell;

/// A folder of the cache. It is filled under another name, so that half an install never passes for a whole one.
pub(crate) fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let home =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = home.context("there is no home folder for a cache")?.join("sparkloom").join(name);
    if !folder.exists() {
        eprintln!("Installing {}", folder.display());
        let draft = folder.with_extension(std::process::id().to_string());
        fs::create_dir_all(&draft)?;
        let outcome = fill(&draft).and_then(|()| Ok(fs::rename(&draft, &folder)?));
        _ = fs::remove_dir_all(&draft);
        // Another run may have been quicker.
        if !folder.exists() {
            outcome?;
        }
    }
    Ok(folder)
}

/// A folder of the cache that has these packages of conda-forge. Options for micromamba may be among them.
pub(crate) fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = cached(name, |folder| {
        let has_micromamba = shell::output(Command::new("micromamba").arg("--version")).is_some();
        ensure!(has_micromamba, "there is no `micromamba` on the path, which could get it");
        let mut create = Command::new("micromamba");
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel=conda-forge",
            "--prefix",
        ]);
        shell::run(create.arg(folder.join("env")).args(packages).stdout(io::stderr()))
    })?;
    Ok(folder.join("env"))
}
