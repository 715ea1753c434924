//! How each ball moves during a step.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::{mask32x16, prelude::*};

use super::ball::{self, ACCELERATION, Ball, Balls, POSITION, TOUCHED, VELOCITY, mass};
use super::impulses::SUBSTEPS;
use crate::math::{Float4, IN_ORDER, LANES, Real, VecN, Wide, gather, scatter};

/// How far impulses may overshoot before they are scaled back. A resting pile needs a little; at 2 they would add energy.
const LEEWAY: f64 = 1.2;

/// Sixteen balls' velocities, and their movements since the step began, which keep small steps precise
/// far from the origin. In memory, a body is those numbers in one group of four in 2D, and in two in 3D.
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd, const D: usize> {
    pub(super) velocity: VecN<Wide<S>, D>,
    pub(super) moved: VecN<Wide<S>, D>,
}

impl<S: Simd, const D: usize> Bodies<S, D> {
    #[inline(always)]
    pub(super) fn load(simd: S, quads: &[Float4], indices: &[u32; LANES]) -> Self {
        if D == 2 {
            let numbers = gather::<S, 1>(simd, quads.as_chunks().0, 0, indices);
            return Self { velocity: VecN::from_slice(&numbers), moved: VecN::from_slice(&numbers[2..]) };
        }
        let bodies = quads.as_chunks().0;
        let (velocity, moved) =
            (gather::<S, 2>(simd, bodies, 0, indices), gather::<S, 2>(simd, bodies, 1, indices));
        Self { velocity: VecN::from_slice(&velocity), moved: VecN::from_slice(&moved) }
    }

    /// The movement must be what was loaded.
    #[inline(always)]
    pub(super) fn store_velocity(self, quads: &mut [Float4], indices: &[u32; LANES]) {
        let (velocity, moved) = (self.velocity.0, self.moved.0);
        if D == 2 {
            scatter::<S, 1>(
                [velocity[0], velocity[1], moved[0], moved[1]],
                quads.as_chunks_mut().0,
                0,
                indices,
            );
        } else {
            scatter::<S, 2>(self.velocity.extend(velocity[0]), quads.as_chunks_mut().0, 0, indices);
        }
    }

    /// What the step would do to balls that nothing touched, to the last bit.
    #[inline(always)]
    fn free(balls: Balls<'_, S>, substep: f32) -> Self {
        let (velocity, substep) = (balls.get::<D>(VELOCITY).0, Wide::splat(balls.simd, substep));
        let (kick, mut free) = (
            balls.get(ACCELERATION).0 * substep,
            Self { velocity, moved: VecN([Wide::splat(balls.simd, 0.0); D]) },
        );
        for _ in 0..SUBSTEPS {
            free.velocity = free.velocity + kick;
            free.moved = free.moved + free.velocity * substep;
        }
        free
    }
}

/// What some balls do apart from contacts.
#[derive(Default)]
pub(super) struct FreeMotion {
    /// Laid out as bodies are: the velocity before the contacts of the latest substep acted, and what a substep adds to it.
    quads: Vec<Float4>,
    /// The sums that [`kept_share`] needs.
    opposed: f64,
    squared: f64,
}

impl FreeMotion {
    pub(super) fn begin<const D: usize>(&mut self, balls: &[Ball], bodies: &mut [Float4], substep: f32) {
        self.quads.resize(bodies.len(), [0.0; 4]);
        for ((body, sweep), ball) in
            bodies.chunks_exact_mut(D - 1).zip(self.quads.chunks_exact_mut(D - 1)).zip(balls)
        {
            let ([x, y, z], kick) = (ball.velocity, ball.acceleration.map(|axis| axis * substep));
            if D == 2 {
                (body[0], sweep[0]) = ([x, y, 0.0, 0.0], [x, y, kick[0], kick[1]]);
            } else {
                (body[0], body[1]) = ([x, y, z, 0.0], [0.0; 4]);
                (sweep[0], sweep[1]) = (body[0], [kick[0], kick[1], kick[2], 0.0]);
            }
        }
    }

    /// The contacts start each substep by doing again just what they did in the one before.
    #[inline(always)]
    pub(super) fn accelerate<S: Simd, const D: usize>(&mut self, simd: S, bodies: &mut [Float4]) {
        let is_velocity = velocity_lanes::<S, D>(simd);
        for (body_line, flight_line) in lines(bodies).iter_mut().zip(lines(&mut self.quads)) {
            let (body, sweep) = (Wide::load(simd, body_line), Wide::load(simd, flight_line));
            let kick = if D == 2 { sweep.0.slide::<2>(sweep.0) } else { sweep.0.slide::<4>(sweep.0) };
            let unaided = body + Wide(kick);
            *flight_line = Wide::select(is_velocity, unaided, sweep).to_array();
            *body_line = Wide::select(is_velocity, unaided + (body - sweep), body).to_array();
        }
    }

