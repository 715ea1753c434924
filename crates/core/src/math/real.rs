//! Arithmetic that is written once, for one number and for SIMD lanes of them.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::random::{Salt, UNIT_STEP};

/// Numbers that a polynomial can be worked out on: one `f64` for tools, or a [`Real`] for the simulation.
pub(crate) trait Arithmetic:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// `value` in every lane. Only the type and instruction set of `self` are used.
    fn splat(self, value: f32) -> Self;
}

/// The other side of a `min` or `max`: lanes like the first side's, or one number for all of them.
pub(crate) trait Operand<R> {
    fn into_lanes(self, like: R) -> R;
}

impl<R: Arithmetic> Operand<R> for f32 {
    #[inline(always)]
    fn into_lanes(self, like: R) -> R {
        like.splat(self)
    }
}

/// An `f32`, or SIMD lanes of them. Code that is generic over this must be `#[inline(always)]` and
/// avoid closures, or it is compiled without the instruction set of the function that dispatched it.
pub(crate) trait Real:
    Arithmetic
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Operand<Self>
{
    /// Of equal numbers, `min` and `max` give `other`, as x86's instructions do. So the sign of a
    /// zero is the same in every lane width, which `f32`'s own methods do not promise.
    fn min(self, other: impl Operand<Self>) -> Self;
    fn max(self, other: impl Operand<Self>) -> Self;
    fn abs(self) -> Self;
    fn floor(self) -> Self;
    fn sqrt(self) -> Self;
    /// `then` where `self < other`, and `otherwise` elsewhere.
    fn select_lt(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// [`Salt::steps`] of the key whose bits `self` holds.
    fn random_steps(self, salt: Salt) -> Self;
    /// Runs `work` in a function of its own with this instruction set, to keep rare paths from bloating hot loops.
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T;

    /// [`Salt::uniform`] of the key whose bits `self` holds.
    #[inline(always)]
    fn uniform(self, salt: Salt) -> Self {
        self.random_steps(salt) * UNIT_STEP
    }

    #[inline(always)]
    fn clamp(self, low: f32, high: f32) -> Self {
        self.max(low).min(high)
    }

    /// `self - floor(self)`, as in shader languages.
    #[inline(always)]
    fn fract(self) -> Self {
        self - self.floor()
    }

    /// `1 / self` for a value that is never negative, and finite at 0.
    #[inline(always)]
    fn safe_recip(self) -> Self {
        self.splat(1.0) / self.max(1e-18)
    }
}

impl Arithmetic for f64 {
    fn splat(self, value: f32) -> Self {
        value.into()
    }
}

impl Arithmetic for f32 {
    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }
}

impl Real for f32 {
    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        let other = other.into_lanes(self);
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        let other = other.into_lanes(self);
        if other < self { self } else { other }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    /// By way of an integer, since the standard `floor` is a library call on plain x86-64.
    #[inline(always)]
    fn floor(self) -> Self {
        let toward_zero = if self.abs() < 8_388_608.0 { self as i32 as f32 } else { self };
        self.select_lt(toward_zero, toward_zero - 1.0, toward_zero)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32::sqrt(self)
    }

    /// With no branch, as what is compared is mostly random.
    #[inline(always)]
    fn select_lt(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self::from_bits(std::hint::select_unpredictable(self < other, then.to_bits(), otherwise.to_bits()))
    }

    #[inline(always)]
    fn random_steps(self, salt: Salt) -> Self {
        salt.steps(self.to_bits())
    }

    #[inline]
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
