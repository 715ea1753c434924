//! What is written. Godot, LÖVE, Phaser and Pixi are also played by `cargo xtask engines`; the
//! other three formats are checked here alone, against their readers' rules.

use sparkloom_core::{Effect, Image, Images, presets};
use sparkloom_formats::{Error, Fate, Target, export};

use crate::support::{Folder, assert_near, effect, exported, particles, reports, text};

fn jet(more: &str) -> Effect {
    effect(&format!(
        r##""emitters": [{{ "name": "jet", "emission": {{ "rate": 50 }}, "life": [1, 3], "angle": [50, 70], "speed": [80, 120],
        "gravity": [5, -30], "size": {{ "start": 20, "end": 10 }}, "rotation": 15, "color": {{ "start": "#ff0000", "end": "#0000ff" }},
        "look": {{ "blend": "add" }} {more} }}]"##
    ))
}

#[test]
fn every_preset_is_written_for_the_targets_in_turn() {
    let mut targets = Target::ALL.iter().cycle();
    for preset in presets::ALL {
        for &target in targets.by_ref().take(2) {
            let files = exported(&preset.effect(), target).files;
            let texts: Vec<_> = files.iter().filter_map(|file| str::from_utf8(&file.bytes).ok()).collect();
            assert!(texts.len() >= 2, "{} has no emitter for {}", preset.name, target.name());
            for file in files.iter().filter(|file| file.bytes.starts_with(b"\x89PNG")) {
                assert!(
                    Image::decode(&file.bytes).unwrap().rgba().chunks(4).any(|pixel| pixel[3] > 0),
                    "{}",
                    preset.name
                );
            }
            let is_number = |word: &str| !["NaN", "inf", "-inf"].contains(&word);
            assert!(
                texts.iter().all(|text| text.split([' ', '(', ')', ',', '"', '\n', '<', '>']).all(is_number)),
                "{}",
                preset.name
            );
        }
    }
}

#[test]
fn a_pex_has_every_element_that_starling_needs() {
    let exported = exported(&jet(""), Target::Pex);
    assert!(exported.report.is_empty(), "{}", exported.report);
    let document = roxmltree::Document::parse(text(&exported, "fx.pex")).unwrap();
    let element = |name: &str| {
        document.descendants().find(|node| node.has_tag_name(name)).unwrap_or_else(|| panic!("{name}"))
    };
    let needed = "sourcePosition sourcePositionVariance duration startParticleSizeVariance FinishParticleSizeVariance \
        finishParticleSizeVariance startColorVariance finishColorVariance rotationStartVariance rotationEndVariance emitterType \
        radialAcceleration radialAccelVariance tangentialAcceleration tangentialAccelVariance maxRadius maxRadiusVariance \
        minRadius minRadiusVariance rotatePerSecond rotatePerSecondVariance";
    assert!(needed.split(' ').all(|name| element(name).attributes().len() > 0));
    let values = "maxParticles=100 particleLifeSpan=2 particleLifespanVariance=1 angle=60 angleVariance=10 speed=100 speedVariance=20 \
        startParticleSize=20 finishParticleSize=10 rotationStart=15 rotationEnd=15 blendFuncSource=770 blendFuncDestination=1 yCoordFlipped=1";
    for (name, value) in values.split(' ').filter_map(|pair| pair.split_once('=')) {
        assert_eq!(element(name).attribute("value"), Some(value), "{name}");
    }
    assert_eq!(
        [element("gravity").attribute("y"), element("finishColor").attribute("blue")],
        [Some("-30"), Some("1")]
    );
    assert!(
        exported.files.iter().any(|file| Some(file.name.as_str()) == element("texture").attribute("name"))
    );
}

