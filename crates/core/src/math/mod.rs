//! Arithmetic that gives the same bits on one number and on any width of SIMD lanes.
//!
//! Only operations that IEEE 754 rounds exactly are used: no fused multiply-add, no approximate
//! reciprocal, and no trigonometry from the platform.

mod block;
mod dispatch;
mod isometry;
mod quaternion;
mod real;
mod shuffle;
mod similarity;
mod spline;
mod transpose;
mod trig;
mod vector;
mod wide;

pub(crate) use block::{BLOCK, Line, Line3};
pub(crate) use dispatch::{dispatch, outlined};
pub(crate) use isometry::Isometry;
pub(crate) use quaternion::{dot4, normalized, turn_between, turn_from_x};
pub(crate) use real::{Arithmetic, Real};
pub(crate) use shuffle::{Float4, IN_ORDER, compress_store, gather, scatter, store_part};
pub(crate) use similarity::{Placing, Similarity};
pub(crate) use spline::{Knot, MAX_PIECES, Span};
pub(crate) use trig::{atan2_degrees, rotation, sin_cos_degrees, sin_cos_turns};
pub(crate) use vector::VecN;
pub(crate) use wide::{LANES, Wide, lanes_of};
