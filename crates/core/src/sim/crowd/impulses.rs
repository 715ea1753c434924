//! The impulses that keep balls out of each other during one step.
//!
//! Each substep pushes overlapping balls apart as a stiff, heavily damped spring would, moves them,
//! and then takes back the speed that the push left them with.
//!
//! Constraints are solved one after another, each seeing what those before it did. Those whose turn
//! has come and that share no ball form a wave, and a wave is solved a register at a time. So the
//! result is that of the plain order, at any SIMD width.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::{Level, dispatch, prelude::*};

use super::Ball;
use crate::math::{Real, V, Wide, shuffled, unshuffled};
use crate::sim::TILE;
use crate::value::Arithmetic;

const SUBSTEPS: usize = 4;

/// A contact's spring: radians of its cycle in a substep, and its damping ratio. Stiffer springs
/// leave a deep pile less squeezed, but it never stops trembling.
const STIFFNESS: f32 = 1.5;
const DAMPING: f32 = 10.0;
/// That spring in implicit form: the share of an overlap undone in a substep, and the share of the rigid impulse given.
const RELIEF: f32 = STIFFNESS / (2.0 * DAMPING + STIFFNESS);
const FIRMNESS: f32 = 1.0 - 1.0 / (1.0 + STIFFNESS * (2.0 * DAMPING + STIFFNESS));
/// The fastest that overlapping balls are pushed apart, in the largest radius a second.
const MOST_RELIEF: f32 = 60.0;

/// How far impulses may overshoot before they are scaled back. A resting pile needs a little; at 2 they would add energy.
const LEEWAY: f64 = 1.2;

/// Two balls that may meet. A collider is the immovable ball after the last.
pub(super) struct Constraint<const D: usize> {
    pub(super) balls: [u32; 2],
    /// From the first toward the second.
    pub(super) normal: V<f32, D>,
    /// Along the normal, as the step begins.
    pub(super) gap: f32,
    /// The first ball's share of a change in their relative velocity.
    pub(super) share: f32,
    pub(super) friction: f32,
    /// Their acceleration away from each other: a first guess going in, and the last substep's coming out.
    pub(super) load: V<f32, D>,
    pub(super) has_met: bool,
}

/// The columns of [`Impulses::table`]. The last two take a column for each axis.
const GAP: usize = 0;
const SHARE: usize = 1;
const FRICTION: usize = 2;
/// The greatest push so far.
const PEAK: usize = 3;
const NORMAL: usize = 4;
/// The change in relative velocity in one substep.
const fn change_column(axes: usize) -> usize {
    NORMAL + axes
}

#[derive(Default)]
pub(super) struct Impulses {
    /// Each ball's velocity and then its movement since the step began, in one record in 2D and two in 3D.
    /// Movement keeps small steps precise far from the origin.
    bodies: Vec<[f32; 4]>,
    /// Each ball's velocity before the contacts of the latest substep acted.
    unaided: Vec<[f32; 4]>,
    /// The constraints in order of wave: columns of `stride` numbers each.
    table: Vec<f32>,
    stride: usize,
    pairs: Vec<[u32; 2]>,
    /// Where each wave ends.
    wave_ends: Vec<u32>,
    /// Each constraint's row in the table.
    rows: Vec<u32>,
    /// For each ball, the first wave after its latest constraint.
    next_waves: Vec<u32>,
}

/// What one pass does about an overlap: the share that it undoes a second, and at most how fast.
#[derive(Clone, Copy)]
struct Pass {
    per_substep: f32,
    relief: f32,
    most_relief: f32,
    firmness: f32,
}

impl Impulses {
    /// Moves the balls through the step.
    pub(super) fn solve<const D: usize>(
        &mut self,
        balls: &mut [Ball],
        constraints: &mut [Constraint<D>],
        seconds: f32,
        largest_radius: f32,
        level: Level,
    ) {
        let substep = seconds / SUBSTEPS as f32;
        self.form_waves(balls.len(), constraints);
        self.fill(balls, constraints, substep);
        let rigid = Pass { per_substep: substep.recip(), relief: 0.0, most_relief: 0.0, firmness: 1.0 };
        let sprung = Pass {
            relief: RELIEF / substep,
            most_relief: MOST_RELIEF * largest_radius,
            firmness: FIRMNESS,
            ..rigid
        };
        for _ in 0..SUBSTEPS {
            for ((body, unaided), ball) in
                self.bodies.chunks_exact_mut(D - 1).zip(&mut self.unaided).zip(&*balls)
            {
                for axis in 0..D {
                    // The contacts start by doing again just what they did in the substep before.
                    let aid = body[0][axis] - unaided[axis];
                    unaided[axis] = body[0][axis] + ball.acceleration[axis] * substep;
                    body[0][axis] = unaided[axis] + aid;
                }
            }
            self.pass::<D>(sprung, level);
            for body in self.bodies.chunks_exact_mut(D - 1).map(<[_]>::as_flattened_mut) {
                for axis in 0..D {
                    body[D + axis] += body[axis] * substep;
                }
            }
            self.pass::<D>(rigid, level);
        }
        let kept = self.finish::<D>(balls, seconds);
        for (constraint, &row) in constraints.iter_mut().zip(&self.rows) {
            let cell = |column: usize| self.table[column * self.stride + row as usize];
            constraint.load = V(std::array::from_fn(|axis| cell(change_column(D) + axis))) * (kept / substep);
            constraint.has_met = cell(PEAK) > 0.0;
        }
    }

