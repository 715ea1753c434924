//! Particles that collide with each other.
//!
//! Each has already flown freely for the tick. Those that come near another fly it again, in
//! substeps and under contact impulses. The rest keep their exact flight.

mod contacts;
mod grid;

use fearless_simd::Level;
use glam::Vec3;

use super::EmitterState;
use super::pool::{Column, Columns, Pool};
use super::sweep::{skin, strike};
use crate::model::Space;
use crate::plan::{EmitterPlan, Obstacle};
use crate::time::TICK_SECONDS;
use contacts::Contacts;
pub(crate) use contacts::Memory;
use grid::Grid;

/// One emitter of a crowd.
pub(crate) struct Member<'a> {
    pub(crate) index: usize,
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) obstacles: &'a [Obstacle],
}

/// A particle as the tick began.
#[derive(Clone, Copy)]
struct Ball {
    position: Vec3,
    radius: f32,
    /// From all causes.
    velocity: Vec3,
    acceleration: Vec3,
    restitution: f32,
    /// Its place among the balls in the tick before.
    seat: u32,
    row: u32,
    /// An index into [`Solver::kinds`].
    kind: u32,
}

/// What the balls of one emitter share.
struct Kind {
    emitter: usize,
    softening: f32,
    friction: f32,
    /// A range of [`Solver::obstacles`].
    obstacles: std::ops::Range<usize>,
}

/// Working memory for one crowd.
#[derive(Default)]
pub(crate) struct Solver {
    gathered: Vec<Ball>,
    /// In the grid's order, so that neighbours are near in memory.
    balls: Vec<Ball>,
    kinds: Vec<Kind>,
    obstacles: Vec<Obstacle>,
    grid: Grid,
    flat: Contacts<2>,
    deep: Contacts<3>,
    outcomes: Vec<Outcome>,
    /// Hits on colliders: the ball, and an index into `obstacles`.
    hits: Vec<(u32, u32)>,
}

/// What contacts did to a ball over the tick.
#[derive(Clone, Copy, Default)]
struct Outcome {
    was_touched: bool,
    position: Vec3,
    velocity_change: Vec3,
}

impl Solver {
    pub(crate) fn clear(&mut self) {
        self.gathered.clear();
        self.kinds.clear();
        self.obstacles.clear();
    }

    /// Takes in an emitter's particles that lived through the whole tick.
    pub(crate) fn gather(&mut self, member: &Member<'_>, pool: &Pool) {
        let Some(body) = &member.emitter.body else { return };
        for (index, row) in pool.rows() {
            let (age, radius) = (row.get(Column::Age), row.get(Column::Radius));
            if age >= 1.0 && age < row.get(Column::End) && radius > 1e-6 {
                let (travel, acceleration) = (row.point(Column::Travel), row.point(Column::Acceleration));
                self.gathered.push(Ball {
                    position: row.point(Column::Position) - travel * TICK_SECONDS,
                    radius,
                    velocity: travel - acceleration * (0.5 * TICK_SECONDS),
                    acceleration,
                    restitution: body.restitution.draw(row.get(Column::Key)),
                    seat: row.bits(Column::Seat),
                    row: index as u32,
                    kind: self.kinds.len() as u32,
                });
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

    pub(crate) fn solve(&mut self, space: Space, memory: &mut Memory, _level: Level) {
        self.grid.sort(&self.gathered, &mut self.balls, space);
        let scene = contacts::Scene {
            balls: &self.balls,
            kinds: &self.kinds,
            obstacles: &self.obstacles,
            grid: &self.grid,
            skin: &|position| skin(position.length(), space),
        };
        match space {
            Space::Flat => self.flat.solve(&scene, memory, &mut self.outcomes, &mut self.hits),
            Space::Deep => self.deep.solve(&scene, memory, &mut self.outcomes, &mut self.hits),
        }
    }

    /// Writes the outcomes back to the particles.
    pub(crate) fn scatter(&self, emitters: &[EmitterPlan], states: &mut [EmitterState]) {
        for (seat, (ball, outcome)) in self.balls.iter().zip(&self.outcomes).enumerate() {
            let mut row = states[self.kinds[ball.kind as usize].emitter].pool.row_mut(ball.row as usize);
            row.set(Column::Seat, f32::from_bits(seat as u32));
            if outcome.was_touched {
                row.set_point(Column::Position, outcome.position);
                row.set_point(Column::Travel, (outcome.position - ball.position) / TICK_SECONDS);
                row.set_point(Column::Velocity, row.point(Column::Velocity) + outcome.velocity_change);
                row.set_point(Column::Acceleration, Vec3::ZERO);
            }
        }
        for &(ball, obstacle) in &self.hits {
            let (ball, position) = (&self.balls[ball as usize], self.outcomes[ball as usize].position);
            let emitter = self.kinds[ball.kind as usize].emitter;
            let mut row = states[emitter].pool.row_mut(ball.row as usize);
            let age = row.get(Column::Age);
            strike(&mut row, &self.obstacles[obstacle as usize], age, position, &emitters[emitter]);
        }
    }
}
