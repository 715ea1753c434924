//! How each ball moves during a step.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::prelude::*;

use super::ball::{self, Ball, Balls, MOTION, PLACE, PULL, TOUCHED, mass};
use super::impulses::SUBSTEPS;
use crate::math::{IN_ORDER, LANES, Quad, Real, V, Wide, gather, scatter};

/// How far impulses may overshoot before they are scaled back. A resting pile needs a little; at 2 they would add energy.
const LEEWAY: f64 = 1.2;

/// Sixteen balls' velocities, and their movements since the step began, which keep small steps precise
/// far from the origin. In memory, a body is those numbers in one quad in 2D, and in two in 3D.
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd, const D: usize> {
    pub(super) velocity: V<Wide<S>, D>,
    pub(super) moved: V<Wide<S>, D>,
}

impl<S: Simd, const D: usize> Bodies<S, D> {
    #[inline(always)]
    pub(super) fn load(simd: S, quads: &[Quad], indices: &[u32; LANES]) -> Self {
        if D == 2 {
            let numbers = gather::<S, 1>(simd, quads.as_chunks().0, 0, indices);
            return Self { velocity: V::first_of(&numbers), moved: V::first_of(&numbers[2..]) };
        }
        let bodies = quads.as_chunks().0;
        let (velocity, moved) =
            (gather::<S, 2>(simd, bodies, 0, indices), gather::<S, 2>(simd, bodies, 1, indices));
        Self { velocity: V::first_of(&velocity), moved: V::first_of(&moved) }
    }

    /// The movement must be what was loaded.
    #[inline(always)]
    pub(super) fn store_velocity(self, quads: &mut [Quad], indices: &[u32; LANES]) {
        let (velocity, moved) = (self.velocity.0, self.moved.0);
        if D == 2 {
            scatter::<S, 1>(
                [velocity[0], velocity[1], moved[0], moved[1]],
                quads.as_chunks_mut().0,
                0,
                indices,
            );
        } else {
            scatter::<S, 2>(self.velocity.and(velocity[0]), quads.as_chunks_mut().0, 0, indices);
        }
    }

    /// What the step would do to balls that nothing touched, to the last bit.
    #[inline(always)]
    fn free(balls: Balls<'_, S>, substep: f32) -> Self {
        let (velocity, substep) = (balls.get::<D>(MOTION).0, Wide::splat(balls.simd, substep));
        let (kick, mut free) =
            (balls.get(PULL).0 * substep, Self { velocity, moved: V([Wide::splat(balls.simd, 0.0); D]) });
        for _ in 0..SUBSTEPS {
            free.velocity = free.velocity + kick;
            free.moved = free.moved + free.velocity * substep;
        }
        free
    }
}

/// Where in a body's numbers its movement starts.
const fn second_vector(axes: usize) -> usize {
    2 * (axes - 1)
}

/// What some balls do apart from contacts.
#[derive(Default)]
pub(super) struct Flights {
    /// Laid out as bodies are: the velocity before the contacts of the latest substep acted, and what a substep adds to it.
    quads: Vec<Quad>,
    /// The sums that [`kept_share`] needs.
    opposed: f64,
    squared: f64,
}

impl Flights {
    pub(super) fn begin<const D: usize>(&mut self, balls: &[Ball], bodies: &mut [Quad], substep: f32) {
        self.quads.resize(bodies.len(), [0.0; 4]);
        for ((body, flight), ball) in numbers::<D>(bodies).zip(numbers::<D>(&mut self.quads)).zip(balls) {
            body.fill(0.0);
            for axis in 0..D {
                (body[axis], flight[axis]) = (ball.velocity[axis], ball.velocity[axis]);
                flight[second_vector(D) + axis] = ball.acceleration[axis] * substep;
            }
        }
    }

    /// The contacts start each substep by doing again just what they did in the one before.
    pub(super) fn accelerate<const D: usize>(&mut self, bodies: &mut [Quad]) {
        for (body, flight) in numbers::<D>(bodies).zip(numbers::<D>(&mut self.quads)) {
            let unaided: [f32; D] = std::array::from_fn(|axis| body[axis] + flight[second_vector(D) + axis]);
            let aided: [f32; D] = std::array::from_fn(|axis| unaided[axis] + (body[axis] - flight[axis]));
            flight[..D].copy_from_slice(&unaided);
            body[..D].copy_from_slice(&aided);
        }
    }

