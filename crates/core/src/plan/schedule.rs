//! An emitter's emission, on its own clock in flicks.

use std::ops;

use super::{Curve, Keyframes, TrackPlan};
use crate::model::{Burst, Emitter, Range};
use crate::random::Channel;
use crate::time::{Flicks, NEVER, flicks};
use crate::transform::Placement;

pub(crate) enum Rate {
    /// Kept in `f64`, so that a whole number of spawns fits a whole time exactly.
    Fixed(f64),
    Varying(TrackPlan),
}

pub(crate) struct BurstPlan {
    pub(crate) time: Flicks,
    pub(crate) every: Flicks,
    pub(crate) times: i64,
    pub(crate) count: Range,
    pub(crate) chance: f32,
}

/// The default spawns nothing.
#[derive(Default)]
pub(crate) struct Schedule {
    /// Its scope's time when the clock reads 0.
    pub(crate) start: Flicks,
    /// What a rate's track runs over, and when all spawns cease.
    pub(crate) duration: Flicks,
    /// When the clock is done, unless it repeats first.
    pub(crate) end: Flicks,
    /// The part that repeats until a stop.
    pub(crate) repeat: Option<ops::Range<Flicks>>,
    /// Whether a stop jumps to the end of `repeat` and plays on.
    pub(crate) has_outro: bool,
    pub(crate) variations: Option<u32>,
    pub(crate) rate: Option<Rate>,
    pub(crate) rate_keys: Option<Keyframes>,
    pub(crate) per_distance: f64,
    pub(crate) life_scale: Option<Curve>,
    pub(crate) bursts: Vec<BurstPlan>,
    /// Its spawns a second, if bursts and a fixed rate are all that it has.
    pub(crate) steady_rate: Option<f64>,
    /// Whether something goes on all through the duration, not only at bursts.
    is_continuous: bool,
}

impl Schedule {
    /// A sub-effect has no time before its start, so it may not prewarm.
    pub(super) fn new(emitter: &Emitter, placement: &Placement, may_prewarm: bool) -> Self {
        let emission = &emitter.emission;
        let duration = emission.duration.map_or(NEVER, flicks);
        let loops = emission.r#loop && duration != NEVER;
        let repeat = match &emission.sustain {
            Some(sustain) => Some(flicks(sustain.from)..flicks(sustain.to)),
            None => loops.then(|| 0..duration + flicks(emission.rest)),
        };
        let mut schedule = Self {
            start: flicks(emission.delay) + flicks(placement.delay)
                - if may_prewarm { flicks(emission.prewarm) } else { 0 },
            duration,
            end: duration,
            repeat,
            has_outro: emission.sustain.is_some(),
            variations: emission.variations,
            rate: match emission.rate.as_range() {
                _ if emission.rate.is_zero() => None,
                Some(rate) if rate.is_fixed() => Some(Rate::Fixed(rate.from)),
                _ => Some(Rate::Varying(TrackPlan::new(&emission.rate, 1.0, Channel::Rate))),
            },
            rate_keys: Keyframes::of(emitter, "emission.rate"),
            per_distance: emission.per_distance / placement.scale,
            life_scale: emission.life_scale.as_ref().map(Curve::new),
            bursts: emission.bursts.iter().map(|burst| BurstPlan::new(burst, duration, loops)).collect(),
            steady_rate: None,
            is_continuous: !emission.rate.is_zero() || emission.per_distance > 0.0,
        };
        if let Some(pattern) = &emitter.pattern {
            let all = Burst { count: f64::from(pattern.count).into(), ..Burst::default() };
            let end = if schedule.repeat.is_some() { NEVER } else { duration };
            let bursts = vec![BurstPlan::new(&all, NEVER, false)];
            return Self {
                end,
                repeat: None,
                has_outro: false,
                rate: None,
                per_distance: 0.0,
                bursts,
                is_continuous: true,
                ..schedule
            };
        }
        if duration == NEVER {
            let last_burst = schedule.last_burst();
            schedule.end = match &schedule.repeat {
                // Without a duration, an outro is the bursts that come to an end by themselves.
                Some(sustain) if last_burst == NEVER => sustain.end,
                Some(sustain) => sustain.end.max(last_burst + 1),
                None if schedule.is_continuous => NEVER,
                None => (last_burst + 1).min(NEVER),
            };
        }
        schedule.steady_rate =
            match (&schedule.rate, &schedule.rate_keys, schedule.per_distance, &schedule.life_scale) {
                (Some(Rate::Fixed(rate)), None, 0.0, None) => Some(*rate),
                (None, _, 0.0, _) => Some(0.0),
                _ => None,
            };
        schedule
    }

    /// The first time on the clock, from `time` on, at which more can happen than the [steady rate](Self::steady_rate).
    /// Without such a rate that is 0, where the delay ends.
    pub(crate) fn next_change(&self, time: Flicks) -> Flicks {
        if time < 0 || self.steady_rate.is_none() {
            return 0;
        }
        let firings = self.bursts.iter().filter_map(|burst| {
            let next = burst.firings_before(time);
            (next < burst.times).then(|| burst.time + next * burst.every)
        });
        let jump = self.repeat.as_ref().map_or(NEVER, |repeat| repeat.end);
        firings.fold(jump.min(self.end).min(self.duration), Flicks::min)
    }

    pub(crate) fn emits(&self) -> bool {
        self.is_continuous || !self.bursts.is_empty()
    }

    /// How far through the duration a time on the clock is; 0 without a duration.
    pub(crate) fn progress(&self, time: Flicks) -> f32 {
        if self.duration == NEVER { 0.0 } else { (time as f64 / self.duration as f64) as f32 }
    }

    fn last_burst(&self) -> Flicks {
        let last = |burst: &BurstPlan| burst.every.saturating_mul(burst.times - 1).saturating_add(burst.time);
        self.bursts.iter().map(last).max().unwrap_or(0).min(NEVER)
    }
}

impl BurstPlan {
    fn new(burst: &Burst, duration: Flicks, loops: bool) -> Self {
        let time = flicks(burst.time);
        Self {
            // A clock's spans leave out their end, but a burst on the very end of a one-shot is meant to happen.
            time: if time == duration && !loops { time - 1 } else { time },
            every: burst.every.map_or(1, flicks),
            times: if burst.every.is_some() { burst.times.map_or(NEVER, i64::from) } else { 1 },
            count: burst.count,
            chance: burst.chance as f32,
        }
    }

    /// How often it would have fired before a time on the clock, if it never ran out of `times`.
    pub(crate) fn firings_before(&self, time: Flicks) -> i64 {
        ((time - self.time).max(0) + self.every - 1) / self.every
    }
}

/// A whole number from `count`, each as likely as the next, times `factor`.
pub(crate) fn sample_count(count: Range, factor: f32, key: u32) -> u32 {
    let (low, high) = (count.min().round(), count.max().round());
    let drawn = (low + f64::from(Channel::Count.salt(0).uniform(key)) * (high - low + 1.0)).floor();
    // Rounding by chance keeps the average right when the factor leaves a fraction.
    (drawn * f64::from(factor) + f64::from(Channel::Count.salt(1).uniform(key))) as u32
}

/// Whether something with this chance happens.
pub(crate) fn happens(chance: f32, key: u32) -> bool {
    Channel::Chance.salt(0).uniform(key) < chance
}
