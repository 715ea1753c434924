//! Tracks, compiled: a random start and end, shaped by curves.

use super::{Curve, RandomRange};
use crate::math::Real;
use crate::model::{Range, Track};
use crate::random::{Channel, Salt};

/// Where a track goes from its start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrackEnd {
    Stay,
    To(RandomRange),
    By(RandomRange),
}

impl TrackEnd {
    /// The value at a share of the way from `start`.
    #[inline(always)]
    pub(in crate::plan) fn mix<R: Real>(&self, start: RandomRange, key: R, progress: R) -> R {
        let start = start.sample(key);
        let (Self::To(range) | Self::By(range)) = self else { return start };
        let drawn = range.sample(key);
        let change = if matches!(self, Self::To(_)) { drawn - start } else { drawn };
        start + change * progress
    }
}

/// A compiled [`Track`].
#[derive(Clone, Debug)]
pub(crate) struct TrackPlan {
    pub(crate) start: RandomRange,
    pub(crate) end: TrackEnd,
    pub(crate) ease: Option<Curve>,
    pub(crate) curve: Option<Curve>,
    /// With what chooses each particle's mix of the two curves.
    pub(in crate::plan) second_curve: Option<Box<(Curve, Salt)>>,
    pub(crate) scale: RandomRange,
    /// Whether `start` and `end` are all there is to it.
    pub(crate) is_linear: bool,
    /// The greatest value of the curves.
    pub(crate) curve_peak: f32,
}

impl TrackPlan {
    pub(crate) fn new(track: &Track, factor: f64, channel: Channel) -> Self {
        let end = match track.end {
            Some(end) => TrackEnd::To(RandomRange::scaled(end, factor, channel.salt(1))),
            None if track.change == Range::fixed(0.0) => TrackEnd::Stay,
            None => TrackEnd::By(RandomRange::scaled(track.change, factor, channel.salt(2))),
        };
        let (ease, curves) = (Curve::easing(&track.ease), track.curves());
        let [curve, second_curve] = curves.map(|curve| curve.map(Curve::with_tangents));
        let [peak, second_peak] = curves.map(|curve| curve.map(|curve| curve.bounds().max() as f32));
        Self {
            start: RandomRange::scaled(track.start, factor, channel.salt(0)),
            end,
            is_linear: ease.is_none()
                && curve.is_none()
                && second_curve.is_none()
                && track.scale == Range::fixed(1.0),
            ease,
            curve,
            second_curve: second_curve.map(|curve| Box::new((curve, channel.salt(4)))),
            scale: RandomRange::new(track.scale, channel.salt(3)),
            curve_peak: peak.unwrap_or(1.0).max(second_peak.unwrap_or(f32::MIN)),
        }
    }

    /// `None` if it is always zero.
    pub(crate) fn unless_zero(track: &Track, factor: f64, channel: Channel) -> Option<Self> {
        (!track.is_zero()).then(|| Self::new(track, factor, channel))
    }

    #[inline(always)]
    fn shaped<R: Real>(&self, key: R, t: R) -> R {
        std::hint::cold_path();
        t.outlined(
            #[inline(always)]
            move || {
                let progress = if let Some(ease) = &self.ease { ease.at(t) } else { t };
                let value = self.mixed(key, progress) * self.scale.sample(key);
                let mut factor = if let Some(curve) = &self.curve { curve.at(t) } else { t.splat(1.0) };
                if let Some((second, salt)) = self.second_curve.as_deref() {
                    factor = factor + (second.at(t) - factor) * key.uniform(*salt);
                }
                value * factor
            },
        )
    }

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, key: R, t: R) -> R {
        if self.is_linear { self.mixed(key, t) } else { self.shaped(key, t) }
    }

    /// Its value, if that is the same for every particle all the time.
    pub(crate) fn as_fixed(&self) -> Option<f32> {
        self.start.as_fixed().filter(|_| self.is_linear && matches!(self.end, TrackEnd::Stay))
    }

    /// About the greatest value that one particle reaches.
    #[inline(always)]
    pub(crate) fn peak<R: Real>(&self, key: R) -> R {
        key.outlined(
            #[inline(always)]
            move || {
                self.mixed(key, key.splat(0.0)).max(self.mixed(key, key.splat(1.0)))
                    * self.curve_peak
                    * self.scale.sample(key)
            },
        )
    }

    /// From its start to its end. That is all there is to one that [is linear](Self::is_linear).
    #[inline(always)]
    pub(crate) fn mixed<R: Real>(&self, key: R, progress: R) -> R {
        self.end.mix(self.start, key, progress)
    }
}
