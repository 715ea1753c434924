//! Grids of playing effects, which take the viewport's place while one is chosen.

mod presets;
mod thumbnail;
mod variations;

use egui::{Panel, Rect, Ui};
use lucide_icons::Icon;

pub(crate) use presets::{Browser, Choice};
pub(crate) use variations::Variations;

use crate::theme;
use crate::widgets::{Button, cut_right, strip};

/// A gallery's bar, with a button at its right end that closes it; true if that was pressed.
fn bar_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui, Rect)) -> bool {
    let bar = Panel::top("gallery bar").frame(theme::panel(theme::PANEL, 8, 4)).show(ui, |ui| {
        let mut rect = strip(ui, theme::ROW + 2.0);
        let close = cut_right(&mut rect, theme::ROW + 2.0);
        contents(ui, rect.shrink2(egui::vec2(0.0, 1.0)));
        Button::icon(Icon::X, &format!("Close {name}")).at(ui, close).clicked()
    });
    bar.inner
}
