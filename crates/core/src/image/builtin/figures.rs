//! Things with outlines.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};
use libm::{cosf, powf, sinf};

use super::paint::{PIXEL, Paint, bell, fill, fold, polygon, smoothstep, stroke};

/// The width of a pixel in a texture of sixteen cells.
const SMALL_PIXEL: f32 = 4.0 * PIXEL;

pub(super) fn circle(point: Vec2) -> Paint {
    Paint::white(fill(point.length() - 1.0 + PIXEL, PIXEL))
}

pub(super) fn diamond(point: Vec2) -> Paint {
    Paint::white(fill(point.abs().element_sum() - 1.0 + PIXEL, 1.4 * PIXEL))
}

/// The distance to a star with a point at the top, and its tips 1 from the centre.
fn star_distance(point: Vec2) -> f32 {
    let (tip, notch) = (Vec2::X, Vec2::from_angle(PI / 5.0) * 0.46);
    let point = fold(-point.perp(), 5.0);
    stroke(point, tip, notch, [0.0; 2]).copysign((point - tip).perp_dot(notch - tip))
}

pub(super) fn star(point: Vec2) -> Paint {
    Paint::white(fill(star_distance(point / 0.93) - 0.05, PIXEL))
}

pub(super) fn cross(point: Vec2) -> Paint {
    let (along, across) = (point.abs().max_element(), point.abs().min_element());
    Paint::white(fill(vec2(along - 0.87, across - 0.2).max(Vec2::ZERO).length() - 0.1, PIXEL))
}

pub(super) fn ball(point: Vec2) -> Paint {
    let normal = point.extend((1.0 - point.length_squared()).max(0.0).sqrt());
    let lit = normal.dot(Vec3::new(-0.4, 0.55, 0.73));
    let shine = bell(point.distance(vec2(-0.33, 0.42)), 0.2);
    let bounce = 0.12 * smoothstep(0.1, -0.6, lit);
    Paint { shade: 0.5 + 0.44 * smoothstep(-0.3, 0.85, lit) + bounce + 0.25 * shine, ..circle(point) }
}

pub(super) fn leaf(point: Vec2) -> Paint {
    let across = point.y - 0.12 * (0.4 - point.x * point.x);
    let along = ((point.x + 0.68) / 1.65).clamp(0.0, 1.0);
    let tooth = (along * 9.0).fract();
    let teeth = 0.92 + 0.08 * tooth * smoothstep(1.0, 0.8, tooth);
    let width = 0.52 * powf(sinf(PI * powf(along, 0.68)).max(0.0), 1.1) * teeth;
    let blade = fill(across.abs() - width + PIXEL, 1.3 * PIXEL) * smoothstep(0.0, 0.01, width);
    let stalk = fill(stroke(vec2(point.x, across), vec2(-0.95, 0.0), vec2(0.8, 0.0), [0.032, 0.0]), PIXEL);
    let ribs = bell(((point.x - 0.9 * across.abs()) * 3.6).rem_euclid(1.0) - 0.5, 0.055)
        * smoothstep(0.5, 0.1, across.abs());
    let side = if across > 0.0 { 1.0 - 0.15 * bell(across, 0.15) } else { 0.82 };
    Paint { shade: side * (1.0 - 0.25 * ribs) * (1.0 - 0.4 * stalk), alpha: blade.max(stalk) }
}

pub(super) fn snowflake(point: Vec2) -> Paint {
    let point = fold(point.perp(), 6.0);
    let twig = |from: f32, length: f32| {
        stroke(point, Vec2::X * from, Vec2::X * from + Vec2::from_angle(PI / 3.0) * length, [0.042, 0.026])
    };
    let arm = stroke(point, Vec2::ZERO, Vec2::X * 0.94, [0.058, 0.032]);
    let hub = (point.dot(Vec2::from_angle(PI / 6.0)) - 0.2).abs() - 0.035;
    let distance = arm.min(hub).min(twig(0.45, 0.29)).min(twig(0.69, 0.18));
    Paint::white(fill(distance, PIXEL).max(0.25 * bell(point.length(), 0.4) * smoothstep(0.9, 0.5, point.x)))
}

/// Seen from ahead and a little below, so that it suits any heading.
pub(super) fn bird(cell: u32) -> impl Fn(Vec2) -> Paint {
    let beat = TAU * cell as f32 / 16.0;
    // The hand trails the arm, and the body rises on the downstroke.
    let (arm, hand) = (0.25 + 0.6 * cosf(beat), 0.75 * cosf(beat - 0.9) - 0.15);
    let shoulder = vec2(0.05, -0.08 - 0.07 * cosf(beat));
    let wrist = shoulder + Vec2::from_angle(arm) * 0.4;
    let outward = Vec2::from_angle(hand);
    let wing = [
        shoulder + Vec2::Y * 0.04,
        wrist + Vec2::Y * 0.03,
        wrist + outward * 0.28 + outward.perp() * 0.04,
        wrist + outward * 0.5 - outward.perp() * 0.04,
        wrist + outward * 0.25 - Vec2::Y * 0.11,
        wrist - Vec2::Y * 0.17,
        shoulder - Vec2::Y * 0.17,
    ];
    let spine = move |y: f32| vec2(0.0, shoulder.y + y);
    let tail = [spine(-0.15), spine(-0.38) + Vec2::X * 0.1, spine(-0.34)];
    move |point| {
        let point = vec2(point.x.abs(), point.y);
        let body = stroke(point, spine(-0.04), spine(-0.25), [0.09, 0.04]);
        let head = stroke(point, spine(0.08), spine(0.18), [0.06, 0.01]);
        let distance = polygon(point, &wing).min(polygon(point, &tail)) - 0.01;
        Paint::white(fill(distance.min(body).min(head), 0.8 * SMALL_PIXEL))
    }
}

pub(super) fn coin(cell: u32) -> impl Fn(Vec2) -> Paint {
    const RADIUS: f32 = 0.92;
    let turn = PI * cell as f32 / 16.0;
    let (width, half_edge) = (cosf(turn).abs().max(0.02), 0.12 * sinf(turn));
    // Past side on, it is the other face that shows.
    let face_x = half_edge.copysign(cosf(turn));
    move |point| {
        let disc = |x: f32| {
            let on_face = vec2(x / width, point.y);
            let slope = vec2(on_face.x / width, on_face.y).length() / on_face.length().max(1e-6);
            (on_face, fill((on_face.length() - RADIUS) / slope.max(1.0), 0.8 * SMALL_PIXEL))
        };
        let (_, alpha) = disc((point.x.abs() - half_edge).max(0.0));
        let (on_face, is_face) = disc(point.x - face_x);
        let emblem = |shift: Vec2| fill(star_distance((on_face - shift) / 0.5), 0.1);
        let relief = emblem(Vec2::ZERO).max(smoothstep(0.7, 0.76, on_face.length()));
        let shadow =
            emblem(vec2(0.05, -0.07)).max(smoothstep(0.66, 0.74, on_face.distance(vec2(0.04, -0.05))));
        let gleam = 0.12 * bell(on_face.x - on_face.y + 0.5 - 2.0 * sinf(turn), 0.4);
        let face = (0.8 - 0.22 * shadow) * (1.0 - relief) + 0.94 * relief + gleam;
        let edge = 0.62 + 0.2 * bell(point.y - 0.35, 0.35);
        Paint { shade: edge + (face - edge) * is_face, alpha }
    }
}
