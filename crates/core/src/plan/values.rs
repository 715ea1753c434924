//! Ranges, curves, tracks and colours, compiled for the simulation.
//!
//! A `key` argument holds the bits of a particle's random key, and `t` its life fraction.

use glam::Vec3;

use crate::math::{Real, V};
use crate::model::{Color, ColorTrack, Ease, Easing, Gradient, Keys, RandomVector, Range, Rgb, Track};
use crate::random::{Channel, Salt, UNIT_STEP};

/// A compiled [`Range`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) low: f32,
    pub(crate) width: f32,
    /// What each of a draw's random steps adds.
    step: f32,
    pub(crate) salt: Salt,
}

impl Span {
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
    pub(crate) fn draw<R: Real>(&self, key: R) -> R {
        if self.as_fixed().is_some() {
            key.constant(self.low)
        } else {
            key.random_steps(self.salt) * self.step + self.low
        }
    }
}

/// A compiled [`RandomVector`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpanVector(pub(crate) [Span; 3]);

impl SpanVector {
    /// `None` if it is always zero.
    pub(crate) fn new(vector: &RandomVector, factor: f64, channel: Channel) -> Option<Self> {
        let spans =
            [0, 1, 2].map(|axis| Span::scaled(vector.axes()[axis], factor, channel.salt(axis as u32)));
        (!spans.iter().all(Span::is_zero)).then_some(Self(spans))
    }

    pub(crate) fn as_fixed(&self) -> Option<Vec3> {
        Some(Vec3::new(self.0[0].as_fixed()?, self.0[1].as_fixed()?, self.0[2].as_fixed()?))
    }

    #[inline(always)]
    pub(crate) fn draw<R: Real, const D: usize>(&self, key: R) -> V<R, D> {
        let mut axes = [key; D];
        for (axis, span) in axes.iter_mut().zip(&self.0) {
            *axis = span.draw(key);
        }
        V(axes)
    }
}

/// A stretch between two keys of a curve or gradient.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub(crate) start: f32,
    /// The inverse of its length; 0 for a step.
    pub(crate) pace: f32,
}

impl Stretch {
    fn new(start: f64, end: f64) -> Self {
        Self {
            start: start as f32,
            pace: if end - start > 1e-9 { (end - start).recip() as f32 } else { 0.0 },
        }
    }

    /// How far through it `t` is, from 0 to 1.
    #[inline(always)]
    fn progress<R: Real>(self, t: R) -> R {
        if self.pace == 0.0 {
            t.if_below(t.constant(self.start), t.constant(0.0), t.constant(1.0))
        } else {
            ((t - self.start) * self.pace).within(0.0, 1.0)
        }
    }
}

/// Compiled [`Keys`]: a first value, and a rise for each stretch. Summing them needs no search or gather.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) first: f32,
    pub(crate) rises: Vec<(Stretch, f32, Ease)>,
}

impl Curve {
    pub(crate) fn new(keys: &Keys) -> Self {
        let rises = keys.0.windows(2).filter(|pair| pair[0].value != pair[1].value).map(|pair| {
            (Stretch::new(pair[0].t, pair[1].t), (pair[1].value - pair[0].value) as f32, pair[1].ease)
        });
        Self { first: keys.at(-1.0) as f32, rises: rises.collect() }
    }

    /// `None` for an even pace.
    fn easing(easing: &Easing) -> Option<Self> {
        match easing {
            Easing::Named(Ease::Linear) => None,
            Easing::Named(ease) => {
                Some(Self { first: 0.0, rises: vec![(Stretch::new(0.0, 1.0), 1.0, *ease)] })
            }
            Easing::Keys(keys) => Some(Self::new(keys)),
        }
    }

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, t: R) -> R {
        let mut value = t.constant(self.first);
        for &(stretch, rise, ease) in &self.rises {
            value = value + ease.apply(stretch.progress(t)) * rise;
        }
        value
    }
}

/// Where a track goes from its start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    Stay,
    To(Span),
    By(Span),
}

/// A compiled [`Track`].
#[derive(Clone, Debug)]
pub(crate) struct TrackPlan {
    pub(crate) start: Span,
    pub(crate) goal: Goal,
    pub(crate) ease: Option<Curve>,
    pub(crate) curve: Option<Curve>,
    pub(crate) scale: Span,
    /// Whether `start` and `goal` are all there is to it.
    is_straight: bool,
    /// The greatest value of `curve`.
    pub(crate) curve_peak: f32,
}

impl TrackPlan {
    pub(crate) fn new(track: &Track, factor: f64, channel: Channel) -> Self {
        let goal = match track.end {
            Some(end) => Goal::To(Span::scaled(end, factor, channel.salt(1))),
            None if track.change == Range::fixed(0.0) => Goal::Stay,
            None => Goal::By(Span::scaled(track.change, factor, channel.salt(2))),
        };
        let (ease, curve) = (Curve::easing(&track.ease), track.curve.as_ref().map(Curve::new));
        Self {
            start: Span::scaled(track.start, factor, channel.salt(0)),
            goal,
            is_straight: ease.is_none() && curve.is_none() && track.scale == Range::fixed(1.0),
            ease,
            curve,
            scale: Span::new(track.scale, channel.salt(3)),
            curve_peak: track.curve.as_ref().map_or(1.0, |curve| curve.bounds().max() as f32),
        }
    }

