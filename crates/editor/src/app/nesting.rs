//! Groups that play other effects' files.

use std::path::Path;

use super::{Editor, Purpose};
use crate::document::paths;
use crate::request::PathWanted;
use crate::widgets::sentence;

const NOT_SAVED: &str = "Cannot save the group";

impl Editor {
    pub(super) fn ask_for_group_file(&mut self, group: usize) {
        match self.document().extraction_refusal(group) {
            Some(reason) => self.complain(NOT_SAVED, sentence(&reason)),
            None => self.ask_for_path(Purpose::Inspector(PathWanted::GroupFile(group))),
        }
    }

    pub(super) fn make_plain(&mut self, group: usize) {
        if let Err(reason) = self.document_mut().make_plain(group) {
            self.complain("Cannot make it a plain group", sentence(&reason));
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
