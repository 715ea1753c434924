//! From keys, drops and drags to actions and gestures.

use egui::{Event, Key, Popup, Ui};

use super::{Action, Center, Editor};

impl Editor {
    /// What comes before the panels.
    pub(super) fn read_input(&mut self, ui: &Ui) {
        // egui ends a drag at Escape, before this runs.
        let is_escape = ui.input(|input| input.key_pressed(Key::Escape));
        if is_escape {
            self.document_mut().cancel_gesture();
        }
        if ui.dragged_id().is_some() {
            self.document_mut().begin_gesture();
        }
        if !self.prompts.is_empty() {
            return;
        }
        if is_escape && !Popup::is_any_open(ui) && self.command_search.is_none() {
            (self.center, self.viewport_state.is_alone) = (Center::Viewport, false);
        }
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.take_drop(file.path());
        }
        self.read_shortcuts(ui);
        if !ui.text_edit_focused() {
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    Event::Copy => self.actions.push(Action::Copy),
                    Event::Paste(text) => self.paste(&text),
                    _ => {}
                }
            }
        }
    }

    /// What comes after the panels.
    pub(super) fn end_input(&mut self, ui: &Ui) {
        if ui.dragged_id().is_none() {
            self.document_mut().end_gesture();
        }
        for action in std::mem::take(&mut self.actions) {
            self.document_mut().end_gesture();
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
                || keys.modifiers.shift_only()
                || matches!(
                    action,
                    Action::SelectAll
                        | Action::Undo
                        | Action::Redo
                        | Action::Copy
                        | Action::Paste
                        | Action::Delete
                        | Action::MoveUp
                        | Action::MoveDown
                );
            let moves_focus = matches!(action, Action::StepBack | Action::StepForward);
            // Typing or selecting all at an open menu or picker is not meant for the window behind it.
            let is_letter = !keys.modifiers.command && keys.logical_key.name().len() == 1;
            if ((is_letter || action == Action::SelectAll) && Popup::is_any_open(ui))
                || (is_typing && edits_text && action != Action::Help)
                || (focus.is_some() && moves_focus)
            {
                continue;
            }
            let presses = ui.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key));
            self.actions.extend(std::iter::repeat_n(action, presses));
            if let Some(field) = focus.filter(|_| is_typing && presses > 0) {
                ui.memory_mut(|memory| memory.surrender_focus(field));
            }
        }
    }
}
