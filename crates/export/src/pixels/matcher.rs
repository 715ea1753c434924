//! Finds a palette's colours for any others, with ordered dithering.
//!
//! The pattern is fixed to the frame. Error diffusion would crawl from one frame to the next.

use glam::Vec3;
use sparkloom_core::model::Rgb;

const REMEMBERED_BITS: u32 = 16;

/// Finds a palette's colours for any others.
pub(crate) struct PaletteMatcher {
    palette: Vec<Rgb>,
    points: Vec<Vec3>,
    /// Recent answers, by a hash of the colour.
    remembered: Vec<Option<(Rgb, DitherPair)>>,
}

/// Two of the palette's colours, and how much of the second comes nearest to what is wanted.
#[derive(Clone, Copy)]
struct DitherPair {
    nearest: u8,
    other: u8,
    share: f32,
}

impl PaletteMatcher {
    /// For a palette of 1 to 256 colours.
    pub(crate) fn new(palette: Vec<Rgb>) -> Self {
        let points = palette.iter().copied().map(point).collect();
        Self { palette, points, remembered: vec![None; 1 << REMEMBERED_BITS] }
    }

    /// Where in the palette the nearest colour is.
    pub(crate) fn index(&mut self, color: Rgb) -> u8 {
        self.mix(color).nearest
    }

    /// The palette's colour for a pixel at this place. `dither` runs from 0 to 1.
    pub(super) fn color(&mut self, color: Rgb, place: [u32; 2], dither: f32) -> Rgb {
        let mix = self.mix(color);
        // Less dithering narrows the band in which two colours mix, round the middle between them.
        let takes_other = mix.share > 0.5 + (pattern(place) - 0.5) * dither;
        self.palette[usize::from(if takes_other { mix.other } else { mix.nearest })]
    }

    fn mix(&mut self, color: Rgb) -> DitherPair {
        let [r, g, b] = color.0;
        let slot =
            (u32::from_le_bytes([r, g, b, 0]).wrapping_mul(0x9e37_79b1) >> (32 - REMEMBERED_BITS)) as usize;
        match self.remembered[slot] {
            Some((known, mix)) if known == color => mix,
            _ => {
                let mix = self.search(point(color));
                self.remembered[slot] = Some((color, mix));
                mix
            }
        }
    }

    /// The nearest colour, and the nearest on the far side of what is wanted. A pair that is further
    /// apart could average out closer, but would look like noise.
    fn search(&self, wanted: Vec3) -> DitherPair {
        let nearest_where = |suits: &dyn Fn(Vec3) -> bool| {
            let candidates = (0..=u8::MAX).zip(&self.points).filter(|(_, point)| suits(**point));
            let distances = candidates.map(|(index, &point)| (point.distance_squared(wanted), index, point));
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, point)| (index, point))
        };
        let (nearest, from) = nearest_where(&|_| true).expect("a palette has a colour");
        let share = |to: Vec3| (wanted - from).dot(to - from) / from.distance_squared(to);
        match nearest_where(&|to| share(to) > 0.0) {
            Some((other, to)) => DitherPair { nearest, other, share: share(to) },
            None => DitherPair { nearest, other: nearest, share: 0.0 },
        }
    }
}

/// Bayer's 4 × 4 pattern, between 0 and 1.
pub(super) fn pattern([x, y]: [u32; 2]) -> f32 {
    let corner = |x: u32, y: u32| 2 * ((x ^ y) & 1) + (y & 1);
    ((4 * corner(x, y) + corner(x >> 1, y >> 1)) as f32 + 0.5) / 16.0
}

/// A colour as a point, with green counting most and blue least, as they do for the eye.
///
/// A perceptual space does worse on small palettes: it finds lime nearer to yellow than amber is.
fn point(color: Rgb) -> Vec3 {
    Vec3::from(color.0.map(f32::from)) * Vec3::new(1.7, 2.0, 1.4)
}
