//! Writes `params.wgsl` from core's declarations.

use std::fmt::Write;

use sparkloom_core::material::{
    CONSTANTS, ExtensionParams, Features, FragmentParams, MaterialTable, ParamLayout, VertexParams,
};

const MATERIALS_PER_ROW: usize = MaterialTable::MATERIALS_PER_ROW;
const TEXELS_PER_MATERIAL: usize = MaterialTable::TEXELS_PER_MATERIAL;

#[test]
fn the_generated_params_are_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/shaders/params.wgsl");
    if std::env::var_os("SPARKLOOM_BLESS").is_some() {
        std::fs::write(path, params_wgsl()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == params_wgsl(), "run `cargo xtask generate`");
}

fn params_wgsl() -> String {
    let mut text =
        "// Generated from core's `material` module by `cargo xtask generate`. Switches are 0 or 1.\n\n"
            .to_owned();
    for (name, _) in Features::ALL {
        writeln!(text, "override {name} = false;").unwrap();
    }
    text.push('\n');
    for (name, value) in CONSTANTS {
        writeln!(text, "const {name}: f32 = {value:?};").unwrap();
    }
    text += &struct_wgsl("ExtensionParams", ExtensionParams::LAYOUT);
    for (name, unpack, layout) in [
        ("FragmentParams", "unpack_fragment_params", FragmentParams::LAYOUT),
        ("VertexParams", "unpack_vertex_params", VertexParams::LAYOUT),
    ] {
        text += &(struct_wgsl(name, layout) + &unpack_wgsl(name, unpack, layout));
    }

    let count = texel_count(FragmentParams::LAYOUT);
    let [fragment, vertex] = [0..count, count..TEXELS_PER_MATERIAL].map(|texels| list(texels, "texel_", ""));
    let mut loads = String::new();
    for texel in 0..TEXELS_PER_MATERIAL {
        writeln!(loads, "    let texel_{texel} = textureLoad(table, first + vec2u({texel}u, 0u), 0);")
            .unwrap();
    }
    write!(
        text,
        "
struct Material {{
    fragment: FragmentParams,
    vertex: VertexParams,
    // `fragment` as it is in the table, to be passed between the stages.
    fragment_texels: array<vec4f, {count}>,
}}

fn load_material(table: texture_2d<f32>, index: u32) -> Material {{
    let first = vec2u(index % {MATERIALS_PER_ROW}u * {TEXELS_PER_MATERIAL}u, index / {MATERIALS_PER_ROW}u);
{loads}    return Material(
        unpack_fragment_params({fragment}),
        unpack_vertex_params({vertex}),
        array({fragment}),
    );
}}
"
    )
    .unwrap();
    text
}

fn struct_wgsl(name: &str, layout: &[ParamLayout]) -> String {
    let mut fields = String::new();
    for &ParamLayout { name, doc, count, .. } in layout {
        if !doc.is_empty() {
            writeln!(fields, "    //{doc}").unwrap();
        }
        writeln!(fields, "    {name}: {},", ["f32", "vec2f", "vec3f", "vec4f"][count - 1]).unwrap();
    }
    format!("\nstruct {name} {{\n{fields}}}\n")
}

/// The function that makes a struct from its texels.
fn unpack_wgsl(name: &str, unpack: &str, layout: &[ParamLayout]) -> String {
    let mut assignments = String::new();
    for &ParamLayout { name, offset, count, .. } in layout {
        writeln!(assignments, "    out.{name} = texel_{}.{};", offset / 4, &"xyzw"[offset % 4..][..count])
            .unwrap();
    }
    let texels = list(0..texel_count(layout), "texel_", ": vec4f");
    format!("\nfn {unpack}({texels}) -> {name} {{\n    var out: {name};\n{assignments}    return out;\n}}\n")
}

fn texel_count(layout: &[ParamLayout]) -> usize {
    layout.iter().map(|param| param.count).sum::<usize>().div_ceil(4)
}

fn list(numbers: std::ops::Range<usize>, before: &str, after: &str) -> String {
    numbers.map(|number| format!("{before}{number}{after}")).collect::<Vec<_>>().join(", ")
}
