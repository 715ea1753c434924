//! The timeline: a ruler to scrub on, and lanes for emitters, groups, keys and cues.

mod emitters;
mod groups;
mod keys;
mod lane;
mod lanes;
mod ruler;
mod snapping;
mod transport;

use egui::{Rangef, Rect, ScrollArea, Ui, vec2};

pub(crate) use snapping::on_frame;
pub(crate) use transport::transport_ui;

use crate::numbers::snap;
use crate::preview::full_duration;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, strip};

const RULER_HEIGHT: f32 = 22.0;
/// The width of the tree at the left of the lanes.
const HEAD_WIDTH: f32 = 268.0;

/// Where times lie across the panel.
#[derive(Clone, Copy)]
struct Scale {
    across: Rangef,
    /// The time at the right end.
    span: f64,
}

impl Scale {
    fn x(self, time: f64) -> f32 {
        self.across.min + self.across.span() * (time / self.span).clamp(0.0, 1.0) as f32
    }

    fn time(self, x: f32) -> f64 {
        (f64::from((x - self.across.min) / self.across.span()) * self.span).max(0.0)
    }

    /// How long a distance across stands for.
    fn seconds(self, points: f32) -> f64 {
        f64::from(points / self.across.span()) * self.span
    }

    /// A dragged time, cut to what a few points can show.
    fn rounded(self, time: f64) -> f64 {
        snap(time, self.seconds(10_f32.sqrt()))
    }
}

/// Shows the timeline. If it `snaps`, dragged times snap to frames and to each other.
pub(crate) fn timeline_ui(ui: &mut Ui, session: &mut Session, snaps: bool) {
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    let panel = ui.available_rect_before_wrap();
    let ruler = strip(ui, RULER_HEIGHT).with_min_x(panel.left() + HEAD_WIDTH);
    let across = Rangef::new(ruler.left() + 12.0, (ruler.right() - 18.0).max(ruler.left() + 20.0));
    let scale = Scale { across, span: span(ui, panel, session) };
    let lanes = panel.with_min_x(ruler.left()).with_min_y(ruler.bottom());
    ui.painter().rect_filled(lanes, 0, theme::CHROME);
    ui.painter().hline(panel.x_range(), ruler.bottom(), (1.0, theme::LINE));
    let background = ruler::ruler_ui(ui, [ruler, lanes], scale, &mut session.preview);
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| lanes::lanes_ui(ui, scale, &background, snaps, session));
    ruler::paint_playhead(ui, ruler.with_max_y(panel.bottom()), scale, session.preview.time());
}

/// The time that the panel covers: all that happens once, times the user's zoom. It holds still under a drag.
fn span(ui: &Ui, panel: Rect, session: &Session) -> f64 {
    let needed = full_duration(session.preview.plan());
    let step = widgets::round_step(needed.max(1.0) / 8.0);
    let fitted = (needed.max(0.9) * 1.05 / step).ceil() * step;
    let pinch = if ui.rect_contains_pointer(panel) { ui.input(egui::InputState::zoom_delta) } else { 1.0 };
    let is_held = ui.input(|input| input.pointer.press_origin().is_some_and(|at| panel.contains(at)));
    ui.data_mut(|data| {
        let (span, zoom) =
            data.get_temp_mut_or(egui::Id::unique(("timeline span", session.id)), (fitted, 1.0));
        *zoom = (*zoom / f64::from(pinch)).clamp(0.05, 20.0);
        *span = if is_held { *span } else { fitted * *zoom };
        *span
    })
}
