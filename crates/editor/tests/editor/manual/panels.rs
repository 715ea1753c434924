//! The pictures of the README and of the pages on the editor.

use egui::{Key, Rect, pos2};
use sparkloom_testing::picture_path;

use super::{INSPECTOR, WHOLE};
use crate::driver::User;

/// How many of the README's frames there are, each three ticks long.
const MOVING_FRAMES: u32 = 46;

fn editing_a_fireball() -> User {
    let mut user = User::reading();
    user.open_preset("fireball").tap(&["Fold cast", "Fold flight", "Emitter blast"]).pause_at(80);
    user
}

#[test]
fn the_window_is_pictured_still_and_moving() {
    let mut user = editing_a_fireball();
    user.screenshot("editor", WHOLE, &[])
        .enter("Frame", "0")
        .press(Key::Space)
        .send(egui::Event::PointerGone);
    for frame in 0..MOVING_FRAMES {
        if let Some(path) = picture_path(&format!("moving/{frame:02}")) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            user.harness.render().unwrap().save(path).unwrap();
        }
        user.steps(3);
    }
    assert!(user.time() > 2.0, "the fireball has landed and burnt out");
}

#[test]
fn the_curve_editor_and_a_selection_of_several_are_pictured() {
    let mut user = editing_a_fireball();
    user.press(Key::C);
    let below_viewport = pos2(0.0, user.rect("Viewport").bottom());
    user.screenshot("curves", Rect::from_min_max(below_viewport, INSPECTOR.left_bottom()), &[]).press(Key::C);
    user.select(&["Emitter embers", "Emitter flung flames", "Emitter smoke", "Emitter blast"]);
    assert_eq!(user.screenshot("several", WHOLE, &[]).selected().len(), 4);
}

#[test]
fn three_exports_are_pictured() {
    let mut user = editing_a_fireball();
    user.command(Key::E).enter("Export folder", "/my-game/effects");
    for target in ["Sprite sheet", "GIF", "Godot"] {
        user.choose("Add export", target);
    }
    user.click("Export Sprite sheet").until(|user| user.has("See the sheet"));
    assert_eq!(user.screenshot("exports", INSPECTOR, &[]).effect().export.outputs.len(), 3);
}

#[test]
fn the_texture_panel_is_pictured() {
    let mut user = User::reading();
    user.choose("Add texture", "Start from puff").screenshot("texture-panel", INSPECTOR, &[]);
    assert!(user.has("Layer 2"));
}

#[test]
fn the_cost_meter_is_pictured() {
    let mut user = User::reading();
    user.open_preset("explosion")
        .pause_at(30)
        .click("Show the cost")
        .until(|user| user.sees("from smoke cloud"));
    let top = user.rect("Budget: Desktop").top() - 10.0;
    let meter = Rect::from_min_max(pos2(0.0, top), user.rect("Viewport").left_bottom());
    user.screenshot("meter", meter, &[]);
}