#[test]
fn a_plist_is_one_flat_dictionary_with_its_image_inside() {
    let exported = exported(&jet(""), Target::Plist);
    assert!(exported.report.is_empty(), "{}", exported.report);
    let keys = plist::Value::from_reader_xml(text(&exported, "fx.plist").as_bytes())
        .unwrap()
        .into_dictionary()
        .unwrap();
    assert_eq!([&keys["maxParticles"], &keys["yCoordFlipped"]], [&100.into(), &1.into()]);
    let reals = [
        "particleLifespan",
        "gravityy",
        "rotationStart",
        "startColorRed",
        "finishColorVarianceAlpha",
        "duration",
    ];
    assert_eq!(reals.map(|key| keys[key].as_real().unwrap()), [2.0, -30.0, -15.0, 1.0, 0.0, -1.0]);
    assert!(!keys.contains_key("configName"));
    let alone = Folder::new().import(text(&exported, "fx.plist"));
    assert!(alone.report.is_empty() && alone.effect.image_paths().len() == 1);
}

/// Reads as the engine does, by position alone, and gives each emitter's image paths.
fn read_by_position(text: &str) -> Vec<Vec<&str>> {
    const LAYOUT: &str = "Delay=?R|Duration=R|Count=ii|Emission=C|Life=Cb|Life Offset=?Cb|X Offset=?C|Y Offset=?C|Spawn Shape=S|\
        Spawn Width=C|Spawn Height=C|X Scale=C|Y Scale=?C|Velocity=?C|Angle=?C|Rotation=?C|Wind=?C|Gravity=?C|Tint=LL|\
        Transparency=C|Options=bbbbbbw|Image Paths=";
    let (mut lines, mut emitters) = (text.lines(), Vec::new());
    while lines.next().is_some() {
        for (title, codes) in LAYOUT.split('|').filter_map(|section| section.split_once('=')) {
            assert_eq!(lines.next().unwrap().trim_end(), format!("- {title} -"));
            let mut value = || lines.next().unwrap().split_once(':').unwrap().1.trim();
            let mut codes: Vec<_> = codes.chars().rev().collect();
            while let Some(code) = codes.pop() {
                match code {
                    '?' if !value().parse::<bool>().unwrap() => drop(codes.pop()),
                    'R' => codes.extend(['f'; 2]),
                    'C' => codes.extend("RRbLL".chars().rev()),
                    'L' => codes.extend(vec!['f'; value().parse().unwrap()]),
                    'S' if value() == "ellipse" => codes.extend(['w', 'b']),
                    'f' => assert!(value().parse::<f32>().unwrap().is_finite()),
                    'i' => drop(value().parse::<i32>().unwrap()),
                    'b' => drop(value().parse::<bool>().unwrap()),
                    'w' => assert!(value().chars().all(char::is_alphabetic)),
                    _ => {}
                }
            }
        }
        emitters.push(lines.by_ref().take_while(|line| !line.is_empty()).collect());
        assert!(lines.next().is_none_or(str::is_empty), "two empty lines part emitters");
    }
    emitters
}

#[test]
fn a_libgdx_file_can_be_read_by_line_position() {
    for name in ["fire", "explosion", "portal", "confetti", "rain"] {
        let exported = exported(&presets::find(name).unwrap().effect(), Target::Libgdx);
        let emitters = read_by_position(text(&exported, "fx.p"));
        assert!(emitters.len() > 1 && !text(&exported, "fx.p").ends_with("\n\n"), "{name}");
        assert!(emitters.concat().iter().all(|path| exported.files.iter().any(|file| file.name == *path)));
    }
}

#[test]
fn gravity_reaches_libgdx_as_a_ramp_of_velocity() {
    let falling = effect(
        r#""emitters": [{ "emission": { "bursts": [{ "count": 3 }] }, "life": 2, "angle": 0, "speed": 10, "gravity": [0, -40] }]"#,
    );
    let exported = exported(&falling, Target::Libgdx);
    assert!(exported.report.is_empty(), "{}", exported.report);
    let fallen = particles(&Folder::new().import(text(&exported, "fx.p")), 1.5);
    assert_eq!(fallen.len(), 3);
    assert_near(fallen[0].position, [15.0, -45.0, 0.0], 0.1);
}

