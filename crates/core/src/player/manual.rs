//! What a game does by hand: spawning and killing single particles, and bursting again.

use crate::growth::Growth;
use crate::plan::SpawnSlot;
use crate::pool::{Column, Columns, HOLE};
use crate::random::derive;
use crate::sim::strips::trail_space;
use crate::sim::{EmitterState, Scope, SpawnBatch, SpawnContext, SpawnRequest, Stages, WorldContext, hold};
use crate::time::TICK_SECONDS;
use crate::transform::Factors;
use crate::{Backend, ParticleId, Player};

/// Tells the keys of particles that are emitted by hand from all others.
const MANUAL: u32 = u32::MAX;

/// One particle to emit by hand. Values that you leave out come from the emitter.
///
/// Build it with `..Default::default()`: later releases add fields.
#[doc(alias("emit", "spawn"))]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Launch {
    /// The spawn position, in world coordinates.
    pub position: Option<[f32; 3]>,
    /// The starting velocity, in world coordinates.
    pub velocity: Option<[f32; 3]>,
    /// The seed of the particle's random values. Without a seed, each particle is different.
    pub seed: Option<u32>,
    /// Multiplies its size.
    pub size_scale: f32,
    /// Multiplies its life.
    pub life_scale: f32,
    #[doc(hidden)]
    pub growth: Growth,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            position: None,
            velocity: None,
            seed: None,
            size_scale: 1.0,
            life_scale: 1.0,
            growth: Growth::ROOM,
        }
    }
}

impl Launch {
    fn is_within_limits(&self) -> bool {
        let is_near = |vector: &[f32; 3]| vector.iter().all(|x| x.abs() <= 1e9);
        self.position.iter().chain(&self.velocity).all(is_near)
            && [self.size_scale, self.life_scale].iter().all(|x| (0.0..=1e4).contains(x))
    }
}

impl Player {
    /// Emits one particle now, from the emitter with this index. The particle triggers its children as usual, but no
    /// [`EventKind::Birth`](crate::EventKind::Birth).
    ///
    /// Returns `None` if there is no such emitter, if a number is out of range, or if the emitter is full, not enabled,
    /// a pattern, in a sub-effect or on a GPU.
    pub fn emit(&mut self, emitter: usize, launch: &Launch) -> Option<ParticleId> {
        self.begin();
        let plan = self.plan.0.emitters.get(emitter)?;
        let is_enabled = self.plan.effect().is_enabled(&self.plan.effect().emitters[emitter]);
        let takes_spawns =
            is_enabled && plan.pattern.is_none() && plan.scope.is_none() && plan.backend == Backend::Cpu;
        if !takes_spawns || !launch.is_within_limits() {
            return None;
        }
        let own = &mut self.state.emitters[emitter];
        if own.pool.alive >= plan.capacity {
            own.dropped += 1;
            return None;
        }
        let id = own.spawned;
        let mut emitters = std::mem::take(&mut self.state.emitters);
        self.launch(emitter, &mut emitters[emitter], launch);
        self.settle(emitter, &mut emitters);
        self.state.emitters = emitters;
        Some(ParticleId { emitter, id })
    }

    /// Plays its prewarm and its first tick, if it has not yet.
    fn begin(&mut self) {
        self.play(self.state.time, &mut ());
    }

    /// Adds a particle as it is at the time that is shown.
    fn launch(&self, emitter: usize, own: &mut EmitterState, launch: &Launch) {
        let (plan, scope) = (&self.plan.0.emitters[emitter], Scope::shown(&self.plan.0, &self.state));
        let index = own.spawned as u32;
        let key = derive(derive(own.seed, MANUAL), launch.seed.unwrap_or(index));
        let request = SpawnRequest {
            moment: 0.0,
            key,
            slot: SpawnSlot { index, of: 0 },
            life_scale: launch.life_scale,
        };
        let factors = Factors { size: own.factors.size * launch.size_scale, ..own.factors };
        let mut batch = SpawnBatch::default();
        let mut context = SpawnContext::new(&scope, plan, &factors, &mut own.spawned, self.executor.level);
        context.fix_moment(scope.now());
        context.push(&mut own.pool, &mut batch, &request, None);
        context.initialize(&mut own.pool, &mut batch);

        let (to_world, mirror) = (scope.world_from_particles(plan), self.state.trajectory.mirror);
        let mut row = own.pool.row_mut(own.pool.len() - 1);
        if let Some(position) = launch.position {
            row.set_point(Column::Position, to_world.inverse_point(mirror.vector(position.into())));
        }
        if let Some(velocity) = launch.velocity {
            let velocity = to_world.inverse_vector(mirror.vector(velocity.into()));
            let speed = plan.motion.speed.at(row.get(Column::Key), 0.0);
            row.set_point(Column::Velocity, velocity);
            row.set_point(Column::Travel, velocity);
            row.set_point(
                Column::Aim,
                if speed.abs() > 1e-3 { velocity / speed } else { velocity.normalize_or_zero() },
            );
        }
        let position = row.point(Column::Position);
        let position = trail_space(&scope, plan, scope.now()).map_or(position, |space| space.point(position));
        (0..plan.look.history()).for_each(|sample| row.set_history(sample, position));
    }

