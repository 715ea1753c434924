//! Everything that changes as an effect plays. A copy of it is a checkpoint.

use super::clock::{Clock, Drive, Run};
use super::crowd::Memory;
use super::nursery::Inbox;
use super::path::Path;
use super::pool::{Column, Pool, TILE};
use super::{Factors, Setting};
use crate::model::Trigger;
use crate::offload::Log;
use crate::plan::{Compiled, EmitterPlan, ForcePlan};
use crate::random::derive;
use crate::time::Flicks;

/// Pools up to this size get all of their memory at once. Larger ones grow, as a peak is only a bound.
const RESERVED_ROWS: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) seed: u32,
    /// The latest tick that has run; one before the plan's first until then.
    pub(crate) tick: i64,
    /// The time that is shown, within that tick.
    pub(crate) time: Flicks,
    pub(crate) path: Path,
    pub(crate) emitters: Vec<EmitterState>,
    pub(crate) crowds: Vec<Memory>,
    pub(crate) settings: Vec<Setting>,
    /// Multiplies the colour and opacity of every particle.
    pub(crate) tint: [f32; 4],
    pub(crate) is_stopped: bool,
    /// A bit for each of the effect's forces that is switched on.
    pub(crate) forces_on: u64,
    /// One more force, in the world's coordinates.
    pub(crate) attractor: Option<std::sync::Arc<ForcePlan>>,
}

#[derive(Clone)]
pub(crate) struct EmitterState {
    pub(crate) pool: Pool,
    pub(crate) clock: Clock,
    pub(crate) factors: Factors,
    /// Of the effect and the emitter together.
    pub(crate) seed: u32,
    /// How many have been born, which is the next id.
    pub(crate) born: u64,
    /// How many births there was no room for.
    pub(crate) dropped: u64,
    pub(crate) inbox: Inbox,
    /// In place of the pool, if its particles are left to a GPU.
    pub(crate) log: Log,
}

impl State {
    pub(crate) fn new(plan: &Compiled, seed: u32) -> Self {
        let emitter = |emitter| EmitterState {
            pool: empty_pool(emitter),
            clock: Clock::default(),
            factors: Factors::ONE,
            seed: 0,
            born: 0,
            dropped: 0,
            inbox: Inbox::default(),
            log: Log::default(),
        };
        let mut state = Self {
            seed,
            tick: 0,
            time: 0,
            path: Path::new(plan.effect.space),
            emitters: plan.emitters.iter().map(emitter).collect(),
            crowds: vec![Memory::default(); plan.crowds.len()],
            settings: Vec::new(),
            tint: [1.0; 4],
            forces_on: 0,
            attractor: None,
            is_stopped: false,
        };
        state.reset(plan, seed);
        state
    }

