//! How an effect's light becomes a picture.

use super::Rgb;
use crate::param::{choice, record};

choice! {
    /// The colour space in which particles are blended.
    pub enum ColorSpace {
        /// Blends sRGB values directly, as SDL, LÖVE and browsers do.
        Srgb = "srgb",
        /// Blends in linear light, as 3D engines do.
        Linear = "linear",
    }
}

choice! {
    /// How light brighter than white is brought back into range.
    pub enum ToneMap {
        /// No tone mapping: each colour channel is clipped at white.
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
        /// Pixels brighter than this glow. White has a brightness of 1.
        threshold: f64 = 0.8, slider(0.0, 2.0), limits(0.0, 100.0);
        /// How much light bleeds from bright parts into their surroundings.
        strength: f64 = 0.6, slider(0.0, 3.0), limits(0.0, 100.0);
        /// How far the glow spreads: 0 is a tight halo, 1 a wide haze.
        spread: f64 = 0.6, fraction();
    }
}

impl Glow {
    /// Whether it adds any light. If not, its passes are left out.
    #[doc(hidden)]
    pub fn is_visible(&self) -> bool {
        self.strength > 0.0
    }
}

record! {
    /// Haze that takes over with distance from the camera. Added light fades out in it.
    pub struct Fog {
        /// The colour of the fog.
        color: Rgb = Rgb([128, 138, 153]);
        /// The distance from the camera at which the fog begins.
        start: f64 = 5.0, extent(5000.0);
        /// The distance from the camera at which the fog hides everything.
        end: f64 = 40.0, extent(20000.0);
    }
}
