//! An open effect: its value, its history and its file. Nothing here knows of egui.

pub(crate) mod additions;
pub(crate) mod adjust;
mod arrange;
mod command;
pub(crate) mod copy;
pub(crate) mod diagnose;
mod disk;
mod duplicate;
mod history;
mod identity;
pub(crate) mod images;
pub(crate) mod keyframes;
mod links;
#[cfg(test)]
mod monkey;
mod nesting;
mod part;
pub(crate) mod paste;
pub(crate) mod paths;
mod points;
pub(crate) mod recovery;
pub(crate) mod regroup;
mod selection;
mod set_field;
pub(crate) mod sheet;
mod snapshot;
pub(crate) mod starters;
#[cfg(test)]
mod tests;
pub(crate) mod textures;
pub(crate) mod timing;
mod tree;
pub(crate) mod vary;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use sparkloom_core::assets::Assets;
use sparkloom_core::model::ProceduralTexture;
use sparkloom_core::param::FieldPath;
use sparkloom_core::{Effect, Images, Problem};

pub(crate) use arrange::Destination;
pub(crate) use command::Command;
use disk::Disk;
pub(crate) use disk::{DiskProblem, SaveRisk};
use history::History;
pub(crate) use identity::{PartId, PartIds};
pub(crate) use part::{Part, count_parts};
pub(crate) use set_field::SetField;
use snapshot::Snapshot;
pub(crate) use tree::{Node, Tree};

/// An open effect. It always passes [`Effect::check`]: a command that would break it is refused.
pub struct Document {
    effect: Arc<Effect>,
    /// The same effect, in the form that the history keeps.
    now: Snapshot,
    history: History,
    /// The effect as it was opened or last saved.
    base: Arc<Effect>,
    disk: Option<Disk>,
    assets: Assets,
    /// What the procedural images in `assets` were made from: the effect's textures, or drafts of them.
    generated: Vec<ProceduralTexture>,
    /// The revision at which large images were left to be loaded or made later, until they have been.
    load_request: Option<u64>,
    warnings: Vec<Problem>,
    /// About the effects that it plays. Finding them takes too long to do in each frame.
    nesting_warnings: Vec<Problem>,
    tree: Arc<Tree>,
    /// Fields that do nothing where they stand, and hold their defaults.
    idle_fields: Vec<FieldPath>,
    /// The parts that commands may not change. Locks are not saved.
    locked: BTreeSet<PartId>,
    refusal: Option<String>,
    revision: u64,
}

impl Document {
    /// An untitled document, which has nothing to lose until it is edited.
    pub(crate) fn new(effect: Effect) -> Self {
        let effect = Arc::new(effect);
        let mut document = Self {
            effect: Arc::clone(&effect),
            now: Snapshot::first(&effect),
            warnings: effect.check().unwrap_or_default(),
            history: History::default(),
            base: effect,
            disk: None,
            assets: Assets::default(),
            generated: Vec::new(),
            load_request: None,
            nesting_warnings: Vec::new(),
            tree: Arc::default(),
            idle_fields: Vec::new(),
            locked: BTreeSet::new(),
            refusal: None,
            revision: 0,
        };
        document.refresh();
        document
    }

    /// The effect as it now stands.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Its file, unless it is untitled.
    pub fn path(&self) -> Option<&Path> {
        self.disk.as_ref().map(|disk| disk.path.as_path())
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.has_edits() || matches!(self.disk_problem(), Some(DiskProblem::Deleted))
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
        self.assets.images()
    }

    /// The files that it names, whether or not they can be read.
    pub(crate) fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Goes up whenever the effect or one of its images changes.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn shared_effect(&self) -> Arc<Effect> {
        Arc::clone(&self.effect)
    }