    /// Fires the links of the particle that has just been launched, and brings it up to the end of the latest tick.
    fn settle(&mut self, emitter: usize, emitters: &mut [EmitterState]) {
        let (plan, transform) =
            (&self.plan.0.emitters[emitter], self.state.trajectory.standing(self.state.time));
        let (scope, index) =
            (Scope::ticking(&self.plan.0, &self.state, &transform), emitters[emitter].pool.len() - 1);
        let scratch = self.scratch.0.get_or_insert_default();
        // Its children begin with the next tick.
        let mut stages = Stages {
            scope: scope.in_tick(scope.tick + 1),
            emitters,
            totals: &mut [],
            next: &[],
            scratch,
            executor: &self.executor,
            world: &mut WorldContext::none(),
            pace: &mut (),
        };
        stages.fire_on_birth(emitter, index);

        let (pool, age) = (&mut stages.emitters[emitter].pool, scope.rewind());
        let mut row = pool.row_mut(index);
        // A life that is over before the next tick is drawn out to it, so that its death is seen there.
        let life = row.get(Column::Life).max(age + 1e-3);
        row.set(Column::Life, life);
        row.set(Column::DeathAge, life);
        if let Some(fraction) = plan.life_hold {
            hold::begin(&mut row, fraction);
        }
        row.set(Column::Age, age);
        row.set_point(
            Column::Position,
            row.point(Column::Position) + row.point(Column::Travel) * (age * TICK_SECONDS),
        );
        pool.alive += 1;
        if plan.look.points_along_velocity {
            stages.scope = scope;
            stages.direct_emitted(emitter);
        }
        self.state.start_plays(&self.plan.0, &mut scratch.plays, emitters);
    }

    /// Removes one particle, without children or an event. Returns whether it existed.
    pub fn kill_particle(&mut self, particle: ParticleId) -> bool {
        let Some(emitter) = self.plan.0.emitters.get(particle.emitter) else { return false };
        let kill = |state: &mut EmitterState| {
            let mut row = state.pool.row_mut(state.row_of(particle.id, 0)?);
            let was_alive = usize::from(row.get(Column::Age) < row.get(Column::DeathAge));
            row.set(Column::Age, HOLE);
            state.pool.alive -= was_alive;
            Some(was_alive)
        };
        let own = &mut self.state.emitters[particle.emitter];
        let Some(sub_effect) = emitter.scope else { return kill(own).is_some() };
        let killed = self.state.sub_effects[sub_effect]
            .plays
            .iter_mut()
            .find_map(|play| kill(&mut play.emitters[emitter.slot]));
        own.alive_in_plays -= killed.unwrap_or(0);
        killed.is_some()
    }

    /// One particle, if it shows.
    pub fn particle(&self, particle: ParticleId) -> Option<crate::Particle> {
        self.plan.0.emitters.get(particle.emitter)?;
        self.views(particle.emitter).find_map(|view| {
            let row = view.state.pool.row(view.state.row_of(particle.id, 0)?);
            view.shows(&row).then(|| view.particle(particle.emitter, &row))
        })
    }

    /// Plays the bursts and one-shot emitters again with new particles, in addition to the live particles. Keys, paths
    /// and cues start over too.
    pub fn burst_again(&mut self) {
        self.begin();
        self.state.restart(&self.plan.0);
    }

    /// Removes every particle at once, and emits no more.
    pub fn kill(&mut self) {
        self.state.kill(&self.plan.0);
    }
}
