//! Where an effect stands in the world.

use glam::{DVec3, Vec3};

use crate::growth::Growth;
use crate::math::{Isometry, Similarity};
use crate::model::Space;
use crate::transform::angles;

/// Where an effect stands in the world.
///
/// Build it with `..Default::default()`: later releases add fields.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(alias = "transform")]
pub struct Pose {
    /// Where its origin is. In 2D, z is ignored.
    pub position: [f64; 3],
    /// Degrees anticlockwise round z.
    pub rotation: f64,
    /// In 3D, degrees round x, after the rotation.
    pub tilt: f64,
    /// In 3D, degrees round y, after the tilt.
    pub yaw: f64,
    /// Multiplies every length of the effect.
    pub scale: f64,
    #[doc(hidden)]
    pub growth: Growth,
}

impl Default for Pose {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl Pose {
    /// At a position, unturned and at its own size.
    pub const fn at(position: [f64; 3]) -> Self {
        Self { position, rotation: 0.0, tilt: 0.0, yaw: 0.0, scale: 1.0, growth: Growth::ROOM }
    }

    pub(crate) fn angles(&self) -> DVec3 {
        DVec3::new(self.rotation, self.tilt, self.yaw)
    }

    /// Within what the simulation can take; `None` if a number is not finite.
    pub(crate) fn sanitized(self, space: Space) -> Option<Self> {
        let is_finite =
            DVec3::from(self.position).is_finite() && self.angles().is_finite() && self.scale.is_finite();
        is_finite.then(|| Self {
            position: clamp_position(self.position, space).into(),
            scale: self.scale.clamp(1e-4, 1e4),
            ..self
        })
    }
}

pub(crate) fn clamp_position(vector: [f64; 3], space: Space) -> DVec3 {
    let vector = DVec3::from(vector).clamp(DVec3::splat(-1e9), DVec3::splat(1e9));
    if space == Space::Flat { vector.with_z(0.0) } else { vector }
}

impl Similarity {
    /// For something that stands at a pose; `None` if a number is not finite.
    pub(crate) fn of(pose: Pose, space: Space) -> Option<Self> {
        let pose = pose.sanitized(space)?;
        let angles = angles(pose.rotation, pose.tilt, pose.yaw, space);
        Some(Self {
            frame: Isometry::new(DVec3::from(pose.position).as_vec3(), angles),
            scale: pose.scale as f32,
        })
    }
}

/// Whether an effect plays as its mirror image.
///
/// A mirrored effect is simulated as it was made, in a world whose x is negated. All that goes in or comes out
/// passes through here.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Mirror(pub(crate) bool);

impl Mirror {
    pub(crate) fn vector(self, vector: Vec3) -> Vec3 {
        if self.0 { vector.with_x(0.0 - vector.x) } else { vector }
    }

    pub(crate) fn array(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [if self.0 { 0.0 - x } else { x }, y, z]
    }

    pub(crate) fn pose(self, pose: Pose) -> Pose {
        let [rotation, yaw] = [pose.rotation, pose.yaw].map(|angle| if self.0 { 0.0 - angle } else { angle });
        Pose { position: self.array(pose.position), rotation, yaw, ..pose }
    }
}
