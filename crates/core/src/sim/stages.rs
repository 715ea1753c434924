//! One tick of one scope: its stages, run in the plan's order.

use super::collide::{ContactCache, Member, WorldCollision};
use super::command_log::TickCommand;
use super::emitter_state::EmitterState;
use super::integrate::Integrator;
use super::scope::Scope;
use super::spawn::{SpawnBudget, SpawnContext};
use super::sub_effects::Parents;
use super::sub_emitters::SubEmitter;
use super::tick::{Pace, Scratch};
use super::world_context::{EventSource, WorldContext};
use super::{direction, flow, hold, pattern, strips, timeline};
use crate::executor::Executor;
use crate::model::Trigger;
use crate::plan::{EmitterPlan, MAX_LIFE_TICKS, Stage};
use crate::pool::TILE;
use crate::time::{TICK, in_ticks};
use crate::{Backend, FiredCue};

pub(crate) struct Stages<'a, 'w> {
    pub(crate) scope: Scope<'a>,
    /// The scope's own, by slot.
    pub(crate) emitters: &'a mut [EmitterState],
    /// In a play, the states that count for all of an emitter's plays, by index. Otherwise empty.
    pub(crate) totals: &'a mut [EmitterState],
    /// The emitters of the scope that is played next, to be prefetched.
    pub(crate) next: &'a [EmitterState],
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) executor: &'a Executor,
    pub(crate) world: &'a mut WorldContext<'w>,
    pub(crate) pace: &'a mut dyn Pace,
}

