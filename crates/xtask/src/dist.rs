//! `cargo xtask dist`: the archive of a release, laid out like `/usr/local`.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{licences, shell};

/// What is copied from the checkout, and into which folder.
const COPIED: &[(&str, &[&str])] = &[
    ("include", &["crates/capi/include/sparkloom.h"]),
    ("share/sparkloom/c", &["crates/capi/examples/opengl", "crates/capi/examples/sdl.c"]),
    ("share/sparkloom/dotnet", &["crates/capi/dotnet/Sparkloom"]),
    ("share/sparkloom/love", &["crates/capi/love/sparkloom"]),
    ("share/applications", &["assets/sparkloom.desktop"]),
    ("share/doc/sparkloom", &["README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs", "effects", "assets"]),
];

/// The files that hold what the program prints, given these arguments.
const PRINTED: &[(&str, &[&str])] = &[
    ("share/sparkloom/effect.schema.json", &["schema"]),
    ("share/bash-completion/completions/sparkloom", &["completions", "bash"]),
    ("share/fish/vendor_completions.d/sparkloom.fish", &["completions", "fish"]),
    ("share/zsh/site-functions/_sparkloom", &["completions", "zsh"]),
];

pub(crate) fn dist(arguments: &[OsString]) -> Result<()> {
    ensure!(arguments.is_empty(), "dist takes no arguments");
    let program = &shell::build("sparkloom", &["--release", "--package", "sparkloom"])?[0];
    // Built apart, so that the library has only the features that it asks for.
    let mut libraries = shell::build("sparkloom_capi", &["--release", "--package", "sparkloom-capi"])?;
    libraries.retain(|path| path.extension().is_some_and(|ending| ending != "rlib"));

    let name = format!("sparkloom-{}-{}", env!("CARGO_PKG_VERSION"), shell::host()?);
    let (root, dist) = (shell::root(), shell::target_dir()?.join("dist"));
    let top = dist.join(&name);
    shell::clear(&top)?;
    shell::copy_into(program, &top.join("bin"))?;
    libraries.iter().try_for_each(|library| shell::copy_into(library, &top.join("lib")))?;
    for (folder, paths) in COPIED {
        paths.iter().try_for_each(|path| shell::copy_into(&root.join(path), &top.join(folder)))?;
    }
    for shader in shell::files(&root.join("crates/shaders/generated"))? {
        shell::copy_into(&shader, &top.join("share/sparkloom/shaders"))?;
    }
    for (path, arguments) in PRINTED {
        shell::write(&top.join(path), shell::read(Command::new(program).args(*arguments))?)?;
    }
    shell::write(
        &top.join("share/icons/hicolor/scalable/apps/sparkloom.svg"),
        fs::read(root.join("assets/icon.svg"))?,
    )?;
    shell::write(
        &top.join("share/doc/sparkloom/THIRD-PARTY.txt"),
        licences::notices(licences::Product::Archive)?,
    )?;

    // Windows has a tar too, which writes a zip when the name says so.
    let archive = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    shell::run(Command::new("tar").args(["-a", "-c", "-f", &archive, &name]).current_dir(&dist))?;
    eprintln!("Wrote {}", dist.join(archive).display());
    Ok(())
}
