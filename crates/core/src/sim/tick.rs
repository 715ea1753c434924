//! One tick: the stages, run in the plan's order.

use fearless_simd::Level;
use glam::Vec3;

use super::birth::Cradle;
use super::children::Lineage;
use super::clock::Drive;
use super::crowd::{self, Member};
use super::forces::Surroundings;
use super::motion::Mover;
use super::nursery::Nursery;
use super::path::{Frame, Stride};
use super::pool::Column;
use super::settle::Settler;
use super::{State, pattern};
use crate::model::Trigger;
use crate::plan::{Compiled, Field, Step, point};
use crate::time::{TICK, TICKS_PER_SECOND};

/// Lets a caller, who has a clock, limit and time the simulation, which has none.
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
    nursery: Nursery,
    pub(crate) surroundings: Surroundings,
    crowd: crowd::Solver,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(crate) struct Ticker<'a> {
    pub(crate) plan: &'a Compiled,
    pub(crate) state: &'a mut State,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) level: Level,
    pub(crate) pace: &'a mut dyn Pace,
}

impl Ticker<'_> {
    pub(crate) fn tick(&mut self) {
        let stride = self.next_stride();
        for &step in &self.plan.steps {
            match step {
                Step::Move(index) if let Some(program) = &self.plan.emitters[index].program => {
                    self.offload(index, program, &stride);
                }
                Step::Move(index) => {
                    self.bear(index, &stride);
                    self.advance(index, &stride);
                }
                Step::Jostle(crowd) => self.jostle(crowd, &stride),
                Step::Settle(index) => self.settle(index, &stride),
            }
        }
    }

    /// Runs the clocks for a tick and counts the births, but makes no particle.
    pub(crate) fn skip(&mut self) {
        let stride = self.next_stride();
        for (state, emitter) in self.state.emitters.iter_mut().zip(&self.plan.emitters) {
            let drive = Drive {
                schedule: &emitter.schedule,
                factors: &state.factors,
                seed: state.seed,
                speed: stride.speed_of(emitter.birth.placement.position),
            };
            state.clock.tick(&drive, &mut |run| state.born += u64::from(run.count));
            state.pool.clear();
        }
    }

    fn next_stride(&mut self) -> Stride {
        self.state.tick += 1;
        self.state.path.stride((self.state.tick - 1) * TICK, self.state.tick * TICK)
    }

    fn bear(&mut self, index: usize, stride: &Stride) {
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        let nursery = &mut self.scratch.nursery;
        state.pool.tidy(self.level);
        let speed = if emitter.schedule.per_distance > 0.0 {
            stride.speed_of(emitter.birth.placement.position)
        } else {
            0.0
        };
        let drive = Drive { schedule: &emitter.schedule, factors: &state.factors, seed: state.seed, speed };
        state.clock.tick(&drive, &mut |run| nursery.add(run, None, emitter));
        if nursery.is_empty() && state.inbox.is_empty() {
            return;
        }
        let first = state.pool.len();
        let (own_stride, strand) =
            if emitter.follows { (&Stride::STILL, 0) } else { (stride, self.state.path.jumps) };
        let mut cradle =
            Cradle { emitter, factors: &state.factors, stride: own_stride, strand, born: &mut state.born };
        state.dropped += nursery.deliver(&mut state.inbox, &mut cradle, &mut state.pool);
        self.for_each_link(index, stride, |lineage| {
            if lineage.link.on == Trigger::Birth {
                lineage.after_births(first);
            }
        });
    }

    fn advance(&mut self, index: usize, stride: &Stride) {
        if self.state.emitters[index].pool.len() == 0 {
            return;
        }
        self.survey(index, stride);
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        if let Some(figure) = &emitter.pattern {
            return pattern::place(&mut state.pool, emitter, figure, self.state.tick, state.clock.is_done);
        }
        let mover = Mover {
            emitter,
            factors: &state.factors,
            surroundings: &self.scratch.surroundings,
            level: self.level,
        };
        let (tiles, layout) = state.pool.tiles_mut();
        state.pool.alive = mover.run(tiles, layout);
    }

    fn jostle(&mut self, crowd: usize, stride: &Stride) {
        self.pace.colliding(true);
        let (members, space) = (&self.plan.crowds[crowd], self.plan.effect.space);
        self.scratch.crowd.clear();
        for &index in members {
            self.survey(index, stride);
            let member = Member {
                index,
                emitter: &self.plan.emitters[index],
                obstacles: &self.scratch.surroundings.obstacles,
            };
            self.scratch.crowd.gather(&member, &self.state.emitters[index].pool);
        }
        self.scratch.crowd.solve(space, &mut self.state.crowds[crowd], self.level);
        self.scratch.crowd.scatter(&self.plan.emitters, &mut self.state.emitters);
        self.pace.colliding(false);
    }

    fn settle(&mut self, index: usize, stride: &Stride) {
        let emitter = &self.plan.emitters[index];
        if self.state.emitters[index].pool.len() == 0 {
            return;
        }
        // Other emitters settle straight after they move, so their surroundings are still at hand.
        if emitter.is_mutual() {
            self.survey(index, stride);
        }
        let settler = Settler {
            emitter,
            surroundings: &self.scratch.surroundings,
            tick: self.state.tick,
            level: self.level,
        };
        if settler.has_work() {
            let collides = !settler.surroundings.obstacles.is_empty();
            self.pace.colliding(collides);
            let pool = &mut self.state.emitters[index].pool;
            let (tiles, layout) = pool.tiles_mut();
            pool.alive = settler.run(tiles, layout);
            self.pace.colliding(false);
        }
        self.for_each_link(index, stride, |lineage| {
            if lineage.link.on != Trigger::Birth {
                lineage.after_movement();
            }
        });
    }

    /// Gathers what an emitter's particles meet in this tick, and gives its pool the columns for that.
    pub(crate) fn survey(&mut self, index: usize, stride: &Stride) {
        let (emitter, state) = (&self.plan.emitters[index], &mut *self.state);
        let around = &mut self.scratch.surroundings;
        let frame = if emitter.follows { &Frame::IDENTITY } else { &stride.to };
        let time = state.tick * TICK;
        around.clear();
        for (own_index, force) in emitter.forces.iter().enumerate() {
            if state.forces_on >> force.index & 1 == 1 {
                around.add_field(force.field(frame, time, state.seed), Some(own_index));
            }
        }
        if let Some(force) = state.attractor.as_ref().filter(|_| emitter.pattern.is_none()) {
            let mut field = force.field(&Frame::IDENTITY, time, 0);
            if let Field::Attractor { centre, .. } = &mut field {
                let to_world = state.path.to_world(emitter.follows, time);
                *centre = to_world.frame.unplace(*centre) / to_world.scale;
            }
            around.add_field(field, None);
        }
        around.obstacles.extend(emitter.obstacles.iter().map(|obstacle| obstacle.placed(frame)));
        if let Some(bounds) = &self.plan.effect.kill_bounds {
            let half = point(bounds.size, emitter.space)
                .map(|side| if side > 0.0 { side * 0.5 } else { f32::INFINITY });
            around
                .bounds
                .push((Frame { origin: frame.place(point(bounds.position, emitter.space)), ..*frame }, half));
        }
        let pool = &mut state.emitters[index].pool;
        if !around.obstacles.is_empty() {
            pool.require_end();
            pool.require(Column::Acceleration);
        }
        if !around.bounds.is_empty() {
            pool.require_end();
            pool.require(Column::Silent);
        }
    }

    fn for_each_link(&mut self, parent: usize, stride: &Stride, mut visit: impl FnMut(&mut Lineage<'_>)) {
        let emitters = &self.plan.emitters;
        for link in &emitters[parent].links {
            let [parent_state, child_state] = self
                .state
                .emitters
                .get_disjoint_mut([parent, link.emitter])
                .expect("no emitter is its own child");
            let (parent, child) =
                ((&emitters[parent], &*parent_state), (&emitters[link.emitter], child_state));
            visit(&mut Lineage { link, parent, child, stride });
        }
    }
}

impl Stride {
    /// How fast a point of the effect is moving.
    pub(crate) fn speed_of(&self, point: Vec3) -> f64 {
        f64::from(self.to.place(point).distance(self.from.place(point))) * TICKS_PER_SECOND
    }
}
