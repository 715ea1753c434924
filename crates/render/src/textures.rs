//! Images on the GPU, each uploaded on first use.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

use sparkloom_core::Image;
use sparkloom_core::draw::Style;
use sparkloom_core::model::{Blend, Builtin};

use crate::bindings::{self, view_of};
use crate::{Gpu, RenderError};

const BUILTIN_COLUMNS: u32 = 4;

pub(crate) struct Textures {
    /// A tile for each built-in texture.
    pub(crate) builtins: wgpu::TextureView,
    pub(crate) noise: wgpu::TextureView,
    /// Bound where a frame has nothing to bind.
    pub(crate) blank: wgpu::TextureView,
    /// Trilinear and repeating. The shader itself keeps inside a cell, and finds the nearest pixel.
    pub(crate) sampler: wgpu::Sampler,
    filled_tiles: Mutex<BTreeSet<Builtin>>,
    filled_noise: Once,
    images: Mutex<Vec<Upload>>,
}

/// A user's image. It leaves the GPU once nothing else holds the image.
struct Upload {
    image: Weak<Image>,
    is_raw: bool,
    view: wgpu::TextureView,
}

impl Textures {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let tiles = [BUILTIN_COLUMNS, (Builtin::ALL.len() as u32).div_ceil(BUILTIN_COLUMNS)];
        Self {
            builtins: view_of(&mipmapped(device, [Builtin::SIDE; 2], tiles)),
            noise: view_of(&mipmapped(device, [Image::NOISE_SIDE; 2], [1; 2])),
            blank: view_of(&mipmapped(device, [1; 2], [1; 2])),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            filled_tiles: Mutex::default(),
            filled_noise: Once::new(),
            images: Mutex::default(),
        }
    }

    /// Uploads a built-in texture to the tile of its own number, unless it is there.
    pub(crate) fn fill_builtin(&self, queue: &wgpu::Queue, builtin: Builtin) {
        let mut filled = self.filled_tiles.lock().unwrap_or_else(PoisonError::into_inner);
        if filled.insert(builtin) {
            let tile = [builtin as u32 % BUILTIN_COLUMNS, builtin as u32 / BUILTIN_COLUMNS];
            upload(queue, &self.builtins, tile, builtin.image().premultiplied());
        }
    }

    pub(crate) fn fill_noise(&self, queue: &wgpu::Queue) {
        self.filled_noise.call_once(|| upload(queue, &self.noise, [0; 2], Image::noise().clone()));
    }

    /// A user's image, premultiplied; or if `is_raw` as it is, for one that already is.
    pub(crate) fn image(
        &self,
        gpu: &Gpu,
        image: &Arc<Image>,
        is_raw: bool,
    ) -> Result<wgpu::TextureView, RenderError> {
        let is_same =
            |upload: &&Upload| upload.is_raw == is_raw && upload.image.as_ptr() == Arc::as_ptr(image);
        if let Some(upload) = self.uploads().iter().find(is_same) {
            return Ok(upload.view.clone());
        }
        let size = [image.width(), image.height()];
        if let Some(most) = gpu.broken_limit(size) {
            return Err(RenderError::ImageSize { size, most });
        }
        let view =
            view_of(&gpu.allocate(|device| mipmapped(device, size.map(u32::next_power_of_two), [1; 2]))?);
        upload(&gpu.queue, &view, [0; 2], if is_raw { Image::clone(image) } else { image.premultiplied() });
        self.uploads().push(Upload { image: Arc::downgrade(image), is_raw, view: view.clone() });
        Ok(view)
    }

    pub(crate) fn forget_dropped_images(&self) {
        self.uploads().retain(|upload| upload.image.strong_count() > 0);
    }

    /// Never held during an upload, so that one thread's large image keeps no other thread from drawing.
    fn uploads(&self) -> MutexGuard<'_, Vec<Upload>> {
        self.images.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Gpu {
    /// Uploads a style's image now, which its first draw would otherwise wait for. That draw reports any failure.
    #[doc(hidden)]
    pub fn preload(&self, style: &Style) {
        if let Some(image) = &style.image {
            _ = self.shared.textures.image(self, image, style.look.blend == Blend::Premultiplied);
        }
    }
}

/// Columns and rows of tiles of one size, with the levels that one tile has.
fn mipmapped(device: &wgpu::Device, tile: [u32; 2], [columns, rows]: [u32; 2]) -> wgpu::Texture {
    let size = [tile[0] * columns, tile[1] * rows];
    let mut descriptor =
        bindings::texture_descriptor(size, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_DST);
    descriptor.mip_level_count = tile[0].max(tile[1]).ilog2() + 1;
    device.create_texture(&descriptor)
}

fn upload(queue: &wgpu::Queue, view: &wgpu::TextureView, [column, row]: [u32; 2], image: Image) {
    for (level, image) in (0..).zip(image.mipmaps()) {
        let size = [image.width(), image.height()];
        bindings::write_rows(
            queue,
            view.texture(),
            (level, [column * size[0], row * size[1]]),
            size,
            image.rgba(),
        );
    }
}