impl<'a> Stages<'a, '_> {
    #[inline]
    pub(super) fn run(&mut self, contact_caches: &mut [ContactCache], cues: &mut Vec<FiredCue>) {
        for &stage in &self.scope.own_plan().stages {
            match stage {
                Stage::Step(index) | Stage::SpawnAndIntegrate(index) => {
                    self.step(index, matches!(stage, Stage::Step(_)));
                }
                Stage::CollideParticles(group) => self.collide_particles(group, &mut contact_caches[group]),
                Stage::CollideWorld(index) => self.collide_world_later(index),
                Stage::Strips(index) => {
                    let emitter = self.plan(index);
                    strips::update(
                        &mut self.emitters[emitter.slot],
                        emitter,
                        &self.scope,
                        &mut self.scratch.order,
                    );
                }
            }
        }
        if self.scope.timeline().has_events_after(self.scope.tick - 1) {
            timeline::fire_events(&self.scope, cues, &mut self.scratch.plays);
        }
    }

    #[inline(always)]
    fn step(&mut self, index: usize, collides: bool) {
        let emitter = self.plan(index);
        if emitter.backend == Backend::Gpu {
            return self.record_for_gpu(index);
        }
        if self.emitters[emitter.slot].is_idle() {
            return;
        }
        let first_new_row = self.spawn(index);
        if self.emitters[emitter.slot].pool.len() == 0 {
            return;
        }
        self.integrate(index, first_new_row);
        if collides {
            self.collide_world(index);
        }
    }

    #[inline(always)]
    fn plan(&self, index: usize) -> &'a EmitterPlan {
        &self.scope.plan.emitters[index]
    }

    /// Spawns the particles that are due on an emitter's clock, and those that its parents have requested.
    /// Gives the row that they start at.
    #[inline]
    fn spawn(&mut self, index: usize) -> usize {
        let emitter = self.plan(index);
        let (state, queue) = (&mut self.emitters[emitter.slot], &mut self.scratch.spawn_queue);
        state.pool.compact_if_sparse(self.executor.level);
        state.tick_clock(&self.scope, emitter, |run| queue.add(run, None, emitter));
        let first_row = state.pool.len();
        if !queue.is_empty() || !state.requests.is_empty() {
            self.flush_spawns(index);
            self.fire_on_birth(index, first_row);
        }
        first_row
    }

    fn flush_spawns(&mut self, index: usize) {
        let emitter = self.plan(index);
        let (state, queue) = (&mut self.emitters[emitter.slot], &mut self.scratch.spawn_queue);
        let mut capacity = emitter.capacity;
        // Ids, room and a budget's thinning run on from one play to the next.
        if let Some(total) = self.totals.get_mut(index) {
            (state.spawned, state.budget_credit) = (total.spawned, total.budget_credit);
            total.requests.recent_demand += queue.demand(&state.requests);
            capacity =
                capacity.min(state.pool.alive + emitter.total_capacity.saturating_sub(total.alive_in_plays));
        }
        let mut context =
            SpawnContext::new(&self.scope, emitter, &state.factors, &mut state.spawned, self.executor.level);
        context.capacity = capacity;
        // A pattern with gaps in it would look broken, so no budget thins one.
        let mut unlimited = SpawnBudget::UNLIMITED;
        let budget = if emitter.pattern.is_some() { &mut unlimited } else { &mut self.world.spawn_budget };
        let dropped =
            queue.flush(&mut state.requests, &mut context, &mut state.pool, budget, &mut state.budget_credit);
        if let Some(total) = self.totals.get_mut(index) {
            total.alive_in_plays += (state.spawned - total.spawned) as usize;
            (total.spawned, total.budget_credit) = (state.spawned, state.budget_credit);
            total.dropped += dropped;
        } else {
            state.dropped += dropped;
        }
    }

    /// Reports the particles from row `first` on, which have just spawned, and fires their links.
    pub(crate) fn fire_on_birth(&mut self, index: usize, first: usize) {
        let emitter = self.plan(index);
        if let Some(sink) = &mut self.world.events {
            sink.report_births(&EventSource::new(&self.scope, index, &self.emitters[emitter.slot]), first);
        }
        self.fire_links(index, first, |on| on == Trigger::Birth);
    }

    #[inline(always)]
    fn fire_links(&mut self, index: usize, first: usize, is_due: impl Fn(Trigger) -> bool) {
        let (emitter, scope) = (self.plan(index), &self.scope);
        for link in emitter.sub_emitters.iter().filter(|link| is_due(link.on)) {
            SubEmitter::new(link, emitter, scope, self.emitters).fire(first);
        }
        for link in emitter.sub_effects.iter().filter(|link| is_due(link.on)) {
            Parents { scope, index, state: &self.emitters[emitter.slot] }.fire(
                link,
                first,
                &mut self.scratch.plays,
            );
        }
    }

    #[inline]
    fn integrate(&mut self, index: usize, first_new_row: usize) {
        let emitter = self.plan(index);
        self.gather_environment(emitter);
        let state = &mut self.emitters[emitter.slot];
        if let Some(pattern) = &emitter.pattern {
            return pattern::update(&mut state.pool, emitter, pattern, &self.scope, state.clock.is_done);
        }
        if emitter.life_hold.is_some() {
            let stop = self.scope.stop_time(emitter) - (self.scope.tick - 1) * TICK;
            if stop <= TICK {
                hold::release(&mut state.pool, in_ticks(stop.max(0)));
            }
        }
        let integrator = Integrator {
            emitter,
            factors: &state.factors,
            environment: &self.scratch.environment,
            level: self.executor.level,
            next: self.next.get(emitter.slot).map_or(&[], |next| next.pool.tiles().0),
        };
        let block = &mut self.scratch.motion_block;
        state.pool.update(self.executor, block, |tiles, layout, block| integrator.run(tiles, layout, block));
        if let Some(flow) = &emitter.motion.flow {
            flow::carry(
                &mut state.pool,
                flow,
                flow.target.map(|input| self.scope.point_for(emitter, input, 1.0)),
            );
        }
        if emitter.look.points_along_velocity {
            direction::direct_spawns(
                &integrator,
                &mut state.pool,
                first_new_row,
                (&mut self.scratch.tile_copy, block),
            );
        }
    }

    /// Gives its first direction to the particle that has just been emitted by hand, between two ticks.
    pub(crate) fn direct_emitted(&mut self, index: usize) {
        let emitter = self.plan(index);
        self.gather_environment(emitter);
        let state = &mut self.emitters[emitter.slot];
        let integrator = Integrator {
            emitter,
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
            (&mut self.scratch.tile_copy, &mut self.scratch.motion_block),
        );
    }

    #[inline(never)]
    fn collide_particles(&mut self, group: usize, cache: &mut ContactCache) {
        self.pace.colliding(true);
        self.scratch.solver.clear();
        let members = &self.scope.own_plan().collision_groups[group];
        for &index in members {
            let emitter = self.plan(index);
            self.gather_environment(emitter);
            let member = Member { index, emitter, colliders: &self.scratch.environment.colliders };
            self.scratch.solver.gather(&member, &self.emitters[emitter.slot].pool, self.executor.level);
        }
        self.scratch.solver.solve(cache, self.executor);
        for &index in members {
            let emitter = self.plan(index);
            self.scratch.solver.scatter(
                index,
                emitter,
                &mut self.emitters[emitter.slot].pool,
                self.executor.level,
            );
        }
        self.pace.colliding(false);
    }

    /// [`Self::collide_world`], once other emitters have had the environment.
    #[inline(never)]
    fn collide_world_later(&mut self, index: usize) {
        let emitter = self.plan(index);
        if self.emitters[emitter.slot].pool.len() > 0 {
            self.gather_environment(emitter);
            self.collide_world(index);
        }
    }

    #[inline(always)]
    fn collide_world(&mut self, index: usize) {
        let emitter = self.plan(index);
        if WorldCollision::has_work(emitter, &self.scratch.environment) {
            let collision = WorldCollision {
                emitter,
                environment: &self.scratch.environment,
                trail_space: strips::trail_space(&self.scope, emitter, 1.0),
                tick: self.scope.tick,
                level: self.executor.level,
            };
            self.pace.colliding(!collision.environment.colliders.is_empty());
            self.emitters[emitter.slot]
                .pool
                .update(self.executor, &mut (), |tiles, layout, ()| collision.run(tiles, layout));
            self.pace.colliding(false);
        }

        if let Some(sink) = &mut self.world.events {
            sink.report_hits_and_deaths(&EventSource::new(&self.scope, index, &self.emitters[emitter.slot]));
        }
        self.fire_links(index, 0, |on| on != Trigger::Birth);
    }

    /// Runs the clock of an emitter that is on the GPU, and records what the GPU is to do.
    #[inline(never)]
    fn record_for_gpu(&mut self, index: usize) {
        let emitter = self.plan(index);
        let state = &mut self.emitters[emitter.slot];
        state.log.drop_expired(self.scope.tick);
        let first_id = state.spawned;
        let runs = state.accept_gpu_spawns(&self.scope, emitter);
        if runs.is_empty() && state.log.is_empty() {
            return;
        }
        self.gather_environment(emitter);
        let state = &mut self.emitters[emitter.slot];
        let life_scale =
            state.factors.life * runs.iter().map(|accepted| accepted.run.life_scale).fold(0.0, f32::max);
        let scaled = |life: f32| f64::from((life * life_scale).min(MAX_LIFE_TICKS));
        let life = &emitter.spawn.life;
        state.log.push(TickCommand {
            ids: first_id..state.spawned,
            tick: self.scope.tick,
            runs,
            transform: *self.scope.effect_transform().seen_by(emitter),
            factors: state.factors,
            environment: self.scratch.environment.clone(),
            shortest_life: scaled(life.low),
            longest_life: scaled(life.low + life.width),
        });
    }

    #[inline(always)]
    fn gather_environment(&mut self, emitter: &EmitterPlan) {
        self.scratch.environment.gather(
            &self.scope,
            self.world,
            emitter,
            &mut self.emitters[emitter.slot].pool,
        );
    }
}
