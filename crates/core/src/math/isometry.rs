//! A rotation followed by a translation.

use glam::{Mat3, Vec3};

use super::{atan2_degrees, rotation};

/// A rigid transform, from local coordinates to those around them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Isometry {
    pub(crate) origin: Vec3,
    /// Rotation, tilt and yaw, in degrees.
    pub(crate) angles: Vec3,
    /// The same rotation as a matrix.
    pub(crate) basis: Mat3,
}

/// `vector == Vec3::ZERO`, with one branch in place of six.
#[inline(always)]
pub(super) fn is_zero(vector: Vec3) -> bool {
    (vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits()) << 1 == 0
}

impl Isometry {
    pub(crate) const IDENTITY: Self = Self { origin: Vec3::ZERO, angles: Vec3::ZERO, basis: Mat3::IDENTITY };

    #[inline]
    pub(crate) fn new(origin: Vec3, angles: Vec3) -> Self {
        Self { origin, angles, basis: if is_zero(angles) { Mat3::IDENTITY } else { rotation(angles) } }
    }

    /// For a rotation that is known only as a matrix.
    pub(crate) fn from_basis(origin: Vec3, basis: Mat3) -> Self {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = basis;
        let level = (z.x * z.x + z.z * z.z).sqrt();
        let tilt = atan2_degrees(-z.y, level);
        let angles = if level > 1e-4 {
            Vec3::new(atan2_degrees(x.y, y.y), tilt, atan2_degrees(z.x, z.z))
        } else {
            // Lying flat, rotation and yaw turn round the same axis.
            Vec3::new(atan2_degrees(-y.x, x.x), tilt, 0.0)
        };
        Self { origin, angles, basis }
    }

    /// With its +x along a direction. In the plane it only rotates; with depth it also stays upright.
    pub(crate) fn facing(origin: Vec3, direction: Vec3, is_flat: bool) -> Self {
        let Vec3 { x, y, z } = direction;
        let angles = if is_flat {
            Vec3::X * atan2_degrees(y, x)
        } else {
            Vec3::new(atan2_degrees(y, (x * x + z * z).sqrt()), 0.0, atan2_degrees(-z, x))
        };
        Self::new(origin, angles)
    }

    /// With its +y along a direction.
    pub(crate) fn standing_on(origin: Vec3, normal: Vec3) -> Self {
        let Vec3 { x, y, z } = normal;
        let angles = if z == 0.0 {
            Vec3::X * atan2_degrees(-x, y)
        } else {
            Vec3::new(atan2_degrees(-x, (y * y + z * z).sqrt()), atan2_degrees(z, y), 0.0)
        };
        Self::new(origin, angles)
    }

    #[inline]
    pub(crate) fn is_turned(&self) -> bool {
        !is_zero(self.angles)
    }

    /// A share of the way to another. It mixes axes and not angles, which swing wildly near a tilt of 90°.
    pub(crate) fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |from: Vec3, to: Vec3| from + (to - from) * share;
        let unturned = Self { origin: mix(self.origin, other.origin), ..*other };
        if self.basis == other.basis {
            return unturned;
        }
        let (from, to) = (&self.basis, &other.basis);
        let basis = mix(from.x_axis, to.x_axis).try_normalize().and_then(|x| {
            let z = x.cross(mix(from.y_axis, to.y_axis)).try_normalize()?;
            Some(Mat3::from_cols(x, z.cross(x), z))
        });
        basis.map_or(unturned, |basis| Self::from_basis(unturned.origin, basis))
    }

    /// As it is seen in a world whose x is negated, with its own x negated too.
    pub(crate) fn mirrored(&self) -> Self {
        Self::new(self.origin.with_x(-self.origin.x), self.angles * Vec3::new(-1.0, 1.0, -1.0))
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
