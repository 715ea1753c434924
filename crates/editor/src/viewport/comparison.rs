//! The bar that flips between a snapshot and the present.

use egui::{Rect, Ui, vec2};

use crate::action::Action;
use crate::request::Request;
use crate::theme;
use crate::widgets::{Button, cut_left, segments_ui};

const BUTTONS: [Action; 3] = [Action::KeepSnapshot, Action::RestoreSnapshot, Action::DropSnapshot];

/// It floats at the top left of the picture, which has a frame round it while it is not of the present.
pub(super) fn comparison_ui(ui: &Ui, picture: Rect, shows_before: bool) {
    if shows_before {
        ui.painter().rect_stroke(picture, 0, (2.0, theme::KEY), egui::StrokeKind::Inside);
    }
    let bar = Rect::from_min_size(
        picture.min + vec2(10.0, 10.0),
        vec2(134.0 + 3.0 * (theme::ROW + theme::GAP), theme::ROW + 6.0),
    );
    ui.painter().rect_filled(bar, theme::RADIUS + 3, theme::RAISED);
    let mut row = bar.shrink(3.0);
    let options =
        [("Before", "The snapshot, at the same frame (B)"), ("After", "The effect as it now is (B)")];
    if segments_ui(ui, cut_left(&mut row, 128.0), "Compare", &options, usize::from(!shows_before)).is_some() {
        Request::Action(Action::Compare).post(ui);
    }
    for action in BUTTONS {
        if Button::icon(action.icon(), action.label()).at(ui, cut_left(&mut row, theme::ROW)).clicked() {
            Request::Action(action).post(ui);
        }
    }
}
