//! One tick's fields and colliders, flattened.

use glam::Vec3;

use super::layout::{self, ENDLESS, matrix};
use crate::plan::{ColliderPlan, ColliderShape, ForceField};
use crate::sim::KillBox;

pub(super) fn field(field: ForceField, over_life: layout::Curve) -> layout::Field {
    let of = |kind, vector: Vec3, strength| layout::Field {
        over_life,
        vector: vector.into(),
        kind,
        strength,
        ..Default::default()
    };
    match field {
        ForceField::Vortex { centre, axis, speed, scale, hold } => {
            layout::Field { axis: axis.into(), scale, hold, ..of(layout::FIELD_VORTEX, centre, speed) }
        }
        ForceField::Attractor { centre, strength, radius, falloff, kill_radius: _ } => layout::Field {
            scale: radius.map_or(0.0, |radius| radius.max(1e-9).recip()),
            falloff: falloff as u32,
            ..of(layout::FIELD_ATTRACTOR, centre, strength)
        },
        ForceField::Wind { velocity, grip } => of(layout::FIELD_WIND, velocity, grip),
        ForceField::Turbulence { strength, frequency, octaves, phase, seed } => layout::Field {
            phase: phase.into(),
            scale: frequency,
            octaves,
            seed,
            ..of(layout::FIELD_TURBULENCE, Vec3::ZERO, strength)
        },
    }
}

pub(super) fn collider(collider: &ColliderPlan) -> layout::Collider {
    let ColliderPlan { ref shape, bounce, friction, life_loss, kills, .. } = *collider;
    let of = |shape, point: Vec3, vector: Vec3, radius| layout::Collider {
        basis: Default::default(),
        point: point.into(),
        shape,
        vector: finite(vector),
        radius,
        bounce,
        friction,
        life_loss,
        kills: kills.into(),
    };
    match *shape {
        ColliderShape::Field(_) => unreachable!("what meets a field stays on the CPU"),
        ColliderShape::Plane { point, normal } => of(layout::COLLIDER_PLANE, point, normal, 0.0),
        ColliderShape::Capsule { start, along, radius } => of(layout::COLLIDER_CAPSULE, start, along, radius),
        ColliderShape::Hollow { centre, radius } => of(layout::COLLIDER_HOLLOW, centre, Vec3::ZERO, radius),
        ColliderShape::Box { centre, basis, half } => {
            layout::Collider { basis: matrix(basis), ..of(layout::COLLIDER_BOX, centre, half, 0.0) }
        }
    }
}

pub(super) fn kill_box(KillBox { frame, half_size }: &KillBox) -> layout::KillBox {
    layout::KillBox { frame: frame.into(), half_size: finite(*half_size), is_present: 1 }
}

fn finite(half: Vec3) -> [f32; 3] {
    half.min(Vec3::splat(ENDLESS)).into()
}
