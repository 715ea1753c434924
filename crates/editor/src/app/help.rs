//! The help sheet.

use egui::{Align2, Role, ScrollArea, Sense, Ui};

use super::menu::MENUS;
use crate::theme;
use crate::widgets::{self, heading_ui, paint_text, strip};

const MOUSE: &[(&str, &str)] = &[
    ("Change a number", "Drag"),
    ("Change it finely", "Shift+Drag"),
    ("Type a number or a sum", "Click"),
    ("Select more", "Ctrl+Click or Shift+Click"),
    ("Select by a box", "Drag beside the bars"),
    ("The same in the viewport", "Ctrl+Drag"),
    ("Turn snapping on or off", "Hold Ctrl"),
    ("Take back a drag", "Escape"),
    ("Copy, paste or reset a setting", "Right-click"),
    ("Add a key to a curve", "Double-click"),
    ("Ease or remove a key", "Right-click"),
    ("Pan, or in 3D orbit", "Drag"),
    ("Pan in 3D", "Shift+Drag"),
    ("Zoom the view", "Scroll"),
    ("Zoom the timeline", "Ctrl+Scroll"),
];

pub(super) fn help_ui(ui: &mut Ui) {
    let height = (ui.content_rect().height() - 190.0).max(100.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(20.0, 0.0);
        ui.columns(4, |columns| {
            for ((title, groups), column) in MENUS.into_iter().zip([0, 1, 2, 0]) {
                let ui = &mut columns[column];
                heading_ui(ui, title);
                for action in groups.iter().copied().flatten().filter(|action| !action.shortcuts().is_empty())
                {
                    let keys: Vec<_> =
                        action.shortcuts().iter().map(|keys| ui.format_shortcut(keys)).collect();
                    row_ui(ui, action.label(), &keys.join(" or "));
                }
            }
            heading_ui(&mut columns[3], "Mouse");
            for (what, how) in MOUSE {
                let how = widgets::with_command_key(&columns[3], how);
                row_ui(&mut columns[3], what, &how);
            }
        });
    });
}

fn row_ui(ui: &mut Ui, what: &str, how: &str) {
    let rect = strip(ui, 21.0).shrink2(egui::vec2(8.0, 0.0));
    widgets::interact(ui, rect, &format!("{what}: {how}"), Role::Label, Sense::hover());
    paint_text(ui, rect, Align2::LEFT_CENTER, what, theme::body(), theme::TEXT);
    paint_text(ui, rect, Align2::RIGHT_CENTER, how, theme::small(), theme::ACCENT);
}
