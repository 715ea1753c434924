//! What is done to a layer once it is drawn, or to a whole stack.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3, Vec4};

use super::blur::blur;
use super::noise::noise;
use super::placement::{Placement, direction};
use super::raster::{Raster, bilinear};
use super::sectors::Sectors;
use super::with_alpha;
use crate::model::{
    FilterEdges, LayerFilter, LayerFilterKind, LevelsFilter, MirrorFilter, NoiseLayer, ShadeFilter,
    WarpFilter,
};
use crate::random::derive;

pub(super) fn apply(filters: &[LayerFilter], picture: Raster<Vec4>, key: u32) -> Raster<Vec4> {
    filters.iter().fold(picture, |picture, filter| match &filter.kind {
        LayerFilterKind::Warp(own) => warp(own, &picture, key),
        LayerFilterKind::Blur(own) => blur(own, picture),
        LayerFilterKind::Mirror(own) => mirror(own, &picture),
        LayerFilterKind::Levels(own) => picture.map(|color| with_alpha(color, level(own, color.w))),
        LayerFilterKind::Steps(own) => picture.map(|color| with_alpha(color, step(own.count, color.w))),
        LayerFilterKind::Invert => picture.map(|color| Vec4::splat((1.0 - color.w).max(0.0))),
        LayerFilterKind::Shade(own) => shade(own, &picture),
    })
}

fn warp(warp: &WarpFilter, picture: &Raster<Vec4>, key: u32) -> Raster<Vec4> {
    let own =
        NoiseLayer { cells: warp.cells, octaves: warp.octaves, seed: warp.seed, ..NoiseLayer::default() };
    let [across, down] = [0, 1].map(|axis| noise(&own, &Placement::whole(picture.size), derive(key, axis)));
    let reach = picture.density() * warp.amount as f32;
    Raster::from_fn(picture.size, |x, y| {
        let push = Vec2::new(across.get(x, y, warp.edges), down.get(x, y, warp.edges)) * 2.0 - 1.0;
        bilinear(Vec2::new(x as f32, y as f32) + push * reach, |x, y| picture.get(x, y, warp.edges))
    })
}

fn mirror(mirror: &MirrorFilter, picture: &Raster<Vec4>) -> Raster<Vec4> {
    let (sectors, density) = (Sectors::new(mirror.count), picture.density());
    Placement::whole(picture.size).raster(|point| {
        let source = if mirror.reflect { sectors.fold(point) } else { sectors.repeat(point) };
        let at = Vec2::new(1.0 + source.x, 1.0 - source.y) * density - 0.5;
        bilinear(at, |x, y| picture.get(x, y, FilterEdges::Extend))
    })
}

fn level(levels: &LevelsFilter, alpha: f32) -> f32 {
    let span = ((levels.high - levels.low) as f32).max(1e-6);
    let share = ((alpha - levels.low as f32) / span).clamp(0.0, 1.0);
    if levels.gamma == 1.0 { share } else { libm::powf(share, 1.0 / levels.gamma as f32) }
}

/// Each of the `count` bands takes an equal span of opacities.
fn step(count: u32, alpha: f32) -> f32 {
    ((alpha * count as f32) as u32).min(count - 1) as f32 / (count - 1) as f32
}

/// Matte shading, under a light 45° above the picture.
fn shade(shade: &ShadeFilter, picture: &Raster<Vec4>) -> Raster<Vec4> {
    let light = direction(shade.angle).extend(1.0) * FRAC_1_SQRT_2;
    let steepness = picture.density() * shade.height as f32 / 2.0;
    Raster::from_fn(picture.size, |x, y| {
        let at = |dx, dy| picture.get(x + dx, y + dy, shade.edges);
        let downhill = Vec2::new(at(-1, 0).w - at(1, 0).w, at(0, 1).w - at(0, -1).w) * steepness;
        let lit = downhill.extend(1.0).normalize().dot(light).max(0.0);
        at(0, 0) * Vec3::splat(1.0 - shade.shadow as f32 * (1.0 - lit)).extend(1.0)
    })
}
