//! Carrying out the panels' requests, and those about groups that play other effects' files in particular.

use std::path::Path;

use super::{Editor, Purpose};
use crate::document::{Command, paths};
use crate::request::{PathWanted, Request};
use crate::widgets::sentence;

const NOT_SAVED: &str = "Cannot save the group";

impl Editor {
    pub(super) fn carry_out(&mut self, request: Request) {
        match request {
            Request::Path(PathWanted::GroupFile(group))
                if let Some(reason) = self.document().extraction_refusal(group) =>
            {
                self.complain(NOT_SAVED, sentence(&reason));
            }
            Request::Path(wanted) => self.ask_for_path(Purpose::Inspector(wanted)),
            Request::Action(action) => self.actions.push(action),
            Request::Show(field) => {
                let tab = self.tab_mut();
                tab.inspector.form.point_at(field);
                tab.export.is_open = false;
            }
            Request::EditCurve(field) => {
                self.tab_mut().curves.focus_on(field);
                self.shows_curves = true;
            }
            Request::NewTexture(field, texture) => {
                self.document_mut().apply(Command::AddTexture(texture, Some(field)));
            }
            Request::Select(part) => self.tab_mut().session.reveal(part),
            Request::Copy(snippet) => self.copy(&snippet),
            Request::Paste(target) => self.ask_for_clipboard(Some(target)),
            Request::SaveToLibrary(kind, snippet) => self.ask_for_entry_name(kind, *snippet),
            Request::BrowseLibrary(kind, target) => self.browse_for(kind, target),
            Request::Open(file) => self.open(&file),
            Request::MakePlain(group) => {
                if let Err(reason) = self.document_mut().make_plain(group) {
                    self.complain("Cannot make it a plain group", sentence(&reason));
                }
            }
        }
    }

    pub(super) fn nest(&mut self, group: Option<usize>, file: &Path) {
        if let Err(reason) = self.document_mut().nest(group, file) {
            self.complain(format!("Cannot play {}", paths::file_name(file)), sentence(&reason));
        }
    }

    /// Writes the file with no further question.
    pub(super) fn save_group(&mut self, group: usize, file: &Path) {
        let inputs = self.document().effect().inputs.clone();
        match self.document_mut().extract(group, file) {
            Ok(()) => {
                let mut message = format!("Saved {}, which the group now plays.", paths::file_name(file));
                let effect = self.document().effect();
                for moved in inputs.iter().filter(|input| effect.input_index(&input.name).is_none()) {
                    let (old, group) = (&moved.name, self.document().selection().name(effect));
                    message = format!("{message} The input “{old}” is now “{group}/{old}”.");
                }
                self.say(message);
            }
            Err(reason) => self.complain(NOT_SAVED, sentence(&reason)),
        }
    }
}
