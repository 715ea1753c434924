//! Smoke, fire, water and lightning.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use libm::{expf, logf, powf, sinf};

use super::paint::{PIXEL, Paint, bell, fill, smoothstep, stroke};
use crate::image::noise::{Noise, chance};

pub(super) fn bubble(point: Vec2) -> Paint {
    let (radius, angle) = (point.length() / 0.97, point.to_angle());
    let film = 0.06 + 0.42 * radius.powi(6) + 0.5 * smoothstep(0.9, 0.97, radius);
    let window = vec2((radius - 0.69) / 0.095, (angle - 2.25) / 0.42).length();
    let glint = point.distance(Vec2::from_angle(1.52) * 0.68) / 0.055;
    let reflection = 0.55 * bell(radius - 0.79, 0.055) * bell(angle + 0.85, 0.55);
    let shine = smoothstep(1.1, 0.8, window).max(smoothstep(1.2, 0.7, glint)).max(reflection);
    // The darker rim is what shows against a light background.
    let shade = 0.78 + 0.22 * smoothstep(0.0, 0.6, shine) - 0.12 * smoothstep(0.95, 1.0, radius);
    Paint { shade, alpha: (film + shine).min(1.0) * fill(radius - 1.0, 1.2 * PIXEL) }
}

/// A heap of balls, lit from above, with a ragged edge.
pub(super) fn smoke(cell: u32) -> impl Fn(Vec2) -> Paint {
    const LUMPS: u32 = 7;
    /// How sharp the creases between the balls are.
    const CREASE: f32 = 11.0;
    let around = (0..LUMPS).map(|index| {
        let draw = |which| chance(20 + cell, 3 * index + which);
        let radius = 0.22 + 0.2 * draw(0);
        let direction = Vec2::from_angle(TAU * (index as f32 + 0.7 * draw(1)) / LUMPS as f32);
        (direction * (0.8 - radius - 0.2 * draw(2)), radius)
    });
    let lumps: Vec<_> = around.chain([(Vec2::ZERO, 0.42)]).collect();
    let noise = Noise::new(30 + cell);
    move |point| {
        // The soft maximum of the balls' heights, and of which way they slope.
        let (weight, slope) = lumps.iter().fold((1e-30, 0.0), |(weight, slope), (center, radius)| {
            let offset = (point - *center) / *radius;
            let own = expf(CREASE * radius * (1.0 - offset.length_squared()));
            (weight + own, slope + own * offset.dot(vec2(-0.4, 0.9)))
        });
        let wisps = noise.layered(point * 3.0 + 9.0, 3);
        let alpha = smoothstep(-0.42, 0.4, logf(weight) / CREASE + 0.17 * wisps)
            * smoothstep(1.0, 0.85, point.length());
        Paint { shade: 0.83 + 0.18 * slope / weight + 0.05 * point.y + 0.04 * wisps, alpha }
    }
}

/// A tongue with a round foot and a wavering tip, and smaller ones that split off it.
pub(super) fn flame(cell: u32) -> impl Fn(Vec2) -> Paint {
    let noise = Noise::new(40 + cell);
    let side = if cell.is_multiple_of(2) { 1.0 } else { -1.0 };
    let phase = 2.0 * chance(41, cell);
    move |point| {
        let rise = f32::midpoint(point.y, 1.0);
        let sway = side * 0.2 * rise * sinf(rise * 6.5 + phase)
            + 0.1 * rise * noise.layered(point * vec2(2.5, 1.6), 2);
        let tongue = |lean: f32, top: f32, girth: f32| {
            let along = ((point.y + 0.96) / (top + 0.96)).clamp(0.0, 1.0);
            let width = girth * 3.3 * powf(along, 0.55) * powf(1.0 - along, 1.3) + 1e-4;
            let across = (point.x - sway - lean * powf(along, 0.8)) / width;
            (1.0 - across * across).max(0.0)
                * smoothstep(0.0, 0.36, along)
                * powf(width / girth, 0.45).min(1.0)
        };
        let split = 0.1 + 0.4 * chance(42, cell);
        let tongues = [
            tongue(0.0, 0.98, 0.5),
            0.75 * tongue(0.55 * side, split, 0.24),
            0.65 * tongue(-0.55 * side, 0.45 - split, 0.2),
        ];
        let density = 1.0 - tongues.map(|tongue| 1.0 - tongue).iter().product::<f32>();
        Paint::white(
            density * (0.9 + 0.22 * noise.layered(vec2((point.x - sway) * 5.0, point.y * 1.3) + 7.0, 2)),
        )
    }
}

/// It starts and ends on the centre line, so that it can be aimed.
pub(super) fn bolt(cell: u32) -> impl Fn(Vec2) -> Paint {
    let trunk = jagged(50 + cell, vec2(0.0, 0.97), vec2(0.0, -0.95), 5);
    let mut pieces: Vec<_> = trunk.windows(2).map(|ends| (ends[0], ends[1], 1.0)).collect();
    for fork in 0..4 {
        let draw = |which| chance(60 + cell, 3 * fork + which);
        let from = trunk[3 + 5 * fork as usize + (3.0 * draw(0)) as usize];
        let side = if (fork + cell).is_multiple_of(2) { 1.0 } else { -1.0 };
        let to = (from + vec2(side * (0.25 + 0.35 * draw(1)), -0.35 - 0.4 * draw(2)))
            .clamp(Vec2::splat(-0.8), Vec2::splat(0.8));
        let branch = jagged(70 + 4 * cell + fork, from, to, 3);
        pieces.extend(
            branch
                .windows(2)
                .zip(0_u8..)
                .map(|(ends, step)| (ends[0], ends[1], 0.7 - 0.06 * f32::from(step))),
        );
    }
    move |point| {
        let light = pieces.iter().map(|&(from, to, strength)| {
            let distance = stroke(point, from, to, [0.0; 2]) / strength;
            let core = smoothstep(0.028, 0.004, distance);
            strength.sqrt() * (core + 0.34 * smoothstep(0.3, 0.0, distance).powi(2) / (1.0 + 12.0 * distance))
        });
        Paint::white(light.fold(0.0, f32::max) * smoothstep(1.0, 0.93, point.abs().max_element()))
    }
}

/// A line broken in half `splits` times, each middle knocked to one side.
fn jagged(seed: u32, from: Vec2, to: Vec2, splits: u32) -> Vec<Vec2> {
    (0..splits).fold(vec![from, to], |points, split| {
        let halves = points.windows(2).zip(1 << split..).flat_map(|(ends, index)| {
            let knock = (chance(seed, index) - 0.5) * (0.25 + 0.13 * split as f32);
            [ends[0], ends[0].midpoint(ends[1]) + (ends[1] - ends[0]).perp() * knock]
        });
        halves.chain([to]).collect()
    })
}
