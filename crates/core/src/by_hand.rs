//! A game's say over single particles and bursts.

use glam::Vec3;

use crate::growth::Growth;
use crate::model::Trigger;
use crate::plan::Share;
use crate::random::derive;
use crate::sim::{Birth, Brood, Column, Columns, Cradle, HOLE, Lineage, Stride};
use crate::time::{TICK, TICK_SECONDS, in_ticks};
use crate::{ParticleId, Player};

/// Tells the keys of particles that are emitted by hand from all others.
const BY_HAND: u32 = u32::MAX;

/// One particle to emit by hand. What is left out comes from its emitter.
///
/// Build it with `..Default::default()`: later releases add fields.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Launch {
    /// Where it is born, in the world.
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
    fn is_sound(&self) -> bool {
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
        let plan = plans
            .get(emitter)
            .filter(|plan| plan.pattern.is_none() && plan.program.is_none() && launch.is_sound())?;
        let own = &mut state.emitters[emitter];
        if own.pool.alive >= plan.capacity {
            own.dropped += 1;
            return None;
        }
        // The latest tick has run past the time shown, so the newborn is that much of a tick old.
        let (age, id) = (in_ticks(state.tick * TICK - state.time), own.born);
        let key = derive(derive(own.seed, BY_HAND), launch.seed.unwrap_or(id as u32));
        let birth = Birth {
            moment: 0.0,
            key,
            share: Share { index: id as u32, of: 0 },
            life_scale: launch.life_scale,
        };
        let stride = state.path.standing(state.time);
        let factors = crate::sim::Factors { size: own.factors.size * launch.size_scale, ..own.factors };
        let own_stride = if plan.follows { &Stride::STILL } else { &stride };
        let strand = if plan.follows { 0 } else { state.path.jumps };
        let (level, mut brood) = (self.machine.level, Brood::default());
        let mut cradle = Cradle {
            emitter: plan,
            factors: &factors,
            stride: own_stride,
            strand,
            born: &mut own.born,
            level,
        };
        cradle.enrol(&mut own.pool, &mut brood, &birth, None);
        cradle.launch(&mut own.pool, &mut brood);

        let (index, to_world) = (own.pool.len() - 1, state.path.to_world(plan.follows, state.time));
        let mut row = own.pool.row_mut(index);
        let position = launch
            .position
            .map_or(row.point(Column::Position), |at| to_world.frame.unplace(at.into()) / to_world.scale);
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
        (0..plan.look.history()).for_each(|sample| row.set_past(sample, position));
        for link in plan.links.iter().filter(|link| link.on == Trigger::Birth) {
            Lineage::new(link, emitter, plans, &mut state.emitters, &stride).after_births(index);
        }

        let pool = &mut state.emitters[emitter].pool;
        let mut row = pool.row_mut(index);
        // A life that is over before the next tick is drawn out to it, so that its death is seen there.
        let life = row.get(Column::Life).max(age + 1e-3);
        row.set(Column::Life, life);
        row.set(Column::End, life);
        row.set(Column::Age, age);
        row.set_point(Column::Position, position + row.point(Column::Travel) * (age * TICK_SECONDS));
        pool.alive += 1;
        Some(ParticleId { emitter, id })
    }

    /// Removes one particle, without children or an event. Gives whether it was there.
    pub fn kill_particle(&mut self, particle: ParticleId) -> bool {
        let Some(index) = self.row_of(particle) else { return false };
        let pool = &mut self.state.emitters[particle.emitter].pool;
        let mut row = pool.row_mut(index);
        let was_alive = row.get(Column::Age) < row.get(Column::End);
        row.set(Column::Age, HOLE);
        pool.alive -= usize::from(was_alive);
        true
    }

    /// One particle, if it shows.
    pub fn particle(&self, particle: ParticleId) -> Option<crate::Particle> {
        let index = self.row_of(particle)?;
        let (snapshot, row) =
            (self.snapshot(particle.emitter), self.state.emitters[particle.emitter].pool.row(index));
        snapshot.shows(&row).then(|| snapshot.particle(particle.emitter, &row))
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
                state.clock.fire_again(&emitter.schedule);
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
