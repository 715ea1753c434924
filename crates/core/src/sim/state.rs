//! Everything that changes as an effect plays. A copy of it is a checkpoint.

use glam::Vec3;

use super::collide::ContactCache;
use super::command_log::{AcceptedRun, CommandLog};
use super::spawn::{ClockInput, EmissionClock, SpawnRun, SubEmitterRequests};
use super::trajectory::{TickTransform, Trajectory};
use crate::model::Trigger;
use crate::plan::{Compiled, EmitterPlan, ForcePlan, StripPlan};
use crate::pool::{Column, Pool, TILE};
use crate::random::derive;
use crate::time::{Flicks, TICK};
use crate::transform::{Factors, InputValue};

/// Pools up to this size get all of their memory at once. Larger ones grow, as a peak is only a bound.
const RESERVED_ROWS: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) seed: u32,
    /// The latest tick that has run; one before the plan's first until then.
    pub(crate) tick: i64,
    /// The time that is shown, within that tick.
    pub(crate) time: Flicks,
    pub(crate) trajectory: Trajectory,
    pub(crate) emitters: Vec<EmitterState>,
    /// One for each collision group.
    pub(crate) contact_caches: Vec<ContactCache>,
    pub(crate) input_values: Vec<InputValue>,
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
    /// The dead whose trails are still draining.
    pub(crate) draining: Pool,
    pub(crate) clock: EmissionClock,
    pub(crate) factors: Factors,
    /// Of the effect and the emitter together.
    pub(crate) seed: u32,
    /// How many have spawned, which is the next id.
    pub(crate) spawned: u64,
    /// How many spawns there was no room for.
    pub(crate) dropped: u64,
    pub(crate) requests: SubEmitterRequests,
    /// The share of a spawn that it has earned under a budget.
    pub(crate) budget_credit: f32,
    /// In place of the pool, if its particles are left to a GPU.
    pub(crate) log: CommandLog,
}

impl State {
    pub(crate) fn new(plan: &Compiled, seed: u32) -> Self {
        let emitter = |emitter| EmitterState {
            pool: empty_pool(emitter),
            draining: Pool::default(),
            clock: EmissionClock::default(),
            factors: Factors::ONE,
            seed: 0,
            spawned: 0,
            dropped: 0,
            requests: SubEmitterRequests::default(),
            budget_credit: 0.0,
            log: CommandLog::default(),
        };
        let mut state = Self {
            seed,
            tick: 0,
            time: 0,
            trajectory: Trajectory::new(plan.space),
            emitters: plan.emitters.iter().map(emitter).collect(),
            contact_caches: vec![ContactCache::default(); plan.collision_groups.len()],
            input_values: Vec::new(),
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
        self.seed = seed;
        self.tick = plan.first_tick - 1;
        self.time = 0;
        self.trajectory = Trajectory::new(plan.space);
        self.tint = [1.0; 4];
        self.attractor = None;
        self.is_stopped = false;
        self.forces_on = plan.forces_on;
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            state.clear();
            state.clock = EmissionClock::new(&emitter.schedule, plan.first_tick);
            state.seed = derive(derive(0, seed), emitter.seed);
            state.spawned = 0;
            state.dropped = 0;
            state.requests.recent_demand = 0;
            // Just short of a spawn, so that however thin a budget is, an emitter's first particle shows.
            state.budget_credit = 0.999;
        }
        self.input_values.clone_from(&plan.input_values);
        self.update_factors(plan);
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

    /// The spawns that are due up to `last_tick`. A sub-emitter's are taken to be as many as since the last call.
    pub(crate) fn demand(&mut self, plan: &Compiled, last_tick: i64) -> u64 {
        if last_tick <= self.tick {
            return 0;
        }
        let speed = self.trajectory.speed(self.time);
        let mut spawns = 0;
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            let clock = state.clock;
            for _ in self.tick..last_tick {
                state.tick_clock(emitter, speed, |run| spawns += u64::from(run.count));
            }
            state.clock = clock;
            spawns += std::mem::take(&mut state.requests.recent_demand);
        }
        spawns
    }

    /// Works out each emitter's factors again, after an input or the tint has changed.
    pub(crate) fn update_factors(&mut self, plan: &Compiled) {
        let [r, g, b, alpha] = self.tint;
        let tinted = Factors { tint: Vec3::new(r, g, b), alpha, ..Factors::ONE };
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            let share = emitter.thinning.map_or(1.0, |thinning| thinning.share);
            let thinned = Factors { rate: share, bursts: share, ..tinted };
            state.factors = emitter.inputs.apply_to(thinned, &self.input_values);
        }
    }

    /// Moves on to the next tick, and gives the effect's movement during it.
    #[inline]
    pub(super) fn begin_tick(&mut self) -> TickTransform {
        self.tick += 1;
        self.trajectory.tick_transform((self.tick - 1) * TICK, self.tick * TICK)
    }

    /// Runs the clocks for a tick and counts the spawns, but makes no particle.
    pub(crate) fn skip_tick(&mut self, plan: &Compiled) {
        let transform = self.begin_tick();
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            let mut spawns = 0;
            state.tick_clock(emitter, transform.speed_of(emitter), |run| spawns += u64::from(run.count));
            state.spawned += spawns;
            state.pool.clear();
            state.draining.clear();
        }
    }

    /// About how much memory a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let pools: usize = self
            .emitters
            .iter()
            .map(|emitter| emitter.pool.bytes() + emitter.draining.bytes() + emitter.log.bytes())
            .sum();
        let contacts: usize = self.contact_caches.iter().map(ContactCache::bytes).sum();
        size_of::<Self>() + size_of_val(self.emitters.as_slice()) + pools + contacts
    }
}

