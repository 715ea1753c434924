//! How an effect is baked and exported. Saved in the effect, so that a project can be rebaked.

use crate::limits;
use crate::param::{Unit, record};

record! {
    /// How the effect is baked and exported. Options on the command line override these.
    pub struct ExportSettings {
        /// Frames a second.
        fps: f64 = 30.0, unit(Unit::PerSecond), slider(1.0, 60.0), limits(1.0, 240.0);
        /// How many frames to bake. Absent, it is found from the effect.
        frames: Option<u32> = None, count(1.0, 120.0, limits::BAKE_FRAMES as f64);
    }
}
