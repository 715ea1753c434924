//! What the tests of several crates share. Both parts walk the model, so they take in a new parameter by themselves.

mod coverage;
mod random_effects;

pub use coverage::unused;
pub use random_effects::RandomEffects;
