//! Leaving a preview's particles to the GPU.

use std::cell::RefCell;

use sparkloom_core::{DrawList, Images, Pace, Particle, Plan, Player, WorkLimit};
use sparkloom_render::{Gpu, GpuSimulation};

/// The GPU's part in a preview.
pub(super) struct GpuPreview {
    gpu: Gpu,
    /// Drawing writes its buffers, but changes nothing that a preview shows.
    simulation: RefCell<GpuSimulation>,
    /// The preview's effect, planned for the GPU.
    pub(super) plan: Option<Plan>,
    /// What stays on the CPU, and why.
    pub(super) notes: Vec<String>,
    is_behind: bool,
}

impl GpuPreview {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let simulation = RefCell::new(GpuSimulation::new(gpu));
        Self { gpu: gpu.clone(), simulation, plan: None, notes: Vec::new(), is_behind: false }
    }

    pub(super) fn replan(&mut self, on_cpu: &Plan, images: &Images, limit: WorkLimit) {
        (self.plan, self.notes) = match self.gpu.plan(on_cpu.effect(), images) {
            Ok(planned) => (
                Some(planned.plan.within(limit)),
                planned.fallbacks.into_iter().map(|note| note.message).collect(),
            ),
            Err(problem) => (None, vec![problem.message]),
        };
    }

    /// Gives whether it has caught up. If the GPU fails it gives up its plan, and notes why.
    pub(super) fn catch_up(&mut self, player: &Player, pace: &mut dyn Pace) -> bool {
        let has_arrived = self.simulation.get_mut().catch_up(player, pace).unwrap_or_else(|error| {
            *self = Self {
                notes: vec![format!("the effect is simulated on the CPU, because {error}")],
                ..Self::new(&self.gpu)
            };
            false
        });
        self.is_behind = !has_arrived;
        has_arrived
    }

    /// While it is behind, only the CPU's emitters show: drawing would catch up all at once.
    pub(super) fn draw(&self, player: &Player, list: &mut DrawList, is_active: &dyn Fn(usize) -> bool) {
        if self.is_behind || self.simulation.borrow_mut().draw_emitters(player, list, is_active).is_err() {
            player.draw_emitters(list, is_active);
        }
    }

    /// `None` while it is behind.
    pub(super) fn particles(&self, player: &Player) -> Option<Vec<Particle>> {
        (!self.is_behind).then(|| self.simulation.borrow_mut().particles(player).ok())?
    }
}
