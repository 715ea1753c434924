//! A device, and what everything that draws on it shares.

use std::sync::{Arc, mpsc};

use crate::RenderError;
use crate::compute::Kernels;
use crate::pipelines::Pipelines;
use crate::post::PostPipelines;
use crate::textures::Textures;

/// A GPU to draw with. Clones share their pipelines and textures, so make one and clone it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) shared: Arc<Shared>,
}

pub(crate) struct Shared {
    pub(crate) pipelines: Pipelines,
    pub(crate) kernels: Kernels,
    pub(crate) post: PostPipelines,
    pub(crate) textures: Textures,
}

impl Gpu {
    /// Opens the best GPU there is, with no window. `WGPU_BACKEND` chooses among the drivers.
    pub fn new() -> Result<Self, RenderError> {
        // OpenGL comes second: looking for it is slow, and noisy where there is no display.
        let adapter = [wgpu::Backends::PRIMARY, wgpu::Backends::SECONDARY].into_iter().find_map(|backends| {
            let instance = wgpu::InstanceDescriptor {
                backends,
                flags: wgpu::InstanceFlags::empty(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            };
            let options = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::HighPerformance,
                ..Default::default()
            };
            pollster::block_on(wgpu::Instance::new(instance.with_env()).request_adapter(&options)).ok()
        });
        let adapter = adapter.ok_or(RenderError::NoDriver)?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| RenderError::Driver(error.to_string()))?;
        Ok(Self::from_device(device, queue))
    }

    /// Draws with a device that is already open. It needs no features, and WebGL2's limits are enough.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let shared = Shared {
            pipelines: Pipelines::new(&device),
            kernels: Kernels::default(),
            post: PostPipelines::new(&device),
            textures: Textures::new(&device),
        };
        Self { device, queue, shared: Arc::new(shared) }
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Waits for all that has been submitted, and lends the bytes of a buffer that can be mapped.
    pub(crate) fn read<T>(
        &self,
        buffer: &wgpu::Buffer,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        let failed = |error: &dyn std::error::Error| RenderError::Driver(error.to_string());
        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.wait()?;
        receiver.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let taken = take(&buffer.get_mapped_range(..).map_err(|error| failed(&error))?);
        buffer.unmap();
        Ok(taken)
    }

    /// Waits for all that has been submitted.
    pub(crate) fn wait(&self) -> Result<(), RenderError> {
        let status = self.device.poll(wgpu::PollType::wait_indefinitely());
        status.map(drop).map_err(|error| RenderError::Driver(error.to_string()))
    }

    pub(crate) fn check_size(&self, what: &'static str, size: [u32; 2]) -> Result<(), RenderError> {
        let most = self.device.limits().max_texture_dimension_2d;
        let fits = size.iter().all(|side| (1..=most).contains(side));
        if fits { Ok(()) } else { Err(RenderError::Size { what, size, most }) }
    }
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gpu").finish_non_exhaustive()
    }
}
