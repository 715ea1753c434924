//! Random use: nothing panics, and undoing it all gives back the first document.

use egui::{Key, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::NodeT;

use crate::driver::{DOTS, User};

/// What would leave the document for another, or touch the disk.
const SHUNNED: &[&str] =
    &["File", "Close", "New effect", "Open", "Export", "Choose", "Screenshot", "Larger", "Smaller"];
const TEXTS: &[&str] = &["0", "1", "-3", "0,5", "250", "1e9", "1e-9", "x", "", "dots", "#f60", "炎"];
const KEYS: &[Key] = &[Key::Escape, Key::Space, Key::Delete, Key::Tab, Key::ArrowLeft, Key::F, Key::F2];

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// Where the widgets are. An open menu's items count many times over, or they would rarely be chosen.
fn targets(user: &User) -> Vec<Pos2> {
    let nodes = user.harness.root().children_recursive().filter_map(|node| {
        let (name, role) = (node.accesskit_node().label()?, node.accesskit_node().role());
        let is_fair = role != Role::Label && node.accesskit_node().bounding_box().is_some();
        let is_fair = is_fair && !SHUNNED.iter().any(|start| name.starts_with(start));
        is_fair.then(|| vec![node.rect().center(); if role == Role::MenuItem { 60 } else { 1 }])
    });
    nodes.flatten().collect()
}

/// `SPARKLOOM_MONKEY` sets the number of actions, for a longer run.
#[test]
fn random_use_never_panics_and_is_all_undone() {
    let actions: u64 = std::env::var("SPARKLOOM_MONKEY").map_or(120, |count| count.parse().unwrap());
    let (mut user, mut dice) = (User::editing(DOTS), Dice(actions));
    let (first, revision) = (user.effect().to_json(), user.document().revision());
    for _ in 0..actions {
        let at = dice.pick(&targets(&user));
        let by = vec2(dice.below(200) as f32 - 100.0, dice.below(80) as f32 - 40.0);
        match dice.below(12) {
            0..=5 => user.click_at(at, PointerButton::Primary),
            6 | 7 => user.drag_between(at, at + by),
            8 => user.click_at(at, PointerButton::Primary).type_in(dice.pick(TEXTS)).press(Key::Enter),
            9 => user.click_at(at, PointerButton::Secondary),
            10 => user.press(dice.pick(KEYS)),
            _ => user.command(dice.pick(&[Key::Z, Key::Y, Key::D])),
        };
        user.effect().check().unwrap();
    }
    assert!(user.document().revision() > revision + actions / 10, "the monkey hardly changed anything");
    user.press(Key::Escape).press(Key::Escape);
    while !user.node("Undo").accesskit_node().is_disabled() {
        user.undo();
    }
    assert_eq!(user.effect().to_json(), first);
}
