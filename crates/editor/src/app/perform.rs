//! What each action does.

use egui::ViewportCommand;
use sparkloom_core::Effect;
use sparkloom_core::model::{ProceduralTexture, Space};

use super::files::Closing;
use super::prompt::Prompt;
use super::{Action, Center, Editor, Purpose};
use crate::document::{Command, Document, Part, paths};
use crate::gallery::{Browser, Variations};

/// The emitter that was last copied, with what its JSON does not say.
pub(super) struct Copied {
    json: String,
    space: Space,
    textures: Vec<ProceduralTexture>,
}

impl Editor {
    pub(super) fn perform(&mut self, action: Action) {
        let tab = &mut self.tabs[self.active];
        let part = tab.session.document.selection();
        let mut apply = |command: Command| tab.session.document.apply(command);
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
            Action::Undo => tab.session.document.undo(),
            Action::Redo => tab.session.document.redo(),
            Action::Copy => self.copy(),
            Action::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Duplicate => apply(Command::Duplicate(part)),
            Action::Rename => tab.wants_rename = true,
            Action::Delete => apply(Command::Delete(part)),
            Action::MoveUp => apply(Command::Reorder(part, part.index().unwrap_or(0).saturating_sub(1))),
            Action::MoveDown => apply(Command::Reorder(part, part.index().unwrap_or(0) + 1)),
            Action::Find => (tab.inspector.wants_search, tab.export.is_open) = (true, false),
            Action::PlayPause => tab.session.preview.playing ^= true,
            Action::Restart => tab.session.preview.restart(),
            Action::StepBack => tab.session.preview.step(-1.0),
            Action::StepForward => tab.session.preview.step(1.0),
            Action::Presets if !matches!(self.center, Center::Presets(_)) => {
                self.center = Center::Presets(Browser::new());
            }
            Action::Variations if !matches!(self.center, Center::Variations(_)) => {
                tab.session.preview.playing = true;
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
        let mut textures = document.effect().textures_for(&emitter);
        for texture in &mut textures {
            paths::rebase(texture, document.folder(), "".as_ref());
        }
        let json = emitter.to_json(space);
        self.ctx.copy_text(json.clone());
        self.copied = Some(Copied { json, space, textures });
        self.say(format!("Copied {}.", emitter.name));
    }

    pub(super) fn paste(&mut self, text: String) {
        // JSON from elsewhere does not say what its units are, and is taken as it is.
        let (space, textures) = match self.copied.as_ref().filter(|copied| copied.json.trim() == text.trim())
        {
            Some(copied) => (copied.space, copied.textures.clone()),
            None => (self.document().effect().space, Vec::new()),
        };
        self.document_mut().apply(Command::Paste(text, space, textures));
    }
}
