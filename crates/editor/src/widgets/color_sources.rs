//! Colours that the picker offers from elsewhere: those used lately, the effect's own, and the eyedropper's.
//!
//! Pickers open deep inside forms, so they exchange these with the application through egui's memory.

use egui::{Align2, Context, Id, Rect, Role, Sense, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::model::Rgb;

use super::{Button, cut_left, interact, paint_text, strip};
use crate::theme;

/// How many swatches fit in a row of the picker.
const ACROSS: usize = 10;

#[derive(Clone, Default)]
struct Sources {
    recent: Vec<Rgb>,
    palette: Vec<Rgb>,
    /// The colour that the open picker last gave.
    picked: Option<Rgb>,
    /// The pass in which a picker was last shown.
    shown: u64,
    eyedropper: Eyedropper,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Eyedropper {
    #[default]
    Idle,
    Waiting,
    Holding(Rgb),
}

fn with_sources<R>(ctx: &Context, change: impl FnOnce(&mut Sources) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("colour sources"))))
}

/// Gives pickers their swatches, once in each frame and before any is shown. They hold still while one is open. The
/// colour of one that has closed joins `recent`.
pub(crate) fn offer_colors(ctx: &Context, recent: &mut Vec<[u8; 3]>, palette: impl FnOnce() -> Vec<Rgb>) {
    let (pass, may_open) = (
        ctx.cumulative_pass_nr(),
        ctx.input(|input| input.pointer.any_click() || !input.keys_down.is_empty()),
    );
    with_sources(ctx, |sources| {
        if sources.shown + 1 >= pass {
            return;
        }
        sources.eyedropper = Eyedropper::Idle;
        if let Some(Rgb(picked)) = sources.picked.take() {
            recent.retain(|known| *known != picked);
            recent.insert(0, picked);
            recent.truncate(ACROSS);
        }
        if may_open {
            (sources.recent, sources.palette) = (recent.iter().copied().map(Rgb).collect(), palette());
        }
    });
}

/// Whether a picker waits for a click on the viewport.
pub(crate) fn is_eyedropping(ctx: &Context) -> bool {
    with_sources(ctx, |sources| sources.eyedropper != Eyedropper::Idle)
}

/// Hands the colour that was clicked to the picker that waits for it.
pub(crate) fn drop_color(ctx: &Context, color: Rgb) {
    with_sources(ctx, |sources| sources.eyedropper = Eyedropper::Holding(color));
    ctx.request_repaint();
}

/// The eyedropper's button at `button`, and rows of swatches below. `before` is what the picker began this frame with.
pub(super) fn sources_ui(ui: &mut Ui, button: Rect, color: &mut Rgb, before: Rgb) {
    let mut sources = with_sources(ui, |sources| sources.clone());
    if let Eyedropper::Holding(dropped) = sources.eyedropper {
        (*color, sources.eyedropper) = (dropped, Eyedropper::Idle);
    }
    let is_waiting = sources.eyedropper == Eyedropper::Waiting;
    let eyedropper =
        Button::icon(Icon::Pipette, "Eyedropper").hint("Take a colour from the viewport").on(is_waiting);
    if eyedropper.at(ui, button).clicked() {
        sources.eyedropper = if is_waiting { Eyedropper::Idle } else { Eyedropper::Waiting };
    }
    for (title, colors) in [
        ("Recent", &sources.recent[..]),
        ("Effect", &sources.palette[..sources.palette.len().min(2 * ACROSS)]),
    ] {
        for (line, colors) in colors.chunks(ACROSS).enumerate() {
            let mut row = strip(ui, 16.0);
            let label = cut_left(&mut row, 44.0);
            paint_text(
                ui,
                label,
                Align2::LEFT_CENTER,
                if line == 0 { title } else { "" },
                theme::small(),
                theme::FAINT,
            );
            for &own in colors {
                let cell = cut_left(&mut row, 16.0);
                let response = interact(
                    ui,
                    cell.expand2(vec2(2.0, 2.0)),
                    &format!("{title} colour {own}"),
                    Role::ColorWell,
                    Sense::click(),
                );
                let ring = if response.hovered() || response.has_focus() || own == *color {
                    theme::BRIGHT
                } else {
                    theme::HOVERED
                };
                ui.painter().rect(cell, 3, theme::color32(own), (1.0, ring), StrokeKind::Outside);
                *color = if response.on_hover_text(own.to_string()).clicked() { own } else { *color };
            }
        }
    }
    sources.picked = (*color != before).then_some(*color).or(sources.picked);
    sources.shown = ui.cumulative_pass_nr();
    with_sources(ui, |kept| *kept = sources);
}
