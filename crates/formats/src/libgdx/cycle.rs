//! An emitter's births as the engine's cycles, each of which takes one of its emitters.

use sparkloom_core::model::{Emitter, Range, Track};

use super::scaled::Scaled;
use super::{BRIEF_FRAMES, FRAME, life_share};
use crate::export::schedule::{Pulse, PulseKind, pulses};
use crate::report::Notes;

/// What one of the engine's emitters does, in seconds.
pub(super) struct Cycle {
    pub(super) delay: f64,
    pub(super) duration: f64,
    pub(super) is_continuous: bool,
    pub(super) rate: Scaled,
    /// In milliseconds.
    pub(super) life: Scaled,
    /// The count that is topped up to: a burst.
    pub(super) least: f64,
}

pub(super) fn cycles(emitter: &Emitter, notes: &mut Notes<'_>) -> Vec<Cycle> {
    let mut cycles: Vec<Cycle> = Vec::new();
    for pulse in pulses(&emitter.emission) {
        let count = pulse.amount().round();
        let is_once = matches!(pulse.kind, PulseKind::Bursts { times: 1, .. });
        // Topping up would go on replacing deaths, unless there are none yet or that is what is wanted.
        let takes_it = |first: &&mut Cycle| {
            let is_brief =
                first.duration <= emitter.life.min() && first.is_continuous == pulse.period.is_some();
            let is_full = emitter.capacity == Some(count as u32) && first.rate.track().mean_at(0.0) > 0.0;
            is_once
                && (first.delay - pulse.start).abs() < 0.0005
                && first.least == 0.0
                && (count == 1.0 || is_brief || is_full)
        };
        if let Some(first) = cycles.first_mut().filter(takes_it) {
            pulse.note_average(notes);
            // The engine always begins with one particle.
            first.least = if count == 1.0 { 0.0 } else { count };
        } else {
            let overlaps = pulse.period.is_some_and(|period| period < emitter.life.max());
            let is_smoothed = matches!(pulse.kind, PulseKind::Bursts { .. }) && (!is_once || overlaps);
            notes.approximated_if(
                is_smoothed,
                "emission.bursts",
                "repeated bursts become continuous emission",
            );
            cycles.push(cycle(emitter, &if is_smoothed { pulse.smoothed() } else { pulse }, notes));
        }
    }
    cycles
}

fn cycle(emitter: &Emitter, pulse: &Pulse, notes: &mut Notes<'_>) -> Cycle {
    let emission = &emitter.emission;
    let life = emitter.life.map(|seconds| (seconds * 1000.0).round());
    let (rate, life, duration, least) = match &pulse.kind {
        &PulseKind::Stream { ref rate, mut duration } => {
            let mut life = Scaled::shaped(life, |t| life_share(emission, t));
            let mut rate = Scaled::of(
                &Track { scale: rate.scale.mean().into(), ..rate.clone() },
                "emission.rate",
                notes,
            );
            if let Some(seconds) = duration.as_mut().filter(|seconds| **seconds <= BRIEF_FRAMES * FRAME) {
                fit_to_frames(seconds, &mut rate, &mut life);
            }
            let whole = |range: Range| Range::fixed(range.mean().round());
            let is_coarse = (whole(rate.high).from / rate.high.mean() - 1.0).abs() > 0.03;
            notes.approximated_if(is_coarse, "emission.rate", "the rate is rounded to a whole number");
            (rate.low, rate.high) = (whole(rate.low), whole(rate.high));
            (rate, life, duration, 0.0)
        }
        PulseKind::Bursts { .. } => {
            pulse.note_average(notes);
            // The simulation reads the curve in the middle of the burst's tick.
            let middle = (((pulse.start - emission.delay) / FRAME - 1e-6).ceil() - 0.5) * FRAME;
            let share = life_share(emission, emission.duration.map_or(0.0, |duration| middle / duration));
            (
                Scaled::level(0.0.into()),
                Scaled::level(life.map(|life| life * share)),
                Some(0.001),
                pulse.amount().round(),
            )
        }
    };
    // The delay comes before every cycle, so it is also the rest between them.
    let delay =
        pulse.period.zip(duration).map_or(pulse.start, |(period, duration)| (period - duration).max(0.0));
    notes.approximated_if(
        (delay - pulse.start).abs() > 0.002,
        "emission.delay",
        "a loop's delay is made equal to its rest",
    );
    notes.approximated_if(
        pulse.period.is_some(),
        "emission.loop",
        "libGDX spends a frame on each restart, so a loop falls behind by about a frame in every cycle",
    );
    let lasting = if pulse.start > 0.0 { sparkloom_core::limits::SECONDS } else { 1.0 };
    Cycle {
        delay,
        duration: duration.unwrap_or(lasting),
        is_continuous: duration.is_none() || pulse.period.is_some(),
        rate,
        life,
        least,
    }
}

/// The engine emits by whole frames, and reads its curves at the end of each. This gives a brief stream a whole
/// number of them, with as many births as before.
fn fit_to_frames(duration: &mut f64, rate: &mut Scaled, life: &mut Scaled) {
    let frames = (*duration / FRAME).round().max(1.0);
    let share = *duration / (frames * FRAME);
    (rate.low, rate.high) = (rate.low.map(|rate| rate * share), rate.high.map(|rate| rate * share));
    for curve in [rate, life] {
        *curve = curve.clone().retimed(|t| t + 0.5 / frames);
    }
    // Its timer counts whole milliseconds, and must have reached this by the last frame.
    *duration = (frames * FRAME * 1000.0 + 1e-6).floor() / 1000.0;
}
