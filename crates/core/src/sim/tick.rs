//! One tick: the stages, run in the plan's order.

use super::birth::Cradle;
use super::children::Lineage;
use super::crowd::{self, Member};
use super::forces::Surroundings;
use super::motion::Mover;
use super::nursery::Nursery;
use super::path::{Stride, ToWorld};
use super::settle::Settler;
use super::{Allowance, Outside, State, pattern};
use crate::machine::Machine;
use crate::model::Trigger;
use crate::plan::{Compiled, EmitterPlan, Step};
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

pub(crate) struct Ticker<'a, 'w> {
    pub(crate) plan: &'a Compiled,
    pub(crate) state: &'a mut State,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) machine: &'a Machine,
    pub(crate) outside: &'a mut Outside<'w>,
    pub(crate) pace: &'a mut dyn Pace,
}

impl Ticker<'_, '_> {
    pub(crate) fn tick(&mut self) {
        let stride = self.state.next_stride();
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

    fn bear(&mut self, index: usize, stride: &Stride) {
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        let nursery = &mut self.scratch.nursery;
        state.pool.tidy(self.machine.level);
        state.tick_clock(emitter, stride.speed_of(emitter), |run| nursery.add(run, None, emitter));
        if nursery.is_empty() && state.inbox.is_empty() {
            return;
        }
        let first = state.pool.len();
        let (own_stride, strand) =
            if emitter.follows { (&Stride::STILL, 0) } else { (stride, self.state.path.jumps) };
        let mut cradle = Cradle {
            emitter,
            factors: &state.factors,
            stride: own_stride,
            strand,
            born: &mut state.born,
            level: self.machine.level,
        };
        let mut unlimited = Allowance::ALL;
        // A pattern is whole or nothing.
        let allowance = if emitter.pattern.is_some() { &mut unlimited } else { &mut self.outside.allowance };
        state.dropped += nursery.deliver(&mut state.inbox, &mut cradle, &mut state.pool, allowance);
        if let Some(to_world) = self.reporting(index) {
            self.outside.report_births(index, &self.state.emitters[index], &to_world, first);
        }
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
            level: self.machine.level,
            next: self.outside.next.get(index).map_or(&[], |next| next.pool.tiles().0),
        };
        state.pool.update(self.machine, |tiles, layout| mover.run(tiles, layout));
    }

    #[inline(never)]
    fn jostle(&mut self, crowd: usize, stride: &Stride) {
        self.pace.colliding(true);

        self.scratch.crowd.clear();
        for &index in &self.plan.crowds[crowd] {
            self.survey(index, stride);
            let member = Member {
                index,
                emitter: &self.plan.emitters[index],
                obstacles: &self.scratch.surroundings.obstacles,
            };
            self.scratch.crowd.gather(&member, &self.state.emitters[index].pool, self.machine.level);
        }
        self.scratch.crowd.solve(&mut self.state.crowds[crowd], self.machine);
        self.scratch.crowd.scatter(&self.plan.emitters, &mut self.state.emitters, self.machine.level);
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
            level: self.machine.level,
        };
        if settler.has_work() {
            let collides = !settler.surroundings.obstacles.is_empty();
            self.pace.colliding(collides);
            self.state.emitters[index].pool.update(self.machine, |tiles, layout| settler.run(tiles, layout));
            self.pace.colliding(false);
        }
        if let Some(to_world) = self.reporting(index) {
            self.outside.report_fates(index, &self.state.emitters[index], &to_world);
        }
        self.for_each_link(index, stride, |lineage| {
            if lineage.link.on != Trigger::Birth {
                lineage.after_movement();
            }
        });
    }

    fn for_each_link(&mut self, parent: usize, stride: &Stride, mut visit: impl FnMut(&mut Lineage<'_>)) {
        for link in &self.plan.emitters[parent].links {
            visit(&mut Lineage::new(link, parent, &self.plan.emitters, &mut self.state.emitters, stride));
        }
    }

    /// How an emitter's events are placed in the world, if the game wants them.
    fn reporting(&self, index: usize) -> Option<ToWorld> {
        let follows = self.plan.emitters[index].follows;
        self.outside.events.is_some().then(|| self.state.path.to_world(follows, self.state.tick * TICK))
    }
}

impl State {
    /// Runs the clocks for a tick and counts the births, but makes no particle.
    pub(crate) fn skip_tick(&mut self, plan: &Compiled) {
        let stride = self.next_stride();
        for (state, emitter) in self.emitters.iter_mut().zip(&plan.emitters) {
            let mut births = 0;
            state.tick_clock(emitter, stride.speed_of(emitter), |run| births += u64::from(run.count));
            state.born += births;
            state.pool.clear();
        }
    }

    #[inline]
    fn next_stride(&mut self) -> Stride {
        self.tick += 1;
        self.path.stride((self.tick - 1) * TICK, self.tick * TICK)
    }
}

impl Stride {
    /// How fast an emitter is moving, if its births depend on that.
    #[inline]
    pub(crate) fn speed_of(&self, emitter: &EmitterPlan) -> f64 {
        if emitter.schedule.per_distance == 0.0 {
            return 0.0;
        }
        let point = emitter.birth.placement.position;
        f64::from(self.to.place(point).distance(self.from.place(point))) * TICKS_PER_SECOND
    }
}
