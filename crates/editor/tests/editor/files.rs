//! Opening, saving and closing.

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use sparkloom_core::Effect;
use sparkloom_core::model::Texture;

use crate::driver::{DOTS, User};

fn edited() -> User {
    let mut user = User::editing(DOTS);
    user.enter("Life", "2");
    user
}

/// Presses the window's close button, and gives whether the editor held the window open.
fn close_is_held(user: &mut User) -> bool {
    user.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    user.steps(1);
    let is_held = user.harness.output().viewport_output[&ViewportId::ROOT]
        .commands
        .contains(&ViewportCommand::CancelClose);
    user.settle();
    is_held
}

#[test]
fn it_opens_on_a_playing_fire_that_has_nothing_to_lose() {
    let mut user = User::new();
    user.until(|user| user.time() > 0.2);
    assert_eq!(user.titles(), ["Fire"]);
    assert!(user.quads() > 0 && user.document().path().is_none());
    assert!(!close_is_held(&mut user));
}

#[test]
fn save_writes_the_canonical_file_and_clears_the_unsaved_mark() {
    let mut user = edited();
    assert!(user.sees("Tab effect.json, unsaved"));
    user.command(Key::S);
    assert_eq!(user.read("effect.json"), user.effect().to_json());
    assert!(!user.sees("unsaved") && user.sees("Saved effect.json"));
    assert!(user.undo().document().is_unsaved());
}

#[test]
fn an_untitled_effect_is_saved_through_the_dialog_or_a_typed_path() {
    let mut user = User::new();
    user.will_pick(None);
    assert!(!user.command(Key::S).sees("Save the effect"), "a cancelled dialog is the end of it");
    user.will_pick(Some("picked.json"));
    user.command(Key::S);
    assert_eq!(user.titles(), ["picked.json"]);

    user.choose("File", "Save as…").type_in("炎 é").press(Key::Enter);
    assert_eq!(user.read("炎 é.json"), user.read("picked.json"));
    assert_eq!(
        user.choose("File", "Save as…").type_in("fire v1.2").press(Key::Enter).titles(),
        ["fire v1.2.json"]
    );
    user.write("precious.json", "keep");
    user.choose("File", "Save to typed path…").type_in("precious.json").press(Key::Enter).click("Cancel");
    assert_eq!(user.read("precious.json"), "keep");
}

