//! The colliders that a collision group meets, and which balls meet which.

use std::ops::Range;

use super::ball::{Ball, TOUCHED};
use crate::model::Space;
use crate::plan::ColliderPlan;

/// What the balls of one emitter share.
pub(super) struct EmitterBalls {
    pub(super) emitter: usize,
    /// The [`Ball::source`]s of its rows.
    pub(super) sources: Range<usize>,
    /// A range of [`Colliders::all`].
    pub(super) colliders: Range<usize>,
}

/// Each emitter has its own range of them.
#[derive(Default)]
pub(super) struct Colliders {
    pub(super) emitters: Vec<EmitterBalls>,
    pub(super) all: Vec<ColliderPlan>,
    pub(super) space: Space,
}

impl Colliders {
    /// A ball's emitter, and its row in that emitter's pool.
    pub(super) fn origin(&self, ball: &Ball) -> (&EmitterBalls, usize) {
        let source = (ball.source & !TOUCHED) as usize;
        let own = &self.emitters[self.emitters.partition_point(|own| own.sources.end <= source)];
        (own, source - own.sources.start)
    }

    pub(super) fn rows(&self) -> usize {
        self.emitters.last().map_or(0, |own| own.sources.end)
    }
}

/// A ball that struck a collider.
pub(super) struct Hit {
    pub(super) ball: Ball,
    /// An index into [`Colliders::all`].
    pub(super) collider: usize,
}
