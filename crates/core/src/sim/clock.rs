//! An emitter's own time, and the births that fall due on it.
//!
//! Tick n covers the times after tick n - 1 up to and including its own. A clock reads one flick
//! ahead, so that here every span holds its start and leaves out its end.

use std::ops::Range;

use super::Factors;
use crate::plan::{Rate, Schedule, draw_count, happens};
use crate::random::derive;
use crate::time::{Flicks, NEVER, SECOND, TICK};

/// Rates are counted in millionths of a birth a second.
const RATE_STEPS: f64 = 1e6;
/// One birth, in the unit of rate × time.
const BIRTH: u128 = SECOND as u128 * RATE_STEPS as u128;

/// Sources of births, for their keys. Bursts follow, in order.
const RATE_SOURCE: u32 = 0;
const DISTANCE_SOURCE: u32 = 1;
const RATE_DRAW_SOURCE: u32 = 2;
const FIRST_BURST_SOURCE: u32 = 3;

/// Births from one source, evenly spaced in time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// When the first comes, and the gap to the next, as shares of the tick.
    pub(crate) moment: f64,
    pub(crate) gap: f64,
    pub(crate) count: u32,
    /// A birth's key derives from this and its index.
    pub(crate) key: u32,
    pub(crate) first_index: u32,
    pub(crate) is_burst: bool,
    pub(crate) life_scale: f32,
}

impl Run {
    pub(crate) fn burst(moment: f64, count: u32, key: u32) -> Self {
        Self { moment, gap: 0.0, count, key, first_index: 0, is_burst: true, life_scale: 1.0 }
    }
}

/// The integral of a rate, in integers so that it never drifts.
#[derive(Clone, Copy, Default)]
struct Stream {
    /// The part of a birth that has built up.
    owed: u64,
    born: u32,
}

impl Stream {
    /// The births of `rate` a second over a span that starts `elapsed` into the tick.
    #[inline]
    fn flow(&mut self, rate: f64, span: Flicks, elapsed: Flicks, key: u32) -> Option<Run> {
        // Rounded up, so that a rate such as 100/3 does not fall just short of its last birth.
        let steps = (rate.min(1e9) * RATE_STEPS + 0.999).max(0.0) as i64;
        let before = u128::from(self.owed);
        let total = before + u128::from(steps as u64) * u128::from(span as u64);
        // Dividing 128 bits is a slow library call.
        let count =
            u64::try_from(total).map_or_else(|_| total / BIRTH, |total| (total / BIRTH as u64).into());
        self.owed = (total - count * BIRTH) as u64;
        let first_index = self.born;
        self.born = self.born.wrapping_add(count as u32);
        (count > 0).then(|| {
            let ticks_for = |amount: u128| amount as i64 as f64 / (steps as f64 * TICK as f64);
            let moment = (elapsed + 1) as f64 / TICK as f64 + ticks_for(BIRTH - before);
            Run {
                gap: ticks_for(BIRTH),
                first_index,
                is_burst: false,
                ..Run::burst(moment, count as u32, key)
            }
        })
    }
}

/// What a clock needs to know about one tick.
pub(crate) struct Drive<'a> {
    pub(crate) schedule: &'a Schedule,
    pub(crate) factors: &'a Factors,
    pub(crate) seed: u32,
    /// How fast the emitter is moving.
    pub(crate) speed: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    /// Negative during the delay.
    time: Flicks,
    cycle: u32,
    by_time: Stream,
    by_distance: Stream,
    is_stopped: bool,
    pub(crate) is_done: bool,
}

impl Clock {
    pub(crate) fn new(schedule: &Schedule, first_tick: i64) -> Self {
        Self {
            time: (first_tick - 1) * TICK + 1 - schedule.start,
            is_done: !schedule.emits(),
            ..Self::default()
        }
    }

    /// Ends what would go on for ever, and leaves the rest to play out.
    pub(crate) fn stop(&mut self, schedule: &Schedule) {
        self.is_stopped = true;
        self.is_done |= !schedule.has_outro && (schedule.repeat.is_some() || schedule.end == NEVER);
    }

    /// Starts again from the next tick with a new cycle's particles, unless all it has is an endless stream.
    pub(crate) fn fire_again(&mut self, schedule: &Schedule) {
        if schedule.emits() && (schedule.end != NEVER || !schedule.bursts.is_empty()) {
            *self =
                Self { time: -schedule.start.max(0), cycle: self.cycle.wrapping_add(1), ..Self::default() };
        }
    }