#[test]
fn the_editor_runs_on_under_a_dialog_but_takes_no_edits() {
    let mut user = edited();
    user.will_linger();
    user.choose("File", "Save as…").undo();
    assert!(user.sees("waiting for the file dialog"));
    assert_eq!(user.pick("late.json").titles(), ["late.json"]);
    assert!(user.read("late.json").contains(r#""life": 2"#) && !user.sees("waiting for the file dialog"));

    user.will_linger();
    user.choose("File", "Save as…").click("Cancel").pick("unwanted.json");
    assert!(!user.file("unwanted.json").exists());
}

#[test]
fn a_change_on_disk_waits_until_a_path_has_been_chosen() {
    let mut user = User::editing(DOTS);
    user.will_linger();
    user.command(Key::O).write("effect.json", DOTS.replace("100", "55"));
    let before = user.effect().clone();
    // Several times as long as the watcher waits for a file to settle.
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(user.settle().effect(), &before);
    user.click("Cancel").until(|user| *user.effect() != before);
}

#[test]
fn quitting_by_the_keyboard_asks_about_unsaved_work() {
    assert!(edited().chord(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q).sees("Save changes to"));
}

#[test]
fn the_name_that_is_offered_suits_every_system_and_a_whole_path_replaces_it() {
    let mut user = User::editing(DOTS);
    user.command(Key::N).enter("Name", "Aux").command(Key::S).press(Key::Enter);
    assert!(user.file("aux_.json").exists());
    user.write("elsewhere/.keep", "");
    let whole = user.file("elsewhere/b.json");
    user.choose("File", "Save as…").type_in(whole.to_str().unwrap()).press(Key::Enter);
    assert_eq!(user.document().path(), Some(&*whole));
}

#[test]
fn files_open_in_tabs_by_dialog_path_drop_and_the_recent_list_and_never_twice() {
    let mut user = edited();
    for name in ["a.json", "b.json", "c.json"] {
        user.write(name, DOTS);
    }
    user.will_pick(Some("a.json"));
    user.command(Key::O)
        .chord(Modifiers::COMMAND | Modifiers::ALT, Key::O)
        .type_in("b.json")
        .press(Key::Enter)
        .drop_file("c.json");
    assert_eq!(user.titles(), ["effect.json", "a.json", "b.json", "c.json"]);
    user.drop_file("data/../a.json");
    assert_eq!((user.titles().len(), user.document().title()), (4, "a.json".to_owned()));
    user.command(Key::W).choose("File", "a.json");
    assert_eq!(user.titles(), ["effect.json", "b.json", "c.json", "a.json"]);
    assert_eq!(user.click("Tab effect.json, unsaved").emitter(0).life.from, 2.0);
    assert!(user.drop_file("nowhere.json").sees("There is no file"));
}

#[test]
fn closing_asks_before_work_is_lost() {
    let mut user = edited();
    user.command(Key::W).click("Cancel");
    assert!(user.document().is_unsaved());
    assert!(close_is_held(&mut user));
    user.press(Key::Escape).command(Key::W).click("Save");
    assert!(user.read("effect.json").contains(r#""life": 2"#));
    assert_eq!(user.titles(), ["Untitled"]);

    user.drop_file("effect.json").enter("Life", "3").command(Key::N).choose("Add emitter", "Burst");
    user.command(Key::Q).click("Don't save");
    assert!(user.sees("Save changes to Untitled?"), "each unsaved tab is asked about");
    assert!(user.read("effect.json").contains(r#""life": 2"#));
}

#[test]
fn a_failed_save_says_so_keeps_the_old_file_and_stops_a_close() {
    let mut user = edited();
    let mut permissions = std::fs::metadata(user.file("effect.json")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(user.file("effect.json"), permissions).unwrap();
    user.command(Key::W).click("Save");
    assert!(user.sees("Cannot save effect.json") && user.sees("read-only"));
    user.click("OK").will_pick(Some("no/such/folder.json"));
    assert!(user.choose("File", "Save as…").sees("there is no folder"));
    assert_eq!((user.read("effect.json").as_str(), user.titles()), (DOTS, vec!["effect.json".to_owned()]));
    assert!(user.document().is_unsaved());
}

#[test]
fn save_asks_first_if_the_file_changed_or_has_comments() {
    let mut user = edited();
    let theirs = DOTS.replace("100", "55");
    user.write("effect.json", &theirs);
    assert!(user.command(Key::S).sees("Saving now replaces"));
    assert_eq!(user.click("Cancel").read("effect.json"), theirs);
    assert!(user.command(Key::S).click("Overwrite").read("effect.json").contains(r#""life": 2"#));

    let mut user = User::editing(&format!("// mine\n{DOTS}"));
    assert!(user.command(Key::S).read("effect.json").contains("mine"));
    assert!(!user.click("Save without comments").read("effect.json").contains("mine"));
}

#[test]
fn save_as_keeps_texture_paths_valid_through_undo_too() {
    let mut user = User::new();
    user.write_image("art/火.png", 8, [255; 3]);
    user.write("game/fx/.keep", "");
    user.command(Key::N).choose("Add emitter", "Stream").drop_file("art/火.png").enter("Life min", "1");
    for (file, path) in [("a.json", "art/火.png"), ("game/fx/b.json", "../../art/火.png")] {
        user.will_pick(Some(file));
        user.choose("File", "Save as…");
        assert_eq!(Effect::load(user.file(file)).unwrap().effect.image_paths(), [path]);
    }
    assert_eq!(user.undo().emitter(0).look.texture, Texture::File("../../art/火.png".to_owned()));
    assert!(user.document().images().get("../../art/火.png").is_some());
}

#[test]
fn an_open_folder_lists_its_effects_and_follows_the_disk() {
    let mut user = User::new();
    user.write("game/fx/one.json", DOTS);
    user.write("game/package.json", r#"{ "version": "1.0" }"#);
    user.will_pick(Some("game"));
    user.choose("File", "Open folder…");
    assert!(!user.sees("package.json"));
    assert_eq!(user.click("File fx/one.json").titles(), ["one.json"]);
    user.write("game/fx/two.json", DOTS);
    user.until(|user| user.sees("File fx/two.json"));
    std::fs::remove_file(user.file("game/fx/two.json")).unwrap();
    user.until(|user| !user.sees("File fx/two.json"));
    std::fs::remove_dir_all(user.file("game")).unwrap();
    user.until(|user| !user.sees("File fx/one.json"));
    for name in ["fx/three.json", "fx/four.json"] {
        user.write(&format!("game/{name}"), DOTS);
        user.until(|user| user.sees(&format!("File {name}")));
    }
}

#[test]
fn another_tools_file_is_imported_with_its_report_and_can_be_flipped() {
    let pex = r#"<particleEmitterConfig><texture name="gone.png"/><speed value="100"/><angle value="90"/>
        <particleLifeSpan value="1"/><maxParticles value="20"/><startParticleSize value="10"/><duration value="-1"/>
        <gravity x="0" y="50"/><emitterType value="0"/></particleEmitterConfig>"#;
    let mut user = User::new();
    user.write("old.pex", pex);
    user.drop_file("old.pex");
    assert_eq!((user.titles(), user.read("old.pex")), (vec!["old.json".to_owned()], pex.to_owned()));
    assert!(user.sees("Imported from old.pex") && user.sees("gone.png"));
    let gravity = user.emitter(0).gravity.y.from;
    assert_eq!(user.click("Flip upside down").emitter(0).gravity.y.from, -gravity);
}

#[test]
fn a_file_that_cannot_be_read_is_not_saved_over_unwittingly() {
    let mut user = User::editing(DOTS);
    user.write("art.psd", "8BPS");
    assert!(user.drop_file("art.psd").sees("Cannot open art.psd"));
    assert_eq!(user.click("OK").titles(), ["effect.json"]);

    user.write("later.json", r#"{ "version": 9 }"#);
    user.drop_file("later.json").choose("Add emitter", "Burst").will_pick(Some("new.json"));
    assert!(user.command(Key::S).sees("saving would overwrite them"));
    assert!(user.press(Key::Enter).read("new.json").contains("burst"));
    assert_eq!(user.read("later.json"), r#"{ "version": 9 }"#);
}
