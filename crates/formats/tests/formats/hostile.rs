//! No file makes a reader panic, hang, or take more than its limits.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sparkloom_core::Images;
use sparkloom_core::model::Space;
use sparkloom_formats::{Error, ImportOptions, Target, export, import_bytes};

use crate::support::{
    ENGINE_FIXTURES, FIXTURES, Folder, LIBGDX, PEX, PIXI, PLIST, assert_refused, effect, with,
};

const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1e-30",
    "3e38",
    "-3e38",
    "4294967296",
    "0.0001",
    "99999",
    "",
    "\"",
    "null",
    "[]",
    "{}",
    "<",
    "\n",
];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

fn binary(value: &plist::Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.to_writer_binary(&mut bytes).unwrap();
    bytes
}

#[test]
fn mutated_bytes_give_a_playable_effect_or_an_error() {
    let folder = Folder::new();
    let mut files: Vec<_> =
        FIXTURES.iter().chain(&ENGINE_FIXTURES).map(|text| text.as_bytes().to_vec()).collect();
    files.push(binary(&plist::Value::from_reader_xml(PLIST.as_bytes()).unwrap()));
    let edits =
        prop::collection::vec((any::<Index>(), 0..12_usize, prop::collection::vec(any::<u8>(), 0..3)), 1..4);
    let outcome = runner(3000).run(&(select(files), edits), |(mut bytes, edits)| {
        for (at, cut, new) in edits {
            let at = at.index(bytes.len());
            // A binary file survives only edits that keep its length.
            let cut = if cut > 5 { new.len() } else { cut };
            bytes.splice(at..(at + cut).min(bytes.len()), new);
        }
        for imported in import_bytes(&bytes, folder.path("fx"), &ImportOptions::default()).unwrap_or_default()
        {
            prop_assert!(imported.effect.check().is_ok());
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn extreme_numbers_survive_an_import_and_an_export() {
    let folder = Folder::new();
    let edits = prop::collection::vec((any::<Index>(), select(NUMBERS)), 1..4);
    let outcome = runner(1500).run(
        &(select([&FIXTURES[..], &ENGINE_FIXTURES].concat()), edits, any::<Index>()),
        |(text, edits, target)| {
            let mut text = text.to_owned();
            for (at, number) in edits {
                let is_digit = |c: char| c.is_ascii_digit() || c == '.';
                let starts: Vec<_> = (1..text.len())
                    .filter(|&i| text[i..].starts_with(is_digit) && text[..i].ends_with([' ', '"', '>']))
                    .collect();
                let start = *at.get(&starts);
                let end = text[start..].find(|c| !is_digit(c)).map_or(text.len(), |length| start + length);
                text.replace_range(start..end, number);
            }
            let effects = import_bytes(text.as_bytes(), folder.path("fx"), &ImportOptions::default())
                .unwrap_or_default();
            if let (Some(imported), Some(&target)) =
                (effects.last(), Target::ALL.get(target.index(3 * Target::ALL.len())))
            {
                let files = match export(&imported.effect, &imported.images, "fx", target) {
                    // Metres that are within the limits may be past them as pixels.
                    Err(Error::Invalid(_)) if imported.effect.space == Space::Deep => Vec::new(),
                    exported => exported.unwrap().files,
                };
                for file in files {
                    let text = String::from_utf8(file.bytes).unwrap_or_default();
                    let mut words = text.split(|c: char| !c.is_alphanumeric() && !"+/=".contains(c));
                    prop_assert!(!words.any(|word| ["NaN", "inf"].contains(&word)), "{}", text);
                }
            }
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn entities_are_not_expanded() {
    let doctype = "<!DOCTYPE particleEmitterConfig [<!ENTITY fast \"80\">]>\n<particleEmitterConfig>";
    let text = with(&with(PEX, "<particleEmitterConfig>", doctype), "80.5", "&fast;");
    assert_refused(text, "never expanded");
}

#[test]
fn nesting_and_size_have_limits() {
    for depth in [70, 100_000] {
        let elements = format!("{}{}<angle ", "<a>".repeat(depth), "</a>".repeat(depth));
        assert_refused(with(PEX, "<angle ", &elements), "limit of 64");
        assert_refused(
            with(PIXI, "\"pos\"", &format!("\"a\": {}{}, \"pos\"", "[".repeat(depth), "]".repeat(depth))),
            "limit of 64",
        );
    }
    let listed =
        |value: plist::Value| binary(&plist::Dictionary::from_iter([("maxParticles", value)]).into());
    assert_refused(
        listed((0..70).fold(plist::Value::Boolean(true), |inner, _| vec![inner].into())),
        "limit of 64",
    );
    assert_refused(
        listed(vec![plist::Value::from("x".repeat(100_000)); 400].into()),
        "unpacks to more than the limit",
    );
    let large = vec![b' '; (16 << 20) + 1];
    assert!(import_bytes(&large, "fx", &ImportOptions::default()).unwrap_err().to_string().contains("16 MB"));
    assert_refused(large, "limit of 16 MB");
}

#[test]
fn whatever_would_multiply_time_or_memory_has_a_limit() {
    let many = |count: usize, item: fn(usize) -> String| (0..count).map(item).collect::<String>();
    let in_pex = |elements: String| with(PEX, "<angle ", &format!("{elements}<angle "));
    for (file, limit) in [
        (in_pex("<a/>".repeat(200_000)), "limit of 200000"),
        (in_pex(format!("<a{}/>", many(257, |i| format!(" a{i} = '1'")))), "limit of 256"),
        (in_pex(many(257, |i| format!("<a xmlns:a{i}='1'/>"))), "limit of 256"),
        (in_pex(many(10_000, |i| format!("<a{i} value='1'/>"))), "limit of 10000"),
        (format!("{}\n{}", LIBGDX.trim_end(), "a.png\n".repeat(1024)), "limit of 1024"),
    ] {
        assert_refused(file, limit);
    }
}

#[test]
fn images_that_an_export_would_pad_past_the_limit_are_refused() {
    let look = r#""flipbook": { "columns": 16, "rows": 16 }, "pivot": [10, 10]"#;
    let effect = effect(&format!(
        r#""emitters": [{{ "emission": {{ "rate": 5 }}, "size": 100, "look": {{ {look} }} }}]"#
    ));
    let error = export(&effect, &Images::default(), "fx", Target::Love).unwrap_err();
    assert!(error.to_string().contains("limit of 512 MB"), "{error}");
}

#[test]
fn a_report_does_not_grow_with_long_names_and_unknown_sections() {
    let unknown: Vec<_> = (0..40).map(|number| format!("- s{number} -\n")).collect();
    let text = with(LIBGDX, "- Options -", &format!("{}- Options -", unknown.concat()));
    let imported = Folder::new().import("x".repeat(30_000) + &text);
    assert_eq!(imported.effect.emitters[0].name.len(), 60);
    assert_eq!(imported.report.losses().iter().filter(|loss| loss.field.starts_with('s')).count(), 32);
}
