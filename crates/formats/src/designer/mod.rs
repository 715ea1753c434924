//! Particle Designer's emitter, which `.pex`, `.plist` and JSON files each hold in their own syntax.
//!
//! Keys are named as in a `.plist`. A `.pex` has the same ones, but for letter case, once each
//! attribute's name is joined to its element's.

mod blend;
pub(crate) mod json;
mod read;
mod write;

pub(crate) use read::{Dialect, read};
pub(crate) use write::{ABILITIES, Config, configs, loading_steps};

/// The engine that a file is for. They read the same settings, and differ in how they draw and count them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    /// Particle Designer's own player, and any engine that a file does not name.
    Designer,
    /// Multiplies both the texture and each particle's colour by their alpha.
    Starling,
    /// Multiplies the texture by its alpha, and a particle's colour only under the factors 1 and 771.
    Cocos,
}

impl Engine {
    /// The rate is `maxParticles`, less this many, over the lifespan.
    fn spare_particles(self) -> f64 {
        if self == Self::Starling { 1.0 } else { 0.0 }
    }
}

/// The name of each colour channel, as it ends a key.
const CHANNELS: [&str; 3] = ["Red", "Green", "Blue"];
/// The shortest life that the model allows, which stands for "dies at once".
const SHORTEST_LIFE: f64 = 0.001;
