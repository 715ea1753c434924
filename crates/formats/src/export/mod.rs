//! From an effect to an engine: what all the writers share.

mod target;

pub use target::Target;
