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
