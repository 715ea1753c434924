//! Files as they really are: each gives the clean file's result, or a message that names the cause.

use crate::support::{
    EMITTER_DATA, FIXTURES, Folder, LIBGDX, PEX, PIXI, PLIST, assert_refused, imported, reports, with,
};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn encodings_line_ends_and_padding_change_nothing() {
    let folder = Folder::new();
    for clean in FIXTURES {
        let marked = format!("\u{feff}{clean}");
        let variants = [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\n\n{clean}\n\n\n\0\0\u{1a}").into_bytes(),
            [clean.as_bytes(), b"\n>\xff\xfe"].concat(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(
                folder.import(variant).effect,
                folder.import(clean).effect,
                "variant {index} of {clean}"
            );
        }
    }
}

#[test]
fn an_xml_declaration_settles_a_legacy_encoding_but_does_not_override_utf_8() {
    let xml = |label: &str| {
        let emitters = with(EMITTER_DATA, "plume", "č");
        format!("<?xml version=\"1.0\" encoding=\"{label}\"?>{emitters}")
    };
    for label in ["ISO-8859-2", "windows-1257"] {
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        assert_eq!(imported(encoding.encode(&xml(label)).0).effect.name, "č");
        assert_eq!(imported(xml(label)).effect.name, "č");
    }
}

#[test]
fn keys_may_be_in_any_case() {
    for clean in [PEX, PIXI, LIBGDX] {
        assert_eq!(imported(clean.to_lowercase()).effect, imported(clean).effect);
    }
    assert_eq!(imported(with(PLIST, "maxParticles", "MAXPARTICLES")).effect, imported(PLIST).effect);
}

#[test]
fn a_pixi_config_may_be_copied_out_of_a_script() {
    let script =
        format!("// An arc\n{}\n/* The end */", with(PIXI, "\"lifetime\"", "lifetime").replace('"', "'"));
    assert_eq!(imported(with(&script, "'dot.png'", "'dot.png',")).effect, imported(PIXI).effect);
    assert_refused(format!("```json\n{PIXI}```"), "Markdown fence");
}

#[test]
fn numbers_may_be_strings_and_have_decimal_commas() {
    let cases = [
        (PEX, "80.5", "80,5"),
        (PLIST, "<real>80.5</real>", "<string> 80,5 </string>"),
        (PLIST, "<real>80.5</real>", "<integer>8.05e1</integer>"),
        (LIBGDX, "0.25", "0,25"),
        (PIXI, "100.5", "\"100,5\""),
        (EMITTER_DATA, "12.5", "12,5"),
    ];
    for (clean, old, new) in cases {
        let (messy, clean) = (imported(with(clean, old, new)), imported(clean));
        assert_eq!((messy.effect, messy.report), (clean.effect, clean.report), "{new}");
    }
    assert!(reports(&imported(with(PEX, "80.5", "80,500")).report, "numbers"), "it could be 80500");
}

#[test]
fn what_cannot_be_understood_is_named() {
    assert_refused(with(PEX, "80.5", "fast"), "speed is \"fast\"");
    assert_refused(with(PEX, "80.5", "1.080,5"), "speed is \"1.080,5\"");
    assert_refused(with(PEX, "80.5", "NaN"), "speed is \"NaN\"");
    assert_refused(with(PEX, "<angle ", "<SPEED value=\"3\"/><angle "), "given twice");
    assert_refused(with(PEX, "<maxParticles value=\"40.7\"/>", ""), "maxParticles is missing");
    assert_refused(with(PLIST, "<real>80.5</real>", ""), "line 10");
    assert_refused(with(LIBGDX, "highMin: 100.0\n", ""), "\"- Velocity -\": highMin is missing");
    assert_refused(with(PIXI, "\"ff8000\"", "\"orange\""), "behaviors[1].config.color.list[0].value");
    assert_refused(with(EMITTER_DATA, "\"90\"", "\"long\""), "emitter \"plume\": maxParticleLife");
    for whole in FIXTURES {
        let message =
            Folder::new().try_import(&whole[..whole.len() * 4 / 5]).map(drop).unwrap_err().to_string();
        assert!(
            ["cut short", "damaged", "not valid JSON", "is missing", "neither a heading"]
                .iter()
                .any(|cause| message.contains(cause)),
            "{message}"
        );
    }
}

#[test]
fn other_files_are_told_that_they_are_no_particle_file() {
    let atlas = "<plist><dict><key>frames</key><dict/><key>metadata</key><dict/></dict></plist>";
    assert_refused(atlas, "not a particle file: it is a sprite atlas");
    for other in ["", "{ \"name\": \"game\", \"lifetime\": 3 }", "[1, 2]", "<svg/>", "hello", "\u{89}PNG\0\0"]
    {
        assert_refused(other, "not a particle file");
    }
    assert_refused("{ \"version\": 1, \"emitters\": [] }", "already a Sparkloom effect");
}

#[test]
fn a_value_past_a_limit_is_brought_within_it_and_reported() {
    let pex = imported(with(PEX, "80.5", "1e20"));
    assert!(reports(&pex.report, "speed") && pex.effect.check().is_ok());
}
