//! The steps of a collision group's tick.
//!
//! The sorted balls are cut into chunks, which threads solve at the same time. The contacts that
//! cross from one chunk to another are the boundary, solved in between. The cuts depend only on the
//! number of balls, so the result does not depend on the number of threads.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::ball::{self, Ball};
use super::bodies::{self, FreeMotion};
use super::colliders::{Colliders, Hit};
use super::contacts::StepInput;
use super::grid::{BallStats, Grid};
use super::impulses::{ContactSolver, Pass, SUBSTEPS};
use super::{CHUNK, ContactCache};
use crate::executor::Executor;
use crate::math::{Float4, dispatch, outlined};
use crate::model::Space;
use crate::time::TICK_SECONDS;

/// The most steps in a tick.
const MAX_STEPS: f32 = 4.0;

#[derive(Default)]
struct Chunk {
    /// Without padding.
    balls: Range<usize>,
    free_motion: FreeMotion,
    solver: ContactSolver,
}

#[derive(Default)]
pub(super) struct Stepper {
    grid: Grid,
    sorted: Vec<Ball>,
    solver: Chunks,
}

#[derive(Default)]
struct Chunks {
    /// Only the first `count` are in use.
    all: Vec<Chunk>,
    count: usize,
    boundary: ContactSolver,
    bodies: Vec<Float4>,
}

impl Stepper {
    /// Moves the balls, of which there must be some, through a tick. They come back in another order.
    pub(super) fn tick(
        &mut self,
        balls: &mut Vec<Ball>,
        colliders: &Colliders,
        cache: &mut ContactCache,
        hits: &mut Vec<Hit>,
        executor: &Executor,
    ) {
        let is_shared = balls.len() > CHUNK;
        let mut tick = || match colliders.space {
            Space::Flat => {
                dispatch!(executor.level, simd => self.tick_in::<_, 2>(simd, balls, colliders, cache, hits, executor));
            }
            Space::Deep => {
                dispatch!(executor.level, simd => self.tick_in::<_, 3>(simd, balls, colliders, cache, hits, executor));
            }
        };
        if is_shared { executor.install(&mut tick) } else { tick() }
    }

    #[inline(always)]
    fn tick_in<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        balls: &mut Vec<Ball>,
        colliders: &Colliders,
        cache: &mut ContactCache,
        hits: &mut Vec<Hit>,
        executor: &Executor,
    ) {
        let (count, mut steps, mut step) = (balls.len(), 1, 0);
        while step < steps {
            ball::pad(balls);
            let stats = BallStats::measure::<S, D>(simd, balls, count);
            if step == 0 {
                // Enough that the faster balls move about their radius in each.
                steps = (stats.radii_per_second * TICK_SECONDS).ceil().clamp(1.0, MAX_STEPS) as usize;
            }
            let seconds = TICK_SECONDS / steps as f32;
            self.grid.sort::<S, D>(simd, (balls, count), &mut self.sorted, &stats, seconds, executor);
            std::mem::swap(balls, &mut self.sorted);

            let input = StepInput { balls, grid: &self.grid, colliders, seconds };
            self.solver.begin::<S, D>(simd, &input, count, cache, executor);
            self.solver.solve::<S, D>(simd, balls, seconds / SUBSTEPS as f32, stats.largest_radius, executor);
            self.solver.report(balls, cache, hits);
            balls.truncate(count);
            step += 1;
        }
    }
}

impl Chunks {
    /// Does some work on each chunk and its bodies.
    fn for_each<const D: usize>(
        &mut self,
        executor: &Executor,
        work: impl Fn(&mut Chunk, &mut [Float4]) + Sync,
    ) {
        let chunks = self.all.iter_mut().zip(self.bodies.chunks_mut(CHUNK * (D - 1)));
        executor.for_each(chunks, |(chunk, bodies)| work(chunk, bodies));
    }