    /// Goes back to before the first tick, keeping its memory. `plan` must be the one that it was made for.
    pub(crate) fn reset(&mut self, plan: &Compiled, seed: u32) {
        let effect = &plan.effect;
        (self.seed, self.tick, self.time, self.path) =
            (seed, plan.first_tick - 1, 0, Path::new(effect.space));
        (self.tint, self.attractor, self.is_stopped) = ([1.0; 4], None, false);
        self.forces_on =
            effect.forces.iter().rev().fold(0, |bits, force| bits << 1 | u64::from(force.enabled));
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            state.clear();
            state.clock = Clock::new(&emitter.schedule, plan.first_tick);
            (state.seed, state.born, state.dropped) = (derive(derive(0, seed), emitter.seed), 0, 0);
            // Just short of a birth, so that however thin a budget is, an emitter's first particle shows.
            (state.inbox.asked, state.inbox.credit) = (0, 0.999);
        }
        self.settings.clear();
        self.settings.extend(effect.inputs.iter().map(Setting::initial));
        self.apply_settings(plan);
    }

    /// How many particles outlive the latest tick.
    pub(crate) fn alive(&self) -> usize {
        self.emitters.iter().map(|emitter| emitter.pool.alive).sum()
    }

    /// How many more particles the emitters that are still emitting may come to have, where that is known.
    pub(crate) fn headroom(&self, plan: &Compiled) -> usize {
        let emitting = self.emitters.iter().zip(&plan.emitters).filter(|(state, _)| !state.clock.is_done);
        emitting.filter_map(|(state, emitter)| emitter.peak?.checked_sub(state.pool.alive)).sum()
    }

    /// The births that are due up to `last_tick`. Children's are taken to be as many as since the last call.
    pub(crate) fn demand(&mut self, plan: &Compiled, last_tick: i64) -> u64 {
        let (mut births, speed) = (0, self.path.speed(self.time));
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters).filter(|_| last_tick > self.tick)
        {
            let clock = state.clock;
            for _ in self.tick..last_tick {
                state.tick_clock(emitter, speed, |run| births += u64::from(run.count));
            }
            state.clock = clock;
            births += std::mem::take(&mut state.inbox.asked);
        }
        births
    }

    pub(crate) fn apply_settings(&mut self, plan: &Compiled) {
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            let [r, g, b, alpha] = self.tint;
            state.factors = Factors { tint: glam::Vec3::new(r, g, b), alpha, ..Factors::ONE };
            for &input in &emitter.inputs {
                state.factors.apply(&plan.effect.inputs[input], self.settings[input]);
            }
            if emitter.pattern.is_some() {
                state.factors.bursts = 1.0;
            }
        }
    }

    /// About how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let pools: usize =
            self.emitters.iter().map(|emitter| emitter.pool.bytes() + emitter.log.bytes()).sum();
        let crowds: usize = self.crowds.iter().map(Memory::bytes).sum();
        size_of::<Self>() + size_of_val(self.emitters.as_slice()) + pools + crowds
    }
}

impl EmitterState {
    /// Removes every particle, and every birth that has been asked for.
    pub(crate) fn clear(&mut self) {
        self.pool.clear();
        self.inbox.clear();
        self.log = Log::default();
    }

    /// Runs its clock for a tick in which it moves at `speed`.
    #[inline]
    pub(crate) fn tick_clock(&mut self, emitter: &EmitterPlan, speed: f64, mut emit: impl FnMut(Run)) {
        self.clock.tick(
            &Drive { schedule: &emitter.schedule, factors: &self.factors, seed: self.seed, speed },
            &mut emit,
        );
    }

    /// The id of the particle with this serial number. Nothing outlives 2³² later births in its own emitter.
    pub(crate) fn id(&self, serial: u32) -> u64 {
        self.born - u64::from((self.born as u32).wrapping_sub(serial))
    }
}

/// A pool with only the columns that its emitter needs.
fn empty_pool(emitter: &EmitterPlan) -> Pool {
    let mut pool = Pool::new(emitter.space.axes());
    let links_on = |trigger| emitter.links.iter().any(|link| link.on == trigger);
    let needs = [
        (Column::Aim, emitter.motion.is_aimed),
        (Column::Origin, emitter.motion.needs_origin()),
        (Column::Before, links_on(Trigger::Life)),
        (Column::Hit, links_on(Trigger::Hit)),
        (Column::HitPosition, links_on(Trigger::Hit)),
        (Column::Radius, emitter.body.is_some()),
        (Column::Seat, emitter.is_mutual()),
        (Column::Acceleration, emitter.is_mutual() || !emitter.obstacles.is_empty()),
        (Column::Silent, emitter.recycles),
        (Column::Phase, emitter.pattern.is_some()),
        (Column::Strand, emitter.look.ribbon.is_some()),
    ];
    for (column, _) in needs.into_iter().filter(|&(_, is_needed)| is_needed) {
        pool.require(column);
    }
    if emitter.recycles || emitter.pattern.is_some() || !emitter.obstacles.is_empty() {
        pool.require_end();
    }
    pool.require_history(emitter.look.history());
    // Holes take up to an eighth of the rows, or a tile.
    pool.reserve(emitter.peak.map_or(0, |peak| (peak + (peak / 7).max(TILE)).min(RESERVED_ROWS)));
    pool
}
