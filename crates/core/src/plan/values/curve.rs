//! Curves, compiled.

use crate::math::{Real, VecN};
use crate::model::{self, Ease, Easing, Keys};

/// The times between two keys of a curve or gradient.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) start: f32,
    /// The inverse of its length; 0 for a step.
    pub(crate) inverse_length: f32,
}

impl Interval {
    pub(super) fn new(start: f64, end: f64) -> Self {
        Self {
            start: start as f32,
            inverse_length: if end - start > 1e-9 { (end - start).recip() as f32 } else { 0.0 },
        }
    }

    /// The colour that it has come to at `t`, on its way between two.
    #[inline(always)]
    pub(in crate::plan) fn mix<R: Real>(self, from: VecN<R, 3>, to: VecN<R, 3>, t: R) -> VecN<R, 3> {
        from + (to - from) * self.progress(t)
    }

    /// How far through it `t` is, from 0 to 1.
    #[inline(always)]
    fn progress<R: Real>(self, t: R) -> R {
        if self.inverse_length == 0.0 {
            t.select_lt(t.splat(self.start), t.splat(0.0), t.splat(1.0))
        } else {
            ((t - self.start) * self.inverse_length).clamp(0.0, 1.0)
        }
    }
}

/// How a curve changes between two keys.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CurveSegment {
    pub(crate) interval: Interval,
    pub(crate) delta: f32,
    pub(crate) ease: Ease,
    /// For a segment that follows tangents, how it leaves the straight line: see [`model::Curve::bend`].
    pub(crate) bend: Option<[f32; 2]>,
}

impl CurveSegment {
    /// `value` plus as much of the change as `t` has passed.
    #[inline(always)]
    pub(in crate::plan) fn add_to<R: Real>(self, value: R, t: R) -> R {
        let share = self.interval.progress(t);
        let value = value + self.ease.apply(share) * self.delta;
        let Some([early, late]) = self.bend else { return value };
        let rest = -share + 1.0;
        value + share * rest * (rest * early + share * late)
    }

    /// Its ease, unless it is a step or follows tangents.
    #[inline(always)]
    pub(in crate::plan) fn plain_ease(self) -> Option<Ease> {
        (self.bend.is_none() && self.interval.inverse_length != 0.0).then_some(self.ease)
    }
}

/// Compiled [`Keys`]. Its value is the first key's, plus as much of each segment's change as `t` has
/// passed. That sum needs no search for a segment, which would differ from lane to lane.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) first: f32,
    pub(crate) segments: Vec<CurveSegment>,
}

impl Curve {
    pub(crate) fn new(keys: &Keys) -> Self {
        Self::with_tangents(keys.with_tangents(&[]))
    }

    pub(super) fn with_tangents(curve: model::Curve<'_>) -> Self {
        let segments = curve.keys.array_windows().enumerate().filter_map(|(index, [from, to])| {
            let bend = curve.bend(index).filter(|&bend| bend != [0.0; 2]);
            (from.value != to.value || bend.is_some()).then(|| CurveSegment {
                interval: Interval::new(from.t, to.t),
                delta: (to.value - from.value) as f32,
                ease: if to.ease == Ease::Smooth { Ease::Linear } else { to.ease },
                bend: bend.map(|bend| bend.map(|x| x as f32)),
            })
        });
        Self { first: curve.at(-1.0) as f32, segments: segments.collect() }
    }

    /// `None` for an even pace.
    pub(super) fn easing(easing: &Easing) -> Option<Self> {
        match easing {
            Easing::Named(Ease::Linear) => None,
            Easing::Named(ease) => {
                let mut keys = Keys::through([(0.0, 0.0), (1.0, 1.0)]);
                keys.0[1].ease = *ease;
                Some(Self::new(&keys))
            }
            Easing::Keys(keys) => Some(Self::new(keys)),
        }
    }

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, t: R) -> R {
        let mut value = t.splat(self.first);
        for segment in &self.segments {
            value = segment.add_to(value, t);
        }
        value
    }
}
