//! Undo and redo, as a stack of snapshots.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::snapshot::Snapshot;

/// The most steps that are kept.
const DEPTH: usize = 10_000;

/// A command's name, and the state on its far side.
struct Step {
    label: String,
    snapshot: Snapshot,
}

#[derive(Default)]
pub(super) struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The step that an open gesture will become; unlabelled until it changes something.
    gesture: Option<Step>,
}

impl History {
    /// Notes that a command is about to leave the state `before`.
    pub(super) fn record(&mut self, label: String, before: &Snapshot) {
        match &mut self.gesture {
            Some(step) if step.label.is_empty() => *step = Step { label, snapshot: before.clone() },
            Some(_) => {}
            None => self.push(Step { label, snapshot: before.clone() }),
        }
    }

    pub(super) fn begin_gesture(&mut self, now: &Snapshot) {
        self.gesture.get_or_insert_with(|| Step { label: String::new(), snapshot: now.clone() });
    }

    pub(super) fn gesture_start(&self) -> Option<&Snapshot> {
        self.gesture.as_ref().map(|step| &step.snapshot)
    }

    pub(super) fn end_gesture(&mut self, now: &Snapshot) {
        if let Some(step) = self.gesture.take().filter(|step| !step.snapshot.has_same_effect(now)) {
            self.push(step);
        }
    }

    pub(super) fn cancel_gesture(&mut self) -> Option<Snapshot> {
        self.gesture.take().map(|step| step.snapshot)
    }

    pub(super) fn undo(&mut self, now: &Snapshot) -> Option<Snapshot> {
        self.end_gesture(now);
        let Step { label, snapshot } = self.past.pop_back()?;
        self.future.push(Step { label, snapshot: now.clone() });
        Some(snapshot)
    }

    pub(super) fn redo(&mut self, now: &Snapshot) -> Option<Snapshot> {
        self.end_gesture(now);
        let Step { label, snapshot } = self.future.pop()?;
        self.past.push_back(Step { label, snapshot: now.clone() });
        Some(snapshot)
    }

    /// Undoes or redoes until this many steps are done, and gives the state there.
    pub(super) fn go_to(&mut self, done: usize, now: &Snapshot) -> Snapshot {
        self.end_gesture(now);
        let mut now = now.clone();
        while let Some(next) = match self.past.len().cmp(&done) {
            Ordering::Less => self.redo(&now),
            Ordering::Equal => None,
            Ordering::Greater => self.undo(&now),
        } {
            now = next;
        }
        now
    }

    /// The name of every step, earliest first, and how many of them are done.
    pub(super) fn labels(&self) -> (Vec<&str>, usize) {
        let steps = self.past.iter().chain(self.future.iter().rev());
        (steps.map(|step| step.label.as_str()).collect(), self.past.len())
    }

    pub(super) fn undo_label(&self) -> Option<&str> {
        self.past.back().map(|step| step.label.as_str())
    }

    pub(super) fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| step.label.as_str())
    }

    /// Every state that undo or redo could bring back.
    pub(super) fn snapshots_mut(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        let steps = self.past.iter_mut().chain(&mut self.future).chain(&mut self.gesture);
        steps.map(|step| &mut step.snapshot)
    }

    fn push(&mut self, step: Step) {
        self.future.clear();
        if self.past.len() == DEPTH {
            self.past.pop_front();
        }
        self.past.push_back(step);
    }
}
