//! The coordinates that handles are in.

use glam::{DAffine3, DVec3};
use sparkloom_core::model::{Group, InputKind};
use sparkloom_core::{Effect, Images};

use super::gizmo::{Gizmo, point};
use crate::document::Part;
use crate::preview::Preview;

/// Where groups and point inputs are at the playhead.
pub(super) struct Frames<'a> {
    pub(super) effect: &'a Effect,
    pub(super) images: &'a Images,
    pub(super) preview: &'a Preview,
    /// In the effect's coordinates.
    pub(super) root: Gizmo<'a>,
}

impl Frames<'_> {
    /// From the coordinates that a part's position is in to the effect's.
    pub(super) fn around(&self, part: Part) -> DAffine3 {
        match part {
            Part::Group(index) => self.preview.frame_around(&self.effect.groups[index].name),
            _ => self.preview.group_frame(part.group(self.effect)),
        }
    }

    /// The point input of this name, in a gizmo's coordinates.
    pub(super) fn target(&self, name: Option<&str>, gizmo: Gizmo<'_>) -> Option<DVec3> {
        let InputKind::Point(input) = &self.effect.inputs[self.effect.input_index(name?)?].kind else {
            return None;
        };
        Some(gizmo.seen_from(
            &self.root.within(self.preview.group_frame(input.group.as_deref())),
            point(input.value),
        ))
    }

    /// Whether the coordinates that a part's handles are in can move.
    pub(super) fn is_moving(&self, part: Part) -> bool {
        let (group, own) = (part.group(self.effect), usize::from(matches!(part, Part::Group(_))));
        self.effect.sub_effect_around(group).is_some()
            || self.effect.groups_from(group).skip(own).any(Group::moves)
    }
}
