//! A rigid transform with one scale for all axes.

use std::ops::Mul;

use glam::Vec3;

use super::isometry::{Isometry, is_zero};

/// Scales, and then turns and moves by `frame`. `a * b` does `b` first.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Similarity {
    pub(crate) frame: Isometry,
    pub(crate) scale: f32,
}

impl Similarity {
    pub(crate) const IDENTITY: Self = Self::scaling(1.0);

    pub(crate) const fn scaling(scale: f32) -> Self {
        Self { frame: Isometry::IDENTITY, scale }
    }

    #[inline(always)]
    pub(crate) fn is_identity(&self) -> bool {
        is_zero(self.frame.origin) && !self.frame.is_turned() && self.scale == 1.0
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        self.frame.transform_point(point * self.scale)
    }

    pub(crate) fn inverse_point(&self, point: Vec3) -> Vec3 {
        self.frame.inverse_transform_point(point) / self.scale
    }

    pub(crate) fn vector(&self, vector: Vec3) -> Vec3 {
        self.frame.basis * vector * self.scale
    }

    pub(crate) fn inverse_vector(&self, vector: Vec3) -> Vec3 {
        self.frame.basis.transpose() * vector / self.scale
    }

    /// With its origin at a point of its own coordinates.
    pub(crate) fn moved_to(self, point: Vec3) -> Self {
        Self { frame: Isometry { origin: self.point(point), ..self.frame }, ..self }
    }

    /// The same place, turn and size, in the local coordinates of `outer`.
    pub(crate) fn relative_to(self, outer: &Self) -> Self {
        let origin = outer.inverse_point(self.frame.origin);
        let frame = if outer.frame.is_turned() {
            Isometry::from_basis(origin, outer.frame.basis.transpose() * self.frame.basis)
        } else {
            Isometry { origin, ..self.frame }
        };
        Self { frame, scale: self.scale / outer.scale }
    }

    /// Kept within sizes whose squares are finite, however many keys and groups have multiplied it.
    pub(crate) fn bounded(self) -> Self {
        let origin = self.frame.origin.clamp(Vec3::splat(-1e12), Vec3::splat(1e12));
        Self { frame: Isometry { origin, ..self.frame }, scale: self.scale.clamp(1e-4, 1e4) }
    }
}

/// Turns and moves by `frame`, and then scales about the origin. The frame may also mirror.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placing {
    pub(crate) frame: Isometry,
    pub(crate) scale: f32,
}

impl From<Similarity> for Placing {
    fn from(Similarity { frame, scale }: Similarity) -> Self {
        Self { frame: Isometry { origin: frame.origin / scale, ..frame }, scale }
    }
}

impl From<Isometry> for Similarity {
    fn from(frame: Isometry) -> Self {
        Self { frame, scale: 1.0 }
    }
}

impl Mul for Similarity {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let origin = self.point(inner.frame.origin);
        let frame = match (self.frame.is_turned(), inner.frame.is_turned()) {
            (true, true) => Isometry::from_basis(origin, self.frame.basis * inner.frame.basis),
            (true, false) => Isometry { origin, ..self.frame },
            (false, _) => Isometry { origin, ..inner.frame },
        };
        Self { frame, scale: self.scale * inner.scale }
    }
}
