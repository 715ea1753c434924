//! Colliders as geometry: how far away they are, and where a path first touches them.

use glam::{Mat3, Vec3};

use super::FieldSamples;
use super::field::FieldShape;
use crate::math::{Placing, Real, VecN, rotation, turn_between};
use crate::model::{ColliderKind, Space};
use crate::transform::{angles, point};

#[derive(Clone, Debug)]
pub(crate) enum ColliderShape {
    /// Everything behind a unit normal.
    Plane {
        point: Vec3,
        normal: Vec3,
    },
    /// Everything within `radius` of a segment; a ball if the segment has no length.
    Capsule {
        start: Vec3,
        along: Vec3,
        radius: f32,
    },
    /// Everything outside a ball.
    Hollow {
        centre: Vec3,
        radius: f32,
    },
    /// In 2D it is endless along z.
    Box {
        centre: Vec3,
        basis: Mat3,
        half: Vec3,
    },
    Field(FieldShape),
}

impl ColliderShape {
    /// Calls `visit` with a collider's shapes. A container box is a plane for each side, which makes its corners right.
    /// A field needs its samples.
    pub(super) fn for_each(
        kind: &ColliderKind,
        samples: Option<&FieldSamples>,
        space: Space,
        mut visit: impl FnMut(Self),
    ) {
        let at = |vector| point(vector, space);
        let samples = || samples.expect("a field has samples").clone();
        match kind {
            ColliderKind::Plane(plane) => {
                visit(Self::Plane {
                    point: at(plane.position),
                    normal: at(plane.normal).normalize_or(Vec3::Y),
                });
            }
            ColliderKind::Segment(line) => {
                visit(Self::Capsule {
                    start: at(line.from),
                    along: at(line.to) - at(line.from),
                    radius: line.radius as f32,
                });
            }
            ColliderKind::Circle(round) | ColliderKind::Sphere(round) => {
                let (centre, radius) = (at(round.position), round.radius as f32);
                visit(if round.container {
                    Self::Hollow { centre, radius }
                } else {
                    Self::ball(centre, radius)
                });
            }
            ColliderKind::Box(walls) => {
                let (centre, half) = (at(walls.position), at(walls.size) * 0.5);
                let basis = rotation(angles(walls.rotation, 0.0, 0.0, space));
                if !walls.container {
                    let half = if space == Space::Flat { half.with_z(f32::INFINITY) } else { half };
                    return visit(Self::Box { centre, basis, half });
                }
                for side in 0..2 * space.axes() {
                    let normal = basis.col(side / 2) * if side % 2 == 0 { 1.0 } else { -1.0 };
                    visit(Self::Plane { point: centre - normal * half[side / 2], normal });
                }
            }
            ColliderKind::HeightField(field) => {
                visit(Self::Field(FieldShape::heights(samples(), at(field.position), at(field.size))));
            }
            ColliderKind::DistanceField(field) => {
                visit(Self::Field(FieldShape::distances(samples(), at(field.position), field.width as f32)));
            }
        }
    }

    pub(super) fn ball(centre: Vec3, radius: f32) -> Self {
        Self::Capsule { start: centre, along: Vec3::ZERO, radius }
    }

    /// In the coordinates that `place` leads to.
    pub(super) fn placed(mut self, place: &Placing) -> Self {
        let Placing { frame, scale } = *place;
        let at = |point: Vec3| frame.transform_point(point) * scale;
        match &mut self {
            Self::Plane { point, normal } => (*point, *normal) = (at(*point), frame.basis * *normal),
            Self::Capsule { start, along, radius } => {
                (*start, *along, *radius) = (at(*start), frame.basis * *along * scale, *radius * scale);
            }
            Self::Hollow { centre, radius } => (*centre, *radius) = (at(*centre), *radius * scale),
            Self::Box { centre, basis, half } => {
                (*centre, *basis, *half) = (at(*centre), frame.basis * *basis, *half * scale);
            }
            Self::Field(field) => {
                (field.centre, field.basis, field.cell) =
                    (at(field.centre), frame.basis * field.basis, field.cell * scale);
            }
        }
        self
    }

    /// A point that moves with it.
    pub(super) fn centre(&self) -> Vec3 {
        match *self {
            Self::Plane { point: centre, .. } | Self::Hollow { centre, .. } | Self::Box { centre, .. } => {
                centre
            }
            Self::Capsule { start, along, .. } => start + along * 0.5,
            Self::Field(ref field) => field.centre,
        }
    }

