//! How many births an emitter can have in a span of time.

use crate::model::{Child, Effect, Emission, Emitter, InputKind, Scaled, Trigger, affects};
use crate::time::TICKS_PER_SECOND;

const TICK: f64 = 1.0 / TICKS_PER_SECOND;

pub(super) fn longest_life(emitter: &Emitter) -> f64 {
    if emitter.effective_hold().is_some() { f64::INFINITY } else { emitter.longest_life() }
}

/// A bound on births: in any `w` seconds there are at most `min(total, at_once + per_second × w)`.
#[derive(Clone, Copy, Default)]
pub(super) struct SpawnBound {
    at_once: f64,
    per_second: f64,
    total: f64,
}

impl SpawnBound {
    pub(super) fn within(&self, seconds: f64) -> f64 {
        // With no rate, an endless span must not make the product NaN.
        self.total.min(self.at_once + if self.per_second > 0.0 { self.per_second * seconds } else { 0.0 })
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            at_once: self.at_once + other.at_once,
            per_second: self.per_second + other.per_second,
            total: self.total + other.total,
        }
    }

    fn times(self, factor: f64) -> Self {
        if factor == 0.0 {
            return Self::default();
        }
        Self {
            at_once: self.at_once * factor,
            per_second: self.per_second * factor,
            total: self.total * factor,
        }
    }

    /// The births or plays that these particles cause through one link.
    pub(super) fn through_link(&self, parent: &Emitter, link: &Child, alive: f64) -> Option<Self> {
        let count = link.count.max().ceil();
        let life = longest_life(parent);
        match link.on {
            Trigger::Hit => None,
            Trigger::Birth => Some(self.times(count)),
            // Colliders can end every life at once, however young.
            Trigger::Death => {
                let at_once = Some(self.within(life)).filter(|at_once| at_once.is_finite())?;
                Some(Self { at_once, ..*self }.times(count))
            }
            Trigger::Life => {
                let total = if parent.pattern.is_some() || life.is_infinite() {
                    f64::INFINITY
                } else {
                    self.total * life
                };
                let each_second = Self { at_once: 0.0, per_second: alive, total };
                Some(each_second.times(link.rate.max()).plus(Self { at_once: alive, ..Self::default() }))
            }
        }
    }

    /// An emitter's births by itself; `None` if they depend on the game.
    pub(super) fn own(effect: &Effect, emitter: &Emitter) -> Option<SpawnBound> {
        if let Some(pattern) = &emitter.pattern {
            let count = f64::from(pattern.count);
            return Some(SpawnBound { at_once: count, per_second: 0.0, total: count });
        }
        let is_scaled = effect.inputs.iter().any(|input| {
        affects(input.affects.as_deref(), &emitter.name)
            && matches!(&input.kind, InputKind::Number(number)
                if number.scales.iter().any(|scaled| matches!(scaled, Scaled::Rate | Scaled::Bursts | Scaled::Life)))
    });
        (!is_scaled && emitter.emission.per_distance == 0.0).then(|| {
            let bound =
                emission_bound(&emitter.emission, emitter.animate.factor_bounds("emission.rate").max());
            // An arrival ends what would go on for ever, but for an outro.
            let stop = effect
                .stop_time(emitter.group.as_deref())
                .filter(|_| emitter.emission.sustain.is_none() && bound.total.is_infinite());
            stop.map_or(bound, |stop| SpawnBound {
                total: bound.within(stop + emitter.emission.prewarm),
                ..bound
            })
        })
    }
}

/// `factor` is the most that keys multiply its rate by.
fn emission_bound(emission: &Emission, factor: f64) -> SpawnBound {
    let duration = emission.duration.unwrap_or(f64::INFINITY);
    let repeated = match &emission.sustain {
        Some(sustain) => Some((sustain.from..sustain.to, sustain.to - sustain.from)),
        None => {
            (emission.r#loop && duration.is_finite()).then_some((0.0..duration, duration + emission.rest))
        }
    };
    let rate = emission.rate.bounds().max().max(0.0) * factor;
    // One more than the integral covers rounding; a tick's worth covers a life that ends inside a tick.
    let stream = SpawnBound {
        at_once: 1.0 + rate * TICK,
        per_second: rate,
        total: if repeated.is_some() { f64::INFINITY } else { rate * duration + 1.0 },
    };
    let bursts = emission.bursts.iter().map(|burst| {
        let possible =
            burst.every.map_or(1.0, |every| ((duration - burst.time).max(0.0) / every).floor() + 1.0);
        let times = burst.times.map_or(possible, |times| possible.min(times.into()));
        let per_second = burst.every.map_or(0.0, f64::recip);
        let firings = match &repeated {
            Some((part, cycle)) if burst.every.is_some() || part.contains(&burst.time) => {
                let each_cycle = times.min((part.end - part.start) * per_second + 1.0);
                // Outside a sustain the repeats run at their own pace.
                let outside = if emission.sustain.is_some() { per_second } else { 0.0 };
                let per_second = (each_cycle / cycle).max(outside);
                SpawnBound { at_once: each_cycle + 1.0, per_second, total: f64::INFINITY }
            }
            _ => SpawnBound { at_once: 1.0, per_second, total: times },
        };
        firings.times(burst.count.max().ceil())
    });
    bursts.fold(if rate > 0.0 { stream } else { SpawnBound::default() }, SpawnBound::plus)
}
