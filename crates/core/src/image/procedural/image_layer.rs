//! The layer that shows another image.

use glam::{UVec2, Vec2, Vec4};

use super::placement::Placement;
use super::raster::{Raster, bilinear, split, within};
use crate::image::Images;
use crate::model::{FilterEdges, ImageLayer, Look};

/// The most samples along each side of a pixel, where the image is finer than the texture.
const MOST_SAMPLES: f32 = 3.0;

pub(super) fn draw(layer: &ImageLayer, place: &Placement, variant: u32, images: &Images) -> Raster<Vec4> {
    let image = images.resolve(&layer.texture);
    let look = Look { texture: layer.texture.clone(), ..Look::default() };
    let grid = look.effective_flipbook().or_else(|| images.variants(&layer.texture)).unwrap_or_default();
    let cell = variant % grid.cell_count();
    let size = UVec2::new(image.width / grid.columns, image.height / grid.rows);
    let corner = UVec2::new(cell % grid.columns, cell / grid.columns) * size;
    let edges = if layer.repeat { FilterEdges::Repeat } else { FilterEdges::Extend };
    let texel = |x, y| {
        let [x, y] = [within(x, size.x as usize, edges), within(y, size.y as usize, edges)];
        let color =
            Vec4::from(image.pixel(corner.x + x as u32, corner.y + y as u32).map(f32::from)) * (1.0 / 255.0);
        color.with_w(1.0) * color.w
    };
    let sample = |point: Vec2| {
        if !layer.repeat && point.abs().max_element() > 1.0 {
            return Vec4::ZERO;
        }
        let from_corner = Vec2::new(1.0 + point.x, 1.0 - point.y) / 2.0;
        let share = if layer.repeat { split(from_corner).1 } else { from_corner };
        bilinear(share * size.as_vec2() - 0.5, texel)
    };
    let offsets = sample_offsets(place, size.as_vec2());
    place.raster(|point| {
        let color = offsets.iter().map(|offset| sample(point + offset)).sum::<Vec4>() / offsets.len() as f32;
        if layer.luminance {
            Vec4::splat(0.2126 * color.x + 0.7152 * color.y + 0.0722 * color.z)
        } else {
            color
        }
    })
}

/// Where a pixel is sampled, from its centre: about once for each texel that it covers.
fn sample_offsets(place: &Placement, image_size: Vec2) -> Vec<Vec2> {
    let [across, down] = place.pixel_steps().map(|step| {
        let count = (step * image_size / 2.0).length().round().clamp(1.0, MOST_SAMPLES);
        (0..count as u32).map(move |index| step * ((index as f32 + 0.5) / count - 0.5))
    });
    down.flat_map(|y| across.clone().map(move |x| x + y)).collect()
}
