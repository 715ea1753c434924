//! One number, or sixteen of them.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};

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
    /// [`Salt::steps`] of the key whose bits `self` holds.
    fn random_steps(self, salt: Salt) -> Self;
    /// Runs `work` in a function of its own with this instruction set, to keep rare paths from bloating hot loops.
    fn apart<T>(self, work: impl FnOnce() -> T) -> T;

    /// [`Salt::uniform`] of the key whose bits `self` holds.
    #[inline(always)]
    fn uniform(self, salt: Salt) -> Self {
        self.random_steps(salt) * UNIT_STEP
    }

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
    fn random_steps(self, salt: Salt) -> Self {
        salt.steps(self.to_bits())
    }

    #[inline(always)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// The numbers in a [`Wide`].
pub(crate) const LANES: usize = 16;

/// Sixteen `f32`s, in as many registers as the instruction set `S` needs for them. Working on several
/// registers at once shares each decision among them, and gives the processor independent chains of work.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd>(pub(crate) f32x16<S>);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, value: f32) -> Self {
        Self(f32x16::splat(simd, value))
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, values: &[f32; LANES]) -> Self {
        Self(f32x16::load_array_ref(simd, values))
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u32x16<S>) -> Self {
        Self(bits.bitcast())
    }

    /// `then` in the lanes of `mask`, and `otherwise` in the rest.
    #[inline(always)]
    pub(crate) fn choose(mask: mask32x16<S>, then: Self, otherwise: Self) -> Self {
        Self(mask.select(then.0, otherwise.0))
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [f32; LANES] {
        self.0.to_array()
    }

    /// Its lanes added up in order, which is the same order for any instruction set.
    #[inline(always)]
    pub(crate) fn sum(self) -> f64 {
        self.to_array().into_iter().map(f64::from).sum()
    }

    #[inline(always)]
    pub(crate) fn below(self, other: Self) -> mask32x16<S> {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32x16<S> {
        self.0.to_bits()
    }

    /// The whole part, in two's complement. The value must fit an `i32`.
    #[inline(always)]
    pub(crate) fn to_whole(self) -> u32x16<S> {
        self.0.to_int::<i32x16<S>>().bitcast()
    }

    /// The value of lanes below 2³¹.
    #[inline(always)]
    pub(crate) fn from_whole(whole: u32x16<S>) -> Self {
        Self(whole.bitcast::<i32x16<S>>().to_float())
    }

    /// The scrambling of [`Salt::uniform`]; the high bits are the well-mixed ones.
    #[inline(always)]
    pub(crate) fn scramble(word: u32x16<S>) -> u32x16<S> {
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
        Self::splat(self.0.token(), value)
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
    fn random_steps(self, salt: Salt) -> Self {
        Self::from_whole(Self::scramble(self.bits() ^ salt.0) >> 8)
    }

    #[inline(never)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.token().vectorize(work)
    }
}

/// The lanes whose bits are set in a mask, in order.
#[inline(always)]
pub(crate) fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}
