//! The help sheet.

use egui::{Align2, Role, ScrollArea, Sense, Ui};

use super::menu::MENUS;
use crate::theme;
use crate::widgets::{self, heading_ui, paint_text, strip};

const MOUSE: &[(&str, &str)] = &[
    ("Change a number", "Drag"),
    ("Change it finely", "Shift+Drag"),
    ("Type a number", "Click"),
    ("Take back a drag", "Escape"),
    ("Reset a setting", "Right-click"),
    ("Add a key to a curve", "Double-click"),
    ("Ease or remove a key", "Right-click"),
    ("Pan, or in 3D orbit", "Drag"),
    ("Pan in 3D", "Shift+Drag"),
    ("Zoom the view", "Scroll"),
];

pub(super) fn help_ui(ui: &mut Ui) {
    let height = (ui.content_rect().height() - 190.0).max(100.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(20.0, 0.0);
        ui.columns(3, |columns| {
            for ((title, groups), column) in MENUS.into_iter().zip([0, 0, 1, 1]) {
                let ui = &mut columns[column];
                heading_ui(ui, title);
                for action in groups.iter().copied().flatten().filter(|action| !action.shortcuts().is_empty())
                {
                    let keys: Vec<_> =
                        action.shortcuts().iter().map(|keys| ui.format_shortcut(keys)).collect();
                    row_ui(ui, action.label(), &keys.join(" or "));
                }
            }
            heading_ui(&mut columns[2], "Mouse");
            for (what, how) in MOUSE {
                row_ui(&mut columns[2], what, how);
            }
            let command = columns[2].format_modifiers(egui::Modifiers::COMMAND);
            row_ui(&mut columns[2], "Zoom the timeline", &format!("{command}+Scroll"));
        });
    });
}

fn row_ui(ui: &mut Ui, what: &str, how: &str) {
    let rect = strip(ui, 21.0).shrink2(egui::vec2(8.0, 0.0));
    widgets::interact(ui, rect, &format!("{what}: {how}"), Role::Label, Sense::hover());
    paint_text(ui, rect, Align2::LEFT_CENTER, what, theme::body(), theme::TEXT);
    paint_text(ui, rect, Align2::RIGHT_CENTER, how, theme::small(), theme::ACCENT);
}
