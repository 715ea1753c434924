//! Many tabs, long lists and small windows.

use std::sync::Arc;

use egui::{Key, vec2};
use egui_kittest::Harness;

use crate::driver::{DOTS, User, effect_of};

fn in_window(json: &str, width: f32, height: f32) -> User {
    User::editing_in(json, Harness::builder().with_size(vec2(width, height)))
}

#[test]
fn tabs_share_an_image_and_the_one_in_front_is_in_view() {
    let home = User::new();
    home.write_image("atlas.png", 8, [255; 3]);
    let names: Vec<_> = (0..30).map(|index| format!("effect {index}.json")).collect();
    for name in &names {
        home.write(name, effect_of(r#"{ "look": { "texture": "atlas.png" } }"#, ""));
    }
    let mut user = User::window(&home.home, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let atlas = user.document().images().get("atlas.png").unwrap();
    assert!(
        user.editor().documents().all(|other| Arc::ptr_eq(other.images().get("atlas.png").unwrap(), atlas))
    );
    let is_in_view = |user: &User| {
        let tab = user.rect(&format!("Tab {}", user.document().title()));
        user.rect("Playback").right() < tab.left() && tab.right() < user.rect("Undo").left()
    };
    assert!(is_in_view(user.settle()));
    user.harness.set_size(vec2(950.0, 700.0));
    assert!(is_in_view(user.settle().settle()));
    assert!(
        is_in_view(user.chord(egui::Modifiers::CTRL, Key::PageDown)) && user.document().title() == names[0]
    );
}

#[test]
fn an_opened_folder_is_in_view_under_a_long_list_of_emitters() {
    let emitters: Vec<_> = (0..20).map(|index| format!(r#"{{ "name": "e{index}" }}"#)).collect();
    let mut user = in_window(&effect_of(&emitters.join(","), ""), 1280.0, 720.0);
    user.write("project/dots.json", DOTS);
    assert_eq!(user.drop_file("project").click("File dots.json").document().title(), "dots.json");
}

#[test]
fn the_path_prompt_takes_typing_at_once_and_no_tooltip_stays_over_it() {
    let mut user = User::editing(DOTS);
    user.write_image("dot.png", 8, [255; 3]);
    user.click("Look texture").click("Choose an image file…").settle().type_in("dot.png").press(Key::Enter);
    assert_eq!(user.effect().image_paths(), ["dot.png"]);

    user.hover(user.rect("Undo").center()).steps(60);
    assert!(user.sees("Undo choose image ("));
    user.command(Key::O).steps(60);
    assert!(user.sees("Open an effect") && !user.sees("Undo choose image ("));
}

#[test]
fn the_export_button_stays_whole_in_the_smallest_window_under_any_remarks() {
    let emitter =
        |index| format!(r#"{{ "name": "e{index}", "look": {{ "texture": "../elsewhere/{index}.png" }} }}"#);
    let mut user =
        in_window(&effect_of(&(0..9).map(emitter).collect::<Vec<_>>().join(","), ""), 900.0, 560.0);
    user.command(Key::E).choose("Export target", "Godot");
    let (button, header) = (user.rect("Export now"), user.rect("Export target"));
    assert!(header.bottom() < button.top() && button.bottom() < user.rect("Show the cost").top());
    user.click("Export now").until(|user| user.sees("Nothing was written"));
    assert_eq!(user.rect("Export now"), button);
}
