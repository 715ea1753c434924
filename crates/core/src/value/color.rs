//! Colours: plain, random, and changing over a life.

use std::fmt;

use crate::param::Unknown;

/// An sRGB colour, as artists type it: `"#rrggbb"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// `#ffffff`, which leaves a texture as it is.
    pub const WHITE: Self = Self([255; 3]);
    /// `#000000`.
    pub const BLACK: Self = Self([0; 3]);

    /// Reads `#rrggbb` or `#rgb`, in any letter case and with or without the `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16));
        match digits.collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => Some(Self([r, g, b].map(|digit| (digit * 17) as u8))),
            [r, r2, g, g2, b, b2] => Some(Self([r * 16 + r2, g * 16 + g2, b * 16 + b2].map(|x| x as u8))),
            _ => None,
        }
    }

    /// The nearest colour to channels from 0 to 1.
    pub fn from_unit(channels: [f64; 3]) -> Self {
        Self(channels.map(|channel| (channel * 255.0).round() as u8))
    }

    /// From a saturation and a value between 0 and 1, and a hue in any number of turns.
    #[doc(hidden)]
    pub fn from_hsv([hue, saturation, value]: [f64; 3]) -> Self {
        Self::from_unit([5.0, 3.0, 1.0].map(|offset| {
            let sixths = (offset + hue * 6.0).rem_euclid(6.0);
            value * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
        }))
    }

    /// The channels from 0 to 1.
    pub fn to_unit(self) -> [f64; 3] {
        self.0.map(|channel| f64::from(channel) / 255.0)
    }

    pub(crate) fn to_unit_f32(self) -> [f32; 3] {
        self.to_unit().map(|channel| channel as f32)
    }

    /// The colour `t` of the way to `other`.
    pub fn mix(self, other: Self, t: f64) -> Self {
        let (from, to) = (self.to_unit(), other.to_unit());
        Self::from_unit([0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * t))
    }
}

impl Default for Rgb {
    fn default() -> Self {
        Self::WHITE
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// A colour drawn once for each particle.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Color {
    /// Always the same: `"#rrggbb"`.
    Solid(Rgb),
    /// One of a list: `{ "pick": [...] }`.
    Pick(Vec<Rgb>),
    /// Somewhere on the line between two: `{ "between": [a, b] }`.
    Between(Rgb, Rgb),
    /// Each channel on its own between two: `{ "min": a, "max": b }`.
    Channels(Rgb, Rgb),
}

impl Color {
    /// The average draw.
    pub fn mean(&self) -> Rgb {
        match self {
            Self::Solid(color) => *color,
            Self::Between(a, b) | Self::Channels(a, b) => a.mix(*b, 0.5),
            Self::Pick(colors) => Rgb::from_unit([0, 1, 2].map(|channel| {
                colors.iter().map(|color| color.to_unit()[channel]).sum::<f64>() / colors.len() as f64
            })),
        }
    }

    /// Every colour that it names.
    pub fn colors_mut(&mut self) -> Vec<&mut Rgb> {
        match self {
            Self::Solid(color) => vec![color],
            Self::Pick(colors) => colors.iter_mut().collect(),
            Self::Between(a, b) | Self::Channels(a, b) => vec![a, b],
        }
    }
}

impl From<Rgb> for Color {
    fn from(color: Rgb) -> Self {
        Self::Solid(color)
    }
}

/// A colour over a particle's life: one colour, `{ start, end }`, or `{ keys: [[t, colour], ...] }`.
///
/// Random colours are drawn independently for each key, except that equal ones share a draw.
#[derive(Debug, Clone, PartialEq)]
pub struct ColorTrack {
    /// At least one `(t, colour)`, in order of `t`.
    pub keys: Vec<(f64, Color)>,
    pub(crate) unknown: Unknown,
}

impl ColorTrack {
    /// Through `(t, colour)` keys.
    pub fn through(keys: Vec<(f64, Color)>) -> Self {
        Self { keys, unknown: Unknown::default() }
    }

    /// Whether every key is black.
    #[doc(hidden)]
    pub fn is_black(&self) -> bool {
        self.keys.iter().all(|key| key.1.mean() == Rgb::BLACK)
    }

    /// One colour for the whole life.
    pub fn fixed(color: impl Into<Color>) -> Self {
        Self::through(vec![(0.0, color.into())])
    }

    /// From one colour at the start of a particle's life to another at the end.
    pub fn between(start: impl Into<Color>, end: impl Into<Color>) -> Self {
        Self::through(vec![(0.0, start.into()), (1.0, end.into())])
    }

    /// The average particle's colours.
    pub fn mean(&self) -> Gradient {
        Gradient(self.keys.iter().map(|(t, color)| (*t, color.mean())).collect())
    }
}

impl Default for ColorTrack {
    fn default() -> Self {
        Self::fixed(Rgb::WHITE)
    }
}

impl From<&Gradient> for ColorTrack {
    fn from(gradient: &Gradient) -> Self {
        Self::through(gradient.0.iter().map(|&(t, color)| (t, color.into())).collect())
    }
}

/// Colours along something other than a life: `[[t, "#rrggbb"], ...]`, at least one, in order of `t`.
#[derive(Debug, Clone, PartialEq)]
pub struct Gradient(pub Vec<(f64, Rgb)>);

impl Gradient {
    /// The colour at `t`.
    pub fn at(&self, t: f64) -> Rgb {
        let passed = self.0.partition_point(|key| key.0 <= t);
        match (self.0[..passed].last(), self.0.get(passed)) {
            (Some(from), Some(to)) => from.1.mix(to.1, (t - from.0) / (to.0 - from.0)),
            (Some(only), None) | (None, Some(only)) => only.1,
            (None, None) => Rgb::WHITE,
        }
    }
}

impl Default for Gradient {
    fn default() -> Self {
        Self(vec![(0.0, Rgb::WHITE), (1.0, Rgb::WHITE)])
    }
}
