//! Random ranges, compiled.

use glam::Vec3;

use crate::math::{Real, VecN};
use crate::model::{RandomVector, Range};
use crate::random::{Channel, Salt, UNIT_STEP};

/// A compiled [`Range`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomRange {
    pub(crate) low: f32,
    pub(crate) width: f32,
    /// What each of a draw's random steps adds.
    step: f32,
    pub(crate) salt: Salt,
}

impl RandomRange {
    pub(crate) fn new(range: Range, salt: Salt) -> Self {
        Self::from_low(range.min() as f32, (range.max() - range.min()) as f32, salt)
    }

    pub(crate) fn from_low(low: f32, width: f32, salt: Salt) -> Self {
        Self { low, width, step: width * UNIT_STEP, salt }
    }

    pub(crate) fn scaled(range: Range, factor: f64, salt: Salt) -> Self {
        Self::new(range.map(|x| x * factor), salt)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.low == 0.0 && self.width == 0.0
    }

    /// Its value, if it is not random.
    #[inline(always)]
    pub(crate) fn as_fixed(&self) -> Option<f32> {
        // One instruction, where comparing floats takes three.
        (self.width.to_bits() == 0).then_some(self.low)
    }

    #[inline(always)]
    pub(crate) fn sample<R: Real>(&self, key: R) -> R {
        if self.as_fixed().is_some() {
            key.splat(self.low)
        } else {
            key.random_steps(self.salt) * self.step + self.low
        }
    }
}

/// A compiled [`RandomVector`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomRangeVector(pub(crate) [RandomRange; 3]);

impl RandomRangeVector {
    /// `None` if it is always zero.
    pub(crate) fn new(vector: &RandomVector, factor: f64, channel: Channel) -> Option<Self> {
        let ranges =
            [0, 1, 2].map(|axis| RandomRange::scaled(vector.axes()[axis], factor, channel.salt(axis as u32)));
        (!ranges.iter().all(RandomRange::is_zero)).then_some(Self(ranges))
    }

    pub(crate) fn as_fixed(&self) -> Option<Vec3> {
        Some(Vec3::new(self.0[0].as_fixed()?, self.0[1].as_fixed()?, self.0[2].as_fixed()?))
    }

    #[inline(always)]
    pub(crate) fn sample<R: Real, const D: usize>(&self, key: R) -> VecN<R, D> {
        let mut axes = [key; D];
        for (axis, random_range) in axes.iter_mut().zip(&self.0) {
            *axis = random_range.sample(key);
        }
        VecN(axes)
    }
}
