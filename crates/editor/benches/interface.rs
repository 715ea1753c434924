//! The interface's own work in a frame, with fifty emitters beside one.
//!
//! It times the editor's pass over its panels, and apart from that egui's tessellation, which is the first step of
//! drawing. The window is 1920 × 1080 and has no GPU. The cases take turns, and each one's best batch counts.

#![expect(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, and may fail by panicking"
)]

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use eframe::App;
use egui::{Event, Key, Modifiers, RawInput, Rect, pos2};
use sparkloom_core::{Effect, presets, transform};
use sparkloom_editor::testing::{Dialogs, Editor, Options, PathRequest, Picked, Rescue};

const ROUNDS: u32 = 8;
const FRAMES: u32 = 120;
const EMITTERS: usize = 50;

/// What each case is called, and the keys that lead to it from a window that is playing.
const CASES: &[(&str, &[(Modifiers, Key)])] = &[
    ("Paused, the pointer moving", &[(Modifiers::NONE, Key::Space)]),
    ("The same, all selected", &[(Modifiers::NONE, Key::Space), (Modifiers::COMMAND, Key::A)]),
    (
        "The same, with their curves",
        &[(Modifiers::NONE, Key::Space), (Modifiers::COMMAND, Key::A), (Modifiers::NONE, Key::C)],
    ),
    ("Playing, simulation included", &[]),
];

struct NoDialogs;

impl Dialogs for NoDialogs {
    fn open(&mut self, _: &PathRequest, answer: Sender<Picked>) {
        _ = answer.send(Picked::Cancelled);
    }
}

struct Window {
    ctx: egui::Context,
    editor: Editor,
    frames: u32,
    /// The pass and the tessellation, in a frame of the best batch.
    best: [Duration; 2],
    _folder: tempfile::TempDir,
}

impl Window {
    fn new(effect: &Effect, keys: &[(Modifiers, Key)]) -> Self {
        let (ctx, folder) = (egui::Context::default(), tempfile::tempdir().unwrap());
        let file = folder.path().join("effect.json");
        std::fs::write(&file, effect.to_json()).unwrap();
        let options = Options {
            files: vec![file],
            data_folder: None,
            dialogs: Box::new(NoDialogs),
            rescue: Rescue::default(),
        };
        let editor = Editor::new(&eframe::CreationContext::_new_kittest(ctx.clone()), options);
        let mut window = Self { ctx, editor, frames: 0, best: [Duration::MAX; 2], _folder: folder };
        window.batch();
        for &(modifiers, key) in keys {
            for pressed in [true, false] {
                window.frame(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
            }
        }
        window.best = [Duration::MAX; 2];
        window
    }

    /// Gives how long the pass and the tessellation took.
    fn frame(&mut self, event: Event) -> [Duration; 2] {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0))),
            time: Some(f64::from(self.frames) / 60.0),
            events: vec![event],
            ..RawInput::default()
        };
        let (mut frame, start) = (eframe::Frame::_new_kittest(), Instant::now());
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.logic(ui, &mut frame);
            self.editor.ui(ui, &mut frame);
        });
        let pass = start.elapsed();
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        [pass, start.elapsed().saturating_sub(pass)]
    }

    /// The pointer crosses the viewport, which brings out the handles.
    fn batch(&mut self) {
        let times: Vec<_> = (0..FRAMES)
            .map(|frame| self.frame(Event::PointerMoved(pos2(600.0 + 5.0 * frame as f32, 400.0))))
            .collect();
        self.best =
            self.best.min([0, 1].map(|part| times.iter().map(|time| time[part]).sum::<Duration>() / FRAMES));
    }
}

/// The flat presets, one after another, until there are enough emitters.
fn large() -> Effect {
    let mut effect = Effect::default();
    let mut presets = presets::ALL.iter().map(presets::Preset::effect);
    while effect.emitters.len() < EMITTERS {
        let preset = presets.find(|preset| preset.space == effect.space).unwrap();
        transform::merge(&mut effect, preset);
    }
    effect
}

fn main() {
    let (large, small) =
        (large(), Effect::from_json(r#"{ "version": 1, "emitters": [{}] }"#).unwrap().effect);
    let mut windows: Vec<_> =
        CASES.iter().map(|(_, keys)| [&large, &small].map(|effect| Window::new(effect, keys))).collect();
    for _ in 0..ROUNDS {
        windows.iter_mut().flatten().for_each(Window::batch);
    }
    println!(
        "| Case | {} emitters | One emitter | Ratio | Tessellation of the larger |\n|---|--:|--:|--:|--:|",
        large.emitters.len()
    );
    for ((name, _), [large, small]) in CASES.iter().zip(&windows) {
        let [[large, triangles], [small, _]] =
            [large, small].map(|window| window.best.map(|time| time.as_secs_f64() * 1e3));
        println!("| {name} | {large:.2} ms | {small:.2} ms | {:.1}× | {triangles:.2} ms |", large / small);
    }
}
