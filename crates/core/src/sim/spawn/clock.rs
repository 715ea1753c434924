//! An emitter's own time, and the spawns that fall due on it.
//!
//! Rates are integrated in integers, so the count never drifts and does not depend on the frame rate.
//! A loop or a sustain makes the clock jump back, which can happen within a tick. The tick is then cut
//! into spans at each jump, and each span spawns by itself.
//!
//! Tick n covers the times after tick n - 1 up to and including its own. A clock reads one flick
//! ahead, so that here every span holds its start and leaves out its end.

use std::ops::Range;

use crate::plan::{EmitterPlan, Rate, Schedule, happens, sample_count};
use crate::random::derive;
use crate::sim::scope::Scope;
use crate::time::{Flicks, NEVER, SECOND, TICK, in_ticks};
use crate::transform::Factors;

/// Rates are counted in millionths of a spawn a second.
const RATE_STEPS: f64 = 1e6;
/// One spawn, in the unit of rate × time.
const ONE_PARTICLE: u64 = SECOND as u64 * RATE_STEPS as u64;

/// Sources of spawns, for their keys. Bursts follow, in order.
const RATE_SOURCE: u32 = 0;
const DISTANCE_SOURCE: u32 = 1;
const RATE_DRAW_SOURCE: u32 = 2;
const FIRST_BURST_SOURCE: u32 = 3;

/// Spawns from one source, evenly spaced in time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpawnRun {
    /// When the first comes, and the gap to the next, as shares of the tick.
    pub(crate) moment: f64,
    pub(crate) gap: f64,
    pub(crate) count: u32,
    /// A spawn's key derives from this and its index.
    pub(crate) key: u32,
    pub(crate) first_index: u32,
    pub(crate) is_burst: bool,
    pub(crate) life_scale: f32,
}

impl SpawnRun {
    pub(crate) fn burst(moment: f64, count: u32, key: u32) -> Self {
        Self { moment, gap: 0.0, count, key, first_index: 0, is_burst: true, life_scale: 1.0 }
    }
}

/// The integral of a rate, in integers so that it never drifts.
#[derive(Clone, Copy, Default)]
struct RateAccumulator {
    /// The part of a spawn that has built up.
    remainder: u64,
    spawned: u32,
}

impl RateAccumulator {
    /// The spawns of `rate` a second over a span that starts `elapsed` into the tick.
    #[inline(always)]
    fn accumulate(&mut self, rate: f64, span: Flicks, elapsed: Flicks, key: u32) -> Option<SpawnRun> {
        // Rounded up, so that a rate such as 100/3 does not fall just short of its last spawn.
        let steps = (rate.clamp(0.0, 1e9) * RATE_STEPS + 0.999) as i64;
        let before = self.remainder;
        // Dividing 128 bits is a slow library call, and in WebAssembly so is multiplying them.
        let count;
        (count, self.remainder) = if steps < 1 << 38 && span < 1 << 24 {
            let total = before + (steps * span) as u64;
            (total / ONE_PARTICLE, total % ONE_PARTICLE)
        } else {
            let total = u128::from(before) + u128::from(steps as u64) * u128::from(span as u64);
            ((total / u128::from(ONE_PARTICLE)) as u64, (total % u128::from(ONE_PARTICLE)) as u64)
        };
        let first_index = self.spawned;
        self.spawned = self.spawned.wrapping_add(count as u32);
        if count == 0 {
            return None;
        }
        let ticks_for = |amount: u64| amount as i64 as f64 / (steps as f64 * TICK as f64);
        let moment = (elapsed + 1) as f64 / TICK as f64 + ticks_for(ONE_PARTICLE - before);
        Some(SpawnRun {
            gap: ticks_for(ONE_PARTICLE),
            first_index,
            is_burst: false,
            ..SpawnRun::burst(moment, count as u32, key)
        })
    }
}

/// What a clock needs to know about one tick.
pub(crate) struct ClockInput<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) emitter: &'a EmitterPlan,
    pub(crate) factors: &'a Factors,
    pub(crate) seed: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct EmissionClock {
    /// Negative during the delay.
    time: Flicks,
    /// Until this time it only waits out its delay, or spawns at its schedule's steady rate.
    next_change: Flicks,
    cycle: u32,
    by_time: RateAccumulator,
    by_distance: RateAccumulator,
    is_stopped: bool,
    pub(crate) is_done: bool,
}

impl EmissionClock {
    /// For a scope whose time is `now` as the next tick begins.
    pub(crate) fn new(schedule: &Schedule, now: Flicks) -> Self {
        Self { time: now + 1 - schedule.start, is_done: !schedule.emits(), ..Self::default() }
    }

    /// Ends what would go on for ever, and leaves the rest to play out.
    pub(crate) fn stop(&mut self, schedule: &Schedule) {
        self.is_stopped = true;
        self.is_done |= !schedule.has_outro && (schedule.repeat.is_some() || schedule.end == NEVER);
    }

    /// Starts again from the next tick with a new cycle's particles, unless all it has is an endless stream.
    pub(crate) fn restart(&mut self, emitter: &EmitterPlan) {
        let schedule = &emitter.schedule;
        if schedule.emits()
            && (schedule.end != NEVER || !schedule.bursts.is_empty() || emitter.stop.is_some())
        {
            *self =
                Self { time: -schedule.start.max(0), cycle: self.cycle.wrapping_add(1), ..Self::default() };
        }
    }

