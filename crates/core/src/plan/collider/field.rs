//! Height and distance fields as geometry.

use glam::{Mat3, Vec3};

use super::FieldSamples;

/// A path is tried at no more points than this. Only one that is hundreds of cells long can miss a thin wall.
const MAX_STEPS: f32 = 512.0;
/// A path that sinks by less than this share of its length is sliding, not striking. Normals are smoothed, so a path
/// along one does not quite follow the surface. The next tick puts the particle out again.
const SLIDING: f32 = 0.05;

#[derive(Clone, Debug)]
pub(crate) struct FieldShape {
    samples: FieldSamples,
    is_heights: bool,
    pub(super) centre: Vec3,
    pub(super) basis: Mat3,
    /// The distance between samples along each axis. For heights, y is the height of a sample of 1.
    pub(super) cell: Vec3,
}

impl FieldShape {
    pub(super) fn heights(samples: FieldSamples, centre: Vec3, size: Vec3) -> Self {
        let cell = (size / Vec3::new(samples.spans[0], 1.0, samples.spans[1])).max(Vec3::splat(1e-6));
        Self { samples, is_heights: true, centre, basis: Mat3::IDENTITY, cell }
    }

    pub(super) fn distances(samples: FieldSamples, centre: Vec3, width: f32) -> Self {
        let cell = Vec3::splat(width / samples.spans[0]);
        Self { samples, is_heights: false, centre, basis: Mat3::IDENTITY, cell }
    }

    /// A point on a plane that all of it is behind, and that plane's normal, if it has one.
    pub(super) fn ceiling(&self) -> Option<(Vec3, Vec3)> {
        let up = self.basis.y_axis;
        self.is_heights.then(|| (self.centre + up * self.cell.y * self.samples.greatest, up))
    }

    /// About the distance from its surface, negative inside, and the unit direction that leads away from it.
    pub(super) fn distance(&self, from: Vec3) -> (f32, Vec3) {
        let local = self.local(from);
        let slope = |axis: usize| {
            let step = Vec3::AXES[axis] * self.cell * self.samples.slope_reach;
            (self.gap(local + step) - self.gap(local - step)) / (2.0 * step[axis])
        };
        let is_deep = self.samples.counts[if self.is_heights { 1 } else { 2 }] > 1;
        let slopes = Vec3::new(
            slope(0),
            if self.is_heights { 1.0 } else { slope(1) },
            if is_deep { slope(2) } else { 0.0 },
        );
        let away = slopes.normalize_or(Vec3::Y);
        (self.gap(local) * if self.is_heights { away.y } else { 1.0 }, self.basis * away)
    }

    /// How far along `path` from `from`, as a share of it, it first strikes the surface at `clearance`.
    pub(super) fn first_touch(&self, from: Vec3, path: Vec3, clearance: f32, slack: f32) -> Option<f32> {
        let length = path.length();
        let strikes = |share: f32| {
            let (distance, away) = self.distance(from + path * share);
            distance < clearance - slack * 0.25 && away.dot(path) < -SLIDING * length
        };
        let narrowest = if self.is_heights && self.samples.counts[1] > 1 {
            self.cell.x.min(self.cell.z)
        } else {
            self.cell.x
        };
        let least_step = (0.5 * narrowest / length).max(MAX_STEPS.recip());
        let (mut clear, mut share) = (0.0_f32, 0.0_f32);
        while !strikes(share) {
            if share >= 1.0 {
                return None;
            }
            // A distance is free to cross at once. A height says nothing of what is beside it.
            let free =
                if self.is_heights { 0.0 } else { self.gap(self.local(from + path * share)) - clearance };
            (clear, share) = (share, (share + least_step.max(free / length)).min(1.0));
        }
        for _ in 0..16 {
            let middle = clear.midpoint(share);
            (clear, share) = if strikes(middle) { (clear, middle) } else { (middle, share) };
        }
        Some(clear)
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.basis.transpose() * (point - self.centre)
    }

    /// How far a point in its own coordinates is above the ground, or from the solid.
    fn gap(&self, local: Vec3) -> f32 {
        let cells = local / self.cell;
        if self.is_heights {
            return local.y - self.samples.at(Vec3::new(cells.x, cells.z, 0.0)).0 * self.cell.y;
        }
        let (distance, beyond) = self.samples.at(cells.with_y(-cells.y));
        self.cell.x
            * if distance > 0.0 { (distance * distance + beyond * beyond).sqrt() } else { distance + beyond }
    }
}
