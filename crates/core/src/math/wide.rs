//! Sixteen numbers at once.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};

use super::real::{Arithmetic, Operand, Real};
use crate::random::{MIX_1, MIX_2, Salt};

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
    pub(crate) fn select(mask: mask32x16<S>, then: Self, otherwise: Self) -> Self {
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
    pub(crate) fn simd_lt(self, other: Self) -> mask32x16<S> {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32x16<S> {
        self.0.to_bits()
    }

    /// The whole part, in two's complement. The value must fit an `i32`.
    #[inline(always)]
    pub(crate) fn to_int(self) -> u32x16<S> {
        self.0.to_int::<i32x16<S>>().bitcast()
    }

    /// The value of lanes below 2³¹.
    #[inline(always)]
    pub(crate) fn from_int(whole: u32x16<S>) -> Self {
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
    fn splat(self, value: f32) -> Self {
        Self::splat(self.0.token(), value)
    }
}

impl<S: Simd> Operand<Self> for Wide<S> {
    #[inline(always)]
    fn into_lanes(self, _like: Self) -> Self {
        self
    }
}

impl<S: Simd> Real for Wide<S> {
    /// Only x86's own `min` and `max` are as [`Real`] has them. WebAssembly's also take several times as long.
    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        let other = other.into_lanes(self);
        if cfg!(target_arch = "x86_64") {
            Self(self.0.min(other.0))
        } else {
            self.select_lt(other, self, other)
        }
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        let other = other.into_lanes(self);
        if cfg!(target_arch = "x86_64") {
            Self(self.0.max(other.0))
        } else {
            other.select_lt(self, self, other)
        }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn select_lt(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(self.simd_lt(other).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn random_steps(self, salt: Salt) -> Self {
        Self::from_int(Self::scramble(self.bits() ^ salt.0) >> 8)
    }

    #[inline(always)]
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T {
        super::outlined!(self.0.token(), work())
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
