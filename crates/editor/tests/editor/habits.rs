//! Shortcuts, the window, and rest.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;

use eframe::App;
use egui::os::OperatingSystem;
use egui::{Key, Modifiers, ViewportId, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;
use sparkloom_editor::testing::{Dialogs, Editor, Options, PathRequest, Picked, Rescue};

use crate::driver::{DOTS, User};

#[test]
fn paused_and_untouched_it_does_not_repaint() {
    let mut user = User::editing(DOTS);
    let mut rests = |act: &dyn Fn(&mut User)| {
        act(&mut user);
        user.send(egui::Event::PointerGone).steps(100);
        user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay == std::time::Duration::MAX
    };
    assert!(rests(&|user| _ = user.enter("Life", "2").click("Size initial")));
    assert!(!rests(&|user| _ = user.click("Play")));
}

#[test]
fn the_help_sheet_lists_the_shortcuts() {
    let mut user = User::editing(DOTS);
    user.press(Key::F1);
    assert!(user.sees("Play or pause: Space") && user.sees("Save: Ctrl+S"));
    assert!(!user.press(Key::Escape).sees("Save: Ctrl+S"));
}

#[test]
fn f1_leads_to_the_manual_and_to_each_guide() {
    let mut user = User::editing(DOTS);
    user.press(Key::F1).press(Key::Enter);
    let guides = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guides")).unwrap();
    for guide in guides.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()) {
        let title = guide.lines().next().unwrap().trim_start_matches("# ");
        let opened = user.press(Key::F1).click(title).opened_urls.last().unwrap();
        let page = url::Url::parse(opened).unwrap().to_file_path().unwrap();
        assert!(std::fs::read_to_string(page).unwrap().contains(&format!(">{title}</h1>")), "{title}");
    }
    assert!(user.opened_urls[0].ends_with("/data/manual/README.html"));
    assert!(user.file("data/manual/pictures/editor.png").exists());
}

#[test]
fn a_manual_that_cannot_be_written_is_explained() {
    let mut user = User::editing(DOTS);
    user.write("data/manual", "in the way");
    assert!(user.choose("Help", "Manual").sees("Cannot open the manual") && user.opened_urls.is_empty());
}

#[test]
fn on_macos_shortcuts_take_cmd_and_are_shown_so() {
    let mut user =
        User::editing_in(DOTS, Harness::builder().with_size([1280.0, 900.0]).with_os(OperatingSystem::Mac));
    assert!(user.enter("Life", "2").chord(Modifiers::CTRL, Key::S).document().is_unsaved());
    assert!(!user.chord(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::S).document().is_unsaved());
    user.press(Key::F1);
    assert!(user.sees("Save: ⌘S") && user.sees("Zoom the timeline: ⌘+Scroll") && !user.sees("Ctrl"));
}

#[test]
fn typing_in_a_field_sets_off_no_shortcut() {
    let mut user = User::editing(DOTS);
    user.click("Name").press(Key::Space).press(Key::Delete).press(Key::Home).press(Key::Escape);
    assert_eq!((user.names(), user.time()), (vec!["dots"], 0.5));
}

#[test]
fn tab_leads_from_field_to_field() {
    let mut user = User::editing(DOTS);
    user.click("Position x").type_in("3").press(Key::Tab).type_in("4").press(Key::Enter);
    assert_eq!(user.emitter(0).position.to_array(), [3.0, 4.0, 0.0]);
}

#[test]
fn at_1280_by_720_the_viewport_has_half_the_width_and_the_interface_zooms() {
    let mut user = User::editing_in(DOTS, Harness::builder().with_size(vec2(1280.0, 720.0)));
    let view = user.rect("Viewport");
    assert!(view.width() >= 640.0 && view.height() >= 400.0, "{view:?}");
    assert!(user.command(Key::Plus).harness.ctx.zoom_factor() > 1.0);
    assert_eq!(user.choose("View", "Normal interface").harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn in_the_smallest_window_no_tool_covers_another_and_the_cost_folds_away() {
    let mut user = User::editing_in(DOTS, Harness::builder().with_size(vec2(900.0, 560.0)));
    let (path, background) = (user.rect("Move along a path"), user.rect("Background"));
    assert!(path.bottom() <= background.top(), "{path:?} and {background:?}");
    assert!(user.click("Show the cost").sees("Draw calls"));
    assert!(!user.click("Hide the cost").sees("Draw calls"));
}

#[test]
fn a_window_of_no_size_does_no_harm() {
    let mut user = User::seeing(DOTS);
    for key in [Key::P, Key::J, Key::J] {
        user.harness.set_size(vec2(0.0, 0.0));
        user.command(key);
    }
    user.harness.set_size(vec2(1280.0, 720.0));
    assert!(user.settle().settle().rect("Viewport").width() >= 640.0 && user.quads() >= 10);
}

#[derive(Default)]
struct Memory(BTreeMap<String, String>);

impl eframe::Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

impl Dialogs for Memory {
    fn open(&mut self, _: &PathRequest, answer: Sender<Picked>) {
        _ = answer.send(Picked::Cancelled);
    }
}

#[test]
fn settings_and_recent_files_are_remembered() {
    let mut user = User::editing(DOTS);
    let storage = Box::leak(Box::<Memory>::default());
    user.press(Key::G).click("Show the cost").click("Budget: Mobile").harness.state_mut().save(storage);
    user.harness = Harness::builder().with_size(vec2(1280.0, 720.0)).build_eframe(|context| {
        context.storage = Some(storage);
        Editor::new(
            context,
            Options {
                files: Vec::new(),
                data_folder: None,
                dialogs: Box::<Memory>::default(),
                rescue: Rescue::default(),
            },
        )
    });
    assert_eq!(user.node("Grid").accesskit_node().toggled(), Some(false.into()));
    assert!(user.sees("the budget of 2000"));
    assert_eq!(user.choose("File", "effect.json").names(), ["dots"]);
}
