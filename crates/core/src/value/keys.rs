//! Curves through keys.

use super::{Ease, Range};

/// One point of a curve: `[t, value]` or `[t, value, "ease"]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Key {
    /// Where it is, from 0 to 1.
    pub t: f64,
    /// The curve's value there.
    pub value: f64,
    /// How the curve arrives here from the key before.
    pub ease: Ease,
}

/// A curve through at least one key, in order of `t`. It is level before the first and after the
/// last, and two keys at one `t` make a step.
#[derive(Debug, Clone, PartialEq)]
pub struct Keys(pub Vec<Key>);

impl Default for Keys {
    fn default() -> Self {
        Self::through([(0.0, 1.0), (1.0, 1.0)])
    }
}

impl Keys {
    /// Straight lines through `(t, value)` points.
    pub fn through(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self(points.into_iter().map(|(t, value)| Key { t, value, ease: Ease::Linear }).collect())
    }

    /// The value at `t`.
    pub fn at(&self, t: f64) -> f64 {
        self.with_tangents(&[]).at(t)
    }

    /// All the values that it passes through.
    pub fn bounds(&self) -> Range {
        self.with_tangents(&[]).bounds()
    }

    /// The curve that these keys make with the slopes into and out of the first few of them.
    #[doc(hidden)]
    pub fn with_tangents<'a>(&'a self, tangents: &'a [[f64; 2]]) -> Curve<'a> {
        Curve { keys: &self.0, tangents }
    }
}

/// Keys, and the tangents that their `smooth` segments follow.
#[derive(Clone, Copy)]
pub struct Curve<'a> {
    /// At least one, in order.
    pub keys: &'a [Key],
    tangents: &'a [[f64; 2]],
}

impl Curve<'_> {
    /// The value at `t`.
    pub fn at(self, t: f64) -> f64 {
        let passed = self.keys.partition_point(|key| key.t <= t);
        match (self.keys[..passed].last(), self.keys.get(passed)) {
            (Some(from), Some(to)) => self.within(passed - 1, (t - from.t) / (to.t - from.t)),
            (Some(only), None) | (None, Some(only)) => only.value,
            (None, None) => 1.0,
        }
    }

    /// All the values that it passes through.
    pub fn bounds(self) -> Range {
        let between = self.keys.array_windows().enumerate().flat_map(|(index, [from, to])| {
            let reach = to.ease.bounds().map(|x| from.value + (to.value - from.value) * x);
            let turns = self.turning_points(index).map(move |share| self.within(index, share));
            [reach.from, reach.to].into_iter().chain(turns)
        });
        Range::around(between.chain([self.at(-1.0)]))
    }

    /// Whether any of it follows tangents.
    pub fn is_smooth(self) -> bool {
        self.keys.iter().skip(1).any(|key| key.ease == Ease::Smooth)
    }

    /// The slopes into and out of a key. Unless they are given, they never make the curve overshoot a key.
    pub fn tangents(self, index: usize) -> [f64; 2] {
        if let Some(&given) = self.tangents.get(index) {
            return given;
        }
        let chord = |from: usize| {
            let (from, to) = (self.keys.get(from)?, self.keys.get(from + 1)?);
            (to.t > from.t).then(|| (to.value - from.value) / (to.t - from.t))
        };
        // The harmonic mean is never more than twice the gentler chord, and a cubic overshoots only past three times.
        let slope = match (index.checked_sub(1).and_then(chord), chord(index)) {
            (Some(before), Some(after)) if before * after > 0.0 => 2.0 * before * after / (before + after),
            _ => 0.0,
        };
        [slope; 2]
    }

    /// How a smooth segment leaves its chord: by `p (1 - p) (a (1 - p) + b p)`, a share p of the way along.
    /// Gives a and b, or `None` for any other segment.
    pub(crate) fn bend(self, segment: usize) -> Option<[f64; 2]> {
        let (from, to) = (self.keys[segment], self.keys[segment + 1]);
        let (length, rise) = (to.t - from.t, to.value - from.value);
        (to.ease == Ease::Smooth).then(|| {
            [self.tangents(segment)[1] * length - rise, rise - self.tangents(segment + 1)[0] * length]
        })
    }

    fn within(self, segment: usize, share: f64) -> f64 {
        let (from, to, rest) = (self.keys[segment], self.keys[segment + 1], 1.0 - share);
        match self.bend(segment) {
            Some([a, b]) => {
                from.value + (to.value - from.value) * share + share * rest * (a * rest + b * share)
            }
            None => from.value + (to.value - from.value) * to.ease.at(share),
        }
    }

    /// Where along a smooth segment it is level.
    fn turning_points(self, segment: usize) -> impl Iterator<Item = f64> + use<> {
        let rise = self.keys[segment + 1].value - self.keys[segment].value;
        let roots = self.bend(segment).map(|[a, b]| {
            let (square, linear, constant) = (3.0 * (a - b), 2.0 * (b - 2.0 * a), rise + a);
            // This form of the quadratic formula also holds where the square term is zero.
            let half = -0.5 * (linear + (linear * linear - 4.0 * square * constant).sqrt().copysign(linear));
            [half / square, constant / half]
        });
        roots.into_iter().flatten().filter(|share| (1e-9..1.0 - 1e-9).contains(share))
    }
}
