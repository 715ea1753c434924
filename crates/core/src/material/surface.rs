//! The CPU reference of a material's shading: its texture, dissolved by noise and remapped.
//!
//! `material.wgsl` in `sparkloom-render` is its twin, and a test there holds the two together. Colours
//! are premultiplied sRGB numbers, and uv runs from (0, 0) at a cell's top left to (1, 1).

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::{Extension, Ramp, Style};
use crate::Image;
use crate::model::Builtin;

/// The cells of noise across [`Image::noise`].
pub(super) const NOISE_CELLS: f32 = 8.0;
/// The range of resistance over which a dissolving edge fades.
pub(super) const SPRITE_SOFTNESS: f32 = 0.15;
pub(super) const SMOKE_SOFTNESS: f32 = 0.5;

/// The part of a material that colours a pixel, before the particle's own colour: its texture slots, and how they combine.
#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    pub texture: TextureSource,
    pub cells: CellGrid,
    pub dissolve: Dissolve,
    /// The gradient of a remap.
    pub ramp: Option<Arc<Ramp>>,
    pub extension: Option<Arc<Extension>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum TextureSource {
    Builtin(Builtin),
    Image {
        image: Arc<Image>,
        /// Whether its colours are already multiplied by its alpha.
        is_premultiplied: bool,
    },
}

impl TextureSource {
    pub fn image(&self) -> &Arc<Image> {
        match self {
            Self::Builtin(builtin) => builtin.image(),
            Self::Image { image, .. } => image,
        }
    }

    pub(crate) fn is_premultiplied(&self) -> bool {
        matches!(self, Self::Image { is_premultiplied: true, .. })
    }
}

/// Equal cells in an image, counted along rows. In texels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CellGrid {
    /// The top left of the first cell.
    pub origin: [f64; 2],
    pub cell_size: [f64; 2],
    pub columns: u32,
    pub count: u32,
}

impl CellGrid {
    pub(super) const WHOLE_BUILTIN: Self =
        Self { origin: [0.0; 2], cell_size: [Builtin::SIDE as f64; 2], columns: 1, count: 1 };

    pub(super) fn of(style: &Style) -> Self {
        let [x, y, ..] = style.look.rect.unwrap_or_default();
        let book = style.look.flipbook.clone().unwrap_or_default();
        Self {
            origin: [x, y],
            cell_size: style.cell_size(),
            columns: book.columns.max(1),
            count: book.cell_count().max(1),
        }
    }

    pub(crate) fn size_f32(&self) -> Vec2 {
        self.cell_size.map(|side| side as f32).into()
    }

    /// The top left of a cell.
    pub(crate) fn corner(&self, cell: u32) -> Vec2 {
        let origin = Vec2::from(self.origin.map(|x| x as f32));
        origin + UVec2::new(cell % self.columns, cell / self.columns).as_vec2() * self.size_f32()
    }
}

/// How noise acts on a surface. This is where dissolve (`erosion` in the file) is computed on the CPU.
///
/// Each texel has a resistance, from the noise and from its own alpha, so thin parts go first. It
/// fades as the erosion passes that. Smoke is also warped and lit by the same noise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dissolve {
    /// Whether any particle has an erosion above 0.
    pub is_eroded: bool,
    pub is_smoke: bool,
    /// How many cells of noise fit across a quad.
    pub grain: f64,
}

/// The noise at one place, from 0 to 1.
#[derive(Debug, Clone, Copy)]
pub struct NoiseSample {
    pub height: f32,
    pub light: f32,
}

impl NoiseSample {
    /// From a texel of [`Image::noise`].
    pub fn of_texel([height, light, ..]: [f32; 4]) -> Self {
        Self { height, light }
    }

    /// How much erosion a texel of this alpha withstands here.
    pub(super) fn resistance(self, alpha: f32) -> f32 {
        0.6 * self.height + 0.4 * alpha
    }
}

impl Dissolve {
    /// Whether the noise changes anything.
    pub fn uses_noise(&self) -> bool {
        self.is_eroded || self.is_smoke
    }

    /// The share of a texel of this alpha that is left at an erosion from 0 to 1.
    pub fn remaining(&self, noise: NoiseSample, alpha: f32, erosion: f32) -> f32 {
        remaining(noise.resistance(alpha), erosion, self.softness())
    }

    pub(super) fn softness(&self) -> f32 {
        if self.is_smoke { SMOKE_SOFTNESS } else { SPRITE_SOFTNESS }
    }

    /// What multiplies a texel's colour.
    pub fn lighting(&self, noise: NoiseSample) -> f32 {
        if self.is_smoke { 0.78 + 0.22 * noise.light } else { 1.0 }
    }

