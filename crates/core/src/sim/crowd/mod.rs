//! Particles that collide with each other.
//!
//! Each has already flown freely for the tick. They fly it again as balls under contact impulses,
//! in more steps the faster they are. Those that nothing pushes keep their exact first flight.

mod ball;
mod bodies;
mod contacts;
mod grid;
mod impulses;
mod memory;
mod packs;
mod search;
mod step;

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{Level, prelude::*, u32x16};
use glam::Vec3;

use super::EmitterState;
use super::pool::{Column, Columns, Lanes, Pool, TILE};
use super::sweep::{resting_speed, strike};
use crate::machine::Machine;
use crate::math::{IN_ORDER, Real, V, Wide, dispatch, store_kept};
use crate::model::Space;
use crate::plan::{BodyPlan, EmitterPlan, Obstacle};
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};
use crate::value::Arithmetic;
use ball::{Ball, Balls, MOTION, PLACE, TOUCHED};
pub(crate) use memory::Memory;
use step::Stepper;

/// The balls that a thread takes at a time.
const PIECE: usize = 2048;

/// One emitter of a crowd.
pub(crate) struct Member<'a> {
    pub(crate) index: usize,
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) obstacles: &'a [Obstacle],
}

/// What the balls of one emitter share.
struct Kind {
    emitter: usize,
    /// The [`Ball::source`]s of its rows.
    sources: Range<usize>,
    /// A range of [`Walls::obstacles`].
    obstacles: Range<usize>,
}

/// The colliders of a crowd, and who meets which.
#[derive(Default)]
struct Walls {
    kinds: Vec<Kind>,
    obstacles: Vec<Obstacle>,
    space: Space,
}

impl Walls {
    /// A ball's kind, and its row in that emitter's pool.
    fn origin(&self, ball: &Ball) -> (&Kind, usize) {
        let source = (ball.source & !TOUCHED) as usize;
        let kind = &self.kinds[self.kinds.partition_point(|kind| kind.sources.end <= source)];
        (kind, source - kind.sources.start)
    }

    fn rows(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.sources.end)
    }
}

/// A ball that struck a collider.
struct Hit {
    ball: Ball,
    /// An index into [`Walls::obstacles`].
    obstacle: usize,
}

/// Working memory for one crowd.
#[derive(Default)]
pub(crate) struct Solver {
    /// Only the first `count` are in use.
    balls: Vec<Ball>,
    count: usize,
    walls: Walls,
    stepper: Stepper,
    hits: Vec<Hit>,
    /// For each source, its place among the balls and whether it was [`TOUCHED`].
    seats: Vec<u32>,
}

impl Solver {
    pub(crate) fn clear(&mut self) {
        self.count = 0;
        self.walls.kinds.clear();
        self.walls.obstacles.clear();
        self.hits.clear();
    }

    /// Takes in an emitter's particles that lived through the whole tick.
    pub(crate) fn gather(&mut self, member: &Member<'_>, pool: &Pool, level: Level) {
        let Some(body) = &member.emitter.body else { return };
        let sources = self.walls.rows()..self.walls.rows() + pool.len().next_multiple_of(TILE);
        if self.balls.len() < sources.end {
            self.balls.resize(sources.end, Ball::zeroed());
        }
        self.walls.space = member.emitter.space;
        match self.walls.space {
            Space::Flat => dispatch!(level, simd => self.gather_in::<_, 2>(simd, body, pool)),
            Space::Deep => dispatch!(level, simd => self.gather_in::<_, 3>(simd, body, pool)),
        }
        // What kills is left to the sweep, which follows.
        let Walls { kinds, obstacles, .. } = &mut self.walls;
        let first = obstacles.len();
        obstacles.extend(member.obstacles.iter().filter(|obstacle| !obstacle.kills));
        kinds.push(Kind { emitter: member.index, sources, obstacles: first..obstacles.len() });
    }

