//! `cargo xtask dist`: the archive of a release, laid out like `/usr/local`.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};

use crate::licences::{self, Product};
use crate::target::Target;
use crate::{shell, system};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What is copied from the checkout, and into which folder.
const COPIED: &[(&str, &[&str])] = &[
    ("include", &["crates/capi/include/sparkloom.h"]),
    ("share/sparkloom/c", &["crates/capi/examples/opengl", "crates/capi/examples/sdl.c"]),
    ("share/sparkloom/dotnet", &["crates/capi/dotnet/Sparkloom"]),
    ("share/sparkloom/love", &["crates/capi/love/sparkloom"]),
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
    let host = shell::host()?;
    let target = match arguments {
        [] => host.as_str().into(),
        [target] => target.to_string_lossy(),
        _ => bail!("dist takes no arguments, or a target such as {}", Target::MINGW.0),
    };
    let target = Target(&target);
    let program = &target.build("sparkloom", &["--release", "--package", "sparkloom"])?[0];
    // Built apart, so that the library has only the features that it asks for.
    let mut libraries = target.build("sparkloom_capi", &["--release", "--package", "sparkloom-capi"])?;
    libraries.retain(|path| path.extension().is_some_and(|ending| ending != "rlib"));

    let name = format!("sparkloom-{VERSION}-{}", target.0);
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
    // Another system's program cannot run here.
    let printer =
        if target.0 == host { program } else { &shell::build("sparkloom", &shell::AS_FOR_TESTS)?[0] };
    for (path, arguments) in PRINTED {
        shell::write(&top.join(path), shell::read(Command::new(printer).args(*arguments))?)?;
    }
    shell::write(
        &top.join("share/doc/sparkloom/THIRD-PARTY.txt"),
        licences::notices(Product::Archive, target.0)?,
    )?;
    if target.is_macos() {
        let bundle = top.join("Sparkloom.app");
        lay_out_app_bundle(program, &bundle)?;
        // With no identity. Apple's processors run nothing unsigned, and the linker's signature covers only the program.
        shell::run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(bundle))?;
    } else if !target.is_windows() {
        shell::copy_into(&root.join("assets/sparkloom.desktop"), &top.join("share/applications"))?;
        let icon = top.join("share/icons/hicolor/scalable/apps/sparkloom.svg");
        shell::write(&icon, fs::read(root.join("assets/icon.svg"))?)?;
    }
    pack(&dist, &name, if target.is_windows() { "zip" } else { "tar.gz" })
}

fn lay_out_app_bundle(program: &Path, bundle: &Path) -> Result<()> {
    let (assets, contents) = (shell::root().join("assets"), bundle.join("Contents"));
    shell::copy_into(program, &contents.join("MacOS"))?;
    shell::copy_into(&assets.join("icon.icns"), &contents.join("Resources"))?;
    let about = fs::read_to_string(assets.join("Info.plist"))?;
    shell::write(&contents.join("Info.plist"), about.replace("$VERSION", VERSION))
}

/// Packs the folder `name` of `dist` into an archive beside it.
fn pack(dist: &Path, name: &str, ending: &str) -> Result<()> {
    let archive = dist.join(format!("{name}.{ending}"));
    // The tar of Windows and macOS writes a zip when the name says so, but Linux's cannot.
    let (packer, options) = if ending == "zip" && cfg!(target_os = "linux") {
        system::install(&["zip"])?;
        ("zip", ["--quiet", "--recurse-paths", "--filesync"])
    } else {
        ("tar", ["-a", "-c", "-f"])
    };
    shell::run(Command::new(packer).args(options).arg(&archive).arg(name).current_dir(dist))?;
    eprintln!("Wrote {}", archive.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_app_bundle_has_the_files_that_its_property_list_names() {
        let folder = tempfile::tempdir().unwrap();
        let (program, contents) =
            (folder.path().join("sparkloom"), folder.path().join("Sparkloom.app/Contents"));
        fs::write(&program, "program").unwrap();
        lay_out_app_bundle(&program, contents.parent().unwrap()).unwrap();

        let about = plist::Value::from_file(contents.join("Info.plist")).unwrap().into_dictionary().unwrap();
        let text = |key: &str| about[key].as_string().unwrap();
        assert_eq!((text("CFBundlePackageType"), text("CFBundleShortVersionString")), ("APPL", VERSION));
        assert_eq!(fs::read(contents.join("MacOS").join(text("CFBundleExecutable"))).unwrap(), b"program");
        let icon = fs::read(contents.join("Resources").join(text("CFBundleIconFile"))).unwrap();
        assert_eq!(icon[..8], [*b"icns", (icon.len() as u32).to_be_bytes()].concat());
    }
}
