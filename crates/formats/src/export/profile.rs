//! Tracks and colours in the simpler terms that engines have.

use sparkloom_core::model::{Color, ColorTrack, Ease, Easing, Emitter, Gradient, Keys, Range, Rgb, Track};

use crate::curve::{self, corners};
use crate::report::Notes;

/// A track as the average particle's curve, times one factor drawn for each particle.
pub(crate) struct Profile {
    pub(crate) points: Vec<(f64, f64)>,
    /// Its mean is 1.
    pub(crate) spread: Range,
    pub(crate) is_exact: bool,
}

impl Profile {
    pub(crate) fn of(track: &Track) -> Self {
        let far = track.end.unwrap_or(track.change);
        let zero = Range::fixed(0.0);
        let is_exact = match [track.start, far, track.scale].map(Range::is_fixed) {
            [true, true, _] => true,
            [false, true, true] => far == zero,
            [true, false, true] => track.start == zero,
            _ => false,
        };
        let power = curve::mean(|t| track.mean_at(t).powi(2));
        let reach =
            if power > 0.0 { (3.0 * curve::mean(|t| variance(track, t)) / power).sqrt() } else { 0.0 };
        // A track that is never negative must not become so.
        let reach = if track.bounds().min() >= 0.0 { reach.min(1.0) } else { reach };
        Self {
            points: curve::trace_one(&corners(track), |t| track.mean_at(t)),
            spread: Range::new(1.0 - reach, 1.0 + reach),
            is_exact,
        }
    }

    /// Like [`Self::of`], with a note if it is not exact.
    pub(crate) fn noted(track: &Track, field: &str, notes: &mut Notes<'_>) -> Self {
        let profile = Self::of(track);
        notes.approximated_if(
            !profile.is_exact,
            field,
            "its separate random ranges become one random factor for each particle",
        );
        profile
    }

    /// The value that is furthest from zero.
    pub(crate) fn peak(&self) -> f64 {
        self.points.iter().map(|point| point.1).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    }

    pub(crate) fn is_level(&self) -> bool {
        self.points.iter().all(|point| point.1 == self.points[0].1)
    }
}

fn variance(track: &Track, t: f64) -> f64 {
    let of = |range: Range| (range.to - range.from).powi(2) / 12.0;
    let progress = track.ease.at(t);
    let (kept, far) = track.end.map_or((1.0, track.change), |end| (1.0 - progress, end));
    let mean = track.start.mean() * kept + far.mean() * progress;
    let mixed = of(track.start) * kept.powi(2) + of(far) * progress.powi(2);
    let factor = track.curve.as_ref().map_or(1.0, |curve| curve.at(t));
    factor.powi(2) * (mixed * (track.scale.mean().powi(2) + of(track.scale)) + mean.powi(2) * of(track.scale))
}

/// The even range with this mean and variance.
pub(crate) fn even_range(mean: f64, variance: f64) -> Range {
    let reach = (3.0 * variance.max(0.0)).sqrt();
    Range::new(mean - reach, mean + reach)
}

/// The even range with the mean and variance of some numbers.
pub(crate) fn range_like(numbers: impl Iterator<Item = f64> + Clone) -> Range {
    let count = numbers.clone().count().max(1) as f64;
    let mean = numbers.clone().sum::<f64>() / count;
    even_range(mean, numbers.map(|x| (x - mean).powi(2)).sum::<f64>() / count)
}

/// The even range that stands for the sum of a draw from each.
pub(crate) fn sum(a: Range, b: Range) -> Range {
    even_range(a.mean() + b.mean(), ((a.to - a.from).powi(2) + (b.to - b.from).powi(2)) / 12.0)
}

/// The even range that stands for a track's values at `t`.
pub(crate) fn range_at(track: &Track, t: f64) -> Range {
    even_range(track.mean_at(t), variance(track, t))
}

/// Whether a track is one even draw, kept for life.
pub(crate) fn is_one_draw(track: &Track) -> bool {
    track.is_steady() && (track.start.is_fixed() || track.scale.is_fixed())
}

pub(crate) fn is_linear(track: &Track) -> bool {
    track.curve.is_none() && track.ease == Easing::Named(Ease::Linear)
}

/// Multiplies a track by a function of life.
pub(crate) fn modulate(track: &mut Track, factor: impl Fn(f64) -> f64) {
    let old = |t| track.curve.as_ref().map_or(1.0, |curve| curve.at(t));
    track.curve = Some(Keys::through(curve::trace_one(&corners(track), |t| old(t) * factor(t))));
}

