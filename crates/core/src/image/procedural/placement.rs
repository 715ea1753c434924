//! Where a texture's pixels lie in a layer that has been moved, turned and scaled.

use glam::Vec2;

use super::raster::Raster;
use crate::model::TextureLayer;

pub(super) struct Placement {
    /// The texture's size, in pixels.
    pub(super) size: [usize; 2],
    /// The layer's centre, in the texture.
    pub(super) position: Vec2,
    /// The direction of the layer's x axis, in the texture.
    pub(super) direction: Vec2,
    pub(super) scale: Vec2,
}

impl Placement {
    pub(super) fn of(layer: &TextureLayer, size: [usize; 2]) -> Self {
        let [position, scale] = [layer.position, layer.scale].map(|pair| Vec2::from(pair.map(|x| x as f32)));
        Self { size, position, direction: direction(layer.rotation), scale }
    }

    /// The texture's own space.
    pub(super) fn whole(size: [usize; 2]) -> Self {
        Self { size, position: Vec2::ZERO, direction: Vec2::X, scale: Vec2::ONE }
    }

    /// How far it is in the layer to the next pixel on the right, and to the next below.
    pub(super) fn pixel_steps(&self) -> [Vec2; 2] {
        let [width, height] = self.size.map(|side| side as f32);
        [Vec2::new(2.0 / width, 0.0), Vec2::new(0.0, -2.0 / height)].map(|step| self.layer_from_texture(step))
    }

    /// Calls `value` with the centre of each pixel, in the layer's space.
    pub(super) fn raster<T: Copy>(&self, value: impl FnMut(Vec2) -> T) -> Raster<T> {
        self.raster_with_margin(0, value)
    }

    /// [`Self::raster`], with this many more pixels on each side.
    pub(super) fn raster_with_margin<T: Copy>(
        &self,
        margin: usize,
        mut value: impl FnMut(Vec2) -> T,
    ) -> Raster<T> {
        let [right, down] = self.pixel_steps();
        let corner = self.layer_from_texture(Vec2::new(-1.0, 1.0) - self.position);
        let (size, first) = (self.size.map(|side| side + 2 * margin), 0.5 - margin as f32);
        Raster::from_fn(size, |x, y| value(corner + right * (x as f32 + first) + down * (y as f32 + first)))
    }

    fn layer_from_texture(&self, offset: Vec2) -> Vec2 {
        Vec2::new(offset.dot(self.direction), offset.dot(self.direction.perp())) / self.scale
    }
}

/// The unit vector at this many degrees anticlockwise from +x.
pub(super) fn direction(degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(cos as f32, sin as f32)
}
