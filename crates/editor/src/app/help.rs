//! The help sheet, and the way from it to the manual.

use egui::{Align2, OpenUrl, Role, ScrollArea, Sense, Ui};
use url::Url;

use super::Editor;
use super::menu::MENUS;
use super::prompt::Prompt;
use crate::widgets::{self, Button, heading_ui, paint_text, strip};
use crate::{manual, theme};

/// Each guide's title, and its page of the manual.
const GUIDES: &[(&str, &str)] = &[
    ("A first effect", "guides/first-effect"),
    ("A toon slash", "guides/toon-slash"),
    ("A spell with a target", "guides/spell"),
    ("A pixel-art loop", "guides/pixel-art"),
    ("Making textures", "guides/textures"),
    ("Into Godot", "guides/godot"),
    ("Into a web game", "guides/web"),
    ("Into Rust, C, LÖVE or .NET", "guides/native"),
    ("Bringing effects from Unity or Godot", "guides/bringing-effects"),
    ("When something looks wrong", "guides/troubleshooting"),
];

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

impl Editor {
    /// Shows a page in the system's browser.
    pub(super) fn open_manual(&mut self, page: &str) {
        let folder =
            self.data_folder.clone().unwrap_or_else(|| std::env::temp_dir().join("sparkloom")).join("manual");
        match std::path::absolute(&folder).and_then(|folder| manual::write(&folder, page)) {
            Ok(file) => {
                self.ctx
                    .open_url(OpenUrl::new_tab(Url::from_file_path(&file).expect("the path is absolute")));
                // egui does not say whether a browser has opened.
                self.say(format!("If no browser opens, open {}", file.display()));
            }
            Err(error) => self.prompts.push(Prompt::Failure {
                title: "Cannot open the manual".to_owned(),
                detail: format!("Its pages could not be written to {}: {error}.", folder.display()),
            }),
        }
    }
}

/// Gives the page of a guide that was clicked.
pub(super) fn help_ui(ui: &mut Ui) -> Option<&'static str> {
    let mut chosen = None;
    heading_ui(ui, "Guides");
    for row in GUIDES.chunks(5) {
        ui.horizontal(|ui| {
            for (title, page) in row {
                chosen = Button::new(title).ui(ui).clicked().then_some(*page).or(chosen);
            }
        });
    }
    ui.add_space(6.0);
    shortcuts_ui(ui);
    chosen
}

fn shortcuts_ui(ui: &mut Ui) {
    let height = (ui.content_rect().height() - 290.0).max(100.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(20.0, 0.0);
        ui.columns(4, |columns| {
            for ((title, groups), column) in MENUS.into_iter().zip([0, 1, 2, 0, 2]) {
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
