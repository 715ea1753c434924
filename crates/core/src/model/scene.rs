//! How an effect's light becomes a picture.

use super::Rgb;
use crate::param::{choice, record};

choice! {
    /// Where colours are blended.
    pub enum ColorSpace {
        /// On the numbers as typed, as SDL, LÖVE and browsers do.
        Srgb = "srgb",
        /// On amounts of light, as 3D engines do.
        Linear = "linear",
    }
}

choice! {
    /// How light brighter than white is brought back into range.
    pub enum ToneMap {
        /// Each channel is cut off at white.
        None = "none",
        /// Dim colours stay as they are; bright ones roll off and turn white.
        Soft = "soft",
        /// An S-shaped curve with deep shadows, as on film.
        Filmic = "filmic",
    }
}

record! {
    /// Bloom: light that bleeds from the brightest parts.
    pub struct Glow {
        /// The brightness at which it begins; 1 is white.
        threshold: f64 = 0.8, slider(0.0, 2.0), limits(0.0, 100.0);
        /// How much light bleeds from bright parts into their surroundings.
        strength: f64 = 0.6, slider(0.0, 3.0), limits(0.0, 100.0);
        /// How far it bleeds: 0 is a tight halo, 1 a wide haze.
        spread: f64 = 0.6, fraction();
    }
}

record! {
    /// Haze that takes over with distance from the camera. Added light fades out in it.
    pub struct Fog {
        /// The colour of the haze.
        color: Rgb = Rgb([128, 138, 153]);
        /// The distance at which it begins.
        start: f64 = 5.0, extent(5000.0);
        /// The distance at which nothing else is left.
        end: f64 = 40.0, extent(20000.0);
    }
}
