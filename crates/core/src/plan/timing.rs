//! How long an effect lasts.

use super::EmitterPlan;
use crate::time::{Flicks, TICK, TICKS_PER_SECOND, flicks, seconds};

pub(super) struct Timing {
    pub(super) length: Option<f64>,
    pub(super) warm_up: f64,
    pub(super) longest_chain: f64,
    /// How far back the past can matter; `None` if there is no end to that.
    pub(super) lookback: Option<Flicks>,
}

impl Timing {
    pub(super) fn new(emitters: &[EmitterPlan], parents_first: &[usize]) -> Self {
        let mut chains = vec![0.0; emitters.len()];
        for &index in parents_first.iter().rev() {
            let emitter = &emitters[index];
            let descendants =
                emitter.sub_emitters.iter().map(|link| chains[link.emitter]).fold(0.0, f64::max);
            let draining =
                emitter.look.drain_ticks().map_or(0.0, |ticks| f64::from(ticks) / TICKS_PER_SECOND);
            chains[index] = emitter.longest_life + descendants.max(draining);
        }
        let mut timing = Self { length: Some(0.0), warm_up: 0.0, longest_chain: 0.0, lookback: None };
        for (emitter, chain) in emitters.iter().zip(chains).filter(|(emitter, _)| emitter.schedule.emits()) {
            let schedule = &emitter.schedule;
            let end = schedule.last_birth().map(|last| seconds(schedule.start + last) + chain);
            let intro = schedule.repeat.as_ref().map_or(0, |repeat| repeat.start);
            timing.length = timing.length.zip(end).map(|(a, b)| a.max(b));
            timing.warm_up = timing.warm_up.max(end.unwrap_or(seconds(schedule.start + intro) + chain));
            timing.longest_chain = timing.longest_chain.max(chain);
        }
        let holds = emitters.iter().any(|emitter| emitter.life_hold.is_some());
        timing.length.take_if(|_| holds);
        let remembers = |emitter: &EmitterPlan| {
            // Each particle of a tiled ribbon measures its distance from the one before.
            let is_chained =
                emitter.look.ribbon.as_ref().is_some_and(|ribbon| ribbon.tiles_per_length.is_some());
            emitter.is_capped || emitter.is_mutual() || emitter.pattern.is_some() || is_chained
        };
        let forgets = !holds && !emitters.iter().any(remembers);
        Self { lookback: forgets.then(|| flicks(timing.longest_chain) + 2 * TICK), ..timing }
    }
}
