//! Particles that collide with each other.
//!
//! Each has already moved freely for the tick. They are gathered as balls, and go through the tick
//! again under contact impulses, in more steps the faster they are. A step sorts them into a `grid`
//! (the broad phase), finds their `contacts`, puts those in SIMD `batches`, and solves for the `impulses`.
//! A particle that nothing pushes keeps the exact result of its free movement.

mod ball;
mod batches;
mod bodies;
mod cache;
mod colliders;
mod contacts;
mod grid;
mod impulses;
mod search;
mod step;

use bytemuck::Zeroable;
use fearless_simd::{Level, prelude::*, u32x16};
use glam::Vec3;

use super::sweep::{Contact, record_hit, resting_speed};
use crate::executor::Executor;
use crate::math::{Arithmetic, IN_ORDER, Real, VecN, Wide, compress_store, dispatch};
use crate::model::Space;
use crate::plan::{BodyPlan, ColliderPlan, EmitterPlan};
use crate::pool::{Column, Columns, Lanes, Pool, TILE};
use crate::time::{TICK_SECONDS, TICKS_PER_SECOND};
use ball::{Ball, Balls, POSITION, TOUCHED, VELOCITY};
pub(crate) use cache::ContactCache;
use colliders::{Colliders, EmitterBalls, Hit};
use step::Stepper;

/// The balls that a thread takes at a time.
const CHUNK: usize = 2048;

/// One emitter of a collision group.
pub(crate) struct Member<'a> {
    pub(crate) index: usize,
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) colliders: &'a [ColliderPlan],
}

/// Working memory for one collision group.
#[derive(Default)]
pub(crate) struct ParticleSolver {
    /// Only the first `count` are in use.
    balls: Vec<Ball>,
    count: usize,
    colliders: Colliders,
    stepper: Stepper,
    hits: Vec<Hit>,
    /// For each source, its place among the balls and whether it was [`TOUCHED`].
    ball_indices: Vec<u32>,
}

impl ParticleSolver {
    pub(crate) fn clear(&mut self) {
        self.count = 0;
        self.colliders.emitters.clear();
        self.colliders.all.clear();
        self.hits.clear();
    }

    /// Takes in an emitter's particles that lived through the whole tick.
    pub(crate) fn gather(&mut self, member: &Member<'_>, pool: &Pool, level: Level) {
        let Some(body) = &member.emitter.body else { return };
        let sources = self.colliders.rows()..self.colliders.rows() + pool.len().next_multiple_of(TILE);
        if self.balls.len() < sources.end {
            self.balls.resize(sources.end, Ball::zeroed());
        }
        self.colliders.space = member.emitter.space;
        match self.colliders.space {
            Space::Flat => dispatch!(level, simd => self.gather_in::<_, 2>(simd, body, pool)),
            Space::Deep => dispatch!(level, simd => self.gather_in::<_, 3>(simd, body, pool)),
        }
        // What kills is left to the sweep, which follows.
        let Colliders { emitters, all: colliders, .. } = &mut self.colliders;
        let first = colliders.len();
        colliders.extend(member.colliders.iter().filter(|collider| !collider.kills).cloned());
        emitters.push(EmitterBalls { emitter: member.index, sources, colliders: first..colliders.len() });
    }

    #[inline(always)]
    fn gather_in<S: Simd, const D: usize>(&mut self, simd: S, body: &BodyPlan, pool: &Pool) {
        let (tiles, layout) = pool.tiles();
        let mut sources = u32x16::load_array(simd, IN_ORDER) + self.colliders.rows() as u32;
        for tile in tiles.chunks_exact(layout.checked_width::<D>()) {
            let lanes = Lanes { simd, tile, layout };
            let (age, radius) = (lanes.get(Column::Age), lanes.get(Column::Radius));
            let joins = !age.simd_lt(age.splat(1.0))
                & age.simd_lt(lanes.get(Column::DeathAge))
                & age.splat(1e-6).simd_lt(radius);
            let (travel, acceleration) =
                (lanes.vector::<D>(Column::Travel), lanes.vector::<D>(Column::Acceleration));
            let resting = resting_speed(
                acceleration.0[0].abs().max(acceleration.0[1].abs()).max(acceleration.0[D - 1].abs()),
            );
            let quads = [
                (lanes.vector(Column::Position) - travel * age.splat(TICK_SECONDS)).extend(radius),
                (travel - acceleration * age.splat(0.5 * TICK_SECONDS))
                    .extend(body.restitution.sample(lanes.get(Column::Key))),
                acceleration.extend(Wide::from_bits(sources)),
                [age.splat(body.friction), age.splat(body.softening), resting, lanes.get(Column::BallIndex)],
            ];
            let room = ball::quads_mut(&mut self.balls[self.count..]).first_chunk_mut();
            compress_store(quads, joins.to_bitmask(), room.expect("there is a ball for each row"));
            self.count += joins.to_bitmask().count_ones() as usize;
            sources += TILE as u32;
        }
    }

