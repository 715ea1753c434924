//! Setting fields, the identities of parts, and what the history costs.

use std::sync::Arc;

use sparkloom_core::model::{Emitter, Range, Texture};
use sparkloom_core::param::{FieldPath, Param, Value};
use sparkloom_core::{DrawList, Effect, Images, Plan, Player, presets, transform};

use super::{Command, Document, Part, PartId, SetField};

const LAST: super::Destination = super::Destination { group: None, before: None };

fn document(fields: &str) -> Document {
    Document::new(Effect::from_json(format!(r#"{{ "version": 1, {fields} }}"#)).unwrap().effect)
}

fn set(parts: &[Part], field: &str, value: impl Param) -> Command {
    let field = FieldPath::parse(field).unwrap();
    Command::Set("set".to_owned(), SetField { parts: parts.to_vec(), field, value: Value::new(value) })
}

fn ids(document: &Document, first: Part) -> Vec<PartId> {
    (0..).map_while(|index| document.part_ids().id_of(first.sibling(index))).collect()
}

const EMITTERS: [Part; 3] = [Part::Emitter(0), Part::Emitter(1), Part::Emitter(2)];

fn shapes(radii: [u32; 2]) -> String {
    let [ring, circle] = radii;
    format!(
        r#""emitters": [{{ "name": "a", "shape": {{ "type": "ring", "radius": {ring} }} }}, {{ "name": "b", "shape": "box" }},
            {{ "name": "c", "shape": {{ "type": "circle", "radius": {circle} }} }}]"#
    )
}

#[test]
fn one_step_sets_a_field_on_all_the_parts_that_have_it() {
    let mut edited = document(&shapes([50, 60]));
    edited.apply(set(&EMITTERS, "shape.radius", 70.0));
    assert_eq!(edited.effect(), document(&shapes([70, 70])).effect());
    edited.undo();
    assert_eq!((edited.effect(), edited.undo_label()), (document(&shapes([50, 60])).effect(), None));
}

#[test]
fn a_setting_that_cannot_be_made_is_refused_whole() {
    let mut edited = document(&shapes([50, 60]));
    for (command, refusal) in [
        (set(&EMITTERS, "orbit.squash", 1.0), "there is no orbit.squash"),
        (set(&EMITTERS, "life", true), "life needs a different type of value"),
        (set(&EMITTERS, "name", "d".to_owned()), r#"two emitters are named "d"; names must be unique"#),
    ] {
        edited.apply(command);
        assert_eq!((edited.refusal(), edited.is_unsaved()), (Some(refusal), false));
    }
}

/// The forces are alike and have no names, so nothing but an id tells them apart.
#[test]
fn ids_follow_their_parts_through_edits_undo_and_redo() {
    let mut edited = document(r#""emitters": [], "forces": ["wind", "wind", "vortex"]"#);
    let [a, b, c] = ids(&edited, Part::Force(0))[..] else { panic!("there are three forces") };
    let mut history = vec![vec![a, b, c]];
    for (command, expected) in [
        (Command::Move(vec![Part::Force(0)], LAST), vec![b, c, a]),
        (Command::Delete(vec![Part::Force(0)]), vec![c, a]),
        (Command::Rename(Part::Force(1), "breeze".to_owned()), vec![c, a]),
        (Command::ScaleSize(2.0), vec![c, a]),
    ] {
        edited.apply(command);
        assert_eq!(ids(&edited, Part::Force(0)), expected);
        history.push(expected);
    }
    edited.apply(Command::Duplicate(vec![Part::Force(0)]));
    let last = ids(&edited, Part::Force(0));
    assert!([last[0], last[2]] == [c, a] && ![a, b, c].contains(&last[1]));
    for expected in history.iter().rev() {
        edited.undo();
        assert_eq!(ids(&edited, Part::Force(0)), *expected);
    }
    (0..history.len()).for_each(|_| edited.redo());
    assert_eq!(ids(&edited, Part::Force(0)), last);
}

#[test]
fn ids_and_the_selection_follow_their_parts_through_a_reload() {
    let mut edited = document(&shapes([50, 60]));
    let [a, b, c] = ids(&edited, EMITTERS[0])[..] else { panic!("there are three emitters") };
    edited.select(Part::Emitter(2));
    let mut reload = |emitters: &str| {
        let effect = document(&format!(r#""emitters": [{emitters}]"#)).effect().clone();
        edited.apply(Command::Replace("reload".to_owned(), Box::new(effect)));
        (ids(&edited, EMITTERS[0]), edited.selection())
    };
    let moved = reload(r#"{ "name": "c" }, { "name": "renamed" }, { "name": "a" }"#);
    assert_eq!(moved, (vec![c, b, a], Part::Emitter(0)));
    let (found, selection) = reload(r#"{ "name": "new" }, { "name": "c" }"#);
    assert!(![a, b, c].contains(&found[0]) && found[1] == c && selection == Part::Emitter(1));
}

/// As many emitters as an effect may have, each one of the fire's.
fn largest_document() -> Document {
    let fire = presets::ALL.iter().find(|preset| preset.name == "fire").unwrap().effect();
    let emitter = |index: usize| Emitter {
        name: index.to_string(),
        children: Vec::new(),
        ..fire.emitters[index % fire.emitters.len()].clone()
    };
    Document::new(Effect { emitters: (0..256).map(emitter).collect(), ..Effect::default() })
}

/// The bytes that `work` leaves allocated.
fn kept_bytes(work: impl FnOnce()) -> i64 {
    allocation_counter::measure(work).bytes_current
}

/// 200 MB for the 10,000 steps that are kept.
const BYTES_PER_STEP: i64 = 20_000;

/// `SPARKLOOM_EDITS` sets the number of edits, for a longer run.
#[test]
fn undo_steps_share_what_they_did_not_change() {
    let edits: usize = std::env::var("SPARKLOOM_EDITS").map_or(100, |count| count.parse().unwrap());
    let mut edited = largest_document();
    // The first edit parts the effect from its saved copy. That is no cost of a step.
    edited.apply(set(&[Part::Emitter(1)], "life", Range::fixed(9.0)));
    let bytes = kept_bytes(|| {
        for edit in 0..edits {
            edited.apply(set(
                &[Part::Emitter(edit * 7 % 256)],
                "life",
                Range::fixed(1.0 + edit as f64 / 1e4),
            ));
            assert_eq!(edited.refusal(), None);
        }
    });
    assert!(bytes < edits as i64 * BYTES_PER_STEP, "{edits} edits keep {bytes} bytes");
    let bytes =
        kept_bytes(|| (0..20).for_each(|edit| edited.apply(Command::Move(vec![Part::Emitter(edit)], LAST))));
    assert!(bytes < 20 * BYTES_PER_STEP, "20 moves keep {bytes} bytes");
}

#[test]
fn saving_elsewhere_rewrites_the_paths_in_the_history_and_keeps_it_shared() {
    let folder = tempfile::tempdir().unwrap();
    let mut edited = largest_document();
    edited.save_as(&folder.path().join("fx.json")).unwrap();
    let all: Vec<_> = (0..256).map(Part::Emitter).collect();
    edited.apply(set(&all, "look.texture", Texture::File("a.png".to_owned())));
    for edit in 0..20 {
        edited.apply(set(&all[..1], "spread", f64::from(edit + 1)));
    }
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    let bytes = kept_bytes(|| edited.save_as(&folder.path().join("inner/fx.json")).unwrap());
    // Less than one more copy of the effect: this is the saved text, and the longer paths.
    assert!(bytes < 256 * size_of::<Emitter>() as i64, "{bytes} bytes");
    (0..20).for_each(|_| edited.undo());
    assert_eq!(edited.effect().image_paths(), ["../a.png"]);
}

#[test]
fn a_large_image_is_left_for_a_loader_whose_result_is_dropped_if_the_file_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let paint = |grey: u8| {
        let image = image::GrayImage::from_pixel(4096, 1025, image::Luma([grey]));
        image.save(folder.path().join("a.png")).unwrap();
    };
    let first_pixel = |document: &Document| document.images().get("a.png").unwrap().rgba()[..4].to_vec();
    let file = folder.path().join("a.json");
    std::fs::write(&file, r#"{ "version": 1, "emitters": [{ "look": { "texture": "a.png" } }] }"#).unwrap();
    paint(10);
    let mut document = Document::open(&file);
    let stale = document.image_loader().unwrap()();
    paint(20);
    document.refresh();
    document.finish_loading(stale);
    assert!(document.is_loading() && first_pixel(&document) == [0; 4]);
    document.finish_loading(document.image_loader().unwrap()());
    assert!(!document.is_loading() && first_pixel(&document) == [20, 20, 20, 255]);
    document.refresh();
    assert!(!document.is_loading(), "an image that is in use needs no decoding");
}

#[test]
fn a_heavy_texture_is_a_draft_that_plans_at_once_until_the_loader_has_made_it() {
    let json = r#"{ "version": 2, "emitters": [],
        "textures": [{ "name": "light", "size": [8, 8] }, { "name": "heavy", "size": [8, 8], "layers": ["noise"] }] }"#;
    let mut document = Document::new(Effect::from_json(json).unwrap().effect);
    let image = |images: &Images, name: &str| images.resolve(&Texture::Procedural(name.to_owned()));
    let light = image(document.images(), "light");
    document.edit("enlarge", |effect| effect.textures[1].size = [2048.0, 1024.0]);
    let stale = document.image_loader().unwrap()();
    document.edit("reseed", |effect| effect.textures[1].seed = 1);
    document.finish_loading(stale);
    let draft = image(document.images(), "heavy");
    assert!(document.is_loading() && draft.width() < 2048);
    let mut planned = document.images().clone();
    planned.generate(&document.playable_effect());
    assert!(Arc::ptr_eq(&image(&planned, "heavy"), &draft));

    // An edit elsewhere does not waste the loader's work.
    let loaded = document.image_loader().unwrap()();
    document.edit("rename", |effect| effect.name = "other".to_owned());
    document.finish_loading(loaded);
    assert!(!document.is_loading() && image(document.images(), "heavy").width() == 2048);
    assert!(Arc::ptr_eq(&image(document.images(), "light"), &light));
    assert_eq!(document.playable_effect(), *document.effect());
}

#[test]
fn a_new_group_stands_among_its_emitters_and_moves_no_particle_of_any_preset() {
    let mut pivots = 0;
    for preset in presets::ALL {
        let mut document = Document::new(preset.effect());
        let places = |document: &Document| {
            let mut player = Player::new(&Plan::new(document.effect(), &Images::default()).unwrap());
            player.advance(0.3);
            player.particles().map(|particle| glam::Vec3::from(particle.position)).collect::<Vec<_>>()
        };
        // A crowd's order hangs on the last bit of each position.
        if document
            .effect()
            .emitters
            .iter()
            .any(|emitter| emitter.body.as_ref().is_some_and(|body| body.mutual))
        {
            continue;
        }
        let before = places(&document);
        let emitters = &document.effect().emitters;
        let loose = (0..emitters.len()).filter(|index| emitters[*index].group.is_none());
        document.apply(Command::Group(loose.map(Part::Emitter).collect()));
        let (after, near) = (places(&document), 0.05 * transform::pixel(document.effect().space) as f32);
        assert_eq!(before.len(), after.len(), "{}", preset.name);
        assert!(
            before.iter().zip(after).all(|(before, after)| before.distance(after) < near),
            "{}",
            preset.name
        );
        pivots += usize::from(document.effect().groups.last().unwrap().position.to_array() != [0.0; 3]);
    }
    assert!(pivots > 10, "{pivots}");
}

#[test]
fn a_path_that_is_set_with_backslashes_gets_forward_ones() {
    let mut edited = document(r#""groups": [{ "name": "a" }], "emitters": []"#);
    edited.apply(set(&[Part::Group(0)], "effect", Some(r"fx\boom.json".to_owned())));
    assert_eq!(edited.effect().groups[0].effect.as_deref(), Some("fx/boom.json"));
}

#[test]
fn plans_share_one_atlas_after_an_emitter_takes_another_texture() {
    let json = r#"{ "version": 2, "textures": [{ "name": "a" }, { "name": "b" }], "emitters": [
        { "name": "a", "emission": { "rate": 60 }, "look": { "texture": "procedural:a" } }, { "name": "b" }] }"#;
    let mut document = Document::new(Effect::from_json(json).unwrap().effect);
    document.apply(set(&[Part::Emitter(1)], "look.texture", Texture::Procedural("b".to_owned())));
    let [first, second] = [(); 2].map(|()| {
        let mut player = Player::new(&Plan::new(document.effect(), document.images()).unwrap());
        let mut list = DrawList::default();
        player.advance(0.1);
        player.draw(&mut list);
        list.batches()[0].image.clone().unwrap()
    });
    assert!(first.width() == 512 && Arc::ptr_eq(&first, &second));
}
