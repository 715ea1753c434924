//! The steps of a crowd's tick.
//!
//! The sorted balls are cut into pieces, which threads solve at the same time. The contacts that
//! cross from one piece to another are the seam, solved in between. The cuts depend only on the
//! number of balls, so the result does not depend on the number of threads.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::ball::{self, Ball};
use super::bodies::{self, Flights};
use super::grid::{Census, Grid};
use super::impulses::{Impulses, Pass, SUBSTEPS};
use super::{Hit, Memory, PIECE, Walls};
use crate::machine::Machine;
use crate::math::Quad;
use crate::math::dispatch;
use crate::model::Space;
use crate::time::TICK_SECONDS;

/// The most steps in a tick.
const MOST_STEPS: f32 = 4.0;

/// What a step begins with.
pub(super) struct Scene<'a> {
    pub(super) balls: &'a [Ball],
    pub(super) grid: &'a Grid,
    pub(super) walls: &'a Walls,
    /// The length of the step.
    pub(super) seconds: f32,
}

#[derive(Default)]
struct Piece {
    /// Without padding.
    balls: Range<usize>,
    flights: Flights,
    impulses: Impulses,
}

#[derive(Default)]
pub(super) struct Stepper {
    grid: Grid,
    sorted: Vec<Ball>,
    solver: Pieces,
}

#[derive(Default)]
struct Pieces {
    /// Only the first `count` are in use.
    all: Vec<Piece>,
    count: usize,
    seam: Impulses,
    bodies: Vec<Quad>,
}

impl Stepper {
    /// Moves the balls, of which there must be some, through a tick. They come back in another order.
    pub(super) fn tick(
        &mut self,
        balls: &mut Vec<Ball>,
        walls: &Walls,
        memory: &mut Memory,
        hits: &mut Vec<Hit>,
        machine: &Machine,
    ) {
        let is_shared = balls.len() > PIECE;
        let mut tick = || match walls.space {
            Space::Flat => {
                dispatch!(machine.level, simd => self.tick_in::<_, 2>(simd, balls, walls, memory, hits, machine));
            }
            Space::Deep => {
                dispatch!(machine.level, simd => self.tick_in::<_, 3>(simd, balls, walls, memory, hits, machine));
            }
        };
        if is_shared { machine.together(tick) } else { tick() }
    }

    #[inline(always)]
    fn tick_in<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        balls: &mut Vec<Ball>,
        walls: &Walls,
        memory: &mut Memory,
        hits: &mut Vec<Hit>,
        machine: &Machine,
    ) {
        let (count, mut steps, mut step) = (balls.len(), 1, 0);
        while step < steps {
            ball::pad(balls);
            let census = Census::take::<S, D>(simd, balls, count);
            if step == 0 {
                // Enough that the faster balls move about their radius in each.
                steps = (census.pace * TICK_SECONDS).ceil().clamp(1.0, MOST_STEPS) as usize;
            }
            let seconds = TICK_SECONDS / steps as f32;
            self.grid.sort::<S, D>(simd, (balls, count), &mut self.sorted, &census, seconds, machine);
            std::mem::swap(balls, &mut self.sorted);

            let scene = Scene { balls, grid: &self.grid, walls, seconds };
            self.solver.begin::<S, D>(simd, &scene, count, memory, machine);
            self.solver.solve::<S, D>(simd, balls, seconds / SUBSTEPS as f32, census.largest_radius, machine);
            self.solver.report(balls, memory, hits);
            balls.truncate(count);
            step += 1;
        }
    }
}

impl Pieces {
    /// Does some work on each piece and its bodies.
    fn for_each<const D: usize>(&mut self, machine: &Machine, work: impl Fn(&mut Piece, &mut [Quad]) + Sync) {
        let pieces = self.all.iter_mut().zip(self.bodies.chunks_mut(PIECE * (D - 1)));
        machine.for_each(pieces, |(piece, bodies)| work(piece, bodies));
    }

