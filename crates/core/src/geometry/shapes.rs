//! Rings, cylinders and spheres, each as a grid of quads in u and v.

use glam::Vec3;

use super::{Model, ModelVertex};
use crate::math::sin_cos_degrees;
use crate::model::{CylinderGeometry, Ease, GeometryKind, ParticleGeometry, Range, RingGeometry};

/// A texture bends along the diagonal of a quad that is not a rectangle. With this many rows that hardly shows.
const ROWS: u32 = 6;
const MAX_ROWS: u32 = 48;
/// Half the gap in v between the two rows of a step in colour or opacity.
const STEP_GAP: f64 = 1e-4;

/// The triangles of a ring, cylinder or sphere; `None` for other kinds.
pub(crate) fn shape(geometry: &ParticleGeometry) -> Option<Model> {
    Some(match &geometry.kind {
        GeometryKind::Quad | GeometryKind::Model(_) => return None,
        GeometryKind::Ring(own) => grid(geometry, ROWS, 0.0, |angle, u, v| ring(own, angle, u, v)),
        GeometryKind::Cylinder(own) => grid(geometry, ROWS, 0.5, |angle, _, v| cylinder(own, angle, v)),
        GeometryKind::Sphere(own) => {
            let (low, high) = (own.latitude.min(), own.latitude.max());
            let rows = (f64::from(geometry.segments) * (high - low) / 360.0).ceil().max(2.0) as u32;
            grid(geometry, rows, 0.5, |angle, _, v| sphere(angle, (low + (high - low) * f64::from(v)) as f32))
        }
    })
}

/// `corner` is given an angle in degrees, u and v.
fn grid(
    geometry: &ParticleGeometry,
    rows: u32,
    half_depth: f32,
    corner: impl Fn(f32, f32, f32) -> ModelVertex,
) -> Model {
    let (columns, levels) = (geometry.segments.max(1), levels(geometry, rows));
    let Range { from, to } = geometry.arc;
    let sweep = (to - from).clamp(-360.0, 360.0);
    let mut vertices = Vec::new();
    for &v in &levels {
        let [r, g, b] = geometry.color.at(v).0;
        let alpha = geometry.alpha.as_ref().map_or(1.0, |alpha| alpha.at(v));
        vertices.extend((0..=columns).map(|column| {
            let u = f64::from(column) / f64::from(columns);
            // A whole circle ends on the very angle that it began at, so that it has no crack.
            let angle = (from + (sweep * u) % 360.0) % 360.0;
            ModelVertex {
                uv: [u as f32, 1.0 - v as f32],
                color: [r, g, b, (alpha * 255.0).round() as u8],
                ..corner(angle as f32, u as f32, v as f32)
            }
        }));
    }
    // With u to the right and v up, a ring is seen from behind, and the others from outside.
    let is_reversed = matches!(geometry.kind, GeometryKind::Ring(_)) != (sweep < 0.0);
    let (right, up) = if is_reversed { (columns + 1, 1) } else { (1, columns + 1) };
    let firsts =
        (0..levels.len() as u32 - 1).flat_map(|row| (0..columns).map(move |at| row * (columns + 1) + at));
    let indices = firsts.flat_map(|first| [0, right, up, up, right, right + up].map(|step| first + step));
    Model::unit(vertices, indices.collect(), half_depth)
}

/// The v of each row of vertices: evenly spaced, and at each key of the colour and opacity.
fn levels(geometry: &ParticleGeometry, rows: u32) -> Vec<f64> {
    let even = |rows: u32| (0..=rows).map(move |row| f64::from(row) / f64::from(rows));
    let alpha_keys = || geometry.alpha.iter().flat_map(|alpha| &alpha.0);
    let is_eased = alpha_keys().any(|key| key.ease != Ease::Linear);
    let mut levels: Vec<_> = even(if is_eased { rows.max(3 * ROWS) } else { rows }).collect();
    let color_times = geometry.color.0.iter().map(|key| key.0).collect::<Vec<_>>();
    for times in [color_times, alpha_keys().map(|key| key.t).collect()] {
        let steps = times.array_windows().filter(|[a, b]| a == b);
        levels.extend(steps.map(|[t, _]| (t - STEP_GAP).max(0.0)));
        levels.extend(times);
    }
    levels.sort_unstable_by(f64::total_cmp);
    levels.dedup();
    if levels.len() > MAX_ROWS as usize { even(MAX_ROWS).collect() } else { levels }
}

impl RingGeometry {
    /// The share of its full width that its tapers leave, at a u from 0 to 1.
    #[doc(hidden)]
    pub fn width_at(&self, u: f32) -> f32 {
        let taper = |from_end: f32, span: f64| {
            if span > 0.0 {
                sin_cos_degrees((from_end / (span as f32).max(1e-6)).min(1.0) * 90.0).0
            } else {
                1.0
            }
        };
        taper(u, self.taper[0]) * taper(1.0 - u, self.taper[1])
    }
}

fn ring(ring: &RingGeometry, angle: f32, u: f32, v: f32) -> ModelVertex {
    let inward = (1.0 - v) * ring.width_at(u);
    let (sin, cos) = sin_cos_degrees(angle);
    let outward = Vec3::new(cos, sin, 0.0);
    ModelVertex {
        position: (outward * 0.5 * (1.0 - inward)).into(),
        inner_weight: 0.5 * inward,
        normal: Vec3::Z.into(),
        across: outward.into(),
        ..ModelVertex::default()
    }
}

fn cylinder(cylinder: &CylinderGeometry, angle: f32, v: f32) -> ModelVertex {
    let (outward, flare) = (level_direction(angle), 0.5 * (cylinder.top - cylinder.bottom) as f32);
    ModelVertex {
        position: (outward * (0.5 * cylinder.bottom as f32 + flare * v) + Vec3::Y * (v - 0.5)).into(),
        normal: (outward - Vec3::Y * flare).normalize().into(),
        across: (Vec3::Y + outward * flare).normalize().into(),
        ..ModelVertex::default()
    }
}

fn sphere(angle: f32, latitude: f32) -> ModelVertex {
    let (sin, cos) = sin_cos_degrees(latitude);
    let normal = level_direction(angle) * cos + Vec3::Y * sin;
    ModelVertex { position: (normal * 0.5).into(), normal: normal.into(), ..ModelVertex::default() }
}

/// Anticlockwise from +x, as seen from above.
fn level_direction(degrees: f32) -> Vec3 {
    let (sin, cos) = sin_cos_degrees(degrees);
    Vec3::new(cos, 0.0, -sin)
}
