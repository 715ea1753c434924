//! Procedural textures: the outline, the texture panel and the picker.

use std::sync::Arc;

use egui::{Event, Key};
use sparkloom_core::model::{LayerKind, Texture};
use sparkloom_core::{Image, Images};

use crate::driver::{DOTS, User};

const TEXTURED: &str = r#"{ "version": 2,
    "textures": [
        { "name": "base", "size": [32, 16], "layers": ["disc", "linear-ramp", "noise"],
          "filters": ["blur", "invert"] },
        { "name": "top", "size": [32, 32], "layers": [{ "type": "image", "texture": "procedural:base" }] },
        { "name": "spare", "size": [8, 8], "layers": ["star"] }
    ],
    "emitters": [{ "name": "dots", "emission": { "rate": 20 }, "look": { "texture": "procedural:top" } }] }"#;

fn procedural(name: &str) -> Texture {
    Texture::Procedural(name.to_owned())
}

fn names(user: &User) -> Vec<&str> {
    user.effect().textures.iter().map(|texture| texture.name.as_str()).collect()
}

fn kinds(user: &User) -> Vec<&str> {
    user.effect().textures[0].layers.iter().map(|layer| layer.kind.name()).collect()
}

fn image(user: &User, name: &str) -> Arc<Image> {
    user.document().images().resolve(&procedural(name))
}

#[test]
fn a_starting_point_is_added_from_the_outline_or_straight_into_a_field() {
    let mut user = User::editing(DOTS);
    user.choose("Add texture", "Start from clouds");
    assert!(user.has("Save as PNG…") && user.has("Layer 1"));
    user.click("Emitter dots").choose("Look texture", "procedural:clouds");
    assert_eq!(user.emitter(0).look.texture, procedural("clouds"));

    user.choose("Look texture", "New texture…").click("Start from clouds");
    assert_eq!(
        (names(&user), &user.emitter(0).look.texture),
        (vec!["clouds", "clouds 2"], &procedural("clouds 2"))
    );
    user.undo();
    assert_eq!((names(&user), &user.emitter(0).look.texture), (vec!["clouds"], &procedural("clouds")));
    assert!(!user.has("Layer 1"));
    user.click("Edit clouds");
    assert!(user.has("Layer 1"));
}

#[test]
fn renaming_duplicating_and_deleting_keep_references_whole() {
    let mut user = User::editing(TEXTURED);
    let before = user.effect().clone();
    user.click("Texture top").enter("Name", "skin").command(Key::D);
    assert_eq!(names(&user), ["base", "skin", "skin 2", "spare"]);
    assert_eq!(user.emitter(0).look.texture, procedural("skin"));

    user.click("Texture skin").command(Key::ArrowUp);
    assert!(user.sees("only use an earlier texture"));
    user.press(Key::Delete);
    assert_eq!(
        (names(&user), &user.emitter(0).look.texture),
        (vec!["base", "skin 2", "spare"], &Texture::default())
    );
    user.undo().undo().undo();
    assert_eq!(*user.effect(), before);
}

#[test]
fn a_layer_is_offered_earlier_textures_and_a_new_one_goes_before_its_own() {
    let mut user = User::editing(TEXTURED);
    user.click("Texture top").click("Layer texture");
    assert_eq!(
        ["base", "top", "spare"].map(|name| user.has(&format!("procedural:{name}"))),
        [true, false, false]
    );
    user.click("New texture…").click("Start from empty");
    assert_eq!(names(&user), ["base", "texture", "top", "spare"]);
    assert!(
        matches!(&user.effect().textures[2].layers[0].kind, LayerKind::Image(own) if own.texture == procedural("texture"))
    );
}

#[test]
fn layers_and_filters_are_added_reordered_hidden_and_deleted() {
    let mut user = User::editing(TEXTURED);
    user.click("Texture base").choose("Add layer", "Ring");
    assert_eq!(kinds(&user), ["disc", "ring", "linear-ramp", "noise"]);
    user.click("Move layer later").click("Duplicate layer").click("Hide layer");
    assert_eq!(kinds(&user), ["disc", "linear-ramp", "ring", "ring", "noise"]);
    assert!(!user.effect().textures[0].layers[3].enabled);
    let (from, to) = (user.rect("Layer 5").center(), user.rect("Layer 1").center());
    user.drag_between(from, to);
    assert_eq!(kinds(&user), ["noise", "disc", "linear-ramp", "ring", "ring"]);
    for _ in 0..5 {
        user.click("Delete layer");
    }
    assert!(kinds(&user).is_empty());
    user.undo();
    assert_eq!(kinds(&user), ["ring"]);

    user.click("Move filter 2 up");
    assert_eq!(user.effect().textures[0].filters[0].kind.name(), "invert");
}

