//! One number, or a register of them.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use crate::random::{MIX_1, MIX_2, Salt, UNIT_STEP};
use crate::value::Arithmetic;

/// An `f32`, or SIMD lanes of them. Code that is generic over this must be `#[inline(always)]` and
/// avoid closures, or it is compiled without the instruction set of the function that dispatched it.
pub(crate) trait Real:
    Arithmetic
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn magnitude(self) -> Self;
    fn round_down(self) -> Self;
    fn root(self) -> Self;
    /// `then` where `self < other`, and `otherwise` elsewhere.
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// [`Salt::uniform`] of the key whose bits `self` holds.
    fn uniform(self, salt: Salt) -> Self;
    /// Runs `work` in a function of its own with this instruction set, to keep rare paths from bloating hot loops.
    fn apart<T>(self, work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn at_least(self, low: f32) -> Self {
        self.greater(self.constant(low))
    }

    #[inline(always)]
    fn at_most(self, high: f32) -> Self {
        self.lesser(self.constant(high))
    }

    #[inline(always)]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    #[inline(always)]
    fn fraction(self) -> Self {
        self - self.round_down()
    }

    /// `1 / self` for a value that is never negative, and finite at 0.
    #[inline(always)]
    fn safe_inverse(self) -> Self {
        self.constant(1.0) / self.at_least(1e-18)
    }
}

impl Arithmetic for f32 {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        value
    }
}

impl Real for f32 {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.if_below(other, self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        other.if_below(self, self, other)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    /// By way of an integer, since `floor` is a library call on plain x86-64.
    #[inline(always)]
    fn round_down(self) -> Self {
        let toward_zero = if self.abs() < 8_388_608.0 { self as i32 as f32 } else { self };
        self.if_below(toward_zero, toward_zero - 1.0, toward_zero)
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self < other { then } else { otherwise }
    }

    #[inline(always)]
    fn uniform(self, salt: Salt) -> Self {
        salt.uniform(self.to_bits())
    }

    #[inline(always)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// As many `f32`s as the instruction set `S` takes at once.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd>(pub(crate) S::f32s);

impl<S: Simd> Wide<S> {
    pub(crate) const LANES: usize = S::f32s::LEN;

    #[inline(always)]
    pub(crate) fn below(self, other: Self) -> S::mask32s {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> S::u32s {
        self.0.to_bits()
    }

    /// The whole part, in two's complement. The value must fit an `i32`.
    #[inline(always)]
    pub(crate) fn to_whole(self) -> S::u32s {
        self.0.to_int::<S::i32s>().bitcast()
    }

    /// The value of lanes below 2³¹.
    #[inline(always)]
    pub(crate) fn from_whole(whole: S::u32s) -> Self {
        Self(whole.bitcast::<S::i32s>().to_float())
    }

    /// The scrambling of [`Salt::uniform`]; the high bits are the well-mixed ones.
    #[inline(always)]
    pub(crate) fn scramble(word: S::u32s) -> S::u32s {
        let x = word * MIX_1;
        (x ^ (x >> 15)) * MIX_2
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $operator<f32> for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Arithmetic for Wide<S> {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }
}

impl<S: Simd> Real for Wide<S> {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn round_down(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(self.below(other).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn uniform(self, salt: Salt) -> Self {
        Self::from_whole(Self::scramble(self.bits() ^ salt.0) >> 8) * UNIT_STEP
    }

    #[inline(never)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.token().vectorize(work)
    }
}
