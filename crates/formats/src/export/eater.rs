//! Erosion and smoke, as an export bakes them.

use sparkloom_core::Image;
use sparkloom_core::draw::erosion;
use sparkloom_core::model::{Look, MaterialKind, Smoke};

use crate::pixels;

/// One frozen moment of the noise that erodes sprites and shades smoke.
#[derive(Clone, Copy)]
pub(super) struct Eater {
    grain: f64,
    is_smoke: bool,
}

impl Eater {
    pub(super) fn of(look: &Look) -> Self {
        let smoke = if let MaterialKind::Smoke(smoke) = &look.material.kind { Some(smoke) } else { None };
        Self { grain: smoke.map_or(Smoke::default().grain, |smoke| smoke.grain), is_smoke: smoke.is_some() }
    }

    pub(super) fn noise(self, cell: usize, place: [f64; 2]) -> [f64; 4] {
        const TEXELS_PER_LUMP: f64 = 32.0;
        let [x, y] = place.map(|along| (along * self.grain * TEXELS_PER_LUMP) as i64 + 71 * cell as i64);
        let side = i64::from(Image::NOISE_SIDE);
        pixels::pixel(Image::noise(), x % side, y % side).map(|byte| f64::from(byte) / 255.0)
    }

    pub(super) fn kept(self, alpha: f64, noise: f64, erosion: f64) -> f64 {
        erosion::kept(erosion::strength(noise as f32, alpha as f32), erosion as f32, self.is_smoke).into()
    }

    pub(super) fn eat(
        self,
        [r, g, b, alpha]: [f64; 4],
        cell: usize,
        place: [f64; 2],
        erosion: f64,
    ) -> [f64; 4] {
        let noise = self.noise(cell, place);
        let shade = f64::from(erosion::shade(noise[1] as f32, self.is_smoke));
        [r * shade, g * shade, b * shade, alpha * self.kept(alpha, noise[0], erosion)]
    }
}
