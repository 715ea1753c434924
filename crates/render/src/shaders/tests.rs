//! The particle shaders, as naga reads them.

use sparkloom_core::frame::ViewParams;
use sparkloom_core::material::{ExtensionParams, FragmentParams, VertexParams};
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{Module, TypeInner, front};

use super::{ENTRY_POINTS, EXTENDED_ENTRY_POINTS, EXTENDED_SHADING, SHADING};

/// A struct's size, and the name and offset of each of its fields, in bytes.
fn layout_of<'a>(module: &'a Module, name: &str) -> (usize, Vec<(&'a str, usize)>) {
    let found = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name));
    let Some(TypeInner::Struct { members, span }) = found.map(|(_, found)| &found.inner) else {
        panic!("the shaders have no struct {name}");
    };
    (
        *span as usize,
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect(),
    )
}

#[test]
fn the_material_has_the_same_fields_and_offsets_in_the_shaders() {
    let module = front::wgsl::parse_str(SHADING).unwrap();
    for (name, size, layout) in [
        ("FragmentParams", size_of::<FragmentParams>(), FragmentParams::LAYOUT),
        ("VertexParams", size_of::<VertexParams>(), VertexParams::LAYOUT),
        ("ExtensionParams", size_of::<ExtensionParams>(), ExtensionParams::LAYOUT),
    ] {
        let fields = layout.iter().map(|param| (param.name, param.offset * size_of::<f32>()));
        assert_eq!(layout_of(&module, name), (size, fields.collect()), "{name}");
        assert!(size.is_multiple_of(size_of::<[f32; 4]>()), "{name} must fill whole texels");
    }
}

#[test]
fn the_view_has_the_same_fields_and_offsets_in_the_shaders() {
    macro_rules! offsets {
        ($($field:ident),+) => { vec![$((stringify!($field), std::mem::offset_of!(ViewParams, $field))),+] };
    }
    let fields = offsets!(view_from_world, clip_from_view, view_from_clip, fog_color, fog_range, size);
    let module = front::wgsl::parse_str(SHADING).unwrap();
    assert_eq!(layout_of(&module, "View"), (size_of::<ViewParams>(), fields));
}

#[test]
fn the_shading_functions_stand_alone_with_no_binding() {
    let source = [SHADING, EXTENDED_SHADING].concat();
    let module =
        front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    assert!(module.global_variables.is_empty() && module.entry_points.is_empty());
    for entry_points in [ENTRY_POINTS, EXTENDED_ENTRY_POINTS] {
        let reads = entry_points.contains("textureSample") || entry_points.contains("textureLoad");
        assert!(!reads, "only they read textures");
    }
}
