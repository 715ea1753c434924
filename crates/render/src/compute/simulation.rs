//! The particles that a player leaves to the GPU.

use sparkloom_core::draw::Depth;
use sparkloom_core::gpu::{GpuEmitter, Program};
use sparkloom_core::{Backend, DrawList, Pace, Player};

use super::kernels::Kernel;
use super::pool::Pool;
use super::work::{Binding, DispatchQueue};
use crate::{Gpu, RenderError, bindings};

/// Holds on the GPU the particles of a [`Player`] whose plan came from [`Gpu::plan`].
///
/// Advance, move, stop and seek the player as ever, and draw it through this, which first catches
/// up with it. Keep one for each player: given another player, or one that has gone back, it
/// starts again from the birth of the oldest living particle.
///
/// ```no_run
/// # use sparkloom_core::{Backend, DrawList, Effect, Images, Player};
/// # use sparkloom_render::{Gpu, GpuSimulation};
/// let gpu = Gpu::new()?;
/// let effect = Effect::load_for("blizzard.json", Backend::Gpu)?.effect;
/// let mut player = Player::new(&gpu.plan(&effect, &Images::default())?.plan);
/// let (mut simulation, mut list) = (GpuSimulation::new(&gpu), DrawList::default());
///
/// // Each frame:
/// player.advance(1.0 / 60.0);
/// list.clear();
/// simulation.draw(&player, &mut list)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GpuSimulation {
    pub(super) work: DispatchQueue,
    /// For each emitter, unless it is on the CPU.
    pub(super) pools: Vec<Option<Pool>>,
    /// What stands in for the depths of 2D quads.
    no_depths: Option<wgpu::Buffer>,
}

impl GpuSimulation {
    /// With no particles, and no memory yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self { work: DispatchQueue::new(gpu), pools: Vec::new(), no_depths: None }
    }

    /// Appends all that a player shows, on the CPU or the GPU, to a draw list. Nothing is read
    /// back: the list refers to buffers that the next call of this writes again.
    pub fn draw(&mut self, player: &Player, list: &mut DrawList) -> Result<(), RenderError> {
        self.draw_emitters(player, list, &|_| true)
    }

    /// Appends what the chosen emitters show, by their indices.
    pub fn draw_emitters(
        &mut self,
        player: &Player,
        list: &mut DrawList,
        is_chosen: &dyn Fn(usize) -> bool,
    ) -> Result<(), RenderError> {
        self.follow(player, &mut |_| Ok(true))?;
        for index in (0..self.pools.len()).filter(|&index| is_chosen(index)) {
            let Some((pool, emitter)) = self.pools[index].as_ref().zip(GpuEmitter::of(player, index)) else {
                player.draw_emitters(list, &|other| other == index);
                continue;
            };
            let no_depths = self.no_depths.get_or_insert_with(|| {
                bindings::buffer(
                    &self.work.gpu.device,
                    size_of::<Depth>() as u64,
                    wgpu::BufferUsages::STORAGE,
                )
            });
            for (chunk, job) in pool.shown() {
                let quads = chunk.quads.quads();
                let [instances, depths] = [&quads.instances, quads.depths.as_ref().unwrap_or(no_depths)]
                    .map(|buffer| Binding::Buffer(buffer.clone()));
                let bound = [self.work.data(&[emitter.view]), instances, depths];
                self.work.dispatch(Kernel::Quads, &pool.uploaded, (job, &chunk.elements), bound);
                chunk.quads.draw(list, 0..job.rows);
            }
        }
        self.work.submit();
        Ok(())
    }

    /// Catches up with a player for as long as `pace` allows, and gives whether it got there.
    ///
    /// Drawing catches up all at once, and never waits. This waits for the GPU as it goes, so that a
    /// pace with a clock can spread a long seek over several frames.
    pub fn catch_up(&mut self, player: &Player, pace: &mut dyn Pace) -> Result<bool, RenderError> {
        let has_arrived = self.follow(player, &mut |work| {
            work.wait_if_behind()?;
            Ok(pace.may_tick())
        });
        self.work.submit();
        has_arrived
    }

    /// About how many particles a player shows, without asking the GPU. Those that colliders or kill
    /// bounds have ended early there are counted as alive.
    pub fn estimated_count(player: &Player) -> usize {
        (0..player.plan().effect().emitters.len())
            .map(|emitter| Self::estimated_emitter_count(player, emitter))
            .sum()
    }

    /// [`Self::estimated_count`] for one emitter.
    pub fn estimated_emitter_count(player: &Player, emitter: usize) -> usize {
        GpuEmitter::of(player, emitter).map_or_else(
            || player.emitter_count(emitter),
            |emitter| emitter.expected_count().round() as usize,
        )
    }

    /// Adds the work of the ticks that the player is ahead by, for as long as `may_tick` says so.
    pub(super) fn follow(
        &mut self,
        player: &Player,
        may_tick: &mut dyn FnMut(&mut DispatchQueue) -> Result<bool, RenderError>,
    ) -> Result<bool, RenderError> {
        self.pools.resize_with(player.plan().effect().emitters.len(), || None);
        for (index, pool) in self.pools.iter_mut().enumerate() {
            let Some(emitter) = GpuEmitter::of(player, index) else {
                *pool = None;
                continue;
            };
            pool.take_if(|pool| !pool.program.is_from(player.plan()));
            let pool = match pool {
                Some(pool) => pool,
                None if self.work.gpu.backend() == Backend::Cpu => return Err(RenderError::NoCompute),
                None => pool.insert(Pool::new(&self.work.gpu, Program::new(player.plan(), index))),
            };
            for command in emitter.commands.range(pool.resume(&emitter)..) {
                if !may_tick(&mut self.work)? {
                    return Ok(false);
                }
                pool.execute(command, &mut self.work)?;
            }
        }
        Ok(true)
    }
}

impl std::fmt::Debug for GpuSimulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "GpuSimulation({} emitters)", self.pools.iter().flatten().count())
    }
}
