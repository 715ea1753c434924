//! The committed shaders under Khronos's reference compiler. `cargo xtask engines` runs those that it can.

use std::fs;
use std::process::Command;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use sparkloom_core::frame::Switches;

/// A switch only sets a constant, unless it chooses attributes. So these compile every line.
fn variants() -> [Switches; 6] {
    let all = Switches::all().fold(Switches::default(), |all, (name, switch)| {
        all.with_if(!["STRIPS", "RECTANGLE"].contains(&name), switch)
    });
    let strips = Switches::STRIPS;
    [Switches::default(), all, Switches::IS_3D, Switches::RECTANGLE, strips, strips.with(Switches::EXTENDED)]
}

fn compile(text: &str, arguments: &[&str]) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shader"), text).unwrap();
    let output = Command::new("glslangValidator").args(arguments).arg("shader").current_dir(&folder).output();
    let output = output.expect("glslangValidator is installed; `cargo xtask test` does that");
    output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

#[test]
fn the_glsl_compiles() {
    for (version, text) in
        [("300 es", sparkloom_shaders::GLSL_ES_300), ("330 core", sparkloom_shaders::GLSL_330)]
    {
        for defines in variants().map(Switches::defines) {
            for (stage, line) in [("vert", "#define SPARKLOOM_VERTEX\n"), ("frag", "")] {
                let outcome = compile(&format!("#version {version}\n{line}{defines}{text}"), &["-S", stage]);
                outcome.unwrap_or_else(|log| panic!("{version}, {stage}:\n{defines}{log}"));
            }
        }
    }
    let wrong_stage = format!("#version 300 es\n{}", sparkloom_shaders::GLSL_ES_300);
    assert!(compile(&wrong_stage, &["-S", "vert"]).is_err());
}

#[test]
fn the_hlsl_compiles() {
    for defines in variants().map(Switches::defines) {
        for (stage, entry) in [("vert", "vertex_main"), ("frag", "pixel_main")] {
            let outcome = compile(
                &format!("{defines}{}", sparkloom_shaders::HLSL),
                &["-D", "-V", "-S", stage, "-e", entry],
            );
            outcome.unwrap_or_else(|log| panic!("{entry}:\n{defines}{log}"));
        }
    }
}

#[test]
fn the_wgsl_is_valid() {
    let switches: Vec<_> = Switches::all().map(|(name, _)| format!("const {name} = true;")).collect();
    let module =
        crate::wgsl::parse(&(fs::read_to_string("generated/sparkloom.wgsl").unwrap() + &switches.concat()));
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
}
