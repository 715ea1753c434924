//! Reading and saving effect files.

use sparkloom_core::model::{Emitter, Rgb, Space};
use sparkloom_core::{Effect, Images, Plan};

use crate::support::*;

const TORCH: &str = r##"{
  "version": 1,
  "name": "Torch",
  "seed": 7,
  "emitters": [
    {
      "name": "flame",
      "shape": { "type": "circle", "radius": 8 },
      "emission": { "rate": 60, "duration": 2, "bursts": [{ "count": [20, 30] }] },
      "life": [0.6, 1],
      "angle": [80, 110],
      "speed": { "start": [120, 200], "end": 40 },
      "gravity": [0, -50],
      "drag": 0.5,
      "size": { "start": [40, 60], "end": 10, "ease": "out" },
      "spin": [-90, 90],
      "color": { "start": "#ff6600", "end": "#d2d2d2" },
      "alpha": { "curve": [[0, 0], [0.1, 1], [1, 0]] },
      "look": { "blend": "add" },
      "children": [
        { "emitter": "ash", "count": 2 }
      ]
    },
    {
      "name": "ash",
      "speed": 10,
      "size": 3,
      "look": { "texture": "builtin:square" }
    }
  ],
  "forces": [
    {
      "type": "vortex",
      "position": [0, 120],
      "affects": ["flame"]
    }
  ]
}
"##;

fn read(text: impl AsRef<[u8]>) -> Effect {
    Effect::from_json(text).unwrap().effect
}

fn error(from: &str, to: &str) -> String {
    assert!(TORCH.contains(from));
    Effect::from_json(TORCH.replacen(from, to, 1)).unwrap_err().to_string()
}

