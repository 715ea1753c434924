//! What a plain sprite shows of a material's extension: its surface and its geometry, baked into one image.

use glam::{Vec2, Vec3, Vec4};
use sparkloom_core::Problem;
use sparkloom_core::material::{Material, Surface};
use sparkloom_core::model::{Emitter, GeometryKind, ParticleGeometry, Track};
use sparkloom_core::param::Record;

use super::profile::{modulate, seen_mean};
use super::sprite::Sprite;
use crate::curve;
use crate::report::Notes;

/// The look's fields that are baked in, and what becomes of each.
const BAKED: [(&str, &str); 11] = [
    ("geometry", "the mesh becomes a flat image of its average look, and a model becomes a disc"),
    ("uv", STILL),
    ("mask", STILL),
    ("warp", STILL),
    ("dissolve", "one moment of the dissolve is baked into the image"),
    ("erosion", "part of the erosion is baked into the image, and the rest becomes a fade"),
    ("alpha_from", WHOLE),
    ("remap_alpha", WHOLE),
    ("steps", WHOLE),
    ("cutoff", WHOLE),
    ("remap", ""),
];
const STILL: &str = "it is baked into the image, and does not move";
const WHOLE: &str = "it is baked into the image, at the image's resolution";

/// Each pixel is the mean of this many samples across and down, which smooths crisp edges.
const SAMPLES: u32 = 2;

/// A sprite with the shape of `plain`. A shape other than a quad is drawn into a square.
pub(super) fn bake(
    emitter: &mut Emitter,
    material: &Material,
    plain: &Sprite,
    notes: &mut Notes<'_>,
) -> Result<Sprite, Problem> {
    let (surface, look) = (&material.surface, emitter.look.clone());
    for (key, detail) in BAKED.into_iter().filter(|(key, _)| !look.is_default(key)) {
        notes.approximated_if(!detail.is_empty(), &format!("look.{key}"), detail);
        emitter.look.reset(key);
    }
    let inner = match &look.geometry.kind {
        GeometryKind::Ring(ring) => seen_mean(emitter, |t| ring.inner.mean_at(t)).clamp(0.0, 0.99) as f32,
        _ => 0.0,
    };
    let picture = Picture { surface, geometry: &look.geometry, inner };
    let erosion = |t: f64| look.erosion.mean_at(t).clamp(0.0, 1.0) as f32;
    let least = curve::moments().map(erosion).fold(1.0, f32::min);
    let baked = least.midpoint(seen_mean(emitter, |t| erosion(t).into()) as f32);
    if surface.dissolve.is_eroded {
        let left = picture.coverage(baked).max(1e-6);
        modulate(&mut emitter.alpha, |t| (picture.coverage(erosion(t)) / left).into());
    }
    let canvas =
        if look.geometry.kind == GeometryKind::Quad { plain.clone() } else { plain.resized([256.0; 2])? };
    let pixel = Vec2::new(canvas.width() as f32, canvas.height() as f32).recip();
    canvas.shaded(|_, cell, [u, v]| {
        let within = |index: u32| {
            (Vec2::new((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5) / SAMPLES as f32
        };
        let samples = (0..SAMPLES * SAMPLES).map(|index| {
            picture.at(cell as u32, Vec2::new(u as f32, v as f32) + pixel * within(index), baked)
        });
        // Clear samples count a little, so that a clear pixel has a fitting colour.
        let (color, weight, alpha) =
            samples.fold((Vec3::ZERO, 0.0, 0.0), |(color, weight, alpha), sample| {
                (color + sample.truncate() * (sample.w + 1e-4), weight + sample.w + 1e-4, alpha + sample.w)
            });
        (color / weight).extend(alpha / (SAMPLES * SAMPLES) as f32).as_dvec4().into()
    })
}

/// A beam or a distortion has no sprite that could stand for it, and a wrong one would be worse than none.
pub(super) fn hide_what_has_no_sprite(emitter: &mut Emitter, notes: &mut Notes<'_>) {
    let (is_beam, distorts) = (emitter.beam.take().is_some(), !emitter.look.distortion.is_zero());
    notes.dropped_if(is_beam, "beam", "the emitter is invisible; export a baked sheet to keep the beam");
    notes.dropped_if(distorts, "look.distortion", "the emitter is invisible");
    if is_beam || distorts {
        (emitter.alpha, emitter.look.distortion) = (Track::fixed(0.0), Track::fixed(0.0));
    }
}

/// Mirrors the image where most particles are mirrored.
pub(super) fn flip(emitter: &mut Emitter, sprite: Sprite, notes: &mut Notes<'_>) -> Result<Sprite, Problem> {
    let Some(flip) = emitter.look.flip.take() else { return Ok(sprite) };
    let is_random = [flip.x, flip.y].iter().any(|chance| chance.fract() != 0.0);
    notes.approximated_if(is_random, "look.flip", "either all of the particles are mirrored, or none");
    let axes = [flip.x, flip.y].map(|chance| chance > 0.5);
    for (pivot, _) in emitter.look.pivot.iter_mut().zip(axes).filter(|(_, is_flipped)| *is_flipped) {
        *pivot = 1.0 - *pivot;
    }
    sprite.mirrored(axes)
}

/// A particle as it is seen from the front.
struct Picture<'a> {
    surface: &'a Surface,
    geometry: &'a ParticleGeometry,
    inner: f32,
}

impl Picture<'_> {
    /// Straight colour and opacity, at a place right and down from the top left.
    fn at(&self, cell: u32, place: Vec2, erosion: f32) -> Vec4 {
        let Some(uv) = self.uv(Vec2::new(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y)) else {
            return Vec4::new(1.0, 1.0, 1.0, 0.0);
        };
        let own = self.geometry.color.at(uv.y.into()).to_unit().map(|channel| channel as f32);
        let alpha = self.geometry.alpha.as_ref().map_or(1.0, |alpha| alpha.at(uv.y.into())) as f32;
        let texel = self.surface.sample(cell, Vec2::new(uv.x, 1.0 - uv.y), 0.0);
        self.surface.shade(texel, erosion).straight * Vec3::from(own).extend(alpha)
    }

    /// Its total opacity, on a coarse grid.
    fn coverage(&self, erosion: f32) -> f32 {
        let places =
            (0..1024).map(|index| (Vec2::new((index % 32) as f32, (index / 32) as f32) + 0.5) / 32.0);
        places.map(|place| self.at(0, place, erosion).w).sum()
    }

    /// The uv, with v up, at a point from (-1, -1) to (1, 1). `None` outside the shape.
    fn uv(&self, point: Vec2) -> Option<Vec2> {
        let flat = (point + 1.0) / 2.0;
        match &self.geometry.kind {
            GeometryKind::Quad => Some(flat),
            GeometryKind::Ring(ring) => {
                let (from, sweep) =
                    (self.geometry.arc.from as f32, (self.geometry.arc.to - self.geometry.arc.from) as f32);
                let u = ((point.to_angle().to_degrees() - from) * sweep.signum()).rem_euclid(360.0)
                    / sweep.abs().min(360.0);
                let v = 1.0 - (1.0 - point.length()) / ((1.0 - self.inner) * ring.width_at(u));
                (u <= 1.0 && (0.0..=1.0).contains(&v)).then_some(Vec2::new(u, v))
            }
            GeometryKind::Cylinder(own) => (f64::from(point.x.abs())
                <= own.bottom + (own.top - own.bottom) * f64::from(flat.y))
            .then_some(flat),
            _ => (point.length() <= 1.0).then_some(flat),
        }
    }
}
