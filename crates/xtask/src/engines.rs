//! `engines`: gets the real engines, and runs the comparison in `examples/engines` on them.
//!
//! What no system package has goes into a cache outside the checkout.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::cached;
use crate::shell::{self, files};
use crate::{system, web};

pub(crate) const SCREEN: &[&str] = &["xvfb", "xauth", "libgl1", "libgl1-mesa-dri"];
const WEB_PACKAGES: &[&str] = &[
    "playwright-core@1",
    "phaser@3.90.0",
    "phaser4@npm:phaser@4",
    "pixi.js@7.4.3",
    "@pixi/particle-emitter@5.0.10",
];
/// Godot, and what it opens at run time to draw in software under X.
const GODOT_PACKAGES: &str = "godot libgl1 libglx-mesa0 libgl1-mesa-dri libx11-6 libxcursor1 libxext6 libxi6 \
    libxinerama1 libxrandr2 libxrender1 libxkbcommon0 mesa-vulkan-drivers";

pub(crate) fn engines(arguments: &[OsString]) -> Result<()> {
    // Asked first, since building the example may replace this program's file.
    let xtask = env::current_exe()?;
    system::install(
        &[system::DRAWING, SCREEN, &["godot3-runner", "godot3-server", "libsdl2-dev", "love"]].concat(),
    )?;
    let godot = godot()?.join(OsStr::new("\n"));
    let web = web_packages()?;
    let library = shell::shared_library("sparkloom_capi", &shell::AS_FOR_TESTS)?;
    let mut compare = shell::program("--example", "engines")?;
    shell::run(
        compare
            .args(arguments)
            .env("SPARKLOOM_GODOT_WORDS", godot)
            .env("SPARKLOOM_LIBRARY", library)
            .env("SPARKLOOM_WEB", web)
            .env("SPARKLOOM_XTASK", xtask)
            .current_dir(shell::root()),
    )
}

/// The folder whose `node_modules` has Phaser, Pixi and the browser's driver.
pub(crate) fn web_packages() -> Result<PathBuf> {
    web::install_node()?;
    system::install(&["chromium"])?;
    cached("web", |folder| {
        fs::write(folder.join("package.json"), "{}")?;
        let arguments = ["install", "--no-audit", "--no-fund", "--ignore-scripts"];
        shell::run(Command::new("npm").args(arguments).args(WEB_PACKAGES).current_dir(folder))
    })
}

/// The words that start Godot 4: the program that `GODOT` names, or else Debian unstable's.
pub(crate) fn godot() -> Result<Vec<OsString>> {
    if let Some(own) = env::var_os("GODOT") {
        return Ok(vec![own]);
    }
    // It is built for a newer C library than the system's, so it runs on its own loader.
    let root = cached("godot4-vulkan", unpack_godot)
        .context("cannot get Godot 4; set GODOT to your own")?
        .join("root/usr");
    let libraries = root.join(format!("lib/{}-linux-gnu", env::consts::ARCH));
    let is_loader =
        |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("ld-linux"));
    let loader = files(&libraries)?.into_iter().find(is_loader).context("Godot's C library has no loader")?;
    let search = env::join_paths([libraries.clone(), libraries.join("pulseaudio")])?;
    let drivers = files(&root.join("share/vulkan/icd.d"))?;
    let in_software = drivers.iter().find(|path| path.to_string_lossy().contains("/lvp_icd"));
    let driver = format!("VK_DRIVER_FILES={}", in_software.context("Godot has no Vulkan driver")?.display());
    Ok(vec![
        "env".into(),
        driver.into(),
        loader.into(),
        "--library-path".into(),
        search,
        root.join("bin/godot").into(),
    ])
}

/// Has apt download into the folder, with sources and state of its own, so that the system's are untouched.
fn unpack_godot(folder: &Path) -> Result<()> {
    let mirrors = shell::output(Command::new("apt-get").args([
        "indextargets",
        "--format",
        "$(REPO_URI)",
        "Label: Debian",
    ]));
    let mirror = mirrors
        .as_deref()
        .and_then(|mirrors| mirrors.lines().next())
        .context("apt knows no Debian mirror; run `apt-get update`")?;
    let apt = folder.join("apt");
    for part in ["lists/partial", "cache/archives/partial", "empty"] {
        fs::create_dir_all(apt.join(part))?;
    }
    let keys = "/usr/share/keyrings/debian-archive-keyring.gpg";
    fs::write(apt.join("sources"), format!("deb [signed-by={keys} target=Packages] {mirror} sid main\n"))?;
    fs::write(apt.join("status"), "")?;
    let places = [
        ("Etc::SourceList", "sources"),
        ("Etc::SourceParts", "empty"),
        ("State::Lists", "lists"),
        ("State::status", "status"),
        ("Cache", "cache"),
    ];
    let apt_get = |words: &str| {
        let options = places.map(|(option, place)| format!("-oDir::{option}={}", apt.join(place).display()));
        shell::run(
            Command::new("apt-get")
                .args(["-qq", "-oAcquire::Retries=3"])
                .args(options)
                .args(words.split(' ')),
        )
    };
    apt_get("update")?;
    apt_get(&format!("install --yes --download-only --no-install-recommends {GODOT_PACKAGES}"))?;
    for package in files(&apt.join("cache/archives"))?
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "deb"))
    {
        shell::run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(folder.join("root")))?;
    }
    Ok(fs::remove_dir_all(apt)?)
}
