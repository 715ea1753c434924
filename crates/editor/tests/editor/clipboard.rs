//! Copying and pasting settings, and the colour picker's and the gradient's own tools.

use egui::{Key, vec2};
use sparkloom_core::model::{Color, Range, Rgb, Texture};

use crate::driver::{DOTS, User, effect_of};

const RICH: &str = r##"{ "version": 2,
    "textures": [{ "name": "blob", "size": [8, 8], "layers": [{ "type": "noise" }] }],
    "emitters": [
        { "name": "rich", "emission": { "rate": 9 }, "life": [2, 3], "speed": 300, "gravity": [0, -100],
          "size": { "start": 90, "curve": [[0, 0], [0.5, 1, "smooth"], [1, 0, "smooth"]], "tangents": [[0, 4]] },
          "color": { "keys": [[0, "#ff0000"], [0.5, "#00ff00"], [1, "#0000ff"]] },
          "look": { "texture": "procedural:blob", "blend": "add", "mask": { "texture": "art/mask.png" } } },
        { "name": "a" }, { "name": "b" }, { "name": "c" }
    ] }"##;

#[test]
fn a_gradient_goes_to_three_others_in_one_undo_step() {
    let mut user = User::editing(RICH);
    let bar = user.rect("Colour gradient").lerp_inside(vec2(0.25, 0.5));
    user.click_at(bar, egui::PointerButton::Secondary).click("Copy colour gradient");
    user.select(&["Emitter a", "Emitter b", "Emitter c"]).paste();
    assert!((1..4).all(|index| user.emitter(index).color == user.emitter(0).color));
    assert!(user.sees("Pasted colour into 3 emitters") && !user.undo().document().is_unsaved());
}

#[test]
fn a_value_or_a_curve_is_pasted_into_any_setting_that_is_like_it() {
    let mut user = User::editing(RICH);
    user.right_click("Size label")
        .click("Copy its curve only")
        .click("Emitter a")
        .right_click("Alpha label")
        .click("Paste");
    let (size, alpha) = (&user.emitter(0).size, &user.emitter(1).alpha);
    assert_eq!(
        (&alpha.curve, &alpha.tangents, alpha.start),
        (&size.curve, &size.tangents, Range::fixed(1.0))
    );

    user.click("Emitter rich")
        .right_click("Life label")
        .click("Copy life")
        .right_click("Speed label")
        .click("Paste");
    assert_eq!(user.emitter(0).speed.start, Range::new(2.0, 3.0));
    let before = user.effect().clone();
    assert!(user.right_click("Colour label").click("Paste").sees("the wrong kind"));
    assert!(user.right_click("Alpha label").click("Paste").sees("Not changed") && *user.effect() == before);
}

#[test]
fn a_material_and_a_section_reach_a_3d_effect_in_another_window_and_folder() {
    let mut first = User::editing(RICH);
    first.write_image("art/mask.png", 4, [255; 3]);
    first.write("far/deep.json", effect_of(r#"{ "name": "deep" }"#, r#""space": "3d""#));
    let mut second = first.right_click("Look section").click("Copy section").other_window(&["far/deep.json"]);
    let look = &second.right_click("Look section").click("Paste").emitter(0).look;
    assert_eq!(look.texture, Texture::Procedural("blob".to_owned()));
    assert_eq!(look.mask.as_ref().unwrap().texture, Texture::File("../art/mask.png".to_owned()));
    assert_eq!(second.effect().textures, first.effect().textures);

    second.clipboard.clone_from(&first.right_click("Motion section").click("Copy section").clipboard);
    assert_eq!(second.paste().emitter(0).gravity.y, Range::fixed(-1.0));
    assert_eq!(second.names(), ["deep"]);
}

#[test]
fn a_stop_takes_a_typed_position_and_stays_a_step_when_it_is_moved_or_coloured() {
    let mut user = User::editing(RICH);
    user.click("Colour stop 2").click("Step to this stop").enter("Stop position", "100/3");
    let keys = |user: &User| -> Vec<_> {
        user.emitter(0).color.mean().0.iter().map(|(t, color)| format!("{t} {color}")).collect()
    };
    assert_eq!(keys(&user), ["0 #ff0000", "0.333333 #ff0000", "0.333333 #00ff00", "1 #0000ff"]);
    user.click("All steps").press(Key::Escape).click("Colour initial").enter("Hex colour", "#fff");
    assert_eq!(keys(&user), ["0 #ffffff", "0.333333 #ffffff", "0.333333 #00ff00", "1 #00ff00", "1 #0000ff"]);
}

#[test]
fn the_picker_offers_recent_colours_and_the_effects_own() {
    let mut user = User::editing(RICH);
    let color = |user: &User, index| user.emitter(index).color.keys[0].1.clone();
    user.click("Emitter a").click("Colour initial").click("Effect colour #00ff00");
    assert_eq!(color(&user, 1), Color::Solid(Rgb([0, 255, 0])));
    user.enter("Hex colour", "#123456").press(Key::Escape).command(Key::N).choose("Add emitter", "Stream");
    user.click("Colour initial").click("Recent colour #123456");
    assert_eq!(color(&user, 0), Color::Solid(Rgb([0x12, 0x34, 0x56])));
}

#[test]
fn the_eyedropper_takes_a_colour_from_the_viewport() {
    let square = r##"{ "name": "square", "emission": { "bursts": [{ "count": 1 }] }, "life": 9, "size": 200, "color": "#2060c0", "look": { "texture": "builtin:square" } }"##;
    let mut user =
        User::seeing(&DOTS.replace(
            r#"{ "name": "dots","#,
            &format!(r#"{square}, {{ "name": "dots", "position": [300, 0],"#),
        ));
    let inside = user.click("Emitter square").rect("square position handle").center();
    user.click("Emitter dots")
        .click("Colour initial")
        .click("Eyedropper")
        .click_at(inside, egui::PointerButton::Primary);
    assert_eq!(user.emitter(1).color.keys[0].1, Color::Solid(Rgb([0x20, 0x60, 0xc0])));
    assert!(user.has("Hex colour") && user.selected() == ["dots"]);
}

#[test]
fn a_paste_brings_nothing_that_was_not_copied() {
    let mut user = User::editing(RICH);
    user.write("dots.json", DOTS);
    let mut other = user.right_click("Look blend").click("Copy blend").other_window(&["dots.json"]);
    assert!(other.paste().document().is_unsaved() && other.effect().textures.is_empty());

    let wind = r#""forces": [{ "type": "wind", "affects": ["b"] }]"#;
    let mut user = User::editing(&effect_of(r#"{ "name": "a" }, { "name": "b" }"#, wind));
    user.select(&["Emitter a", "Force wind"]).copy().paste();
    assert_eq!(user.effect().forces[1].affects, Some(Vec::new()));
}
