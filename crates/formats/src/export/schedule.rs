//! An emission as separate pulses, each simple enough for one of an engine's emitters.

use serde_json::{Value, json};
use sparkloom_core::model::{Emission, Emitter, Range, Track};

use super::literal::pair;
use super::profile::is_one_draw;
use crate::curve::{self, corners};
use crate::report::Notes;

#[derive(Clone)]
pub(crate) struct Pulse {
    /// Seconds from the start of the effect.
    pub(crate) start: f64,
    /// The time after which it all happens again, for ever.
    pub(crate) period: Option<f64>,
    pub(crate) kind: PulseKind,
}

#[derive(Clone)]
pub(crate) enum PulseKind {
    /// The rate runs over the duration, which if absent is endless.
    Stream { rate: Track, duration: Option<f64> },
    /// `times` bursts, `every` so many seconds.
    Bursts { count: Range, chance: f64, every: f64, times: u32 },
}

pub(crate) fn pulses(emission: &Emission) -> Vec<Pulse> {
    let period = emission.duration.filter(|_| emission.r#loop).map(|duration| duration + emission.rest);
    let mut pulses = Vec::new();
    if !emission.rate.is_zero() {
        let is_unbroken =
            emission.duration.is_none() || (period == emission.duration && emission.rate.is_steady());
        let kind = if is_unbroken {
            PulseKind::Stream { rate: Track::fixed(emission.rate.mean_at(0.0)), duration: None }
        } else {
            PulseKind::Stream { rate: emission.rate.clone(), duration: emission.duration }
        };
        pulses.push(Pulse { start: emission.delay, period: period.filter(|_| !is_unbroken), kind });
    }
    for burst in emission.bursts.iter().filter(|burst| burst.count.max() > 0.0 && burst.chance > 0.0) {
        // A loop's last moment is the next one's first.
        let room =
            emission.duration.map(|end| end - burst.time + if period.is_some() { -1e-9 } else { 1e-9 });
        let fitting = room.map(|room| (room / burst.every.unwrap_or(f64::MAX)).floor() + 1.0);
        let wanted = if burst.every.is_some() { burst.times.map(f64::from) } else { Some(1.0) };
        let times = wanted.into_iter().chain(fitting).reduce(f64::min);
        if room.is_none_or(|room| room > 0.0) {
            let (count, chance, every) = (burst.count, burst.chance, burst.every.unwrap_or(0.0));
            pulses.push(Pulse {
                start: emission.delay + burst.time,
                period: if times.is_some() { period } else { burst.every },
                kind: PulseKind::Bursts { count, chance, every, times: times.unwrap_or(1.0) as u32 },
            });
        }
    }
    pulses
}

impl Pulse {
    /// The average rate of a stream, or the average count of a burst.
    pub(crate) fn amount(&self) -> f64 {
        match &self.kind {
            PulseKind::Stream { rate, .. } => curve::mean(|t| rate.mean_at(t).max(0.0)),
            PulseKind::Bursts { count, chance, .. } => count.mean() * chance,
        }
    }

    /// Notes what [`Self::amount`] leaves out.
    pub(crate) fn note_average(&self, notes: &mut Notes<'_>) {
        match &self.kind {
            PulseKind::Stream { rate, .. } => {
                notes.approximated_if(
                    !rate.is_steady(),
                    "emission.rate",
                    "the rate is constant, at its average",
                );
            }
            PulseKind::Bursts { count, chance, .. } => {
                let is_random = !count.is_fixed() || *chance < 1.0;
                notes.approximated_if(is_random, "emission.bursts", "each burst has the average count");
            }
        }
    }

    /// Repeated bursts as the stream with as many births. Any other pulse is as it was.
    pub(crate) fn smoothed(&self) -> Self {
        let stream =
            |every: f64, duration| PulseKind::Stream { rate: Track::fixed(self.amount() / every), duration };
        match (&self.kind, self.period) {
            (&PulseKind::Bursts { every, times: times @ 2.., .. }, _) => {
                Self { kind: stream(every, Some(every * f64::from(times))), ..self.clone() }
            }
            (PulseKind::Bursts { .. }, Some(period)) => {
                Self { start: self.start, period: None, kind: stream(period, None) }
            }
            _ => self.clone(),
        }
    }

    /// Room for all of its particles that can be alive at once.
    pub(crate) fn room(&self, life: f64) -> f64 {
        let cycles = self.period.map_or(1.0, |period| (life / period).ceil() + 1.0);
        match &self.kind {
            PulseKind::Stream { rate, duration } => {
                rate.bounds().max() * duration.map_or(life, |duration| life.min(duration * cycles)) + 1.0
            }
            PulseKind::Bursts { count, every, times, .. } => {
                count.max() * (life / every + 1.0).min((*times).into()) * cycles
            }
        }
    }

    /// For the schedulers that the LÖVE and Phaser modules carry.
    fn to_value(&self) -> Value {
        match &self.kind {
            PulseKind::Stream { rate, duration } => json!({
                "start": self.start,
                "period": self.period,
                "duration": duration,
                "rate": curve::trace_one(&corners(rate), |t| rate.mean_at(t).max(0.0)),
            }),
            PulseKind::Bursts { count, chance, every, times } => json!({
                "start": self.start,
                "period": self.period,
                "count": pair(*count),
                "chance": chance,
                "every": every,
                "times": times,
            }),
        }
    }
}

/// When an emitter's particles are born, for the LÖVE and Phaser modules.
pub(crate) fn to_value(emitter: &Emitter) -> Value {
    let emission = &emitter.emission;
    json!({
        "pulses": pulses(emission).iter().map(Pulse::to_value).collect::<Vec<_>>(),
        "perDistance": emission.per_distance,
        "prewarm": emission.prewarm,
    })
}

/// Room for every particle that can be alive at once, or the emitter's own capacity if that is less.
pub(crate) fn room(emitter: &Emitter) -> u32 {
    /// A brisk pace for whatever an effect is tied to, in pixels a second.
    const FAST: f64 = 2000.0;
    let life = emitter.life.max() + 0.1;
    let pulsed: f64 = pulses(&emitter.emission).iter().map(|pulse| pulse.room(life)).sum();
    let needed =
        (pulsed + (emitter.emission.per_distance * FAST * life).min(20_000.0)).ceil().max(1.0) as u32;
    emitter.capacity.map_or(needed, |capacity| capacity.min(needed))
}

/// For engines with no limit on their count: a steady rate that a capacity holds back is lowered to match.
pub(crate) fn throttle(emitter: &mut Emitter) {
    let (Some(capacity), emission) = (emitter.capacity.map(f64::from), &mut emitter.emission) else { return };
    let busy =
        emitter.life.mean().min(emission.duration.filter(|_| !emission.r#loop).unwrap_or(f64::INFINITY));
    if is_one_draw(&emission.rate) && emission.rate.mean_at(0.0) * busy > capacity {
        emission.rate = Track::fixed(capacity / busy);
    }
    for burst in &mut emission.bursts {
        burst.count = burst.count.map(|count| count.min(capacity));
    }
}
