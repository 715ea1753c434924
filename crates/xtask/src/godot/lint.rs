//! The GDScript under gdtoolkit's formatter and linter, and the shipped scripts under Godot's own type checker.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::package::SCRIPTS;
use super::project::{Project, TESTS};
use crate::cache::cached;
use crate::{shell, system};

const TOOLKIT: &str = "gdtoolkit==4.5.0";
/// Godot's warnings that count as errors here: the first asks for types everywhere, and the rest are on in a new project.
const WARNINGS: [&str; 12] = [
    "untyped_declaration",
    "confusable_local_declaration",
    "incompatible_ternary",
    "integer_division",
    "narrowing_conversion",
    "shadowed_global_identifier",
    "shadowed_variable",
    "shadowed_variable_base_class",
    "static_called_on_instance",
    "unused_parameter",
    "unused_private_class_variable",
    "unused_variable",
];

pub(super) fn lint() -> Result<()> {
    let toolkit = toolkit()?;
    let run = |module: &str, options: &[&str]| {
        let mut python = Command::new("python3");
        python.args(["-m", module]).args(options).args([
            SCRIPTS,
            TESTS,
            "crates/xtask/examples/engines/players/exact.gd",
            "crates/xtask/examples/engines/players/scene.gd",
            "crates/xtask/examples/engines/players/scene_3.gd",
        ]);
        shell::run(python.env("PYTHONPATH", &toolkit).current_dir(shell::root()))
    };
    run("gdtoolkit.formatter", &["--check", "--line-length=120"])?;
    run("gdtoolkit.linter", &[])?;

    let project = Project::new("types", &[])?;
    let errors = WARNINGS.map(|name| format!("gdscript/warnings/{name}=2\n")).concat();
    shell::write(&project.folder.join("project.godot"), format!("config_version=5\n[debug]\n{errors}"))?;
    project.copy(Path::new("crates/shaders/generated/sparkloom.gdshaderinc"))?;
    shell::files(&shell::root().join(SCRIPTS))?.iter().try_for_each(|script| project.copy(script))?;
    // It loads all the others.
    project.run("--headless --check-only -s recorded_effect.gd").map(drop)
}

/// The folder that has its Python packages.
fn toolkit() -> Result<PathBuf> {
    let has_pip = shell::output(Command::new("python3").args(["-m", "pip", "--version"])).is_some();
    system::install(if has_pip { &[] } else { &["python3-pip"] })?;
    cached(&TOOLKIT.replace("==", "-"), |folder| {
        shell::run(
            Command::new("python3")
                .args(["-m", "pip", "install", "--quiet", TOOLKIT, "--target"])
                .arg(folder),
        )
    })
}
