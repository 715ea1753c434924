//! libGDX's 2D particle effect: plain text, a section for each setting, in milliseconds.

mod births;
mod cycle;
mod read;
mod scaled;
mod sections;
mod write;

pub(crate) use read::read;
pub(crate) use write::{ABILITIES, write};

/// The seconds that one of the engine's frames is taken to last.
const FRAME: f64 = 1.0 / sparkloom_core::TICKS_PER_SECOND;
/// In a cycle of more frames than this, one frame more or less changes the count by under 3%.
const BRIEF_FRAMES: f64 = 33.0;

/// The share of its life that a particle gets if it is born at `t`, from 0 to 1 through the duration.
fn life_share(emission: &sparkloom_core::model::Emission, t: f64) -> f64 {
    emission.life_scale.as_ref().map_or(1.0, |scale| scale.at(t.clamp(0.0, 1.0)))
}
