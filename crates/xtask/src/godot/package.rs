//! The add-on's folder, as a project has it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::licences::{self, Product};
use crate::shell;
use crate::target::Target;

/// The painter's scripts, which recordings use too, and so lie with the exporter.
pub(super) const SCRIPTS: &str = "crates/formats/src/godot/player";
/// Those that only recordings use begin so.
const OF_RECORDINGS: &str = "record";

#[derive(Clone, Copy)]
pub(super) enum Profile {
    Release,
    /// Quick to build, as it shares its dependencies with the tests.
    Debug,
}

/// Builds the add-on for this machine, and writes it to `addons/sparkloom` in a folder. Gives that.
pub(super) fn build(profile: Profile, project: &Path) -> Result<PathBuf> {
    build_for(Target(&shell::host()?), profile, project)
}

pub(super) fn build_for(target: Target<'_>, profile: Profile, project: &Path) -> Result<PathBuf> {
    let arguments: &[&str] = match profile {
        Profile::Release => &["--release", "--package", "sparkloom-godot"],
        Profile::Debug => &shell::AS_FOR_TESTS,
    };
    let library = shell::shared_among(target.build("sparkloom_godot", arguments)?)?;
    let (root, addon) = (shell::root(), project.join("addons/sparkloom"));
    shell::clear(&addon)?;
    shell::copy_into(&library, &addon.join("bin"))?;
    let licences = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| root.join(name));
    for file in shell::files(&root.join("crates/godot/addon"))?.iter().chain(&licences) {
        shell::copy_into(file, &addon)?;
    }
    let mut painter = shell::files(&root.join(SCRIPTS))?;
    painter.retain(|path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with(OF_RECORDINGS));
    painter.push(root.join("crates/shaders/generated/sparkloom.gdshaderinc"));
    painter.iter().try_for_each(|file| shell::copy_into(file, &addon.join("painter")))?;
    shell::write(&addon.join("MANUAL.md"), fs::read(root.join("docs/godot.md"))?)?;
    shell::copy_into(&root.join("docs/guides/godot.md"), &addon.join("guides"))?;
    shell::write(&addon.join("THIRD-PARTY.txt"), licences::notices(Product::GodotAddon, target.0)?)?;
    Ok(addon)
}

/// Tells a project of its add-on, as Godot's editor does when it opens one.
pub(super) fn list_extension(project: &Path) -> Result<()> {
    shell::write(&project.join(".godot/extension_list.cfg"), "res://addons/sparkloom/sparkloom.gdextension\n")
}
