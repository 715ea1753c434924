//! Colliders as geometry: how far away they are, and where a path first touches them.

use glam::{Mat3, Vec3};

use crate::math::{Isometry, Real, VecN, rotation};
use crate::model::{Collider, ColliderKind, Space};
use crate::transform::{angles, point};

#[derive(Clone, Copy, Debug)]
pub(crate) enum ColliderShape {
    /// Everything behind a unit normal.
    Plane { point: Vec3, normal: Vec3 },
    /// Everything within `radius` of a segment; a ball if the segment has no length.
    Capsule { start: Vec3, along: Vec3, radius: f32 },
    /// Everything outside a ball.
    Hollow { centre: Vec3, radius: f32 },
    /// In 2D it is endless along z.
    Box { centre: Vec3, basis: Mat3, half: Vec3 },
}

/// A shape, and what it does to particles that touch it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ColliderPlan {
    pub(crate) shape: ColliderShape,
    pub(crate) bounce: f32,
    pub(crate) friction: f32,
    pub(crate) life_loss: f32,
    pub(crate) kills: bool,
    /// False for an attractor's kill radius, which is no collider.
    pub(crate) counts_as_hit: bool,
}

impl ColliderPlan {
    /// A collider's shapes. A container box is a plane for each side, which makes its corners right.
    pub(crate) fn all_of(collider: &Collider, space: Space) -> impl Iterator<Item = Self> + use<> {
        let at = |vector| point(vector, space);
        let mut shapes = [None; 6];
        match &collider.kind {
            ColliderKind::Plane(plane) => {
                shapes[0] = Some(ColliderShape::Plane {
                    point: at(plane.position),
                    normal: at(plane.normal).normalize_or(Vec3::Y),
                });
            }
            ColliderKind::Segment(line) => {
                shapes[0] = Some(ColliderShape::Capsule {
                    start: at(line.from),
                    along: at(line.to) - at(line.from),
                    radius: line.radius as f32,
                });
            }
            ColliderKind::Circle(round) | ColliderKind::Sphere(round) => {
                let (centre, radius) = (at(round.position), round.radius as f32);
                shapes[0] = Some(if round.container {
                    ColliderShape::Hollow { centre, radius }
                } else {
                    ColliderShape::ball(centre, radius)
                });
            }
            ColliderKind::Box(walls) => {
                let (centre, half) = (at(walls.position), at(walls.size) * 0.5);
                let basis = rotation(angles(walls.rotation, 0.0, 0.0, space));
                if walls.container {
                    for (side, shape) in
                        shapes.iter_mut().enumerate().take(if space == Space::Flat { 4 } else { 6 })
                    {
                        let normal = basis.col(side / 2) * if side % 2 == 0 { 1.0 } else { -1.0 };
                        *shape =
                            Some(ColliderShape::Plane { point: centre - normal * half[side / 2], normal });
                    }
                } else {
                    let half = if space == Space::Flat { half.with_z(f32::INFINITY) } else { half };
                    shapes[0] = Some(ColliderShape::Box { centre, basis, half });
                }
            }
        }
        let [bounce, friction, life_loss] =
            [collider.bounce, collider.friction, collider.life_loss].map(|x| x as f32);
        let kills = collider.die;
        shapes.into_iter().flatten().map(move |shape| Self {
            shape,
            bounce,
            friction,
            life_loss,
            kills,
            counts_as_hit: true,
        })
    }

    pub(crate) fn kill_radius(centre: Vec3, radius: f32) -> Self {
        Self {
            shape: ColliderShape::ball(centre, radius),
            bounce: 0.0,
            friction: 0.0,
            life_loss: 0.0,
            kills: true,
            counts_as_hit: false,
        }
    }

    /// With every length multiplied by `factor`.
    pub(crate) fn scaled(self, factor: f32) -> Self {
        let shape = match self.shape {
            ColliderShape::Plane { point, normal } => ColliderShape::Plane { point: point * factor, normal },
            ColliderShape::Capsule { start, along, radius } => ColliderShape::Capsule {
                start: start * factor,
                along: along * factor,
                radius: radius * factor,
            },
            ColliderShape::Hollow { centre, radius } => {
                ColliderShape::Hollow { centre: centre * factor, radius: radius * factor }
            }
            ColliderShape::Box { centre, basis, half } => {
                ColliderShape::Box { centre: centre * factor, basis, half: half * factor }
            }
        };
        Self { shape, ..self }
    }

    /// As it stands when its effect is at `frame`.
    pub(crate) fn placed(mut self, frame: &Isometry) -> Self {
        match &mut self.shape {
            ColliderShape::Plane { point: at, normal: direction }
            | ColliderShape::Capsule { start: at, along: direction, .. } => {
                (*at, *direction) = (frame.transform_point(*at), frame.basis * *direction);
            }
            ColliderShape::Hollow { centre, .. } => *centre = frame.transform_point(*centre),
            ColliderShape::Box { centre, basis, .. } => {
                (*centre, *basis) = (frame.transform_point(*centre), frame.basis * *basis);
            }
        }
        self
    }
}

impl ColliderShape {
    fn ball(centre: Vec3, radius: f32) -> Self {
        Self::Capsule { start: centre, along: Vec3::ZERO, radius }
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
        };
        (from - VecN::splat(like, centre)).length() - radius
    }

    /// How far along `path` from `from`, as a share of it, the distance first falls to `clearance`.
    /// `slack` is how near counts as there.
    pub(crate) fn first_touch(&self, from: Vec3, path: Vec3, clearance: f32, slack: f32) -> Option<f32> {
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
