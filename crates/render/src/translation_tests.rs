//! Every shader, as naga writes it for Direct3D and for Metal.
//!
//! With `SPARKLOOM_HLSL_FOLDER` set, the HLSL is kept there for `cargo xtask platforms` to compile.

use std::path::Path;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ScalarKind, ShaderStage};

use crate::compute::Kernel;
use crate::shaders;

/// The oldest that wgpu asks for, on the oldest macOS that Rust supports.
const METAL_VERSION: (u8, u8) = (1, 2);

fn sources() -> Vec<(String, String)> {
    let drawing = [
        ("particles", shaders::PARTICLES),
        ("extended", shaders::EXTENDED_PARTICLES),
        ("ground", shaders::GROUND),
        ("post", shaders::POST),
    ];
    let kernels = [Kernel::Spawn, Kernel::Tick, Kernel::Quads, Kernel::Particle];
    let kernels = kernels.map(|kernel| (format!("{kernel:?}").to_lowercase(), kernel.source().concat()));
    drawing.map(|(name, parts)| (name.to_owned(), parts.concat())).into_iter().chain(kernels).collect()
}

/// All switches on, or all off, so that all code is reached one way or the other.
fn switches(module: &Module, are_on: bool) -> PipelineConstants {
    let switches = module.overrides.iter().map(|(_, switch)| switch);
    let switches =
        switches.filter(|switch| module.types[switch.ty].inner.scalar_kind() == Some(ScalarKind::Bool));
    // Those that say what to draw stay on, or nothing would be left.
    let named = switches.filter_map(|switch| switch.name.clone()).filter(|name| !name.starts_with("DRAWS_"));
    named.map(|name| (name, f64::from(are_on))).collect()
}

/// Gives the entry point's name in the HLSL too.
fn to_hlsl(module: &Module, info: &ModuleInfo) -> (String, String) {
    let (mut text, options, pipeline) =
        (String::new(), hlsl::Options::default(), hlsl::PipelineOptions::default());
    let mut written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None).unwrap();
    (text, written.entry_point_names.remove(0).unwrap())
}

fn check_metal(module: &Module, info: &ModuleInfo) {
    let options = msl::Options { lang_version: METAL_VERSION, ..msl::Options::default() };
    let (_, mut written) =
        msl::write_string(module, info, &options, &msl::PipelineOptions::default()).unwrap();
    written.entry_point_names.remove(0).unwrap();
}

#[test]
fn every_entry_point_can_be_written_for_direct3d_and_metal() {
    for (name, source) in sources() {
        let whole = naga::front::wgsl::parse_str(&source).unwrap();
        let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&whole).unwrap();
        assert!(!whole.entry_points.is_empty(), "{name}");
        for entry in &whole.entry_points {
            for is_on in [false, true] {
                let chosen = Some((entry.stage, entry.name.as_str()));
                let (module, info) =
                    process_overrides(&whole, &info, chosen, &switches(&whole, is_on)).unwrap();
                check_metal(&module, &info);
                let (text, entry_name) = to_hlsl(&module, &info);
                if let Some(folder) = std::env::var_os("SPARKLOOM_HLSL_FOLDER") {
                    let stage = match entry.stage {
                        ShaderStage::Vertex => "vs",
                        ShaderStage::Fragment => "ps",
                        _ => "cs",
                    };
                    let file =
                        format!("{stage}.{entry_name}.{name}.{}.hlsl", if is_on { "on" } else { "off" });
                    std::fs::write(Path::new(&folder).join(file), text).unwrap();
                }
            }
        }
    }
}
