//! The engine's one kind of changing value, to and from a track.

use sparkloom_core::model::{Easing, Keys, Range, Track};

use crate::curve;
use crate::export::profile::{self, Profile};
use crate::report::Notes;

/// A value that changes: `low + span × scaling(t)`, where the span is `high`, or `high - low`
/// unless it is relative.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Scaled {
    pub(super) low: Range,
    pub(super) high: Range,
    pub(super) is_relative: bool,
    pub(super) scaling: Vec<(f64, f64)>,
}

impl Scaled {
    pub(super) fn track(&self) -> Track {
        let zero = Range::fixed(0.0);
        let keys = Keys::through(self.scaling.iter().copied());
        let level = Some(keys.at(0.0)).filter(|_| keys.bounds().is_fixed());
        let is_linear = self.scaling == [(0.0, 0.0), (1.0, 1.0)];
        let (end, change) = if self.is_relative { (None, self.high) } else { (Some(self.high), zero) };
        let ease = if is_linear { Easing::default() } else { Easing::Keys(keys.clone()) };
        let track = Track { start: self.low, end, change, ease, ..Track::default() };
        // The plainest track that means the same is the easiest to edit.
        match level {
            Some(level)
                if self.low.is_fixed()
                    || self.high.is_fixed()
                    || level == 0.0
                    || (level == 1.0 && end.is_some()) =>
            {
                track.at(0.0).into()
            }
            None if self.low == zero && !is_linear => Track { curve: Some(keys), ..self.high.into() },
            _ => track,
        }
    }

    /// With each point of its curve at the time that `retime` gives for it, cut off at 0 and 1.
    pub(super) fn retimed(self, retime: impl Fn(f64) -> f64) -> Self {
        if self.scaling.len() < 2 {
            return self;
        }
        let moved: Vec<_> = self.scaling.iter().map(|&(t, value)| (retime(t), [value])).collect();
        let inner = moved.iter().map(|point| point.0).filter(|&t| t > 0.0 && t < 1.0);
        let times = [0.0].into_iter().chain(inner.take(sparkloom_core::limits::LIST_ITEMS - 2)).chain([1.0]);
        Self { scaling: times.map(|t| (t, curve::at(&moved, t)[0])).collect(), ..self }
    }

    pub(super) fn level(range: Range) -> Self {
        Self::shaped(range, |_| 1.0)
    }

    /// A draw times a function of life.
    pub(super) fn shaped(range: Range, function: impl Fn(f64) -> f64) -> Self {
        let mut scaling = curve::trace_one(&[], function);
        let peak = scaling.iter().fold(1e-12, |peak, point| point.1.abs().max(peak));
        for point in &mut scaling {
            point.1 /= peak;
        }
        if scaling.iter().all(|point| point.1 == scaling[0].1) {
            scaling.truncate(1);
        }
        Self { low: 0.0.into(), high: range.map(|x| x * peak), is_relative: false, scaling }
    }

    pub(super) fn of(track: &Track, field: &str, notes: &mut Notes<'_>) -> Self {
        if track.curve.is_some() || !track.scale.is_fixed() || track.is_steady() {
            let (profile, mean) = (Profile::noted(track, field, notes), |t| track.mean_at(t));
            let sign = if profile.peak() < 0.0 { -1.0 } else { 1.0 };
            let is_centred = profile.peak() == 0.0 && track.is_steady();
            return if is_centred {
                Self::level(track.at(0.0))
            } else {
                Self::shaped(profile.spread.map(|x| x * sign), |t| mean(t) * sign)
            };
        }
        let whole = track.scaled(track.scale.from);
        let scaling = curve::trace_one(&curve::corners(track), |t| track.ease.at(t));
        Self {
            low: whole.start,
            high: whole.end.unwrap_or(whole.change),
            is_relative: whole.end.is_none(),
            scaling,
        }
    }
}

/// A track plus a draw that is kept for life.
pub(super) fn added(track: &Track, draw: Range, field: &str, notes: &mut Notes<'_>) -> Scaled {
    if track.is_zero() {
        return Scaled::level(draw);
    }
    let scaled = Scaled::of(track, field, notes);
    if draw.is_fixed() {
        let shift = |range: Range| range.map(|x| x + draw.from);
        return Scaled {
            low: shift(scaled.low),
            high: if scaled.is_relative { scaled.high } else { shift(scaled.high) },
            ..scaled
        };
    }
    notes.approximated_if(
        !scaled.low.is_fixed(),
        field,
        "its start value and the angle are merged into one uniform range",
    );
    let span =
        if scaled.is_relative { scaled.high } else { scaled.high.map(|high| high - scaled.low.mean()) };
    Scaled { low: profile::sum(scaled.low, draw), high: span, is_relative: true, ..scaled }
}
