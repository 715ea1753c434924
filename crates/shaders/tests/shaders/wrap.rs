//! Puts the translated functions into a language's wrapper, from `templates`.

use minijinja::{Environment, Value, context};
use naga::{Binding, Interpolation, StructMember, TypeInner};
use sparkloom_core::frame::{BufferKind, TextureSlot};

use crate::translate::{Language, Library};
use crate::wgsl;

pub(crate) fn shader(library: &Library, language: Language) -> String {
    let (template, version) = match language {
        Language::GlslEs300 => (include_str!("../../templates/glsl.jinja"), "300 es"),
        Language::Glsl330 => (include_str!("../../templates/glsl.jinja"), "330 core"),
        Language::Hlsl => (include_str!("../../templates/hlsl.jinja"), ""),
        Language::Love => (include_str!("../../templates/love.jinja"), ""),
        Language::Godot => (include_str!("../../templates/godot.jinja"), ""),
        Language::Wgsl => (include_str!("../../templates/wgsl.jinja"), ""),
    };
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_keep_trailing_newline(true);
    templates.add_template("shared.jinja", include_str!("../../templates/shared.jinja")).unwrap();
    let varyings = wgsl::members(&library.module, "ExtendedVaryings").iter();
    let values = context! {
        version,
        functions => library.functions(language),
        switches => library.switches,
        vectors => wgsl::VECTORS,
        textures => TextureSlot::NAMES,
        buffers => BufferKind::INSTANCED.into_iter().chain(BufferKind::STRIPS).map(buffer).collect::<Value>(),
        varyings => varyings.filter_map(|member| varying(library, member)).collect::<Value>(),
    };
    templates.render_str(template, values).unwrap_or_else(|error| panic!("{error:#}"))
}

fn buffer(kind: BufferKind) -> Value {
    let (set, unset): (&[&str], &[&str]) = match kind {
        BufferKind::ModelVertices => (&[], &["STRIPS"]),
        BufferKind::Instances => (&[], &["STRIPS", "RECTANGLE"]),
        BufferKind::Depths => (&["IS_3D"], &[]),
        BufferKind::InstanceData => (&["EXTENDED"], &["STRIPS"]),
        BufferKind::StripVertices => (&["STRIPS"], &[]),
        BufferKind::StripData => (&["STRIPS", "EXTENDED"], &[]),
        BufferKind::StripIndices | BufferKind::ModelIndices => unreachable!("indices have no attributes"),
    };
    let tests = [("", set), ("!", unset)].map(|(not, names)| {
        names.iter().map(|name| format!("{not}defined(SPARKLOOM_{name})")).collect::<Vec<_>>()
    });
    let attributes = kind.attributes().iter().map(|attribute| {
        context! { name => attribute.name, member => wgsl::member_name(attribute), location => attribute.location }
    });
    context! { condition => tests.concat().join(" && "), attributes => attributes.collect::<Value>() }
}

/// `None` for the position, which each language passes in its own way.
fn varying(library: &Library, member: &StructMember) -> Option<Value> {
    let Some(Binding::Location { interpolation, .. }) = member.binding else { return None };
    let TypeInner::Vector { size, .. } = library.module.types[member.ty].inner else {
        panic!("{member:?} is not a vector");
    };
    let name = member.name.as_deref().unwrap();
    // naga keeps names that end in a number for its own use.
    let suffix = if name.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
    let is_flat = interpolation == Some(Interpolation::Flat);
    Some(context! { name, member => format!("{name}{suffix}"), size => size as u8, is_flat })
}
