//! An open document and its playback: what every panel works on.

use sparkloom_core::{Camera, DrawList};

use crate::document::Document;
use crate::document::diagnose::{Finding, Observed};
use crate::preview::{Preview, Progress};

pub(crate) struct Session {
    /// Unique among all that this window has had.
    pub(crate) id: u64,
    pub(crate) document: Document,
    pub(crate) preview: Preview,
    visibility: Visibility,
}

/// For each emitter, whether any of its particles has been in view since the effect or the camera
/// last changed; `None` until it has had any.
#[derive(Default)]
struct Visibility {
    since: Option<(u64, Camera)>,
    emitters: Vec<Option<bool>>,
}

impl Session {
    pub(crate) fn new(id: u64, document: Document) -> Self {
        Self { id, document, preview: Preview::default(), visibility: Visibility::default() }
    }

    /// Why an emitter shows nothing, or less than was meant.
    pub(crate) fn finding(&self, emitter: usize) -> Option<Finding> {
        let off_screen = self.visibility.emitters.get(emitter) == Some(&Some(false));
        let player = self.preview.player();
        // What the preview alone has no room for is not the effect's fault, and the viewport tells of it.
        let dropped = if player.is_thinned(emitter) { 0 } else { player.dropped(emitter) };
        self.document.diagnose(emitter, Observed { off_screen, dropped })
    }

    /// Notes which emitters have particles that the camera sees.
    pub(crate) fn watch_for_strays(&mut self, camera: Camera, aspect: f32) {
        if self.preview.progress() != Progress::OnTime {
            return;
        }
        let since = Some((self.document.revision(), camera));
        if self.visibility.since != since {
            self.visibility =
                Visibility { since, emitters: vec![None; self.document.effect().emitters.len()] };
        }
        let mut list = DrawList::default();
        for (index, seen) in
            self.visibility.emitters.iter_mut().enumerate().filter(|(_, seen)| **seen != Some(true))
        {
            list.clear();
            self.preview.player().draw_emitters(&mut list, &|emitter| emitter == index);
            if list.bounds().is_some() {
                list.cull(&camera, aspect);
                *seen = Some(list.bounds().is_some());
            }
        }
    }
}
