//! A device, and what everything that draws on it shares.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Arc, OnceLock, mpsc};
use std::task::{Context, Poll, Waker};

use crate::RenderError;
use crate::compute::Kernels;
use crate::models::Models;
use crate::pipelines::Pipelines;
use crate::post::PostPipelines;
use crate::textures::Textures;

/// A GPU to draw with. Clones share their pipelines and textures, so make one and clone it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) shared: Arc<Shared>,
    /// Apart from `shared`, as the device's callbacks hold it and must not keep the device alive.
    failure: Arc<OnceLock<RenderError>>,
}

pub(crate) struct Shared {
    pub(crate) pipelines: Pipelines,
    pub(crate) kernels: Kernels,
    pub(crate) post: PostPipelines,
    pub(crate) textures: Textures,
    pub(crate) models: Models,
}

impl Gpu {
    /// Opens the best GPU there is, with no window, and [guards](Self::guarded) it. `WGPU_BACKEND` chooses
    /// among the drivers.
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
        let failure = Arc::default();
        guard(&device, &failure);
        Ok(Self { failure, ..Self::from_device(device, queue) })
    }

    /// Draws with a device that is already open. It needs no features, and WebGL2's limits are enough.
    ///
    /// The device's callbacks for errors and for its loss stay the caller's.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let shared = Shared {
            pipelines: Pipelines::new(&device),
            kernels: Kernels::default(),
            post: PostPipelines::new(&device),
            textures: Textures::new(&device),
            models: Models::default(),
        };
        Self { device, queue, shared: Arc::new(shared), failure: Arc::default() }
    }

    /// Takes over the device's callbacks. If the device is then lost, or has no memory for something small,
    /// all that uses it fails with the [`failure`](Self::failure). By itself wgpu would panic, or draw nothing.
    ///
    /// ```
    /// # use sparkloom_render::{Canvas, Gpu, RenderError};
    /// # let opened = Gpu::new()?;
    /// # let (device, queue) = (opened.device().clone(), opened.queue().clone());
    /// let gpu = Gpu::from_device(device, queue).guarded();
    /// let canvas = Canvas::new(&gpu);
    /// gpu.device().destroy();
    /// assert_eq!(canvas.read(), Err(RenderError::DeviceLost));
    /// assert_eq!(gpu.failure(), Some(RenderError::DeviceLost));
    /// # Ok::<(), RenderError>(())
    /// ```
    #[must_use]
    pub fn guarded(self) -> Self {
        guard(&self.device, &self.failure);
        self
    }

    /// Why a [guarded](Self::guarded) device can do no more, once that is so. Open another to go on.
    pub fn failure(&self) -> Option<RenderError> {
        self.failure.get().cloned()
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
        let failed = |error: &dyn std::error::Error| self.explain(error);
        // First, as a device that was destroyed says so only when it is waited for, and has no buffer to map.
        self.wait()?;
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
        self.check()?;
        // wgpu has no error for a device that is lost during the wait: it panics.
        let status = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely())));
        self.check()?;
        status.map_err(|_| RenderError::DeviceLost)?.map(drop).map_err(|error| self.explain(&error))
    }

    /// Fails if the device has.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        self.failure().map_or(Ok(()), Err)
    }

    /// Makes a buffer or a texture that may not fit. One that does not is never used, so the device goes on.
    pub(crate) fn allocate<T>(&self, make: impl FnOnce(&wgpu::Device) -> T) -> Result<T, RenderError> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = make(&self.device);
        // Only a browser answers later, and there nothing may wait.
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(_)) => Err(RenderError::OutOfMemory),
            _ => self.check().map(|()| made),
        }
    }

    /// The GPU's limit, if a side of a texture is 0 or beyond that.
    pub(crate) fn broken_limit(&self, size: [u32; 2]) -> Option<u32> {
        let most = self.device.limits().max_texture_dimension_2d;
        size.iter().any(|side| !(1..=most).contains(side)).then_some(most)
    }

    /// Fails unless a picture of this size can be drawn.
    pub(crate) fn check_picture(&self, size: [u32; 2]) -> Result<(), RenderError> {
        self.check()?;
        self.broken_limit(size).map_or(Ok(()), |most| Err(RenderError::PictureSize { size, most }))
    }

    fn explain(&self, error: &dyn std::error::Error) -> RenderError {
        self.failure().unwrap_or_else(|| RenderError::Driver(error.to_string()))
    }
}

/// Has the device's first failure noted in `failure`.
fn guard(device: &wgpu::Device, failure: &Arc<OnceLock<RenderError>>) {
    let lost = Arc::clone(failure);
    device.set_device_lost_callback(move |_, message| {
        // wgpu gives a device up when there is no memory for its own use, and says so only in these words.
        let is_full = message == "Out of memory";
        lost.get_or_init(|| if is_full { RenderError::OutOfMemory } else { RenderError::DeviceLost });
    });
    let failure = Arc::clone(failure);
    device.on_uncaptured_error(Arc::new(move |error| match error {
        wgpu::Error::OutOfMemory { .. } => drop(failure.set(RenderError::OutOfMemory)),
        wgpu::Error::Internal { description, .. } => drop(failure.set(RenderError::Driver(description))),
        // After a failure these follow from it; before one, they are bugs.
        wgpu::Error::Validation { description, .. } => assert!(failure.get().is_some(), "{description}"),
    }));
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gpu").finish_non_exhaustive()
    }
}
