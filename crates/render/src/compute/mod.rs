//! The simulation in compute shaders, each the twin of a file of the CPU's.

mod chunk;
mod kernels;
mod pool;
mod quad_buffer;
mod read_back;
mod simulation;
mod work;

use sparkloom_core::{Backend, Effect, Images, Plan, Problem, gpu};

#[cfg(test)]
pub(crate) use kernels::Kernel;
pub(crate) use kernels::Kernels;
pub use quad_buffer::QuadBuffer;
pub(crate) use quad_buffer::Quads;
pub use simulation::GpuSimulation;

use crate::Gpu;

/// An effect that has been planned for a GPU.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GpuPlan {
    /// Its players keep time for the GPU's emitters, but have no particles of theirs. A
    /// [`GpuSimulation`] shows those.
    pub plan: Plan,
    /// What stays on the CPU, and why.
    pub fallbacks: Vec<Problem>,
}

impl Gpu {
    /// [`Backend::Gpu`], unless this device cannot run the simulation's compute shaders.
    pub fn backend(&self) -> Backend {
        if Kernels::can_run_within(&self.device.limits()) { Backend::Gpu } else { Backend::Cpu }
    }

    /// Checks and compiles an effect as [`Plan::new`] does, but leaves to this GPU all that it can simulate.
    pub fn plan(&self, effect: &Effect, images: &Images) -> Result<GpuPlan, Problem> {
        let (plan, fallbacks) = gpu::plan(effect, images, self.backend())?;
        Ok(GpuPlan { plan, fallbacks })
    }
}
