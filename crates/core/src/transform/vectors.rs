//! The model's vectors and angles in the simulation's numbers.

use glam::Vec3;

use crate::model::{Space, Vector};

/// A vector of the model, without its z in 2D.
pub(crate) fn point(vector: Vector, space: Space) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, if space == Space::Flat { 0.0 } else { vector.z as f32 })
}

/// A unit axis of the model; in 2D, z.
pub(crate) fn axis(vector: Vector, space: Space) -> Vec3 {
    if space == Space::Flat { Vec3::Z } else { point(vector, space).normalize_or(Vec3::Y) }
}

/// The angles for [`crate::math::rotation`], of which 2D has only the first.
#[inline]
pub(crate) fn angles(rotation: f64, tilt: f64, yaw: f64, space: Space) -> Vec3 {
    /// Apart, or the compiler makes this slow library call for every angle.
    #[cold]
    #[inline(never)]
    fn wrapped(angle: f64) -> f64 {
        angle % 360.0
    }
    let within_turn = |angle: f64| if angle.abs() < 360.0 { angle } else { wrapped(angle) } as f32;
    let all = Vec3::new(within_turn(rotation), within_turn(tilt), within_turn(yaw));
    if space == Space::Flat { all * Vec3::X } else { all }
}
