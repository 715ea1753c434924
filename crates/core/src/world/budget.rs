//! Sharing a limit on particles among instances.

use std::cmp::Reverse;

use super::handle::Slots;
use super::{Instance, InstanceId, World};
use crate::sim::{Allowance, EmitterState};
use crate::time::{Flicks, tick_showing};

/// A limit on the particles of a whole world.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Budget {
    /// The most that are alive at once, not counting patterns or those emitted by hand.
    pub particles: usize,
    /// Pairs of how full the world is and the share of births that then happen, in order of fullness.
    /// Empty, births go on in full up to the limit.
    pub easing: Vec<(f32, f32)>,
}

impl Budget {
    /// A budget that eases births to 65, 35 and 15% once the world is 20, 40 and 65% full.
    pub fn new(particles: usize) -> Self {
        Self { particles, easing: vec![(0.2, 0.65), (0.4, 0.35), (0.65, 0.15)] }
    }

    /// A budget with no easing.
    pub fn hard(particles: usize) -> Self {
        Self { particles, easing: Vec::new() }
    }

    fn ease(&self, alive: usize) -> f32 {
        let fullness = alive as f32 / self.particles.max(1) as f32;
        self.easing.iter().rfind(|step| fullness >= step.0).map_or(1.0, |step| step.1.clamp(0.0, 1.0))
    }
}

pub(super) struct Governor {
    budget: Option<Budget>,
    quality: f32,
    /// Each instance with its priority and the births that it asks for.
    queue: Vec<(Reverse<i32>, InstanceId, u64)>,
    frames: usize,
}

impl Default for Governor {
    fn default() -> Self {
        Self { budget: None, quality: 1.0, queue: Vec::new(), frames: 0 }
    }
}

impl World {
    /// Sets or lifts the limit on particles.
    ///
    /// Each update counts every instance's demand first. Higher priorities are served first and
    /// have room kept for them; equal ones get equal shares of what they ask for.
    pub fn set_budget(&mut self, budget: Option<Budget>) {
        self.governor.budget = budget;
    }

    /// Thins effects for a weak device: at quality q, from 0 to 1, a share q of births happen and lives are (1 + q) / 2 as long.
    pub fn set_quality(&mut self, quality: f32) {
        self.governor.quality = if quality >= 0.0 { quality.min(1.0) } else { 0.0 };
    }
}

impl Governor {
    /// Has `play` advance each instance by `step` under its allowance, and say how much room is then left.
    /// It is also shown the emitters of the next instance.
    pub(super) fn share_out(
        &mut self,
        instances: &mut Slots<InstanceId, Instance>,
        step: Flicks,
        mut play: impl FnMut(InstanceId, &mut Instance, Allowance, &[EmitterState]) -> usize,
    ) {
        let mut allowance =
            Allowance { births: self.quality, life: f32::midpoint(1.0, self.quality), ..Allowance::ALL };
        let Some(budget) = &self.budget else {
            // Drawing goes first to last, so each starts with what the other left in the cache.
            instances.for_each_mut(|id, instance, next| {
                play(id, instance, allowance, Instance::foresee(next, 0));
            });
            return;
        };
        let mut alive = 0;
        self.queue.clear();
        for (id, instance) in instances.iter_mut() {
            let (state, plan) = (&mut instance.player.state, &instance.player.plan.0);
            alive += state.alive();
            self.queue.push((
                Reverse(instance.priority),
                id,
                state.demand(plan, tick_showing(state.time + step)),
            ));
        }
        self.queue.sort_unstable();
        self.frames = self.frames.wrapping_add(1);
        let eased = self.quality * budget.ease(alive);
        allowance.room = budget.particles.saturating_sub(alive);
        for equals in self.queue.chunk_by_mut(|a, b| a.0 == b.0) {
            let demand: u64 = equals.iter().map(|entry| entry.2).sum();
            allowance.births = eased.min(allowance.room as f32 / demand.max(1) as f32);
            // Rounding can still leave the last in line short, so each frame starts somewhere else.
            equals.rotate_left(crate::random::derive(0, self.frames as u32) as usize % equals.len());
            let mut headroom = 0;
            for (place, &(_, id, _)) in equals.iter().enumerate() {
                let next = [1, 2, 3].map(|steps| equals.get(place + steps).map(|entry| entry.1));
                let Some((instance, next)) = instances.get_mut_with(id, next) else { continue };
                allowance.room = play(id, instance, allowance, Instance::foresee(next, 0));
                headroom += instance.player.state.headroom(&instance.player.plan.0);
            }
            // Lower priorities must not fill what these are going to need.
            allowance.room = allowance.room.saturating_sub((headroom as f32 * eased) as usize);
        }
    }
}
