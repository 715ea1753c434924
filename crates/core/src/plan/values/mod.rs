//! Ranges, curves, tracks and colours, compiled for the simulation.
//!
//! A `key` argument holds the bits of a particle's random key, and `t` its life fraction.

mod color;
mod curve;
mod range;
mod track;

pub(crate) use color::*;
pub(crate) use curve::*;
pub(crate) use range::*;
pub(crate) use track::*;
