//! What makes the inspector quick to read, and the rest quick to reach.

use egui::{Key, vec2};
use egui_kittest::Harness;
use sparkloom_core::model::Range;

use crate::driver::{DOTS, User, effect_of};

fn in_720p(json: &str) -> User {
    User::editing_in(json, Harness::builder().with_size(vec2(1280.0, 720.0)))
}

#[test]
fn what_is_changed_most_comes_first_and_any_section_is_one_click_away() {
    let mut user = in_720p(include_str!("../../../../effects/explosion.json"));
    let rows = ["Look texture", "Colour", "Size", "Emission rate", "Burst count", "Life", "Speed"]
        .map(|row| user.rect(&format!("{row} label")));
    assert!(
        rows.map(|row| row.top()).is_sorted()
            && rows[6].bottom() < user.rect("Emitter section").top().min(690.0)
    );
    assert_eq!(
        user.enter("Burst count", "77")
            .effect()
            .emitters
            .iter()
            .filter(|own| own.emission.bursts.first().is_some_and(|burst| burst.count == Range::fixed(77.0)))
            .count(),
        1
    );
    for section in ["Look", "Shape", "Children", "Main"] {
        user.click(&format!("Go to {section}")).steps(40);
        assert!((100.0..690.0).contains(&user.rect(&format!("{section} section")).center().y), "{section}");
    }
}

#[test]
fn a_field_that_does_nothing_is_not_shown() {
    let emitters = r#"{ "name": "a", "emission": { "bursts": [{}] }, "look": { "flipbook": { "columns": 2 } }, "children": [{ "emitter": "b" }] }, { "name": "b" }"#;
    let mut user = User::editing(&effect_of(emitters, ""));
    let shown = |user: &User| {
        ["Child 1 rate", "Look flipbook fps", "Shape edge"].map(|name| user.has(&format!("{name} label")))
    };
    assert_eq!(shown(&user), [false; 3]);
    assert!(
        !user.click("Shape type").has("Sphere")
            && !user.press(Key::Escape).click("Add collider").has("Sphere")
    );
    user.press(Key::Escape)
        .choose("Shape type", "Circle")
        .choose("Look flipbook play", "Rate")
        .choose("Child 1 on", "Life");
    assert!(shown(&user) == [true; 3] && !user.has("Child 1 count"));
    assert!(
        user.click("Effect settings").click("Space: 3D").click("Emitter a").click("Shape type").has("Sphere")
    );
}

#[test]
fn only_a_stream_reads_endless() {
    let mut user = User::editing(&effect_of(r#"{ "name": "a", "emission": { "bursts": [{}] } }"#, ""));
    assert_eq!(user.value("Set emission duration"), "One shot");
    assert_eq!(user.enter("Emission rate initial", "5").value("Set emission duration"), "Endless");
}

#[test]
fn one_number_sets_a_range_and_each_end_is_still_dragged() {
    let mut user = User::editing(DOTS);
    assert_eq!(user.click("Angle max").type_in("45").press(Key::Enter).emitter(0).angle, Range::fixed(45.0));
    let angle = user.enter("Angle", "10-20").drag("Angle min", vec2(-20.0, 0.0)).emitter(0).angle;
    assert!(angle.from < 0.0 && angle.to == 20.0);
}

#[test]
fn the_cost_is_a_line_that_names_the_dearest_emitter() {
    let mut user = User::editing(&effect_of(
        r#"{ "name": "few", "emission": { "rate": 5 } }, { "name": "many", "emission": { "rate": 900 } }"#,
        "",
    ));
    assert!(user.value("Show the cost").ends_with("many costs most") && !user.sees("Draw calls"));
    assert!(user.click("Show the cost").sees("Draw calls"));
}

#[test]
fn the_viewport_fills_the_window() {
    let mut user = in_720p(DOTS);
    assert!(
        user.click("Fill the window").rect("Viewport").area() > 0.9 * 1280.0 * 720.0 && !user.has("File")
    );
    assert!(user.press(Key::Escape).has("File"));
}

#[test]
fn the_command_search_runs_commands_and_finds_parts_settings_and_presets() {
    let mut user = in_720p(DOTS);
    let run = |user: &mut User, text: &str| _ = user.command(Key::K).type_in(text).settle().press(Key::Enter);
    run(&mut user, "dupl");
    run(&mut user, "add vortex");
    assert_eq!((user.names(), user.effect().forces.len()), (vec!["dots", "dots 2"], 1));
    user.command(Key::K).type_in("select emitter dots").settle().press(Key::ArrowDown).press(Key::Enter);
    assert_eq!(user.selected(), ["dots 2"]);
    run(&mut user, "setting steer");
    assert!(user.has("Steer initial"));
    run(&mut user, "preset snow");
    assert_eq!(user.titles().len(), 2);
    assert!(!user.command(Key::K).press(Key::Escape).sees("Type a command"));
}

#[test]
fn no_tile_of_the_preset_browser_is_ever_empty() {
    let mut user = User::seeing(DOTS);
    user.command(Key::P);
    let (window, mut seen) = (user.harness.ctx.content_rect().with_max_y(user.rect("Restart").top()), 0);
    for _ in 0..8 {
        let picture = user.harness.render().unwrap();
        for preset in sparkloom_core::presets::ALL {
            let tile = user.rect(&format!("Open {}", preset.name));
            let tile = tile.with_max_y(tile.bottom() - 26.0).shrink(6.0);
            if window.contains_rect(tile) {
                let part = image::imageops::crop_imm(
                    &picture,
                    tile.left() as u32,
                    tile.top() as u32,
                    tile.width() as u32,
                    tile.height() as u32,
                );
                assert!(
                    part.to_image().pixels().any(|pixel| pixel.0[..3].iter().any(|channel| *channel > 50)),
                    "{}",
                    preset.name
                );
                seen += 1;
            }
        }
        user.steps(5);
    }
    assert!(seen >= 8 * 8);
}

#[test]
fn a_hex_code_is_typed_straight_into_an_open_picker() {
    let mut user = User::editing(DOTS);
    user.click("Colour initial").press(Key::B).type_in("#40a0ff").press(Key::Enter);
    assert!(user.emitter(0).color.mean().at(0.0).to_string() == "#40a0ff" && !user.has("Compare: Before"));
}

#[test]
fn the_colour_leads_to_a_remap_that_colours_the_texture() {
    let emitters =
        r##"{ "name": "toon", "look": { "remap": [[0, "#500000"], [1, "#ffc040"]] } }, { "name": "plain" }"##;
    let mut user = in_720p(&effect_of(emitters, ""));
    assert!(user.rect("Look remap label").top() > 720.0);
    user.click("Go to the remap").until(|user| user.rect("Look remap label").bottom() < 700.0);
    assert!(!user.click("Emitter plain").has("Go to the remap"));
}
