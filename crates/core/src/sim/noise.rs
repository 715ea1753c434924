//! Curl noise: a flow with no sources or sinks.
//!
//! It is the curl of gradient noise whose lattice gradients turn with time. So it changes in place,
//! needs no extra dimension for time, and repeats exactly after one turn.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the SIMD instruction set")]

use fearless_simd::{prelude::*, u32x16};

use crate::math::{Arithmetic, Real, VecN, Wide};
use crate::random::derive;

/// Odd numbers that spread each axis of the lattice over a word.
const AXIS_SPREAD: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];

/// What brings one octave's root-mean-square speed to 1, in 2D and in 3D.
const UNIT_SPEED: [f32; 2] = [1.45, 0.82];

/// The flow at `position`, counted in lattice cells. `phase` is the sine and cosine of the gradients' turn.
#[inline(always)]
pub(super) fn curl<S: Simd, const D: usize>(
    mut position: VecN<Wide<S>, D>,
    octaves: u32,
    phase: (f32, f32),
    seed: u32,
) -> VecN<Wide<S>, D> {
    let like = position.0[0];
    let (mut flow, mut weight) = (VecN([like.splat(0.0); D]), UNIT_SPEED[D - 2]);
    for octave in 0..octaves {
        // Off the lattice, so that octaves do not line up at the origin, where emitters usually are.
        position = (position + VecN([like.splat(0.37); D])).clamp_axes(1e9);
        let cell = Cell::containing(position, derive(seed, octave * 3 + 2));
        let sum = if D == 2 { cell.flow_2d(phase) } else { cell.flow_3d(phase) };
        flow = flow + sum * like.splat(weight);
        (position, weight) = (position * like.splat(2.0), weight * 0.5);
    }
    flow
}

/// The lattice cell that a place is in.
struct Cell<S: Simd, const D: usize> {
    inside: VecN<Wide<S>, D>,
    /// The weight of the far side along each axis, and its slope.
    fade: VecN<Wide<S>, D>,
    fade_slope: VecN<Wide<S>, D>,
    /// Tells its first corner from all others.
    word: u32x16<S>,
}

/// One corner of a 3D cell, as a place sees it. It adds weight × (its gradient · offset) to each potential.
struct Corner<S: Simd, const D: usize> {
    offset: VecN<Wide<S>, D>,
    weight: Wide<S>,
    weight_slope: VecN<Wide<S>, D>,
    hash: u32x16<S>,
}

impl<S: Simd, const D: usize> Cell<S, D> {
    #[inline(always)]
    fn containing(position: VecN<Wide<S>, D>, seed: u32) -> Self {
        let word = u32x16::splat(position.0[0].0.token(), seed);
        let mut cell = Self { inside: position, fade: position, fade_slope: position, word };
        for axis in 0..D {
            let whole = position.0[axis].floor();
            let x = position.0[axis] - whole;
            cell.inside.0[axis] = x;
            cell.fade.0[axis] = x * x * (x * -2.0 + 3.0);
            cell.fade_slope.0[axis] = x * (x * -6.0 + 6.0);
            cell.word += whole.to_int() * AXIS_SPREAD[axis];
        }
        cell
    }

    /// `index` has a bit for each axis along which the corner is on the far side.
    #[inline(always)]
    fn hash(&self, index: usize) -> u32x16<S> {
        let mut word = self.word;
        for axis in 0..D {
            if index >> axis & 1 == 1 {
                word += AXIS_SPREAD[axis];
            }
        }
        Wide::<S>::scramble(word ^ (word >> 16))
    }

