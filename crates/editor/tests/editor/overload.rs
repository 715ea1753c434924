//! Effects that ask too much of a preview. How quickly the window answers is not tested: that would be a timed test.

use egui::Key;

use crate::driver::{User, effect_of};

#[test]
fn too_many_particles_are_thinned_in_the_preview_alone_and_the_emitter_is_named() {
    let emitters = r#"{ "name": "few", "emission": { "rate": 20 } },
        { "name": "flood", "emission": { "bursts": [{ "count": 3000000 }] } }"#;
    let mut user = User::editing(&effect_of(emitters, ""));
    user.until(|user| user.sees("“flood” has too many particles to preview"));
    let player = user.editor().preview().player();
    assert!((500_000..=1_000_000).contains(&player.emitter_count(1)) && !player.is_thinned(0));
    assert!(!user.sees("Problem with"));
    user.enter("Name", "saved").command(Key::S);
    assert!(user.read("effect.json").contains("saved") && user.read("effect.json").contains("3000000"));
}

#[test]
fn too_many_pixels_coarsen_the_picture_and_the_emitter_is_named() {
    let emitters = r##"{ "name": "fog", "emission": { "bursts": [{ "count": 9000 }] }, "size": 2000, "color": "#ff0000",
        "look": { "texture": "builtin:square" } }"##;
    let mut user = User::seeing(&effect_of(emitters, ""));
    user.until(|user| user.sees("“fog” is too heavy to draw here"));
    let at = user.rect("Viewport").center() + egui::vec2(60.0, 60.0);
    assert!(user.harness.render().unwrap()[(at.x as u32, at.y as u32)][0] > 230);
    assert!(!user.click("Mute fog").sees("too heavy to draw"));
}

#[test]
fn a_large_image_loads_while_the_effect_is_edited_and_saved() {
    let mut user = User::new();
    // A TGA of 4096 × 4096 white pixels, as runs of 128.
    let header = [0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 8, 32];
    user.write("large.tga", [&header[..], &vec![255; 1 << 18]].concat());
    let emitter =
        r#"{ "emission": { "rate": 20 }, "look": { "texture": "large.tga", "rect": [0, 0, 64, 64] } }"#;
    user.write("a.json", effect_of(emitter, ""));
    let width = |user: &User| user.document().images().get("large.tga").unwrap().width();
    assert!(!user.drop_file("a.json").sees("Problem with"));
    user.enter("Name", "saved").command(Key::S).until(|user| width(user) == 4096);
    assert!(user.read("a.json").contains("saved") && !user.sees("Loading large images"));
    assert_eq!(user.emitter(0).look.rect, Some([0.0, 0.0, 64.0, 64.0]));
}
