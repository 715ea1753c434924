//! From an image file's bytes to pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::Image;
use crate::{Problem, limits};

impl Image {
    /// Decodes a PNG, JPEG, WebP, TIFF or TGA file, told apart by content.
    pub fn decode(bytes: &[u8]) -> Result<Self, Problem> {
        // TGA alone has no signature.
        let signed = image::guess_format(bytes).ok();
        let unreadable = |error: image::ImageError| match (signed, error) {
            (_, image::ImageError::Limits(_)) => too_large(),
            (None, _) | (_, image::ImageError::Unsupported(_)) => {
                Problem::general("this is not a PNG, JPEG, WebP, TIFF or TGA image that can be read")
            }
            (_, error) => Problem::general(format!("the image is damaged: {error}")),
        };
        let reader = ImageReader::with_format(Cursor::new(bytes), signed.unwrap_or(ImageFormat::Tga));
        let decoder = reader.into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width, height)?;
        if decoder.total_bytes() > limits::IMAGE_BYTES {
            return Err(too_large());
        }
        let pixels = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        Self::new(width, height, pixels.into_rgba8().into_raw())
    }

    /// Reads and decodes an image file.
    #[cfg(feature = "files")]
    pub fn load(path: &std::path::Path) -> Result<Self, Problem> {
        let bytes = crate::files::read_limited(path, limits::IMAGE_BYTES)?;
        Self::decode(&bytes).map_err(|problem| problem.in_file(path))
    }
}

fn too_large() -> Problem {
    Problem::general(format!("the image unpacks to more than the limit of {} MB", limits::IMAGE_BYTES >> 20))
}