    /// Runs for one tick.
    #[inline]
    pub(crate) fn tick(&mut self, drive: &Drive<'_>, emit: &mut impl FnMut(Run)) {
        let schedule = drive.schedule;
        // Most ticks of most emitters: what the general case comes to in the middle of a steady stream.
        if let Some((rate, until)) = schedule.steady.filter(|_| !self.is_stopped && !self.is_done)
            && (0..until - TICK).contains(&self.time)
        {
            self.time += TICK;
            if let Some(run) = self.by_time.flow(rate * f64::from(drive.factors.rate), TICK, 0, 0) {
                emit(Run { key: derive(derive(drive.seed, self.cycle), RATE_SOURCE), ..run });
            }
            return;
        }
        self.tick_in_spans(drive, emit);
    }

    #[inline(never)]
    fn tick_in_spans(&mut self, drive: &Drive<'_>, emit: &mut impl FnMut(Run)) {
        let schedule = drive.schedule;
        let mut elapsed = (-self.time).clamp(0, TICK);
        self.time += elapsed;
        while elapsed < TICK && !self.is_done {
            let turn = self.next_turn(schedule);
            let span = (turn - self.time).clamp(0, TICK - elapsed);
            self.emit(drive, self.time..(self.time + span).min(schedule.duration), elapsed, emit);
            self.time += span;
            elapsed += span;
            if self.time >= turn {
                self.turn(schedule);
            }
        }
    }

    /// The next time at which the clock jumps or ends.
    fn next_turn(&self, schedule: &Schedule) -> Flicks {
        match &schedule.repeat {
            Some(repeat) if self.time < repeat.end && self.is_stopped => repeat.start.max(self.time),
            Some(repeat) if self.time < repeat.end => repeat.end,
            _ => schedule.end,
        }
    }

    fn turn(&mut self, schedule: &Schedule) {
        match &schedule.repeat {
            Some(repeat) if !self.is_stopped => {
                self.time = repeat.start;
                self.cycle = self.cycle.wrapping_add(1) % schedule.variations.unwrap_or(u32::MAX);
                if schedule.variations.is_some() {
                    (self.by_time, self.by_distance) = Default::default();
                }
            }
            Some(repeat) if self.time < repeat.end => self.time = repeat.end,
            _ => self.is_done = true,
        }
    }

    fn emit(&mut self, drive: &Drive<'_>, span: Range<Flicks>, elapsed: Flicks, emit: &mut impl FnMut(Run)) {
        if span.is_empty() {
            return;
        }
        let Drive { schedule, factors, .. } = drive;
        let (cycle_key, length) = (derive(drive.seed, self.cycle), span.end - span.start);
        let progress = schedule.progress(span.start + length / 2);
        let life_scale = schedule.life_scale.as_ref().map_or(1.0, |curve| curve.at(progress).min(1.0));
        let emit = &mut |run| emit(Run { life_scale, ..run });
        if let Some(rate) = &schedule.rate {
            let rate = match rate {
                Rate::Fixed(rate) => *rate,
                Rate::Varying(track) => {
                    let key = derive(derive(cycle_key, RATE_DRAW_SOURCE), ((span.end - 2) / TICK) as u32);
                    f64::from(track.at(f32::from_bits(key), progress))
                }
            };
            let run = self.by_time.flow(
                rate * f64::from(factors.rate),
                length,
                elapsed,
                derive(cycle_key, RATE_SOURCE),
            );
            run.into_iter().for_each(&mut *emit);
        }
        if schedule.per_distance > 0.0 {
            let rate = schedule.per_distance * drive.speed * f64::from(factors.rate);
            let run = self.by_distance.flow(rate, length, elapsed, derive(cycle_key, DISTANCE_SOURCE));
            run.into_iter().for_each(&mut *emit);
        }
        for (index, burst) in schedule.bursts.iter().enumerate().filter(|(_, burst)| burst.time < span.end) {
            let firings_before = |time: Flicks| ((time - burst.time).max(0) + burst.every - 1) / burst.every;
            for firing in firings_before(span.start)..firings_before(span.end).min(burst.times) {
                let key = derive(derive(cycle_key, FIRST_BURST_SOURCE + index as u32), firing as u32);
                if happens(burst.chance, key) {
                    let moment =
                        (elapsed + 1 + burst.time + firing * burst.every - span.start) as f64 / TICK as f64;
                    let count = draw_count(burst.count, factors.bursts, key);
                    emit(Run::burst(moment, count, key));
                }
            }
        }
    }
}
