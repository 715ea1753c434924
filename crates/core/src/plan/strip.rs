//! Trails, ribbons and beams, compiled.

use std::sync::Arc;

use glam::Vec3;

use super::{ColorPlan, Curve, FlipPlan, SurfacePlan, TrackPlan};
use crate::Images;
use crate::material::{DrawnAs, Material, Style};
use crate::model::{Beam, Effect, Gradient, Keys, Lightning, Look, Point, Strip, Trail, Uv, Wrap};
use crate::random::Channel;
use crate::time::TICKS_PER_SECOND;
use crate::transform::point;

pub(crate) struct TrailPlan {
    pub(crate) strip: StripPlan,
    /// How far back in time it reaches.
    pub(crate) ticks: f32,
    drains: bool,
}

pub(crate) struct StripPlan {
    pub(crate) style: Arc<Style>,
    pub(crate) material: Material,
    pub(crate) width: Curve,
    pub(crate) color: ColorPlan,
    pub(crate) alpha: Curve,
    pub(crate) is_smooth: bool,
    /// How often its texture repeats in each unit of length, if it is tiled by distance.
    pub(crate) tiles_per_length: Option<f32>,
    pub(crate) flip: FlipPlan,
    /// Present if its material has an extension.
    pub(crate) surface: Option<SurfacePlan>,
    pub(crate) erosion: Option<TrackPlan>,
}

pub(crate) struct BeamPlan {
    pub(crate) strip: StripPlan,
    pub(crate) ends: [BeamEnd; 2],
    pub(crate) sag: f32,
    pub(crate) segments: u32,
    /// The most points on one beam and its forks.
    pub(crate) points: usize,
    /// With its jitter scaled.
    pub(crate) lightning: Option<Lightning>,
}

#[derive(Clone, Copy)]
pub(crate) enum BeamEnd {
    /// From the particle, before it is turned.
    Offset(Vec3),
    /// An index among the effect's inputs.
    Input(usize),
}

impl TrailPlan {
    pub(super) fn new(trail: &Trail, look: &Look, scale: f64, images: &Images) -> Self {
        let strip = StripPlan::new(&trail.strip, look, scale, images);
        Self { strip, ticks: (trail.length * TICKS_PER_SECOND) as f32, drains: trail.drain }
    }

    /// For how long it outlasts its particle, if it does.
    // Not inlined, for the same reason as `Trail::drain_seconds`.
    #[inline(never)]
    pub(super) fn drain_ticks(&self) -> Option<f32> {
        self.drains.then_some(self.ticks)
    }
}

impl StripPlan {
    /// `look` is that of the particles, and `scale` multiplies the strip's lengths.
    pub(super) fn new(strip: &Strip, look: &Look, scale: f64, images: &Images) -> Self {
        Self {
            width: Curve::new(&strip.width),
            color: ColorPlan::gradient(&strip.color),
            alpha: Curve::new(&strip.alpha),
            is_smooth: strip.smooth,
            ..Self::even(Style::unshared(&strip.look(look), DrawnAs::Strips, images), strip.tile, scale)
        }
    }

    /// One whose width, colour and opacity are its particle's all along it.
    fn even(mut style: Style, tile: Option<f64>, scale: f64) -> Self {
        let tiles_per_length = tile.map(|tile| {
            let uv = style.look.uv.get_or_insert_with(|| Uv { wrap: Wrap::RepeatU, ..Uv::default() });
            uv.wrap = if uv.wrap.repeats()[1] { Wrap::Repeat } else { Wrap::RepeatU };
            // The distance takes the place of u, and reaches the shader as an offset.
            (std::mem::take(&mut uv.tiling[0]) / (tile * scale)) as f32
        });
        let (material, look) = (Material::new(&style), &style.look);
        Self {
            width: Curve::new(&Keys::default()),
            color: ColorPlan::gradient(&Gradient::default()),
            alpha: Curve::new(&Keys::default()),
            is_smooth: false,
            tiles_per_length,
            flip: FlipPlan::new(look),
            surface: material.surface.extension.is_some().then(|| SurfacePlan::new(look, scale)),
            erosion: TrackPlan::unless_zero(&look.erosion, 1.0, Channel::Erosion),
            material,
            style: Arc::new(style),
        }
    }
}

impl BeamPlan {
    pub(super) fn new(beam: &Beam, look: &Look, scale: f64, effect: &Effect, images: &Images) -> Self {
        let end = |end: &Point| match end {
            Point::At(offset) => BeamEnd::Offset(point(*offset, effect.space) * scale as f32),
            Point::Input(name) => BeamEnd::Input(
                effect.inputs.iter().position(|input| input.name == *name).expect("names are checked"),
            ),
        };
        let curve = |keys: &Option<Keys>| Curve::new(&keys.clone().unwrap_or_default());
        let style = Style::unshared(look, DrawnAs::Beams, images);
        Self {
            strip: StripPlan {
                width: curve(&beam.width),
                alpha: curve(&beam.alpha),
                ..StripPlan::even(style, beam.tile, scale)
            },
            ends: [end(&beam.from), end(&beam.to)],
            sag: (beam.sag * scale) as f32,
            segments: beam.segments(),
            points: beam.points(),
            lightning: beam
                .lightning
                .clone()
                .map(|lightning| Lightning { jitter: lightning.jitter * scale, ..lightning }),
        }
    }
}
