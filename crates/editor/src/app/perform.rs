//! What each action does.

use egui::Popup;
use sparkloom_core::Effect;

use super::commands::CommandSearch;
use super::files::Closing;
use super::prompt::Prompt;
use super::{Action, Center, Editor, Purpose, history};
use crate::document::regroup::lost_by_ungrouping;
use crate::document::{Command, Destination, Document, Part};
use crate::gallery::{Source, Variations};
use crate::manual;
use crate::preview::Comparison;
use crate::viewport::{HandleMode, Tool};

impl Editor {
    pub(super) fn perform(&mut self, action: Action) {
        if !action.applies_to(self.document()) {
            return;
        }
        let tab = &mut self.tabs[self.active];
        match action {
            Action::New => self.add_tab(Document::new(Effect::default())),
            Action::Open => self.ask_for_path(Purpose::Open),
            Action::OpenTyped => self.ask_for_typed_path(Purpose::Open),
            Action::OpenFolder => self.ask_for_path(Purpose::Project),
            Action::Save => self.save_active(),
            Action::SaveAs => self.ask_for_path(Purpose::SaveAs),
            Action::SaveTyped => self.ask_for_typed_path(Purpose::SaveAs),
            Action::Export => tab.export.is_open ^= true,
            Action::ExportAll => self.export_all(),
            Action::Sheet if matches!(self.center, Center::Sheet) => self.center = Center::Viewport,
            Action::Sheet => (self.center, tab.export.is_open) = (Center::Sheet, true),
            Action::CloseTab => self.close(Closing::Tab),
            Action::Quit => self.close(Closing::Window),
            Action::Undo => tab.session.document.undo(),
            Action::Redo => tab.session.document.redo(),
            Action::History => Popup::toggle_id(&self.ctx, history::popup_id()),
            Action::Copy => {
                let snippet = tab.session.document.copy_parts(tab.session.document.selected());
                self.copy(&snippet);
            }
            Action::Paste => self.ask_for_clipboard(None),
            Action::SaveToLibrary => self.save_selection_to_library(),
            Action::Delete
                if self.shows_curves && !self.viewport_state.is_alone && tab.curves.take_delete() => {}
            Action::SelectAll
            | Action::Duplicate
            | Action::Delete
            | Action::Group
            | Action::MoveUp
            | Action::MoveDown
            | Action::Mute
            | Action::Solo
            | Action::Lock => self.perform_on_selection(action),
            Action::Ungroup => self.ungroup(),
            Action::Rename => tab.wants_rename = true,
            Action::Find => (tab.inspector.wants_search, tab.export.is_open) = (true, false),
            Action::Commands => {
                self.command_search = self.command_search.is_none().then(CommandSearch::default);
            }
            Action::Compare | Action::KeepSnapshot | Action::RestoreSnapshot | Action::DropSnapshot => {
                self.compare(action);
            }
            Action::PlayPause => tab.session.preview.playing ^= true,
            Action::Restart => tab.session.preview.restart(),
            Action::StepBack => tab.session.preview.step(-1.0),
            Action::StepForward => tab.session.preview.step(1.0),
            Action::Presets => self.toggle_browser(Source::Presets),
            Action::FolderEffects => self.toggle_browser(Source::Folder),
            Action::Library => self.toggle_browser(Source::Library),
            Action::ChooseLibrary => self.ask_for_path(Purpose::Library),
            Action::Variations if matches!(self.center, Center::Variations(_)) => {
                self.center = Center::Viewport;
            }
            Action::Variations => {
                tab.session.preview.playing = true;
                self.center = Center::Variations(Variations::new());
            }
            Action::Curves => self.shows_curves ^= true,
            Action::FillWindow => self.viewport_state.is_alone ^= true,
            Action::Cost => self.settings.cost ^= true,
            Action::MoveHandles => self.use_handles(HandleMode::Move),
            Action::TurnHandles => self.use_handles(HandleMode::Turn),
            Action::ScaleHandles => self.use_handles(HandleMode::Scale),
            Action::SnapHandles => self.settings.snaps_handles ^= true,
            Action::SnapTimes if self.shows_curves => self.settings.snaps_keys ^= true,
            Action::SnapTimes => self.settings.snaps_times ^= true,
            Action::Fit => tab.view.fitted = None,
            Action::TrueSize => tab.view.zoom = 1.0,
            Action::Grid => self.settings.grid ^= true,
            Action::Handles => self.settings.handles ^= true,
            Action::ChooseBackdrop => self.ask_for_path(Purpose::Backdrop),
            Action::NextTab => self.active = (self.active + 1) % self.tabs.len(),
            Action::PreviousTab => self.active = self.active.checked_sub(1).unwrap_or(self.tabs.len() - 1),
            Action::ZoomIn => egui::gui_zoom::zoom_in(&self.ctx),
            Action::ZoomOut => egui::gui_zoom::zoom_out(&self.ctx),
            Action::ZoomReset => self.ctx.set_zoom_factor(1.0),
            Action::Help => self.prompts.push(Prompt::Help(manual::CONTENTS)),
            Action::Manual => self.open_manual(manual::CONTENTS),
        }
    }