#[test]
fn a_force_is_stood_in_for_by_the_flight_that_it_causes() {
    let windy = effect(
        r#""emitters": [{ "emission": { "rate": 30 }, "life": 2, "angle": 90, "speed": 100 }],
        "forces": [{ "type": "wind", "velocity": [60, 0], "grip": 1.5 }]"#,
    );
    let exported = exported(&windy, Target::Libgdx);
    assert!(reports(&exported.report, "forces"));
    let blown = particles(&Folder::new().import(text(&exported, "fx.p")), 1.5)[0];
    let flown = (1.0 - (-1.5 * f64::from(blown.age)).exp()) / 1.5;
    assert_near(blown.position, [60.0 * (f64::from(blown.age) - flown), 100.0 * flown, 0.0], 4.0);
}

#[test]
fn a_child_plays_where_and_when_its_parent_dies() {
    let firework = effect(
        r#""emitters": [{ "name": "rocket", "emission": { "bursts": [{ "count": 1 }] }, "life": 0.8, "angle": 90, "speed": 200,
        "children": [{ "emitter": "stars", "count": 40 }] }, { "name": "stars", "speed": 50 }]"#,
    );
    let again = Folder::new().import(text(&exported(&firework, Target::Libgdx), "fx.p"));
    assert_eq!([0.7, 0.9].map(|time| particles(&again, time).len()), [1, 40]);
    let star = particles(&again, 1.3)[0].position;
    assert_near([star[0].hypot(star[1] - 160.0)], [25.0], 2.0);
}

#[test]
fn the_report_names_the_emitter_and_the_field() {
    for &target in Target::ALL {
        let exported = exported(&jet(r#", "ribbon": {}"#), target);
        let loss = exported.report.losses().iter().find(|loss| loss.field == "ribbon").unwrap();
        assert_eq!((loss.emitter.as_deref(), loss.fate), (Some("jet"), Fate::Dropped));
        assert!(text(&exported, &format!("fx.{}.txt", target.name())).contains(&loss.to_string()));
    }
}

#[test]
fn names_stay_text() {
    let name = "x\"']]--</script>*/\n../../\\ ${a}`; os.exit() /* DATA */ null";
    let mut effect = jet("");
    effect.emitters.push(effect.emitters[0].clone());
    (effect.name, effect.emitters[0].name) = (name.to_owned(), name.to_owned());
    effect.emitters[1].name = name.to_uppercase();
    for &target in Target::ALL {
        let files = export(&effect, &Images::default(), name, target).unwrap().files;
        let mut names: Vec<_> = files.iter().map(|file| file.name.to_lowercase()).collect();
        assert!(names.iter().all(
            |name| !name.contains("..") && name.chars().all(|c| c.is_alphanumeric() || "-._".contains(c))
        ));
        names.sort();
        names.dedup();
        assert_eq!(names.len(), files.len(), "no two files differ only in case");
        for code in files[..files.len() - 1].iter().filter_map(|file| str::from_utf8(&file.bytes).ok()) {
            assert!(
                ["x\"'", "']]", "</script>", "\n../", "${a}"].iter().all(|raw| !code.contains(raw)),
                "{code}"
            );
        }
    }
}

#[test]
fn a_missing_image_fails_an_export() {
    let effect = effect(r#""emitters": [{ "look": { "texture": "gone.png" } }]"#);
    assert!(
        matches!(export(&effect, &Images::default(), "fx", Target::Godot), Err(Error::MissingImage(path)) if path == "gone.png")
    );
}

#[test]
fn a_rectangle_far_larger_than_its_image_fails_an_export() {
    let with_rect = |side: u32| {
        let effect = effect(&format!(
            r#""emitters": [{{ "name": "dot", "look": {{ "rect": [4, 0, 16, {side}] }} }}]"#
        ));
        export(&effect, &Images::default(), "fx", Target::Godot).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(with_rect(512), Ok(()));
    let refusal = r#"the look.rect of "dot" is over twice the size of its image, which is 256 × 256"#;
    assert_eq!(with_rect(8192), Err(refusal.to_owned()));
}
