//! A particle as a collision group sees it, one at a time and sixteen at a time.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use crate::math::{Float4, LANES, Real, VecN, Wide, gather};

/// A particle as a step begins: four groups of four, of which each stage loads those that it needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Ball {
    pub(super) position: [f32; 3],
    pub(super) radius: f32,

    /// From all causes.
    pub(super) velocity: [f32; 3],
    pub(super) restitution: f32,

    pub(super) acceleration: [f32; 3],
    /// Its row, counted through all of the collision group's pools, and [`TOUCHED`].
    pub(super) source: u32,

    pub(super) friction: f32,
    pub(super) softening: f32,
    /// A slower approach is no impact.
    pub(super) resting_speed: f32,
    /// Its place among the balls in the step before.
    pub(super) previous_index: u32,
}

/// The groups of four of a [`Ball`].
pub(super) const POSITION: usize = 0;
pub(super) const VELOCITY: usize = 1;
pub(super) const ACCELERATION: usize = 2;
pub(super) const SURFACE: usize = 3;

/// Marks a ball that something has pushed in this tick.
pub(super) const TOUCHED: u32 = 1 << 31;

/// Sixteen balls.
#[derive(Clone, Copy)]
pub(super) struct Balls<'a, S> {
    pub(super) simd: S,
    pub(super) all: &'a [Ball],
    pub(super) indices: &'a [u32; LANES],
}

impl<S: Simd> Balls<'_, S> {
    #[inline(always)]
    pub(super) fn quad(self, part: usize) -> [Wide<S>; 4] {
        gather::<S, 4>(self.simd, bytemuck::cast_slice(self.all), part, self.indices)
    }

    /// A group of four as a vector, and the number that follows it.
    #[inline(always)]
    pub(super) fn get<const D: usize>(self, part: usize) -> (VecN<Wide<S>, D>, Wide<S>) {
        let fields = self.quad(part);
        (VecN::from_slice(&fields), fields[3])
    }
}

#[inline(always)]
pub(super) fn quads_mut(balls: &mut [Ball]) -> &mut [[Float4; 4]] {
    bytemuck::cast_slice_mut(balls)
}

/// All balls are equally dense.
#[inline(always)]
pub(super) fn mass<R: Real, const D: usize>(radius: R) -> R {
    if D == 2 { radius * radius } else { radius * radius * radius }
}

/// Fills the last sixteen with balls that stand still, and that no contact refers to.
pub(super) fn pad(balls: &mut Vec<Ball>) {
    if let Some(&last) = balls.last() {
        balls.resize(balls.len().next_multiple_of(LANES), Ball { velocity: [0.0; 3], ..last });
    }
}
