//! What a bake finds out about itself.

use std::fmt;

use image::RgbaImage;
use sparkloom_core::model::Rgb;

use crate::{Framing, Timeline};

/// How far apart two pictures are, in 255ths of full brightness.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The average over all pixels and colour channels.
    pub mean: f64,
    /// The greatest in any channel of any pixel.
    pub max: u8,
}

impl Difference {
    /// Compares two premultiplied pictures, both laid over a background.
    pub(crate) fn over(background: Rgb, a: &RgbaImage, b: &RgbaImage) -> Self {
        let shown = |pixel: &[u8; 4], channel: usize| {
            let behind = (u32::from(background.0[channel]) * u32::from(255 - pixel[3]) + 127) / 255;
            pixel[channel].saturating_add(behind as u8)
        };
        let (mut sum, mut max) = (0, 0);
        for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
            for channel in 0..3 {
                let difference = shown(a, channel).abs_diff(shown(b, channel));
                (sum, max) = (sum + u64::from(difference), max.max(difference));
            }
        }
        Self { mean: sum as f64 / (a.len() / 4 * 3) as f64, max }
    }

    pub(crate) fn worse(self, other: Self) -> Self {
        Self { mean: self.mean.max(other.mean), max: self.max.max(other.max) }
    }
}

/// What one scale of a bake is, and how true it is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// Which moments were baked.
    pub timeline: Timeline,
    /// What each frame shows.
    pub framing: Framing,
    /// The frame after the last, against the first; or for an effect that ends, against nothing.
    pub seam: Difference,
    /// The frames in which the effect reaches past the edge.
    pub clipped: Vec<u32>,
    /// For each background, the result laid over it against the effect drawn straight on it: the
    /// worst of a few frames, with any flash among them.
    pub alpha_error: Vec<(Rgb, Difference)>,
    /// The memory that the pictures take as uncompressed textures.
    pub texture_bytes: u64,
    /// Whether nothing shows in any frame.
    pub is_empty: bool,
    /// If it has a distortion layer, the shift in pixels that a red or green of 255 stands for.
    pub distortion_range: Option<u32>,
}

impl Measures {
    /// The measures as labelled lines of text.
    pub fn lines(&self) -> [(&'static str, String); 5] {
        let (Timeline { start, fps, frames, .. }, [width, height]) = (self.timeline, self.framing.size);
        let seam = match self.seam {
            Difference { max: 0, .. } => "0 (exact)".to_owned(),
            Difference { mean, max } => format!("{mean:.2}/255 on average, {max} at most"),
        };
        let errors =
            self.alpha_error.iter().map(|(color, error)| format!("{:.2} on {}", error.mean, name(*color)));
        let memory = match self.texture_bytes as f64 / 1024.0 {
            kilobytes if kilobytes < 1024.0 => format!("{kilobytes:.0} KB"),
            kilobytes => format!("{:.1} MB", kilobytes / 1024.0),
        };
        [
            (
                "frames",
                format!("{frames} of {width} × {height} at {} fps, from {} s", number(fps), number(start)),
            ),
            ("seam error", seam),
            ("clipped frames", if self.clipped.is_empty() { "none".to_owned() } else { runs(&self.clipped) }),
            ("alpha error", format!("{} (of 255)", errors.collect::<Vec<_>>().join(", "))),
            ("texture memory", memory),
        ]
    }
}

impl fmt::Display for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().map(|(label, value)| format!("{label}: {value}")).join("\n"))
    }
}

/// The backgrounds that a transparent bake is tried on.
pub(crate) const BACKGROUNDS: [Rgb; 3] = [Rgb::BLACK, Rgb([128; 3]), Rgb::WHITE];

fn name(color: Rgb) -> String {
    let named = BACKGROUNDS.iter().zip(["black", "grey", "white"]).find(|(known, _)| **known == color);
    named.map_or_else(|| color.to_string(), |(_, name)| name.to_owned())
}

/// Rising numbers as `0 to 3, 7`.
pub(crate) fn runs(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

/// Whether any pixel on a picture's border differs from the empty picture's by `level` or more.
pub(crate) fn touches_edge(picture: &RgbaImage, empty: &RgbaImage, level: u8) -> bool {
    let (width, height) = picture.dimensions();
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let columns = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
    rows.chain(columns).any(|at| picture[at].0.iter().zip(empty[at].0).any(|(a, b)| a.abs_diff(b) >= level))
}

/// A number for people to read: at most four decimals.
pub(crate) fn number(value: f64) -> String {
    ((value * 1e4).round() / 1e4).to_string()
}
