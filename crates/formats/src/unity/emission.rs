//! When a system's particles are born, in its own seconds.

use serde_json::Value;
use sparkloom_core::limits;
use sparkloom_core::model::{Burst, Emission, Emitter, Range, Track, Trigger};

use super::curves;
use super::system::{System, module};
use super::yaml::Read;
use crate::import::tracks;
use crate::report::Notes;

/// The rate, the births by distance and the bursts, as the emission module has them.
pub(super) fn written(system: &Value) -> Emission {
    let Some(module) = module(system, "Emission") else { return Emission::default() };
    let (mut rate, mut by_distance) =
        (curves::track(&module["rateOverTime"], 0.0), curves::track(&module["rateOverDistance"], 0.0));
    // Before Unity 5.5 there is one rate, which is of either kind.
    if !module["rate"].is_null() {
        *if module["m_Type"].whole(0) == 1 { &mut by_distance } else { &mut rate } =
            curves::track(&module["rate"], 0.0);
    }
    let listed = module["m_Bursts"].items();
    let duration = system["lengthInSec"].number(5.0).max(0.01);
    let burst = |index: usize| {
        let Some(own) = listed.get(index) else {
            let [time, least, most] = ["time", "cnt", "cntmax"].map(|key| &module[format!("{key}{index}")]);
            let count = Range::new(least.number(0.0), most.number(least.number(0.0)));
            return Burst { time: time.number(0.0), count: tracks::ordered(count), ..Burst::default() };
        };
        let (time, cycles) = (own["time"].number(0.0), own["cycleCount"].whole(1));
        let count = match &own["countCurve"] {
            Value::Null => {
                tracks::ordered(Range::new(own["minCount"].number(0.0), own["maxCount"].number(0.0)))
            }
            curve => curves::track(curve, 0.0).at(time / duration),
        };
        Burst {
            time,
            count: count.map(|count| count.round().max(0.0)),
            every: (cycles != 1).then(|| own["repeatInterval"].number(0.01).max(0.001)),
            times: (cycles > 1).then_some(cycles),
            chance: own["probability"].number(1.0),
            ..Burst::default()
        }
    };
    let count = (module["m_BurstCount"].whole(listed.len() as u32) as usize).min(limits::LIST_ITEMS);
    let happens = |burst: &Burst| burst.count.max() > 0.0 && burst.chance > 0.0 && burst.time < duration;
    let bursts = (0..count).map(burst).filter(happens).collect();
    Emission {
        rate: tracks::scaled(&rate, 1.0),
        per_distance: tracks::mean(&by_distance).max(0.0),
        bursts,
        ..Emission::default()
    }
}

pub(super) fn is_empty(emission: &Emission) -> bool {
    emission.rate.is_zero() && emission.per_distance == 0.0 && emission.bursts.is_empty()
}

/// `trigger` is present for a sub-emitter.
pub(super) fn apply(
    system: &System<'_>,
    trigger: Option<Trigger>,
    emitter: &mut Emitter,
    notes: &mut Notes<'_>,
) {
    let (span, mut emission) = (system.span(), written(system.body));
    if trigger.is_some_and(|trigger| trigger != Trigger::Birth) {
        // A hit or a death fires only the bursts.
        (emission.rate, emission.per_distance) = (Track::fixed(0.0), 0.0);
    }
    if is_empty(&emission) {
        notes.approximated(
            "EmissionModule",
            "the system emits only when a script tells it to; a burst of 10 is used instead",
        );
        emission.bursts = vec![Burst::default()];
    }
    let loops = span.loops && trigger.is_none_or(|trigger| trigger == Trigger::Birth);
    if !(loops && emission.rate.is_steady() && emission.bursts.is_empty()) {
        (emission.duration, emission.r#loop) = (Some(span.seconds), loops);
    }
    let delay = curves::track(&system.body["startDelay"], 0.0).at(0.0);
    if loops && trigger.is_none() && system.body["prewarm"].is_on(false) {
        emission.prewarm = span.seconds.min(limits::PREWARM_SECONDS);
    } else {
        notes.approximated_if(!delay.is_fixed(), "startDelay", "the average of its range is used");
        emission.delay = delay.mean();
    }

    // A capacity makes seeking slower, so it is set only where it would be reached.
    let life = emitter.life.max();
    let repeats = |burst: &Burst| {
        burst
            .every
            .map_or(1.0, |every| (life / every + 1.0).min(burst.times.map_or(f64::INFINITY, f64::from)))
    };
    let cycles = if loops { (life / span.seconds).ceil() } else { 1.0 };
    let from_bursts: f64 =
        emission.bursts.iter().map(|burst| burst.count.max() * repeats(burst) * cycles).sum();
    let from_rate = emission.rate.bounds().max() * if loops { life } else { life.min(span.seconds) };
    let most = system.initial()["maxNumParticles"].whole(1000).max(1);
    emitter.capacity = (from_rate + from_bursts > f64::from(most)).then_some(most);
    notes.dropped_if(
        system.body["ringBufferMode"].whole(0) != 0,
        "ringBufferMode",
        "particles die when their lifetime ends",
    );
    emitter.emission = emission;
}
