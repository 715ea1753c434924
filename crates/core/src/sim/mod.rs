//! The simulation: fixed ticks that depend on the plan, the seed, the inputs and nothing else.

mod birth;
mod children;
mod clock;
mod crowd;
mod drag;
mod forces;
mod inputs;
mod launch;
mod motion;
mod noise;
mod nursery;
mod outside;
mod path;
mod pattern;
mod pool;
mod settle;
mod state;
mod survey;
mod sweep;
mod tick;

pub(crate) use birth::{Birth, Cradle};
pub(crate) use children::Lineage;
pub(crate) use clock::Run;

pub(crate) use forces::Surroundings;
pub(crate) use inputs::{Factors, Setting};
pub(crate) use launch::Brood;
pub(crate) use outside::{Allowance, Fixture, Fixtures, Outside};
pub use path::Pose;
pub(crate) use path::{Frame, Stride, ToWorld};
pub(crate) use pool::{
    AHEAD, CACHED_LINES, Column, Columns, HOLE, Lanes, Layout, Line, Row, TILE, prefetch, prefetch_all,
};
pub(crate) use state::{EmitterState, State};
pub use tick::Pace;
pub(crate) use tick::{Scratch, Ticker};

/// No particle moves faster along an axis, which keeps every later sum and square finite.
const FASTEST: f32 = 1e9;
