//! One emitter's particles on the GPU: a queue of chunks, in birth order.
//!
//! A particle's row follows from its id, and a chunk is used again once the longest life in it is
//! over. The CPU knows both, so there is nothing to count, compact or read back.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use sparkloom_core::gpu::layout::Job;
use sparkloom_core::gpu::{GpuEmitter, Program, TickCommand, TickRecords};
use wgpu::BufferUsages;

use super::chunk::Chunk;
use super::kernels::Kernel;
use super::work::{DispatchQueue, UploadedProgram};
use crate::{Gpu, RenderError, bindings};

pub(super) struct Pool {
    pub(super) program: Program,
    pub(super) uploaded: UploadedProgram,
    chunks: VecDeque<Chunk>,
    spare: Vec<Chunk>,
    /// Those who may be alive.
    ids: Range<u64>,
    /// The latest command that has been executed.
    latest: Option<Arc<TickCommand>>,
}

impl Pool {
    pub(super) fn new(gpu: &Gpu, program: Program) -> Self {
        let tables = &program.tables;
        let buffers = [
            filled(gpu, &[program.emitter], BufferUsages::UNIFORM),
            filled(gpu, &tables.segments, BufferUsages::STORAGE),
            filled(gpu, &tables.color_keys, BufferUsages::STORAGE),
            filled(gpu, &tables.points, BufferUsages::STORAGE),
        ];
        let layout = gpu.shared.kernels.program_layout(&gpu.device);
        let group = bindings::group(&gpu.device, layout, buffers.iter().map(wgpu::Buffer::as_entire_binding));
        Self {
            uploaded: UploadedProgram { group, space: program.space },
            program,
            chunks: VecDeque::new(),
            spare: Vec::new(),
            ids: 0..0,
            latest: None,
        }
    }

    /// Lets go of the dead, and gives the index of the first command that is still to be executed.
    pub(super) fn resume(&mut self, emitter: &GpuEmitter<'_>) -> usize {
        let is_latest = |command| self.latest.as_ref().is_some_and(|latest| Arc::ptr_eq(latest, command));
        let oldest = emitter.commands.front().map_or(0, |oldest| oldest.ids.start);
        let latest = emitter.commands.iter().rposition(is_latest).filter(|_| oldest >= self.ids.start);
        let done = latest.map_or(0, |latest| latest + 1);
        self.ids.start = oldest;
        if done == 0 {
            // The player has gone back, or so far on that nobody here is alive.
            self.spare.extend(self.chunks.drain(..));
            (self.ids.end, self.latest) = (self.ids.start, None);
        } else {
            self.spare.truncate(1);
        }
        while let Some(chunk) = self.chunks.pop_front_if(|oldest| oldest.end_id() <= self.ids.start) {
            self.spare.push(chunk);
        }
        done
    }

    /// Adds the work of one tick. After an error nothing has changed.
    pub(super) fn execute(
        &mut self,
        command: &Arc<TickCommand>,
        work: &mut DispatchQueue,
    ) -> Result<(), RenderError> {
        self.make_room(command.ids.end, &work.gpu)?;
        (self.ids.end, self.latest) = (command.ids.end, Some(Arc::clone(command)));
        let TickRecords { tick, runs, fields, colliders } = TickRecords::new(&self.program, command);
        for chunk in &self.chunks {
            let Some(everyone) = chunk.job(&self.ids) else { continue };
            if work.is_full() {
                work.submit();
            }
            let tick = work.data(&[tick]);
            if let Some(spawned) = chunk.job(&command.ids) {
                let begun_by = |spawn| runs.partition_point(|run| run.first_spawn <= spawn);
                let own = begun_by(spawned.first_spawn) - 1..begun_by(spawned.first_spawn + spawned.rows - 1);
                let bound = [tick.clone(), work.data(&runs[own])];
                work.dispatch(Kernel::Spawn, &self.uploaded, (spawned, &chunk.elements), bound);
            }
            let bound = [tick, work.data(&fields), work.data(&colliders)];
            work.dispatch(Kernel::Tick, &self.uploaded, (everyone, &chunk.elements), bound);
        }
        Ok(())
    }

    /// The chunks in drawing order, each with the job of showing its rows in that order from slot 0.
    pub(super) fn shown(&self) -> impl Iterator<Item = (&Chunk, Job)> {
        let (is_reversed, count) = (self.program.style.look.newest_behind, self.chunks.len());
        (0..count).filter_map(move |place| {
            let chunk = &self.chunks[if is_reversed { count - 1 - place } else { place }];
            Some((chunk, Job { is_reversed: is_reversed.into(), ..chunk.job(&self.ids)? }))
        })
    }

    fn make_room(&mut self, end_id: u64, gpu: &Gpu) -> Result<(), RenderError> {
        loop {
            let first_id = self.chunks.back().map_or(self.ids.end, Chunk::end_id);
            if first_id >= end_id {
                return Ok(());
            }
            let particles = self.program.peak.map_or(end_id - self.ids.start, |peak| peak as u64);
            let rows = Chunk::rows_for(particles, &self.program, &gpu.device.limits());
            self.spare.retain(|spare| spare.rows >= rows);
            let chunk = self.spare.pop().map_or_else(|| Chunk::new(gpu, &self.program, rows), Ok)?;
            self.chunks.push_back(Chunk { first_id, ..chunk });
        }
    }
}

/// A buffer of these items. No binding may be empty, so it has room for one at least.
fn filled<T: Pod>(gpu: &Gpu, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
    let buffer = bindings::buffer(&gpu.device, size_of_val(items).max(size_of::<T>()) as u64, usage);
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}
