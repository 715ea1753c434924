//! The JSON of `@pixi/particle-emitter`. Its +y is down, and its angles run clockwise.

mod config;
mod flat;
mod formula;
mod read;
mod spawn;

pub(crate) use read::read;
