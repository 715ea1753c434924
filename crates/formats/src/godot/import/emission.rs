//! When a node's particles are born. Each of its `amount` slots is reborn once in every `lifetime`.

use sparkloom_core::model::{Burst, Emission, Emitter, KeyValue, Track};
use sparkloom_core::{TICKS_PER_SECOND, limits};

use super::system::System;
use crate::import::hierarchy::{add_keys, keyed};
use crate::report::Notes;

/// Births that are all within this many seconds are one burst.
const INSTANT: f64 = 0.5 / TICKS_PER_SECOND;
/// With fewer births than this, each one's time shows, and they are kept as repeats of a burst.
const FEW: f64 = 20.0;

/// When a node is switched on, and perhaps off again.
struct Runs {
    runs: Vec<(f64, Option<f64>)>,
    /// The time in which they all repeat.
    period: Option<f64>,
}

/// One cycle of a node, in the effect's seconds.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub(super) births: f64,
    pub(super) seconds: f64,
    /// From one birth to the next.
    pub(super) gap: f64,
}

impl Cycle {
    pub(super) fn of(system: &System<'_>) -> Self {
        let is_keyed = system.scene.playing.channel(system.index, "amount_ratio").is_some();
        // A ratio of 0 is raised by a script.
        let ratio = Some(system.node.number("amount_ratio", 1.0)).filter(|&ratio| ratio > 0.0 && !is_keyed);
        let births = (system.amount() * ratio.unwrap_or(1.0).min(1.0)).round().max(1.0);
        let seconds = system.lifetime() / system.speed_scale();
        Self {
            births,
            seconds,
            gap: (1.0 - system.node.number("explosiveness", 0.0).clamp(0.0, 1.0)) * seconds / births,
        }
    }

    fn is_even(self) -> bool {
        self.seconds - self.gap * self.births < INSTANT.min(self.seconds / 100.0)
    }

    /// How many are born in the first so many seconds of one cycle, or of an even stream.
    fn births_within(self, seconds: f64) -> f64 {
        (seconds / self.gap.max(1e-12) - 1e-6).ceil().max(1.0)
    }
}

pub(super) fn apply(system: &System<'_>, cycle: Cycle, emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let is_one_shot = system.node.is_on("one_shot", false);
    let Runs { mut runs, period } = Runs::of(system, is_one_shot);
    let (emission, start) = (&mut emitter.emission, runs[0].0);
    let preprocess = system.node.number("preprocess", 0.0).max(0.0) / system.speed_scale();
    let head_start =
        if start == 0.0 && period.is_none() { preprocess.min(limits::PREWARM_SECONDS) } else { 0.0 };
    notes.dropped_if(
        preprocess > 0.0 && head_start == 0.0,
        "preprocess",
        "only an emitter that starts once, at time 0, is prewarmed",
    );
    (emission.delay, emission.prewarm) = (start, head_start);
    runs[0].0 -= head_start;

    if !is_one_shot && runs.iter().any(|run| run.1.is_none()) {
        notes.approximated_if(
            runs.len() > 1,
            "emitting",
            "the emitter runs without a pause once it has started",
        );
        endless(cycle, emission);
    } else {
        // Each is the time of a cycle's first birth, and how many it has.
        let mut windows = Vec::new();
        for (from, to) in runs {
            let (offset, length) = (from + head_start - start, to.map_or(f64::INFINITY, |to| to - from));
            if cycle.is_even() && !is_one_shot {
                windows.push((offset, cycle.births_within(length)));
                continue;
            }
            let starts = (0..if is_one_shot { 1 } else { 65 }).map(|index| f64::from(index) * cycle.seconds);
            let own = starts.take_while(|&at| at == 0.0 || at < length - 1e-6);
            windows.extend(own.map(|at| (offset + at, cycle.births_within(length - at).min(cycle.births))));
        }
        notes.approximated_if(
            windows.len() > limits::LIST_ITEMS,
            "emitting",
            "only its first 64 cycles are kept",
        );
        windows.truncate(limits::LIST_ITEMS);
        fill(&windows, cycle.gap, period, emission);
    }
    if let Some(ratio) = system.scene.playing.channel(system.index, "amount_ratio") {
        let span = ratio.span();
        let value =
            |share: f64| KeyValue::Number(ratio.at(share * span.seconds).first().copied().unwrap_or(1.0));
        notes.dropped_if(
            emitter.emission.rate.is_zero(),
            "amount_ratio",
            "its keyframes do not affect bursts",
        );
        add_keys(&mut emitter.animate, span, [keyed("emission.rate", span, value)]);
    }
}

