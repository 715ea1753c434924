//! Finds a palette's colours for any others, with ordered dithering.
//!
//! The pattern is fixed to the frame. Error diffusion would crawl from one frame to the next.

use glam::{Mat3, Vec3};
use sparkloom_core::model::Rgb;

const REMEMBERED_BITS: u32 = 16;
/// How much a pair's contrast counts against it: a mix of far-apart colours looks like noise.
const CONTRAST_COST: f32 = 0.04;

/// Finds a palette's colours for any others, by how they look.
pub(crate) struct Matcher {
    palette: Vec<Rgb>,
    in_oklab: Vec<Vec3>,
    /// Recent answers, by a hash of the colour.
    remembered: Vec<Option<(Rgb, Mix)>>,
}

/// Two of the palette's colours, and how much of the second comes nearest to what is wanted.
#[derive(Clone, Copy)]
struct Mix {
    nearest: u8,
    other: u8,
    share: f32,
}

impl Matcher {
    /// For a palette of 1 to 256 colours.
    pub(crate) fn new(palette: Vec<Rgb>) -> Self {
        let in_oklab = palette.iter().copied().map(oklab).collect();
        Self { palette, in_oklab, remembered: vec![None; 1 << REMEMBERED_BITS] }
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

    fn mix(&mut self, color: Rgb) -> Mix {
        let [r, g, b] = color.0;
        let slot =
            (u32::from_le_bytes([r, g, b, 0]).wrapping_mul(0x9e37_79b1) >> (32 - REMEMBERED_BITS)) as usize;
        match self.remembered[slot] {
            Some((known, mix)) if known == color => mix,
            _ => {
                let mix = self.search(oklab(color));
                self.remembered[slot] = Some((color, mix));
                mix
            }
        }
    }

    fn search(&self, wanted: Vec3) -> Mix {
        let (mut nearest, mut least) = (0, f32::INFINITY);
        for (index, color) in self.in_oklab.iter().enumerate() {
            let distance = color.distance_squared(wanted);
            if distance < least {
                (nearest, least) = (index, distance);
            }
        }
        let from = self.in_oklab[nearest];
        let mut best = Mix { nearest: nearest as u8, other: nearest as u8, share: 0.0 };
        for (other, &to) in self.in_oklab.iter().enumerate() {
            let contrast = from.distance_squared(to);
            let share = ((wanted - from).dot(to - from) / contrast).min(0.5);
            let cost = from.lerp(to, share).distance_squared(wanted) + CONTRAST_COST * contrast * share;
            if contrast > 0.0 && share > 0.0 && cost < least {
                (best.other, best.share, least) = (other as u8, share, cost);
            }
        }
        best
    }
}

/// Bayer's 4 × 4 pattern, between 0 and 1.
pub(super) fn pattern([x, y]: [u32; 2]) -> f32 {
    let corner = |x: u32, y: u32| 2 * ((x ^ y) & 1) + (y & 1);
    ((4 * corner(x, y) + corner(x >> 1, y >> 1)) as f32 + 0.5) / 16.0
}

/// A colour in Björn Ottosson's Oklab, where distance follows how different two colours look.
fn oklab(color: Rgb) -> Vec3 {
    const CONES: Mat3 = Mat3::from_cols_array_2d(&[
        [0.412_221_5, 0.211_903_5, 0.088_302_5],
        [0.536_332_5, 0.680_699_5, 0.281_718_8],
        [0.051_446, 0.107_397, 0.629_978_7],
    ]);
    const OPPONENTS: Mat3 = Mat3::from_cols_array_2d(&[
        [0.210_454_3, 1.977_998_5, 0.025_904],
        [0.793_617_8, -2.428_592_2, 0.782_771_8],
        [-0.004_072, 0.450_593_7, -0.808_675_8],
    ]);
    let linear = color.0.map(|channel| match f32::from(channel) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    });
    OPPONENTS * (CONES * Vec3::from(linear)).map(f32::cbrt)
}
