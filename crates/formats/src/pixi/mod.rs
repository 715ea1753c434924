//! The JSON of `@pixi/particle-emitter`. Its +y is down, and its angles run clockwise.

mod behaviors;
mod config;
mod flat;
mod formula;
mod read;
mod spawn;
mod write;

pub(crate) use read::read;
pub(crate) use write::{ABILITIES, write};
