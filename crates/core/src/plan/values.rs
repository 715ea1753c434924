//! Ranges, curves, tracks and colours, compiled for the simulation.
//!
//! A `key` argument holds the bits of a particle's random key, and `t` its life fraction.

use glam::Vec3;

use crate::math::{Real, VecN};
use crate::model::{self, Color, ColorTrack, Ease, Easing, Gradient, Keys, RandomVector, Range, Rgb, Track};
use crate::random::{Channel, Salt, UNIT_STEP};

/// A compiled [`Range`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomRange {
    pub(crate) low: f32,
    pub(crate) width: f32,
    /// What each of a draw's random steps adds.
    step: f32,
    pub(crate) salt: Salt,
}

impl RandomRange {
    pub(crate) fn new(range: Range, salt: Salt) -> Self {
        Self::from_low(range.min() as f32, (range.max() - range.min()) as f32, salt)
    }

    pub(crate) fn from_low(low: f32, width: f32, salt: Salt) -> Self {
        Self { low, width, step: width * UNIT_STEP, salt }
    }

    pub(crate) fn scaled(range: Range, factor: f64, salt: Salt) -> Self {
        Self::new(range.map(|x| x * factor), salt)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.low == 0.0 && self.width == 0.0
    }

    /// Its value, if it is not random.
    #[inline(always)]
    pub(crate) fn as_fixed(&self) -> Option<f32> {
        // One instruction, where comparing floats takes three.
        (self.width.to_bits() == 0).then_some(self.low)
    }

    #[inline(always)]
    pub(crate) fn sample<R: Real>(&self, key: R) -> R {
        if self.as_fixed().is_some() {
            key.splat(self.low)
        } else {
            key.random_steps(self.salt) * self.step + self.low
        }
    }
}

/// A compiled [`RandomVector`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomRangeVector(pub(crate) [RandomRange; 3]);

impl RandomRangeVector {
    /// `None` if it is always zero.
    pub(crate) fn new(vector: &RandomVector, factor: f64, channel: Channel) -> Option<Self> {
        let ranges =
            [0, 1, 2].map(|axis| RandomRange::scaled(vector.axes()[axis], factor, channel.salt(axis as u32)));
        (!ranges.iter().all(RandomRange::is_zero)).then_some(Self(ranges))
    }

    pub(crate) fn as_fixed(&self) -> Option<Vec3> {
        Some(Vec3::new(self.0[0].as_fixed()?, self.0[1].as_fixed()?, self.0[2].as_fixed()?))
    }

    #[inline(always)]
    pub(crate) fn sample<R: Real, const D: usize>(&self, key: R) -> VecN<R, D> {
        let mut axes = [key; D];
        for (axis, random_range) in axes.iter_mut().zip(&self.0) {
            *axis = random_range.sample(key);
        }
        VecN(axes)
    }
}

/// The times between two keys of a curve or gradient.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) start: f32,
    /// The inverse of its length; 0 for a step.
    pub(crate) inverse_length: f32,
}

impl Interval {
    fn new(start: f64, end: f64) -> Self {
        Self {
            start: start as f32,
            inverse_length: if end - start > 1e-9 { (end - start).recip() as f32 } else { 0.0 },
        }
    }

