//! An open document, and how it is being looked at.

use sparkloom_core::{Camera, DrawList};

use crate::document::Document;
use crate::document::diagnose::{Finding, Observed};
use crate::export::ExportPanel;
use crate::inspector::Inspector;
use crate::preview::{Preview, Progress};
use crate::viewport::View;

pub(crate) struct Tab {
    /// Unique among all the tabs that this window has had.
    pub(crate) id: u64,
    pub(crate) document: Document,
    pub(crate) preview: Preview,
    pub(crate) view: View,
    pub(crate) inspector: Inspector,
    pub(crate) export: ExportPanel,
    pub(crate) wants_rename: bool,
    /// What an import had to say, until it is dismissed.
    pub(super) import: Option<ImportNote>,
    sightings: Sightings,
}

pub(super) struct ImportNote {
    pub(super) text: String,
    /// Whether the source left it open which way is up.
    pub(super) offers_flip: bool,
}

/// For each emitter, whether any of its particles has been in view since the effect or the camera
/// last changed; `None` until it has had any.
#[derive(Default)]
struct Sightings {
    since: Option<(u64, Camera)>,
    emitters: Vec<Option<bool>>,
}

impl Tab {
    pub(super) fn new(id: u64, document: Document) -> Self {
        Self {
            id,
            document,
            preview: Preview::default(),
            view: View::default(),
            inspector: Inspector::default(),
            export: ExportPanel::default(),
            wants_rename: false,
            import: None,
            sightings: Sightings::default(),
        }
    }

    /// Why an emitter shows nothing, or less than was meant.
    pub(crate) fn finding(&self, emitter: usize) -> Option<Finding> {
        let off_screen = self.sightings.emitters.get(emitter) == Some(&Some(false));
        self.document
            .diagnose(emitter, Observed { off_screen, dropped: self.preview.player().dropped(emitter) })
    }

    /// Notes which emitters have particles that the camera sees.
    pub(crate) fn watch_for_strays(&mut self, camera: Camera, aspect: f32) {
        if self.preview.progress() != Progress::OnTime {
            return;
        }
        let since = Some((self.document.revision(), camera));
        if self.sightings.since != since {
            self.sightings = Sightings { since, emitters: vec![None; self.document.effect().emitters.len()] };
        }
        let mut list = DrawList::default();
        for (index, seen) in
            self.sightings.emitters.iter_mut().enumerate().filter(|(_, seen)| **seen != Some(true))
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
