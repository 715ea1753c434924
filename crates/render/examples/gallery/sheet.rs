//! A grid of labelled pictures.

use std::path::Path;

use ab_glyph::{Font, FontVec, ScaleFont, point};
use anyhow::{Context, Result};
use image::RgbImage;
use sparkloom_core::model::Rgb;
use sparkloom_render::Picture;

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/fonts/Inter-Regular.otf");
const TEXT_HEIGHT: f32 = 15.0;
const TEXT_COLOR: Rgb = Rgb([190, 196, 208]);
/// The band under each picture that holds its label.
const CAPTION: u32 = 24;

pub(crate) struct Sheet {
    pixels: RgbImage,
    side: u32,
    font: FontVec,
    background: Rgb,
}

impl Sheet {
    pub(crate) fn new([columns, rows]: [u32; 2], side: u32, background: Rgb) -> Result<Self> {
        let font =
            FontVec::try_from_vec(std::fs::read(FONT).with_context(|| format!("cannot read {FONT}"))?)?;
        let pixels = RgbImage::from_pixel(columns * side, rows * (side + CAPTION), background.0.into());
        Ok(Self { pixels, side, font, background })
    }

    pub(crate) fn place(&mut self, [column, row]: [u32; 2], picture: &Picture, label: &str) {
        let (left, top) = (column * self.side, row * (self.side + CAPTION));
        for (index, &[r, g, b, _]) in (0..).zip(picture.rgba.as_chunks().0) {
            self.pixels.put_pixel(left + index % self.side, top + index / self.side, [r, g, b].into());
        }

        let font = self.font.as_scaled(TEXT_HEIGHT);
        let advance = |letter| font.h_advance(font.glyph_id(letter));
        let mut x = left as f32 + (self.side as f32 - label.chars().map(advance).sum::<f32>()) / 2.0;
        for letter in label.chars() {
            let at = point(x, (top + self.side) as f32 + TEXT_HEIGHT);
            x += advance(letter);
            let glyph = font.glyph_id(letter).with_scale_and_position(TEXT_HEIGHT, at);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, coverage| {
                let pixel =
                    self.pixels.get_pixel_mut_checked(corner.x as u32 + right, corner.y as u32 + down);
                if let Some(pixel) = pixel.filter(|_| coverage > 0.05) {
                    pixel.0 = self.background.mix(TEXT_COLOR, coverage.min(1.0).into()).0;
                }
            });
        }
    }

    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        self.pixels.save(path).with_context(|| format!("cannot write {}", path.display()))
    }
}
