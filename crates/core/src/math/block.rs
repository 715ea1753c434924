//! Blocks of tiles, for work that takes many decisions.
//!
//! Done one tile at a time, a curve or a force is a long chain of dependent steps, with a decision before each. Done one
//! step at a time for a whole block, each decision is taken once, and the processor overlaps the tiles' arithmetic.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::{LANES, VecN, Wide};

/// The most tiles in a block. All that is kept for one fits the first level of the cache.
pub(crate) const BLOCK: usize = 16;

/// One number for each particle of a tile: a cache line.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line(pub(crate) [f32; LANES]);

impl Line {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, value: Wide<S>) {
        self.0 = value.to_array();
    }
}

/// A vector or a colour for each particle of a tile.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Line3([Line; 3]);

impl Line3 {
    #[inline(always)]
    pub(crate) fn get<S: Simd, const D: usize>(&self, simd: S) -> VecN<Wide<S>, D> {
        let mut axes = [self.0[0].get(simd); D];
        for (axis, line) in axes.iter_mut().zip(&self.0) {
            *axis = line.get(simd);
        }
        VecN(axes)
    }

    #[inline(always)]
    pub(crate) fn add<S: Simd, const D: usize>(&mut self, value: VecN<Wide<S>, D>) {
        self.set(self.get(value.0[0].0.token()) + value);
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd, const D: usize>(&mut self, value: VecN<Wide<S>, D>) {
        for axis in 0..D {
            self.0[axis].set(value.0[axis]);
        }
    }
}
