//! libGDX's 2D particle effect: plain text, a section for each setting, in milliseconds.

mod cycle;
mod read;
mod scaled;
mod sections;
mod write;

pub(crate) use read::read;
pub(crate) use write::{ABILITIES, write};
