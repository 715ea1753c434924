//! Vectors of two or three [`Real`]s, so that 2D code does no work for z.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{mask32x16, prelude::*};
use glam::{Mat3, Vec3};

use super::{LANES, Real, Similarity, Wide};

#[derive(Clone, Copy, Debug)]
pub(crate) struct VecN<R, const D: usize>(pub(crate) [R; D]);

impl<R: Real, const D: usize> VecN<R, D> {
    /// `vector` in every lane of the shape of `like`.
    #[inline(always)]
    pub(crate) fn splat(like: R, vector: Vec3) -> Self {
        let mut axes = [like; D];
        for axis in 0..D {
            axes[axis] = like.splat(vector[axis]);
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
        self.dot(self).sqrt()
    }

    /// No less than its length, and quicker to find.
    #[inline(always)]
    pub(crate) fn manhattan_length(self) -> R {
        let mut sum = self.0[0].abs();
        for axis in 1..D {
            sum = sum + self.0[axis].abs();
        }
        sum
    }

    /// The cross product `axis × vector`. In 2D the axis is always z.
    #[inline(always)]
    pub(crate) fn cross(axis: Vec3, vector: Self) -> Self {
        let (x, y, z) = (vector.0[0], vector.0[1], vector.0[D - 1]);
        let mut product = vector;
        if D == 2 {
            (product.0[0], product.0[1]) = (-y, x);
        } else {
            product.0[0] = z * axis.y - y * axis.z;
            product.0[1] = x * axis.z - z * axis.x;
            product.0[D - 1] = y * axis.x - x * axis.y;
        }
        product
    }

    #[inline(always)]
    pub(crate) fn transformed(self, matrix: &Mat3) -> Self {
        let mut sum = Self::splat(self.0[0], matrix.x_axis) * self.0[0];
        for axis in 1..D {
            sum = sum + Self::splat(self.0[0], matrix.col(axis)) * self.0[axis];
        }
        sum
    }

    /// [`Similarity::point`].
    #[inline(always)]
    pub(crate) fn placed(self, place: &Similarity) -> Self {
        let like = self.0[0];
        (self * like.splat(place.scale)).transformed(&place.frame.basis)
            + Self::splat(like, place.frame.origin)
    }

    /// With each axis kept within `limit` of zero.
    #[inline(always)]
    pub(crate) fn clamp_axes(mut self, limit: f32) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis].clamp(-limit, limit);
        }
        self
    }

    /// Shortened, if it is longer than `max`.
    #[inline(always)]
    pub(crate) fn clamp_length(self, max: f32) -> Self {
        self * (self.length().safe_recip() * max).min(1.0)
    }

    /// With a length of 1, or `fallback` if its own is 0 or not finite.
    #[inline(always)]
    pub(crate) fn normalize_or(self, fallback: Self) -> Self {
        let length = self.length();
        let scale = length.splat(1.0) / length;
        // The product is about 1 for any other length, and NaN for those.
        Self::select_lt(length.splat(0.5), length * scale, self * scale, fallback)
    }

    /// `then` where `left < right`, and `otherwise` elsewhere.
    #[inline(always)]
    pub(crate) fn select_lt(left: R, right: R, mut then: Self, otherwise: Self) -> Self {
        for axis in 0..D {
            then.0[axis] = left.select_lt(right, then.0[axis], otherwise.0[axis]);
        }
        then
    }

    /// With vanishing values made 0, before drag wears them down to subnormals, which are very slow.
    #[inline(always)]
    pub(crate) fn flush_denormals(mut self) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] + 1e-12 - 1e-12;
        }
        self
    }
}

impl<R: Real> VecN<R, 3> {
    #[inline(always)]
    pub(crate) fn xy(self) -> VecN<R, 2> {
        VecN([self.0[0], self.0[1]])
    }

    /// The cross product `self × other`.
    #[inline(always)]
    pub(crate) fn cross_with(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([b * z - y * c, c * x - z * a, a * y - x * b])
    }
}

impl<S: Simd, const D: usize> VecN<Wide<S>, D> {
    /// From the first `D` of three lines.
    #[inline(always)]
    pub(crate) fn load(simd: S, lines: &[[f32; LANES]; 3]) -> Self {
        Self::from_slice(&[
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
    pub(crate) fn from_slice(fields: &[Wide<S>]) -> Self {
        let mut axes = [fields[0]; D];
        axes.copy_from_slice(&fields[..D]);
        Self(axes)
    }

    /// As four numbers: x, y, z and `last`.
    #[inline(always)]
    pub(crate) fn extend(self, last: Wide<S>) -> [Wide<S>; 4] {
        [self.0[0], self.0[1], if D == 3 { self.0[D - 1] } else { Wide::splat(last.0.token(), 0.0) }, last]
    }

    /// [`Wide::choose`] for each axis.
    #[inline(always)]
    pub(crate) fn select(mask: mask32x16<S>, mut then: Self, otherwise: Self) -> Self {
        for axis in 0..D {
            then.0[axis] = Wide::select(mask, then.0[axis], otherwise.0[axis]);
        }
        then
    }
}

impl<const D: usize> VecN<f32, D> {
    #[inline(always)]
    pub(crate) fn to_vec3(self) -> Vec3 {
        Vec3::new(self.0[0], self.0[1], if D == 3 { self.0[D - 1] } else { 0.0 })
    }
}

impl<const D: usize> From<Vec3> for VecN<f32, D> {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        Self::splat(0.0, vector)
    }
}

impl<R: Real, const D: usize> Add for VecN<R, D> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] + other.0[axis];
        }
        self
    }
}

impl<R: Real, const D: usize> Sub for VecN<R, D> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] - other.0[axis];
        }
        self
    }
}

impl<R: Real, const D: usize> Mul<R> for VecN<R, D> {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, factor: R) -> Self {
        for axis in 0..D {
            self.0[axis] = self.0[axis] * factor;
        }
        self
    }
}