    /// Finds the contacts among `count` balls.
    #[inline(never)]
    fn begin<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        scene: &Scene<'_>,
        count: usize,
        memory: &Memory,
        machine: &Machine,
    ) {
        self.count = count.div_ceil(PIECE);
        self.all.resize_with(self.count.max(self.all.len()), Piece::default);
        for (piece, start) in self.all.iter_mut().zip((0..count).step_by(PIECE)) {
            piece.balls = start..count.min(start + PIECE);
        }
        self.bodies.resize(scene.balls.len() * (D - 1), [0.0; 4]);
        self.for_each::<D>(machine, |Piece { balls, flights, impulses }, bodies| {
            simd.vectorize(
                #[inline(always)]
                || impulses.contacts.find::<S, D>(simd, scene, balls.clone()),
            );
            simd.vectorize(
                #[inline(always)]
                || impulses.contacts.recall(simd, &scene.grid.seats, memory),
            );
            flights.begin::<D>(&scene.balls[balls.start..], bodies, scene.seconds / SUBSTEPS as f32);
            impulses.begin::<S, D>(simd, scene, balls.clone(), bodies);
        });
        self.seam.contacts.clear();
        for Impulses { contacts, packer, .. } in self.all[..self.count].iter().map(|piece| &piece.impulses) {
            packer.crossing.iter().for_each(|&index| self.seam.contacts.push_from(contacts, index as usize));
        }
        self.seam.begin::<S, D>(simd, scene, 0..count, &mut self.bodies);
    }

    /// Moves the balls through the step.
    #[inline(never)]
    fn solve<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        balls: &mut [Ball],
        substep: f32,
        largest_radius: f32,
        machine: &Machine,
    ) {
        let (sprung, rigid) = (Pass::sprung(substep, largest_radius), Pass::rigid(substep));
        // Each piece ends one substep and begins the next in one go, while its packs are in the cache.
        for substeps_done in 0..=SUBSTEPS {
            self.for_each::<D>(machine, |piece, bodies| {
                if substeps_done > 0 {
                    piece.impulses.pass::<S, D>(simd, rigid, bodies);
                }
                if substeps_done < SUBSTEPS {
                    simd.vectorize(
                        #[inline(always)]
                        || piece.flights.accelerate::<S, D>(simd, bodies),
                    );
                    piece.impulses.pass::<S, D>(simd, sprung, bodies);
                } else {
                    let balls = &balls[piece.balls.start..];
                    simd.vectorize(
                        #[inline(always)]
                        || piece.flights.weigh::<S, D>(simd, balls, bodies, substep, largest_radius),
                    );
                }
            });
            if substeps_done < SUBSTEPS {
                self.seam.pass::<S, D>(simd, sprung, &mut self.bodies);
                self.for_each::<D>(machine, |_, bodies| {
                    simd.vectorize(
                        #[inline(always)]
                        || bodies::advance::<S, D>(simd, bodies, substep),
                    );
                });
                self.seam.pass::<S, D>(simd, rigid, &mut self.bodies);
            }
        }
        let kept = bodies::kept_share(self.all[..self.count].iter().map(|piece| &piece.flights));
        self.for_each::<D>(machine, |piece, bodies| {
            if kept < 1.0 {
                let balls = &balls[piece.balls.start..];
                simd.vectorize(
                    #[inline(always)]
                    || bodies::scale_back::<S, D>(simd, balls, bodies, substep, kept),
                );
            }
            piece.impulses.end::<S, D>(simd, kept / substep, bodies);
        });
        self.seam.end::<S, D>(simd, kept / substep, &mut self.bodies);
        machine.for_each(
            balls.chunks_mut(PIECE).zip(self.bodies.chunks(PIECE * (D - 1))).enumerate(),
            |(piece, (balls, bodies))| {
                simd.vectorize(
                    #[inline(always)]
                    || bodies::finish::<S, D>(simd, balls, bodies, substep, (piece * PIECE) as u32),
                );
            },
        );
    }

    /// Passes on what the contacts bore, and the hits.
    fn report(&mut self, balls: &[Ball], memory: &mut Memory, hits: &mut Vec<Hit>) {
        let mut seam_loads = self.seam.contacts.loads.iter();
        for Piece { impulses, .. } in &mut self.all[..self.count] {
            for (&index, &load) in impulses.packer.crossing.iter().zip(&mut seam_loads) {
                impulses.contacts.loads[index as usize] = load;
            }
            hits.extend(impulses.hits.iter().map(|&(ball, obstacle)| Hit { ball: balls[ball], obstacle }));
        }
        memory.record(self.all[..self.count].iter().map(|piece| &piece.impulses.contacts));
    }
}
