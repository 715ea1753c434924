//! Large effects, in a window of 1280 × 720.

use std::time::Duration;

use egui::{Key, Modifiers, ViewportId, vec2};
use egui_kittest::Harness;
use sparkloom_core::{Effect, presets, transform};

use crate::driver::User;

/// Presets, one after another, until there are this many emitters.
fn large(emitters: usize) -> Effect {
    let mut effect = Effect::default();
    for name in [
        "arc-bolt",
        "explosion",
        "firework",
        "summon",
        "level-up",
        "campfire",
        "portal",
        "nova",
        "frost",
        "heal",
        "hit",
    ] {
        transform::merge(&mut effect, presets::find(name).unwrap().effect());
        if effect.emitters.len() >= emitters {
            return effect;
        }
    }
    panic!("there are only {} emitters", effect.emitters.len())
}

#[test]
fn with_fifty_emitters_a_paused_window_does_not_repaint_whatever_it_shows() {
    let mut user = User::editing_in(&large(50).to_json(), Harness::builder().with_size(vec2(1280.0, 720.0)));
    let steps: [fn(&mut User) -> &mut User; 5] = [
        |user| user.command(Key::A),
        |user| user.press(Key::C),
        |user| user.press(Key::B).press(Key::B),
        |user| user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::H),
        |user| user.press(Key::Escape).chord(Modifiers::COMMAND, Key::K),
    ];
    for step in steps {
        // A message in the status line asks for one more frame, seconds later, to be taken down.
        step(&mut user).until(|user| {
            user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay > Duration::from_secs(1)
        });
    }
}
