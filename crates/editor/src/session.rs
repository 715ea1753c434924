//! An open document and its playback: what every panel works on.

use std::collections::BTreeSet;

use sparkloom_core::{Camera, DrawList, Effect};

use crate::document::diagnose::{Finding, Observed};
use crate::document::keyframes::PosedFields;
use crate::document::{Document, Node, Part, PartId};
use crate::preview::{Comparison, Preview, Progress};
use crate::widgets::sentence;

pub(crate) struct Session {
    /// Unique among all that this window has had.
    pub(crate) id: u64,
    pub(crate) document: Document,
    pub(crate) preview: Preview,
    /// The rows of the tree that hide what is under them.
    pub(crate) folded: BTreeSet<PartId>,
    pub(crate) comparison: Option<Comparison>,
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
        Self {
            id,
            document,
            preview: Preview::default(),
            folded: BTreeSet::new(),
            comparison: None,
            visibility: Visibility::default(),
        }
    }

    /// The nodes of the tree that are under no folded one.
    pub(crate) fn unfolded_nodes(&self) -> Vec<Node> {
        let (nodes, mut shown, mut next) = (self.document.tree().nodes(), Vec::new(), 0);
        while let Some(node) = nodes.get(next) {
            shown.push(*node);
            next += 1 + if self.is_folded(node.part) { node.descendants } else { 0 };
        }
        shown
    }

    pub(crate) fn is_folded(&self, part: Part) -> bool {
        self.document.part_ids().id_of(part).is_some_and(|id| self.folded.contains(&id))
    }

    /// Selects a part, and unfolds whatever hides it.
    pub(crate) fn reveal(&mut self, part: Part) {
        for id in
            self.document.tree().ancestors(part).filter_map(|outer| self.document.part_ids().id_of(outer))
        {
            self.folded.remove(&id);
        }
        self.document.select(part);
    }

    /// What the clock of a part's keys reads at the playhead, in seconds.
    pub(crate) fn seconds_of(&self, part: Part) -> f64 {
        let effect = self.document.effect();
        self.preview.time() - self.preview.clock_start(effect, part.group(effect))
    }

    /// A copy of the effect to edit, in which each field with keys has its value at the playhead.
    pub(crate) fn posed_draft(&self) -> (Effect, PosedFields) {
        let mut draft = self.document.effect().clone();
        let posed = PosedFields::new(&mut draft, |part| self.seconds_of(part));
        (draft, posed)
    }

    /// Why a part shows nothing, or less than was meant.
    pub(crate) fn finding(&self, part: Part) -> Option<Finding> {
        if let Some(problem) =
            self.preview.refusal.as_ref().filter(|problem| Part::holding(&problem.field).0 == part)
        {
            return Some(Finding { message: sentence(&problem.message), field: problem.field.clone() });
        }
        match part {
            _ if !part.is_enabled(self.document.effect()) => None,
            Part::Effect | Part::Texture(_) => None,
            Part::Emitter(index) => self.emitter_finding(index),
            Part::Group(_) | Part::Force(_) | Part::Collider(_) => self.document.diagnose_part(part),
        }
    }

    fn emitter_finding(&self, emitter: usize) -> Option<Finding> {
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
