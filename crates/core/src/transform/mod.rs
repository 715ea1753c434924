//! Changes to a whole effect that the simulation, the editor and the exporters share.

mod groups;
mod inputs;
mod vectors;

pub(crate) use groups::Placement;
pub(crate) use inputs::{EmitterInputs, Factors, InputValue};
pub(crate) use vectors::{angles, axis, point};
