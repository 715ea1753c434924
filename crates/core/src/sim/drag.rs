//! Flight under a steady drag and acceleration, exactly.

use super::FASTEST;
use crate::math::{Real, V};

/// The strongest drag that [`Decay`] holds for, a second.
pub(super) const MOST_DRAG: f32 = 100.0;

/// The effect of a drag over a time, with x = drag × time.
#[derive(Clone, Copy)]
pub(super) struct Decay<R> {
    /// exp(-x): the share of velocity that is left.
    pub(super) left: R,
    /// Its mean over the time.
    mean: R,
    /// The mean velocity that an acceleration adds, as a share of acceleration × time.
    gained: R,
}

impl<R: Real> Decay<R> {
    /// From one power series, which needs no division and is exact without drag.
    /// Four terms are enough for a gentle drag.
    #[inline(always)]
    pub(super) fn new(x: R, is_gentle: bool) -> Self {
        let terms = const { inverse_factorials() };
        let (late, early) = terms.split_at(7);
        let mut gained = x.constant(late[6]);
        if !is_gentle {
            gained = x.constant(late[0]);
            for &term in &late[1..] {
                gained = x.constant(term) - x * gained;
            }
        }
        for &term in early {
            gained = x.constant(term) - x * gained;
        }
        let mean = x.constant(1.0) - x * gained;
        Self { left: x.constant(1.0) - x * mean, mean, gained }
    }

    /// What [`Self::new`] gives without drag.
    #[inline(always)]
    pub(super) fn none(like: R) -> Self {
        Self { left: like.constant(1.0), mean: like.constant(1.0), gained: like.constant(0.5) }
    }

    /// The velocity at the end and the mean velocity, from those without drag or `kick`, which is acceleration × time.
    #[inline(always)]
    pub(super) fn fly<const D: usize>(
        &self,
        velocity: V<R, D>,
        travel: V<R, D>,
        kick: V<R, D>,
    ) -> (V<R, D>, V<R, D>) {
        (
            (velocity * self.left + kick * self.mean).flushed().bounded(FASTEST),
            travel * self.mean + kick * self.gained,
        )
    }
}

impl Decay<f32> {
    /// In every lane of the shape of `like`.
    #[inline(always)]
    pub(super) fn spread<R: Real>(self, like: R) -> Decay<R> {
        Decay {
            left: like.constant(self.left),
            mean: like.constant(self.mean),
            gained: like.constant(self.gained),
        }
    }
}

/// 1/11! down to 1/2!.
const fn inverse_factorials() -> [f32; 10] {
    let (mut terms, mut factorial, mut n) = ([0.0; 10], 1.0, 2);
    while n < 12 {
        factorial *= n as f32;
        terms[11 - n] = 1.0 / factorial;
        n += 1;
    }
    terms
}
