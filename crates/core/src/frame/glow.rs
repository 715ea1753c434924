//! How a glow is mixed from ever smaller copies of the light. Godot's painter has its twin in `offscreen.gd`.

/// The glow's radius at spreads of 0 and 1, as powers of two.
const TIGHT: f64 = 1.5;
const WIDE: f64 = 5.0;
/// Sizes this many doublings from that radius have half its weight.
const BREADTH: f64 = 1.5;
/// However far the view is zoomed in, the radius stops here.
const WIDEST: f64 = 12.0;
/// The picture's height in those units, where the world gives no measure.
const PICTURE_HEIGHT: f64 = 400.0;

/// Level 0 has half the picture's size, and each further one half of the last. Level n blurs by about 2ⁿ⁺¹ pixels.
#[derive(Debug, Clone, Copy)]
pub struct GlowPyramid {
    /// The radius that counts most, as a power of two.
    peak: f64,
}

impl GlowPyramid {
    /// `shown_height` is how much of a flat effect the picture's height shows. The radius is in that effect's own
    /// pixels, or else a share of the picture's height, so that a glow looks the same at every zoom and resolution.
    pub fn new(spread: f64, pixels_high: u32, shown_height: Option<f32>) -> Self {
        let zoom = f64::from(pixels_high) / shown_height.map_or(PICTURE_HEIGHT, |height| height.abs().into());
        Self { peak: (Self::peak(spread) + libm::log2(zoom)).clamp(0.0, WIDEST) }
    }

    /// The radius that counts most, in the effect's own pixels, as a power of two.
    pub(super) fn peak(spread: f64) -> f64 {
        TIGHT + (WIDE - TIGHT) * spread
    }

    /// How many levels there are: at least three.
    pub fn levels(self) -> usize {
        (self.peak + 2.0 * BREADTH) as usize
    }

    /// How much a level counts as it is mixed into the next larger one. Mixed from the smallest up, each then holds
    /// the weighted mean of itself and all the smaller ones.
    pub fn share(self, level: usize) -> f64 {
        let weight = |level: usize| libm::exp2(-(((level + 1) as f64 - self.peak) / BREADTH).powi(2));
        let smaller: f64 = (level..self.levels()).map(weight).sum();
        smaller / (smaller + weight(level - 1))
    }

    /// How far the glow reaches, in pixels: four standard deviations of the smallest level's blur.
    pub fn reach(self) -> f32 {
        (4 << self.levels()) as f32
    }
}
