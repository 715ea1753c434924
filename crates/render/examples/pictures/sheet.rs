//! Pictures put together, each with a label under it.

use std::path::Path;

use ab_glyph::{Font, FontVec, ScaleFont, point};
use anyhow::{Context, Result};
use image::{RgbImage, imageops};
use sparkloom_core::model::Rgb;
use sparkloom_render::Picture;

use crate::DARK;

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/fonts/Inter-Regular.otf");
const TEXT_HEIGHT: f32 = 15.0;
const TEXT_COLOR: Rgb = Rgb([190, 196, 208]);
/// The band under each picture that holds its label.
const CAPTION: u32 = 22;

/// Pictures fill it from left to right, in rows from the top.
pub(crate) struct Sheet {
    width: u32,
    font: FontVec,
    cells: Vec<RgbImage>,
}

impl Sheet {
    pub(crate) fn new(width: u32) -> Result<Self> {
        let font = std::fs::read(FONT).with_context(|| format!("cannot read {FONT}"))?;
        Ok(Self { width, font: FontVec::try_from_vec(font)?, cells: Vec::new() })
    }

    /// With an empty label it has no band for one.
    pub(crate) fn add(&mut self, picture: &Picture, label: &str) {
        let (width, height) = (picture.width, picture.height);
        let caption = if label.is_empty() { 0 } else { CAPTION };
        let mut cell = RgbImage::from_pixel(width, height + caption, DARK.0.into());
        for (pixel, &[r, g, b, _]) in cell.pixels_mut().zip(picture.rgba.as_chunks().0) {
            pixel.0 = [r, g, b];
        }

        let font = self.font.as_scaled(TEXT_HEIGHT);
        let advance = |letter| font.h_advance(font.glyph_id(letter));
        let mut x = (width as f32 - label.chars().map(advance).sum::<f32>()) / 2.0;
        for letter in label.chars() {
            let at = point(x, height as f32 + TEXT_HEIGHT);
            x += advance(letter);
            let glyph = font.glyph_id(letter).with_scale_and_position(TEXT_HEIGHT, at);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|right, down, coverage| {
                let pixel = cell.get_pixel_mut_checked(corner.x as u32 + right, corner.y as u32 + down);
                if let Some(pixel) = pixel.filter(|_| coverage > 0.05) {
                    pixel.0 = DARK.mix(TEXT_COLOR, coverage.min(1.0).into()).0;
                }
            });
        }
        self.cells.push(cell);
    }

    /// Makes the file's folder too.
    pub(crate) fn save(self, path: &Path) -> Result<()> {
        let (mut left, mut top, mut bottom) = (0, 0, 0);
        let mut places = Vec::new();
        for cell in &self.cells {
            if left + cell.width() > self.width {
                (left, top) = (0, bottom);
            }
            places.push((left, top));
            (left, bottom) = (left + cell.width(), bottom.max(top + cell.height()));
        }
        let mut pixels = RgbImage::from_pixel(self.width, bottom, DARK.0.into());
        for (cell, (left, top)) in self.cells.iter().zip(places) {
            imageops::replace(&mut pixels, cell, left.into(), top.into());
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        pixels.save(path).with_context(|| format!("cannot write {}", path.display()))
    }
}
