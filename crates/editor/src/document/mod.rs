//! An open effect: its value, its history and its file. Nothing here knows of egui.

pub(crate) mod adjust;
mod command;
pub(crate) mod diagnose;
mod disk;
mod history;
#[cfg(test)]
mod monkey;
mod part;
pub(crate) mod paths;
pub(crate) mod recovery;
pub(crate) mod starters;
pub(crate) mod vary;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use sparkloom_core::{Effect, Images, Problem};

pub(crate) use command::{Command, has_group};
use disk::Disk;
pub(crate) use disk::{SaveRisk, Trouble};
use history::{History, Snapshot};
pub(crate) use part::Part;

/// An open effect. It always passes [`Effect::check`]: a command that would break it is refused.
pub struct Document {
    now: Snapshot,
    history: History,
    /// The effect as it was opened or last saved.
    base: Arc<Effect>,
    disk: Option<Disk>,
    image_paths: Vec<String>,
    images: Images,
    /// Why each of the others cannot be read, by its path.
    missing_images: BTreeMap<String, Problem>,
    warnings: Vec<Problem>,
    refusal: Option<String>,
    revision: u64,
}

impl Document {
    /// An untitled document, which has nothing to lose until it is edited.
    pub(crate) fn new(effect: Effect) -> Self {
        let selection = Part::first_of(&effect);
        let effect = Arc::new(effect);
        let mut document = Self {
            now: Snapshot { effect: Arc::clone(&effect), selection },
            history: History::default(),
            base: effect,
            disk: None,
            image_paths: Vec::new(),
            images: Images::default(),
            missing_images: BTreeMap::new(),
            warnings: Vec::new(),
            refusal: None,
            revision: 0,
        };
        document.refresh();
        document
    }

    /// The effect as it now stands.
    pub fn effect(&self) -> &Effect {
        &self.now.effect
    }

    /// Its file, unless it is untitled.
    pub fn path(&self) -> Option<&Path> {
        self.disk.as_ref().map(|disk| disk.path.as_path())
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.has_edits() || matches!(self.trouble(), Some(Trouble::Deleted))
    }

    /// What a tab calls it.
    pub fn title(&self) -> String {
        match self.path() {
            Some(path) => paths::file_name(path),
            None if self.effect().name.is_empty() => "Untitled".to_owned(),
            None => self.effect().name.clone(),
        }
    }

    /// The images that it names, as far as they can be read.
    pub fn images(&self) -> &Images {
        &self.images
    }

    /// The paths of those that cannot be.
    pub(crate) fn missing_images(&self) -> impl Iterator<Item = &String> {
        self.missing_images.keys()
    }

    /// Goes up whenever the effect or one of its images changes.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn shared_effect(&self) -> Arc<Effect> {
        Arc::clone(&self.now.effect)
    }

    /// Why the last command was refused, until something else happens.
    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub(crate) fn dismiss_refusal(&mut self) {
        self.refusal = None;
    }

    pub(crate) fn selection(&self) -> Part {
        self.now.selection
    }

    pub(crate) fn select(&mut self, part: Part) {
        self.now.selection = if part.is_in(self.effect()) { part } else { Part::Effect };
        self.refusal = None;
    }

    /// Carries out a command, as an undo step of its own or as part of the open gesture.
    pub(crate) fn apply(&mut self, command: Command) {
        self.apply_to(self.effect().clone(), command);
    }

    /// Carries out a command in place of all that the open gesture has done so far.
    pub(crate) fn apply_afresh(&mut self, command: Command) {
        let start = self.history.gesture_start().unwrap_or(&self.now);
        self.apply_to(Effect::clone(&start.effect), command);
    }

    /// Lets `change` edit a copy of the effect, and applies the copy if it differs.
    pub(crate) fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut Effect) -> R) -> R {
        let mut draft = self.effect().clone();
        let result = change(&mut draft);
        if draft != *self.effect() {
            self.apply(Command::Replace(label.to_owned(), Box::new(draft)));
        }
        result
    }

    /// Makes all commands until [`Self::end_gesture`] one undo step.
    pub(crate) fn begin_gesture(&mut self) {
        self.history.begin_gesture(&self.now);
    }

    pub(crate) fn end_gesture(&mut self) {
        self.history.end_gesture(&self.now);
    }

    /// Takes back what the open gesture has done.
    pub(crate) fn cancel_gesture(&mut self) {
        let start = self.history.cancel_gesture();
        self.go_to(start);
    }

    pub(crate) fn undo(&mut self) {
        let earlier = self.history.undo(&self.now);
        self.go_to(earlier);
    }

    pub(crate) fn redo(&mut self) {
        let later = self.history.redo(&self.now);
        self.go_to(later);
    }

    /// What undo would take back.
    pub(crate) fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    /// What redo would do again.
    pub(crate) fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    fn has_edits(&self) -> bool {
        self.now.effect != self.base
    }

    fn apply_to(&mut self, mut effect: Effect, command: Command) {
        let label = command.label();
        let outcome = command.run(&mut effect, self.folder()).and_then(|selection| {
            effect.check().map_err(|problem| problem.message)?;
            Ok(selection.unwrap_or(self.selection()))
        });
        self.refusal = outcome.as_ref().err().cloned();
        if let Ok(selection) = outcome
            && effect != *self.effect()
        {
            self.history.record(label, &self.now);
            self.go_to(Some(Snapshot { effect: Arc::new(effect), selection }));
        }
    }

    fn go_to(&mut self, snapshot: Option<Snapshot>) {
        let Some(snapshot) = snapshot else { return };
        let same_images = snapshot.effect.image_paths() == self.image_paths;
        self.now.effect = snapshot.effect;
        self.select(snapshot.selection);
        if same_images {
            self.recheck();
        } else {
            self.refresh();
        }
    }

    /// Reads the images again.
    pub(crate) fn refresh(&mut self) {
        self.image_paths = self.effect().image_paths();
        (self.images, self.missing_images) = Images::load_paths(&self.image_paths, self.folder());
        self.recheck();
    }

    fn recheck(&mut self) {
        self.warnings = self.effect().check().unwrap_or_default();
        self.revision += 1;
    }
}