    #[inline(always)]
    fn gather_in<S: Simd, const D: usize>(&mut self, simd: S, body: &BodyPlan, pool: &Pool) {
        let (tiles, layout) = pool.tiles();
        let mut sources = u32x16::load_array(simd, IN_ORDER) + self.walls.rows() as u32;
        for tile in tiles.chunks_exact(layout.checked_width::<D>()) {
            let lanes = Lanes { simd, tile, layout };
            let (age, radius) = (lanes.get(Column::Age), lanes.get(Column::Radius));
            let joins = !age.below(age.constant(1.0))
                & age.below(lanes.get(Column::End))
                & age.constant(1e-6).below(radius);
            let (travel, acceleration) =
                (lanes.vector::<D>(Column::Travel), lanes.vector::<D>(Column::Acceleration));
            let resting = resting_speed(
                acceleration.0[0]
                    .magnitude()
                    .greater(acceleration.0[1].magnitude())
                    .greater(acceleration.0[D - 1].magnitude()),
            );
            let quads = [
                (lanes.vector(Column::Position) - travel * age.constant(TICK_SECONDS)).and(radius),
                (travel - acceleration * age.constant(0.5 * TICK_SECONDS))
                    .and(body.restitution.draw(lanes.get(Column::Key))),
                acceleration.and(Wide::from_bits(sources)),
                [age.constant(body.friction), age.constant(body.softening), resting, lanes.get(Column::Seat)],
            ];
            let room = ball::quads_mut(&mut self.balls[self.count..]).first_chunk_mut();
            store_kept(quads, joins.to_bitmask(), room.expect("there is a ball for each row"));
            self.count += joins.to_bitmask().count_ones() as usize;
            sources += TILE as u32;
        }
    }

    pub(crate) fn solve(&mut self, memory: &mut Memory, machine: &Machine) {
        self.balls.truncate(self.count);
        if self.count > 0 {
            self.stepper.tick(&mut self.balls, &self.walls, memory, &mut self.hits, machine);
        }
    }

    /// Writes the outcome back to the particles.
    pub(crate) fn scatter(&mut self, emitters: &[EmitterPlan], states: &mut [EmitterState], level: Level) {
        self.seats.clear();
        self.seats.resize(self.walls.rows(), !TOUCHED);
        for (place, ball) in self.balls.iter().enumerate() {
            self.seats[(ball.source & !TOUCHED) as usize] = place as u32 | ball.source & TOUCHED;
        }
        for kind in &self.walls.kinds {
            let (pool, seats) = (&mut states[kind.emitter].pool, &self.seats[kind.sources.clone()]);
            match self.walls.space {
                Space::Flat => dispatch!(level, simd => self.scatter_in::<_, 2>(simd, seats, pool)),
                Space::Deep => dispatch!(level, simd => self.scatter_in::<_, 3>(simd, seats, pool)),
            }
        }
        for Hit { ball, obstacle } in &self.hits {
            let (kind, row) = self.walls.origin(ball);
            let mut row = states[kind.emitter].pool.row_mut(row);
            let (age, obstacle) = (row.get(Column::Age), &self.walls.obstacles[*obstacle]);
            strike(&mut row, obstacle, age, ball.position.into(), &emitters[kind.emitter]);
        }
    }

    #[inline(always)]
    fn scatter_in<S: Simd, const D: usize>(&self, simd: S, seats: &[u32], pool: &mut Pool) {
        let (tiles, layout) = pool.tiles_mut();
        for (tile, seats) in tiles.chunks_exact_mut(layout.checked_width::<D>()).zip(seats.as_chunks().0) {
            let (mut lanes, seats) = (Lanes { simd, tile, layout }, u32x16::load_array_ref(simd, seats));
            let (is_touched, like) = (seats.simd_ge(TOUCHED), Wide::from_bits(seats & !TOUCHED));
            lanes.set(Column::Seat, like);
            if is_touched.all_false() {
                continue;
            }
            let indices = is_touched.select(like.bits(), u32x16::splat(simd, 0)).to_array();
            let balls = Balls { simd, all: &self.balls, indices: &indices };
            let (travel, acceleration) =
                (lanes.vector::<D>(Column::Travel), lanes.vector::<D>(Column::Acceleration));
            let start = lanes.vector(Column::Position) - travel * like.constant(TICK_SECONDS);
            let free_velocity = travel + acceleration * like.constant(0.5 * TICK_SECONDS);
            let (position, velocity) = (balls.get(PLACE).0, balls.get(MOTION).0);
            lanes.offer_vector(Column::Position, is_touched, position);
            lanes.offer_vector(
                Column::Travel,
                is_touched,
                (position - start) * like.constant(TICKS_PER_SECOND as f32),
            );
            lanes.offer_vector(
                Column::Velocity,
                is_touched,
                lanes.vector(Column::Velocity) + (velocity - free_velocity),
            );
            lanes.offer_vector(Column::Acceleration, is_touched, V::<_, D>::constant(like, Vec3::ZERO));
        }
    }
}
