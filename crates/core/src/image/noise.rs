//! Smooth noise for textures.

use std::sync::LazyLock;

use glam::{IVec2, Vec2};

use super::Image;

impl Image {
    /// The width and height of [`Image::noise`], which is eight lumps across.
    pub const NOISE_SIDE: u32 = 256;

    /// The noise that erosion and the smoke material use. It tiles. Red says when a place is eaten,
    /// green is the light on those lumps, and blue and alpha are a gentle push along x and y.
    pub fn noise() -> &'static Self {
        const SIDE: u32 = Image::NOISE_SIDE;
        const CELLS: i32 = 8;
        static NOISE: LazyLock<Image> = LazyLock::new(|| {
            let noise = |seed| Noise { seed, period: CELLS };
            let cells = Image::from_fn(SIDE, |x, y| {
                let at = Vec2::new(x as f32, y as f32) * CELLS as f32 / SIDE as f32;
                let signed = [noise(1).layered(at, 4) * 1.25, 0.0, noise(2).at(at), noise(3).at(at)];
                // The S-curve spreads the values about evenly, so that erosion eats at an even pace.
                signed.map(|value| (127.5 + 127.5 * libm::tanhf(value * 1.6)).round() as u8)
            });
            Image::from_fn(SIDE, |x, y| {
                let [height, _, push_x, push_y] = cells.pixel(x, y);
                let [above, ..] = cells.pixel((x + SIDE - 2) % SIDE, (y + SIDE - 5) % SIDE);
                let light = 64.0 + 0.5 * f32::from(height) + 0.7 * (f32::from(height) - f32::from(above));
                [height, light as u8, push_x, push_y]
            })
        });
        &NOISE
    }
}

/// Gradient noise with lumps one unit wide, from about -1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    seed: u32,
    /// It repeats after this many units.
    period: i32,
}

impl Noise {
    pub(super) fn new(seed: u32) -> Self {
        Self { seed, period: 1 << 12 }
    }

    pub(super) fn at(self, point: Vec2) -> f32 {
        let corner = point.floor();
        let within = point - corner;
        let slope = |dx, dy| {
            let step = IVec2::new(dx, dy);
            let cell = (corner.as_ivec2() + step).rem_euclid(IVec2::splat(self.period));
            let index = (cell.x + cell.y * self.period) as u32;
            let gradient = Vec2::new(chance(self.seed, 2 * index), chance(self.seed, 2 * index + 1)) - 0.5;
            gradient.normalize_or_zero().dot(within - step.as_vec2())
        };
        let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |dy| slope(0, dy) * (1.0 - fade.x) + slope(1, dy) * fade.x;
        (row(0) * (1.0 - fade.y) + row(1) * fade.y) * std::f32::consts::SQRT_2
    }

    /// With ever finer and fainter layers added.
    pub(super) fn layered(self, point: Vec2, layers: u32) -> f32 {
        let layer = |index: u32| {
            let fineness = 1 << index;
            let noise = Self { seed: self.seed + 101 * index, period: self.period * fineness };
            // The shift keeps the layers' grids from lining up.
            noise.at(point * fineness as f32 + 0.37 * index as f32) / fineness as f32
        };
        (0..layers).map(layer).sum::<f32>() * 0.75
    }
}

/// The `index`th of a fixed series of numbers from 0 to 1.
pub(super) fn chance(seed: u32, index: u32) -> f32 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
    (stir(stir(stir(seed.wrapping_add(1)).wrapping_add(index))) >> 8) as f32 / (1 << 24) as f32
}
