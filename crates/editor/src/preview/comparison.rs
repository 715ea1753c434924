//! Before and after: an earlier state of a document, which plays in step with the present one.

use std::path::PathBuf;

use sparkloom_core::Effect;

use super::Preview;
use crate::document::{Document, paths};

pub(crate) struct Comparison {
    document: Document,
    /// The folder that its paths are relative to.
    folder: PathBuf,
    preview: Preview,
    /// While it is shown, the revision of the present document. An edit brings the present back into view.
    shown_at: Option<u64>,
}

impl Comparison {
    pub(crate) fn new(present: &Document) -> Self {
        // The viewport tells pictures apart by their serials, and must not take this one's for an earlier snapshot's.
        let preview = Preview { playing: false, serial: present.revision() << 32, ..Preview::default() };
        Self { document: present.frozen_copy(), folder: present.folder().to_owned(), preview, shown_at: None }
    }

    pub(crate) fn is_shown(&self, present: &Document) -> bool {
        self.shown_at == Some(present.revision())
    }

    pub(crate) fn flip(&mut self, present: &Document) {
        self.shown_at = (!self.is_shown(present)).then(|| present.revision());
    }

    /// The earlier effect, with its paths as the present document would write them.
    pub(crate) fn effect_for(&self, present: &Document) -> Effect {
        let mut effect = self.document.effect().clone();
        paths::rebase(&mut effect, &self.folder, present.folder());
        effect
    }

    /// Brings it to the same frame as the present preview, with the same mutes, inputs, place and stop.
    pub(crate) fn follow(&mut self, present: &Preview) -> &mut Preview {
        let own = &mut self.preview;
        own.set_limit(present.limit);
        own.mute_solo.muted.clone_from(&present.mute_solo.muted);
        own.mute_solo.soloed.clone_from(&present.mute_solo.soloed);
        for input in &self.document.effect().inputs {
            if let Some(value) =
                present.input(&input.name).filter(|value| own.input(&input.name) != Some(*value))
            {
                own.set_input(input, value);
            }
        }
        own.move_to(present.position);
        if own.stopped_at.is_some() && own.stopped_at != present.stopped_at {
            own.replay();
            own.seek(present.time);
        }
        // It goes first to where the present was stopped, to be stopped there too.
        let stop = present.stopped_at.filter(|_| own.stopped_at.is_none());
        let time = stop.unwrap_or(present.time);
        if own.time != time {
            own.seek(time);
        }
        own.update(&self.document, 0.0);
        if stop.is_some() && !own.is_changing(&self.document) {
            own.stop();
            own.playing = false;
            own.seek(present.time);
        }
        own
    }

    /// The snapshot and its playback.
    pub(crate) fn playing(&self) -> (&Document, &Preview) {
        (&self.document, &self.preview)
    }

    /// Whether it has yet to reach that frame.
    pub(crate) fn is_busy(&self) -> bool {
        self.preview.is_changing(&self.document)
    }
}
