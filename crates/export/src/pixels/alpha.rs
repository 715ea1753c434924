//! From premultiplied pixels, which can add light, to what image files can hold, and back.

use image::RgbaImage;

use super::Pixel;

/// How many pixels deep colour is spread into the clear area: enough for filtering and two mipmaps.
const BLEED: usize = 8;

/// How one of a frame's pictures is meant to be drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    /// As any PNG is: `src × a + dst × (1 - a)`.
    Straight,
    /// `src + dst × (1 - a)`.
    Premultiplied,
    /// After the other layer: `src × a + dst`.
    Added,
    /// Not drawn: how far distortion shifts what is behind each pixel.
    Offsets,
}

impl Layer {
    /// A pixel of this layer, premultiplied.
    pub(super) fn premultiply(self, [r, g, b, a]: Pixel) -> Pixel {
        let times = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
        match self {
            Self::Straight => [times(r), times(g), times(b), a],
            Self::Premultiplied => [r, g, b, a],
            Self::Added => [times(r), times(g), times(b), 0],
            Self::Offsets => [0; 4],
        }
    }
}

/// The straight pixel with the least opacity that looks the same on black, so that no light is lost.
pub(super) fn straighten([r, g, b, a]: Pixel) -> Pixel {
    let opacity = a.max(r).max(g).max(b);
    if opacity == 0 {
        return [0; 4];
    }
    let divide =
        |channel: u8| ((u32::from(channel) * 255 + u32::from(opacity / 2)) / u32::from(opacity)) as u8;
    [divide(r), divide(g), divide(b), opacity]
}

/// As much of a premultiplied pixel as its coverage can account for.
pub(super) fn paint([r, g, b, a]: Pixel) -> Pixel {
    [r.min(a), g.min(a), b.min(a), a]
}

/// What [`paint`] leaves over.
pub(super) fn light([r, g, b, a]: Pixel) -> Pixel {
    [r.saturating_sub(a), g.saturating_sub(a), b.saturating_sub(a), 0]
}

/// Gives clear pixels the colour of the nearest that is not, or filtering would darken every edge.
pub(crate) fn bleed(picture: &mut RgbaImage) {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let pixels = picture.as_chunks_mut::<4>().0;
    // How many steps each pixel is from a visible one, plus one; 0 until it has a colour.
    let mut rings: Vec<u8> = pixels.iter().map(|pixel| u8::from(pixel[3] > 0)).collect();
    for ring in 1..=BLEED as u8 {
        let mut at = 0;
        while let Some(ahead) = rings[at..].iter().position(|&found| found == ring) {
            let from = at + ahead;
            let (x, y, [r, g, b, _]) = (from % width, from / width, pixels[from]);
            for row in y.saturating_sub(1)..(y + 2).min(height) {
                for to in row * width + x.saturating_sub(1)..row * width + (x + 2).min(width) {
                    if rings[to] == 0 {
                        (rings[to], pixels[to]) = (ring + 1, [r, g, b, 0]);
                    }
                }
            }
            at = from + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_survives_straightening_and_splitting_exactly() {
        for (color, alpha) in (0..=255).flat_map(|color| (0..=255).map(move |alpha| (color, alpha))) {
            let pixel = [color, color / 2, 0, alpha];
            assert_eq!(Layer::Straight.premultiply(straighten(pixel))[..3], pixel[..3]);
            let under = Layer::Straight.premultiply(straighten(paint(pixel)));
            let over = Layer::Added.premultiply(straighten(light(pixel)));
            assert_eq!([0, 1, 2, 3].map(|channel| under[channel] + over[channel]), pixel);
        }
    }
}
