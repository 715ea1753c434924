//! One tick: the stages, run in the plan's order.

use super::collide::{Member, ParticleSolver, WorldCollision};
use super::command_log::TickCommand;
use super::direction;
use super::environment::Environment;
use super::integrate::Integrator;
use super::spawn::{SpawnBudget, SpawnContext, SpawnQueue};
use super::state::State;
use super::sub_emitters::SubEmitter;
use super::trajectory::TickTransform;
use super::world_context::{EventSource, WorldContext};
use super::{hold, pattern, strips};
use crate::Backend;
use crate::executor::Executor;
use crate::model::Trigger;
use crate::plan::{Compiled, MAX_LIFE_TICKS, Stage};
use crate::pool::{Pool, TILE};
use crate::time::TICK;

/// Lets a caller, who has a clock, limit and time the simulation, which has none.
#[doc(alias = "time budget")]
pub trait Pace {
    /// Asked before each tick. Answer `false` to stop short.
    fn may_tick(&mut self) -> bool {
        true
    }

    /// Told when work on collisions begins and ends.
    fn colliding(&mut self, _active: bool) {}
}

/// No limit, and no timing.
impl Pace for () {}

/// Working memory, which carries nothing from one tick to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    spawn_queue: SpawnQueue,
    environment: Environment,
    solver: ParticleSolver,
    tile_copy: Pool,
    order: Vec<(u32, u32)>,
}

pub(crate) struct Simulator<'a, 'w> {
    pub(crate) plan: &'a Compiled,
    pub(crate) state: &'a mut State,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) executor: &'a Executor,
    pub(crate) world: &'a mut WorldContext<'w>,
    pub(crate) pace: &'a mut dyn Pace,
}

impl Simulator<'_, '_> {
    pub(crate) fn tick(&mut self) {
        let transform = self.state.begin_tick();
        for &stage in &self.plan.stages {
            match stage {
                Stage::SpawnAndIntegrate(index) if self.plan.emitters[index].backend == Backend::Gpu => {
                    self.record_for_gpu(index, &transform);
                }
                Stage::SpawnAndIntegrate(index) => {
                    let first_new_row = self.spawn(index, &transform);
                    self.integrate(index, &transform, first_new_row);
                }
                Stage::CollideParticles(group) => self.collide_particles(group, &transform),
                Stage::CollideWorld(index) => self.collide_world(index, &transform),
                Stage::Strips(index) => {
                    let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
                    strips::update(state, emitter, self.state.tick, &mut self.scratch.order);
                }
            }
        }
    }

    /// Spawns the particles that are due on an emitter's clock, and those that its parents have requested.
    /// Gives the row that they start at.
    fn spawn(&mut self, index: usize, transform: &TickTransform) -> usize {
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        let queue = &mut self.scratch.spawn_queue;
        state.pool.compact_if_sparse(self.executor.level);
        state.tick_clock(emitter, transform.speed_of(emitter), |run| queue.add(run, None, emitter));
        let first_row = state.pool.len();
        if queue.is_empty() && state.requests.is_empty() {
            return first_row;
        }
        let mut context = SpawnContext {
            emitter,
            factors: &state.factors,
            transform: transform.seen_by(emitter),
            ribbon: self.state.trajectory.ribbon_of(emitter),
            spawned: &mut state.spawned,
            level: self.executor.level,
        };
        // A pattern with gaps in it would look broken, so no budget thins one.
        let mut unlimited = SpawnBudget::UNLIMITED;
        let budget = if emitter.pattern.is_some() { &mut unlimited } else { &mut self.world.spawn_budget };
        state.dropped +=
            queue.flush(&mut state.requests, &mut context, &mut state.pool, budget, &mut state.budget_credit);

        if let Some(sink) = &mut self.world.events {
            sink.report_births(&event_source(self.plan, self.state, index), first_row);
        }
        for link in emitter.sub_emitters.iter().filter(|link| link.on == Trigger::Birth) {
            SubEmitter::new(link, index, &self.plan.emitters, &mut self.state.emitters, transform)
                .fire_on_birth(first_row);
        }
        first_row
    }

    fn integrate(&mut self, index: usize, transform: &TickTransform, first_new_row: usize) {
        if self.state.emitters[index].pool.len() == 0 {
            return;
        }
        self.gather_environment(index, transform);
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        if let Some(pattern) = &emitter.pattern {
            return pattern::update(&mut state.pool, emitter, pattern, self.state.tick, state.clock.is_done);
        }
        if emitter.life_hold.is_some() && self.state.is_stopped {
            hold::release(&mut state.pool);
        }
        let integrator = Integrator {
            emitter,
            factors: &state.factors,
            environment: &self.scratch.environment,
            level: self.executor.level,
            next: self.world.next.get(index).map_or(&[], |next| next.pool.tiles().0),
        };
        state.pool.update(self.executor, |tiles, layout| integrator.run(tiles, layout));
        if emitter.look.points_along_velocity {
            direction::direct_spawns(
                &integrator,
                &mut state.pool,
                first_new_row,
                &mut self.scratch.tile_copy,
            );
        }
    }

