//! Arithmetic that gives the same bits on one number and on any width of SIMD lanes.
//!
//! Only operations that IEEE 754 rounds exactly are used: no fused multiply-add, no approximate
//! reciprocal, and no trigonometry from the platform.

mod dispatch;
mod real;
mod shuffle;
mod transpose;
mod trig;
mod vector;

pub(crate) use dispatch::dispatch;
pub(crate) use real::{LANES, Real, Wide, lanes_of};
pub(crate) use shuffle::{IN_ORDER, Quad, gather, scatter, store_kept};
pub(crate) use trig::{atan2_degrees, rotation, sin_cos_degrees};
pub(crate) use vector::V;