/// The average of a function over a life, weighed by how much of the particle shows.
pub(crate) fn seen_mean(emitter: &Emitter, function: impl Fn(f64) -> f64) -> f64 {
    let weight = |t| emitter.alpha.mean_at(t).clamp(0.0, 1.0) * emitter.size.mean_at(t).powi(2) + 1e-12;
    curve::mean(|t| weight(t) * function(t)) / curve::mean(weight)
}

/// A gradient as points from 0 to 1, with its steps slightly sloped.
pub(crate) fn gradient_points(gradient: &Gradient) -> curve::Points<3> {
    let exact: curve::Points<3> = gradient.0.iter().map(|(t, color)| (*t, color.to_unit())).collect();
    curve::trace(&exact.iter().map(|key| key.0).collect::<Vec<_>>(), |t| curve::at(&exact, t))
}

pub(crate) fn is_random(color: &ColorTrack) -> bool {
    color.keys.iter().any(|key| !matches!(key.1, Color::Solid(_)))
}

/// The most colours that any key picks from.
pub(crate) fn picks(color: &ColorTrack) -> usize {
    let count = |key: &(f64, Color)| if let Color::Pick(colors) = &key.1 { colors.len() } else { 1 };
    color.keys.iter().map(count).max().unwrap_or(1)
}

/// The colours of the particle whose every draw is `draw`, from 0 to 1.
pub(crate) fn gradient_for_draw(color: &ColorTrack, draw: f64) -> Gradient {
    let one = |color: &Color| -> Rgb {
        match color {
            Color::Pick(colors) => colors[((draw * colors.len() as f64) as usize).min(colors.len() - 1)],
            Color::Between(a, b) | Color::Channels(a, b) => a.mix(*b, draw),
            other => other.mean(),
        }
    };
    Gradient(color.keys.iter().map(|(t, color)| (*t, one(color))).collect())
}

/// Notes that randomness in colour and opacity is lost, for engines that have one gradient an emitter.
pub(crate) fn note_average_colors(emitter: &Emitter, notes: &mut Notes<'_>) {
    notes.approximated_if(is_random(&emitter.color), "color", "every particle has the average colour");
    note_average_alpha(emitter, notes);
}

pub(crate) fn note_average_alpha(emitter: &Emitter, notes: &mut Notes<'_>) {
    let is_random = !Profile::of(&emitter.alpha).spread.is_fixed();
    notes.approximated_if(is_random, "alpha", "every particle has the average opacity");
}

/// An emitter's rotation as a birth angle and a steady turning rate.
pub(crate) fn turning(emitter: &Emitter, notes: &mut Notes<'_>) -> (Range, Range) {
    let track = &emitter.rotation;
    if is_one_draw(track) {
        return (track.at(0.0), emitter.spin);
    }
    let is_exact = is_linear(track)
        && emitter.life.is_fixed()
        && track.scale.is_fixed()
        && (track.end.is_none() || track.start.is_fixed())
        && (emitter.spin.is_fixed() || track.end.unwrap_or(track.change).is_fixed());
    notes.approximated_if(!is_exact, "rotation", "the rotation becomes a start angle and a constant spin");
    // The straight line that is nearest to the average particle's angle, while it shows.
    let (middle, mean) = (seen_mean(emitter, |t| t), seen_mean(emitter, |t| track.mean_at(t)));
    let slope = seen_mean(emitter, |t| (t - middle) * track.mean_at(t))
        / seen_mean(emitter, |t| (t - middle).powi(2));
    let about = |range: Range, centre: f64| range.map(|angle| angle - range.mean() + centre);
    let first = range_at(track, 0.0);
    let change = about(track.end.map_or(track.change, |_| sum(range_at(track, 1.0), first)), slope);
    (about(first, mean - slope * middle), sum(emitter.spin, change.map(|angle| angle / emitter.life.mean())))
}

/// What is left of the speed at life fraction `t` of an average life, after drag and the velocity delay.
pub(crate) fn slowing(emitter: &Emitter, t: f64) -> f64 {
    let age = t * emitter.life.mean();
    let ramp = if emitter.velocity_delay > 0.0 { (age / emitter.velocity_delay).min(1.0) } else { 1.0 };
    let drag = if emitter.drag.is_steady() {
        emitter.drag.mean_at(0.0)
    } else {
        curve::mean(|share| emitter.drag.mean_at(share * t))
    };
    (-drag * age).exp() * ramp
}

/// The velocity that a unit of gravity has given by life fraction `t` of an average life.
pub(crate) fn falling(emitter: &Emitter, t: f64) -> f64 {
    let (age, drag) = (t * emitter.life.mean(), emitter.drag.mean_at(t / 2.0));
    if drag > 1e-6 { (1.0 - (-drag * age).exp()) / drag } else { age }
}
