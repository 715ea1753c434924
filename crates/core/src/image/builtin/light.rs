//! Glows and streaks.

use glam::Vec2;
use libm::{expf, powf};

use super::paint::{PIXEL, Paint, bell, fill, smoothstep};
use crate::image::noise::Noise;

pub(super) fn soft(point: Vec2) -> Paint {
    let square = point.length_squared();
    Paint::white((1.0 - square).max(0.0).powi(2) / (1.0 + 2.0 * square))
}

pub(super) fn ring(point: Vec2) -> Paint {
    let outside = point.length() - 0.92;
    let inner_glow =
        0.45 * expf(-outside.abs() / 0.13) * smoothstep(0.07, 0.0, outside) * smoothstep(-0.7, -0.3, outside);
    Paint::white(1.0 - (1.0 - bell(outside, 0.028)) * (1.0 - inner_glow))
}

pub(super) fn spark(point: Vec2) -> Paint {
    const HEAD: f32 = 0.45;
    let ahead = ((point.x - HEAD) / (1.0 - HEAD)).max(0.0);
    let along = ((point.x + 1.0) / (HEAD + 1.0)).min(1.0);
    let width = 0.35 + 0.55 * along;
    let body = (1.0 - (point.y / width).powi(2) - ahead * ahead).max(0.0);
    Paint::white(1.2 * body * body * powf(along, 0.8))
}

pub(super) fn flare(point: Vec2) -> Paint {
    let rays = |point: Vec2, length: f32, width: f32| {
        let (along, across) = (point.abs().max_element(), point.abs().min_element());
        let left = (1.0 - along / length).max(0.0);
        bell(across, 0.01 + width * left.powi(3)) * powf(left, 0.8)
    };
    let diagonal = Vec2::from_angle(std::f32::consts::FRAC_PI_4).rotate(point);
    let radius = point.length();
    let halo = 0.5 * expf(-radius / 0.22) * smoothstep(0.95, 0.3, radius);
    Paint::white(rays(point, 0.99, 0.1) + 0.55 * rays(diagonal, 0.48, 0.06) + bell(radius, 0.14) + halo)
}

/// It bulges toward +x, and its head is at the bottom: it looks right turning clockwise.
pub(super) fn slash(point: Vec2) -> Paint {
    const REACH: f32 = 1.95;
    let (angle, inside) = (point.to_angle(), 0.96 - point.length());
    let along = ((REACH - angle) / (2.0 * REACH)).clamp(0.0, 1.0);
    let thickness = 1.3 * powf(along, 1.5) * powf(1.0 - along, 0.6) + 1e-4;
    let depth = (inside / thickness).clamp(0.0, 1.0);
    let streaks = Noise::new(5).layered(Vec2::new(inside * 22.0, angle * 0.7), 2);
    let body = (1.0 - depth).powi(2) * 1.5 + (1.0 - depth) * depth * (0.3 + 1.6 * streaks);
    Paint::white(
        body.min(1.0)
            * fill(-inside, 1.5 * PIXEL)
            * smoothstep(0.0, 0.45, along)
            * smoothstep(0.0, 0.02, thickness),
    )
}

pub(super) fn beam(point: Vec2) -> Paint {
    Paint::white((1.0 - point.y * point.y).powi(2))
}
