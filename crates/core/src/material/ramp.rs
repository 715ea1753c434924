//! A remap, as a row of texels.

use glam::Vec4;

use super::surface::unit_texel;
use crate::model::{Gradient, Look, Rgb};

/// Colour and opacity by a texel's density: the mean of its premultiplied channels.
#[derive(Debug, PartialEq)]
pub struct Ramp {
    gradient: Gradient,
    pub(super) texels: [[u8; 4]; Self::WIDTH],
}

impl Ramp {
    pub const WIDTH: usize = 256;

    /// `None` for a look that remaps neither colour nor opacity.
    pub(super) fn of(look: &Look) -> Option<Self> {
        let gradient =
            look.remap.clone().or_else(|| look.remap_alpha.as_ref().map(|_| Gradient::default()))?;
        let texels = std::array::from_fn(|x| {
            let density = x as f64 / (Self::WIDTH - 1) as f64;
            let place = look.steps.map_or(density, |steps| tone(density, steps, look.cutoff.unwrap_or(0.0)));
            let Rgb([r, g, b]) = gradient.at(place);
            [r, g, b, (look.remap_alpha.as_ref().map_or(1.0, |alpha| alpha.at(place)) * 255.0).round() as u8]
        });
        Some(Self { gradient, texels })
    }

    /// The gradient's colour for a density from 0 to 1.
    pub fn at(&self, density: f64) -> Rgb {
        self.gradient.at(density)
    }

    /// The nearest texel, as the shader finds it.
    pub(super) fn nearest(&self, density: f32) -> Vec4 {
        unit_texel(self.texels[((density * (Self::WIDTH - 1) as f32 + 0.5) as usize).min(Self::WIDTH - 1)])
    }
}

/// Where in the gradient a density's tone is. The tones share equally the densities that a cutoff leaves, and
/// run from one end of the gradient to the other.
fn tone(density: f64, steps: u32, cutoff: f64) -> f64 {
    let last = f64::from(steps.max(2) - 1);
    ((density - cutoff) / (1.0 - cutoff).max(1e-6) * (last + 1.0)).floor().clamp(0.0, last) / last
}
