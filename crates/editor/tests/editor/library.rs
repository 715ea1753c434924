//! The user's library, and an opened folder's effects as thumbnails.

use egui::Key;
use sparkloom_core::Effect;
use sparkloom_core::model::{Blend, Texture};

use crate::driver::{DOTS, User};

const SOURCE: &str = r##"{ "version": 2,
    "textures": [{ "name": "blob", "size": [8, 8], "layers": [{ "type": "noise" }] }],
    "groups": [{ "name": "outer" }],
    "emitters": [
        { "name": "rocket", "group": "outer", "emission": { "rate": 9 }, "children": [{ "emitter": "ash" }],
          "size": { "start": 90, "curve": [[0, 0], [1, 1, "out"]] }, "color": { "start": "#ff0000", "end": "#0000ff" },
          "look": { "texture": "art/dot.png", "blend": "add" } },
        { "name": "ash", "look": { "texture": "procedural:blob" } }, { "name": "other" }
    ],
    "forces": [{ "type": "wind", "affects": ["ash", "other"] }] }"##;

fn with_library() -> User {
    let home = User::new();
    home.write("source.json", SOURCE);
    home.write("dots.json", DOTS);
    home.write_image("art/dot.png", 4, [255; 3]);
    let mut user = home.other_window(&["source.json"]);
    user.will_pick(Some("team"));
    user.choose("File", "Choose the library's folder…").press(Key::Escape);
    user
}

fn name_it<'a>(user: &'a mut User, name: &str) -> &'a mut User {
    user.settle().type_in(name).press(Key::Enter)
}

#[test]
fn an_emitter_is_saved_whole_as_an_effect_file_and_used_in_another_effect() {
    let mut user = with_library();
    name_it(user.right_click("Emitter rocket").click("Save to library…"), "my rocket");
    std::fs::remove_dir_all(user.file("art")).unwrap();
    let saved = Effect::load(user.file("team/emitters/my rocket.json")).unwrap().effect;
    assert_eq!(
        (saved.emitters.len(), saved.textures.len(), saved.image_paths()),
        (2, 1, vec!["../files/dot.png".to_owned()])
    );

    user.drop_file("dots.json").click("Library").click("Use emitter my rocket");
    assert_eq!(user.names(), ["dots", "rocket", "ash"]);
    assert_eq!(user.effect().forces[0].affects, Some(vec!["ash".to_owned()]));
    assert!(
        user.document().images().get("team/files/dot.png").is_some()
            && user.effect().textures == saved.textures
    );
}

#[test]
fn a_material_a_texture_a_curve_and_a_gradient_are_saved_and_used() {
    let mut user = with_library();
    name_it(
        user.click("Emitter rocket").right_click("Look section").click("Save material to library…"),
        "glow",
    );
    name_it(user.right_click("Size label").click("Save curve to library…"), "swell");
    name_it(user.right_click("Colour label").click("Save gradient to library…"), "cooling");
    name_it(user.right_click("Texture blob").click("Save to library…"), "blob");
    assert!(user.read("team/curves/swell.json").contains(r#""curve": [[0, 0], [1, 1, "out"]]"#));
    let rocket = user.emitter(0).clone();

    user.drop_file("dots.json")
        .command(Key::L)
        .click("Use material glow")
        .command(Key::L)
        .click("Use gradient cooling");
    assert_eq!((user.emitter(0).look.blend, &user.emitter(0).color), (Blend::Add, &rocket.color));
    user.command(Key::L).choose("Use curve swell", "Use for alpha");
    user.right_click("Speed label").click("Use a curve from library…");
    assert!(!user.has("Use material glow"));
    let dots = user.click("Use curve swell").emitter(0);
    assert!(dots.alpha.curve == rocket.size.curve && dots.speed.curve == rocket.size.curve);
    user.choose("Look texture", "From the library…").click("Use texture blob");
    assert_eq!(
        (&user.emitter(0).look.texture, user.effect().textures.len()),
        (&Texture::Procedural("blob".to_owned()), 1)
    );
}

#[test]
fn a_name_stays_a_file_name_and_one_that_is_taken_asks_first() {
    let mut user = with_library();
    name_it(user.right_click("Emitter other").click("Save to library…"), "../../up");
    let files: Vec<_> =
        std::fs::read_dir(user.file("team/emitters")).unwrap().flatten().map(|entry| entry.path()).collect();
    let [file] = &files[..] else { panic!("{files:?}") };
    let saved = || Effect::load(file).unwrap().effect.emitters[0].clone();
    let first = saved();
    name_it(user.right_click("Emitter ash").click("Save to library…"), "../../up");
    assert!(saved() == first && first.name == "../../up");
    user.click("Replace");
    assert_ne!(saved(), first);
}

#[test]
fn what_a_teammate_adds_appears_and_a_broken_entry_says_why() {
    let mut user = with_library();
    user.write("team/gradients/broken.json", "{ \"version\": 1,\n \"gradient\": 7 }");
    assert!(user.command(Key::L).sees("broken cannot be read") && user.sees("line 2"));
    user.write("team/gradients/new.json", "\u{feff}// Red.\r\n{ \"version\": 1, \"gradient\": \"#f00\", }");
    user.until(|user| user.has("Use gradient new"));
    assert_eq!(user.click("Use gradient new").emitter(0).color.mean().at(1.0).0, [255, 0, 0]);
}

#[test]
fn a_folders_effects_play_as_thumbnails_to_open_add_or_nest() {
    let mut user = User::seeing(DOTS);
    user.write(
        "fx/hits/red.json",
        DOTS.replace(r#""size": 10"#, r#""size": 40, "look": { "texture": "red.png" }"#),
    );
    user.write_image("fx/hits/red.png", 4, [255, 0, 0]);
    user.will_pick(Some("fx"));
    let tile = user.choose("File", "Open folder…").rect("Open hits/red.json");
    let red_pixels = |user: &mut User| {
        let picture = user.harness.render().unwrap();
        let inside =
            picture.enumerate_pixels().filter(|(x, y, _)| tile.contains(egui::pos2(*x as f32, *y as f32)));
        inside.filter(|(.., pixel)| pixel.0 == [255, 0, 0, 255]).map(|(x, y, _)| [x, y]).collect::<Vec<_>>()
    };
    let first = (0..500).map(|_| red_pixels(user.settle())).find(|pixels| !pixels.is_empty()).unwrap();
    // A thumbnail has a share of each frame's time, in which a busy machine may not get to its next tick.
    assert!((0..500).any(|_| red_pixels(user.settle()) != first), "the thumbnail stands still");

    user.click("Add hits/red.json to this effect");
    assert_eq!(
        (user.effect().image_paths(), user.effect().groups.len()),
        (vec!["fx/hits/red.png".to_owned()], 1)
    );
    user.click("Show its effects as thumbnails")
        .click("Nest hits/red.json in this effect, linked to its file");
    assert_eq!(user.effect().effect_paths(), ["fx/hits/red.json"]);
    assert_eq!(
        user.click("Show its effects as thumbnails").click("Open hits/red.json").document().title(),
        "red.json"
    );
}
