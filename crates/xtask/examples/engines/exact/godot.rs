//! Has Godot compile the shader in its language. Nothing draws particles with it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::HOME;
use crate::launch::{copy_into, run_godot_script};

pub(super) fn compile_shader(folder: &Path) -> Result<()> {
    for name in ["project.godot", "compile.gd"] {
        copy_into(&Path::new(HOME).join("players").join(name), folder)?;
    }
    fs::copy("crates/shaders/generated/sparkloom.gdshaderinc", folder.join("sparkloom.gdshaderinc"))?;
    run_godot_script(folder, "compile.gd").context("Godot cannot compile the shader")?;
    eprintln!("Godot compiles the shader.");
    Ok(())
}
