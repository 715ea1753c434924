//! Hot reload, through the real watcher.

use std::fs;

use egui::Key;

use crate::driver::{DOTS, User};

fn with_speed(speed: u32) -> String {
    DOTS.replace("100", &speed.to_string())
}

fn speed(user: &User) -> u32 {
    user.emitter(0).speed.start.from as u32
}

#[test]
fn every_way_of_saving_reaches_the_playing_effect_as_one_undo_step() {
    let ways: [fn(&User, &str); 3] = [
        |user, json| user.write("effect.json", json),
        |user, json| {
            user.write("draft", json);
            fs::rename(user.file("draft"), user.file("effect.json")).unwrap();
        },
        |user, json| {
            fs::remove_file(user.file("effect.json")).unwrap();
            user.write("effect.json", json);
        },
    ];
    let mut user = User::editing(DOTS);
    for (wanted, save) in (1..=9).zip(ways.iter().cycle()) {
        save(&user, &with_speed(wanted));
        user.until(|user| speed(user) == wanted);
        assert!(!user.document().is_unsaved());
    }
    let [x, y, _] = user.particles()[0].velocity;
    assert!((x.hypot(y) - 9.0).abs() < 0.01 && user.time() == 0.5);
    assert_eq!(speed(user.undo()), 8);
}

#[test]
fn our_own_save_causes_no_reload() {
    let mut user = User::editing(DOTS);
    user.enter("Speed initial", "7").command(Key::S).enter("Speed initial", "8");
    // Changes are reported in order, so once the second file's has come, the save's has too.
    user.write("other.json", DOTS);
    user.drop_file("other.json").write("other.json", with_speed(1));
    user.until(|user| speed(user) == 1);
    assert!(!user.click("Tab effect.json, unsaved").sees("changed on disk"));
    assert_eq!([speed(&user), speed(user.undo()), speed(user.undo())], [8, 7, 100]);
}

#[test]
fn a_broken_file_leaves_the_last_good_effect_and_shows_the_line_and_cause() {
    let mut user = User::editing(DOTS);
    user.write("effect.json", DOTS.replace("100", r#""fast""#));
    user.until(|user| user.sees("line 2") && user.sees("emitters[0].speed"));
    assert_eq!((speed(&user), user.quads()), (100, 10));
    user.write("effect.json", DOTS);
    user.until(|user| !user.sees("cannot be read"));
}

#[test]
fn a_file_that_is_broken_on_opening_loads_once_it_is_mended() {
    let mut user = User::editing(&DOTS[..40]);
    assert!(user.sees("effect.json cannot be read") && user.names().is_empty());
    user.write("effect.json", DOTS);
    user.until(|user| user.names() == ["dots"]);
    assert!(!user.document().is_unsaved() && user.quads() > 0);
}

#[test]
fn a_deleted_file_stays_open_as_unsaved_and_its_folder_may_come_back() {
    let mut user = User::new();
    user.write("a/b/fx.json", DOTS);
    user.drop_file("a/b/fx.json");
    fs::remove_dir_all(user.file("a")).unwrap();
    user.until(|user| user.sees("no longer on disk"));
    assert!(user.document().is_unsaved() && user.names() == ["dots"]);
    for wanted in [1, 2] {
        user.write("a/b/fx.json", with_speed(wanted));
        user.until(|user| speed(user) == wanted && !user.document().is_unsaved());
    }
}

#[test]
fn a_file_whose_folder_was_deleted_can_be_saved_again_and_is_still_followed() {
    let mut user = User::new();
    user.write("a/b/fx.json", DOTS);
    user.drop_file("a/b/fx.json");
    fs::remove_dir_all(user.file("a")).unwrap();
    user.until(|user| user.sees("no longer on disk"));
    assert_eq!(user.click("Save it again").read("a/b/fx.json"), user.effect().to_json());
    user.write("a/b/fx.json", with_speed(1));
    user.until(|user| speed(user) == 1);
}

#[test]
fn a_moved_folder_keeps_its_textures() {
    let mut user = User::new();
    user.write(
        "old/fx.json",
        DOTS.replace(r#""size""#, r#""look": { "texture": "my art\\火.png" }, "size""#),
    );
    user.write_image("old/my art/火.png", 4, [255; 3]);
    fs::rename(user.file("old"), user.file("new place")).unwrap();
    assert!(user.drop_file("new place/fx.json").document().images().get("my art/火.png").is_some());
}

#[test]
fn unsaved_edits_are_never_overwritten_and_the_user_chooses() {
    let mut user = User::editing(DOTS);
    user.enter("Speed initial", "7").write("effect.json", with_speed(1));
    user.until(|user| user.sees("you have unsaved edits"));
    assert_eq!(speed(user.click("Keep my edits")), 7);
    assert!(user.document().is_unsaved());
    user.write("effect.json", with_speed(2));
    user.until(|user| user.sees("you have unsaved edits"));
    assert_eq!([speed(&user), speed(user.click("Reload")), speed(user.undo())], [7, 2, 7]);
}

#[test]
fn a_texture_is_reloaded_when_it_appears_and_when_it_changes() {
    let mut user = User::editing(&DOTS.replace(r#""size""#, r#""look": { "texture": "art/a.png" }, "size""#));
    for side in [4, 8] {
        user.write_image("art/a.png", side, [255; 3]);
        user.until(|user| {
            user.document().images().get("art/a.png").is_some_and(|image| image.width() == side)
        });
    }
    assert!(!user.document().is_unsaved());
}

#[cfg(unix)]
#[test]
fn a_file_opened_through_a_link_follows_its_target() {
    let mut user = User::new();
    user.write("real/fx.json", DOTS);
    std::os::unix::fs::symlink(user.file("real/fx.json"), user.file("link.json")).unwrap();
    user.drop_file("link.json").write("real/fx.json", with_speed(1));
    user.until(|user| speed(user) == 1);
}

#[test]
fn an_unknown_key_is_pointed_out() {
    assert!(User::editing(&DOTS.replace("size", "sise")).sees(r#"did you mean "size""#));
}
