//! Autosaves.

use egui::Key;

use crate::driver::{DOTS, User};

const OFFER: &str = "Recover unsaved work?";

/// A window with an edited file and an untitled effect, both autosaved.
fn busy() -> User {
    let mut user = User::editing(DOTS);
    user.enter("Life", "2").command(Key::N).choose("Add emitter", "Sparks").steps(70);
    user
}

#[test]
fn unsaved_documents_are_offered_back_after_a_crash_and_after_another() {
    let home = busy().crash();
    let mut user = User::window(&home, &["effect.json"]);
    user.click("Recover");
    let mut user = User::window(&user.crash(), &[]);
    assert_eq!(user.click("Recover").titles(), ["effect.json", "Untitled"]);
    assert_eq!(user.names(), ["sparks"]);
    assert_eq!(user.click("Tab effect.json, unsaved").emitter(0).life.from, 2.0);
    assert_eq!(user.read("effect.json"), DOTS);
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 2, "nothing is kept beside the user's files");
}

#[test]
fn a_window_does_not_take_the_autosaves_of_another() {
    let first = busy();
    assert!(!User::window(&first.home, &[]).sees(OFFER));
    let home = first.crash();
    let second = User::window(&home, &[]);
    assert!(second.sees(OFFER) && !User::window(&home, &[]).sees(OFFER));
}

#[test]
fn an_offer_comes_again_after_not_now_and_never_after_discard() {
    let home = busy().crash();
    User::window(&home, &[]).click("Not now");
    User::window(&home, &[]).click("Discard");
    assert!(!User::window(&home, &[]).sees(OFFER));
}

#[test]
fn a_proper_close_leaves_nothing_to_recover() {
    let mut user = busy();
    user.command(Key::Q).click("Save").click("Don't save");
    assert!(!User::window(&user.crash(), &[]).sees(OFFER));
}

#[test]
fn recovered_edits_do_not_overwrite_a_file_that_changed_since() {
    let home = busy().crash();
    std::fs::write(home.path().join("effect.json"), DOTS.replace("100", "5")).unwrap();
    let mut user = User::window(&home, &[]);
    assert!(user.click("Recover").click("Tab effect.json, unsaved").sees("has changed on disk"));
}

#[test]
fn autosaves_go_on_after_their_folder_is_deleted() {
    let mut user = busy();
    std::fs::remove_dir_all(user.file("data")).unwrap();
    user.choose("Add emitter", "Smoke").steps(70);
    let mut user = User::window(&user.crash(), &[]);
    assert_eq!(user.click("Recover").titles(), ["effect.json", "Untitled"]);
    assert_eq!(user.names(), ["sparks", "smoke"]);
}

#[test]
fn an_exit_that_the_system_forces_autosaves_the_last_edit() {
    let mut user = User::editing(DOTS);
    eframe::App::on_exit(user.enter("Life", "2").harness.state_mut());
    assert_eq!(User::window(&user.crash(), &[]).click("Recover").emitter(0).life.from, 2.0);
}
