//! Where each group stands at the playhead, and what its clock reads.
//!
//! A sub-effect may play many times. Its first play is the one that is edited.

use glam::{DAffine3, Mat4};
use sparkloom_core::{Effect, PlayInfo};

use super::Preview;

impl Preview {
    /// From a group's coordinates to the effect's.
    pub(crate) fn group_frame(&self, group: Option<&str>) -> DAffine3 {
        let effect = self.plan.effect();
        let index = group.and_then(|name| effect.group_index(name));
        let plays: Vec<_> =
            effect.groups_from(group).filter_map(|group| self.edited_play(&group.name)).collect();
        DAffine3::from_mat4(
            Mat4::from_cols_array(&self.plan.group_frame(index, self.time, &plays)).as_dmat4(),
        )
    }

    /// The same, for the coordinates that a group's own position is in.
    pub(crate) fn frame_around(&self, group: &str) -> DAffine3 {
        let effect = self.plan.effect();
        match self.edited_play(group) {
            Some(play) => DAffine3::from_mat4(Mat4::from_cols_array(&play.frame()).as_dmat4()),
            None if effect.is_sub_effect(group) => DAffine3::IDENTITY,
            None => {
                self.group_frame(effect.groups_from(Some(group)).nth(1).map(|parent| parent.name.as_str()))
            }
        }
    }

    /// When the clock of a part in this group starts: at 0, or with the first play of its sub-effect.
    pub(crate) fn clock_start(&self, effect: &Effect, group: Option<&str>) -> f64 {
        self.plays_around(effect, group).next().map_or(0.0, |play| play.start)
    }

    /// The plays of the sub-effect that a part in this group is in, if it is in one.
    pub(crate) fn plays_around<'a>(
        &'a self,
        effect: &'a Effect,
        group: Option<&str>,
    ) -> impl Iterator<Item = &'a PlayInfo> + use<'a> {
        effect
            .sub_effect_around(group)
            .into_iter()
            .flat_map(|index| self.survey.plays_of(&effect.groups[index].name))
    }

    /// Where it is now if it is under way, and otherwise where it began.
    fn edited_play(&self, group: &str) -> Option<PlayInfo> {
        let mut first = *self.survey.plays_of(group).next()?;
        // The survey may be of the effect before its latest edit.
        first.group = self.plan.effect().group_index(group)?;
        Some(
            self.player()
                .plays()
                .find(|live| (live.group, live.start) == (first.group, first.start))
                .unwrap_or(first),
        )
    }
}
