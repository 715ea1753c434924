//! What the tests of several crates share. Coverage and random effects walk the model, so they take in a new
//! parameter by themselves.

pub mod conformance;
mod coverage;
mod host;
mod pictures;
mod random_effects;

pub use coverage::unused;
pub use host::host;
pub use pictures::picture_path;
pub use random_effects::RandomEffects;
