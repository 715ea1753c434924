//! Pixels read back from the GPU.

use crate::bindings::{self, size_of_view};
use crate::{Gpu, RenderError};

/// The most that is copied back at a time, well inside any GPU's limit for a buffer.
const BAND_BYTES: u32 = 64 << 20;

/// Premultiplied sRGB pixels, four bytes each, in rows from the top left.
///
/// Alpha says how much of a background is hidden, so added light has colour above its alpha. To lay
/// the picture over a background, take `colour + background × (1 - alpha)`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// The pixels.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// The pixel `x` from the left and `y` from the top. Panics outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width, "column {x} is outside the picture");
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// Waits for the GPU, and copies a texture that has four bytes a pixel.
    pub(crate) fn read(gpu: &Gpu, view: &wgpu::TextureView) -> Result<Self, RenderError> {
        let [width, height] = size_of_view(view);
        let row = width as usize * 4;
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band = (BAND_BYTES / stride).min(height);
        let buffer = gpu.allocate(|device| {
            bindings::buffer(device, (stride * band).into(), wgpu::BufferUsages::MAP_READ)
        })?;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut rgba = Vec::with_capacity(row * height as usize);
        for top in (0..height).step_by(band as usize) {
            let rows = band.min(height - top);
            let origin = wgpu::Origin3d { x: 0, y: top, z: 0 };
            let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
            );
            gpu.queue.submit([encoder.finish()]);

            gpu.read(&buffer, |bytes| {
                for padded in bytes.chunks(stride as usize).take(rows as usize) {
                    rgba.extend_from_slice(&padded[..row]);
                }
            })?;
        }
        Ok(Self { width, height, rgba })
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({} × {})", self.width, self.height)
    }
}
