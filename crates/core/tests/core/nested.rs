//! Groups that play other effects' files.

use std::path::Path;

use sparkloom_core::transform::Scale;
use sparkloom_core::{Effect, Images, Particle, Plan, Pose, World, limits, nested, presets};

use crate::support::*;

fn given(files: &[(&str, &str)]) -> Images {
    let mut images = Images::default();
    for (path, fields) in files {
        images.insert_effect(*path, effect(fields));
    }
    images
}

fn with_files(outer: &str, files: &[(&str, &str)]) -> Result<Plan, String> {
    Plan::new(&effect(outer), &given(files)).map_err(|problem| problem.to_string())
}

fn playing(path: &str) -> String {
    format!(r#""groups": [{{ "name": "inner", "effect": "{path}" }}]"#)
}

fn write(folder: &Path, name: &str, fields: &str) {
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), effect(fields).to_json()).unwrap();
}

#[track_caller]
fn assert_alike(found: &[Particle], expected: &[Particle], name: &str) {
    assert_eq!(found.len(), expected.len(), "{name}");
    for (found, expected) in found.iter().zip(expected) {
        let numbers =
            |particle: &Particle| [&particle.position[..], &particle.size, &particle.color].concat();
        let is_alike = numbers(found).iter().zip(numbers(expected)).all(|(a, b)| (a - b).abs() < 0.02);
        assert!(is_alike, "{name}: {found:?} is not {expected:?}");
    }
}

#[test]
fn every_preset_plays_inside_another_effect_as_it_does_alone() {
    for preset in presets::ALL {
        let (inner, mut images) = (preset.effect(), Images::default());
        images.insert_effect("inner.json", inner.clone());
        let outer = Effect { space: inner.space, ..effect(&playing("inner.json")) };
        let [alone, inside] = [&inner, &outer].map(|effect| Plan::new(effect, &images).unwrap());
        assert_eq!(inside.effect().emitters[0].name, format!("inner/{}", inner.emitters[0].name));
        // The seed of its file is folded into its emitters', and so gives other particles.
        if inner.seed == 0 {
            assert_alike(&at(&inside, 0.4), &at(&alone, 0.4), preset.name);
        }
    }
}

#[test]
fn it_takes_a_place_a_tint_a_time_scale_and_input_values() {
    let inner = format!(
        r#""inputs": [{{ "name": "power", "type": "number", "max": 4, "scales": ["size"] }}],
        "emitters": [{{ {ONE}, "angle": 0, "speed": 100, "gravity": [0, -100], "size": 10, "life": 2 }}]"#
    );
    let outer = r##""groups": [{ "name": "inner", "effect": "a.json", "position": [5, 5], "delay": 0.1, "tint": "#ff8000",
        "time_scale": 2, "inputs": [{ "type": "number", "name": "power", "value": 3 }] }]"##;
    let plan = with_files(outer, &[("a.json", &inner)]).unwrap();
    let particle = at(&plan, 0.6)[0];
    near_all(&[particle.position[0], particle.position[1], particle.size[0]], &[105.0, -45.0, 30.0], 0.02);
    near_all(&particle.color, &[1.0, 128.0 / 255.0, 0.0], 1e-3);
    near(plan.length().unwrap() as f32, 1.1, 1e-6);
}

#[test]
fn its_forces_and_colliders_act_on_its_own_particles_alone_and_are_placed_for_each_play() {
    let inner = format!(
        r#""emitters": [{{ {ONE}, "angle": 270, "speed": 100, "life": 9 }}],
        "colliders": [{{ "type": "plane", "position": [0, -10], "bounce": 0 }}]"#
    );
    let outer = format!(
        r#"{}, "emitters": [{{ "emission": {{ "bursts": [{{ "count": 2 }}] }}, "angle": 270, "speed": [100, 300], "life": 1,
            "children": [{{ "group": "inner" }}] }}]"#,
        playing("a.json")
    );
    let plan = with_files(&outer, &[("a.json", &inner)]).unwrap();
    let deaths = at(&plan, 0.5).into_iter().map(|parent| parent.velocity[1]);
    let floors: Vec<_> = deaths.map(|y| y - 10.0).collect();
    near_all(&at(&plan, 2.0).iter().map(|particle| particle.position[1]).collect::<Vec<_>>(), &floors, 0.1);
}

