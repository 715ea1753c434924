//! An emission of its own for an emitter whose births came from elsewhere.

use glam::DVec3;
use sparkloom_core::model::{Burst, Emission, Emitter, Range, Track};

use super::record::{Birth, Recording};

/// Births nearer in time than this are one clump.
const MOMENT: f64 = 0.004;
/// Clumps smaller than this pass for a stream.
const BURST: f64 = 10.0;

pub(super) fn of_pattern(emitter: &mut Emitter) {
    let count = emitter.pattern.as_ref().map_or(0, |pattern| pattern.count);
    let Emission { delay, duration, .. } = emitter.emission;
    let rate = Track::fixed(f64::from(count) / emitter.life.mean());
    // A pattern is whole from its first moment.
    let prewarm = if delay == 0.0 && duration.is_none() { emitter.life.max() } else { 0.0 };
    emitter.emission = Emission { rate, delay, duration, prewarm, ..Emission::default() };
}

pub(super) fn of_child(recording: &mut Recording, emitter: &mut Emitter) {
    let runs: Vec<_> = recording.births.iter().filter(|births| !births.is_empty()).collect();
    emitter.emission = Emission::default();
    if runs.is_empty() {
        return;
    }
    let mean =
        |of: fn(&[Birth]) -> f64| runs.iter().map(|births| of(births)).sum::<f64>() / runs.len() as f64;
    let first = mean(|births| births[0].0).max(0.0);
    let span = mean(|births| births[births.len() - 1].0 - births[0].0);
    let total = mean(|births| births.len() as f64) * recording.weight * runs.len() as f64
        / recording.births.len() as f64;
    let clumps = mean(|births| clumps(births).count() as f64);

    let emission = &mut emitter.emission;
    (emission.delay, emission.prewarm) =
        ((first - recording.prewarm).max(0.0), (recording.prewarm - first).max(0.0));
    if total / recording.weight / clumps < BURST && span > 0.05 {
        let span = span * clumps / (clumps - 1.0).max(1.0);
        emission.rate = Track::fixed(total / span);
        emission.duration = Some(span).filter(|_| !recording.is_endless);
        return;
    }
    let every = (clumps >= 1.5 && span > 0.05).then(|| span / (clumps - 1.0));
    let times = every.map_or(1.0, |_| clumps.round());
    emission.bursts = vec![Burst {
        count: Range::fixed((total / times).round()),
        every,
        times: every.filter(|_| !recording.is_endless).map(|_| times as u32),
        ..Burst::default()
    }];
    gather(recording);
}

fn clumps(births: &[Birth]) -> impl Iterator<Item = &[Birth]> {
    births.chunk_by(|a, b| b.0 - a.0 < MOMENT)
}

/// Moves every burst to their average place: a burst drawn from the places of several is a blur.
fn gather(recording: &mut Recording) {
    let centre = |births: &[Birth]| births.iter().map(|birth| birth.1).sum::<DVec3>() / births.len() as f64;
    let middle = centre(&recording.births.concat());
    for trajectory in &mut recording.trajectories {
        let (run, time) = trajectory.born;
        let own = clumps(&recording.births[run]).find(|clump| time <= clump[clump.len() - 1].0);
        let shift = own.map_or(DVec3::ZERO, |clump| middle - centre(clump));
        trajectory.birth += shift;
        trajectory.samples.iter_mut().for_each(|sample| sample.place += shift);
    }
}
