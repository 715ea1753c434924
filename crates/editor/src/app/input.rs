//! From keys, drops and drags to actions and gestures, and from actions to their effects.

use egui::{Event, Key, Popup, Ui, ViewportCommand};
use sparkloom_core::Effect;

use super::files::Closing;
use super::prompt::Prompt;
use super::{Action, Center, Editor, Purpose};
use crate::document::{Command, Document, Part, paths};
use crate::gallery::{Browser, Variations};

impl Editor {
    /// What comes before the panels.
    pub(super) fn read_input(&mut self, ui: &Ui) {
        // egui ends a drag at Escape, before this runs.
        let is_escape = ui.input(|input| input.key_pressed(Key::Escape));
        if is_escape {
            self.tab_mut().document.cancel_gesture();
        }
        if ui.dragged_id().is_some() {
            self.tab_mut().document.begin_gesture();
        }
        if !self.prompts.is_empty() {
            return;
        }
        if is_escape && !Popup::is_any_open(ui) {
            self.center = Center::Viewport;
        }
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.take_drop(file.path());
        }
        self.read_shortcuts(ui);
        if !ui.text_edit_focused() {
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    Event::Copy => self.actions.push(Action::Copy),
                    Event::Paste(text) => self.paste(text),
                    _ => {}
                }
            }
        }
    }

    /// What comes after the panels.
    pub(super) fn end_input(&mut self, ui: &Ui) {
        if ui.dragged_id().is_none() {
            self.tab_mut().document.end_gesture();
        }
        for action in std::mem::take(&mut self.actions) {
            self.tab_mut().document.end_gesture();
            self.perform(action);
            ui.request_repaint();
        }
    }

    fn read_shortcuts(&mut self, ui: &Ui) {
        let (is_typing, focus) = (ui.text_edit_focused(), ui.memory(egui::Memory::focused));
        let mut shortcuts: Vec<_> = Action::ALL
            .iter()
            .flat_map(|action| action.shortcuts().iter().map(|keys| (*action, keys)))
            .collect();
        // egui lets a shortcut match with Shift or Alt to spare, so those that need them go first.
        shortcuts.sort_by_key(|(_, keys)| !(keys.modifiers.shift || keys.modifiers.alt));
        for (action, keys) in shortcuts {
            let edits_text = keys.modifiers.is_none()
                || matches!(
                    action,
                    Action::Undo | Action::Redo | Action::Copy | Action::Paste | Action::Delete
                );
            let moves_focus = matches!(action, Action::StepBack | Action::StepForward);
            if (is_typing && edits_text && action != Action::Help) || (focus.is_some() && moves_focus) {
                continue;
            }
            let presses = ui.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key));
            self.actions.extend(std::iter::repeat_n(action, presses));
            if let Some(field) = focus.filter(|_| is_typing && presses > 0) {
                ui.memory_mut(|memory| memory.surrender_focus(field));
            }
        }
    }

    fn perform(&mut self, action: Action) {
        let tab = &mut self.tabs[self.active];
        let part = tab.document.selection();
        let mut apply = |command: Command| tab.document.apply(command);
        match action {
            Action::New => self.add_tab(Document::new(Effect::default())),
            Action::Open => self.ask_for_path(Purpose::Open),
            Action::OpenTyped => self.ask_for_typed_path(Purpose::Open),
            Action::OpenFolder => self.ask_for_path(Purpose::Project),
            Action::Save => self.save_active(),
            Action::SaveAs => self.ask_for_path(Purpose::SaveAs),
            Action::SaveTyped => self.ask_for_typed_path(Purpose::SaveAs),
            Action::Export => tab.export.is_open ^= true,
            Action::CloseTab => self.close(Closing::Tab),
            Action::Quit => self.close(Closing::Window),
            Action::Undo => tab.document.undo(),
            Action::Redo => tab.document.redo(),
            Action::Copy => self.copy(),
            Action::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Duplicate => apply(Command::Duplicate(part)),
            Action::Rename => tab.wants_rename = true,
            Action::Delete => apply(Command::Delete(part)),
            Action::MoveUp => apply(Command::Reorder(part, part.index().unwrap_or(0).saturating_sub(1))),
            Action::MoveDown => apply(Command::Reorder(part, part.index().unwrap_or(0) + 1)),
            Action::Find => (tab.inspector.wants_search, tab.export.is_open) = (true, false),
            Action::PlayPause => tab.preview.playing ^= true,
            Action::Restart => tab.preview.restart(),
            Action::StepBack => tab.preview.step(-1.0),
            Action::StepForward => tab.preview.step(1.0),
            Action::Presets if !matches!(self.center, Center::Presets(_)) => {
                self.center = Center::Presets(Browser::new());
            }
            Action::Variations if !matches!(self.center, Center::Variations(_)) => {
                tab.preview.playing = true;
                self.center = Center::Variations(Variations::new());
            }
            Action::Presets | Action::Variations => self.center = Center::Viewport,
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
            Action::Help => self.prompts.push(Prompt::Help),
        }
    }

    /// Copies the selected emitter as JSON, with absolute image paths so that any effect can take it.
    fn copy(&mut self) {
        let document = self.document();
        let Part::Emitter(index) = document.selection() else { return };
        let (mut emitter, space) = (document.effect().emitters[index].clone(), document.effect().space);
        paths::rebase(&mut emitter, document.folder(), "".as_ref());
        let json = emitter.to_json(space);
        self.ctx.copy_text(json.clone());
        self.copied = Some((json, space));
        self.say(format!("Copied {}.", emitter.name));
    }

    fn paste(&mut self, text: String) {
        // JSON from elsewhere does not say what its units are, and is taken as it is.
        let known = self.copied.as_ref().filter(|(json, _)| json.trim() == text.trim());
        let space = known.map_or(self.document().effect().space, |(_, space)| *space);
        self.tab_mut().document.apply(Command::Paste(text, space));
    }
}
