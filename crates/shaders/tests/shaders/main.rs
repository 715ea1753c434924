//! Makes the files in `generated`, and holds them to being current and to compiling.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking too")]

mod compiling;
mod translate;
mod wgsl;
mod wrap;

use std::collections::BTreeSet;
use std::{env, fs};

use sparkloom_core::frame::{Attribute, BufferKind, CallParams, FixedBatches, Switches};

use crate::translate::{Language, Library};

#[test]
fn the_generated_shaders_are_current() {
    let library = Library::new();
    for (name, language) in Language::FILES {
        let (path, text) = (format!("generated/{name}"), wrap::shader(&library, language));
        if env::var_os("SPARKLOOM_BLESS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == text, "{path} is stale; run `cargo xtask generate`");
    }
}

#[test]
fn the_shader_has_the_switches_that_draw_calls_set() {
    let library = Library::new();
    let own: BTreeSet<_> = library.switches.iter().map(String::as_str).collect();
    assert_eq!(own, Switches::all().map(|(name, _)| name).collect());
}

#[test]
fn a_calls_params_have_the_same_fields_and_offsets_in_the_shader() {
    macro_rules! offsets {
        ($($field:ident),+) => { vec![$((stringify!($field), std::mem::offset_of!(CallParams, $field))),+] };
    }
    let module = wgsl::module();
    let members = wgsl::members(&module, "CallParams").iter();
    let found: Vec<_> =
        members.map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
    assert_eq!(
        found,
        offsets!(view, extension, tint, rectangle, exposure, threshold, strength, upsample_share)
    );
}

#[test]
fn attributes_fill_their_items_and_fit_in_what_webgl2_has() {
    for kinds in [&BufferKind::INSTANCED[..], &BufferKind::STRIPS] {
        let mut locations = Vec::new();
        for kind in kinds {
            let attributes = kind.attributes().iter();
            assert_eq!(attributes.clone().map(Attribute::bytes).sum::<usize>(), kind.stride(), "{kind:?}");
            locations.extend(attributes.map(|own| own.location as usize));
        }
        let last = kinds[kinds.len() - 1];
        assert!(last.first_word() + last.words() <= FixedBatches::WORDS);
        locations.sort_unstable();
        // LÖVE keeps one of the sixteen for itself.
        assert!(locations.len() < 16 && locations.iter().copied().eq(0..locations.len()), "{locations:?}");
    }
}
