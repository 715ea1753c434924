//! Vectors of two or three [`Real`]s, so that 2D code does no work for z.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{mask32x16, prelude::*};
use glam::{Mat3, Vec3};

use super::{LANES, Real, Wide};

#[derive(Clone, Copy, Debug)]
pub(crate) struct V<R, const D: usize>(pub(crate) [R; D]);

impl<R: Real, const D: usize> V<R, D> {
    /// `vector` in every lane of the shape of `like`.
    #[inline(always)]
    pub(crate) fn constant(like: R, vector: Vec3) -> Self {
        let mut axes = [like; D];
        for axis in 0..D {
            axes[axis] = like.constant(vector[axis]);
        }
        Self(axes)
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> R {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..D {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    #[inline(always)]
    pub(crate) fn length(self) -> R {
        self.dot(self).root()
    }

    /// No less than its length, and quicker to find.
    #[inline(always)]
    pub(crate) fn length_bound(self) -> R {
        let mut sum = self.0[0].magnitude();
        for axis in 1..D {
            sum = sum + self.0[axis].magnitude();
        }
        sum
    }

    /// `axis × self`. In 2D the axis is always z.
    #[inline(always)]
    pub(crate) fn round(self, axis: Vec3) -> Self {
        let (x, y, z) = (self.0[0], self.0[1], self.0[D - 1]);
        let mut turned = self;
        if D == 2 {
            (turned.0[0], turned.0[1]) = (-y, x);
        } else {
            turned.0[0] = z * axis.y - y * axis.z;
            turned.0[1] = x * axis.z - z * axis.x;
            turned.0[D - 1] = y * axis.x - x * axis.y;
        }
        turned
    }

    #[inline(always)]
    pub(crate) fn transformed(self, matrix: &Mat3) -> Self {
        let mut sum = Self::constant(self.0[0], matrix.x_axis) * self.0[0];
        for axis in 1..D {
            sum = sum + Self::constant(self.0[0], matrix.col(axis)) * self.0[axis];
        }
        sum
    }

    /// With each axis kept within `limit` of zero.
    #[inline(always)]
    pub(crate) fn bounded(mut self, limit: f32) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis].within(-limit, limit);
        }
        self
    }

    /// With vanishing values made 0, before drag wears them down to subnormals, which are very slow.
    #[inline(always)]
    pub(crate) fn flushed(mut self) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] + 1e-12 - 1e-12;
        }
        self
    }
}

impl<S: Simd, const D: usize> V<Wide<S>, D> {
    /// From the first `D` of three lines.
    #[inline(always)]
    pub(crate) fn load(simd: S, lines: &[[f32; LANES]; 3]) -> Self {
        Self::first_of(&[
            Wide::load(simd, &lines[0]),
            Wide::load(simd, &lines[1]),
            Wide::load(simd, &lines[2]),
        ])
    }

    #[inline(always)]
    pub(crate) fn store(self, lines: &mut [[f32; LANES]; 3]) {
        for (line, axis) in lines.iter_mut().zip(&self.0) {
            *line = axis.to_array();
        }
    }

    #[inline(always)]
    pub(crate) fn first_of(fields: &[Wide<S>]) -> Self {
        let mut axes = [fields[0]; D];
        axes.copy_from_slice(&fields[..D]);
        Self(axes)
    }

    /// As the fields of a quad: x, y, z and `last`.
    #[inline(always)]
    pub(crate) fn and(self, last: Wide<S>) -> [Wide<S>; 4] {
        [self.0[0], self.0[1], if D == 3 { self.0[D - 1] } else { Wide::splat(last.0.token(), 0.0) }, last]
    }

    /// [`Wide::choose`] for each axis.
    #[inline(always)]
    pub(crate) fn choose(mask: mask32x16<S>, mut then: Self, otherwise: Self) -> Self {
        for axis in 0..D {
            then.0[axis] = Wide::choose(mask, then.0[axis], otherwise.0[axis]);
        }
        then
    }
}

impl<const D: usize> V<f32, D> {
    #[inline(always)]
    pub(crate) fn to_vec3(self) -> Vec3 {
        Vec3::new(self.0[0], self.0[1], if D == 3 { self.0[D - 1] } else { 0.0 })
    }
}

impl<const D: usize> From<Vec3> for V<f32, D> {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        Self::constant(0.0, vector)
    }
}

impl<R: Real, const D: usize> Add for V<R, D> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] + other.0[axis];
        }
        self
    }
}

impl<R: Real, const D: usize> Sub for V<R, D> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] - other.0[axis];
        }
        self
    }
}

impl<R: Real, const D: usize> Mul<R> for V<R, D> {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, factor: R) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] * factor;
        }
        self
    }
}
