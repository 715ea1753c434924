//! The WGSL that is translated: the renderer's own, `portable.wgsl`, and what follows from core's layouts.

use std::collections::BTreeSet;
use std::fs;

use naga::{Handle, Module, StructMember, Type, TypeInner};
use sparkloom_core::frame::{Attribute, BufferKind, CallParams};

/// The renderer's files that have no bindings.
const SHARED: [&str; 10] = [
    "color",
    "params",
    "view",
    "billboard",
    "material",
    "stages",
    "mesh",
    "extension",
    "extended_stages",
    "light",
];

pub(crate) const VECTORS: usize = size_of::<CallParams>() / size_of::<[f32; 4]>();
/// naga writes GLSL only for an entry point. This one comes last, and is cut off.
pub(crate) const ENTRY_POINT: &str = "main";

pub(crate) fn source() -> String {
    let paths = SHARED.map(|name| format!("../render/src/shaders/{name}.wgsl"));
    let files = paths.iter().map(String::as_str).chain(["templates/portable.wgsl"]);
    let source = files.map(|path| fs::read_to_string(path).unwrap()).collect::<String>() + &attributes();
    let unpack = unpack(&parse(&source));
    source + &unpack
}

pub(crate) fn module() -> Module {
    // naga leaves out the functions that take derivatives, unless the entry point takes one too.
    parse(&format!("{}@fragment fn {ENTRY_POINT}() {{ _ = dpdx(1.0); }}", source()))
}

pub(crate) fn members<'a>(module: &'a Module, name: &str) -> &'a [StructMember] {
    let TypeInner::Struct { members, .. } = &module.types[named(module, name)].inner else {
        panic!("{name} is not a struct");
    };
    members
}

/// Its name in `Attributes`.
pub(crate) fn member_name(attribute: &Attribute) -> &'static str {
    attribute.name.strip_prefix("sparkloom_").unwrap()
}

pub(crate) fn parse(source: &str) -> Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

fn named(module: &Module, name: &str) -> Handle<Type> {
    module.types.iter().find(|(_, own)| own.name.as_deref() == Some(name)).unwrap().0
}

/// A struct with every attribute that any draw call has.
fn attributes() -> String {
    let kinds = BufferKind::INSTANCED.into_iter().chain(BufferKind::STRIPS);
    let names: BTreeSet<_> = kinds.flat_map(BufferKind::attributes).map(member_name).collect();
    let members: Vec<_> = names.iter().map(|name| format!("{name}: vec4f")).collect();
    format!(
        "struct Attributes {{ {} }}\nfn sparkloom_no_attributes() -> Attributes {{ return Attributes(); }}\n",
        members.join(", ")
    )
}

/// The function that makes a call's parameters from the array that they travel in.
fn unpack(module: &Module) -> String {
    let value = read(module, named(module, "CallParams"), 0);
    format!("fn sparkloom_unpack(vectors: array<vec4f, {VECTORS}>) -> CallParams {{ return {value}; }}\n")
}

/// The expression for a value that lies this many bytes into `vectors`.
fn read(module: &Module, of: Handle<Type>, offset: u32) -> String {
    let floats = |offset: u32, count: usize| {
        format!("vectors[{}].{}", offset / 16, &"xyzw"[offset as usize % 16 / 4..][..count])
    };
    let (name, parts): (_, Vec<_>) = match &module.types[of].inner {
        TypeInner::Scalar(_) => return floats(offset, 1),
        TypeInner::Vector { size, .. } => return floats(offset, *size as usize),
        TypeInner::Matrix { .. } => {
            ("mat4x4f", (0..4).map(|column| floats(offset + 16 * column, 4)).collect())
        }
        TypeInner::Struct { members, .. } => (
            module.types[of].name.as_deref().unwrap(),
            members.iter().map(|member| read(module, member.ty, offset + member.offset)).collect(),
        ),
        other => panic!("{other:?} cannot be a parameter"),
    };
    format!("{name}({})", parts.join(", "))
}
