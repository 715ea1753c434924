//! Ways to get from 0 to 1.

use super::{Keys, Range};
use crate::math::Arithmetic;
use crate::param::choice;

choice! {
    /// A named way to get from 0 to 1.
    pub enum Ease {
        /// Changes at a constant rate.
        Linear = "linear",
        /// Starts slowly.
        In = "in",
        /// Ends slowly.
        Out = "out",
        /// Starts and ends slowly.
        InOut = "in-out",
        /// Starts very slowly.
        InCubic = "in-cubic",
        /// Ends very slowly.
        OutCubic = "out-cubic",
        /// Barely moves at first, then ends very fast.
        InQuint = "in-quint",
        /// Starts very fast, then settles. Use this for blasts.
        OutQuint = "out-quint",
        /// Pulls back slightly before moving forward.
        InBack = "in-back",
        /// Overshoots, then settles. Use this for pops.
        OutBack = "out-back",
        /// Curves smoothly through the keys at both ends, following their tangents.
        Smooth = "smooth" since 2,
    }
}

impl Ease {
    /// The progress at `t`, from 0 to 1.
    pub fn at(self, t: f64) -> f64 {
        self.apply(t)
    }

    #[inline(always)]
    pub(crate) fn apply<T: Arithmetic>(self, t: T) -> T {
        let one = t.splat(1.0);
        let mirrored = matches!(self, Self::Out | Self::OutCubic | Self::OutQuint | Self::OutBack);
        let x = if mirrored { one - t } else { t };
        let square = x * x;
        let y = match self {
            Self::Linear => x,
            Self::In | Self::Out => square,
            // With no keys around it, both of its tangents are level.
            Self::InOut | Self::Smooth => square * (t.splat(3.0) - x - x),
            Self::InCubic | Self::OutCubic => square * x,
            Self::InQuint | Self::OutQuint => square * square * x,
            Self::InBack | Self::OutBack => square * (t.splat(2.75) * x - t.splat(1.75)),
        };
        if mirrored { one - y } else { y }
    }

    /// All the progress that it passes through.
    pub(crate) fn bounds(self) -> Range {
        // The back eases turn round at t = 14/33, where they are just under 0.105 past the end.
        match self {
            Self::InBack => Range::new(-0.105, 1.0),
            Self::OutBack => Range::new(0.0, 1.105),
            _ => Range::new(0.0, 1.0),
        }
    }
}

/// How a track gets from its start to its end: a name, or keys.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Easing {
    /// One of the named eases.
    Named(Ease),
    /// A drawn curve, where 0 is the start and 1 the end.
    Keys(Keys),
}

impl Default for Easing {
    fn default() -> Self {
        Self::Named(Ease::Linear)
    }
}

impl Easing {
    /// The progress at life fraction `t`.
    pub fn at(&self, t: f64) -> f64 {
        match self {
            Self::Named(ease) => ease.at(t),
            Self::Keys(keys) => keys.at(t),
        }
    }

    pub(crate) fn bounds(&self) -> Range {
        match self {
            Self::Named(ease) => ease.bounds(),
            Self::Keys(keys) => keys.bounds(),
        }
    }
}