fn endless(cycle: Cycle, emission: &mut Emission) {
    if !cycle.is_even() {
        return fill(&[(0.0, cycle.births)], cycle.gap, Some(cycle.seconds), emission);
    }
    emission.rate = Track::fixed(cycle.gap.recip());
    // Godot's first particle is born at once, and a rate's after one gap.
    if cycle.gap > 2.0 / TICKS_PER_SECOND {
        emission.bursts = vec![Burst { count: 1.0.into(), ..Burst::default() }];
    }
}

fn fill(windows: &[(f64, f64)], gap: f64, period: Option<f64>, emission: &mut Emission) {
    emission.r#loop = period.is_some();
    if let &[(_, count)] = windows
        && count >= FEW
        && count * gap > INSTANT
    {
        // A little to spare keeps rounding from losing the last birth.
        let duration = ((count + 0.02) * gap).min(period.unwrap_or(f64::INFINITY));
        (emission.rate, emission.duration) = (Track::fixed(gap.recip()), Some(duration));
        emission.rest = period.map_or(0.0, |period| period - duration);
        return;
    }
    let burst = |&(time, count): &(f64, f64)| {
        if count == 1.0 || count * gap <= INSTANT {
            return Burst { time, count: count.into(), ..Burst::default() };
        }
        let at_once = (0.001 / gap).ceil();
        let times = Some((count / at_once).round() as u32);
        Burst { time, count: at_once.into(), every: Some(gap * at_once), times, ..Burst::default() }
    };
    emission.bursts =
        windows.iter().filter(|window| period.is_none_or(|period| window.0 < period)).map(burst).collect();
    emission.duration = period;
}

impl Runs {
    /// There is at least one. A node that nothing switches on is started by a script, and so at once.
    fn of(system: &System<'_>, is_one_shot: bool) -> Self {
        let found = Self::exported(system).or_else(|| Self::animated(system, is_one_shot));
        found.filter(|found| !found.runs.is_empty()).unwrap_or(Self { runs: vec![(0.0, None)], period: None })
    }

    /// What the script of one of our own exports reads.
    fn exported(system: &System<'_>) -> Option<Self> {
        let node = system.node;
        let duration = Some(node.get("metadata/duration").number()?)
            .filter(|&duration| duration >= 0.0 && !node.is_on("one_shot", false));
        let starts = node.get("metadata/starts").numbers().iter().take(limits::LIST_ITEMS + 1);
        let runs = starts.map(|&start| (start.max(0.0), duration.map(|duration| start + duration))).collect();
        Some(Self { runs, period: node.get("metadata/period").number().filter(|&period| period > 0.0) })
    }

    fn animated(system: &System<'_>, is_one_shot: bool) -> Option<Self> {
        let channel = system.scene.playing.channel(system.index, "emitting")?;
        let span = channel.span();
        let was_on = system.node.is_on("emitting", true) && channel.switches().next()?.0 > 0.0;
        let mut runs: Vec<(f64, Option<f64>)> = Vec::new();
        for (time, is_on) in
            was_on.then_some((0.0, true)).into_iter().chain(channel.switches()).take(4 * limits::LIST_ITEMS)
        {
            match runs.last_mut().filter(|run| run.1.is_none()) {
                Some(open) if !is_on => open.1 = Some(time),
                Some(_) if !is_one_shot => {}
                _ if is_on => runs.push((time, None)),
                _ => {}
            }
        }
        let first_off = channel.switches().find(|key| !key.1).map(|key| key.0);
        if let Some(open) = runs.last_mut().filter(|run| span.loops && !is_one_shot && run.1.is_none()) {
            // It runs on into the next loop, until that switches it off.
            open.1 = first_off.map(|time| span.seconds + time);
        }
        let repeats = span.loops && (is_one_shot || first_off.is_some());
        Some(Self { runs, period: repeats.then_some(span.seconds) })
    }
}
