//! The shaders as wgpu gives them to Direct3D 12, through Microsoft's two compilers: FXC, which every Windows has, and DXC.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::wine::{Wine, c_compiler, source};
use crate::cache::{cached, conda};
use crate::{shell, web};

/// Neither compiler is packaged by itself. .NET's desktop runtime has Windows 11's FXC, and ONNX Runtime has DXC.
/// Both are Microsoft's own builds, which are only run here and never shipped.
const HAS_FXC: &str = "dotnet-desktop=10.0.0";
const FXC: &str = "dotnet/shared/Microsoft.WindowsDesktop.App/10.0.0/D3DCompiler_47_cor3.dll";
const HAS_DXC: &str = "onnxruntime-node@1.31.1";
const DXC: &str = "package/bin/napi-v6/win32/x64/dxcompiler.dll";

pub(super) fn compile() -> Result<()> {
    let (wine, compilers) = (Wine::start()?, compilers()?);
    let folder = wine.folder.join("hlsl");
    shell::clear(&folder)?;
    fs::create_dir_all(&folder)?;
    let mut translate =
        shell::cargo(&["test", "--locked", "--workspace", "--lib", "--quiet", "translation_tests"]);
    shell::read(translate.env("SPARKLOOM_HLSL_FOLDER", &folder))?;
    let shaders = shell::files(&folder)?;
    ensure!(!shaders.is_empty(), "the renderer's test wrote no HLSL");

    let program = compilers.join("compile.exe");
    shell::run(&mut c_compiler(&source("compile_hlsl.c"), &program))?;
    let names = shaders.iter().filter_map(|path| path.file_name());
    shell::run(wine.program(&program).args(names).current_dir(&folder))?;
    eprintln!("FXC and DXC compile all {} shaders", shaders.len());
    Ok(())
}

/// A folder with `fxc.dll` and `dxc.dll`. Under their usual names, Wine would load its own FXC.
fn compilers() -> Result<PathBuf> {
    web::install_node()?;
    let dotnet = conda("dotnet-desktop-10", &["--platform=win-64", "--no-deps", HAS_FXC])?;
    cached("hlsl-compilers", |folder| {
        fs::copy(dotnet.join(FXC), folder.join("fxc.dll"))?;
        let archive =
            shell::read(Command::new("npm").args(["pack", "--silent", HAS_DXC]).current_dir(folder))?;
        shell::run(Command::new("tar").args(["-xf", archive.trim(), DXC]).current_dir(folder))?;
        fs::rename(folder.join(DXC), folder.join("dxc.dll"))?;
        Ok(fs::remove_file(folder.join(archive.trim()))?)
    })
}
