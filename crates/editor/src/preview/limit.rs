//! The most that one frame may ask of the machine, so that the editor answers whatever an effect does.
//!
//! Neither a tick nor a draw can be interrupted, so each is bounded beforehand. Only previews are held to this.

use sparkloom_core::draw::Load;
use sparkloom_core::{Camera, DrawList, Plan, WorkLimit};

/// A picture is made no coarser than this. Beyond it, particles are left out.
pub(crate) const MAX_DIVISOR: u32 = 8;

/// What a tick may cost, and what a picture may.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Limit {
    pub(crate) work: WorkLimit,
    pub(crate) load: Load,
}

impl Limit {
    /// Some tenths of a second of each, on a modest GPU.
    pub(crate) const HARDWARE: Self = Self {
        work: WorkLimit { nanoseconds: 2e8, gpu_cost: 0.05 },
        load: Load { quads: 16e6, pixels: 6e8 },
    };
    /// The same where the processor does the GPU's work too.
    pub(crate) const SOFTWARE: Self =
        Self { work: WorkLimit { nanoseconds: 5e7, gpu_cost: 2.0 }, load: Load { quads: 1e5, pixels: 12e6 } };

    /// For one of several pictures that share a frame.
    pub(crate) fn divided_by(mut self, parts: f32) -> Self {
        self.work.nanoseconds /= f64::from(parts);
        self.load = Load { quads: self.load.quads / parts, pixels: self.load.pixels / parts };
        self
    }

    /// Coarsens a picture of these plans' players if it asks too much, and then gives the emitter at fault.
    pub(crate) fn coarsen(
        self,
        list: &mut DrawList,
        plans: &[&Plan],
        camera: &Camera,
        size: &mut [u32; 2],
        max_divisor: u32,
    ) -> Option<usize> {
        let find = |style: &_| plans.iter().find_map(|plan| Some((plan, plan.emitter_of(style)?)));
        let usual_size = |style: &_| find(style).map_or([0.0; 2], |(plan, emitter)| plan.usual_size(emitter));
        let heaviest = list.hold_to(self.load, camera, size, max_divisor, &usual_size)?;
        find(&heaviest).map(|(_, emitter)| emitter)
    }
}