    /// How it has turned round its centre since it was `earlier`.
    pub(super) fn turn_since(&self, earlier: &Self) -> Mat3 {
        let arc = |from: Vec3, to: Vec3| match (from.try_normalize(), to.try_normalize()) {
            (Some(from), Some(to)) if from.dot(to) > -0.99 => Mat3::from_quat(turn_between(from, to)),
            _ => Mat3::IDENTITY,
        };
        match (earlier, self) {
            (Self::Plane { normal: from, .. }, Self::Plane { normal: to, .. })
            | (Self::Capsule { along: from, .. }, Self::Capsule { along: to, .. }) => arc(*from, *to),
            (Self::Box { basis: from, .. }, Self::Box { basis: to, .. })
            | (Self::Field(FieldShape { basis: from, .. }), Self::Field(FieldShape { basis: to, .. }))
                if from != to =>
            {
                *to * from.transpose()
            }
            _ => Mat3::IDENTITY,
        }
    }

    /// The distance from its surface, negative inside, and the unit direction that leads away from it.
    #[inline]
    pub(crate) fn distance(&self, from: Vec3) -> (f32, Vec3) {
        let length_and_direction = |offset: Vec3| {
            let length = offset.length();
            (length, if length > 1e-18 { offset * length.recip() } else { Vec3::Y })
        };
        match *self {
            Self::Plane { point, normal } => ((from - point).dot(normal), normal),
            Self::Capsule { start, along, radius } => {
                let share = ((from - start).dot(along) / along.length_squared().max(1e-18)).clamp(0.0, 1.0);
                let (distance, away) = length_and_direction(from - start - along * share);
                (distance - radius, away)
            }
            Self::Hollow { centre, radius } => {
                let (distance, away) = length_and_direction(from - centre);
                (radius - distance, -away)
            }
            Self::Box { centre, basis, half } => {
                let local = basis.transpose() * (from - centre);
                let beyond = local.abs() - half;
                let (distance, away) = match beyond.max_element() {
                    0.0.. if beyond.cmpgt(Vec3::ZERO).any() => length_and_direction(beyond.max(Vec3::ZERO)),
                    depth => (depth, Vec3::AXES[beyond.max_position()]),
                };
                (distance, basis * (away * local.signum()))
            }
            Self::Field(ref field) => field.distance(from),
        }
    }

    /// No more than the distance to it.
    #[inline(always)]
    pub(crate) fn min_distance<R: Real, const D: usize>(&self, from: VecN<R, D>) -> R {
        let like = from.0[0];
        let (centre, radius) = match *self {
            Self::Plane { point, normal } => {
                return (from - VecN::splat(like, point)).dot(VecN::splat(like, normal));
            }
            Self::Hollow { centre, radius } => return -(from - VecN::splat(like, centre)).length() + radius,
            Self::Capsule { start, along, radius } => (start + along * 0.5, along.length() * 0.5 + radius),
            Self::Box { centre, half, .. } => (centre, VecN::<f32, D>::from(half).length()),
            Self::Field(ref field) => {
                let Some((point, normal)) = field.ceiling() else { return like.splat(f32::MIN) };
                return (from - VecN::splat(like, point)).dot(VecN::splat(like, normal));
            }
        };
        (from - VecN::splat(like, centre)).length() - radius
    }

    /// How far along `path` from `from`, as a share of it, the distance first falls to `clearance`.
    /// `slack` is how near counts as there.
    pub(crate) fn first_touch(&self, from: Vec3, path: Vec3, clearance: f32, slack: f32) -> Option<f32> {
        if let Self::Field(field) = self {
            return field.first_touch(from, path, clearance, slack);
        }
        if let Self::Hollow { centre, radius } = *self {
            let (offset, room) = (from - centre, (radius - clearance).max(0.0));
            let (a, b, c) = (path.length_squared(), offset.dot(path), offset.length_squared() - room * room);
            let leaves = (offset + path).length() > room + slack * 0.25 && a > 0.0;
            return leaves.then(|| (((b * b - a * c).max(0.0).sqrt() - b) / a).clamp(0.0, 1.0));
        }
        // The other shapes are convex, so stepping to each tangent plane in turn never steps through them.
        let mut share = 0.0;
        for _ in 0..16 {
            let (distance, away) = self.distance(from + path * share);
            let (gap, approach) = (distance - clearance, -away.dot(path));
            if approach <= 0.0 || approach * (1.0 - share) <= gap + slack * 0.25 {
                return None;
            }
            share += gap.max(0.0) / approach;
            if gap <= slack {
                break;
            }
        }
        Some(share)
    }
}
