//! PNG encoding, and the names of baked files.

use std::io::{self, Write};

use image::RgbaImage;

use crate::error::{Result, writing};
use crate::pixels::Layer;
use crate::staging::Staging;

/// What the files of one scale and layer begin with: `fire`, `fire@2x`, `fire@2x.add`.
pub(crate) fn stem(name: &str, scale: f64, layer: Layer) -> String {
    let scale = if scale == 1.0 { String::new() } else { format!("@{scale}x") };
    let layer = match layer {
        Layer::Straight | Layer::Premultiplied => "",
        Layer::Added => ".add",
        Layer::Offsets => ".distortion",
    };
    format!("{name}{scale}{layer}")
}

pub(crate) fn encoder<W: Write>(file: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
}

pub(crate) fn encode(file: impl Write, picture: &RgbaImage) -> io::Result<()> {
    let mut writer = encoder(file, picture.dimensions().into()).write_header()?;
    writer.write_image_data(picture)?;
    Ok(writer.finish()?)
}

pub(crate) fn stage(files: &mut Staging, name: &str, picture: &RgbaImage) -> Result<()> {
    encode(files.create(name)?, picture).map_err(writing(&files.destination(name)))
}