    /// Finds the contacts among `count` balls.
    #[inline(never)]
    fn begin<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        input: &StepInput<'_>,
        count: usize,
        cache: &ContactCache,
        executor: &Executor,
    ) {
        self.count = count.div_ceil(CHUNK);
        self.all.resize_with(self.count.max(self.all.len()), Chunk::default);
        for (chunk, start) in self.all.iter_mut().zip((0..count).step_by(CHUNK)) {
            chunk.balls = start..count.min(start + CHUNK);
        }
        self.bodies.resize(input.balls.len() * (D - 1), [0.0; 4]);
        self.for_each::<D>(executor, |Chunk { balls, free_motion, solver }, bodies| {
            outlined!(simd, solver.contacts.find::<S, D>(simd, input, balls.clone()));
            outlined!(simd, solver.contacts.warm_start(simd, &input.grid.previous_indices, cache));
            free_motion.begin::<D>(&input.balls[balls.start..], bodies, input.seconds / SUBSTEPS as f32);
            solver.begin::<S, D>(simd, input, balls.clone(), bodies);
        });
        self.boundary.contacts.clear();
        for ContactSolver { contacts, batcher, .. } in
            self.all[..self.count].iter().map(|chunk| &chunk.solver)
        {
            batcher
                .crossing
                .iter()
                .for_each(|&index| self.boundary.contacts.push_from(contacts, index as usize));
        }
        self.boundary.begin::<S, D>(simd, input, 0..count, &mut self.bodies);
    }

    /// Moves the balls through the step.
    #[inline(never)]
    fn solve<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        balls: &mut [Ball],
        substep: f32,
        largest_radius: f32,
        executor: &Executor,
    ) {
        let (soft, rigid) = (Pass::soft(substep, largest_radius), Pass::rigid(substep));
        // Each chunk ends one substep and begins the next in one go, while its batches are in the cache.
        for substeps_done in 0..=SUBSTEPS {
            self.for_each::<D>(executor, |chunk, bodies| {
                if substeps_done > 0 {
                    chunk.solver.pass::<S, D>(simd, rigid, bodies);
                }
                if substeps_done < SUBSTEPS {
                    outlined!(simd, chunk.free_motion.accelerate::<S, D>(simd, bodies));
                    chunk.solver.pass::<S, D>(simd, soft, bodies);
                } else {
                    let balls = &balls[chunk.balls.start..];
                    outlined!(simd, {
                        chunk.free_motion.measure_impulses::<S, D>(
                            simd,
                            balls,
                            bodies,
                            substep,
                            largest_radius,
                        );
                    });
                }
            });
            if substeps_done < SUBSTEPS {
                self.boundary.pass::<S, D>(simd, soft, &mut self.bodies);
                self.for_each::<D>(executor, |_, bodies| {
                    outlined!(simd, bodies::advance::<S, D>(simd, bodies, substep));
                });
                self.boundary.pass::<S, D>(simd, rigid, &mut self.bodies);
            }
        }
        let kept = bodies::kept_share(self.all[..self.count].iter().map(|chunk| &chunk.free_motion));
        self.for_each::<D>(executor, |chunk, bodies| {
            if kept < 1.0 {
                let balls = &balls[chunk.balls.start..];
                outlined!(simd, bodies::scale_back::<S, D>(simd, balls, bodies, substep, kept));
            }
            chunk.solver.end::<S, D>(simd, kept / substep, bodies);
        });
        self.boundary.end::<S, D>(simd, kept / substep, &mut self.bodies);
        executor.for_each(
            balls.chunks_mut(CHUNK).zip(self.bodies.chunks(CHUNK * (D - 1))).enumerate(),
            |(chunk, (balls, bodies))| {
                outlined!(simd, bodies::finish::<S, D>(simd, balls, bodies, substep, (chunk * CHUNK) as u32));
            },
        );
    }

    /// Passes on the contacts' impulses, and the hits.
    fn report(&mut self, balls: &[Ball], cache: &mut ContactCache, hits: &mut Vec<Hit>) {
        let mut boundary_loads = self.boundary.contacts.loads.iter();
        for Chunk { solver, .. } in &mut self.all[..self.count] {
            for (&index, &load) in solver.batcher.crossing.iter().zip(&mut boundary_loads) {
                solver.contacts.loads[index as usize] = load;
            }
            hits.extend(solver.hits.iter().map(|&(ball, collider)| Hit { ball: balls[ball], collider }));
        }
        cache.record(self.all[..self.count].iter().map(|chunk| &chunk.solver.contacts));
    }
}