fn refusal(fields: &str) -> String {
    Effect::from_json(format!(r#"{{ "version": 1, {fields} }}"#)).unwrap_err().message
}

#[test]
fn saving_is_canonical_and_one_edit_is_one_line() {
    let mut effect = read(TORCH);
    assert_eq!(effect.to_json(), TORCH);
    let spelled_out =
        TORCH.replace(r#""drag": 0.5"#, r#""position": [0.0, 0], "drag": { "start": [0.50, 5e-1] }"#);
    assert_eq!(read(spelled_out).to_json(), TORCH);
    effect.emitters[0].speed.end = Some(41.25.into());
    assert_eq!(effect.to_json(), TORCH.replace(r#""end": 40"#, r#""end": 41.25"#));
}

#[test]
fn files_as_people_save_and_type_them_give_the_clean_result() {
    let typed = [
        format!("\u{feff}{TORCH}"),
        TORCH.replace('\n', "\r\n"),
        TORCH.replace(r#""seed": 7,"#, "\"seed\": 7.0, // lucky\n/* very */"),
        TORCH.replace(r#"["flame"]"#, r#"["flame",],"#),
        TORCH.replace("#ff6600", "#F60").replace("add", "ADD").replace("builtin:square", "Builtin:Square"),
        TORCH.replace("0.5", r#"" 0.5""#).replace("0.6", ".6").replace(r#""drag""#, "drag"),
        TORCH.replace(r#""name": "ash","#, r#""name": "ash", "shape": "point", "height": null,"#),
    ];
    for text in typed {
        let loaded = Effect::from_json(&text).unwrap();
        assert_eq!((loaded.effect.to_json().as_str(), loaded.has_comments), (TORCH, text.contains("lucky")));
        assert_eq!(loaded.warnings, []);
    }
    let named = TORCH.replace("Torch", "松明 🔥");
    for (mark, bytes) in [
        ("\u{feff}", u16::to_le_bytes as fn(u16) -> [u8; 2]),
        ("\u{feff}", u16::to_be_bytes),
        ("", u16::to_le_bytes),
    ] {
        assert_eq!(
            read(format!("{mark}{named}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()).to_json(),
            named
        );
    }
}

#[test]
fn an_unknown_key_warns_with_the_nearest_name_and_survives_a_save() {
    let text = TORCH
        .replace(r#""drag": 0.5"#, r#""drag": { "start": 0.5, "edn": 1 }, "gravty": { "a": [1] }"#)
        .replace(r##""end": "#d2d2d2""##, r#""mood": "warm""#);
    let loaded = Effect::from_json(text).unwrap();
    let warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(warnings.len(), 3);
    assert_eq!(
        warnings[2],
        r#"line 14, column 43: emitters[0].gravty: unknown key, kept but not used; did you mean "gravity"?"#
    );
    let saved = loaded.effect.to_json();
    assert!(
        [r#""edn": 1"#, r#""gravty": { "a": [1] }"#, r#""mood": "warm""#]
            .iter()
            .all(|kept| saved.contains(kept))
    );
    assert_eq!(read(saved), loaded.effect);
}

#[test]
fn an_error_gives_the_place_the_field_and_what_is_allowed() {
    let cases = [
        (
            "[0.6, 1]",
            "[0.6, -1]",
            "line 10, column 7: emitters[0].life: -1 is outside the limits; it must be from 0.001 to 3600",
        ),
        ("[0.6, 1]", "0", "emitters[0].life: 0 is outside the limits"),
        (
            r#""add""#,
            r#""plus""#,
            r#"line 19, column 17: emitters[0].look.blend: expected one of "alpha", "add","#,
        ),
        (
            r#""end": 40"#,
            r#""end": "4,5""#,
            r#"emitters[0].speed.end: expected a finite number or [low, high], found "4,5""#,
        ),
        (r#""drag": 0.5"#, r#""drag": 1e999"#, "emitters[0].drag: expected a number"),
        (r#""drag": 0.5"#, r#""drag": NaN"#, "emitters[0].drag: expected a number"),
        ("#ff6600", "#ff660080", r#"opacity goes in "alpha""#),
        ("[0.1, 1]", "[1.1, 1]", "emitters[0].alpha.curve[1]: this key is at 1.1"),
        (
            r#"["flame"]"#,
            r#"["flam"]"#,
            r#"forces[0].affects[0]: no emitter is named "flam"; did you mean "flame"?"#,
        ),
        (r#""name": "ash""#, r#""name": "flame""#, r#"two emitters are named "flame""#),
        (r#""type": "vortex","#, "", r#"forces[0].type: expected one of "vortex""#),
        ("builtin:square", "builtin:sqare", "one of soft, circle, square"),
        (r#""seed": 7,"#, r#""seed": 7"#, "not valid JSON: expected comma"),
        (r#""seed": 7,"#, r#""seed": 7, "seed": 8,"#, r#"line 4, column 14: "seed" is given twice"#),
        (r#""version": 1"#, r#""version": 3, "emitters2": 5"#, "version 3 and needs a newer Sparkloom"),
        ("{", "```json\n{", r#"at "```json"; remove the Markdown fence"#),
        ("{", "<emitters>", "import it"),
        (r#""seed""#, "“seed”", "use straight quotes"),
        (r##""#ff6600""##, "#ff6600", "a colour goes in quotes"),
        (r#""version": 1,"#, "", r#"there is no "version""#),
    ];
    for (from, to, message) in cases {
        assert!(error(from, to).contains(message), "{}", error(from, to));
    }
    assert_eq!(
        Effect::from_json(b"{\n \"name\": \"\xe9\" }")
            .unwrap_err()
            .place
            .map(|place| (place.line, place.column)),
        Some((2, 11))
    );
    assert_eq!(Effect::from_json(" ").unwrap_err().message, "the file is empty");
}

#[test]
fn every_truncation_of_a_file_is_an_error() {
    assert!((0..TORCH.len() - 1).all(|end| Effect::from_json(&TORCH[..end]).is_err()));
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let many =
        |count: usize, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(",");
    let chain = |depth: usize| {
        many(depth, &|i| format!(r#"{{ "name": "{i}", "children": [{{ "emitter": "{}" }}] }}"#, i + 1))
    };
    let cases = [
        (format!(r#""name": "{}", "emitters": []"#, "x".repeat(16 << 20)), "limit of 16 MB"),
        (format!(r#""emitters": [], "x": {}{}"#, "[".repeat(64), "]".repeat(64)), "limit of 64"),
        (format!(r#""emitters": [], "x": [{}]"#, "[],".repeat(1_000_000)), "limit of 1000000"),
        (format!(r#""emitters": [], "x": {}"#, "[".repeat(100_000)), "limit of 64"),
        (
            format!(r#""emitters": [{}]"#, many(257, &|i| format!(r#"{{ "name": "{i}" }}"#))),
            "the limit is 256",
        ),
        (format!(r#""emitters": [{}, {{ "name": "9" }}]"#, chain(9)), "limit of 8 deep"),
        (r#""emitters": [{ "name": "a", "children": [{ "emitter": "a" }] }]"#.to_owned(), "form a cycle"),
        (r#""emitters": [], "groups": [{ "name": "a", "parent": "a" }]"#.to_owned(), "in a cycle"),
        (r#""emitters": [{ "life": 5, "emission": { "rate": 1e6 } }]"#.to_owned(), "the limit is 4000000"),
        (
            r#""emitters": [{ "trail": { "length": 2 }, "emission": { "rate": 1e5 } }]"#.to_owned(),
            "the limit is 4000000",
        ),
        (r#""emitters": [{ "emission": { "rate": 1e30 } }]"#.to_owned(), "from 0 to 10000000"),
        (r#""emitters": [{ "emission": { "prewarm": 61 } }]"#.to_owned(), "from 0 to 60"),
        (
            r#""emitters": [], "colliders": [{ "type": "plane", "normal": [0, 0, 1] }]"#.to_owned(),
            "cannot be zero",
        ),
    ];
    for (fields, message) in cases {
        assert!(refusal(&fields).contains(message), "{}", refusal(&fields));
    }
    let capped = played(&emitter(r#""life": 5, "capacity": 100, "emission": { "rate": 1e7 }"#), 1.0);
    assert_eq!((capped.count(), capped.dropped(0)), (100, 9_999_900));
}

#[test]
fn a_plan_checks_an_effect_that_was_built_in_code() {
    let mut effect = read(TORCH);
    effect.emitters[1].speed.start.to = f64::NAN;
    assert_eq!(Plan::new(&effect, &Images::default()).unwrap_err().field.to_string(), "emitters[1].speed");
}

#[test]
fn settings_that_do_nothing_are_warnings() {
    let cases = [
        ("", "never spawns particles"),
        (r#""emission": { "rate": 1, "loop": true }"#, r#"no "duration" to loop"#),
        (r#""emission": { "duration": 1, "bursts": [{ "time": 2 }] }"#, "never happens"),
        (r#""emission": { "rate": 1 }, "position": [0, 0, 5]"#, "z is not used in 2D"),
    ];
    for (fields, message) in cases {
        let warnings = effect(&format!(r#""emitters": [{{ {fields} }}]"#)).check().unwrap();
        assert!(warnings.len() == 1 && warnings[0].message.contains(message), "{warnings:?}");
    }
}

#[test]
fn renaming_and_removing_mend_references() {
    let mut effect = read(TORCH);
    effect.rename_emitter(0, "blaze");
    effect.rename_emitter(1, "soot");
    assert_eq!(
        (effect.forces[0].affects.clone(), &*effect.emitters[0].children[0].emitter),
        (Some(vec!["blaze".into()]), "soot")
    );
    assert_eq!(effect.unused_emitter_name("soot"), "soot 2");
    effect.remove_emitter(1);
    assert_eq!(effect.emitters[0].children, []);
    effect.remove_emitter(0);
    assert_eq!((effect.forces[0].affects.clone(), effect.check()), (Some(vec![]), Ok(vec![])));
}

#[test]
fn recolouring_renaming_reordering_or_adding_an_emitter_moves_no_particle() {
    let places = |effect: &Effect| {
        let particles = at(&Plan::new(effect, &Images::default()).unwrap(), 1.5);
        let mut places: Vec<_> =
            particles.iter().filter(|p| p.size[0] != 16.0).map(|p| p.position.map(f32::to_bits)).collect();
        places.sort_unstable();
        places
    };
    let mut effect = read(TORCH);
    let before = places(&effect);
    effect.emitters[0].color = sparkloom_core::model::ColorTrack::fixed(Rgb::BLACK);
    effect.rename_emitter(0, "blaze");
    effect.rename_emitter(1, "soot");
    effect.emitters.reverse();
    effect.emitters.insert(0, Emitter::from_json(r#"{ "emission": { "rate": 99 } }"#).unwrap());
    assert!(before.len() > 100 && places(&effect) == before);
    effect.seed += 1;
    assert_ne!(places(&effect), before);
}

#[test]
fn an_emitter_goes_through_the_clipboard_whole() {
    let flame = &read(TORCH).emitters[0];
    assert_eq!(&Emitter::from_json(&flame.to_json(Space::Flat)).unwrap(), flame);
}

#[test]
fn a_saved_file_loads_and_problems_name_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("松明 torch.json");
    assert_eq!(
        Effect::load(&path).unwrap_err().to_string(),
        format!("{}: there is no such file", path.display())
    );
    read(TORCH).save(&path).unwrap();
    assert_eq!(Effect::load(&path).unwrap().effect, read(TORCH));

    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert!(
        Effect::default().save(&path).is_err()
            && Effect::default().save(folder.path().join("no/such.json")).is_err()
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), TORCH);
}

#[test]
fn images_load_by_any_name_and_a_missing_one_keeps_its_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("my art")).unwrap();
    // A 2 × 1 true-colour TGA, which has no signature to know it by.
    let tga =
        [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0x28][..], &[3, 2, 1, 4, 7, 6, 5, 8]].concat();
    std::fs::write(folder.path().join("my art/炎.tga"), tga).unwrap();
    let effect = effect(
        r#""emitters": [{ "name": "a", "look": { "texture": "my art\\炎.tga" } }, { "name": "b", "look": { "texture": "gone.png" } }]"#,
    );
    let (images, problems) = Images::load(&effect, folder.path());
    assert_eq!(images.get("my art/炎.tga").unwrap().rgba(), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(
        problems.iter().map(|problem| problem.field.to_string()).collect::<Vec<_>>(),
        ["emitters[1].look.texture"]
    );
    assert!(Plan::new(&effect, &images).is_ok() && effect.to_json().contains("gone.png"));

    let huge = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x01, 0x20, 1, 0, 32, 0x28];
    assert!(sparkloom_core::Image::decode(&huge).unwrap_err().message.contains("8192 × 8192"));
}
