//! The lists of emitters, forces, colliders and groups.

use egui::{Event, Key, Modifiers, vec2};
use sparkloom_core::model::{ColliderKind, ForceKind, Range};

use crate::driver::{DOTS, User, effect_of};

fn family() -> User {
    let emitters = r#"{ "name": "rocket", "emission": { "rate": 10 }, "life": 0.2, "children": [{ "emitter": "ash" }] },
        { "name": "ash" }"#;
    User::editing(&effect_of(emitters, r#""forces": [{ "type": "wind", "affects": ["ash"] }]"#))
}

#[test]
fn emitters_are_added_duplicated_reordered_and_deleted_each_in_one_undo_step() {
    let mut user = User::editing(DOTS);
    user.choose("Add emitter", "Burst");
    assert_eq!(user.names(), ["dots", "burst"]);
    user.command(Key::D);
    assert_eq!(user.names(), ["dots", "burst", "burst 2"]);
    user.drag("Emitter burst 2", vec2(0.0, -62.0));
    assert_eq!(user.names(), ["burst 2", "dots", "burst"]);
    user.command(Key::ArrowDown);
    assert_eq!(user.names(), ["dots", "burst 2", "burst"]);
    user.right_click("Emitter dots").click("Delete");
    assert_eq!(user.names(), ["burst 2", "burst"]);

    user.undo().undo().undo().undo();
    assert_eq!(user.names(), ["dots", "burst"]);
    user.undo();
    assert!(!user.document().is_unsaved());
    user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.names(), ["dots", "burst"]);
}

#[test]
fn a_rename_in_any_script_mends_references_and_moves_no_particle() {
    let mut user = family();
    let before = user.particles();
    user.click("Emitter ash").press(Key::F2).type_in("灰 пепел").press(Key::Enter);
    assert_eq!(user.names(), ["rocket", "灰 пепел"]);
    assert_eq!(user.emitter(0).children[0].emitter, "灰 пепел");
    assert_eq!(user.effect().forces[0].affects, Some(vec!["灰 пепел".to_owned()]));
    assert_eq!(user.particles(), before);
}

#[test]
fn a_name_that_is_taken_is_refused_with_the_reason() {
    let mut user = family();
    user.click("Emitter ash").enter("Name", "rocket");
    assert_eq!(user.names(), ["rocket", "ash"]);
    assert!(user.sees("names must be unique"));
}

#[test]
fn deleting_an_emitter_takes_its_references_with_it() {
    let mut user = family();
    user.click("Emitter ash").press(Key::Delete);
    assert!(user.emitter(0).children.is_empty());
    assert_eq!(user.effect().forces[0].affects, Some(Vec::new()));
}

#[test]
fn mute_and_solo_change_the_picture_and_never_the_file() {
    let mut user = family();
    let count = |user: &User, emitter| user.particles().iter().filter(|p| p.emitter == emitter).count();
    let (rockets, ashes, blown) = (count(&user, 0), count(&user, 1), user.particles());
    assert!(rockets > 0 && ashes > 0 && rockets != ashes);
    user.click("Mute rocket");
    assert_eq!(user.quads(), ashes);
    user.click("Mute rocket").click("Solo rocket");
    assert_eq!(user.quads(), rockets);
    user.click("Mute wind");
    assert_ne!(user.particles(), blown);

    let json = user.effect().to_json();
    user.press(Key::Space).drag("Ruler", vec2(50.0, 0.0)).command(Key::S);
    assert_eq!(user.read("effect.json"), json);
}

#[test]
fn forces_colliders_and_groups_are_added_and_switched_for_each_emitter() {
    let mut user = family();
    user.choose("Add force", "Vortex").choose("Add collider", "Plane").choose("Add group", "Group");
    assert!(matches!(user.effect().forces[1].kind, ForceKind::Vortex(_)));
    assert!(matches!(user.effect().colliders[0].kind, ColliderKind::Plane(_)));
    user.click("Emitter rocket").click("Force 2 acts on it").choose("Add to Emitter", "Group");
    assert_eq!(user.effect().forces[1].affects, Some(vec!["ash".to_owned()]));
    assert_eq!(user.emitter(0).group.as_deref(), Some("group"));
    user.click("Force vortex").click("Affects rocket").click("Affects ash");
    assert_eq!(user.effect().forces[1].affects, Some(vec!["rocket".to_owned()]));
}

#[test]
fn an_emitter_is_copied_as_json_and_pasted_into_an_effect_of_another_space() {
    let mut user = family();
    assert!(user.click("Emitter rocket").copy().clipboard.contains(r#""name": "rocket""#));
    user.command(Key::N).click("Space: 3D").paste();
    assert_eq!(user.names(), ["rocket", "ash"]);
    assert_eq!(user.emitter(0).children[0].emitter, "ash");
    assert_eq!(user.emitter(0).size.start, Range::fixed(0.16));

    for text in ["a shopping list", r#"{ "milk": 2 }"#] {
        user.send(Event::Paste(text.to_owned())).settle();
        assert_eq!(user.names(), ["rocket", "ash"]);
        assert!(user.sees("holds nothing from Sparkloom"));
    }
}

#[test]
fn a_rename_keeps_a_mute_and_adds_no_row_to_the_inspector() {
    let mut user = User::editing(DOTS);
    assert_eq!(user.click("Mute dots").enter("Name", "dust").quads(), 0);
    assert!(user.emitter(0).seed.is_some() && !user.has("Seed"));
    assert!(user.choose("Add to Emitter", "Seed").has("Seed"));
}

#[test]
fn a_copy_never_has_the_seed_of_another_emitter() {
    let mut user = User::editing(DOTS);
    user.command(Key::D).enter("Name", "pinned").click("Emitter dots").command(Key::D);
    let pinned = user.emitter(2).to_json(user.effect().space);
    user.send(Event::Paste(pinned)).settle();
    assert_eq!(user.names(), ["dots", "dots 2", "pinned", "pinned 2"]);
    let mut places: Vec<_> = user.particles().iter().map(|p| p.position.map(f32::to_bits)).collect();
    places.retain(|place| *place != [0; 3]);
    let count = places.len();
    places.sort_unstable();
    places.dedup();
    assert!(count > 30 && places.len() == count);
}

#[test]
fn a_mute_goes_with_its_force_and_not_to_the_next_of_that_kind() {
    let mut user = User::editing(DOTS);
    let still = user.particles();
    user.choose("Add force", "Wind").choose("Add force", "Wind").click("Force wind").click("Mute wind");
    user.press(Key::Delete).settle();
    assert!(user.has("Force wind 2") && user.particles() != still);
}

#[test]
fn a_refusal_gives_way_to_later_news() {
    let mut user = User::editing(DOTS);
    assert!(user.send(Event::Paste("hello".to_owned())).settle().sees("Not changed"));
    assert!(user.command(Key::S).sees("Saved effect.json"));
}
