//! Carrying the open work from a window whose GPU has failed to a new one.

use std::cell::RefCell;
use std::rc::Rc;

use sparkloom_render::RenderError;

use super::background::Background;
use super::{Editor, Settings, Tab};
use crate::document::Document;

/// Where a window that can no longer be drawn leaves its work, and where the next one looks for it.
#[derive(Clone, Default)]
pub struct Rescue(Rc<RefCell<Option<Work>>>);

struct Work {
    cause: RenderError,
    /// Each with its tab's number, which its autosave goes by.
    documents: Vec<(u64, Document)>,
    active: usize,
    settings: Settings,
    background: Background,
}

impl Rescue {
    /// Why the last window failed, while its work waits here.
    pub fn cause(&self) -> Option<RenderError> {
        self.0.borrow().as_ref().map(|work| work.cause.clone())
    }

    /// Whether all that waits here is also on disk, in its own file or as an autosave.
    pub(crate) fn is_on_disk(&self) -> bool {
        self.0.borrow().as_ref().is_none_or(|work| work.background.autosave_failure.is_none())
    }
}

impl Editor {
    /// Why nothing more can be drawn in this window, once that is so.
    pub(super) fn gpu_failure(&self) -> Option<RenderError> {
        self.screen.as_ref()?.gpu.failure()
    }

    /// Takes up the work of a window that failed, if there was one.
    pub(super) fn take_over(&mut self) {
        let Some(work) = self.rescue.0.take() else { return };
        self.tabs =
            work.documents.into_iter().map(|(id, document)| Tab::new(id, document, &work.settings)).collect();
        self.tabs_opened = self.tabs.iter().map(|tab| tab.session.id).max().unwrap_or(0);
        // Come back paused and on the CPU, since too much work is the usual reason that a driver is reset.
        self.tabs.iter_mut().for_each(|tab| tab.session.preview.playing = false);
        self.settings = work.settings;
        self.settings.on_gpu = false;
        (self.active, self.background) = (work.active, work.background);
        self.complain(
            "The window had to be opened again",
            format!(
                "{}\n\nYour effects and their undo steps are as you left them. Playback is paused, and any \
                 export that was under way has stopped.",
                crate::widgets::sentence(&work.cause.to_string())
            ),
        );
    }
}

impl Drop for Editor {
    /// A failure can close the window or end in a panic, and this is the one place that both reach.
    fn drop(&mut self) {
        let cause = self.gpu_failure();
        if cause.is_some() || std::thread::panicking() {
            self.autosave_now();
        }
        let Some(cause) = cause else { return };
        self.rescue.0.replace(Some(Work {
            cause,
            documents: self.tabs.drain(..).map(|tab| (tab.session.id, tab.session.document)).collect(),
            active: self.active,
            settings: std::mem::take(&mut self.settings),
            background: std::mem::take(&mut self.background),
        }));
    }
}