#[test]
fn a_slider_is_live_and_makes_only_the_textures_that_depend_on_it() {
    let mut user = User::editing(TEXTURED);
    let images = |user: &User| ["base", "top", "spare"].map(|name| image(user, name));
    let before = images(&user);
    let kept = |user: &User| [0, 1, 2].map(|index| Arc::ptr_eq(&before[index], &images(user)[index]));
    user.enter("Name", "specks");
    assert_eq!(kept(&user), [true; 3]);
    let from = user.click("Texture base").rect("Layer radius").center();
    user.hold(from, from - egui::vec2(100.0, 0.0));
    assert_eq!(kept(&user), [false, false, true]);
    assert_ne!(image(&user, "top"), before[1]);
    user.press(Key::Escape);
    assert_eq!(images(&user), before);
}

#[test]
fn a_texture_follows_the_file_that_its_layer_names() {
    let mut user = User::editing(TEXTURED);
    user.write_image("a.png", 4, [255, 0, 0]);
    user.will_pick(Some("a.png"));
    user.click("Texture top").choose("Layer texture", "Choose an image file…");
    assert_eq!(image(&user, "top").rgba()[..4], [255, 0, 0, 255]);
    user.write_image("a.png", 4, [0, 0, 255]);
    user.until(|user| image(user, "top").rgba()[..4] == [0, 0, 255, 255]);
}

#[test]
fn a_texture_is_saved_as_a_png_at_full_size_and_replaces_a_file_only_when_told_to() {
    let mut user = User::editing(TEXTURED);
    user.write("out.png", "precious");
    user.will_pick(Some("out"));
    user.click("Texture base").enter("Size width", "2000").enter("Size height", "300").click("Save as PNG…");
    assert_eq!(user.read("out.png"), "precious");
    user.click("Replace");
    assert_eq!(
        Image::load(&user.file("out.png")).unwrap(),
        user.effect().textures[0].generate(&Images::default())
    );
}

#[test]
fn a_pasted_emitter_brings_the_textures_that_it_needs() {
    let mut user = User::editing(TEXTURED);
    let (json, pixels) = (user.emitter(0).to_json(user.effect().space), image(&user, "top"));
    user.copy().paste();
    assert_eq!((user.names().len(), names(&user).len()), (2, 3));

    let mut user = user.other_window(&[]);
    user.command(Key::N).paste();
    assert_eq!((names(&user), &user.emitter(0).look.texture), (vec!["base", "top"], &procedural("top")));
    assert_eq!(image(&user, "top"), pixels);

    // A bare emitter has only the names of its textures.
    user.command(Key::N).send(Event::Paste(json.replace("dots", "stranger"))).settle();
    assert_eq!(user.emitter(0).look.texture, Texture::default());
}

#[test]
fn an_optional_texture_field_takes_a_new_texture_or_a_file() {
    let mut user = User::editing(
        r#"{ "version": 2, "emitters": [{ "name": "a", "look": { "erosion": 0.5, "dissolve": { "texture": "builtin:soft" } } }] }"#,
    );
    let map = |user: &User| user.emitter(0).look.dissolve.clone().unwrap().texture.unwrap();
    user.write_image("ramp.png", 8, [9; 3]);
    user.will_pick(Some("ramp.png"));
    user.choose("Look dissolve texture", "Choose an image file…");
    assert_eq!(map(&user), Texture::File("ramp.png".to_owned()));
    user.choose("Look dissolve texture", "New texture…").click("Start from clouds");
    assert_eq!(map(&user), Texture::Procedural("clouds".to_owned()));
}

#[test]
fn two_fields_that_name_one_texture_each_have_buttons_of_their_own() {
    for (texture, button) in [("procedural:blob", "Edit blob"), ("gone.png", "Locate…")] {
        let mut user = User::editing(&format!(
            r#"{{ "version": 2, "textures": [{{ "name": "blob", "size": [8, 8], "layers": [{{ "type": "noise" }}] }}],
            "emitters": [{{ "look": {{ "texture": "{texture}", "mask": {{ "texture": "{texture}" }} }} }}] }}"#
        ));
        // Settling fails if two widgets share an id.
        assert!(user.settle().has(button));
    }
}
