//! An axis-aligned bounding box.

use glam::Vec3;

/// A box with its sides along the axes.
#[doc(alias = "aabb")]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: [f32; 3],
    /// Its highest corner.
    pub max: [f32; 3],
}

impl Bounds {
    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec3::from(self.min).min(other.min.into()).into(),
            max: Vec3::from(self.max).max(other.max.into()).into(),
        }
    }

    /// Its centre.
    pub fn center(self) -> [f32; 3] {
        Vec3::from(self.min).midpoint(self.max.into()).into()
    }

    /// Its full size.
    pub fn size(self) -> [f32; 3] {
        (Vec3::from(self.max) - Vec3::from(self.min)).into()
    }

    pub(crate) fn around(center: Vec3, reach: Vec3) -> Self {
        Self { min: (center - reach).into(), max: (center + reach).into() }
    }
}