    /// Notes how the impulses changed the balls' velocities.
    #[inline(always)]
    pub(super) fn weigh<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        balls: &[Ball],
        bodies: &[Quad],
        substep: f32,
        largest_radius: f32,
    ) {
        let (mut opposed, mut squared) = (Wide::splat(simd, 0.0), Wide::splat(simd, 0.0));
        for (tile, quads) in balls.as_chunks::<LANES>().0.iter().zip(bodies.chunks_exact(LANES * (D - 1))) {
            let balls = Balls { simd, all: tile, indices: &IN_ORDER };
            let free = Bodies::<S, D>::free(balls, substep).velocity;
            let change = Bodies::load(simd, quads, &IN_ORDER).velocity - free;
            let mass = mass::<_, D>(balls.get::<D>(PLACE).1 * largest_radius.recip());
            (opposed, squared) = (opposed - mass * change.dot(free), squared + mass * change.dot(change));
        }
        (self.opposed, self.squared) = (opposed.sum(), squared.sum());
    }
}

#[inline(always)]
fn numbers<const D: usize>(quads: &mut [Quad]) -> impl Iterator<Item = &mut [f32]> {
    quads.chunks_exact_mut(D - 1).map(<[_]>::as_flattened_mut)
}

pub(super) fn advance<const D: usize>(bodies: &mut [Quad], substep: f32) {
    for body in numbers::<D>(bodies) {
        for axis in 0..D {
            body[second_vector(D) + axis] += body[axis] * substep;
        }
    }
}

/// The share of the impulses to keep.
///
/// Exact impulses leave the least kinetic energy that any share of them could. Ours can overshoot
/// that, after an overlap or a hard landing, and the excess would make a pile jump. So they are
/// scaled back to it, all alike, which keeps momentum.
pub(super) fn kept_share<'a>(all: impl Iterator<Item = &'a Flights>) -> f32 {
    let (opposed, squared) =
        all.fold((0.0, 0.0), |sums, own| (sums.0 + LEEWAY * own.opposed, sums.1 + own.squared));
    if opposed < squared && squared > 0.0 { (opposed / squared).max(0.0) as f32 } else { 1.0 }
}

/// Keeps only a share of what the impulses did to velocities.
#[inline(always)]
pub(super) fn scale_back<S: Simd, const D: usize>(
    simd: S,
    balls: &[Ball],
    bodies: &mut [Quad],
    substep: f32,
    kept: f32,
) {
    for (tile, quads) in balls.as_chunks::<LANES>().0.iter().zip(bodies.chunks_exact_mut(LANES * (D - 1))) {
        let free = Bodies::<S, D>::free(Balls { simd, all: tile, indices: &IN_ORDER }, substep).velocity;
        let mut bodies = Bodies::load(simd, quads, &IN_ORDER);
        bodies.velocity = free + (bodies.velocity - free) * Wide::splat(simd, kept);
        bodies.store_velocity(quads, &IN_ORDER);
    }
}

/// Gives the balls their new places, velocities and seats, of which the first is `seat`.
#[inline(always)]
pub(super) fn finish<S: Simd, const D: usize>(
    simd: S,
    balls: &mut [Ball],
    bodies: &[Quad],
    substep: f32,
    mut seat: u32,
) {
    for (tile, quads) in balls.as_chunks_mut::<LANES>().0.iter_mut().zip(bodies.chunks_exact(LANES * (D - 1)))
    {
        let balls = Balls { simd, all: tile, indices: &IN_ORDER };
        let (free, Bodies { velocity, moved }) =
            (Bodies::<S, D>::free(balls, substep), Bodies::load(simd, quads, &IN_ORDER));
        let (pushed, shoved) = (velocity - free.velocity, moved - free.moved);
        let touched =
            Wide::splat(simd, 0.0).below(pushed.dot(pushed).greater(shoved.dot(shoved))).to_bitmask();
        let ((position, radius), restitution) = (balls.get(PLACE), balls.get::<D>(MOTION).1);
        scatter((position + moved).and(radius), ball::quads_mut(tile), PLACE, &IN_ORDER);
        scatter(velocity.and(restitution), ball::quads_mut(tile), MOTION, &IN_ORDER);
        for lane in 0..LANES {
            tile[lane].source |= (touched >> lane & 1) as u32 * TOUCHED;
            tile[lane].seat = seat;
            seat += 1;
        }
    }
}
