//! What an offloaded emitter does in a tick, instead of moving particles.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::births::{self, Taken};
use super::layout::{self, matrix};
use super::{Program, surroundings};
use crate::plan::EmitterPlan;
use crate::sim::{EmitterState, Factors, Stride, Surroundings, Ticker};
use crate::time::TICKS_PER_SECOND;

/// One tick of one emitter.
pub struct Order {
    /// Those born in it.
    pub ids: Range<u64>,
    pub tick: layout::Tick,
    pub fields: Vec<layout::Field>,
    pub obstacles: Vec<layout::Obstacle>,
    runs: Vec<Taken>,
    number: i64,
    /// The shortest and longest life among its births, in ticks.
    lives: [f64; 2],
}

/// The orders that a living particle can remember.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub(super) orders: VecDeque<Arc<Order>>,
    pub(super) has_met_obstacles: bool,
}

impl Order {
    /// Its births, in the order of their ids.
    pub fn runs(&self) -> Vec<layout::Run> {
        births::in_order(&self.runs)
    }

    /// About how many of its births are alive this many ticks after its end.
    pub(super) fn survivors(&self, ticks: f64) -> f64 {
        let [shortest, longest] = self.lives;
        let survivors = self.runs.iter().map(|Taken { run, count }| {
            let age = ticks + 1.0 - (run.moment + run.gap * f64::from(count - 1) / 2.0).min(1.0);
            let share = ((longest - age) / (longest - shortest).max(1e-9)).clamp(0.0, 1.0);
            if age < 0.0 { 0.0 } else { share * f64::from(*count) }
        });
        survivors.sum()
    }

    fn is_forgotten_by(&self, tick: i64) -> bool {
        self.ids.is_empty() || (tick - self.number) as f64 > self.lives[1] + 1.0
    }
}

impl Log {
    pub(crate) fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    /// About how much memory it holds on to.
    pub(crate) fn bytes(&self) -> usize {
        self.orders.len() * size_of::<Order>()
    }

    fn forget_before(&mut self, tick: i64) {
        // A seek that leaves out ticks leaves out all who lived in them.
        if self.orders.back().is_some_and(|last| last.number != tick - 1) {
            self.orders.clear();
        }
        while self.orders.pop_front_if(|first| first.is_forgotten_by(tick)).is_some() {}
    }
}

impl Ticker<'_, '_> {
    /// Runs an offloaded emitter's clock, and notes what the GPU is to do.
    #[inline(never)]
    pub(crate) fn offload(&mut self, index: usize, program: &Program, stride: &Stride) {
        let number = self.state.tick;
        let (emitter, state) = (&self.plan.emitters[index], &mut self.state.emitters[index]);
        state.log.forget_before(number);
        let first_id = state.born;
        let runs = take_births(emitter, state, stride);
        if runs.is_empty() && state.log.is_empty() {
            return;
        }
        self.survey(index, stride);
        let (state, around) = (&mut self.state.emitters[index], &self.scratch.surroundings);
        let over_life = |own: Option<usize>| own.map(|own| program.over_life[own]).unwrap_or_default();
        let life = &program.emitter.birth.life;
        let scale = state.factors.life * runs.iter().map(|taken| taken.run.life_scale).fold(0.0, f32::max);
        let order = Order {
            ids: first_id..state.born,
            tick: tick(
                emitter,
                &state.factors,
                if emitter.follows { &Stride::STILL } else { stride },
                around,
            ),
            fields: around
                .fields
                .iter()
                .map(|&(field, own)| surroundings::field(field, over_life(own)))
                .collect(),
            obstacles: around.obstacles.iter().map(surroundings::obstacle).collect(),
            runs,
            number,
            lives: [life.low, life.low + life.width]
                .map(|life| (life * scale).min(program.emitter.birth.longest_life).into()),
        };
        state.log.has_met_obstacles |= !order.obstacles.is_empty();
        state.log.orders.push_back(Arc::new(order));
    }
}

/// The births that fall due and have room.
fn take_births(emitter: &EmitterPlan, state: &mut EmitterState, stride: &Stride) -> Vec<Taken> {
    // Deaths are not known here, so where the room can run out, all who may be alive count as alive.
    let oldest = state.log.orders.front().filter(|_| emitter.peak.is_none());
    let held = oldest.map_or(0, |oldest| state.born - oldest.ids.start);
    let mut room = (emitter.capacity as u64).saturating_sub(held) as u32;
    let (mut runs, mut born, mut dropped) = (Vec::new(), 0, 0);
    state.tick_clock(emitter, stride.speed_of(emitter), |run| {
        let count = run.count.min(room);
        room -= count;
        (born, dropped) = (born + u64::from(count), dropped + u64::from(run.count - count));
        runs.extend((count > 0).then_some(Taken { run, count }));
    });
    (state.born, state.dropped) = (state.born + born, state.dropped + dropped);
    runs
}

fn tick(emitter: &EmitterPlan, factors: &Factors, stride: &Stride, around: &Surroundings) -> layout::Tick {
    let (Stride { from, to }, position) = (stride, emitter.birth.placement.position);
    let own_velocity = (to.place(position) - from.place(position)) * TICKS_PER_SECOND as f32;
    layout::Tick {
        basis: matrix(to.basis),
        origin: from.origin.into(),
        moved: (to.origin - from.origin).into(),
        angles: from.angles.into(),
        turns: stride.turns().into(),
        inherited: (own_velocity * emitter.birth.inherit_velocity).into(),
        life: factors.life,
        speed: factors.speed,
        size: factors.size,
        gravity: factors.gravity,
        forces: factors.forces,
        rooms: std::array::from_fn(|index| {
            around.bounds.get(index).map(surroundings::room).unwrap_or_default()
        }),
        fields: around.fields.len() as u32,
        obstacles: around.obstacles.len() as u32,
        padding: [0; 2],
    }
}