    /// The curl of one potential, along z. Each corner's gradient is two random vectors, five bits an axis, mixed by the phase.
    #[inline(always)]
    fn flow_2d(&self, (sin, cos): (f32, f32)) -> VecN<Wide<S>, D> {
        let (mut gradients, mut heights) = ([self.inside; 4], [self.inside.0[0]; 4]);
        for index in 0..4 {
            let (hash, mut offset) = (self.hash(index), self.inside);
            for axis in 0..2 {
                let (first, second) =
                    (five_bits(hash, 27 - 10 * axis, cos), five_bits(hash, 22 - 10 * axis, sin));
                gradients[index].0[axis] = first + second - (sin + cos);
                if index >> axis & 1 == 1 {
                    offset.0[axis] = offset.0[axis] - 1.0;
                }
            }
            heights[index] = gradients[index].dot(offset);
        }
        let (across, up) = (self.fade.0[0], self.fade.0[1]);
        let (low, high) = (
            gradients[0] + (gradients[1] - gradients[0]) * across,
            gradients[2] + (gradients[3] - gradients[2]) * across,
        );
        let gradient = low + (high - low) * up;
        let segments = [heights[1] - heights[0], heights[2] - heights[0]];
        let twist = heights[3] - heights[2] - segments[0];
        let slope_x = gradient.0[0] + (segments[0] + twist * up) * self.fade_slope.0[0];
        let slope_y = gradient.0[1] + (segments[1] + twist * across) * self.fade_slope.0[1];
        VecN::from_slice(&[slope_y, -slope_x, up])
    }

    #[inline(always)]
    fn flow_3d(&self, phase: (f32, f32)) -> VecN<Wide<S>, D> {
        let mut sum = self.corner(0).flow(phase);
        for index in 1..8 {
            sum = sum + self.corner(index).flow(phase);
        }
        sum
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> Corner<S, D> {
        let (mut offset, mut weights, mut weight_slope) = (self.inside, self.fade, self.fade_slope);
        for axis in 0..D {
            if index >> axis & 1 == 1 {
                offset.0[axis] = offset.0[axis] - 1.0;
            } else {
                (weights.0[axis], weight_slope.0[axis]) = (-weights.0[axis] + 1.0, -weight_slope.0[axis]);
            }
        }
        let mut weight = weights.0[0];
        for axis in 0..D {
            let others = weights.0[(axis + 1) % D] * weights.0[(axis + 2) % D];
            weight_slope.0[axis] = weight_slope.0[axis] * others;
            if axis == 0 {
                weight = weight * others;
            }
        }
        Corner { offset, weight, weight_slope, hash: self.hash(index) }
    }
}

/// Five bits of a hash, from bit `lowest` up, as a number from 0 to twice `half`.
#[inline(always)]
fn five_bits<S: Simd>(hash: u32x16<S>, lowest: usize, half: f32) -> Wide<S> {
    let step = half * (1.0 / 15.5);
    // Only the sign bit has to be shifted away: elsewhere the factor does as well.
    if lowest == 27 {
        Wide::from_int(hash >> 27) * step
    } else {
        Wide::from_int(hash & 31 << lowest) * (step / (1 << lowest) as f32)
    }
}

impl<S: Simd, const D: usize> Corner<S, D> {
    /// The curl of a potential along each axis. Their gradients are nine random numbers of three bits,
    /// all from one hash, of which the phase turns four pairs.
    #[inline(always)]
    fn flow(&self, (sin, cos): (f32, f32)) -> VecN<Wide<S>, D> {
        let mut numbers = [self.weight; 9];
        for index in 0..9 {
            numbers[index] = Wide::<S>::from_int(self.hash >> (29 - 3 * index as u32) & 7) - 3.5;
        }
        let (sin, cos) = (sin / 3.5, cos / 3.5);
        for index in 0..4 {
            let (first, second) = (numbers[index], numbers[index + 4]);
            (numbers[index], numbers[index + 4]) = (first * cos + second * sin, second * cos - first * sin);
        }
        numbers[8] = numbers[8] * (1.0 / 3.5);
        let (mut heights, mut flow) = (self.offset, self.offset);
        for axis in 0..D {
            heights.0[axis] = VecN::from_slice(&numbers[3 * axis..]).dot(self.offset);
        }
        for axis in 0..D {
            let (next, last) = ((axis + 1) % D, (axis + 2) % D);
            flow.0[axis] = self.weight_slope.0[next] * heights.0[last]
                - self.weight_slope.0[last] * heights.0[next]
                + (numbers[3 * last + next] - numbers[3 * next + last]) * self.weight;
        }
        flow
    }
}