    fn form_waves<const D: usize>(&mut self, balls: usize, constraints: &[Constraint<D>]) {
        self.next_waves.clear();
        self.next_waves.resize(balls + 1, 0);
        self.wave_ends.clear();
        self.rows.clear();
        for constraint in constraints {
            let [a, b] = constraint.balls.map(|ball| ball as usize);
            let wave = self.next_waves[a].max(self.next_waves[b]);
            (self.next_waves[a], self.next_waves[b]) = (wave + 1, wave + 1);
            // Nothing changes a collider, so any number of constraints can share it.
            self.next_waves[balls] = 0;
            self.wave_ends.resize(self.wave_ends.len().max(wave as usize + 1), 0);
            self.wave_ends[wave as usize] += 1;
            self.rows.push(wave);
        }
        let mut start = 0;
        for end in &mut self.wave_ends {
            start += std::mem::replace(end, start);
        }
        for row in &mut self.rows {
            let end = &mut self.wave_ends[*row as usize];
            (*row, *end) = (*end, *end + 1);
        }
    }

    fn fill<const D: usize>(&mut self, balls: &[Ball], constraints: &[Constraint<D>], substep: f32) {
        self.unaided.clear();
        self.unaided
            .extend(balls.iter().map(|ball| [ball.velocity.x, ball.velocity.y, ball.velocity.z, 0.0]));
        self.bodies.clear();
        self.bodies.resize((balls.len() + 1) * (D - 1), [0.0; 4]);
        for (body, velocity) in self.bodies.chunks_exact_mut(D - 1).zip(&self.unaided) {
            body[0] = *velocity;
        }
        // With room for the spare lanes of the last register.
        self.stride = constraints.len() + TILE;
        self.table.resize(self.stride * (change_column(D) + D), 0.0);
        self.pairs.resize(constraints.len(), [0; 2]);
        for (constraint, &row) in constraints.iter().zip(&self.rows) {
            let (change, [a, b]) =
                (constraint.load * substep, constraint.balls.map(|ball| ball as usize * (D - 1)));
            self.pairs[row as usize] = [a as u32, b as u32];
            let mut set = |column: usize, value: f32| self.table[column * self.stride + row as usize] = value;
            set(GAP, constraint.gap);
            set(SHARE, constraint.share);
            set(FRICTION, constraint.friction);
            set(PEAK, 0.0);
            for axis in 0..D {
                set(NORMAL + axis, constraint.normal.0[axis]);
                set(change_column(D) + axis, change.0[axis]);
                self.bodies[a][axis] -= change.0[axis] * constraint.share;
                self.bodies[b][axis] += change.0[axis] * (1.0 - constraint.share);
            }
        }
    }

    #[inline(never)]
    fn pass<const D: usize>(&mut self, pass: Pass, level: Level) {
        dispatch!(level, simd => self.pass_in::<_, D>(simd, pass));
    }

    #[inline(always)]
    fn pass_in<S: Simd, const D: usize>(&mut self, simd: S, pass: Pass) {
        let mut start = 0;
        for wave in 0..self.wave_ends.len() {
            let end = self.wave_ends[wave] as usize;
            while start < end {
                let count = (end - start).min(Wide::<S>::LANES);
                self.solve_rows::<S, D>(simd, start, count, pass);
                start += count;
            }
        }
    }

