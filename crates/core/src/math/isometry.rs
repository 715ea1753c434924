//! A rotation followed by a translation.

use glam::{Mat3, Vec3};

use super::rotation;

/// A rigid transform, from local coordinates to those around them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Isometry {
    pub(crate) origin: Vec3,
    /// Rotation, tilt and yaw, in degrees.
    pub(crate) angles: Vec3,
    /// The same rotation as a matrix.
    pub(crate) basis: Mat3,
}

impl Isometry {
    pub(crate) const IDENTITY: Self = Self { origin: Vec3::ZERO, angles: Vec3::ZERO, basis: Mat3::IDENTITY };

    pub(crate) fn new(origin: Vec3, angles: Vec3) -> Self {
        Self { origin, angles, basis: if angles == Vec3::ZERO { Mat3::IDENTITY } else { rotation(angles) } }
    }

    #[inline]
    pub(crate) fn transform_point(&self, point: Vec3) -> Vec3 {
        self.origin + self.basis * point
    }

    pub(crate) fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        self.basis.transpose() * (point - self.origin)
    }

    /// The transform that undoes this one. Its angles are not worked out.
    pub(crate) fn inverse(&self) -> Self {
        Self {
            origin: self.inverse_transform_point(Vec3::ZERO),
            angles: Vec3::ZERO,
            basis: self.basis.transpose(),
        }
    }
}
