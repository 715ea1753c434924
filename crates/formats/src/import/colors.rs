//! From a colour as a function of a particle's random draw and its age, to an emitter's colour, opacity and intensity.

use glam::{DVec3, DVec4, Vec4Swizzles};
use sparkloom_core::model::{Color, ColorTrack, Emitter, Gradient, Range, Rgb};

use super::tracks;
use crate::curve;
use crate::report::Notes;

/// How many colours a list to pick from has, at most.
const PICKS: u32 = 24;
/// Colours count as alike if they differ by no more than this share of the brightest channel.
const ALIKE: f64 = 0.04;
/// How far a gradient may stray, in the same way. Any closer, and it has too many keys to edit.
const GRADIENT_ERROR: f64 = 0.015;

/// `color(draw, t)` is sRGB and opacity, for a draw and a life fraction from 0 to 1. Light past white is given as
/// a colour times an intensity. `corners` are the life fractions at which it may bend sharply.
pub(crate) fn paint(
    emitter: &mut Emitter,
    corners: &[f64],
    color: impl Fn(f64, f64) -> DVec4,
    field: &str,
    notes: &mut Notes<'_>,
) {
    let draws = || (0..PICKS).map(|index| (f64::from(index) + 0.5) / f64::from(PICKS));
    let across = |t: f64| draws().step_by(3).chain([0.0, 1.0]).map(|draw| color(draw, t)).collect::<Vec<_>>();
    emitter.alpha = tracks::traced(corners, |t| {
        let alphas: Vec<_> = across(t).iter().map(|color| color.w.clamp(0.0, 1.0)).collect();
        Range::new(alphas.iter().copied().fold(1.0, f64::min), alphas.iter().copied().fold(0.0, f64::max))
    });
    let intensity = |t: f64| across(t).iter().map(|color| color.xyz().max_element()).fold(1.0, f64::max);
    emitter.intensity = tracks::traced(corners, |t| intensity(t).into());

    let rgb = |draw: f64, t: f64| {
        (color(draw, t).xyz() / emitter.intensity.mean_at(t)).clamp(DVec3::ZERO, DVec3::ONE)
    };
    let moments = || (0..=16).map(|index| f64::from(index) / 16.0).chain(corners.iter().copied());
    let everywhere = |holds: &dyn Fn(f64, f64) -> bool| draws().all(|draw| moments().all(|t| holds(draw, t)));
    let over_life = |draw: f64| ColorTrack::from(&gradient(corners, |t| rgb(draw, t)));
    let is_steady = everywhere(&|draw, t| rgb(draw, t).abs_diff_eq(rgb(draw, 0.0), 0.002));
    let brightest = moments().map(|t| rgb(0.0, t).max(rgb(1.0, t)).max_element()).fold(0.0, f64::max);
    let is_a_mix = everywhere(&|draw, t| {
        rgb(draw, t).abs_diff_eq(rgb(0.0, t).lerp(rgb(1.0, t), draw), ALIKE * brightest)
    });
    let first = |draw: f64| Rgb::from_unit(rgb(draw, 0.0).to_array());
    (emitter.color, emitter.second_color) = if everywhere(&|draw, t| {
        rgb(draw, t).abs_diff_eq(rgb(0.5, t), 0.004)
    }) {
        (over_life(0.5), None)
    } else if is_steady && is_a_mix {
        (ColorTrack::fixed(Color::Between(first(0.0), first(1.0))), None)
    } else if is_steady {
        (ColorTrack::fixed(Color::Pick(without_even_repeats(draws().map(first).collect()))), None)
    } else if is_a_mix {
        (over_life(0.0), Some(over_life(1.0)))
    } else {
        notes.approximated(field, "each particle has a mix of the two most different of its random colours");
        let distance = |a: f64, b: f64| moments().map(|t| rgb(a, t).distance(rgb(b, t))).sum::<f64>();
        let furthest = |from: f64| {
            draws().max_by(|&a, &b| distance(from, a).total_cmp(&distance(from, b))).unwrap_or(0.0)
        };
        let one = furthest(0.5);
        (over_life(one), Some(over_life(furthest(one))))
    };
}

/// Few keys that follow a colour from 0 to 1.
pub(crate) fn gradient(corners: &[f64], color: impl Fn(f64) -> DVec3) -> Gradient {
    let points = curve::trace_within(GRADIENT_ERROR, corners, |t| color(t).to_array());
    let mut keys: Vec<_> = points.into_iter().map(|(t, color)| (t, Rgb::from_unit(color))).collect();
    if keys.iter().all(|key| key.1 == keys[0].1) {
        keys.truncate(1);
    }
    Gradient(keys)
}

/// A list in which every colour comes equally often needs each only once.
fn without_even_repeats(colors: Vec<Rgb>) -> Vec<Rgb> {
    let runs: Vec<_> = colors.chunk_by(|a, b| a == b).collect();
    if runs.iter().all(|run| run.len() == runs[0].len()) {
        runs.iter().map(|run| run[0]).collect()
    } else {
        colors
    }
}
