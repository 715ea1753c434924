//! What glam's own quaternions and dot products round differently on ARM, which adds four lanes in another order.

use glam::{Quat, Vec3, Vec4};

/// [`Vec4::dot`], in x86's order.
#[inline]
pub(crate) fn dot4(a: Vec4, b: Vec4) -> f32 {
    let [x, y, z, w] = (a * b).to_array();
    (x + z) + (y + w)
}

/// [`Quat::normalize`].
pub(crate) fn normalized(turn: Quat) -> Quat {
    turn / dot4(turn.into(), turn.into()).sqrt()
}

/// The least turn from one unit vector to another, however small that is. They must not be opposite.
pub(crate) fn turn_between(from: Vec3, to: Vec3) -> Quat {
    normalized(Quat::from_vec4(from.cross(to).extend(1.0 + from.dot(to))))
}

/// The least turn from +x to a unit vector.
pub(crate) fn turn_from_x(to: Vec3) -> Quat {
    const NEARLY_ONE: f32 = 1.0 - 2.0 * f32::EPSILON;
    match to.x {
        x if x > NEARLY_ONE => Quat::IDENTITY,
        x if x < -NEARLY_ONE => Quat::from_axis_angle(Vec3::X.any_orthonormal_vector(), std::f32::consts::PI),
        _ => turn_between(Vec3::X, to),
    }
}
