//! From an image file's bytes to pixels.

use std::io::Cursor;

use image::codecs::{
    jpeg::JpegDecoder, png::PngDecoder, tga::TgaDecoder, tiff::TiffDecoder, webp::WebPDecoder,
};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageResult, Limits};

use super::Image;
use crate::{Problem, limits};

impl Image {
    /// Decodes a PNG, JPEG, WebP, TIFF or TGA file, told apart by content.
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        // TGA alone has no signature.
        let signed = image::guess_format(bytes).ok();
        let unreadable = |error: image::ImageError| match (signed, error) {
            (_, image::ImageError::Limits(_)) => too_large(),
            (None, _) | (_, image::ImageError::Unsupported(_)) => unsupported(),
            (_, error) => Problem::general(format!("the image is damaged: {error}")),
        };
        // Only the header is read here, to hold the image to the limits. `ImageReader` could do it all,
        // but is generic, and would compile every decoder into this crate a second time.
        let file = Cursor::new(bytes);
        let header = match signed {
            Some(ImageFormat::Png) => Header::of(PngDecoder::with_limits(file, Limits::default())),
            Some(ImageFormat::Jpeg) => Header::of(JpegDecoder::new(file)),
            Some(ImageFormat::WebP) => Header::of(WebPDecoder::new(file)),
            Some(ImageFormat::Tiff) => Header::of(TiffDecoder::new(file)),
            None => Header::of(TgaDecoder::new(file)),
            Some(_) => return Err(unsupported()),
        };
        let Header { width, height, unpacked_bytes } = header.map_err(unreadable)?;
        Self::check_size(width, height)?;
        if unpacked_bytes > limits::IMAGE_BYTES {
            return Err(too_large());
        }
        let pixels = match signed {
            Some(_) => image::load_from_memory(bytes),
            None => TgaDecoder::new(Cursor::new(bytes)).and_then(DynamicImage::from_decoder),
        };
        Self::new(width, height, pixels.map_err(unreadable)?.into_rgba8().into_raw())
    }

    /// Reads and decodes an image file.
    #[cfg(feature = "files")]
    pub fn load(path: &std::path::Path) -> Result<Self, Problem> {
        let bytes = crate::files::read_limited(path, limits::IMAGE_BYTES)?;
        Self::decode(&bytes).map_err(|problem| problem.in_file(path))
    }
}

struct Header {
    width: u32,
    height: u32,
    unpacked_bytes: u64,
}

impl Header {
    fn of(decoder: ImageResult<impl ImageDecoder>) -> ImageResult<Self> {
        let decoder = decoder?;
        let (width, height) = decoder.dimensions();
        Ok(Self { width, height, unpacked_bytes: decoder.total_bytes() })
    }
}

fn unsupported() -> Problem {
    Problem::general("this is not a PNG, JPEG, WebP, TIFF or TGA image that can be read")
}

fn too_large() -> Problem {
    Problem::general(format!("the image unpacks to more than the limit of {} MB", limits::IMAGE_BYTES >> 20))
}
