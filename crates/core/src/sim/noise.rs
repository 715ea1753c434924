//! Curl noise: a flow with no sources or sinks.
//!
//! It is the curl of gradient noise whose lattice gradients turn with time. So it changes in place,
//! needs no extra dimension for time, and repeats exactly after one turn.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::{Simd, u32x16};

use crate::math::{Real, V, Wide};
use crate::random::derive;
use crate::value::Arithmetic;

/// Odd numbers that spread each axis of the lattice over a word.
const AXIS_SPREAD: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];

/// What brings one octave's root-mean-square speed to 1, in 2D and in 3D.
const UNIT_SPEED: [f32; 2] = [1.45, 0.9];

/// The flow at `place`, counted in lattice cells. `phase` is the sine and cosine of the gradients' turn.
#[inline(always)]
pub(super) fn curl<S: Simd, const D: usize>(
    mut place: V<Wide<S>, D>,
    octaves: u32,
    phase: (f32, f32),
    seed: u32,
) -> V<Wide<S>, D> {
    let like = place.0[0];
    let (mut flow, mut weight) = (V([like.constant(0.0); D]), UNIT_SPEED[D - 2]);
    for octave in 0..octaves {
        // Off the lattice, so that octaves do not line up at the origin, where emitters usually are.
        place = (place + V([like.constant(0.37); D])).bounded(1e9);
        // 2D has one potential, along z; 3D has one along each axis.
        for axis in if D == 2 { 2..3 } else { 0..3 } {
            let slope = gradient(place, phase, derive(seed, octave * 3 + axis as u32));
            flow = flow - slope.round(glam::Vec3::AXES[axis]) * like.constant(weight);
        }
        (place, weight) = (place * like.constant(2.0), weight * 0.5);
    }
    flow
}

/// The exact gradient of one potential.
#[inline(always)]
fn gradient<S: Simd, const D: usize>(place: V<Wide<S>, D>, phase: (f32, f32), seed: u32) -> V<Wide<S>, D> {
    let like = place.0[0];
    let (mut inside, mut fade, mut fade_slope) = (place, place, place);
    let mut cell = [like.bits(); D];
    for axis in 0..D {
        let whole = place.0[axis].round_down();
        let x = place.0[axis] - whole;
        inside.0[axis] = x;
        fade.0[axis] = x * x * (x * -2.0 + 3.0);
        fade_slope.0[axis] = x * (x * -6.0 + 6.0);
        cell[axis] = whole.to_whole() * AXIS_SPREAD[axis];
    }
    let mut sum = V([like.constant(0.0); D]);
    for corner in 0..1 << D {
        let (mut offset, mut weights, mut slopes) = (inside, fade, fade_slope);
        let mut word = like.constant(f32::from_bits(seed)).bits();
        for axis in 0..D {
            if corner >> axis & 1 == 1 {
                offset.0[axis] = offset.0[axis] - 1.0;
                word += cell[axis] + AXIS_SPREAD[axis];
            } else {
                (weights.0[axis], slopes.0[axis]) = (-weights.0[axis] + 1.0, -slopes.0[axis]);
                word += cell[axis];
            }
        }
        let lean = lattice_gradient::<S, D>(word, phase);
        let height = lean.dot(offset);
        for axis in 0..D {
            let mut others = weights.0[(axis + 1) % D];
            if D == 3 {
                others = others * weights.0[(axis + 2) % D];
            }
            sum.0[axis] = sum.0[axis] + others * (weights.0[axis] * lean.0[axis] + slopes.0[axis] * height);
        }
    }
    sum
}

/// A lattice point's gradient: two random vectors, five bits an axis, mixed by the phase.
#[inline(always)]
fn lattice_gradient<S: Simd, const D: usize>(word: u32x16<S>, (sin, cos): (f32, f32)) -> V<Wide<S>, D> {
    let hash = Wide::<S>::scramble(word ^ (word >> 16));
    let mut axes = [Wide::<S>::from_whole(hash >> 27); D];
    for axis in 0..D {
        let first = Wide::<S>::from_whole(hash >> (27 - 10 * axis as u32) & 31);
        let second = Wide::<S>::from_whole(hash >> (22 - 10 * axis as u32) & 31);
        axes[axis] = first * (cos / 15.5) + second * (sin / 15.5) - (sin + cos);
    }
    V(axes)
}
