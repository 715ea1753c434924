//! From pulses to nodes. A node has an amount and a lifetime, and the root's script switches it.

use sparkloom_core::model::Emitter;

use super::Kind;
use super::scene::{Properties, packed};
use crate::export::schedule::{Pulse, PulseKind, pulses};
use crate::report::Notes;

/// Restarting a node ends its particles, so bursts that overlap take turns on several nodes.
const MAX_COPIES: f64 = 8.0;
const MAX_BURSTS: u32 = 64;
/// The longest frame that is allowed for, in seconds.
const FRAME: f64 = 0.025;

pub(super) fn nodes(emitter: &Emitter, kind: Kind, notes: &mut Notes<'_>) -> Vec<Properties> {
    // A CPU node that is emitting at once bears again any particle that dies before the full lifetime,
    // unless its explosiveness is above a frame's share of that particle's life.
    let is_uneven = !kind.is_gpu && !emitter.life.is_fixed();
    let least = if is_uneven { (FRAME / (emitter.life.min() + FRAME)).min(0.1) } else { 0.0 };
    let mut nodes = Vec::new();
    for mut pulse in pulses(&emitter.emission) {
        pulse.note_average(notes);
        // At its average rate, a loop with no rest is just a stream.
        if let PulseKind::Stream { duration, .. } = &mut pulse.kind
            && *duration == pulse.period
        {
            (*duration, pulse.period) = (None, None);
        }

        let prewarm = emitter.emission.prewarm;
        let is_endless = matches!(pulse.kind, PulseKind::Stream { duration: None, .. });
        notes.dropped_if(
            prewarm > 0.0 && !is_endless,
            "emission.prewarm",
            "only endless, continuous emission is prewarmed",
        );
        nodes.extend(shots(emitter, &pulse, least).unwrap_or_else(|| {
            let is_stream = matches!(pulse.kind, PulseKind::Stream { .. });
            notes.approximated_if(
                !is_stream,
                "emission.bursts",
                "bursts that overlap this much become continuous emission",
            );
            let mut node = flow(emitter, &pulse.smoothed(), if is_endless { prewarm } else { 0.0 }, notes);
            node.number("explosiveness", least);
            vec![node]
        }));
    }
    nodes
}

/// One-shot nodes, for births that are all over within one lifetime.
fn shots(emitter: &Emitter, pulse: &Pulse, least_explosiveness: f64) -> Option<Vec<Properties>> {
    let life = emitter.life.max();
    let (amount, length, every, times) = match pulse.kind {
        PulseKind::Stream { duration: Some(duration), .. } if duration <= life => {
            (pulse.amount() * duration, duration, 0.0, 1)
        }
        PulseKind::Bursts { every, times, .. } if times <= MAX_BURSTS => (pulse.amount(), 0.0, every, times),
        _ => return None,
    };
    let last = every * f64::from(times - 1);
    let gaps = (times > 1).then_some(every).into_iter().chain(pulse.period.map(|period| period - last));
    let overlap = gaps.map(|gap| ((life + length) / gap - 1e-6).ceil()).fold(1.0, f64::max);
    let copies = if pulse.period.is_some() { overlap } else { overlap.min(times.into()) };
    if copies > MAX_COPIES {
        return None;
    }
    let cycles = if pulse.period.is_some() { copies as u32 } else { 1 };
    let start = |index: u32| {
        pulse.start
            + f64::from(index / times) * pulse.period.unwrap_or(0.0)
            + f64::from(index % times) * every
    };
    let node = |copy: u32| {
        let mut node = Properties::default();
        node.set("emitting", false)
            .set("amount", amount.round().max(1.0))
            .number("lifetime", life)
            .set("one_shot", true)
            .number("explosiveness", (1.0 - length / life).max(least_explosiveness))
            .set(
                "metadata/starts",
                packed("PackedFloat64Array", (copy..times * cycles).step_by(copies as usize).map(start)),
            )
            .number("metadata/period", pulse.period.unwrap_or(0.0) * copies)
            .number("metadata/duration", length);
        node
    };
    Some((0..copies as u32).map(node).collect())
}

fn flow(emitter: &Emitter, pulse: &Pulse, prewarm: f64, notes: &mut Notes<'_>) -> Properties {
    let life = emitter.life.max();
    let duration = if let PulseKind::Stream { duration, .. } = pulse.kind { duration } else { None };
    let amount = (pulse.amount() * life).round().max(1.0);
    let is_coarse = (amount / (pulse.amount() * life) - 1.0).abs() > 0.03;
    notes.approximated_if(is_coarse, "emission.rate", "rate times lifetime is rounded to a whole number");
    let start = (pulse.start - prewarm).max(0.0);
    let mut node = Properties::default();
    node.set("emitting", start == 0.0 && duration.is_none())
        .set("amount", amount)
        .number("lifetime", life)
        .number("preprocess", (prewarm - pulse.start).clamp(0.0, 2.0 * life))
        .set("metadata/starts", packed("PackedFloat64Array", [start]))
        .number("metadata/period", pulse.period.unwrap_or(0.0))
        .number("metadata/duration", duration.unwrap_or(-1.0));
    node
}
