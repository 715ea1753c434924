//! The buttons that play, step and loop.

use egui::{Align2, Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::action::Action;
use crate::preview::{FRAME, Preview};
use crate::theme;
use crate::widgets::{Button, Number, paint_text};

/// Gives an action that is the application's to carry out.
pub(crate) fn transport_ui(ui: &mut Ui, rect: Rect, preview: &mut Preview) -> Option<Action> {
    let mut ui = ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    let ui = &mut ui;
    ui.spacing_mut().item_spacing.x = 2.0;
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
        ui.available_rect_before_wrap().translate(vec2(8.0, 0.0)),
        Align2::LEFT_CENTER,
        &clock,
        theme::body(),
        theme::MUTED,
    );
    action
}
