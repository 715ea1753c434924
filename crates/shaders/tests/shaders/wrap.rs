//! Puts the translated functions into a language's wrapper, from `templates`.

use std::collections::BTreeSet;
use std::fs;

use minijinja::{Environment, Value, context};
use naga::{Binding, Interpolation, StructMember, TypeInner};
use sparkloom_core::frame::{BufferKind, FixedBatches, TextureSlot};

use crate::translate::{Language, Library};
use crate::wgsl;

pub(crate) fn shader(library: &Library, language: Language) -> String {
    let (template, version) = match language {
        Language::GlslEs300 => ("glsl.jinja", "300 es"),
        Language::Glsl330 => ("glsl.jinja", "330 core"),
        Language::Hlsl => ("hlsl.jinja", ""),
        Language::Love => ("love.jinja", ""),
        Language::Godot => ("godot.jinja", ""),
        Language::Wgsl => ("wgsl.jinja", ""),
    };
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_keep_trailing_newline(true);
    templates.set_loader(|name| Ok(fs::read_to_string(format!("templates/{name}")).ok()));
    let varyings = wgsl::members(&library.module, "ExtendedVaryings").iter();
    let kinds = || BufferKind::INSTANCED.into_iter().chain(BufferKind::STRIPS);
    let of_records =
        kinds().filter(|&kind| kind != BufferKind::ModelVertices).flat_map(BufferKind::attributes);
    let values = context! {
        version,
        functions => library.functions(language),
        switches => library.switches,
        vectors => wgsl::VECTORS,
        textures => TextureSlot::NAMES,
        buffers => kinds().map(buffer).collect::<Value>(),
        words => FixedBatches::WORDS,
        record_members => of_records.map(wgsl::member_name).collect::<BTreeSet<_>>(),
        varyings => varyings.filter_map(|member| varying(library, member)).collect::<Value>(),
    };
    templates
        .get_template(template)
        .and_then(|template| template.render(values))
        .unwrap_or_else(|error| panic!("{error:#}"))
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
    let mut next_word = if kind == BufferKind::ModelVertices { 0 } else { kind.first_word() };
    let attributes = kind.attributes().iter().map(|attribute| {
        let word = next_word;
        next_word += attribute.bytes() / 4;
        context! {
            name => attribute.name,
            member => wgsl::member_name(attribute),
            location => attribute.location,
            format => format!("{:?}", attribute.format),
            components => attribute.components,
            word,
        }
    });
    let attributes: Value = attributes.collect();
    context! { condition => tests.concat().join(" && "), attributes, words => kind.words() }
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
    let is_plain = wgsl::members(&library.module, "Varyings").iter().any(|plain| plain.name == member.name);
    Some(context! { name, member => format!("{name}{suffix}"), size => size as u8, is_flat, is_plain })
}
