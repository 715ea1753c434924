//! Movement under a steady drag and acceleration, exactly, and the other things that slow a particle.

use super::MAX_SPEED;
use super::integrate::AliveTime;
use crate::math::{Real, VecN};
use crate::plan::MotionPlan;

/// The strongest drag that [`Decay`] holds for, a second.
pub(super) const MAX_DRAG: f32 = 100.0;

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
        let mut gained = x.splat(late[6]);
        if !is_gentle {
            gained = x.splat(late[0]);
            for &term in &late[1..] {
                gained = x.splat(term) - x * gained;
            }
        }
        for &term in early {
            gained = x.splat(term) - x * gained;
        }
        let mean = x.splat(1.0) - x * gained;
        Self { left: x.splat(1.0) - x * mean, mean, gained }
    }

    /// What [`Self::new`] gives without drag.
    #[inline(always)]
    pub(super) fn none(like: R) -> Self {
        Self { left: like.splat(1.0), mean: like.splat(1.0), gained: like.splat(0.5) }
    }

    /// The velocity at the end and the mean velocity, from those without drag or `impulse`, which is acceleration × time.
    #[inline(always)]
    pub(super) fn integrate<const D: usize>(
        &self,
        velocity: VecN<R, D>,
        travel: VecN<R, D>,
        impulse: VecN<R, D>,
    ) -> (VecN<R, D>, VecN<R, D>) {
        (
            (velocity * self.left + impulse * self.mean).flush_denormals().clamp_axes(MAX_SPEED),
            travel * self.mean + impulse * self.gained,
        )
    }
}

impl Decay<f32> {
    /// In every lane of the shape of `like`.
    #[inline(always)]
    pub(super) fn splat<R: Real>(self, like: R) -> Decay<R> {
        Decay { left: like.splat(self.left), mean: like.splat(self.mean), gained: like.splat(self.gained) }
    }
}

/// What a deceleration and a speed limit multiply a particle's last velocity and its mean velocity by, given those speeds.
#[inline(always)]
pub(super) fn braking<R: Real>(
    motion: &MotionPlan,
    [last, mean]: [R; 2],
    alive_time: &AliveTime<R>,
) -> [R; 2] {
    let &AliveTime { key, t, seconds, .. } = alive_time;
    key.outlined(
        #[inline(always)]
        || {
            let (one, mut new_last, mut new_mean) = (key.splat(1.0), last, mean);
            if let Some(deceleration) = &motion.deceleration {
                let loss = deceleration.at(key, t) * seconds;
                // One that comes to rest within the tick moves only until then.
                new_mean =
                    loss.select_lt(mean, mean - loss * 0.5, mean * (mean * loss.safe_recip()).min(one) * 0.5);
                new_last = (last - loss).max(0.0);
            }
            if let Some((limit, damping)) = &motion.speed_limit {
                let (limit, decay) = (limit.at(key, t).max(0.0), Decay::new(seconds * *damping, false));
                new_last = new_last - (new_last - limit).max(0.0) * (one - decay.left);
                new_mean = new_mean - (new_mean - limit).max(0.0) * (one - decay.mean);
            }
            [
                last.select_lt(key.splat(1e-12), one, new_last * last.safe_recip()),
                new_mean * mean.safe_recip(),
            ]
        },
    )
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
