//! Random colours and gradients, compiled.

use glam::Vec3;

use super::{Interval, RandomRange, RandomRangeVector};
use crate::math::{Real, VecN};
use crate::model::{Color, ColorTrack, Gradient, Rgb};
use crate::random::{Channel, Salt};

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
    pub(in crate::plan) fn sample<R: Real>(&self, key: R) -> VecN<R, 3> {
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
