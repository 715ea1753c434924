//! What a game does by hand: spawning and killing single particles, and bursting again.

use glam::Vec3;

use crate::growth::Growth;
use crate::model::Trigger;
use crate::plan::SpawnSlot;
use crate::pool::{Column, Columns, HOLE};
use crate::random::derive;
use crate::sim::{Simulator, SpawnBatch, SpawnContext, SpawnRequest, SubEmitter, WorldContext, hold};
use crate::time::{TICK, TICK_SECONDS, in_ticks};
use crate::transform::Factors;
use crate::{Backend, ParticleId, Player};

/// Tells the keys of particles that are emitted by hand from all others.
const MANUAL: u32 = u32::MAX;

/// One particle to emit by hand. What is left out comes from its emitter.
///
/// Build it with `..Default::default()`: later releases add fields.
#[doc(alias("emit", "spawn"))]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Launch {
    /// Where it spawns, in the world.
    pub position: Option<[f32; 3]>,
    /// Its velocity at birth, in the world.
    pub velocity: Option<[f32; 3]>,
    /// Chooses its random values. Absent, each particle is new.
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
    /// Emits one particle now, from the emitter with this index. It has children as any other does, but no birth event.
    ///
    /// Gives `None` if there is no such emitter, it is full, a pattern or on a GPU, or a number is out of range.
    pub fn emit(&mut self, emitter: usize, launch: &Launch) -> Option<ParticleId> {
        self.advance(0.0);
        let (plans, state) = (&self.plan.0.emitters, &mut self.state);
        let plan = plans.get(emitter)?;
        if plan.pattern.is_some() || plan.backend != Backend::Cpu || !launch.is_within_limits() {
            return None;
        }
        let own = &mut state.emitters[emitter];
        if own.pool.alive >= plan.capacity {
            own.dropped += 1;
            return None;
        }
        // The latest tick has run past the time shown, so the new particle is that much of a tick old.
        let (age, id) = (in_ticks(state.tick * TICK - state.time), own.spawned);
        let key = derive(derive(own.seed, MANUAL), launch.seed.unwrap_or(id as u32));
        let request = SpawnRequest {
            moment: 0.0,
            key,
            slot: SpawnSlot { index: id as u32, of: 0 },
            life_scale: launch.life_scale,
        };
        let transform = state.trajectory.standing(state.time);
        let factors = Factors { size: own.factors.size * launch.size_scale, ..own.factors };
        let mut batch = SpawnBatch::default();
        let mut context = SpawnContext {
            emitter: plan,
            factors: &factors,
            transform: transform.seen_by(plan),
            ribbon: state.trajectory.ribbon_of(plan),
            spawned: &mut own.spawned,
            level: self.executor.level,
        };
        context.push(&mut own.pool, &mut batch, &request, None);
        context.initialize(&mut own.pool, &mut batch);

        let (index, to_world) = (own.pool.len() - 1, state.trajectory.to_world(plan.follows, state.time));
        let mut row = own.pool.row_mut(index);
        let position =
            launch.position.map_or(row.point(Column::Position), |at| to_world.inverse_point(at.into()));
        if let Some(velocity) = launch.velocity {
            let velocity = to_world.frame.basis.transpose() * Vec3::from(velocity) / to_world.scale;
            let speed = plan.motion.speed.at(row.get(Column::Key), 0.0);
            row.set_point(Column::Velocity, velocity);
            row.set_point(Column::Travel, velocity);
            row.set_point(
                Column::Aim,
                if speed.abs() > 1e-3 { velocity / speed } else { velocity.normalize_or_zero() },
            );
        }
        row.set_point(Column::Position, position);
        (0..plan.look.history()).for_each(|sample| row.set_history(sample, position));
        for link in plan.sub_emitters.iter().filter(|link| link.on == Trigger::Birth) {
            SubEmitter::new(link, emitter, plans, &mut state.emitters, &transform).fire_on_birth(index);
        }

        let pool = &mut state.emitters[emitter].pool;
        let mut row = pool.row_mut(index);
        // A life that is over before the next tick is drawn out to it, so that its death is seen there.
        let life = row.get(Column::Life).max(age + 1e-3);
        row.set(Column::Life, life);
        row.set(Column::DeathAge, life);
        if let Some(fraction) = plan.life_hold {
            hold::begin(&mut row, fraction);
        }
        row.set(Column::Age, age);
        row.set_point(Column::Position, position + row.point(Column::Travel) * (age * TICK_SECONDS));
        pool.alive += 1;
        if plan.look.points_along_velocity {
            Simulator {
                plan: &self.plan.0,
                state,
                scratch: self.scratch.0.get_or_insert_default(),
                executor: &self.executor,
                world: &mut WorldContext::none(),
                pace: &mut (),
            }
            .direct_emitted(emitter, &transform);
        }
        Some(ParticleId { emitter, id })
    }

    /// Removes one particle, without children or an event. Gives whether it was there.
    pub fn kill_particle(&mut self, particle: ParticleId) -> bool {
        let Some(index) = self.row_of(particle) else { return false };
        let pool = &mut self.state.emitters[particle.emitter].pool;
        let mut row = pool.row_mut(index);
        let was_alive = row.get(Column::Age) < row.get(Column::DeathAge);
        row.set(Column::Age, HOLE);
        pool.alive -= usize::from(was_alive);
        true
    }

    /// One particle, if it shows.
    pub fn particle(&self, particle: ParticleId) -> Option<crate::Particle> {
        let index = self.row_of(particle)?;
        let (view, row) =
            (self.view(particle.emitter), self.state.emitters[particle.emitter].pool.row(index));
        view.shows(&row).then(|| view.particle(particle.emitter, &row))
    }

    /// Rows are in order of id, holes too.
    fn row_of(&self, particle: ParticleId) -> Option<usize> {
        let state = self.state.emitters.get(particle.emitter)?;
        let id_at = |index: usize| state.id(state.pool.row(index).bits(Column::Serial));
        let (mut low, mut high) = (0, state.pool.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if id_at(middle) < particle.id { (middle + 1, high) } else { (low, middle) };
        }
        (low < state.pool.len() && id_at(low) == particle.id && state.pool.row(low).get(Column::Age) != HOLE)
            .then_some(low)
    }

    /// Plays the bursts and one-shot emitters again with new particles, beside those that are alive.
    pub fn burst_again(&mut self) {
        self.advance(0.0);
        self.state.is_stopped = false;
        for (state, emitter) in self.state.emitters.iter_mut().zip(&self.plan.0.emitters) {
            if emitter.pattern.is_none() {
                state.clock.restart(&emitter.schedule);
            }
        }
    }

    /// Removes every particle at once, and emits no more.
    pub fn kill(&mut self) {
        self.state.is_stopped = true;
        for state in &mut self.state.emitters {
            state.clear();
            state.clock.is_done = true;
        }
    }
}
