//! Random use of the whole interface: nothing panics, and undoing it all gives back the first document.

use std::collections::BTreeMap;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::NodeT;

use crate::apart::passes_apart;
use crate::driver::{DOTS, User};

const TEXTS: &[&str] =
    &["0", "1", "-3", "0,5", "40", "250", "1e9", "1e-9", "x", "", "dots", "#f60", "炎", "*2", "1/0", "5-9"];
const KEYS: &[Key] = &[
    Key::Escape,
    Key::Space,
    Key::Delete,
    Key::Tab,
    Key::ArrowLeft,
    Key::F,
    Key::F2,
    Key::B,
    Key::C,
    Key::L,
    Key::Enter,
];
/// Pressed with Ctrl. Undo is there twice, to keep the effect small.
const LETTERS: &[Key] = &[Key::Z, Key::Z, Key::Y, Key::D, Key::E, Key::S, Key::A, Key::G, Key::K];
const FILES: &[&str] = &["a.json", "b.json", "art/dot.png", "art", "two.hex", "none.json"];
const SIZES: &[[f32; 2]] = &[[1280.0, 720.0], [900.0, 560.0], [1400.0, 1100.0]];
/// More tabs than this are closed, or the first document would hardly be touched.
const MAX_TABS: usize = 3;
/// Beyond this it undoes often, or selecting all and duplicating would double the effect again and again.
const MAX_EMITTERS: usize = 50;
/// A long run must have used a widget whose name begins with each of these.
const LANDMARKS: &[&str] = &[
    "Save as…",
    "Open…",
    "Open folder…",
    "Close tab",
    "Don't save",
    "Copy",
    "Paste",
    "Copy section",
    "Lock",
    "Fold ",
    "Ungroup",
    "Save to library…",
    "Library",
    "Below: Curves",
    "Fit the curves",
    "Compare",
    "Undo history",
    "Find a command…",
    "Turn handles",
    "Scale handles",
    "Snap to the grid",
    "Fill the window",
    "Show the cost",
    "Go to ",
    "Eyedropper",
    "Add export",
    "Write all",
    "See the sheet",
    "Duplicate",
    "Move up",
    "Find a setting",
    "Category",
    "Open fire",
    "Variation 1",
    "Shuffle",
    "Export target",
    "Export now",
    "Pixel art",
    "Fire copies",
    "Brush",
    "Figure of eight",
    "Debug view",
    "Overdraw",
    "Simulate on: GPU",
    "Space: 3D",
    "Scale time",
    "Hue",
    "Reset to default",
    "Mute",
    "Solo",
    "Ruler",
    "Loop start",
    "Show me",
    "Vortex",
    "Plane",
    "Group",
    "Children",
    "builtin:",
    "Fade out",
    "Guides and shortcuts",
];

