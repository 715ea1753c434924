//! The bottom panel: the transport, a ruler to scrub on, and lanes for emitters, groups, keys and cues.

mod emitters;
mod groups;
mod keys;
mod lane;
mod lanes;
mod ruler;

use egui::{Align2, Rangef, Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::action::Action;
use crate::numbers::snap;
use crate::preview::{FRAME, course};
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, Button, Number, paint_text, strip};

const RULER_HEIGHT: f32 = 32.0;
/// The width of the transport, and of the emitters' names under it.
const HEAD_WIDTH: f32 = 372.0;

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

    /// A dragged time, cut to what a few points can show.
    fn snapped(self, time: f64) -> f64 {
        snap(time, 10_f64.sqrt() * self.span / f64::from(self.across.span())).max(0.0)
    }
}

/// Shows the panel. Gives an action that is the application's to carry out.
pub(crate) fn timeline_ui(ui: &mut Ui, session: &mut Session) -> Option<Action> {
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    let panel = ui.available_rect_before_wrap();
    let mut ruler = strip(ui, RULER_HEIGHT);
    let head = widgets::cut_left(&mut ruler, HEAD_WIDTH);
    let action = transport_ui(ui, head.shrink2(vec2(6.0, 0.0)), session);

    let across = Rangef::new(ruler.left() + 10.0, (ruler.right() - 18.0).max(ruler.left() + 20.0));
    let scale = Scale { across, span: span(ui, panel, session) };
    let lanes = panel.with_min_x(ruler.left()).with_min_y(ruler.bottom());
    ui.painter().rect_filled(lanes, 0, theme::CHROME);
    ui.painter().hline(panel.x_range(), ruler.bottom(), (1.0, theme::LINE));
    ruler::ruler_ui(ui, [ruler, lanes], scale, &mut session.preview);
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| lanes::lanes_ui(ui, scale, session));
    ruler::paint_playhead(ui, ruler.with_max_y(panel.bottom()), scale, session.preview.time());
    action
}

/// The time that the panel covers: all that happens once, times the user's zoom. It holds still under a drag.
fn span(ui: &Ui, panel: Rect, session: &Session) -> f64 {
    let needed = course(session.preview.plan());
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

fn transport_ui(ui: &mut Ui, rect: Rect, session: &mut Session) -> Option<Action> {
    let mut ui = ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    let (ui, preview) = (&mut ui, &mut session.preview);
    let mut action = Action::Restart.icon_ui(ui, None).or(Action::StepBack.icon_ui(ui, None));
    let (icon, name) = if preview.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    if Button::icon(icon, name).hint(&format!("{name} (Space)")).primary().ui(ui).clicked() {
        action = Some(Action::PlayPause);
    }
    action = action.or(Action::StepForward.icon_ui(ui, None));
    let stop = Button::icon(Icon::Square, "Stop the effect")
        .hint("Stop the effect as a game would, to see how it ends");
    if stop.enabled(preview.can_stop()).ui(ui).clicked() {
        preview.stop();
    }
    let looping =
        Button::icon(Icon::Repeat, "Loop range").hint("Loop a range of time; drag its ends on the ruler");
    if looping.on(preview.loop_range.is_some()).ui(ui).clicked() {
        let whole = [0.0, preview.plan().length().unwrap_or(2.0).max(0.25)];
        preview.loop_range = preview.loop_range.is_none().then_some(whole);
    }
    ui.add_space(4.0);
    let field = ui.allocate_space(vec2(50.0, theme::ROW)).1;
    Number::within([0.1, 4.0], "×")
        .ui(ui, field, "Playback speed", &mut preview.speed)
        .on_hover_text("Playback speed");
    let field = ui.allocate_space(vec2(82.0, theme::ROW)).1;
    let mut frame = (preview.time() / FRAME).round();
    let number =
        Number { prefix: "Frame", slider: [0.0, 120.0], whole: true, ..Number::within([0.0, 1e7], "") };
    if number.ui(ui, field, "Frame", &mut frame).on_hover_text("Frames, at 60 a second").changed() {
        preview.playing = false;
        preview.seek(frame * FRAME);
    }
    let clock = format!("{:.2} s", preview.time());
    paint_text(
        ui,
        ui.available_rect_before_wrap(),
        Align2::RIGHT_CENTER,
        &clock,
        theme::body(),
        theme::MUTED,
    );
    action
}
