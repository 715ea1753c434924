//! Dispatches, gathered with their data so that many ticks go in one upload and one submit.

use std::ops::Range;

use bytemuck::Pod;
use sparkloom_core::gpu::layout::Job;
use sparkloom_core::model::Space;
use wgpu::BufferUsages;

use super::kernels::{Kernel, WORKGROUP_ROWS};
use crate::{Gpu, RenderError, bindings};

/// Work is submitted once it has this many rows or bytes. That bounds memory, and keeps a long
/// catch-up from looking to the driver like a hang.
const ROWS_AT_ONCE: u64 = 1 << 21;
const BYTES_AT_ONCE: usize = 1 << 18;
const MAX_BACKLOG: u64 = 1 << 18;

/// What a dispatch binds.
#[derive(Clone)]
pub(super) enum Binding {
    /// Bytes of the upload.
    Data(Range<u64>),
    Buffer(wgpu::Buffer),
}

/// An emitter's plan on the GPU.
#[derive(Clone)]
pub(super) struct UploadedProgram {
    pub(super) group: wgpu::BindGroup,
    pub(super) space: Space,
}

struct Dispatch {
    kernel: Kernel,
    program: UploadedProgram,
    bound: Vec<Binding>,
    rows: u32,
}

pub(super) struct DispatchQueue {
    pub(super) gpu: Gpu,
    alignment: usize,
    bytes: Vec<u8>,
    upload: Option<wgpu::Buffer>,
    dispatches: Vec<Dispatch>,
    /// Rows of work since the last submit, and since the last wait.
    rows: u64,
    backlog: u64,
}

impl DispatchQueue {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let limits = gpu.device.limits();
        let alignment =
            limits.min_uniform_buffer_offset_alignment.max(limits.min_storage_buffer_offset_alignment);
        let (bytes, dispatches) = (Vec::new(), Vec::new());
        Self {
            gpu: gpu.clone(),
            alignment: alignment as usize,
            bytes,
            upload: None,
            dispatches,
            rows: 0,
            backlog: 0,
        }
    }

    /// Data for dispatches that are added before the next submit.
    pub(super) fn data<T: Pod>(&mut self, items: &[T]) -> Binding {
        let start = self.bytes.len().next_multiple_of(self.alignment);
        self.bytes.resize(start, 0);
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
        // No binding may be empty.
        self.bytes.resize(start + size_of_val(items).max(size_of::<T>()), 0);
        Binding::Data(start as u64..self.bytes.len() as u64)
    }

    pub(super) fn dispatch(
        &mut self,
        kernel: Kernel,
        program: &UploadedProgram,
        (job, elements): (Job, &wgpu::Buffer),
        own: impl IntoIterator<Item = Binding>,
    ) {
        let bound = [self.data(&[job]), Binding::Buffer(elements.clone())].into_iter().chain(own).collect();
        self.dispatches.push(Dispatch { kernel, program: program.clone(), bound, rows: job.rows });
        self.rows += u64::from(job.rows);
        self.backlog += u64::from(job.rows);
    }

    pub(super) fn is_full(&self) -> bool {
        self.rows >= ROWS_AT_ONCE || self.bytes.len() >= BYTES_AT_ONCE
    }

    /// Sends all that has been added, without waiting for it.
    pub(super) fn submit(&mut self) {
        if self.dispatches.is_empty() {
            return;
        }
        let Gpu { device, queue, shared, .. } = &self.gpu;
        let size = self.bytes.len() as u64;
        self.upload.take_if(|upload| upload.size() < size);
        let upload = &*self.upload.get_or_insert_with(|| {
            let size = size.next_power_of_two().min(device.limits().max_buffer_size);
            bindings::buffer(device, size, BufferUsages::UNIFORM | BufferUsages::STORAGE)
        });
        queue.write_buffer(upload, 0, &self.bytes);
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        for Dispatch { kernel, program, bound, rows } in self.dispatches.drain(..) {
            let built = shared.kernels.get(device, kernel, program.space);
            let resources = bound.iter().map(|bound| match bound {
                Binding::Buffer(buffer) => buffer.as_entire_binding(),
                Binding::Data(bytes) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: upload,
                    offset: bytes.start,
                    size: wgpu::BufferSize::new(bytes.end - bytes.start),
                }),
            });
            pass.set_pipeline(&built.pipeline);
            pass.set_bind_group(0, &program.group, &[]);
            pass.set_bind_group(1, &bindings::group(device, &built.job_layout, resources), &[]);
            pass.dispatch_workgroups(rows.div_ceil(WORKGROUP_ROWS), 1, 1);
        }
        drop(pass);
        queue.submit([encoder.finish()]);
        self.bytes.clear();
        self.rows = 0;
    }

    /// Waits for all that has been added, if that is enough to be worth waiting for.
    pub(super) fn wait_if_behind(&mut self) -> Result<(), RenderError> {
        if self.backlog < MAX_BACKLOG {
            return Ok(());
        }
        self.backlog = 0;
        self.submit();
        self.gpu.wait()
    }

    /// Waits for all that has been added, and copies the start of a buffer from the GPU.
    pub(super) fn read<T: Pod>(&mut self, buffer: &wgpu::Buffer, count: u32) -> Result<Vec<T>, RenderError> {
        self.submit();
        let size = u64::from(count) * size_of::<T>() as u64;
        let copy = self.gpu.allocate(|device| bindings::buffer(device, size, BufferUsages::MAP_READ))?;
        let mut encoder = self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, size);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.read(&copy, |bytes| {
            bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
        })
    }
}