struct Monkey {
    user: User,
    state: u64,
    /// How often each widget has been used, by its name.
    uses: BTreeMap<String, u32>,
    /// None in a short run, which would spend all its actions on them.
    landmarks: &'static [&'static str],
}

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 33) as usize % count
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn is_on_first(&self) -> bool {
        let editor = self.user.editor();
        editor.documents().next().is_some_and(|first| std::ptr::eq(first, editor.document()))
    }

    /// Whether a widget would close the first document.
    fn is_shunned(&self, name: &str) -> bool {
        name == "Quit"
            || name == format!("Close {}", self.user.titles()[0])
            || (name == "Close tab" && self.is_on_first())
    }

    fn missed_landmarks(&self) -> Vec<&'static str> {
        let is_missed = |start: &&str| !self.uses.keys().any(|name| name.starts_with(start));
        self.landmarks.iter().copied().filter(is_missed).collect()
    }

    /// Where a widget is, mostly from whatever lies on top. A landmark not yet used comes first, as some show
    /// too seldom to be left to chance. Otherwise the least used of a few is taken.
    fn target(&mut self) -> Pos2 {
        let window = self.user.harness.ctx.content_rect();
        let nodes = self.user.harness.root().children_recursive().filter_map(|node| {
            let own = node.accesskit_node();
            let (name, at) = (own.label()?, own.bounding_box().map(|_| node.rect().center())?);
            let is_fair = own.role() != Role::Label && !own.is_disabled() && window.contains(at);
            (is_fair && !self.is_shunned(&name)).then_some((name, at, node.accesskit_node().role()))
        });
        let mut targets: Vec<_> = nodes.collect();
        let layer = |at: Pos2| self.user.harness.ctx.layer_id_at(at).map(|layer| layer.order);
        let is_on_top = |at: Pos2, role| role == Role::MenuItem || layer(at) == Some(egui::Order::Foreground);
        let on_top: Vec<_> = targets.iter().filter(|(_, at, role)| is_on_top(*at, *role)).cloned().collect();
        let items: Vec<_> = on_top.iter().filter(|(.., role)| *role == Role::MenuItem).cloned().collect();
        for fewer in [on_top, items] {
            if !fewer.is_empty() && self.below(8) > 0 {
                targets = fewer;
            }
        }
        let few: Vec<_> = (0..3).map(|_| &targets[self.below(targets.len())]).collect();
        let least_used = few.into_iter().min_by_key(|(name, ..)| self.uses.get(name));
        let missed = self.missed_landmarks();
        let landmark = targets.iter().find(|(name, ..)| missed.iter().any(|start| name.starts_with(start)));
        let (name, at, _) = landmark.or(least_used).unwrap();
        *self.uses.entry(name.clone()).or_default() += 1;
        *at
    }

    /// Whether a click here, or Enter or Space now, could close the first document.
    fn is_risky(&self, at: Pos2) -> bool {
        self.user.harness.root().children_recursive().any(|node| {
            let own = node.accesskit_node();
            own.label().is_some_and(|name| self.is_shunned(&name))
                && (own.is_focused() || node.rect().expand(8.0).contains(at))
        })
    }

    /// Answers a question, as nothing else can be done until then. A typed path stays in the user's own folder.
    fn answer(&mut self) {
        let answers = ["Save", "Don't save", "Overwrite", "Replace", "Stop and close", "Cancel"];
        let answer = self.pick(&answers);
        if self.user.has("Path") {
            let file = self.pick(FILES);
            let path = self.user.file(file);
            self.user.enter("Path", path.to_str().unwrap());
        } else if self.user.has(answer) {
            *self.uses.entry(answer.to_owned()).or_default() += 1;
            self.user.click(answer);
        } else if self.below(4) == 0 || !self.user.has("Cancel") {
            self.user.press(Key::Escape);
        }
    }

    fn act(&mut self) {
        if !self.user.has_pick() {
            let file = self.pick(FILES);
            self.user.will_pick(Some(file));
        }
        if self.user.harness.ctx.memory(egui::Memory::top_modal_layer).is_some() {
            return self.answer();
        }
        if self.user.titles().len() > MAX_TABS && !self.is_on_first() {
            self.user.command(Key::W);
            return;
        }
        // Only the first document is undone at the end, so most of the work must be done there.
        if !self.is_on_first() && self.below(10) == 0 {
            self.user.chord(Modifiers::CTRL, Key::PageDown);
            return;
        }
        if self.user.effect().emitters.len() > MAX_EMITTERS && self.below(2) == 0 {
            self.user.press(Key::Escape).undo();
            return;
        }
        let at = self.target();
        if self.is_risky(at) {
            self.user.press(Key::Escape);
            return;
        }
        let by = vec2(self.below(200) as f32 - 100.0, self.below(80) as f32 - 40.0);
        let (text, key, file, size) = (self.pick(TEXTS), self.pick(KEYS), self.pick(FILES), self.pick(SIZES));
        let (letter, roll) = (self.pick(LETTERS), self.below(100));
        let user = &mut self.user;
        match roll {
            0..48 => user.click_at(at, PointerButton::Primary),
            48..50 => user.holding(Modifiers::COMMAND, |user| user.click_at(at, PointerButton::Primary)),
            50..52 => user.paste(),
            52..64 => user.drag_between(at, at + by),
            64..73 => user.click_at(at, PointerButton::Primary).type_in(text).press(Key::Tab),
            73..78 => user.click_at(at, PointerButton::Secondary),
            78..80 => user.click_at(at, PointerButton::Primary).click_at(at, PointerButton::Primary),
            80..86 => user.hover(at).send(scroll(by.x * 8.0)).settle(),
            86..90 => user.press(key),
            90..94 => user.command(letter),
            // Keys in the middle of a drag.
            94..96 => user.hold(at, at + by).press(key).command(letter).button(
                at + by,
                PointerButton::Primary,
                false,
            ),
            96 => user.send(Event::Paste(
                r#"{ "name": "dots", "emission": { "rate": 5 }, "trail": {} }"#.to_owned(),
            )),
            97 => user.drop_file(file),
            98 if user.has("File") => user.click(&format!("Tab {}", first_tab(user))),
            _ => {
                user.harness.set_size(size.into());
                user.settle()
            }
        };
    }
}

fn scroll(points: f32) -> Event {
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    Event::MouseWheel {
        unit,
        delta: vec2(0.0, points),
        phase,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    }
}

fn first_tab(user: &User) -> String {
    let first = user.editor().documents().next().unwrap();
    format!("{}{}", first.title(), if first.is_unsaved() { ", unsaved" } else { "" })
}

/// `SPARKLOOM_MONKEY` sets the number of actions, which is also the seed. The monkey saves and exports, so it
/// has a home folder of its own.
#[test]
fn random_use_never_panics_and_is_all_undone() {
    if passes_apart(&[]) {
        return;
    }
    let actions: u64 = std::env::var("SPARKLOOM_MONKEY").map_or(120, |count| count.parse().unwrap());
    let landmarks = if actions < 10_000 { &[] } else { LANDMARKS };
    let mut monkey = Monkey { user: User::seeing(DOTS), state: actions, uses: BTreeMap::new(), landmarks };
    monkey.user.write("a.json", DOTS);
    monkey.user.write("two.hex", "ff0000\n0000ff\n");
    monkey.user.write_image("art/dot.png", 8, [255; 3]);
    let first = monkey.user.effect().to_json();
    for action in 1..=actions {
        monkey.act();
        monkey.user.wait_for_gpu();
        monkey.user.effect().check().unwrap();
        if action % 100 == 0 {
            let (emitters, missed) = (monkey.user.effect().emitters.len(), monkey.missed_landmarks().len());
            println!("{action} actions: {emitters} emitters, {missed} landmarks not yet reached");
        }
    }

    monkey.user.press(Key::Escape).press(Key::Escape).press(Key::Escape).command(Key::Num0);
    while !monkey.is_on_first() {
        monkey.user.chord(Modifiers::CTRL, Key::PageDown);
    }
    let missed = monkey.missed_landmarks();
    let (Monkey { mut user, uses, .. }, mut steps) = (monkey, 0);
    while !user.node("Undo").accesskit_node().is_disabled() {
        user.undo();
        steps += 1;
    }
    println!("{actions} actions on {} differently named widgets, and {steps} steps undone", uses.len());
    assert_eq!(user.effect().to_json(), first);
    assert!(steps >= actions / 40, "the monkey hardly changed anything");
    assert!(missed.is_empty(), "it never reached {missed:?}");
}
