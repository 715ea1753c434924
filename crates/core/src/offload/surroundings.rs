//! One tick's fields and obstacles, flattened.

use glam::Vec3;

use super::layout::{self, ENDLESS, matrix};
use crate::plan::{Field, Obstacle, Solid};
use crate::sim::Frame;

pub(super) fn field(field: Field, over_life: layout::Curve) -> layout::Field {
    let of = |kind, vector: Vec3, strength| layout::Field {
        over_life,
        vector: vector.into(),
        kind,
        strength,
        ..Default::default()
    };
    match field {
        Field::Vortex { centre, axis, speed, scale, hold } => {
            layout::Field { axis: axis.into(), scale, hold, ..of(layout::FIELD_VORTEX, centre, speed) }
        }
        Field::Attractor { centre, strength, radius, falloff, kill_radius: _ } => layout::Field {
            scale: radius.map_or(0.0, |radius| radius.max(1e-9).recip()),
            falloff: falloff as u32,
            ..of(layout::FIELD_ATTRACTOR, centre, strength)
        },
        Field::Wind { velocity, grip } => of(layout::FIELD_WIND, velocity, grip),
        Field::Turbulence { strength, frequency, octaves, phase, seed } => layout::Field {
            phase: phase.into(),
            scale: frequency,
            octaves,
            seed,
            ..of(layout::FIELD_TURBULENCE, Vec3::ZERO, strength)
        },
    }
}

pub(super) fn obstacle(obstacle: &Obstacle) -> layout::Obstacle {
    let Obstacle { solid, bounce, friction, life_loss, kills, .. } = *obstacle;
    let of = |solid, point: Vec3, vector: Vec3, radius| layout::Obstacle {
        basis: Default::default(),
        point: point.into(),
        solid,
        vector: finite(vector),
        radius,
        bounce,
        friction,
        life_loss,
        kills: kills.into(),
    };
    match solid {
        Solid::Plane { point, normal } => of(layout::SOLID_PLANE, point, normal, 0.0),
        Solid::Capsule { start, along, radius } => of(layout::SOLID_CAPSULE, start, along, radius),
        Solid::Hollow { centre, radius } => of(layout::SOLID_HOLLOW, centre, Vec3::ZERO, radius),
        Solid::Box { centre, basis, half } => {
            layout::Obstacle { basis: matrix(basis), ..of(layout::SOLID_BOX, centre, half, 0.0) }
        }
    }
}

pub(super) fn room((frame, half): &(Frame, Vec3)) -> layout::Room {
    layout::Room { frame: frame.into(), reach: finite(*half), is_present: 1 }
}

fn finite(half: Vec3) -> [f32; 3] {
    half.min(Vec3::splat(ENDLESS)).into()
}
