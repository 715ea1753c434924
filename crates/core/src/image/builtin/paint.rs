//! What the built-in textures are drawn with. Distances are negative inside a shape.

use glam::Vec2;

use crate::model::Builtin;

/// The width of a pixel in a texture of one cell.
pub(super) const PIXEL: f32 = 2.0 / Builtin::SIDE as f32;

/// A grey and its opacity, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub(super) shade: f32,
    pub(super) alpha: f32,
}

impl Paint {
    pub(super) fn white(alpha: f32) -> Self {
        Self { shade: 1.0, alpha }
    }

    pub(super) fn to_pixel(self) -> [u8; 4] {
        let [shade, alpha] = [self.shade, self.alpha].map(|value| (value * 255.0).round() as u8);
        [shade, shade, shade, alpha]
    }
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
#[inline]
pub(in crate::image) fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at 0, and falling away over about `width` to either side.
pub(super) fn bell(x: f32, width: f32) -> f32 {
    libm::expf(-(x / width).powi(2))
}

/// How much of a pixel a shape covers.
pub(super) fn fill(distance: f32, pixel: f32) -> f32 {
    smoothstep(pixel, -pixel, distance)
}

/// A distance for the line from `a` to `b`, whose half thickness runs from `radii[0]` to `radii[1]`.
pub(super) fn stroke(point: Vec2, a: Vec2, b: Vec2, radii: [f32; 2]) -> f32 {
    let along = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
    point.distance(a.lerp(b, along)) - radii[0] - (radii[1] - radii[0]) * along
}

/// The distance to a closed outline.
pub(super) fn polygon(point: Vec2, corners: &[Vec2]) -> f32 {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    let distance = sides().map(|(a, b)| stroke(point, *a, *b, [0.0; 2])).fold(f32::INFINITY, f32::min);
    if sides().filter(crosses).count() % 2 == 1 { -distance } else { distance }
}

/// Mirrors a point into the half sector just above +x, for a figure with this many equal arms.
pub(super) fn fold(point: Vec2, arms: f32) -> Vec2 {
    let sector = std::f32::consts::TAU / arms;
    let angle = ((point.to_angle() + sector / 2.0).rem_euclid(sector) - sector / 2.0).abs();
    Vec2::from_angle(angle) * point.length()
}
