//! A number that changes over a life.

use super::{Curve, Easing, Keys, Range};
use crate::param::{Record, record};

record! { @value
    /// A number over a particle's life. At life fraction t it is
    /// `mix(start, end, ease(t)) × curve(t) × scale`. A plain range stands for `start` alone.
    #[doc(alias("over lifetime", "curve"))]
    pub struct Track {
        /// The value when the particle spawns.
        start: Range = Range::fixed(1.0), aliases(&["initial"]);
        /// The value when the particle dies. If unset, it is the particle's own start value plus `change`.
        end: Option<Range> = None, aliases(&["final"]);
        /// How much the value changes over the particle's lifetime, when there is no `end`.
        change: Range = Range::fixed(0.0), advanced();
        /// How the value moves from start to end: a named ease, or a curve of keys.
        ease: Easing = Easing::default();
        /// A curve that multiplies the value over the particle's lifetime.
        curve: Option<Keys> = None;
        /// The slopes into and out of each key of the `curve`, for its `smooth` segments. Keys beyond this list get
        /// slopes that never overshoot.
        tangents: Vec<[f64; 2]> = Vec::new(), parts(&["in", "out"]), slider(-5.0, 5.0), since(2), advanced();
        /// A second curve over lifetime. Each particle follows a random mix of this and `curve`.
        second_curve: Option<Keys> = None, since(2), aliases(&["random between two curves"]), advanced();
        /// The slopes into and out of each key of the `second_curve`. They work like `tangents`.
        second_tangents: Vec<[f64; 2]> = Vec::new(), parts(&["in", "out"]), slider(-5.0, 5.0), since(2), advanced();
        /// A multiplier that each particle picks once, and keeps for its whole lifetime.
        scale: Range = Range::fixed(1.0), slider(0.0, 2.0), advanced();
    }
}

impl Track {
    /// Always this number.
    pub fn fixed(value: f64) -> Self {
        Range::fixed(value).into()
    }

    /// From one draw to another, at an even pace.
    pub fn between(start: impl Into<Range>, end: impl Into<Range>) -> Self {
        Self { start: start.into(), end: Some(end.into()), ..Self::default() }
    }

    /// The start, if nothing else is set.
    pub fn as_range(&self) -> Option<Range> {
        let plain = self.fields().iter().all(|field| field.key == "start" || self.is_default(field.key));
        plain.then_some(self.start)
    }

    /// Whether a particle keeps one value for all of its life.
    pub fn is_steady(&self) -> bool {
        let level = match self.end {
            Some(end) => end.is_fixed() && end == self.start,
            None => self.change == Range::fixed(0.0),
        };
        level && self.curve.is_none() && self.second_curve.is_none()
    }

    /// Whether it is 0 for every particle, all the time.
    pub fn is_zero(&self) -> bool {
        self.bounds() == Range::fixed(0.0)
    }

    /// The lowest and highest value that any particle has at life fraction `t`.
    pub fn at(&self, t: f64) -> Range {
        self.mixed(self.ease.at(t)).times(self.factors(|curve| curve.at(t).into())).times(self.scale)
    }

    /// The average particle's value at life fraction `t`.
    pub fn mean_at(&self, t: f64) -> f64 {
        self.mixed(self.ease.at(t)).mean()
            * self.factors(|curve| curve.at(t).into()).mean()
            * self.scale.mean()
    }

    /// A range that holds every value of every particle.
    pub fn bounds(&self) -> Range {
        let progress = self.ease.bounds();
        let (early, late) = (self.mixed(progress.from), self.mixed(progress.to));
        let curve = self.factors(Curve::bounds);
        Range::around([early.from, early.to, late.from, late.to]).times(curve).times(self.scale)
    }

    /// The same track with every value multiplied by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        let scale = |range: Range| range.map(|x| x * factor);
        Self {
            start: scale(self.start),
            end: self.end.map(scale),
            change: scale(self.change),
            ..self.clone()
        }
    }

    /// The `curve` and the `second_curve`, each with its tangents.
    pub(crate) fn curves(&self) -> [Option<Curve<'_>>; 2] {
        [(&self.curve, &self.tangents), (&self.second_curve, &self.second_tangents)]
            .map(|(keys, tangents)| Some(keys.as_ref()?.with_tangents(tangents)))
    }

    /// A range that holds what `of` gives for any mix of the two curves.
    fn factors<'a>(&'a self, of: impl Fn(Curve<'a>) -> Range) -> Range {
        let [first, second] = self.curves().map(|curve| curve.map(&of));
        let first = first.unwrap_or(Range::fixed(1.0));
        second.map_or(first, |second| Range::around([first.from, first.to, second.from, second.to]))
    }

    fn mixed(&self, progress: f64) -> Range {
        let (kept, added) = self.end.map_or((1.0, self.change), |end| (1.0 - progress, end));
        let (kept, added) = (self.start.times(kept.into()), added.times(progress.into()));
        Range::new(kept.from + added.from, kept.to + added.to)
    }
}

impl From<Range> for Track {
    fn from(start: Range) -> Self {
        Self { start, ..Self::default() }
    }
}