    /// Why the last command was refused, until something else happens.
    pub(crate) fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// Gives the reason why something was not done.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
    }

    pub(crate) fn dismiss_refusal(&mut self) {
        self.refusal = None;
    }

    pub(crate) fn part_ids(&self) -> &Arc<PartIds> {
        &self.now.ids
    }

    pub(crate) fn tree(&self) -> &Arc<Tree> {
        &self.tree
    }

    pub(crate) fn is_idle(&self, field: &FieldPath) -> bool {
        self.idle_fields.contains(field)
    }

    /// Carries out a command, as an undo step of its own or as part of the open gesture.
    pub(crate) fn apply(&mut self, command: Command) {
        self.apply_to(self.effect().clone(), PartIds::clone(&self.now.ids), command);
    }

    /// Carries out a command in place of all that the open gesture has done so far.
    pub(crate) fn apply_afresh(&mut self, command: Command) {
        let start = self.history.gesture_start().unwrap_or(&self.now);
        self.apply_to(start.to_effect(), PartIds::clone(&start.ids), command);
    }

    /// Lets `change` edit a copy of the effect, and applies the copy if it differs.
    pub(crate) fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut Effect) -> R) -> R {
        let mut draft = self.effect().clone();
        let result = change(&mut draft);
        self.adopt(label, draft);
        result
    }

    /// Applies an edited copy of the effect, if it differs.
    pub(crate) fn adopt(&mut self, label: &str, draft: Effect) {
        if draft != *self.effect() {
            self.apply(Command::Replace(label.to_owned(), Box::new(draft)));
        }
    }

    /// Sets whichever field differs in an edited copy of the effect.
    pub(crate) fn set_as_in(&mut self, edited: &Effect, label: String) {
        match SetField::between(self.effect(), edited) {
            Some(setting) => self.apply(Command::Set(label, setting)),
            None => self.dismiss_refusal(),
        }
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

    /// The name of every step, earliest first, and how many of them are done. The rest have been undone.
    pub(crate) fn steps(&self) -> (Vec<&str>, usize) {
        self.history.labels()
    }

    /// Undoes or redoes until this many steps are done.
    pub(crate) fn go_to_step(&mut self, done: usize) {
        let snapshot = self.history.go_to(done, &self.now);
        self.go_to(Some(snapshot));
    }

    /// An untitled copy of it as it now stands, with no history, to compare later edits with.
    pub(crate) fn frozen_copy(&self) -> Self {
        Self {
            effect: self.shared_effect(),
            now: self.now.clone(),
            assets: self.assets.clone(),
            generated: self.generated.clone(),
            tree: Arc::clone(&self.tree),
            ..Self::new(Effect::default())
        }
    }

    /// Notes that the effect or one of its files has changed.
    fn revise(&mut self) {
        self.revision += 1;
        self.tree = Arc::new(Tree::of(&self.effect));
        let idle = self.effect.idle_settings().into_iter().filter(|idle| !idle.is_set);
        self.idle_fields = idle.map(|idle| idle.field).collect();
        let has_nested = self.effect.groups.iter().any(|group| group.effect.is_some());
        self.nesting_warnings = if has_nested { self.assets.warnings(&self.effect) } else { Vec::new() };
    }

    fn has_edits(&self) -> bool {
        !Arc::ptr_eq(&self.effect, &self.base) && self.effect != self.base
    }

    fn apply_to(&mut self, mut effect: Effect, mut ids: PartIds, command: Command) {
        let label = command.label();
        let moved = if let Command::Move(parts, _) | Command::Group(parts) = &command {
            parts.clone()
        } else {
            Vec::new()
        };
        let outcome = command.run(&mut effect, &mut ids, self.folder()).and_then(|selection| {
            let warnings = effect.check().map_err(|problem| problem.message)?;
            self.check_locks(&moved, &effect, &ids)?;
            Ok((selection, warnings))
        });
        self.refusal = outcome.as_ref().err().cloned();
        let Ok((selection, warnings)) = outcome else { return };
        if effect == *self.effect {
            return;
        }
        ids.extend_to(&effect);
        let follow = |part: &Part| ids.find(self.now.ids.id_of(*part)?);
        let followed = Some(self.selected().iter().filter_map(follow).collect::<Vec<_>>());
        let selection =
            selection.or(followed.filter(|parts| !parts.is_empty())).unwrap_or(vec![self.selection()]);
        self.history.record(label, &self.now);
        self.show(self.now.followed_by(&effect, ids, selection), effect, warnings);
    }

    fn go_to(&mut self, snapshot: Option<Snapshot>) {
        let Some(snapshot) = snapshot else { return };
        let effect = snapshot.to_effect();
        let warnings = effect.check().unwrap_or_default();
        self.show(snapshot, effect, warnings);
    }

    fn show(&mut self, snapshot: Snapshot, effect: Effect, warnings: Vec<Problem>) {
        // The atlas follows which of them are sprites. Left stale, it would be packed again for every plan.
        let has_same_textures = effect.textures == self.effect.textures
            && effect.procedural_sprites().eq(self.effect.procedural_sprites());
        self.effect = Arc::new(effect);
        self.now = snapshot;
        self.warnings = warnings;
        self.select_all(self.selected().to_vec());
        if !self.assets.is_for(&self.effect) {
            self.refresh();
        } else if has_same_textures {
            self.revise();
        } else {
            self.renew_images(&self.images().clone(), !self.is_loading());
        }
    }
}
