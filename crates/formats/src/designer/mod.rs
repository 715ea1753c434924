//! Particle Designer's emitter, which `.pex` and `.plist` files both hold in their own syntax.
//!
//! Keys are named as in a `.plist`. A `.pex` has the same ones, but for letter case, once each
//! attribute's name is joined to its element's.

mod blend;
mod read;
mod write;

pub(crate) use read::{Dialect, read};
pub(crate) use write::{ABILITIES, Config, configs, loading_steps};

/// The name of each colour channel, as it ends a key.
const CHANNELS: [&str; 3] = ["Red", "Green", "Blue"];
/// The shortest life that the model allows, which stands for "dies at once".
const SHORTEST_LIFE: f64 = 0.001;
