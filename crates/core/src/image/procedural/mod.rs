//! Making an effect's procedural textures.
//!
//! The pixels must be the same on every platform, so nothing here uses more than IEEE arithmetic, square roots
//! and `libm`.

mod blur;
mod filters;
mod image_layer;
mod lattice;
mod noise;
mod placement;
mod raster;
mod sectors;
mod shapes;

use glam::{Vec3, Vec4};

use self::placement::Placement;
use self::raster::{Raster, length};
use super::{Image, Images};
use crate::model::{Flipbook, Keys, LayerBlend, LayerKind, ProceduralTexture, TextureLayer};
use crate::random::derive;

/// What a clear pixel holds. It is white, as in the built-in textures, so that it gives no dark fringe.
const CLEAR: [u8; 4] = [255, 255, 255, 0];

/// One drawing of a stack.
#[derive(Clone, Copy)]
struct Variant {
    index: u32,
    /// What each layer's and filter's own seed is mixed with.
    key: u32,
}

impl ProceduralTexture {
    /// Makes its image. It must have passed its checks, and `images` has all that its layers name.
    #[doc(hidden)]
    pub fn generate(&self, images: &Images) -> Image {
        generate(self, images)
    }
}

/// The texture must have passed its checks. `images` has all that its layers name.
pub(super) fn generate(texture: &ProceduralTexture, images: &Images) -> Image {
    let [width, height] = texture.sheet_size();
    let cell = texture.cell_size().map(|side| side as usize);
    let columns = Flipbook::holding(texture.variants).columns;
    let mut pixels = vec![CLEAR; width as usize * height as usize];
    for index in 0..texture.variants {
        let stack = stack(texture, Variant { index, key: derive(texture.seed, index) }, images);
        let (left, top) = ((index % columns) as usize * cell[0], (index / columns) as usize * cell[1]);
        for (row, colors) in pixels.chunks_mut(width as usize).skip(top).zip(stack.pixels.chunks(cell[0])) {
            for (pixel, color) in row[left..].iter_mut().zip(colors) {
                *pixel = straight_bytes(*color);
            }
        }
    }
    Image { width, height, rgba: pixels.into_flattened() }
}

fn stack(texture: &ProceduralTexture, variant: Variant, images: &Images) -> Raster<Vec4> {
    let size = texture.cell_size().map(|side| side as usize);
    let mut stack = Raster::filled(size, Vec4::ZERO);
    for layer in texture.layers.iter().filter(|layer| layer.enabled) {
        let picture = filters::apply(&layer.filters, draw(layer, size, variant, images), variant.key);
        let tint = Vec3::from(layer.color.to_unit_f32()).extend(1.0);
        for (below, color) in stack.pixels.iter_mut().zip(picture.pixels) {
            *below = blend(layer.blend, *below, color * tint, layer.opacity as f32);
        }
    }
    filters::apply(&texture.filters, stack, variant.key)
}

/// A layer in its place, before its filters and its colour.
fn draw(layer: &TextureLayer, size: [usize; 2], variant: Variant, images: &Images) -> Raster<Vec4> {
    let place = Placement::of(layer, size);
    let ramp = |curve: &Keys, t: f32| (curve.at(f64::from(t.clamp(0.0, 1.0))) as f32).clamp(0.0, 1.0);
    let values = match &layer.kind {
        LayerKind::Disc(disc) => shapes::disc(disc, &place),
        LayerKind::Ring(ring) => shapes::ring(ring, &place),
        LayerKind::Star(star) => shapes::star(star, &place),
        LayerKind::Polygon(polygon) => shapes::polygon(polygon, &place),
        LayerKind::Rays(rays) => shapes::rays(rays, &place, variant.key),
        LayerKind::Crescent(crescent) => shapes::crescent(crescent, &place),
        LayerKind::LinearRamp(own) => place.raster(|point| ramp(&own.curve, 0.5 + 0.5 * point.x)),
        LayerKind::RadialRamp(own) => place.raster(|point| ramp(&own.curve, length(point))),
        LayerKind::Noise(own) => noise::noise(own, &place, variant.key),
        LayerKind::Cracks(cracks) => noise::cracks(cracks, &place, variant.key),
        LayerKind::Image(own) => return image_layer::draw(own, &place, variant.index, images),
    };
    values.map(Vec4::splat)
}

/// All three colours are premultiplied.
fn blend(mode: LayerBlend, below: Vec4, layer: Vec4, opacity: f32) -> Vec4 {
    let faded = layer * opacity;
    match mode {
        LayerBlend::Normal => faded + below * (1.0 - faded.w),
        LayerBlend::Add => (below + faded).min(Vec4::ONE),
        LayerBlend::Subtract => with_alpha(below, (below.w - faded.w).max(0.0)),
        LayerBlend::Multiply => below * (faded + (1.0 - opacity)),
        LayerBlend::Max => below.max(faded),
        LayerBlend::Mix => faded + below * (1.0 - opacity),
        LayerBlend::Inside => faded * below.w + below * (1.0 - faded.w),
    }
}

/// The same colour at another opacity. What was clear had none, and is white.
fn with_alpha(color: Vec4, alpha: f32) -> Vec4 {
    if color.w > 1e-6 { (color / color.w).clamp(Vec4::ZERO, Vec4::ONE) * alpha } else { Vec4::splat(alpha) }
}

fn straight_bytes(color: Vec4) -> [u8; 4] {
    let straight = with_alpha(color, 1.0).with_w(color.w);
    let bytes = (straight * 255.0 + 0.5).to_array().map(|channel| channel as u8);
    if bytes[3] == 0 { CLEAR } else { bytes }
}