    /// The colour that it has come to at `t`, on its way between two.
    #[inline(always)]
    pub(super) fn mix<R: Real>(self, from: VecN<R, 3>, to: VecN<R, 3>, t: R) -> VecN<R, 3> {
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
    pub(super) fn add_to<R: Real>(self, value: R, t: R) -> R {
        let share = self.interval.progress(t);
        let value = value + self.ease.apply(share) * self.delta;
        let Some([early, late]) = self.bend else { return value };
        let rest = -share + 1.0;
        value + share * rest * (rest * early + share * late)
    }

    /// Its ease, unless it is a step or follows tangents.
    #[inline(always)]
    pub(super) fn plain_ease(self) -> Option<Ease> {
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

    fn with_tangents(curve: model::Curve<'_>) -> Self {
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
    fn easing(easing: &Easing) -> Option<Self> {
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
    pub(super) fn mix<R: Real>(&self, start: RandomRange, key: R, progress: R) -> R {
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
    pub(super) second_curve: Option<Box<(Curve, Salt)>>,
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

/// A compiled [`Color`], with channels from 0 to 1.
#[derive(Clone, Debug)]
pub(crate) enum RandomColor {
    Solid([f32; 3]),
    Pick(Vec<[f32; 3]>, Salt),
    /// One salt three times gives a colour on the line between two.
    Mixed([RandomRange; 3]),
}

impl RandomColor {
    fn new(color: &Color, stream: u32) -> Self {
        let salt = |channel: u32| Channel::Color.salt(stream * 3 + channel);
        let mixed = |a: Rgb, b: Rgb, salts: [Salt; 3]| {
            let (a, b) = (a.to_unit_f32(), b.to_unit_f32());
            Self::Mixed([0, 1, 2].map(|i| RandomRange::from_low(a[i], b[i] - a[i], salts[i])))
        };
        match color {
            Color::Solid(rgb) => Self::Solid(rgb.to_unit_f32()),
            Color::Pick(colors) => {
                Self::Pick(colors.iter().copied().map(Rgb::to_unit_f32).collect(), salt(0))
            }
            Color::Between(a, b) => mixed(*a, *b, [salt(0); 3]),
            Color::Channels(a, b) => mixed(*a, *b, [0, 1, 2].map(salt)),
        }
    }

    #[inline(always)]
    pub(super) fn sample<R: Real>(&self, key: R) -> VecN<R, 3> {
        match self {
            Self::Solid(rgb) => VecN::splat(key, (*rgb).into()),
            Self::Mixed(ranges) => RandomRangeVector(*ranges).sample(key),
            Self::Pick(colors, salt) => {
                let place = key.uniform(*salt) * colors.len() as f32;
                let mut picked = VecN([place; 3]);
                for (index, color) in colors.iter().enumerate() {
                    for (channel, &value) in picked.0.iter_mut().zip(color) {
                        *channel = place.select_lt(key.splat(index as f32), *channel, key.splat(value));
                    }
                }
                picked
            }
        }
    }
}

/// A compiled [`ColorTrack`] or [`Gradient`].
#[derive(Clone, Debug)]
pub(crate) struct ColorPlan {
    pub(crate) first: RandomColor,
    pub(crate) rest: Vec<ColorKey>,
}

/// A colour, and the interval over which it takes over from the one before.
#[derive(Clone, Debug)]
pub(crate) struct ColorKey {
    pub(crate) interval: Interval,
    pub(crate) color: RandomColor,
}

impl ColorPlan {
    pub(crate) fn new(track: &ColorTrack) -> Self {
        let keys = &track.keys;
        let random_color = |color: &Color| {
            RandomColor::new(color, keys.iter().position(|(_, other)| other == color).unwrap_or(0) as u32)
        };
        let rest = keys.array_windows().map(|[(from, _), (to, color)]| ColorKey {
            interval: Interval::new(*from, *to),
            color: random_color(color),
        });
        Self { first: random_color(&keys[0].1), rest: rest.collect() }
    }

    pub(crate) fn gradient(gradient: &Gradient) -> Self {
        Self::new(&ColorTrack::from(gradient))
    }

    /// Its first colour and the change over a life, if it is that simple.
    pub(crate) fn as_fade(&self) -> Option<[Vec3; 2]> {
        let RandomColor::Solid(first) = self.first else { return None };
        match self.rest[..] {
            [] => Some([first.into(), Vec3::ZERO]),
            [
                ColorKey {
                    interval: Interval { start: 0.0, inverse_length: 1.0 },
                    color: RandomColor::Solid(last),
                },
            ] => Some([first.into(), Vec3::from(last) - Vec3::from(first)]),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, key: R, t: R) -> VecN<R, 3> {
        t.outlined(
            #[inline(always)]
            move || {
                let mut color = self.first.sample(key);
                for ColorKey { interval, color: next } in &self.rest {
                    color = interval.mix(color, next.sample(key), t);
                }
                color
            },
        )
    }
}
