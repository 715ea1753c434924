//! What the export would give, worked out again in the background after each change.

use std::time::Duration;

use egui::Context;
use sparkloom_export::{ExportError, Measures, Preview, Progress, Report, Target};

use super::outputs::ShownExport;
use crate::document::Document;
use crate::screen::Screen;
use crate::task::{Task, spare_gpu};

/// How long the effect must have been left alone before it is baked again, in seconds.
const DEBOUNCE_SECONDS: f64 = 0.15;

/// A document's revision, and a target with the index of the saved export that it is for.
type Subject = (u64, (Target, Option<usize>));

#[derive(Default)]
pub(super) struct ExportPreview {
    /// The last that was finished. It stays on show while the next is made.
    latest: Option<(Subject, Result<Preview, ExportError>)>,
    /// What is wanted now, and since when.
    wanted: Option<(Subject, f64)>,
    task: Option<Task<Preview>>,
    /// What the task is about.
    started: Option<Subject>,
    /// Goes up with each new result.
    pub(super) serial: u64,
}

impl ExportPreview {
    /// Takes in finished work, and starts more if the result is out of date.
    pub(super) fn update(
        &mut self,
        ctx: &Context,
        document: &Document,
        shown: ShownExport,
        screen: Option<&Screen>,
    ) {
        let target = shown.target(document.effect());
        let (subject, now) =
            ((document.revision(), (target, shown.index(document.effect()))), ctx.input(|input| input.time));
        if self.wanted.is_none_or(|(wanted, _)| wanted != subject) {
            self.wanted = Some((subject, now));
            self.stop();
        }
        match Task::collect(&mut self.task, ctx).zip(self.started) {
            None | Some((Err(ExportError::Cancelled), _)) => {}
            Some((outcome, started)) => {
                (self.latest, self.serial) = (Some((started, outcome)), self.serial + 1);
            }
        }
        let Some(screen) = screen.filter(|_| self.task.is_none() && !self.is_current()) else { return };
        if self.wanted.is_some_and(|(_, since)| now >= since + DEBOUNCE_SECONDS) && !document.is_loading() {
            let (gpu, effect, images) =
                (screen.gpu.clone(), shown.effect(document), document.images().clone());
            self.task = Some(Task::start(move |watcher| {
                Preview::new(&spare_gpu(gpu), &effect, &images, target, watcher)
            }));
            self.started = Some(subject);
        }
        ctx.request_repaint_after(Duration::from_secs_f64(DEBOUNCE_SECONDS / 3.0));
    }

    /// Gives up the work in hand, which no one is waiting for.
    pub(super) fn stop(&self) {
        self.task.iter().for_each(Task::cancel);
    }

    pub(super) fn is_current(&self) -> bool {
        self.latest.as_ref().map(|(subject, _)| subject) == self.wanted.as_ref().map(|(subject, _)| subject)
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.task.as_ref()?.progress()
    }

    /// The latest outcome for the target that is wanted, though the effect may have changed since.
    pub(super) fn outcome(&self) -> Option<&Result<Preview, ExportError>> {
        let ((_, target), outcome) = self.latest.as_ref()?;
        self.wanted.is_some_and(|((_, wanted), _)| wanted == *target).then_some(outcome)
    }

    pub(super) fn preview(&self) -> Option<&Preview> {
        self.outcome()?.as_ref().ok()
    }

    pub(super) fn report(&self) -> Option<&Report> {
        Some(&self.preview()?.report)
    }

    pub(super) fn measures(&self) -> Option<&Measures> {
        self.report()?.bakes.first()
    }
}
