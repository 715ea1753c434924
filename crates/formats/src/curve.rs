//! Curves as straight lines through few points, which is all that most formats have.

use sparkloom_core::limits;
use sparkloom_core::model::{Easing, Track};

/// `(t, value)` points in order of `t`, with any number of channels.
pub(crate) type Points<const N: usize> = Vec<(f64, [f64; N])>;

/// The width given to a step, since few engines allow two keys at one time.
const STEP: f64 = 1e-4;

/// The times at which a track may bend sharply.
pub(crate) fn corners(track: &Track) -> Vec<f64> {
    let ease = if let Easing::Keys(keys) = &track.ease { Some(keys) } else { None };
    let curves = ease.into_iter().chain(&track.curve).chain(&track.second_curve);
    curves.flat_map(|keys| &keys.0).map(|key| key.t).collect()
}

/// Few points that follow `function` from 0 to 1, within half a percent of its greatest size.
/// `corners` are the times at which it may bend sharply or step.
pub(crate) fn trace<const N: usize>(corners: &[f64], function: impl Fn(f64) -> [f64; N]) -> Points<N> {
    trace_within(0.005, corners, function)
}

/// [`trace`], within some other share of that size.
pub(crate) fn trace_within<const N: usize>(
    share: f64,
    corners: &[f64],
    function: impl Fn(f64) -> [f64; N],
) -> Points<N> {
    let grid = (0..=128).map(|index| f64::from(index) / 128.0);
    let mut times: Vec<_> = grid.chain(corners.iter().flat_map(|&t| [t - STEP, t])).collect();
    times.retain(|t| (0.0..=1.0).contains(t));
    times.sort_by(f64::total_cmp);
    times.dedup_by(|a, b| (*a - *b).abs() < STEP / 2.0);
    let points: Points<N> = times.into_iter().map(|t| (t, function(t))).collect();
    let size = points.iter().flat_map(|point| point.1).fold(0.0, |size, x| x.abs().max(size));

    let mut kept = vec![0, points.len() - 1];
    while kept.len() < limits::LIST_ITEMS {
        let strays = kept.windows(2).flat_map(|ends| {
            let (line, points) = ([points[ends[0]], points[ends[1]]], &points);
            (ends[0] + 1..ends[1]).map(move |index| {
                let (t, value) = points[index];
                (distance(at(&line, t), value), index)
            })
        });
        match strays.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, index)) if error > size * share => {
                kept.insert(kept.partition_point(|&k| k < index), index);
            }
            _ => break,
        }
    }
    kept.into_iter().map(|index| points[index]).collect()
}

/// [`trace`] for one channel.
pub(crate) fn trace_one(corners: &[f64], function: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    trace(corners, |t| [function(t)]).into_iter().map(|(t, [value])| (t, value)).collect()
}

/// The value at `t`; level before the first point and after the last.
pub(crate) fn at<const N: usize>(points: &[(f64, [f64; N])], t: f64) -> [f64; N] {
    let passed = points.partition_point(|point| point.0 <= t);
    match (points[..passed].last(), points.get(passed)) {
        (Some(from), Some(to)) => {
            let share = (t - from.0) / (to.0 - from.0);
            std::array::from_fn(|channel| from.1[channel] + (to.1[channel] - from.1[channel]) * share)
        }
        (Some(only), None) | (None, Some(only)) => only.1,
        (None, None) => [0.0; N],
    }
}

/// The greatest difference in any channel.
pub(crate) fn distance<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).fold(0.0, |most, (a, b)| (a - b).abs().max(most))
}

/// The middles of 64 equal parts of 0 to 1.
pub(crate) fn moments() -> impl Iterator<Item = f64> + Clone {
    (0..64).map(|index| (f64::from(index) + 0.5) / 64.0)
}

/// The average of `function` from 0 to 1.
pub(crate) fn mean(function: impl Fn(f64) -> f64) -> f64 {
    moments().map(function).sum::<f64>() / 64.0
}

/// The number to six significant digits, which hides the noise of single precision.
pub(crate) fn round_to_significant(number: f64) -> f64 {
    if number.abs() < 1e-9 { 0.0 } else { format!("{number:.5e}").parse().unwrap_or(number) }
}
