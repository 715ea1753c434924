//! How far back an effect's past can matter.

use super::{EmitterPlan, ScopePlan};
use crate::time::{Flicks, TICK, flicks};

/// How long ago a spawn can be and still affect what is seen; `None` if there is no such limit.
pub(super) fn lookback(emitters: &[EmitterPlan], root: &ScopePlan, longest_chain: f64) -> Option<Flicks> {
    let remembers = |emitter: &EmitterPlan| {
        // Each particle of a tiled ribbon measures its distance from the one before.
        let is_chained = emitter.look.ribbon.as_ref().is_some_and(|ribbon| ribbon.tiles_per_length.is_some());
        let waits = emitter.life_hold.is_some() || emitter.pattern.is_some();
        emitter.is_capped || emitter.is_mutual() || waits || is_chained
    };
    // What an arrival plays descends from no particle, so no chain of lives bounds it.
    let forgets = !root.has_arrivals() && !emitters.iter().any(remembers);
    forgets.then(|| flicks(longest_chain) + 2 * TICK)
}
