//! The bar at the top: menus, tabs, and the main buttons.

use egui::{Align, Align2, Layout, Popup, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{Action, Center, Editor};
use crate::document::paths;
use crate::gallery::Source;
use crate::theme;
use crate::widgets::{Button, MenuItem, cut_right, menu_ui, paint_icon, paint_text};

/// In a narrower window the main buttons lose their words, to leave room for the tabs.
const LABELLED_WIDTH: f32 = 1200.0;

/// Each menu's groups of actions. The help sheet lists the same.
pub(super) const MENUS: [(&str, &[&[Action]]); 5] = {
    use Action as A;
    [
        (
            "File",
            &[
                &[A::New, A::Open, A::OpenTyped, A::OpenFolder],
                &[A::Save, A::SaveAs, A::SaveTyped, A::Export, A::ExportAll],
                &[A::SaveToLibrary, A::ChooseLibrary],
                &[A::NextTab, A::PreviousTab, A::CloseTab, A::Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[A::Undo, A::Redo, A::History],
                &[A::SelectAll, A::Copy, A::Paste, A::Duplicate, A::Rename, A::Delete],
                &[A::Group, A::Ungroup, A::MoveUp, A::MoveDown],
                &[A::Mute, A::Solo, A::Lock],
                &[A::MoveHandles, A::TurnHandles, A::ScaleHandles, A::SnapHandles],
                &[A::Find, A::Commands],
            ],
        ),
        (
            "View",
            &[
                &[A::Presets, A::FolderEffects, A::Library, A::Variations],
                &[A::Compare, A::KeepSnapshot],
                &[A::Curves, A::FillWindow, A::Cost],
                &[A::Fit, A::TrueSize, A::Grid, A::Handles, A::ChooseBackdrop],
                &[A::ZoomIn, A::ZoomOut, A::ZoomReset],
            ],
        ),
        ("Playback", &[&[A::PlayPause, A::Restart, A::StepBack, A::StepForward]]),
        ("Help", &[&[A::Help, A::Manual]]),
    ]
};

impl Editor {
    pub(super) fn top_bar_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| {
            let logo = ui.allocate_space(vec2(28.0, theme::ROW + 2.0)).1;
            paint_icon(ui.painter(), logo.center(), Icon::Sparkles, 16.0, theme::ACCENT);
            self.menus_ui(ui);
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.main_buttons_ui(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ScrollArea::horizontal().show(ui, |ui| self.tabs_ui(ui));
                });
            });
        });
    }

    fn menus_ui(&mut self, ui: &mut Ui) {
        let buttons = MENUS.map(|(title, _)| Button::new(title).quiet().ui(ui));
        let is_any_open =
            buttons.iter().any(|button| Popup::is_id_open(ui, Popup::default_response_id(button)));
        for (button, (title, groups)) in buttons.iter().zip(MENUS) {
            if is_any_open
                && button.hovered()
                && !button.clicked()
                && ui.input(|input| input.pointer.is_moving())
            {
                Popup::open_id(ui, Popup::default_response_id(button));
            }
            menu_ui(Popup::menu(button), 280.0, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|action| self.item_ui(ui, *action));
                    if title == "File" && index == 0 {
                        self.recent_ui(ui);
                    }
                }
            });
        }
    }

    fn item_ui(&mut self, ui: &mut Ui, action: Action) {
        let document = self.document();
        let step = match action {
            Action::Undo => document.undo_label(),
            Action::Redo => document.redo_label(),
            _ => None,
        };
        let enabled = action.applies_to(document);
        let label = step.map_or(action.label().to_owned(), |step| format!("{} {step}", action.label()));
        if action.labelled_item_ui(ui, &label, enabled) {
            self.actions.push(action);
        }
    }

    fn recent_ui(&mut self, ui: &mut Ui) {
        if !self.settings.recent.is_empty() {
            ui.separator();
        }
        for path in self.settings.recent.clone() {
            let (name, whole) = (paths::file_name(&path), path.to_string_lossy());
            let folder = path.parent().map(paths::file_name).unwrap_or_default();
            if (MenuItem { aside: &folder, ..MenuItem::new(&name).icon(Icon::History).hint(&whole) })
                .chosen(ui)
            {
                self.open(&path);
            }
        }
    }

    /// From right to left.
    fn main_buttons_ui(&mut self, ui: &mut Ui) {
        let states = [
            (Action::Export, self.tab().export.is_open),
            (Action::Compare, self.tab().session.comparison.is_some()),
            (Action::Variations, matches!(self.center, Center::Variations(_))),
            (Action::Library, self.browsed() == Some(Source::Library)),
            (Action::Presets, self.browsed() == Some(Source::Presets)),
        ];
        let has_room = ui.content_rect().width() >= LABELLED_WIDTH;
        for (action, is_on) in states {
            let about = if action == Action::Compare {
                "Keep a snapshot, and flip between before and after"
            } else {
                action.label()
            };
            let hint = format!("{about} ({})", action.keys(ui));
            let button = match action {
                Action::Export if !is_on => Button::new(action.label()).with_icon(action.icon()).primary(),
                _ if has_room || action == Action::Export => {
                    Button::new(action.label()).with_icon(action.icon()).quiet()
                }
                _ => Button::icon(action.icon(), action.label()),
            };
            self.actions.extend(button.on(is_on).hint(&hint).ui(ui).clicked().then_some(action));
            ui.add_space(2.0);
        }
        ui.separator();
        self.history_ui(&Button::icon(Action::History.icon(), Action::History.label()).ui(ui));
        let document = &self.tabs[self.active].session.document;
        for (action, step) in [(Action::Redo, document.redo_label()), (Action::Undo, document.undo_label())] {
            let hint = format!("{} {} ({})", action.label(), step.unwrap_or(""), action.keys(ui));
            let button = Button::icon(action.icon(), action.label()).hint(&hint).enabled(step.is_some());
            self.actions.extend(button.ui(ui).clicked().then_some(action));
        }
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        let shown_id = ui.scope_id().with("shown tab");
        let front = self.tab().session.id;
        // Whatever can move the tab in front out of view, other than the user's own scrolling.
        let layout =
            Some((front, self.tab().session.document.title(), self.tabs.len(), ui.clip_rect().x_range()));
        let has_moved = ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(shown_id), layout.clone()))
            != layout;
        for (index, tab) in self.tabs.iter().enumerate() {
            let (title, is_front, is_unsaved) =
                (tab.session.document.title(), tab.session.id == front, tab.session.document.is_unsaved());
            let width =
                ui.painter().layout_no_wrap(title.clone(), theme::body(), theme::TEXT).size().x.min(170.0)
                    + 42.0;
            let (mut rect, response) = ui.allocate_exact_size(vec2(width, theme::ROW + 2.0), Sense::click());
            let name = format!("Tab {title}{}", if is_unsaved { ", unsaved" } else { "" });
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_front, &name));
            if is_front && has_moved {
                response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            let is_hot = response.contains_pointer() || response.has_focus();
            if is_front || is_hot {
                ui.painter().rect_filled(
                    rect,
                    theme::RADIUS,
                    if is_front { theme::RAISED } else { theme::PANEL },
                );
            }
            let corner = cut_right(&mut rect, theme::ROW + 2.0).shrink(4.0);
            let ink = if tab.session.document.disk_problem().is_some() {
                theme::WARNING
            } else if is_front {
                theme::TEXT
            } else {
                theme::MUTED
            };
            paint_text(ui, rect.translate(vec2(10.0, 0.0)), Align2::LEFT_CENTER, &title, theme::body(), ink);
            if is_unsaved && !is_hot {
                ui.painter().circle_filled(corner.center(), 3.5, theme::ACCENT);
            }
            let inside =
                ui.new_child(egui::UiBuilder::new().max_rect(corner).scope_id(response.id.with("inside")));
            let close_name = format!("Close {title}");
            let close = Button::icon(Icon::X, &close_name).unseen(!is_hot && (is_unsaved || !is_front));
            let is_closed = close.at(&inside, corner).clicked() || response.middle_clicked();
            if response.clicked() || is_closed {
                self.active = index;
                self.actions.extend(is_closed.then_some(Action::CloseTab));
            }
        }
        self.actions.extend(Button::icon(Icon::Plus, "New effect").ui(ui).clicked().then_some(Action::New));
    }
}
