//! The search that finds any command, part, preset or setting by its name.

use egui::{Align2, Id, Key, Modal, Modifiers, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use sparkloom_core::param::{FieldPath, Slot, walk};
use sparkloom_core::presets::{self, Preset};

use super::{Action, Editor};
use crate::document::additions::additions;
use crate::document::{Command, Document, Part};
use crate::request::Request;
use crate::theme;
use crate::tree::icon_of;
use crate::viewport::Tool;
use crate::widgets::{self, MenuItem, strip, title_case};

const FIELD: &str = "Type a command, a part, a preset or a setting";
const MAX_LISTED: usize = 14;

#[derive(Default)]
pub(super) struct CommandSearch {
    text: String,
    /// The row that Enter chooses.
    row: usize,
}

struct Found {
    label: String,
    icon: Icon,
    run: Run,
}

enum Run {
    Request(Request),
    Command(Command),
    Preset(&'static Preset),
    Tool(Tool),
}

impl Editor {
    pub(super) fn command_search_ui(&mut self, ui: &Ui) {
        let Some(mut search) = self.command_search.take() else { return };
        let (id, frame) = (
            Id::unique("command search"),
            egui::Frame::window(ui.style()).fill(theme::PANEL).inner_margin(8),
        );
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let modal = Modal::new(id).area(area).frame(frame).backdrop_color(theme::SHADE);
        let shown = modal.show(ui, |ui| search.ui(ui, self.everything()));
        let is_dismissed = shown.should_close();
        match shown.inner {
            Some(Run::Request(request)) => request.post(ui),
            Some(Run::Command(command)) => self.document_mut().apply(command),
            Some(Run::Preset(preset)) => self.add_tab(Document::new(preset.effect())),
            Some(Run::Tool(tool)) => self.viewport_state.tool = tool,
            None if is_dismissed => {}
            None => return self.command_search = Some(search),
        }
        ui.request_repaint();
    }

    fn everything(&self) -> Vec<Found> {
        let (document, effect) = (self.document(), self.document().effect());
        let actions =
            Action::ALL.iter().filter(|action| action.applies_to(document) && **action != Action::Commands);
        let mut all: Vec<_> = actions
            .map(|action| Found {
                label: action.label().to_owned(),
                icon: action.icon(),
                run: Run::Request(Request::Action(*action)),
            })
            .collect();
        all.extend(Tool::ALL.map(|(tool, icon, name, _)| Found {
            label: format!("Tool: {name}"),
            icon,
            run: Run::Tool(tool),
        }));
        for list in Part::LISTS {
            all.extend(additions(list, effect.space).into_iter().map(|addition| Found {
                label: format!("Add {}: {}", list.noun(), addition.name),
                icon: Icon::Plus,
                run: Run::Command(addition.command),
            }));
        }
        all.extend(Part::all(effect).map(|part| Found {
            label: format!("Select {} {}", part.noun(), part.name(effect)),
            icon: icon_of(part, effect),
            run: Run::Request(Request::Select(part)),
        }));
        let part = document.selection();
        let mut add_setting = |path: &FieldPath| {
            let label = format!("Setting: {}", title_case(&path.to_string().replace(['.', '_'], " ")));
            all.push(Found {
                label,
                icon: Icon::SlidersHorizontal,
                run: Run::Request(Request::Show(part.path().concat(path))),
            });
        };
        if part != Part::Effect {
            let mut last = FieldPath::default();
            walk(part.record(effect), &mut |path, field, slot| {
                let has_row = !matches!(slot, Slot::Animation(_))
                    && field.only.is_none_or(|space| space == effect.space);
                if has_row && path.steps().len() <= 2 && std::mem::replace(&mut last, path.clone()) != *path {
                    add_setting(path);
                }
            });
        }
        all.extend(presets::ALL.iter().map(|preset| Found {
            label: format!("Open preset {}", preset.name),
            icon: Icon::LayoutGrid,
            run: Run::Preset(preset),
        }));
        all
    }
}

impl CommandSearch {
    fn ui(&mut self, ui: &mut Ui, mut found: Vec<Found>) -> Option<Run> {
        ui.set_width(460_f32.min(ui.content_rect().width() - 40.0));
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let row = strip(ui, theme::ROW + 6.0);
        let field = widgets::live_field_ui(ui, row, Icon::Search, FIELD, &mut self.text);
        field.request_focus();
        let text = self.text.to_lowercase();
        found.retain(|found| text.split_whitespace().all(|word| found.label.to_lowercase().contains(word)));
        found.sort_by_key(|found| !found.label.to_lowercase().starts_with(text.trim()));
        found.truncate(MAX_LISTED);
        self.row = if field.changed() {
            0
        } else {
            (self.row + down).saturating_sub(up).min(found.len().saturating_sub(1))
        };
        let mut chosen = (enter > 0).then_some(self.row);
        let height = (MAX_LISTED as f32 * theme::ROW).min(ui.content_rect().height() - 150.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, found) in found.iter().enumerate() {
                if index == self.row {
                    let rect =
                        egui::Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::ROW));
                    ui.painter().rect_filled(rect, theme::RADIUS, theme::SELECTED);
                }
                let keys = if let Run::Request(Request::Action(action)) = found.run {
                    action.keys(ui)
                } else {
                    String::new()
                };
                if (MenuItem { aside: &keys, ..MenuItem::new(&found.label).icon(found.icon) }).clicked(ui) {
                    chosen = Some(index);
                }
            }
            if found.is_empty() {
                ui.weak("Nothing has that name.");
            }
        });
        found.into_iter().nth(chosen?).map(|found| found.run)
    }
}