    /// The noise at a uv, and where that uv is warped to. `phase` is an instance's `drift`, in cells of noise.
    fn sample(&self, uv: Vec2, phase: f32) -> (NoiseSample, Vec2) {
        let grain = self.grain as f32;
        let position = uv * grain;
        let coarse = sample_noise(position * 0.6 + phase * Vec2::new(-0.25, 0.75));
        let warp = if self.is_smoke { coarse.zw() - 0.5 } else { Vec2::ZERO };
        let noise = sample_noise(position + warp * 0.5 + phase * Vec2::new(0.125, 1.0));
        // The edges stay put, so that nothing is pushed out of the quad.
        let warped = uv + warp * 4.0 * uv * (1.0 - uv) * (0.4 / grain).min(0.2);
        (NoiseSample::of_texel(noise.into()), warped)
    }
}

/// A surface at one place, before erosion. A bake shades one of these at several erosions.
#[derive(Debug, Clone, Copy)]
pub struct Texel {
    pub(super) color: Vec4,
    /// How much erosion it withstands.
    pub(super) resistance: f32,
}

/// A surface's final colour, in both forms.
#[derive(Debug, Clone, Copy)]
pub struct Shaded {
    pub premultiplied: Vec4,
    /// Where it is clear this is still a fitting colour, or filtering would give a dark fringe.
    pub straight: Vec4,
}

impl Surface {
    /// Reads a cell at a uv, filtered bilinearly and never touching its neighbours.
    pub fn sample(&self, cell: u32, uv: Vec2, noise_phase: f32) -> Texel {
        let (noise, warped_uv) = self.dissolve.sample(uv, noise_phase);
        if let Some(extension) = &self.extension {
            return extension.sample(self, cell, [uv, warped_uv], noise);
        }
        let image = self.texture.image();
        let (first, size) = (self.cells.corner(cell), self.cells.size_f32());
        let last = (first + size).min(UVec2::new(image.width(), image.height()).as_vec2()) - 1.0;
        let color = bilinear(first + warped_uv * size, |at| {
            premultiplied_texel(image, at.max(first).min(last).as_uvec2(), self.texture.is_premultiplied())
        });
        let lit = color.xyz() * self.dissolve.lighting(noise);
        Texel { color: lit.extend(color.w), resistance: noise.resistance(color.w) }
    }

    /// Dissolves a texel and then remaps it, so that an eaten edge takes the ramp's first colours.
    pub fn shade(&self, texel: Texel, erosion: f32) -> Shaded {
        if let Some(extension) = &self.extension {
            return extension.shade(self, texel, erosion);
        }
        let Texel { color, resistance } = texel;
        let left = color * remaining(resistance, erosion, self.dissolve.softness());
        let Some(ramp) = &self.ramp else {
            let straight = if color.w > 0.0 { color.xyz() / color.w } else { Vec3::ONE };
            return Shaded { premultiplied: left, straight: straight.extend(left.w) };
        };
        let remapped = ramp.nearest(left.xyz().element_sum() / 3.0).xyz();
        Shaded { premultiplied: (remapped * left.w).extend(left.w), straight: remapped.extend(left.w) }
    }

    /// Whether it shows anything but its texture as it is.
    pub fn is_shaded(&self) -> bool {
        self.dissolve.uses_noise()
            || self.ramp.is_some()
            || self.extension.as_ref().is_some_and(|own| own.changes_texels)
    }
}

/// The share of a texel that is left at an erosion from 0 to 1.
pub(super) fn remaining(resistance: f32, erosion: f32, softness: f32) -> f32 {
    ((resistance - erosion * (1.0 + softness)) / softness + 1.0).clamp(0.0, 1.0)
}

pub(super) fn premultiplied_texel(image: &Image, at: UVec2, is_premultiplied: bool) -> Vec4 {
    let texel = unit_texel(image.pixel(at.x, at.y));
    if is_premultiplied { texel } else { (texel.xyz() * texel.w).extend(texel.w) }
}

/// `position` is in cells of noise, and wraps.
fn sample_noise(position: Vec2) -> Vec4 {
    let side = Image::NOISE_SIDE as i32;
    bilinear(position * (side as f32 / NOISE_CELLS), |at| {
        let [x, y] = at.as_ivec2().to_array().map(|index| index.rem_euclid(side) as u32);
        unit_texel(Image::noise().pixel(x, y))
    })
}

/// Mixes the four texels round a point, given a function of whole coordinates.
pub(super) fn bilinear(point: Vec2, texel: impl Fn(Vec2) -> Vec4) -> Vec4 {
    let first = (point - 0.5).floor();
    let share = point - 0.5 - first;
    let row = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), share.x);
    row(first).lerp(row(first + Vec2::Y), share.y)
}

pub(super) fn unit_texel(bytes: [u8; 4]) -> Vec4 {
    bytes.map(|byte| f32::from(byte) / 255.0).into()
}
