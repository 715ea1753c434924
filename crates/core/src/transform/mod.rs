//! Changes to a whole effect that the simulation, the editor, the importers and the exporters share.

mod flip;
mod fold;
mod groups;
mod inputs;
mod merge;
mod scale;
mod spline;
mod vectors;

pub use flip::flip;
pub use fold::{fold, tint};
pub(crate) use groups::Placement;
pub(crate) use inputs::{EmitterInputs, Factors, InputValue};
pub use merge::{make_collider_name_unique, make_force_name_unique, make_seed_unique, merge};
pub use scale::{PIXELS_PER_METRE, Scale, convert, map_numbers, pixel, round_to_digits};
pub use spline::Spline;
pub(crate) use vectors::{angles, axis, point};