impl EmitterState {
    /// Whether all that it could still show is in its pool.
    pub(crate) fn has_only_its_pool(&self) -> bool {
        self.clock.is_done && self.draining.len() == 0 && self.log.is_empty()
    }

    /// Removes every particle, and every birth that has been asked for.
    pub(crate) fn clear(&mut self) {
        self.pool.clear();
        self.draining.clear();
        self.requests.clear();
        self.log = CommandLog::default();
    }

    /// Runs its clock for a tick in which it moves at `speed`.
    #[inline]
    pub(crate) fn tick_clock(&mut self, emitter: &EmitterPlan, speed: f64, mut emit: impl FnMut(SpawnRun)) {
        self.clock.tick(
            &ClockInput { schedule: &emitter.schedule, factors: &self.factors, seed: self.seed, speed },
            &mut emit,
        );
    }

    /// Runs the clock of an emitter that is on the GPU, and gives the spawns that fall due and have room.
    pub(super) fn accept_gpu_spawns(&mut self, emitter: &EmitterPlan, speed: f64) -> Vec<AcceptedRun> {
        // Deaths are not known here, so where the room can run out, all who may be alive count as alive.
        let alive = match self.log.commands.front() {
            Some(oldest) if emitter.peak.is_none() => self.spawned - oldest.ids.start,
            _ => 0,
        };
        let mut room = (emitter.capacity as u64).saturating_sub(alive) as u32;
        let mut due = Vec::new();
        self.tick_clock(emitter, speed, |run| due.push(AcceptedRun { run, count: 0 }));
        for accepted in &mut due {
            accepted.count = accepted.run.count.min(room);
            room -= accepted.count;
            self.spawned += u64::from(accepted.count);
            self.dropped += u64::from(accepted.run.count - accepted.count);
        }
        due.retain(|accepted| accepted.count > 0);
        due
    }

    /// The id of the particle with this serial number. Nothing outlives 2³² later spawns in its own emitter.
    pub(crate) fn id(&self, serial: u32) -> u64 {
        self.spawned - u64::from((self.spawned as u32).wrapping_sub(serial))
    }
}

/// A pool with only the columns that its emitter needs.
fn empty_pool(emitter: &EmitterPlan) -> Pool {
    let mut pool = Pool::new(emitter.space.axes());
    let links_on = |trigger| emitter.sub_emitters.iter().any(|link| link.on == trigger);
    let is_tiled = |strip: &StripPlan| strip.tiles_per_length.is_some();
    let needs = [
        (Column::Aim, emitter.motion.is_aimed),
        (Column::Direction, emitter.look.points_along_velocity),
        (Column::Origin, emitter.motion.needs_origin()),
        (Column::PreviousAge, links_on(Trigger::Life)),
        (Column::Hit, links_on(Trigger::Hit)),
        (Column::HitPosition, links_on(Trigger::Hit)),
        (Column::Radius, emitter.body.is_some()),
        (Column::BallIndex, emitter.is_mutual()),
        (Column::Acceleration, emitter.is_mutual() || !emitter.colliders.is_empty()),
        (Column::Culled, emitter.recycles),
        (Column::Phase, emitter.pattern.is_some()),
        (Column::Ribbon, emitter.look.ribbon.is_some()),
        (Column::HoldAge, emitter.life_hold.is_some()),
        (Column::Wait, emitter.life_hold.is_some()),
        (Column::TrailTiles, emitter.look.trail.as_ref().is_some_and(|trail| is_tiled(&trail.strip))),
        (Column::RibbonTiles, emitter.look.ribbon.as_ref().is_some_and(is_tiled)),
    ];
    for (column, _) in needs.into_iter().filter(|&(_, is_needed)| is_needed) {
        pool.require(column);
    }
    if emitter.recycles
        || emitter.pattern.is_some()
        || emitter.life_hold.is_some()
        || !emitter.colliders.is_empty()
    {
        pool.require_death_age();
    }
    pool.require_history(emitter.look.history());
    // Holes take up to an eighth of the rows, or a tile.
    pool.reserve(emitter.peak.map_or(0, |peak| (peak + (peak / 7).max(TILE)).min(RESERVED_ROWS)));
    pool
}