    /// `None` if it is always zero.
    pub(crate) fn unless_zero(track: &Track, factor: f64, channel: Channel) -> Option<Self> {
        (!track.is_zero()).then(|| Self::new(track, factor, channel))
    }

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, key: R, t: R) -> R {
        if self.is_straight { self.mixed(key, t) } else { self.shaped(key, t) }
    }

    /// Its value, if that is the same for every particle all the time.
    pub(crate) fn as_fixed(&self) -> Option<f32> {
        self.start.as_fixed().filter(|_| self.is_straight && matches!(self.goal, Goal::Stay))
    }

    /// About the greatest value that one particle reaches.
    #[inline(always)]
    pub(crate) fn peak<R: Real>(&self, key: R) -> R {
        self.mixed(key, key.constant(0.0)).greater(self.mixed(key, key.constant(1.0)))
            * self.curve_peak
            * self.scale.draw(key)
    }

    #[inline(always)]
    fn mixed<R: Real>(&self, key: R, progress: R) -> R {
        let start = self.start.draw(key);
        match &self.goal {
            Goal::Stay => start,
            Goal::To(end) => start + (end.draw(key) - start) * progress,
            Goal::By(change) => start + change.draw(key) * progress,
        }
    }

    #[inline(always)]
    fn shaped<R: Real>(&self, key: R, t: R) -> R {
        std::hint::cold_path();
        t.apart(
            #[inline(always)]
            move || {
                let progress = if let Some(ease) = &self.ease { ease.at(t) } else { t };
                let value = self.mixed(key, progress) * self.scale.draw(key);
                if let Some(curve) = &self.curve { value * curve.at(t) } else { value }
            },
        )
    }
}

/// A compiled [`Color`], with channels from 0 to 1.
#[derive(Clone, Debug)]
pub(crate) enum Swatch {
    Solid([f32; 3]),
    Pick(Vec<[f32; 3]>, Salt),
    /// One salt three times gives a colour on the line between two.
    Mixed([Span; 3]),
}

pub(crate) fn channels(rgb: Rgb) -> [f32; 3] {
    rgb.to_unit().map(|channel| channel as f32)
}

impl Swatch {
    fn new(color: &Color, stream: u32) -> Self {
        let salt = |channel: u32| Channel::Color.salt(stream * 3 + channel);
        let mixed = |a: Rgb, b: Rgb, salts: [Salt; 3]| {
            let (a, b) = (channels(a), channels(b));
            Self::Mixed([0, 1, 2].map(|i| Span::from_low(a[i], b[i] - a[i], salts[i])))
        };
        match color {
            Color::Solid(rgb) => Self::Solid(channels(*rgb)),
            Color::Pick(colors) => Self::Pick(colors.iter().copied().map(channels).collect(), salt(0)),
            Color::Between(a, b) => mixed(*a, *b, [salt(0); 3]),
            Color::Channels(a, b) => mixed(*a, *b, [0, 1, 2].map(salt)),
        }
    }

    #[inline(always)]
    fn draw<R: Real>(&self, key: R) -> V<R, 3> {
        match self {
            Self::Solid(rgb) => V::constant(key, (*rgb).into()),
            Self::Mixed(spans) => SpanVector(*spans).draw(key),
            Self::Pick(colors, salt) => {
                let place = key.uniform(*salt) * colors.len() as f32;
                let mut picked = V([place; 3]);
                for (index, color) in colors.iter().enumerate() {
                    for (channel, &value) in picked.0.iter_mut().zip(color) {
                        *channel = place.if_below(key.constant(index as f32), *channel, key.constant(value));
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
    pub(crate) first: Swatch,
    pub(crate) rest: Vec<(Stretch, Swatch)>,
}

impl ColorPlan {
    pub(crate) fn new(track: &ColorTrack) -> Self {
        let keys = &track.keys;
        let swatch = |color: &Color| {
            Swatch::new(color, keys.iter().position(|(_, other)| other == color).unwrap_or(0) as u32)
        };
        let rest = keys.windows(2).map(|pair| (Stretch::new(pair[0].0, pair[1].0), swatch(&pair[1].1)));
        Self { first: swatch(&keys[0].1), rest: rest.collect() }
    }

    pub(crate) fn gradient(gradient: &Gradient) -> Self {
        Self::new(&ColorTrack::through(gradient.0.iter().map(|&(t, rgb)| (t, rgb.into())).collect()))
    }

    /// Its first colour and the change over a life, if it is that simple.
    pub(crate) fn as_fade(&self) -> Option<[Vec3; 2]> {
        let Swatch::Solid(first) = self.first else { return None };
        match self.rest[..] {
            [] => Some([first.into(), Vec3::ZERO]),
            [(Stretch { start: 0.0, pace: 1.0 }, Swatch::Solid(last))] => {
                Some([first.into(), Vec3::from(last) - Vec3::from(first)])
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn at<R: Real>(&self, key: R, t: R) -> V<R, 3> {
        let mut color = self.first.draw(key);
        for (stretch, next) in &self.rest {
            color = color + (next.draw(key) - color) * stretch.progress(t);
        }
        color
    }
}