    fn perform_on_selection(&mut self, action: Action) {
        let tab = &mut self.tabs[self.active];
        let (document, mute_solo) = (&mut tab.session.document, &mut tab.session.preview.mute_solo);
        let mut parts = document.selected().to_vec();
        let ids: Vec<_> = parts.iter().filter_map(|part| document.part_ids().id_of(*part)).collect();
        match action {
            Action::SelectAll => {
                document.select_all((0..document.effect().emitters.len()).map(Part::Emitter).collect());
            }
            Action::Duplicate => document.apply(Command::Duplicate(parts)),
            Action::Delete => document.apply(Command::Delete(parts)),
            Action::Group => {
                document.apply(Command::Group(parts));
                tab.wants_rename = document.refusal().is_none();
            }
            Action::MoveUp | Action::MoveDown => {
                // Those in other groups stay, or they would be taken out of them.
                let siblings = document.tree().siblings(document.tree().outermost(&parts)[0]);
                parts.retain(|part| siblings.contains(part));
                if let Some(to) =
                    Destination::next_to(document.effect(), document.tree(), &parts, action == Action::MoveUp)
                {
                    document.apply(Command::Move(parts, to));
                }
            }
            Action::Lock => {
                let is_on = !document.has_lock(parts[0]);
                for part in parts.into_iter().filter(|part| !matches!(part, Part::Texture(_))) {
                    document.set_lock(part, is_on);
                }
            }
            _ => {
                let marked =
                    if action == Action::Mute { &mut mute_solo.muted } else { &mut mute_solo.soloed };
                if ids.iter().all(|id| marked.contains(id)) {
                    marked.retain(|id| !ids.contains(id));
                } else {
                    marked.extend(ids);
                }
            }
        }
    }

    fn ungroup(&mut self) {
        let (effect, parts) = (self.document().shared_effect(), self.document().selected().to_vec());
        let losses: Vec<_> = parts
            .iter()
            .filter_map(|part| if let Part::Group(index) = part { effect.groups.get(*index) } else { None })
            .map(|group| (&group.name, lost_by_ungrouping(&effect, group)))
            .filter(|(_, lost)| !lost.is_empty())
            .map(|(name, lost)| format!("Ungrouping “{name}” discarded its {}.", lost.join(", ")))
            .collect();
        self.document_mut().apply(Command::Ungroup(parts));
        if self.document().refusal().is_none() && !losses.is_empty() {
            self.say(format!("{} Undo brings it back.", losses.join(" ")));
        }
    }

    fn compare(&mut self, action: Action) {
        self.center = Center::Viewport;
        let session = &mut self.tabs[self.active].session;
        match (action, &mut session.comparison) {
            (Action::Compare, Some(comparison)) => comparison.flip(&session.document),
            (Action::Compare | Action::KeepSnapshot, comparison) => {
                *comparison = Some(Comparison::new(&session.document));
                self.say(
                    "Kept a snapshot. Make your changes, and then flip between Before and After with B.",
                );
            }
            (Action::RestoreSnapshot, Some(comparison)) => {
                let effect = Box::new(comparison.effect_for(&session.document));
                session.document.apply(Command::Replace("go back to snapshot".to_owned(), effect));
            }
            (_, comparison) => *comparison = None,
        }
    }

    fn toggle_browser(&mut self, source: Source) {
        if self.browsed() == Some(source) {
            self.center = Center::Viewport;
        } else {
            self.browse(source);
        }
    }

    fn use_handles(&mut self, mode: HandleMode) {
        (self.viewport_state.tool, self.viewport_state.mode, self.settings.handles) =
            (Tool::Select, mode, true);
    }
}
