//! The cues that come during a bake.

use serde::Serialize;
use sparkloom_core::{FiredCue, Plan, TICKS_PER_SECOND, limits};

use super::sequence::start_player;
use crate::Timeline;
use crate::error::Result;
use crate::progress::{Stage, Watcher, tell};

/// Fewer seconds than this are rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Serialize)]
pub(crate) struct BakedCue {
    name: String,
    /// In seconds from the first frame.
    time: f64,
    /// The frame that shows then. A cue that comes after the last frame has that one.
    frame: u32,
}

/// In order of time.
pub(super) fn find(plan: &Plan, timeline: &Timeline, watcher: &mut Watcher<'_>) -> Result<Vec<BakedCue>> {
    let (start, names) = (timeline.start, &plan.effect().cues);
    // Empty frames at the end are left out of a bake, but their cues are not.
    let last = plan.length().filter(|_| timeline.ends && plan.effect().export.frames.is_none());
    let end = last.map_or(start + timeline.seconds() - ROUNDING, |length| length + ROUNDING);
    let baked = |cue: &FiredCue| {
        let time = (cue.time - start).max(0.0);
        let frame = ((time * timeline.fps + 1e-3) as u32).min(timeline.frames - 1);
        BakedCue { name: names[cue.index].name.clone(), time: (time * 1e6).round() / 1e6, frame }
    };
    let (mut player, mut cues) = (start_player(plan), Vec::new());
    while !names.is_empty() && player.time() < end && cues.len() < limits::FIRED_CUES {
        tell(watcher, Stage::Simulating, player.time() / end)?;
        player.advance(TICKS_PER_SECOND.recip());
        cues.extend(
            player.cues().iter().filter(|cue| (start - ROUNDING..end).contains(&cue.time)).map(baked),
        );
    }
    Ok(cues)
}
