//! Why an emitter or a group shows nothing, or less than was meant.

use sparkloom_core::assets::DependencyKind;
use sparkloom_core::model::{Emitter, Track};
use sparkloom_core::param::{FieldPath, Record};
use sparkloom_core::plural::counted;
use sparkloom_core::{Effect, Problem};

use super::{Document, Part};
use crate::widgets::sentence;

/// A reason, and the field to change.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Finding {
    pub(crate) message: String,
    pub(crate) field: FieldPath,
}

/// What only playing an emitter can tell.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Observed {
    /// It has particles, and none is in view.
    pub(crate) off_screen: bool,
    /// Births that found no room.
    pub(crate) dropped: u64,
}

impl Document {
    fn missing_file(&self, part: &dyn Record, root: &FieldPath) -> Option<Finding> {
        let mut finding = None;
        self.assets.for_each_missing(part, |field, dependency, cause| {
            let what = match dependency.kind {
                DependencyKind::Image => "Its texture is missing",
                DependencyKind::Model => "Its model cannot be used",
                DependencyKind::Effect => "Its effect cannot be played",
            };
            let message = format!("{what}. {}: {}.", dependency.path, cause.message);
            finding.get_or_insert(Finding { message, field: root.concat(field) });
        });
        finding
    }

    /// The most pressing thing that is wrong with a group, a force or a collider.
    pub(crate) fn diagnose_part(&self, part: Part) -> Option<Finding> {
        let root = part.path();
        self.missing_file(part.record(self.effect()), &root)
            .or_else(|| first_note(&self.warnings, &root))
            .or_else(|| first_note(&self.nesting_warnings, &root))
    }

    /// The most pressing thing that is wrong with an emitter.
    pub(crate) fn diagnose(&self, index: usize, observed: Observed) -> Option<Finding> {
        let emitter = self.effect().emitters.get(index)?;
        let root = Part::Emitter(index).path();
        let finding = |message: &str, keys: &[&str]| Finding {
            message: message.to_owned(),
            field: keys.iter().fold(root.clone(), |path, key| path.join(*key)),
        };
        if let Some(missing) = self.missing_file(emitter, &root) {
            return Some(missing);
        }
        if let Some(misplaced) = self.assets.misplaced_rect(&emitter.look).filter(|_| !self.is_loading()) {
            return Some(finding(&sentence(&misplaced), &["look", "rect"]));
        }
        if is_idle(self.effect(), emitter) {
            return Some(if emitter.emission.bursts.is_empty() {
                finding("Nothing spawns: its rate is 0, and it has no bursts.", &["emission", "rate"])
            } else {
                finding("Nothing spawns: every burst has a count or a chance of 0.", &["emission", "bursts"])
            });
        }
        let is_nil = |track: &Track| track.bounds().max() <= 0.0;
        let is_light = emitter.look.blend.is_light();
        let dropped =
            format!("It reached its capacity: {} could not spawn.", counted(observed.dropped, "particle"));
        let reasons: [(bool, &str, &[&str]); 8] = [
            (is_nil(&emitter.alpha), "Nothing shows: its alpha is 0.", &["alpha"]),
            (is_nil(&emitter.size), "Nothing shows: its size is 0.", &["size"]),
            (emitter.height.as_ref().is_some_and(is_nil), "Nothing shows: its height is 0.", &["height"]),
            (is_light && emitter.color.is_black(), "Nothing shows: black adds no light.", &["color"]),
            (is_light && is_nil(&emitter.intensity), "Nothing shows: its intensity is 0.", &["intensity"]),
            (
                emitter.look.erosion.bounds().min() >= 1.0,
                "Nothing shows: it is fully eroded.",
                &["look", "erosion"],
            ),
            (
                observed.off_screen,
                "Its particles are all off screen. Press F to fit the view.",
                &["position"],
            ),
            (observed.dropped > 0, &dropped, &["capacity"]),
        ];
        let reason = reasons.iter().find(|reason| reason.0).map(|(_, message, keys)| finding(message, keys));
        reason.or_else(|| first_note(&self.warnings, &root))
    }
}

/// The first of the warnings that is about the part at `root`.
fn first_note(warnings: &[Problem], root: &FieldPath) -> Option<Finding> {
    let warning = warnings.iter().find(|warning| warning.field.steps().starts_with(root.steps()))?;
    let stop = if warning.message.ends_with('?') { "" } else { "." };
    Some(Finding { message: format!("Note: {}{stop}", warning.message), field: warning.field.clone() })
}

/// Whether nothing is ever born in an emitter: it has no births of its own, and no parent.
pub(crate) fn is_idle(effect: &Effect, emitter: &Emitter) -> bool {
    !emitter.spawns_by_itself() && !effect.is_sub_emitter(&emitter.name)
}
