//! What the example games share. The manual's Rust samples are this crate's doctests.

mod painter;

pub use painter::Painter;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Games;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rendering.md")]
struct Rendering;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/gpu-simulation.md")]
struct GpuSimulation;