    /// Runs for one tick.
    #[inline]
    pub(crate) fn tick(&mut self, input: &ClockInput<'_>, emit: &mut impl FnMut(SpawnRun)) {
        if self.is_done {
            return;
        }
        let schedule = &input.emitter.schedule;
        let stop = input.scope.stop_time(input.emitter) - (input.scope.tick - 1) * TICK;
        // Most ticks of most emitters: what the general case comes to while nothing changes.
        if self.time + TICK < self.next_change && !self.is_stopped && stop > TICK {
            self.time += TICK;
            let rate = schedule.steady_rate.unwrap_or(0.0) * f64::from(input.factors.rate);
            if self.time > 0
                && let Some(run) = self.by_time.accumulate(rate, TICK, 0, 0)
            {
                emit(SpawnRun { key: derive(derive(input.seed, self.cycle), RATE_SOURCE), ..run });
            }
            return;
        }
        let cut = if self.is_stopped { TICK } else { stop.clamp(0, TICK) };
        self.run_in_spans(input, 0..cut, emit);
        if !self.is_stopped && stop <= TICK {
            self.stop(schedule);
            self.run_in_spans(input, cut..TICK, emit);
        }
    }

    /// Runs for a part of the tick.
    #[inline(never)]
    fn run_in_spans(&mut self, input: &ClockInput<'_>, part: Range<Flicks>, emit: &mut impl FnMut(SpawnRun)) {
        let (schedule, wait) = (&input.emitter.schedule, (-self.time).clamp(0, part.end - part.start));
        let mut elapsed = part.start + wait;
        self.time += wait;
        while elapsed < part.end && !self.is_done {
            let jump = self.next_jump(schedule);
            let span = (jump - self.time).clamp(0, part.end - elapsed);
            self.emit(input, self.time..(self.time + span).min(schedule.duration), elapsed, emit);
            self.time += span;
            elapsed += span;
            if self.time >= jump {
                self.jump(schedule);
            }
        }
        self.next_change = schedule.next_change(self.time);
    }

    /// The next time at which the clock jumps or ends.
    fn next_jump(&self, schedule: &Schedule) -> Flicks {
        match &schedule.repeat {
            Some(repeat) if self.time < repeat.end && self.is_stopped => repeat.start.max(self.time),
            Some(repeat) if self.time < repeat.end => repeat.end,
            _ => schedule.end,
        }
    }

    fn jump(&mut self, schedule: &Schedule) {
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

    fn emit(
        &mut self,
        input: &ClockInput<'_>,
        span: Range<Flicks>,
        elapsed: Flicks,
        emit: &mut impl FnMut(SpawnRun),
    ) {
        if span.is_empty() {
            return;
        }
        let (ClockInput { scope, emitter, factors, .. }, schedule) = (input, &input.emitter.schedule);
        let (cycle_key, length) = (derive(input.seed, self.cycle), span.end - span.start);
        let progress = schedule.progress(span.start + length / 2);
        let life_scale = schedule.life_scale.as_ref().map_or(1.0, |curve| curve.at(progress).min(1.0));
        let emit = &mut |run| emit(SpawnRun { life_scale, ..run });
        if let Some(rate) = &schedule.rate {
            let rate = match rate {
                Rate::Fixed(rate) => *rate,
                Rate::Varying(track) => {
                    let key = derive(derive(cycle_key, RATE_DRAW_SOURCE), ((span.end - 2) / TICK) as u32);
                    f64::from(track.at(f32::from_bits(key), progress))
                }
            };
            let keyed = schedule
                .rate_keys
                .as_ref()
                .map_or(1.0, |keys| keys.number(scope.time(in_ticks(elapsed + length / 2))));
            let run = self.by_time.accumulate(
                rate * keyed * f64::from(factors.rate),
                length,
                elapsed,
                derive(cycle_key, RATE_SOURCE),
            );
            if let Some(run) = run {
                emit(run);
            }
        }
        if schedule.per_distance > 0.0 {
            let speed = scope.speed(emitter, in_ticks(elapsed)..in_ticks(elapsed + length));
            let rate = schedule.per_distance * speed * f64::from(factors.rate);
            let run = self.by_distance.accumulate(rate, length, elapsed, derive(cycle_key, DISTANCE_SOURCE));
            if let Some(run) = run {
                emit(run);
            }
        }
        for (index, burst) in schedule.bursts.iter().enumerate().filter(|(_, burst)| burst.time < span.end) {
            for firing in burst.firings_before(span.start)..burst.firings_before(span.end).min(burst.times) {
                let key = derive(derive(cycle_key, FIRST_BURST_SOURCE + index as u32), firing as u32);
                if happens(burst.chance, key) {
                    let moment =
                        (elapsed + 1 + burst.time + firing * burst.every - span.start) as f64 / TICK as f64;
                    let count = sample_count(burst.count, factors.bursts, key);
                    emit(SpawnRun::burst(moment, count, key));
                }
            }
        }
    }
}
