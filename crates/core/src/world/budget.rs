//! Sharing a limit on particles among instances.

use std::cmp::Reverse;

use super::{PlayingEffect, World};
use crate::InstanceId;
use crate::handle::Slots;
use crate::sim::{EmitterState, SpawnBudget};
use crate::time::tick_showing;

/// A limit on the particles of a whole world.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Budget {
    /// The most particles that can be alive at once, not counting patterns or particles emitted by hand.
    pub particles: usize,
    /// Pairs of how full the world is and the fraction of new particles that then spawn, in order of fullness. With an
    /// empty list, particles spawn at the full rate up to the limit.
    pub easing: Vec<(f32, f32)>,
}

impl Budget {
    /// A budget that reduces spawning to 65, 35 and 15% once the world is 20, 40 and 65% full.
    pub fn new(particles: usize) -> Self {
        Self { particles, easing: vec![(0.2, 0.65), (0.4, 0.35), (0.65, 0.15)] }
    }

    /// A budget under which particles spawn at the full rate up to the limit.
    pub fn hard(particles: usize) -> Self {
        Self { particles, easing: Vec::new() }
    }

    fn ease(&self, alive: usize) -> f32 {
        let fullness = alive as f32 / self.particles.max(1) as f32;
        self.easing.iter().rfind(|step| fullness >= step.0).map_or(1.0, |step| step.1.clamp(0.0, 1.0))
    }
}

pub(super) struct BudgetScheduler {
    budget: Option<Budget>,
    quality: f32,
    queue: Vec<Demand>,
    frames: usize,
}

/// What one instance asks for in a frame. These sort with the highest priority first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Demand {
    priority: Reverse<i32>,
    /// Keeps the order within a priority.
    place: usize,
    instance: InstanceId,
    spawns: u64,
}

impl Default for BudgetScheduler {
    fn default() -> Self {
        Self { budget: None, quality: 1.0, queue: Vec::new(), frames: 0 }
    }
}

impl World {
    /// Sets or removes the limit on particles.
    ///
    /// Each update counts every instance's demand first. Higher priorities are served first and
    /// have room kept for them; equal ones get equal shares of what they ask for.
    pub fn set_budget(&mut self, budget: Option<Budget>) {
        self.scheduler.budget = budget;
    }

    /// Thins effects for a weak device: at quality q, from 0 to 1, a fraction q of the particles spawn, and lifetimes
    /// are multiplied by (1 + q) / 2.
    pub fn set_quality(&mut self, quality: f32) {
        self.scheduler.quality = if quality >= 0.0 { quality.min(1.0) } else { 0.0 };
    }
}

impl BudgetScheduler {
    /// Has `play` advance each instance by `seconds` under its allowance, and say how much room is then left.
    /// It is also shown the emitters of the next instance.
    ///
    /// `by_effect` has every instance, with those of each effect together. The processor foresees an instance's
    /// branches best after another of its kind.
    pub(super) fn distribute(
        &mut self,
        instances: &mut Slots<InstanceId, PlayingEffect>,
        by_effect: impl Iterator<Item = InstanceId>,
        seconds: f64,
        mut play: impl FnMut(InstanceId, &mut PlayingEffect, SpawnBudget, &[EmitterState]) -> usize,
    ) {
        let mut spawn_budget = SpawnBudget {
            share: self.quality,
            life: f32::midpoint(1.0, self.quality),
            ..SpawnBudget::UNLIMITED
        };
        let Some(budget) = &self.budget else {
            // Instances are played from last to first. Drawing runs the other way, so each pass begins
            // with instances that are still in the cache.
            instances.for_each_mut(|id, instance, next| {
                play(id, instance, spawn_budget, PlayingEffect::prefetch_next(next));
            });
            return;
        };
        let mut alive = 0;
        self.queue.clear();
        for id in by_effect {
            let Some(instance) = instances.get_mut(id) else { continue };
            let last_tick = tick_showing(instance.player.time_after(seconds));
            let (state, plan) = (&mut instance.player.state, &instance.player.plan.0);
            alive += state.alive();
            let spawns = state.demand(plan, last_tick);
            self.queue.push(Demand {
                priority: Reverse(instance.priority),
                place: self.queue.len(),
                instance: id,
                spawns,
            });
        }
        self.queue.sort_unstable();
        self.frames = self.frames.wrapping_add(1);
        let eased = self.quality * budget.ease(alive);
        spawn_budget.room = budget.particles.saturating_sub(alive);
        let lowest = self.queue.last().map(|entry| entry.priority);
        for equals in self.queue.chunk_by_mut(|a, b| a.priority == b.priority) {
            let demand: u64 = equals.iter().map(|entry| entry.spawns).sum();
            spawn_budget.share = eased.min(spawn_budget.room as f32 / demand.max(1) as f32);
            // Rounding can still leave the last in line short, so each frame starts somewhere else.
            equals.rotate_left(crate::random::derive(0, self.frames as u32) as usize % equals.len());
            let (mut headroom, is_lowest) = (0, Some(equals[0].priority) == lowest);
            for (place, &Demand { instance: id, .. }) in equals.iter().enumerate() {
                // Counting their demand has brought the instances into the cache, but not their particles.
                let next = equals.get(place + 1).map(|entry| entry.instance);
                let Some((instance, next)) = instances.get_mut_with(id, next) else { continue };
                spawn_budget.room =
                    play(id, instance, spawn_budget, next.map_or(&[], |next| &next.player.state.emitters));
                if !is_lowest {
                    headroom += instance.player.state.headroom(&instance.player.plan.0);
                }
            }
            // Lower priorities must not fill what these are going to need.
            spawn_budget.room = spawn_budget.room.saturating_sub((headroom as f32 * eased) as usize);
        }
    }
}
