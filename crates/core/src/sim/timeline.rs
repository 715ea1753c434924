//! When a scope starts and is stopped, and the cues and arrivals that come between.

use super::play::Play;
use super::scope::Scope;
use crate::plan::{Action, ScopePlan};
use crate::random::derive;
use crate::time::{Flicks, NEVER, TICK, in_ticks, seconds};
use crate::{FiredCue, limits};

/// Tells the keys of plays that arrivals start from those of emitters.
const ARRIVALS: u32 = 0x5041_5448;

/// All in the effect's time.
#[derive(Clone, Copy)]
pub(crate) struct Timeline {
    pub(crate) start: Flicks,
    /// [`NEVER`] until it is known.
    pub(crate) stop: Flicks,
    /// The source of all the scope's randomness.
    pub(super) key: u32,
    last_event: Option<Flicks>,
}

impl Timeline {
    pub(super) fn new(plan: &ScopePlan, start: Flicks, key: u32) -> Self {
        Self { start, stop: NEVER, key, last_event: plan.last_event(NEVER).map(|last| start + last) }
    }

    /// Only the first stop counts.
    pub(super) fn stop_at(&mut self, plan: &ScopePlan, time: Flicks) {
        if self.stop == NEVER {
            self.stop = time;
            self.last_event = plan.last_event(time - self.start).map(|last| self.start + last);
        }
    }

    pub(super) fn end_events(&mut self) {
        self.last_event = None;
    }

    /// Whether a cue or an arrival is still to come after this tick.
    #[inline]
    pub(super) fn has_events_after(&self, tick: i64) -> bool {
        self.last_event.is_some_and(|last| last > tick * TICK)
    }
}

/// Reports the cues that come in the scope's tick, and asks for the plays that its arrivals start.
#[inline(never)]
pub(super) fn fire_events(scope: &Scope<'_>, cues: &mut Vec<FiredCue>, plays: &mut Vec<Play>) {
    let (timeline, tick_start) = (scope.timeline(), (scope.tick - 1) * TICK);
    let trajectory = &scope.state.trajectory;
    for event in &scope.own_plan().events {
        let [before, after] = [tick_start, tick_start + TICK]
            .map(|time| event.count_by(time - timeline.start, timeline.stop - timeline.start));
        for repeats in before..after {
            let time = timeline.start + event.time(repeats);
            let moment = in_ticks(time - tick_start);
            match event.action {
                Action::Cue { index, group } if time >= 0 && cues.len() < limits::FIRED_CUES => {
                    let position =
                        trajectory.to_world(false, 0).point(scope.group_frame(group, moment).frame.origin);
                    cues.push(FiredCue {
                        index,
                        time: seconds(time),
                        position: trajectory.mirror.vector(position).into(),
                    });
                }
                Action::Arrival { group, then, source, variations }
                    if plays.len() < limits::SUB_EFFECT_PLAYS =>
                {
                    let variation = repeats as u32 % variations.unwrap_or(u32::MAX);
                    let key = derive(derive(timeline.key ^ ARRIVALS, source), variation);
                    plays.push(Play::new(scope, then, (time, key), scope.destination(group, moment)));
                }
                Action::Cue { .. } | Action::Arrival { .. } => {}
            }
        }
    }
}