    #[inline(always)]
    fn solve_rows<S: Simd, const D: usize>(&mut self, simd: S, first: usize, count: usize, pass: Pass) {
        let zero = Wide(S::f32s::splat(simd, 0.0));
        // For each party, the numbers of its body.
        let mut numbers = [[zero; 8]; 2];
        for (party, numbers) in numbers.iter_mut().enumerate() {
            for record in 0..D - 1 {
                let mut records = [[0.0; 4]; TILE];
                for (slot, pair) in records.iter_mut().zip(&self.pairs[first..first + count]) {
                    *slot = self.bodies[pair[party] as usize + record];
                }
                let mut registers = [zero.0; 4];
                for (register, values) in
                    registers.iter_mut().zip(records.as_flattened().chunks_exact(Wide::<S>::LANES))
                {
                    *register = S::f32s::from_slice(simd, values);
                }
                for (number, register) in
                    numbers[record * 4..].iter_mut().zip(unshuffled::<S, _, 4>(registers))
                {
                    *number = Wide(register);
                }
            }
        }
        let (mut parting, mut moved, mut normal, mut old) =
            (V([zero; D]), V([zero; D]), V([zero; D]), V([zero; D]));
        for axis in 0..D {
            parting.0[axis] = numbers[1][axis] - numbers[0][axis];
            moved.0[axis] = numbers[1][D + axis] - numbers[0][D + axis];
            normal.0[axis] = self.column(simd, NORMAL + axis, first);
            old.0[axis] = self.column(simd, change_column(D) + axis, first);
        }

        // The whole change that would stop them, and of that, the push and the friction that they can give.
        let (stopping, gap) = (old - parting, self.column(simd, GAP, first) + moved.dot(normal));
        let along = stopping.dot(normal);
        let overlapped = (along + (gap * -pass.relief).at_most(pass.most_relief)) * pass.firmness;
        let push = gap.if_below(zero, overlapped, along - gap * pass.per_substep).at_least(0.0);
        let across = stopping - normal * along;
        let new = normal * push
            + across
                * (self.column(simd, FRICTION, first) * push * across.length().safe_inverse()).at_most(1.0);

        let (share, in_use) =
            (self.column(simd, SHARE, first), S::mask32s::from_bitmask(simd, (1 << count) - 1));
        self.update::<S>(PEAK, first, in_use, self.column(simd, PEAK, first).greater(push));
        for axis in 0..D {
            self.update::<S>(change_column(D) + axis, first, in_use, new.0[axis]);
            let added = new.0[axis] - old.0[axis];
            numbers[0][axis] = numbers[0][axis] - added * share;
            numbers[1][axis] = numbers[1][axis] + added * (share.constant(1.0) - share);
        }
        for (party, [x, y, z, w, ..]) in numbers.into_iter().enumerate() {
            let mut records = [[0.0; 4]; TILE];
            let out = records.as_flattened_mut().chunks_exact_mut(Wide::<S>::LANES);
            for (register, out) in shuffled::<S, _, 4>([x.0, y.0, z.0, w.0]).iter().zip(out) {
                register.store_slice(out);
            }
            for (record, pair) in records.iter().zip(&self.pairs[first..first + count]) {
                self.bodies[pair[party] as usize] = *record;
            }
        }
    }

    #[inline(always)]
    fn column<S: Simd>(&self, simd: S, column: usize, first: usize) -> Wide<S> {
        Wide(S::f32s::from_slice(simd, &self.table[column * self.stride + first..][..Wide::<S>::LANES]))
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, column: usize, first: usize, in_use: S::mask32s, value: Wide<S>) {
        let value = in_use.select(value.0, self.column(value.0.token(), column, first).0);
        value.store_slice(&mut self.table[column * self.stride + first..][..Wide::<S>::LANES]);
    }

    /// Gives the balls their new places and velocities, and returns the share of the impulses that was kept.
    ///
    /// Exact impulses leave the least kinetic energy that any share of them could. These can overshoot
    /// that, after an overlap or a hard landing, and the excess would make a pile jump. So they are
    /// scaled back to it, all alike, which keeps momentum.
    fn finish<const D: usize>(&self, balls: &mut [Ball], seconds: f32) -> f32 {
        let bodies = || self.bodies.chunks_exact(D - 1).map(<[_]>::as_flattened);
        let vector = |numbers: &[f32]| V::<f32, D>(std::array::from_fn(|axis| numbers[axis]));
        let free = |ball: &Ball| V::<f32, D>::from(ball.velocity + ball.acceleration * seconds);
        let (mut opposed, mut squared) = (0.0, 0.0);
        for (body, ball) in bodies().zip(&*balls).filter(|(_, ball)| ball.was_touched) {
            let (change, mass) = (vector(body) - free(ball), f64::from(ball.mass::<D>()));
            opposed -= LEEWAY * mass * f64::from(change.dot(free(ball)));
            squared += mass * f64::from(change.dot(change));
        }
        let kept = if opposed < squared && squared > 0.0 { (opposed / squared).max(0.0) as f32 } else { 1.0 };
        for (body, ball) in bodies().zip(balls) {
            ball.position += vector(&body[D..]).to_vec3();
            ball.velocity = (free(ball) + (vector(body) - free(ball)) * kept).to_vec3();
        }
        kept
    }
}
