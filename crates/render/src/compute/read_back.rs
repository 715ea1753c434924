//! Asking the GPU what it shows: for tools and tests, as each answer waits for it.

use sparkloom_core::draw::{Depth, Instance, Sprite};
use sparkloom_core::gpu::GpuEmitter;
use sparkloom_core::gpu::layout::ParticleRecord;
use sparkloom_core::{Bounds, DrawList, Particle, Player};
use wgpu::BufferUsages;

use super::GpuSimulation;
use super::kernels::Kernel;
use super::work::Binding;
use crate::{RenderError, bindings};

impl GpuSimulation {
    /// Waits for the GPU, and gives all the particles that a player shows, in drawing order.
    pub fn particles(&mut self, player: &Player) -> Result<Vec<Particle>, RenderError> {
        self.follow(player, &mut |_| Ok(true))?;
        let (mut particles, mut on_cpu) = (Vec::new(), player.particles().peekable());
        for (index, pool) in self.pools.iter().enumerate() {
            particles.extend(std::iter::from_fn(|| on_cpu.next_if(|particle| particle.emitter == index)));
            let Some((pool, emitter)) = pool.as_ref().zip(GpuEmitter::of(player, index)) else { continue };
            for (chunk, job) in pool.shown() {
                let size = u64::from(job.rows) * size_of::<ParticleRecord>() as u64;
                let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
                let records = self.work.gpu.allocate(|device| bindings::buffer(device, size, usage))?;
                let bound = [self.work.data(&[emitter.view]), Binding::Buffer(records.clone())];
                self.work.dispatch(Kernel::Particle, &pool.uploaded, (job, &chunk.elements), bound);
                let records = self.work.read::<ParticleRecord>(&records, job.rows)?;
                particles.extend(records.iter().zip(0..).filter_map(|(seen, slot)| {
                    let row = job.first_row + if job.is_reversed == 0 { slot } else { job.rows - 1 - slot };
                    seen.particle(index, chunk.first_id + u64::from(row))
                }));
            }
        }
        Ok(particles)
    }

    /// Waits for the GPU, and gives the [`DrawList::bounds`] of all that a player shows.
    pub fn bounds(&mut self, player: &Player) -> Result<Option<Bounds>, RenderError> {
        let mut list = DrawList::default();
        self.draw(player, &mut list)?;
        let mut bounds = list.bounds();
        for pool in self.pools.iter().flatten() {
            for (chunk, job) in pool.shown() {
                let quads = chunk.quads.quads();
                let instances = self.work.read::<Instance>(&quads.instances, job.rows)?;
                let depths = quads
                    .depths
                    .as_ref()
                    .map_or(Ok(Vec::new()), |depths| self.work.read(depths, job.rows))?;
                let depths = depths.into_iter().chain(std::iter::repeat(Depth::default()));
                list.clear();
                list.push(
                    &quads.style,
                    pool.program.space,
                    &instances.iter().zip(depths).map(outline).collect::<Vec<_>>(),
                );
                bounds = bounds.into_iter().chain(list.bounds()).reduce(Bounds::union);
            }
        }
        Ok(bounds)
    }
}

/// A sprite that covers what a quad does.
fn outline((quad, depth): (&Instance, Depth)) -> Sprite {
    let position = [quad.position[0], quad.position[1], depth.z];
    Sprite {
        position,
        size: quad.size,
        rotation: quad.degrees(),
        direction: depth.direction,
        ..Sprite::default()
    }
}
