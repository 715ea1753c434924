//! What an export did.

use std::path::PathBuf;

use sparkloom_formats::Loss;

use crate::Measures;

/// What an export wrote, and what its user should know about it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// Every file written.
    pub files: Vec<PathBuf>,
    /// What was adjusted or chosen on the user's behalf.
    pub notes: Vec<String>,
    /// What is probably not as the user wants it.
    pub warnings: Vec<String>,
    /// What each scale that was baked found out about itself.
    pub bakes: Vec<Measures>,
    /// What an engine's own particles cannot show.
    pub losses: Vec<Loss>,
}

impl Report {
    /// With a note on how to lose nothing, if anything is lost.
    pub(crate) fn set_losses(
        &mut self,
        found: &sparkloom_formats::Report,
        engine: sparkloom_formats::Target,
    ) {
        self.losses = found.losses().to_vec();
        if !self.losses.is_empty() {
            self.note(engine.exact_way().to_owned());
        }
    }

    pub(crate) fn note(&mut self, text: String) {
        push_once(&mut self.notes, text);
    }

    pub(crate) fn warn(&mut self, text: String) {
        push_once(&mut self.warnings, text);
    }
}

fn push_once(list: &mut Vec<String>, text: String) {
    if !list.contains(&text) {
        list.push(text);
    }
}
