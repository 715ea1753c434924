//! A baked sheet's player: the way for any effect to reach an engine exactly.

use serde_json::{Value, json};
use sparkloom_core::Effect;
use sparkloom_core::model::{Emitter, Space};

use crate::Report;
use crate::report::Notes;

/// Baked frames of one size, laid out in equal cells along the rows of one or more pages.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// What is drawn, bottom first.
    pub layers: Vec<SheetLayer>,
    /// Each frame's page, and the top left corner of its cell there.
    pub frames: Vec<(usize, [u32; 2])>,
    /// A frame's width and height in pixels.
    pub frame_size: [u32; 2],
    /// Where the effect's origin is in a frame, from `[0, 0]` at its top left to `[1, 1]`.
    pub pivot: [f64; 2],
    /// How many of the game's pixels one of the sheet's covers.
    pub scale: f64,
    /// Frames a second.
    pub fps: f64,
    /// Whether the last frame leads into the first.
    pub loops: bool,
    /// Whether pixels are drawn hard.
    pub is_pixel_art: bool,
}

/// One picture of each frame, in ordinary PNGs with straight alpha.
#[derive(Debug, Clone)]
pub struct SheetLayer {
    /// Each page's file name.
    pub pages: Vec<String>,
    /// Whether it is added to what is behind it, instead of covering it.
    pub is_added: bool,
}

impl Sheet {
    /// For the LÖVE and Phaser players.
    pub(crate) fn to_value(&self) -> Value {
        let layer = |layer: &SheetLayer| json!({ "pages": layer.pages, "added": layer.is_added });
        json!({
            "layers": self.layers.iter().map(layer).collect::<Vec<_>>(),
            "size": self.frame_size,
            "pivot": self.pivot,
            "scale": self.scale,
            "fps": self.fps,
            "loops": self.loops,
            "hard": self.is_pixel_art,
            "frames": self.frames.iter().map(|&(page, [x, y])| json!([page, x, y])).collect::<Vec<_>>(),
        })
    }
}

/// What baking loses: all that answers to the game.
pub fn sheet_report(effect: &Effect) -> Report {
    let mut report = Report::default();
    let notes = &mut report.on_effect();
    notes.dropped_if(!effect.inputs.is_empty(), "inputs", "the inputs' default values are baked in");
    notes.dropped_if(
        !effect.cues.is_empty(),
        "cues",
        "the cues are in the sheet's JSON, but its player does not report them",
    );
    notes.approximated_if(
        effect.space == Space::Deep,
        "space",
        "the effect becomes a flat image, seen from one side",
    );
    for emitter in &effect.emitters {
        let notes = &mut report.on(&emitter.name);
        report_movement(effect, emitter, "a sheet is baked", notes);
        notes.dropped_if(
            emitter.emission.sustain.is_some(),
            "emission.sustain",
            "a sheet has no intro or outro",
        );
        notes.dropped_if(
            emitter.effective_hold().is_some(),
            "life_hold",
            "a sheet loops the held part, with no intro or outro",
        );
        notes.dropped_if(emitter.distorts(), "look.distortion", "a sheet cannot bend what is behind it");
        notes.dropped_if(!emitter.tag.is_empty(), "tag", "a sheet has no particles for a game to find");
    }
    report
}

/// Notes what needs an emitter to move. `made` says what is made and how, as "a sheet is baked".
pub(crate) fn report_movement(effect: &Effect, emitter: &Emitter, made: &str, notes: &mut Notes<'_>) {
    let by_movement = [
        ("emission.per_distance", emitter.emission.per_distance),
        ("inherit_velocity", emitter.inherit_velocity),
    ];
    for (field, _) in by_movement.into_iter().filter(|&(_, value)| value != 0.0) {
        if effect.export.is_moving() {
            notes.approximated(field, format!("{made} at one velocity, and moves as a whole"));
        } else {
            notes.dropped(field, format!("{made} standing still, and moves as a whole"));
        }
    }
}
