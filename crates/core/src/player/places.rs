//! Where groups stand and when sub-effects play, for an editor's handles and timeline.

use glam::Mat4;

use crate::math::Similarity;
use crate::sim::Scope;
use crate::time::{NEVER, flicks, seconds};
use crate::transform::InputValue;
use crate::{Plan, Player};

/// One play of a sub-effect.
#[derive(Debug, Clone, Copy)]
pub struct PlayInfo {
    /// The index of its group.
    pub group: usize,
    /// In the effect's seconds.
    pub start: f64,
    /// When it was stopped, if it has been.
    pub stop: Option<f64>,
    frame: Similarity,
}

impl PlayInfo {
    /// From its coordinates to the effect's, as the columns of a matrix.
    pub fn frame(&self) -> [f32; 16] {
        columns(self.frame)
    }
}

fn columns(Similarity { frame, scale }: Similarity) -> [f32; 16] {
    (Mat4::from_translation(frame.origin) * Mat4::from_mat3(frame.basis * scale)).to_cols_array()
}

impl Player {
    /// The plays that are under way, each sub-effect's oldest first.
    #[doc(hidden)]
    pub fn plays(&self) -> impl Iterator<Item = PlayInfo> {
        let root = Scope::shown(&self.plan.0, &self.state);
        self.state.sub_effects.iter().flat_map(|own| &own.plays).map(move |state| {
            let (scope, timeline) = (root.with_play(&state.play), &state.play.timeline);
            PlayInfo {
                group: self.plan.0.sub_effects[state.play.sub_effect].group,
                start: seconds(timeline.start),
                stop: (timeline.stop != NEVER).then(|| seconds(timeline.stop)),
                frame: scope.frame(scope.now()).relative_to(&root.frame(root.now())),
            }
        })
    }
}

impl Plan {
    /// From a group's coordinates to the effect's at a time, with point inputs as the file has them. The columns
    /// of a matrix. A sub-effect is placed by the first of `plays` that is its own, or else at the origin and time 0.
    #[doc(hidden)]
    pub fn group_frame(&self, group: Option<usize>, time: f64, plays: &[PlayInfo]) -> [f32; 16] {
        columns(self.similarity(group, time, plays))
    }

    fn similarity(&self, group: Option<usize>, time: f64, plays: &[PlayInfo]) -> Similarity {
        let Some(group) = group.map(|index| &self.0.groups[index]) else { return Similarity::IDENTITY };
        let own_group = group.scope.map(|index| self.0.sub_effects[index].group);
        let play = plays.iter().find(|play| Some(play.group) == own_group);
        let outer = match (group.parent, play) {
            (None, Some(play)) => play.frame,
            (parent, _) => self.similarity(parent, time, plays),
        };
        let target = group.target.and_then(|input| {
            let InputValue::Point(point) = self.0.input_values[input] else { return None };
            Some(outer.inverse_point(self.similarity(self.0.input_groups[input], time, plays).point(point)))
        });
        (outer * group.at(flicks(time - play.map_or(0.0, |play| play.start)), target)).bounded()
    }
}
