//! A number drawn at random.

/// A number drawn uniformly between two ends, which may be in either order: `5` or `[2, 8]`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Range {
    /// The end written first.
    pub from: f64,
    /// The end written second.
    pub to: f64,
}

impl Range {
    /// Anywhere between two ends.
    pub const fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }

    /// Always this number.
    pub const fn fixed(value: f64) -> Self {
        Self::new(value, value)
    }

    /// Whether every draw is the same.
    pub fn is_fixed(self) -> bool {
        self.from == self.to
    }

    /// The lower end.
    pub fn min(self) -> f64 {
        self.from.min(self.to)
    }

    /// The higher end.
    pub fn max(self) -> f64 {
        self.from.max(self.to)
    }

    /// The average draw.
    pub fn mean(self) -> f64 {
        f64::midpoint(self.from, self.to)
    }

    /// The range with a function applied to both ends.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::new(function(self.from), function(self.to))
    }

    /// The smallest range that holds all of these numbers, low end first.
    pub(crate) fn around(numbers: impl IntoIterator<Item = f64>) -> Self {
        let empty = Self::new(f64::INFINITY, f64::NEG_INFINITY);
        numbers.into_iter().fold(empty, |so_far, x| Self::new(so_far.from.min(x), so_far.to.max(x)))
    }

    /// Every product of a draw from each.
    pub(crate) fn times(self, other: Self) -> Self {
        Self::around([self.from * other.from, self.from * other.to, self.to * other.from, self.to * other.to])
    }
}

impl From<f64> for Range {
    fn from(value: f64) -> Self {
        Self::fixed(value)
    }
}