    /// Notes how the impulses changed the balls' velocities.
    #[inline(always)]
    pub(super) fn measure_impulses<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        balls: &[Ball],
        bodies: &[Float4],
        substep: f32,
        largest_radius: f32,
    ) {
        let (mut opposed, mut squared) = (Wide::splat(simd, 0.0), Wide::splat(simd, 0.0));
        for (tile, quads) in balls.as_chunks::<LANES>().0.iter().zip(bodies.chunks_exact(LANES * (D - 1))) {
            let balls = Balls { simd, all: tile, indices: &IN_ORDER };
            let free = Bodies::<S, D>::free(balls, substep).velocity;
            let change = Bodies::load(simd, quads, &IN_ORDER).velocity - free;
            let mass = mass::<_, D>(balls.get::<D>(POSITION).1 * largest_radius.recip());
            (opposed, squared) = (opposed - mass * change.dot(free), squared + mass * change.dot(change));
        }
        (self.opposed, self.squared) = (opposed.sum(), squared.sum());
    }
}

/// The numbers of several bodies at a time.
#[inline(always)]
fn lines(quads: &mut [Float4]) -> &mut [[f32; LANES]] {
    quads.as_flattened_mut().as_chunks_mut().0
}

/// Which of those hold a body's first vector.
#[inline(always)]
fn velocity_lanes<S: Simd, const D: usize>(simd: S) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, if D == 2 { 0x3333 } else { 0x0f0f })
}

#[inline(always)]
pub(super) fn advance<S: Simd, const D: usize>(simd: S, bodies: &mut [Float4], substep: f32) {
    let is_velocity = velocity_lanes::<S, D>(simd);
    for line in lines(bodies) {
        let body = Wide::load(simd, line);
        // Each body's velocity, in the lanes of its movement.
        let velocity = Wide(if D == 2 { body.0.slide::<14>(body.0) } else { body.0.slide::<12>(body.0) });
        *line = Wide::select(is_velocity, body, body + velocity * substep).to_array();
    }
}

/// The share of the impulses to keep.
///
/// Exact impulses leave the least kinetic energy that any share of them could. Ours can overshoot
/// that, after an overlap or a hard landing, and the excess would make a pile jump. So they are
/// scaled back to it, all alike, which keeps momentum.
pub(super) fn kept_share<'a>(all: impl Iterator<Item = &'a FreeMotion>) -> f32 {
    let (opposed, squared) =
        all.fold((0.0, 0.0), |sums, own| (sums.0 + LEEWAY * own.opposed, sums.1 + own.squared));
    if opposed < squared && squared > 0.0 { (opposed / squared).max(0.0) as f32 } else { 1.0 }
}

/// Keeps only a share of what the impulses did to velocities.
#[inline(always)]
pub(super) fn scale_back<S: Simd, const D: usize>(
    simd: S,
    balls: &[Ball],
    bodies: &mut [Float4],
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

/// Gives the balls their new places, velocities and indices, of which the first is `previous_index`.
#[inline(always)]
pub(super) fn finish<S: Simd, const D: usize>(
    simd: S,
    balls: &mut [Ball],
    bodies: &[Float4],
    substep: f32,
    mut previous_index: u32,
) {
    for (tile, quads) in balls.as_chunks_mut::<LANES>().0.iter_mut().zip(bodies.chunks_exact(LANES * (D - 1)))
    {
        let balls = Balls { simd, all: tile, indices: &IN_ORDER };
        let (free, Bodies { velocity, moved }) =
            (Bodies::<S, D>::free(balls, substep), Bodies::load(simd, quads, &IN_ORDER));
        let (pushed, displaced) = (velocity - free.velocity, moved - free.moved);
        let touched =
            Wide::splat(simd, 0.0).simd_lt(pushed.dot(pushed).max(displaced.dot(displaced))).to_bitmask();
        let ((position, radius), restitution) = (balls.get(POSITION), balls.get::<D>(VELOCITY).1);
        scatter((position + moved).extend(radius), ball::quads_mut(tile), POSITION, &IN_ORDER);
        scatter(velocity.extend(restitution), ball::quads_mut(tile), VELOCITY, &IN_ORDER);
        for lane in 0..LANES {
            tile[lane].source |= (touched >> lane & 1) as u32 * TOUCHED;
            tile[lane].previous_index = previous_index;
            previous_index += 1;
        }
    }
}
