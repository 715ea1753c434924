//! Equal wedges round a centre, for figures with several arms.

use std::cell::Cell;
use std::f32::consts::TAU;

use glam::Vec2;

use super::placement::direction;
use super::raster::length;

/// The first wedge is centred on +y, and the rest follow clockwise.
pub(super) struct Sectors {
    /// The direction of each one's middle.
    axes: Vec<Vec2>,
    /// The cosine of the angle from a wedge's middle to its side.
    spread: f32,
    /// The wedge of the last point, which is mostly that of the next too.
    last: Cell<usize>,
}

impl Sectors {
    pub(super) fn new(count: u32) -> Self {
        let axis = |index| direction(90.0 - 360.0 * f64::from(index) / f64::from(count));
        let spread = direction(180.0 / f64::from(count)).x;
        Self { axes: (0..count).map(axis).collect(), spread, last: Cell::new(0) }
    }

    /// The wedge that a point is in.
    #[inline]
    pub(super) fn index_of(&self, point: Vec2) -> usize {
        if point.dot(self.axes[self.last.get()]) < self.spread * length(point) {
            let (count, turns) = (self.axes.len(), 1.0 + libm::atan2f(point.x, point.y) / TAU);
            self.last.set((turns * count as f32 + 0.5) as usize % count);
        }
        self.last.get()
    }

    /// Turns a point by as much as takes this wedge to the first.
    #[inline]
    pub(super) fn seen_from(&self, index: usize, point: Vec2) -> Vec2 {
        let axis = self.axes[index];
        Vec2::new(point.perp_dot(axis), point.dot(axis))
    }

    /// Turns a point into the first wedge.
    #[inline]
    pub(super) fn repeat(&self, point: Vec2) -> Vec2 {
        self.seen_from(self.index_of(point), point)
    }

    /// Turns and mirrors a point into the right half of the first wedge.
    #[inline]
    pub(super) fn fold(&self, point: Vec2) -> Vec2 {
        let point = self.repeat(point);
        point.with_x(point.x.abs())
    }
}