    pub(crate) fn solve(&mut self, cache: &mut ContactCache, executor: &Executor) {
        self.balls.truncate(self.count);
        if self.count > 0 {
            self.stepper.tick(&mut self.balls, &self.colliders, cache, &mut self.hits, executor);
        }
        self.ball_indices.clear();
        self.ball_indices.resize(self.colliders.rows(), !TOUCHED);
        for (index, ball) in self.balls.iter().enumerate() {
            self.ball_indices[(ball.source & !TOUCHED) as usize] = index as u32 | ball.source & TOUCHED;
        }
    }

    /// Writes the outcome back to the particles of the emitter with this index.
    pub(crate) fn scatter(&self, index: usize, emitter: &EmitterPlan, pool: &mut Pool, level: Level) {
        let Some(own) = self.colliders.emitters.iter().find(|own| own.emitter == index) else { return };
        let ball_indices = &self.ball_indices[own.sources.clone()];
        match self.colliders.space {
            Space::Flat => dispatch!(level, simd => self.scatter_in::<_, 2>(simd, ball_indices, pool)),
            Space::Deep => dispatch!(level, simd => self.scatter_in::<_, 3>(simd, ball_indices, pool)),
        }
        for Hit { ball, collider } in &self.hits {
            let (source, row) = self.colliders.origin(ball);
            if source.emitter == index {
                let mut row = pool.row_mut(row);
                let (collider, position) = (&self.colliders.all[*collider], ball.position.into());
                let contact = Contact {
                    age: row.get(Column::Age),
                    position,
                    normal: collider.shape.distance(position).1,
                };
                record_hit(&mut row, collider, &contact, emitter);
            }
        }
    }

    #[inline(always)]
    fn scatter_in<S: Simd, const D: usize>(&self, simd: S, ball_indices: &[u32], pool: &mut Pool) {
        let (tiles, layout) = pool.tiles_mut();
        for (tile, ball_indices) in
            tiles.chunks_exact_mut(layout.checked_width::<D>()).zip(ball_indices.as_chunks().0)
        {
            let (mut lanes, ball_indices) =
                (Lanes { simd, tile, layout }, u32x16::load_array_ref(simd, ball_indices));
            let (is_touched, like) =
                (ball_indices.simd_ge(TOUCHED), Wide::from_bits(ball_indices & !TOUCHED));
            lanes.set(Column::BallIndex, like);
            if is_touched.all_false() {
                continue;
            }
            let indices = is_touched.select(like.bits(), u32x16::splat(simd, 0)).to_array();
            let balls = Balls { simd, all: &self.balls, indices: &indices };
            let (travel, acceleration) =
                (lanes.vector::<D>(Column::Travel), lanes.vector::<D>(Column::Acceleration));
            let start = lanes.vector(Column::Position) - travel * like.splat(TICK_SECONDS);
            let free_velocity = travel + acceleration * like.splat(0.5 * TICK_SECONDS);
            let (position, velocity) = (balls.get(POSITION).0, balls.get(VELOCITY).0);
            lanes.set_vector_if_present(Column::Position, is_touched, position);
            lanes.set_vector_if_present(
                Column::Travel,
                is_touched,
                (position - start) * like.splat(TICKS_PER_SECOND as f32),
            );
            lanes.set_vector_if_present(
                Column::Velocity,
                is_touched,
                lanes.vector(Column::Velocity) + (velocity - free_velocity),
            );
            lanes.set_vector_if_present(
                Column::Acceleration,
                is_touched,
                VecN::<_, D>::splat(like, Vec3::ZERO),
            );
        }
    }
}
