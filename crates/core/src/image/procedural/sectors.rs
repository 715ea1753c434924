//! Equal wedges round a centre, for figures with several arms.

use std::f32::consts::TAU;

use glam::Vec2;

use super::placement::direction;

/// The first wedge is centred on +y, and the rest follow clockwise.
pub(super) struct Sectors {
    /// The direction of each one's middle.
    axes: Vec<Vec2>,
}

impl Sectors {
    pub(super) fn new(count: u32) -> Self {
        let axis = |index| direction(90.0 - 360.0 * f64::from(index) / f64::from(count));
        Self { axes: (0..count).map(axis).collect() }
    }

    /// The wedge that a point is in.
    pub(super) fn index_of(&self, point: Vec2) -> usize {
        let count = self.axes.len();
        let turns = 1.0 + libm::atan2f(point.x, point.y) / TAU;
        (turns * count as f32 + 0.5) as usize % count
    }

    /// Turns a point by as much as takes this wedge to the first.
    pub(super) fn seen_from(&self, index: usize, point: Vec2) -> Vec2 {
        let axis = self.axes[index];
        Vec2::new(point.perp_dot(axis), point.dot(axis))
    }

    /// Turns a point into the first wedge.
    pub(super) fn repeat(&self, point: Vec2) -> Vec2 {
        self.seen_from(self.index_of(point), point)
    }

    /// Turns and mirrors a point into the right half of the first wedge.
    pub(super) fn fold(&self, point: Vec2) -> Vec2 {
        let point = self.repeat(point);
        point.with_x(point.x.abs())
    }
}
