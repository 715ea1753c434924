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
        let passed = self.0.partition_point(|key| key.t <= t);
        match (self.0[..passed].last(), self.0.get(passed)) {
            (Some(from), Some(to)) => {
                from.value + (to.value - from.value) * to.ease.at((t - from.t) / (to.t - from.t))
            }
            (Some(only), None) | (None, Some(only)) => only.value,
            (None, None) => 1.0,
        }
    }

    /// All the values that it passes through.
    pub fn bounds(&self) -> Range {
        let between = self.0.windows(2).flat_map(|pair| {
            let reach = pair[1].ease.bounds().map(|x| pair[0].value + (pair[1].value - pair[0].value) * x);
            [reach.from, reach.to]
        });
        Range::around(between.chain([self.at(-1.0)]))
    }
}
