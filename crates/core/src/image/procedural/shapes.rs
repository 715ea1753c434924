//! The layers that are shapes. Each is a distance from its edge, which is negative inside.

use glam::Vec2;

use super::placement::{Placement, direction};
use super::raster::{Raster, fast_min, length};
use super::sectors::Sectors;
use crate::image::builtin::paint::smoothstep;
use crate::image::noise::chance;
use crate::model::{CrescentLayer, DiscLayer, PolygonLayer, RaysLayer, RingLayer, StarLayer};
use crate::random::derive;

/// Less than any length that can be seen. It keeps divisions finite.
const TINY: f32 = 1e-6;

pub(super) fn disc(disc: &DiscLayer, place: &Placement) -> Raster<f32> {
    fill(place, disc.softness * disc.radius, |point| length(point) - disc.radius as f32)
}

pub(super) fn ring(ring: &RingLayer, place: &Placement) -> Raster<f32> {
    let half = ring.width / 2.0;
    fill(place, ring.softness * half, |point| (length(point) - ring.radius as f32).abs() - half as f32)
}

pub(super) fn crescent(crescent: &CrescentLayer, place: &Placement) -> Raster<f32> {
    let (radius, shift) = (crescent.radius as f32, Vec2::new(crescent.width as f32, 0.0));
    let depth = (crescent.width / 2.0).min(crescent.radius);
    fill(place, crescent.softness * depth, |point| {
        (length(point) - radius).max(radius - length(point + shift))
    })
}

/// A polygon is a star whose notches are the middles of its sides.
pub(super) fn polygon(polygon: &PolygonLayer, place: &Placement) -> Raster<f32> {
    let &PolygonLayer { sides, radius, outline, softness, .. } = polygon;
    let inner = libm::cos(std::f64::consts::PI / f64::from(sides));
    star(&StarLayer { points: sides, radius, inner, outline, softness, ..StarLayer::default() }, place)
}

pub(super) fn star(star: &StarLayer, place: &Placement) -> Raster<f32> {
    let sectors = Sectors::new(star.points);
    let tip = Vec2::new(0.0, star.radius as f32);
    let notch = direction(90.0 - 180.0 / f64::from(star.points)) * (star.radius * star.inner) as f32;
    let distance = |point| edge_distance(sectors.fold(point), tip, notch);
    match star.outline {
        Some(width) => {
            fill(place, star.softness * width / 2.0, |point| distance(point).abs() - width as f32 / 2.0)
        }
        None => fill(place, star.softness * f64::from(-distance(Vec2::ZERO)), distance),
    }
}

pub(super) fn rays(rays: &RaysLayer, place: &Placement, key: u32) -> Raster<f32> {
    let (sectors, count, key) = (Sectors::new(rays.count), rays.count as usize, derive(key, rays.seed));
    let reach = |index| TINY + rays.radius as f32 * (1.0 - rays.variation as f32 * chance(key, index));
    let lengths: Vec<_> = (0..rays.count).map(reach).collect();
    let half = rays.width as f32 / 2.0;
    fill(place, rays.softness * rays.width / 2.0, |point| {
        let distance = |index: usize| {
            let seen = sectors.seen_from(index, point);
            if seen.y < 0.0 {
                return length(point) - half;
            }
            let along = fast_min(seen.y / lengths[index], 1.0);
            length(Vec2::new(seen.x, seen.y - along * lengths[index])) - half * (1.0 - along)
        };
        // Near the centre, a long ray reaches into the wedges beside its own.
        let own = sectors.index_of(point);
        let [before, after] =
            [own.checked_sub(1).unwrap_or(count - 1), if own + 1 == count { 0 } else { own + 1 }];
        fast_min(distance(own), fast_min(distance(before), distance(after)))
    })
}

/// The distance to a line that runs clockwise round a shape.
#[inline]
fn edge_distance(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (edge, offset) = (to - from, point - from);
    let along = (offset.dot(edge) / edge.length_squared().max(TINY * TINY)).clamp(0.0, 1.0);
    let distance = length(offset - edge * along);
    if edge.perp_dot(offset) < 0.0 { -distance } else { distance }
}

/// A shape whose edge fades inward over `fade`, and is never sharper than a pixel.
fn fill(place: &Placement, fade: f64, distance: impl FnMut(Vec2) -> f32) -> Raster<f32> {
    let (distances, width) = (place.raster_with_margin(1, distance), place.size[0]);
    let ([right, down], fade) = (place.pixel_steps().map(length), fade.max(0.0) as f32);
    let mut pixels = Vec::with_capacity(width * place.size[1]);
    for y in 0..place.size[1] {
        let row = |column, row| &distances.pixels[(y + row) * (width + 2) + column..][..width];
        let [middle, before, after, above, below] = [row(1, 1), row(0, 1), row(2, 1), row(1, 0), row(1, 2)];
        pixels.extend((0..width).map(|x| {
            // In a stretched layer, a pixel's width depends on which way the edge runs. The steeper side is taken,
            // since the other may cross the middle of a thin line.
            let slope = |a: f32, b: f32| (a - middle[x]).abs().max((b - middle[x]).abs());
            let slopes = Vec2::new(
                fast_min(slope(before[x], after[x]), right),
                fast_min(slope(above[x], below[x]), down),
            );
            let half = length(slopes).max(TINY) / 2.0;
            smoothstep(half, -half - fade, middle[x])
        }));
    }
    Raster { size: place.size, pixels }
}
