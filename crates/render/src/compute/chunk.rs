//! Buffers for particles with consecutive ids.

use std::ops::Range;

use sparkloom_core::draw::{Depth, Instance};
use sparkloom_core::gpu::Program;
use sparkloom_core::gpu::layout::Job;
use sparkloom_core::model::Space;
use wgpu::BufferUsages;

use super::QuadBuffer;
use super::kernels::WORKGROUP_ROWS;
use crate::{Gpu, RenderError, bindings};

/// Bytes of a row in one of the columns of `pool.wgsl`, and how many of them every emitter has.
const LINE_BYTES: u64 = 16;
const BASIC_COLUMNS: u32 = 4;

const MIN_ROWS: u64 = 256;
/// Up to this size a chunk is twice what is needed, so that an emitter is one or two draw calls.
const ROOMY_ROWS: u64 = 1 << 16;
const MAX_ROWS: u64 = 1 << 20;

pub(super) struct Chunk {
    /// The id in its first row.
    pub(super) first_id: u64,
    pub(super) rows: u32,
    pub(super) elements: wgpu::Buffer,
    pub(super) quads: QuadBuffer,
}

impl Chunk {
    /// The rows for each chunk of an emitter that holds about this many particles.
    pub(super) fn rows_for(particles: u64, program: &Program, limits: &wgpu::Limits) -> u32 {
        let wanted = (2 * particles).clamp(MIN_ROWS, ROOMY_ROWS).max(particles / 8).next_power_of_two();
        // No other buffer has more bytes for a row than the elements do. Half is left for what is uploaded with it.
        let fitting =
            limits.max_storage_buffer_binding_size.min(limits.max_buffer_size / 2) / row_bytes(program);
        let dispatched = u64::from(limits.max_compute_workgroups_per_dimension) * u64::from(WORKGROUP_ROWS);
        wanted.min(MAX_ROWS).min(fitting).min(dispatched) as u32
    }

    pub(super) fn new(gpu: &Gpu, program: &Program, rows: u32) -> Result<Self, RenderError> {
        let buffer = |bytes: u64, usage| {
            gpu.allocate(|device| {
                bindings::buffer(device, bytes * u64::from(rows), usage | BufferUsages::STORAGE)
            })
        };
        let drawn = |bytes: usize| buffer(bytes as u64, BufferUsages::VERTEX | BufferUsages::COPY_SRC);
        let elements = buffer(row_bytes(program), BufferUsages::empty())?;
        let instances = drawn(size_of::<Instance>())?;
        let depths = (program.space != Space::Flat).then(|| drawn(size_of::<Depth>())).transpose()?;
        Ok(Self {
            first_id: 0,
            rows,
            elements,
            quads: QuadBuffer::new(&program.style, &instances, depths.as_ref())?,
        })
    }

    /// One past the id in its last row.
    pub(super) fn end_id(&self) -> u64 {
        self.first_id + u64::from(self.rows)
    }

    /// The job of working on those of `ids` that it holds, if it holds any.
    pub(super) fn job(&self, ids: &Range<u64>) -> Option<Job> {
        let (start, end) = (ids.start.max(self.first_id), ids.end.min(self.end_id()));
        (start < end).then(|| Job {
            first_row: (start - self.first_id) as u32,
            rows: (end - start) as u32,
            chunk_rows: self.rows,
            first_spawn: (start - ids.start) as u32,
            ..Job::default()
        })
    }
}

fn row_bytes(program: &Program) -> u64 {
    let (motion, look) = (&program.emitter.motion, &program.emitter.look);
    u64::from(BASIC_COLUMNS + motion.is_aimed + motion.needs_origin + look.points_along_velocity) * LINE_BYTES
}