#[test]
fn its_point_input_can_follow_one_of_the_outer_effects() {
    let inner = format!(
        r#""inputs": [{{ "type": "point", "name": "aim" }}], "emitters": [{{ {ONE}, "beam": {{ "to": "aim" }} }}]"#
    );
    let outer = r#""inputs": [{ "type": "point", "name": "target", "value": [70, 80] }], "groups": [{ "name": "inner",
        "effect": "a.json", "position": [9, 9], "inputs": [{ "type": "point", "name": "aim", "value": "target" }] }]"#;
    let player = played(&with_files(outer, &[("a.json", &inner)]).unwrap(), 0.1);
    near_all(&only_strip(&player)[0].position, &[70.0, 80.0], 1e-3);
}

#[test]
fn cycles_depth_totals_and_mixed_spaces_are_refused_naming_the_chain() {
    let refusal = |files: &[(&str, &str)]| with_files(&playing("a.json"), files).unwrap_err();
    let cycle = refusal(&[("a.json", &playing("b.json")), ("b.json", &playing("a.json"))]);
    assert!(cycle.contains(r#"cycle: "a.json" → "b.json" → "a.json""#), "{cycle}");
    let mixed = refusal(&[("a.json", &playing("b.json")), ("b.json", r#""space": "3d""#)]);
    assert!(mixed.contains(r#""a.json" → "b.json" is 3D"#), "{mixed}");

    let names: Vec<_> =
        (1..=limits::DEPTH + 2).map(|length| format!("{}.json", "a".repeat(length))).collect();
    let texts: Vec<_> = names[1..].iter().map(|next| playing(next)).collect();
    let deep = refusal(
        &names.iter().zip(&texts).map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>(),
    );
    assert!(deep.contains("deep") && deep.contains(r#""a.json" → "aa.json""#), "{deep}");

    let emitters: Vec<_> =
        (0..limits::EMITTERS).map(|index| format!(r#"{{ "name": "{index}", {ONE} }}"#)).collect();
    let one_more = format!(r#"{}, "emitters": [{{ {ONE} }}]"#, playing("b.json"));
    let total =
        refusal(&[("a.json", &one_more), ("b.json", &format!(r#""emitters": [{}]"#, emitters.join(",")))]);
    assert!(total.contains(r#""a.json" → "b.json""#) && total.contains("limit"), "{total}");
}

#[test]
fn files_that_each_play_many_copies_of_the_next_are_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    for level in 0..8 {
        let groups: Vec<_> = (0..30)
            .map(|copy| format!(r#"{{ "name": "{copy}", "effect": "{}.json" }}"#, level + 1))
            .collect();
        write(folder.path(), &format!("{level}.json"), &format!(r#""groups": [{}]"#, groups.join(",")));
    }
    let message = World::new().load(folder.path().join("0.json")).unwrap_err().to_string();
    assert!(message.contains("limit"), "{message}");
}

#[test]
fn paths_inside_it_are_from_its_own_folder_and_a_missing_file_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "parts/a.json",
        r#""groups": [{ "name": "b", "effect": "b.json" }, { "name": "c", "effect": "gone.json" }]"#,
    );
    write(folder.path(), "parts/b.json", &format!(r#""emitters": [{{ {ONE} }}]"#));
    let outer = effect(&playing("parts/a.json"));
    let (images, problems) = Images::load(&outer, folder.path());
    assert!(problems.len() == 1 && problems[0].message.contains("gone.json"), "{problems:?}");
    let plan = Plan::new(&outer, &images).unwrap();
    assert_eq!((at(&plan, 0.5).len(), plan.effect().emitters[0].name.as_str()), (1, "inner/b/emitter"));
}

#[test]
fn saving_the_inner_file_changes_the_outer_effect_in_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let inner = |size: u32| {
        write(
            folder.path(),
            "parts/a.json",
            &format!(r#""emitters": [{{ "emission": {{ "rate": 90 }}, "size": {size} }}]"#),
        );
    };
    inner(3);
    write(folder.path(), "outer.json", &playing("parts/a.json"));
    let mut world = World::new();
    world.watch().unwrap();
    let effect = world.load(folder.path().join("outer.json")).unwrap();
    let instance = world.spawn(effect, Pose::default()).unwrap();
    let has_size = |world: &World, size: f32| {
        world.get(instance).unwrap().particles().any(|particle| particle.size[0] == size)
    };
    world.update(0.2);
    assert!(has_size(&world, 3.0));
    inner(8);
    update_until(&mut world, |world| has_size(world, 8.0));
    write(folder.path(), "parts/a.json", &playing("../outer.json"));
    update_until(&mut world, |world| {
        world.reload_problems().iter().any(|problem| problem.message.contains("cycle"))
    });
    assert!(has_size(&world, 8.0));
}

#[test]
fn a_group_made_into_a_file_and_back_plays_the_same_particles() {
    let whole = effect(
        r#""inputs": [{ "type": "point", "name": "target", "value": [90, 90] }],
        "groups": [{ "name": "spell", "position": [5, 0], "delay": 0.2 }, { "name": "bolt", "parent": "spell", "path": { "points": [[0, 0], [9, 9]], "to": "target" } }],
        "emitters": [{ "name": "outside", "emission": { "rate": 9 }, "speed": 9 },
            { "name": "a", "group": "bolt", "emission": { "rate": 30 }, "speed": [9, 90], "animate": { "size": [[0, 1], [0.5, 3]], "loop": true } }],
        "forces": [{ "type": "wind", "affects": ["a"] }]"#,
    );
    let shown = |effect: &Effect, images: &Images| at(&Plan::new(effect, images).unwrap(), 0.8);
    let (mut outer, mut images) = (whole.clone(), Images::default());
    let inner = nested::extract(&mut outer, 0, "spell.json").unwrap();
    assert_eq!((outer.emitters.len(), inner.emitters.len()), (1, 1));
    images.insert_effect("spell.json", Effect::from_json(inner.to_json()).unwrap().effect);
    assert_alike(&shown(&outer, &images), &shown(&whole, &images), "as a file");
    nested::make_plain(&mut outer, 0, &images).unwrap();
    assert_alike(&shown(&outer, &Images::default()), &shown(&whole, &images), "plain again");
}

const SPELL: &str = r#""groups": [{ "name": "flight", "path": { "points": [[0, 0], [90, 0]], "duration": 0.3, "then": "impact" } }, { "name": "aura" },
        { "name": "impact", "effect": "boom.json", "position": [0, 7] }],
    "emitters": [{ "name": "bolt", "group": "flight", "emission": { "rate": 9 }, "children": [{ "on": "birth", "group": "aura", "attach": true }] },
        { "name": "motes", "group": "aura", "emission": { "rate": 9 }, "speed": 20 },
        { "name": "extra", "group": "impact", "position": [3, 4], "emission": { "bursts": [{ "count": 2 }] }, "speed": 30 }],
    "forces": [{ "type": "wind", "group": "aura" }], "cues": [{ "name": "hit", "time": 0, "group": "impact" }]"#;

#[test]
fn scaling_an_effect_reaches_its_nested_files_and_sets_nothing_idle() {
    let images = given(&[(
        "boom.json",
        r#""emitters": [{ "emission": { "bursts": [{ "count": 5 }] }, "speed": 50 }]"#,
    )]);
    let (mut larger, mut slower) = (effect(SPELL), effect(SPELL));
    Scale::size(2.0).apply_to_effect(&mut larger);
    Scale::time(2.0).apply_to_effect(&mut slower);
    let mut expected = at(&Plan::new(&effect(SPELL), &images).unwrap(), 0.7);
    for particle in &mut expected {
        (particle.position, particle.size) =
            (particle.position.map(|x| x * 2.0), particle.size.map(|x| x * 2.0));
    }
    assert_alike(&at(&Plan::new(&larger, &images).unwrap(), 0.7), &expected, "twice the size");
    assert_eq!(Effect::from_json(slower.to_json()).unwrap().warnings, []);
}

#[test]
fn large_files_are_refused_together_whether_they_are_many_or_one_played_often() {
    let folder = tempfile::tempdir().unwrap();
    let third = format!(r#""description": "{}""#, "x".repeat(limits::NESTED_BYTES as usize / 3));
    for name in ["a", "b", "c"] {
        write(folder.path(), &format!("{name}.json"), &third);
    }
    let load = |files: &[&str]| {
        let group = |(index, file)| format!(r#"{{ "name": "{index}", "effect": "{file}.json" }}"#);
        let groups: Vec<_> = files.iter().enumerate().map(group).collect();
        let outer = effect(&format!(r#""groups": [{}]"#, groups.join(",")));
        let (images, problems) = Images::load(&outer, folder.path());
        (outer, images, problems.iter().map(ToString::to_string).collect::<String>())
    };
    assert_eq!([load(&["a", "b"]).2, load(&["a", "a"]).2], ["", ""]);

    let (_, images, many) = load(&["a", "b", "c"]);
    assert!(many.contains("c.json") && many.contains("limit of 4 MB") && images.effect("c.json").is_none());
    let (outer, images, often) = load(&["a", "a", "a"]);
    assert!(often.contains("groups[2]") && often.contains("limit of 4 MB"), "{often}");
    assert!(Plan::new(&outer, &images).is_err());
}

#[test]
fn no_more_files_are_read_once_there_are_too_many_emitters() {
    let folder = tempfile::tempdir().unwrap();
    let emitters: Vec<_> = (0..200).map(|index| format!(r#"{{ "name": "{index}", {ONE} }}"#)).collect();
    let groups = ["a", "b", "c"].map(|name| {
        write(folder.path(), &format!("{name}.json"), &format!(r#""emitters": [{}]"#, emitters.join(",")));
        format!(r#"{{ "name": "{name}", "effect": "{name}.json" }}"#)
    });
    let (images, problems) =
        Images::load(&effect(&format!(r#""groups": [{}]"#, groups.join(","))), folder.path());
    assert!(
        problems[0].message.contains("400 emitters") && images.effect("c.json").is_none(),
        "{problems:?}"
    );
}

#[test]
fn a_name_or_path_that_every_nested_part_would_repeat_has_a_limit() {
    let long = "n".repeat(limits::NESTED_NAME_BYTES + 1);
    for (name, path) in [(&*long, "a.json"), ("a", &*long)] {
        let file = format!(
            r#"{{ "version": 2, "emitters": [], "groups": [{{ "name": "{name}", "effect": "{path}" }}] }}"#
        );
        assert!(Effect::from_json(file).unwrap_err().message.contains("limit of 1024 bytes"));
    }
}

#[test]
fn a_time_scale_holds_a_value_at_its_limit_with_a_warning() {
    let images =
        given(&[("a.json", r#""emitters": [{ "emission": { "rate": 5 }, "trail": { "length": 1.4 } }]"#)]);
    let outer = effect(r#""groups": [{ "name": "a", "effect": "a.json", "time_scale": 0.5 }]"#);
    let expansion = nested::expand(&outer, &images).unwrap();
    let warning = expansion.warnings[0].to_string();
    assert!(warning.contains("time_scale") && warning.contains("trail.length"), "{warning}");
    assert_eq!(Plan::new(&outer, &images).unwrap().effect().emitters[0].trail.as_ref().unwrap().length, 2.0);
}

#[test]
fn a_group_that_plays_one_outside_it_becomes_a_file_once_that_is_moved_in() {
    let mut spell = effect(SPELL);
    let refusal = nested::extract(&mut spell, 0, "flight.json").unwrap_err().message;
    assert!(refusal.ends_with(r#"first make "flight" the parent of "aura""#), "{refusal}");
    spell.groups[1].parent = Some("flight".to_owned());
    assert_eq!(nested::extract(&mut spell, 0, "flight.json").unwrap().emitters.len(), 2);
}

#[test]
fn removing_a_sub_effect_takes_its_cues_and_spreads_no_force() {
    let mut spell = effect(SPELL);
    spell.remove_group(2);
    spell.remove_group(1);
    assert_eq!((spell.cues.len(), spell.forces[0].affects.as_deref()), (0, Some(&["motes".to_owned()][..])));
}
