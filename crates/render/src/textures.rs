//! Images on the GPU, each uploaded on first use.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

use sparkloom_core::Image;
use sparkloom_core::draw::Style;
use sparkloom_core::model::{Blend, Builtin};

use crate::bindings::{self, view_of};
use crate::{Gpu, RenderError};

pub(crate) struct Textures {
    /// A layer for each built-in texture.
    pub(crate) builtins: wgpu::TextureView,
    pub(crate) noise: wgpu::TextureView,
    /// Bound where a frame has nothing to bind.
    pub(crate) blank: wgpu::TextureView,
    /// Trilinear and repeating. The shader itself keeps inside a cell, and finds the nearest pixel.
    pub(crate) sampler: wgpu::Sampler,
    filled_layers: Mutex<BTreeSet<Builtin>>,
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
        Self {
            builtins: view_of(&mipmapped(device, [Builtin::SIDE; 2], Builtin::ALL.len() as u32)),
            noise: view_of(&mipmapped(device, [Image::NOISE_SIDE; 2], 1)),
            blank: view_of(&mipmapped(device, [1; 2], 1)),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            filled_layers: Mutex::default(),
            filled_noise: Once::new(),
            images: Mutex::default(),
        }
    }

    /// Uploads a built-in texture to the layer of its own number, unless it is there.
    pub(crate) fn fill_builtin(&self, queue: &wgpu::Queue, builtin: Builtin) {
        let mut filled = self.filled_layers.lock().unwrap_or_else(PoisonError::into_inner);
        if filled.insert(builtin) {
            upload(queue, &self.builtins, builtin as u32, builtin.image().premultiplied());
        }
    }

    pub(crate) fn fill_noise(&self, queue: &wgpu::Queue) {
        self.filled_noise.call_once(|| upload(queue, &self.noise, 0, Image::noise().clone()));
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
        let view = view_of(&gpu.allocate(|device| mipmapped(device, size.map(u32::next_power_of_two), 1))?);
        upload(&gpu.queue, &view, 0, if is_raw { Image::clone(image) } else { image.premultiplied() });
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

fn mipmapped(device: &wgpu::Device, size: [u32; 2], layers: u32) -> wgpu::Texture {
    let mut descriptor =
        bindings::texture_descriptor(size, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_DST);
    descriptor.mip_level_count = size[0].max(size[1]).ilog2() + 1;
    descriptor.size.depth_or_array_layers = layers;
    device.create_texture(&descriptor)
}

fn upload(queue: &wgpu::Queue, view: &wgpu::TextureView, layer: u32, image: Image) {
    for (level, image) in (0..).zip(image.mipmaps()) {
        bindings::write_rows(
            queue,
            view.texture(),
            (level, layer),
            [image.width(), image.height()],
            image.rgba(),
        );
    }
}
