//! Particles that collide with each other.
//!
//! Each has already flown freely for the tick. Those that come near another fly it again under
//! contact impulses, in more steps the faster they are. The rest keep their exact flight.

mod contacts;
mod grid;
mod impulses;

use fearless_simd::Level;
use glam::Vec3;

use super::EmitterState;
use super::pool::{Column, Columns, Pool};
use super::sweep::strike;
use crate::model::Space;
use crate::plan::{EmitterPlan, Obstacle};
use crate::time::TICK_SECONDS;
pub(crate) use contacts::Memory;
use contacts::{Contacts, Scene};
use grid::Grid;
use impulses::Impulses;

/// The most steps in a tick.
const MOST_STEPS: f32 = 4.0;

/// One emitter of a crowd.
pub(crate) struct Member<'a> {
    pub(crate) index: usize,
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) obstacles: &'a [Obstacle],
}

/// A particle as a step begins.
#[derive(Clone, Copy)]
struct Ball {
    position: Vec3,
    radius: f32,
    /// From all causes.
    velocity: Vec3,
    /// The length of that.
    speed: f32,
    acceleration: Vec3,
    restitution: f32,
    /// Its place among the balls in the step before.
    seat: u32,
    /// An index into [`Solver::sources`].
    source: u32,
    /// An index into [`Solver::kinds`].
    kind: u32,
    was_touched: bool,
}

/// Where a ball came from.
struct Source {
    row: u32,
    start: Vec3,
    /// What its velocity would be at the end of the tick, if it touched nothing.
    free_velocity: Vec3,
}

/// What the balls of one emitter share.
struct Kind {
    emitter: usize,
    softening: f32,
    friction: f32,
    /// A range of [`Solver::obstacles`].
    obstacles: std::ops::Range<usize>,
}

/// A ball that struck a collider.
struct Hit {
    ball: Ball,
    /// An index into [`Solver::obstacles`].
    obstacle: usize,
}

/// Working memory for one crowd.
#[derive(Default)]
pub(crate) struct Solver {
    balls: Vec<Ball>,
    unsorted: Vec<Ball>,
    sources: Vec<Source>,
    kinds: Vec<Kind>,
    obstacles: Vec<Obstacle>,
    grid: Grid,
    flat: Contacts<2>,
    deep: Contacts<3>,
    impulses: Impulses,
    hits: Vec<Hit>,
}

impl Solver {
    pub(crate) fn clear(&mut self) {
        self.balls.clear();
        self.sources.clear();
        self.kinds.clear();
        self.obstacles.clear();
        self.hits.clear();
    }

    /// Takes in an emitter's particles that lived through the whole tick.
    pub(crate) fn gather(&mut self, member: &Member<'_>, pool: &Pool) {
        let Some(body) = &member.emitter.body else { return };
        for (index, row) in pool.rows() {
            let (age, radius) = (row.get(Column::Age), row.get(Column::Radius));
            if age >= 1.0 && age < row.get(Column::End) && radius > 1e-6 {
                let (travel, acceleration) = (row.point(Column::Travel), row.point(Column::Acceleration));
                let start = row.point(Column::Position) - travel * TICK_SECONDS;
                let half_kick = acceleration * (0.5 * TICK_SECONDS);
                self.balls.push(Ball {
                    position: start,
                    radius,
                    velocity: travel - half_kick,
                    speed: (travel - half_kick).length(),
                    acceleration,
                    restitution: body.restitution.draw(row.get(Column::Key)),
                    seat: row.bits(Column::Seat),
                    source: self.sources.len() as u32,
                    kind: self.kinds.len() as u32,
                    was_touched: false,
                });
                self.sources.push(Source { row: index as u32, start, free_velocity: travel + half_kick });
            }
        }
        // What kills is left to the sweep, which follows.
        let first = self.obstacles.len();
        self.obstacles.extend(member.obstacles.iter().filter(|obstacle| !obstacle.kills));
        let obstacles = first..self.obstacles.len();
        self.kinds.push(Kind {
            emitter: member.index,
            softening: body.softening,
            friction: body.friction,
            obstacles,
        });
    }

    pub(crate) fn solve(&mut self, space: Space, memory: &mut Memory, level: Level) {
        // Enough that the faster balls move about their radius in each. Fourth powers weigh those most.
        let squares =
            self.balls.iter().map(|ball| f64::from(ball.speed / ball.radius)).map(|pace| pace * pace);
        let fast = (squares.map(|square| square * square).sum::<f64>() / self.balls.len().max(1) as f64)
            .sqrt()
            .sqrt();
        let steps = (fast as f32 * TICK_SECONDS).ceil().clamp(1.0, MOST_STEPS);
        let seconds = TICK_SECONDS / steps;
        for _ in 0..steps as usize {
            std::mem::swap(&mut self.balls, &mut self.unsorted);
            self.grid.sort(&self.unsorted, &mut self.balls, space, seconds);
            let scene = Scene {
                kinds: &self.kinds,
                obstacles: &self.obstacles,
                grid: &self.grid,
                space,
                seconds,
                level,
            };
            match space {
                Space::Flat => {
                    self.flat.step(&scene, &mut self.balls, &mut self.impulses, memory, &mut self.hits);
                }
                Space::Deep => {
                    self.deep.step(&scene, &mut self.balls, &mut self.impulses, memory, &mut self.hits);
                }
            }
        }
    }

    /// Writes the outcome back to the particles.
    pub(crate) fn scatter(&self, emitters: &[EmitterPlan], states: &mut [EmitterState]) {
        for ball in &self.balls {
            let source = &self.sources[ball.source as usize];
            let mut row = states[self.kinds[ball.kind as usize].emitter].pool.row_mut(source.row as usize);
            row.set(Column::Seat, f32::from_bits(ball.seat));
            if ball.was_touched {
                row.set_point(Column::Position, ball.position);
                row.set_point(Column::Travel, (ball.position - source.start) / TICK_SECONDS);
                row.set_point(
                    Column::Velocity,
                    row.point(Column::Velocity) + (ball.velocity - source.free_velocity),
                );
                row.set_point(Column::Acceleration, Vec3::ZERO);
            }
        }
        for Hit { ball, obstacle } in &self.hits {
            let emitter = self.kinds[ball.kind as usize].emitter;
            let mut row = states[emitter].pool.row_mut(self.sources[ball.source as usize].row as usize);
            let age = row.get(Column::Age);
            strike(&mut row, &self.obstacles[*obstacle], age, ball.position, &emitters[emitter]);
        }
    }
}