    /// Gives its first direction to the particle that has just been emitted by hand, between two ticks.
    pub(crate) fn direct_emitted(&mut self, index: usize, transform: &TickTransform) {
        self.gather_environment(index, transform);
        let state = &mut self.state.emitters[index];
        let integrator = Integrator {
            emitter: &self.plan.emitters[index],
            factors: &state.factors,
            environment: &self.scratch.environment,
            level: self.executor.level,
            next: &[],
        };
        let row = state.pool.len() - 1;
        direction::look_ahead(
            &integrator,
            &mut state.pool,
            (row / TILE, 1 << (row % TILE)),
            &mut self.scratch.tile_copy,
        );
    }

    #[inline(never)]
    fn collide_particles(&mut self, group: usize, transform: &TickTransform) {
        self.pace.colliding(true);
        self.scratch.solver.clear();
        for &index in &self.plan.collision_groups[group] {
            self.gather_environment(index, transform);
            let member = Member {
                index,
                emitter: &self.plan.emitters[index],
                colliders: &self.scratch.environment.colliders,
            };
            self.scratch.solver.gather(&member, &self.state.emitters[index].pool, self.executor.level);
        }
        self.scratch.solver.solve(&mut self.state.contact_caches[group], self.executor);
        for &index in &self.plan.collision_groups[group] {
            let pool = &mut self.state.emitters[index].pool;
            self.scratch.solver.scatter(index, &self.plan.emitters[index], pool, self.executor.level);
        }
        self.pace.colliding(false);
    }

    fn collide_world(&mut self, index: usize, transform: &TickTransform) {
        let emitter = &self.plan.emitters[index];
        if self.state.emitters[index].pool.len() == 0 {
            return;
        }
        // Other emitters come here straight from integrating, so the environment is still theirs.
        if emitter.is_mutual() {
            self.gather_environment(index, transform);
        }
        let collision = WorldCollision {
            emitter,
            environment: &self.scratch.environment,
            tick: self.state.tick,
            level: self.executor.level,
        };
        if collision.has_work() {
            self.pace.colliding(!collision.environment.colliders.is_empty());
            self.state.emitters[index]
                .pool
                .update(self.executor, |tiles, layout| collision.run(tiles, layout));
            self.pace.colliding(false);
        }

        if let Some(sink) = &mut self.world.events {
            sink.report_hits_and_deaths(&event_source(self.plan, self.state, index));
        }
        for link in emitter.sub_emitters.iter().filter(|link| link.on != Trigger::Birth) {
            SubEmitter::new(link, index, &self.plan.emitters, &mut self.state.emitters, transform)
                .fire_after_movement();
        }
    }

    /// Runs the clock of an emitter that is on the GPU, and records what the GPU is to do.
    #[inline(never)]
    fn record_for_gpu(&mut self, index: usize, transform: &TickTransform) {
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        state.log.drop_expired(self.state.tick);
        let first_id = state.spawned;
        let runs = state.accept_gpu_spawns(emitter, transform.speed_of(emitter));
        if runs.is_empty() && state.log.is_empty() {
            return;
        }
        self.gather_environment(index, transform);
        let state = &mut self.state.emitters[index];
        let life_scale =
            state.factors.life * runs.iter().map(|accepted| accepted.run.life_scale).fold(0.0, f32::max);
        let scaled = |life: f32| f64::from((life * life_scale).min(MAX_LIFE_TICKS));
        let life = &emitter.spawn.life;
        state.log.push(TickCommand {
            ids: first_id..state.spawned,
            tick: self.state.tick,
            runs,
            transform: *transform.seen_by(emitter),
            factors: state.factors,
            environment: self.scratch.environment.clone(),
            shortest_life: scaled(life.low),
            longest_life: scaled(life.low + life.width),
        });
    }

    #[inline]
    fn gather_environment(&mut self, index: usize, transform: &TickTransform) {
        self.scratch.environment.gather(self.plan, self.state, self.world, index, transform);
    }
}

fn event_source<'a>(plan: &Compiled, state: &'a State, emitter: usize) -> EventSource<'a> {
    let to_world = state.trajectory.to_world(plan.emitters[emitter].follows, state.tick * TICK);
    EventSource { emitter, state: &state.emitters[emitter], to_world }
}
