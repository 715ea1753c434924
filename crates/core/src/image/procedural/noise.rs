//! The layers that tile: noise and cracks.

use std::array::from_fn;

use glam::{IVec2, Vec2};

use super::lattice::Lattice;
use super::placement::Placement;
use super::raster::{Raster, fast_min};
use crate::model::{CracksLayer, NoiseKind, NoiseLayer};
use crate::random::derive;

/// Values from 0 to 1, about 0.5 on average.
pub(super) fn noise(noise: &NoiseLayer, place: &Placement, key: u32) -> Raster<f32> {
    let stretch = if noise.style == NoiseKind::Streaked { Vec2::new(0.5, 4.0) } else { Vec2::ONE };
    let lattice = Lattice::new(place, stretch * noise.cells as f32, derive(key, noise.seed));
    let draw = if noise.style == NoiseKind::Cellular { cellular } else { clouds };
    let (mut sum, mut weight, mut power) = (Raster::filled(place.size, 0.0), 1.0, 0.0_f32);
    for octave in 0..noise.octaves {
        for (sum, value) in sum.pixels.iter_mut().zip(draw(&lattice.octave(octave)).pixels) {
            *sum += value * weight;
        }
        power += weight * weight;
        weight *= noise.roughness as f32;
    }
    // The octaves are independent, so this keeps the contrast the same however many there are.
    let gain = 1.0 / power.sqrt();
    sum.map(|sum| (0.5 + sum * gain).clamp(0.0, 1.0))
}

/// Gradient noise, from about -0.5 to 0.5.
fn clouds(lattice: &Lattice) -> Raster<f32> {
    const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
    /// Unit gradients give up to √½, but rarely over ⅔.
    const CONTRAST: f32 = 0.75;
    let gradients = |cell| CORNERS.map(|corner| (lattice.random(cell + corner) - 0.5).normalize_or_zero());
    lattice.raster(gradients, |gradients, within| {
        let height = |corner: usize| gradients[corner].dot(within - CORNERS[corner].as_vec2());
        let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |first| height(first) * (1.0 - fade.x) + height(first + 1) * fade.x;
        (row(0) * (1.0 - fade.y) + row(2) * fade.y) * CONTRAST
    })
}

/// A dome on each site, from -0.5 to about 0.4.
fn cellular(lattice: &Lattice) -> Raster<f32> {
    lattice.raster(
        |cell| sites(lattice, cell),
        |sites, within| {
            let squares = sites.iter().map(|site| site.distance_squared(within));
            (0.35 - 1.6 * squares.fold(f32::INFINITY, fast_min)).max(-0.5)
        },
    )
}

pub(super) fn cracks(cracks: &CracksLayer, place: &Placement, key: u32) -> Raster<f32> {
    let lattice = Lattice::new(place, Vec2::splat(cracks.cells as f32), derive(key, cracks.seed));
    let mut values = lattice.raster(|cell| sites(&lattice, cell), border_distance);
    let [right, down] = lattice.pixel_steps();
    let pixel = right.length().max(down.length());
    for (value, cloud) in values.pixels.iter_mut().zip(clouds(&lattice.octave(0)).pixels) {
        // The cracks are thinnest where the clouds are, and with full gaps are missing from half of the texture.
        let share = (1.0 - cracks.gaps as f32 * (1.0 - 4.0 * cloud)).clamp(0.0, 1.0);
        let width = cracks.width as f32 * share / pixel;
        // How much of the pixel the crack covers, which fades out one that is narrower than a pixel.
        *value = (0.5 + width / 2.0 - *value / pixel).clamp(0.0, width.min(1.0));
    }
    values
}

/// One random point in a cell and in each of its neighbours, from the cell's corner.
fn sites(lattice: &Lattice, cell: IVec2) -> [Vec2; 9] {
    from_fn(|index| {
        let step = IVec2::new(index as i32 % 3 - 1, index as i32 / 3 - 1);
        // The margin keeps sites apart, and those of farther cells out of reach.
        step.as_vec2() + 0.1 + 0.8 * lattice.random(cell + step)
    })
}

/// How far a point is from being as near to another site as to its own.
#[inline(always)]
fn border_distance(sites: &[Vec2; 9], point: Vec2) -> f32 {
    let (mut own, mut least) = (Vec2::ZERO, f32::INFINITY);
    for site in sites {
        let square = site.distance_squared(point);
        (own, least) = if square < least { (*site, square) } else { (own, least) };
    }
    let square_to_border = |other: &Vec2| {
        let (farther, apart) = (other.distance_squared(point) - least, other.distance_squared(own));
        if apart > 0.0 { farther * farther / (4.0 * apart) } else { f32::INFINITY }
    };
    sites.iter().map(square_to_border).fold(f32::INFINITY, fast_min).sqrt()
}
