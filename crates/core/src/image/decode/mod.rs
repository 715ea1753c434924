//! From an image file's bytes to the pixels that a viewer shows.
//!
//! A file's samples are not always its picture. Its header may say that they lie on their side, that they are
//! already multiplied by alpha, or that they are in another colour space than sRGB.

mod color;
mod header;
mod tiff;
mod unreadable;

use image::{DynamicImage, ImageFormat, ImageResult, RgbaImage};

use self::color::ToSrgb;
use self::header::{Alpha, Header};
use super::Image;
use crate::{Problem, limits};

impl Image {
    /// The endings that the files which [`Self::decode`] reads usually have.
    #[doc(hidden)]
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "tiff", "tif", "gif", "bmp"];

    /// Decodes a PNG, JPEG, WebP, GIF, BMP, TIFF or TGA file, told apart by content.
    ///
    /// The file's orientation, colour profile and kind of alpha are applied. An animation gives its first frame.
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        let format = format_of(bytes);
        let header = checked_header(bytes, format)?;
        let samples =
            samples(bytes, format, &header).map_err(|error| unreadable::explain(bytes, format, &error))?;
        let mut picture = DynamicImage::from(straight_srgb(samples, &header));
        picture.apply_orientation(header.orientation);
        Self::new(picture.width(), picture.height(), picture.into_bytes())
    }

    /// How many pixels [`Self::decode`] would give, from the file's header alone.
    #[cfg(feature = "files")]
    pub(super) fn count_pixels(bytes: &[u8]) -> Result<u64, Problem> {
        let header = checked_header(bytes, format_of(bytes))?;
        Ok(u64::from(header.width) * u64::from(header.height))
    }

    /// Reads and decodes an image file.
    #[cfg(feature = "files")]
    pub fn load(path: &std::path::Path) -> Result<Self, Problem> {
        let bytes = crate::files::read_limited(path, limits::IMAGE_BYTES)?;
        Self::decode(&bytes).map_err(|problem| problem.in_file(path))
    }
}

/// TGA alone has no signature, so a file with none is taken for one.
fn format_of(bytes: &[u8]) -> ImageFormat {
    let is_big_tiff = bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+");
    if is_big_tiff { ImageFormat::Tiff } else { image::guess_format(bytes).unwrap_or(ImageFormat::Tga) }
}

fn checked_header(bytes: &[u8], format: ImageFormat) -> Result<Header, Problem> {
    let header = Header::read(bytes, format).map_err(|error| unreadable::explain(bytes, format, &error))?;
    Image::check_size(header.width, header.height)?;
    if header.unpacked_bytes > limits::IMAGE_BYTES {
        return Err(unreadable::too_large());
    }
    Ok(header)
}

fn samples(bytes: &[u8], format: ImageFormat, header: &Header) -> ImageResult<DynamicImage> {
    if let Some(tags) = &header.unusual_tiff {
        return tags.decode(bytes);
    }
    let samples = image::load_from_memory_with_format(bytes, format)?;
    if format == ImageFormat::Tga { with_tga_alpha_bit(samples, bytes) } else { Ok(samples) }
}

/// The `image` crate drops the one bit of alpha in a 16-bit TGA. It gives it as the top of the second
/// byte, if the header says that the pixels are grey and alpha.
fn with_tga_alpha_bit(samples: DynamicImage, bytes: &[u8]) -> ImageResult<DynamicImage> {
    const KIND: usize = 2;
    const DEPTH: usize = 16;
    const DESCRIPTOR: usize = 17;
    let is_true_color = matches!(bytes[KIND], 2 | 10);
    if !(is_true_color && bytes[DEPTH] == 16 && bytes[DESCRIPTOR] & 0x0f == 1) {
        return Ok(samples);
    }
    let mut as_grey = bytes.to_vec();
    as_grey[KIND] += 1;
    as_grey[DESCRIPTOR] = bytes[DESCRIPTOR] & 0xf0 | 8;
    let words = image::load_from_memory_with_format(&as_grey, ImageFormat::Tga)?.into_luma_alpha8();
    let mut picture = samples.into_rgba8();
    for (pixel, word) in picture.pixels_mut().zip(words.pixels()) {
        pixel[3] = (word[1] >> 7) * u8::MAX;
    }
    Ok(picture.into())
}

fn straight_srgb(samples: DynamicImage, header: &Header) -> RgbaImage {
    let to_srgb = header.profile.as_ref().and_then(|profile| ToSrgb::new(profile, samples.color()));
    let mut picture = if to_srgb.is_some() || header.alpha == Alpha::Premultiplied {
        convert(&samples, header.alpha, to_srgb.as_ref())
    } else {
        samples.into_rgba8()
    };
    let pixels = picture.as_chunks_mut::<4>().0;
    let is_opaque = match header.alpha {
        Alpha::Unused => true,
        Alpha::Undeclared => pixels.iter().all(|pixel| pixel[3] == 0),
        Alpha::Straight | Alpha::Premultiplied => false,
    };
    if is_opaque {
        for pixel in pixels {
            pixel[3] = u8::MAX;
        }
    }
    picture
}

/// Works in 16 bits, which keeps the dark shades of a linear image, and a row at a time, which bounds the memory.
fn convert(samples: &DynamicImage, alpha: Alpha, to_srgb: Option<&ToSrgb>) -> RgbaImage {
    let (width, height) = (samples.width(), samples.height());
    let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
    for y in 0..height {
        let mut row = samples.crop_imm(0, y, width, 1).into_rgba16();
        let pixels = row.as_chunks_mut::<4>().0;
        if alpha == Alpha::Premultiplied {
            pixels.iter_mut().for_each(unpremultiply);
        }
        if let Some(to_srgb) = to_srgb {
            to_srgb.apply(pixels);
        }
        rgba.extend(row.iter().map(|&sample| ((u32::from(sample) + 128) / 257) as u8));
    }
    RgbaImage::from_raw(width, height, rgba).expect("each pixel gave four bytes")
}

fn unpremultiply([color @ .., alpha]: &mut [u16; 4]) {
    let alpha = u32::from(*alpha).max(1);
    for channel in color {
        *channel = ((u32::from(*channel) * 65535 + alpha / 2) / alpha).min(65535) as u16;
    }
}
