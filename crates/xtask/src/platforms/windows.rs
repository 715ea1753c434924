//! The program, the C library and the Godot add-on, built for Windows and run in Wine.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::wine::{Wine, c_compiler, source};
use crate::shell;
use crate::target::Target;

/// Always chosen together, so that their dependencies have the same features each time, and are built once.
const PACKAGES: [&str; 4] = [
    "--package=sparkloom",
    "--package=sparkloom-capi",
    "--package=sparkloom-core",
    "--package=sparkloom-godot",
];

/// Builds them all, and gives the files of one of their targets.
pub(super) fn build(name: &str) -> Result<Vec<PathBuf>> {
    Target::MINGW.build(name, &[&PACKAGES[..], &["--lib", "--bins", "--examples"]].concat())
}

pub(super) fn test() -> Result<()> {
    let wine = Wine::start()?;
    check_resources(&build("sparkloom")?[0])?;
    super::compare_checksums(&mut wine.program(&build("checksums")?[0]))?;
    run_c_programs(&wine, &shell::shared_among(build("sparkloom_capi")?)?)?;

    let loader = wine.folder.join("load_addon.exe");
    shell::run(&mut c_compiler(&source("load_addon.c"), &loader))?;
    shell::run(wine.program(&loader).arg(shell::shared_among(build("sparkloom_godot")?)?))?;

    let mut tests = shell::cargo(&["test", "--locked", "--test", "cli"]);
    tests.args(PACKAGES).args(Target::MINGW.prepare()?);
    shell::run(wine.enter(tests.arg(format!("--config=target.{}.runner='wine'", Target::MINGW.0))))
}

/// The build only warns if it cannot add the icon and the version.
fn check_resources(program: &Path) -> Result<()> {
    let (bytes, icon) = (fs::read(program)?, fs::read(shell::root().join("crates/cli/icon.ico"))?);
    let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    // An icon's file ends with its largest picture, which the program holds as it is.
    ensure!(has(&icon[icon.len() - 256..]), "the Windows program has no icon");
    let version =
        concat!("ProductVersion\0", env!("CARGO_PKG_VERSION")).encode_utf16().flat_map(u16::to_le_bytes);
    ensure!(has(&version.collect::<Vec<_>>()), "the Windows program has no version");
    Ok(())
}

/// Runs the C interface's own tests against the DLL.
fn run_c_programs(wine: &Wine, library: &Path) -> Result<()> {
    let capi = shell::root().join("crates/capi");
    let mut programs = shell::files(&capi.join("tests/capi"))?;
    programs
        .retain(|path| path.extension().is_some_and(|ending| ending == "c") && !path.ends_with("released.c"));
    let folder = wine.folder.join("c");
    for source in &programs {
        shell::clear(&folder)?;
        shell::copy_into(library, &folder)?;
        let program = folder.join("program.exe");
        shell::run(
            c_compiler(source, &program)
                .arg("-I")
                .arg(capi.join("include"))
                .arg(library)
                .args(["-static", "-lpthread"]),
        )?;
        shell::run(wine.program(&program).current_dir(&folder))?;
    }
    eprintln!("All {} C programs pass with the DLL", programs.len());
    Ok(())
}
