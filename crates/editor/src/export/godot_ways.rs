//! The choice among the four ways into Godot.

use egui::{Align2, Ui};
use sparkloom_core::model::ExportSettings;

use crate::theme;
use crate::widgets::{cut_left, list_row_ui, paint_text, strip};

const NAME_WIDTH: f32 = 104.0;
const MARGIN: f32 = 8.0;

struct Way {
    name: &'static str,
    /// When to choose it.
    advice: &'static str,
    /// `runtime`, `recorded` and `baked`. The first that is on counts.
    flags: [bool; 3],
}

const WAYS: [Way; 4] = [
    Way { name: "Runtime", advice: "Exact and live; needs the add-on", flags: [true, false, false] },
    Way { name: "Recorded", advice: "Exact, for web, phones and consoles", flags: [false, true, false] },
    Way { name: "Native particles", advice: "Simple effects, to edit in Godot", flags: [false; 3] },
    Way { name: "Sheet", advice: "Pixel art, or the cheapest to draw", flags: [false, false, true] },
];

/// A row for each way.
pub(super) fn ways_ui(ui: &mut Ui, settings: &mut ExportSettings) {
    let first_on = |flags: [bool; 3]| flags.iter().position(|&is_on| is_on);
    let chosen = first_on([settings.runtime, settings.recorded, settings.baked]);
    for way in &WAYS {
        let (row, is_chosen) = (strip(ui, theme::ROW), first_on(way.flags) == chosen);
        if list_row_ui(ui, row, ui.scope_id().with(way.name), way.name, is_chosen)
            .on_hover_text(way.advice)
            .clicked()
        {
            [settings.runtime, settings.recorded, settings.baked] = way.flags;
        }
        let mut text = row.shrink2(egui::vec2(MARGIN, 0.0));
        paint_text(
            ui,
            cut_left(&mut text, NAME_WIDTH),
            Align2::LEFT_CENTER,
            way.name,
            theme::strong(),
            theme::TEXT,
        );
        paint_text(ui, text, Align2::LEFT_CENTER, way.advice, theme::body(), theme::MUTED);
    }
}

/// The settings that the chosen way has. A sheet's are those of any bake.
pub(super) fn keys(settings: &ExportSettings, is_endless: bool) -> &'static [&'static str] {
    match [settings.runtime, settings.recorded, settings.baked] {
        [false, true, _] if is_endless => &["seeds", "frames", "fps", "velocity"],
        [false, true, _] => &["seeds", "loop", "velocity"],
        [false, false, false] => &["godot_nodes"],
        _ => &[],
    }
}
