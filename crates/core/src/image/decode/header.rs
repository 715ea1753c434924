//! What an image file says about its samples, read before any is unpacked.

use std::io::Cursor;

use image::codecs::{
    bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder, png::PngDecoder, tga::TgaDecoder, tiff::TiffDecoder,
    webp::WebPDecoder,
};
use image::error::{ImageFormatHint, UnsupportedError};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, ImageResult, Limits};
use moxcms::ColorProfile;

use super::color;
use super::tiff::TiffTags;

pub(super) struct Header {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) unpacked_bytes: u64,
    pub(super) orientation: Orientation,
    /// Absent, the samples are sRGB.
    pub(super) profile: Option<ColorProfile>,
    pub(super) alpha: Alpha,
    /// The tags of a TIFF that the `image` crate does not read.
    pub(super) unusual_tiff: Option<TiffTags>,
}

/// What a file's alpha samples mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alpha {
    Straight,
    Premultiplied,
    /// The file says that they are not opacity.
    Unused,
    /// The file does not say. Some programs write opacity there, and others fill it with zeros.
    Undeclared,
}

impl Header {
    /// `ImageReader` would choose the decoder too, but it is generic, and would compile all of them into this crate.
    pub(super) fn read(bytes: &[u8], format: ImageFormat) -> ImageResult<Self> {
        let file = Cursor::new(bytes);
        match format {
            ImageFormat::Png => {
                let header = Self::of(PngDecoder::with_limits(file, Limits::default())?);
                Ok(Self { profile: color::png_profile(bytes), ..header })
            }
            ImageFormat::Jpeg => JpegDecoder::new(file).map(Self::of),
            ImageFormat::WebP => WebPDecoder::new(file).map(Self::of),
            ImageFormat::Gif => GifDecoder::new(file).map(Self::of),
            ImageFormat::Bmp => Ok(Self { profile: bmp_profile(bytes), ..Self::of(BmpDecoder::new(file)?) }),
            ImageFormat::Tiff => Self::of_tiff(bytes),
            ImageFormat::Tga => Ok(Self::of(TgaDecoder::new(file)?).with_tga_extension(bytes)),
            other => Err(ImageError::Unsupported(UnsupportedError::from(ImageFormatHint::Exact(other)))),
        }
    }

    /// Viewers pass over a damaged orientation or profile, and so does this.
    fn of(mut decoder: impl ImageDecoder) -> Self {
        let (width, height) = decoder.dimensions();
        Self {
            width,
            height,
            unpacked_bytes: decoder.total_bytes(),
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            profile: decoder.icc_profile().ok().flatten().and_then(|icc| color::icc_profile(&icc)),
            alpha: Alpha::Straight,
            unusual_tiff: None,
        }
    }

    fn of_tiff(bytes: &[u8]) -> ImageResult<Self> {
        let Some(tags) = TiffTags::read(bytes) else {
            return TiffDecoder::new(Cursor::new(bytes)).map(Self::of);
        };
        let alpha = if tags.is_premultiplied() { Alpha::Premultiplied } else { Alpha::Straight };
        if !tags.needs_own_decoding() {
            return Ok(Self { alpha, ..Self::of(TiffDecoder::new(Cursor::new(bytes))?) });
        }
        Ok(Self {
            width: tags.width,
            height: tags.height,
            unpacked_bytes: tags.unpacked_bytes(),
            orientation: tags.orientation,
            profile: color::icc_profile(&tags.icc),
            alpha,
            unusual_tiff: Some(tags),
        })
    }

    /// A TGA 2.0 file ends with a footer, which may point to an area that gives its gamma and its kind of alpha.
    fn with_tga_extension(self, bytes: &[u8]) -> Self {
        const ALPHA_BITS: usize = 17;
        const GAMMA: usize = 478;
        const ATTRIBUTES_TYPE: usize = 494;
        let offset = bytes
            .strip_suffix(b"TRUEVISION-XFILE.\0")
            .and_then(|rest| u32_at(rest, rest.len().checked_sub(8)?));
        let area = offset
            .filter(|&offset| offset > 0)
            .and_then(|offset| bytes.get(offset..)?.get(..=ATTRIBUTES_TYPE));
        let Some(area) = area else {
            // Programs that have no use for a 16-bit pixel's last bit still declare it, and leave it at 0.
            let declares_alpha = bytes[ALPHA_BITS] & 0x0f > 1;
            return Self { alpha: if declares_alpha { Alpha::Straight } else { Alpha::Undeclared }, ..self };
        };
        let alpha = match area[ATTRIBUTES_TYPE] {
            0..=2 => Alpha::Unused,
            4 => Alpha::Premultiplied,
            _ => Alpha::Straight,
        };
        let [over, under] =
            [GAMMA, GAMMA + 2].map(|at| f32::from(u16::from_le_bytes([area[at], area[at + 1]])));
        // The format's own way to say "not corrected" is a gamma of 1, which most programs mean as "not known".
        let gamma = Some(over / under).filter(|gamma| gamma.is_finite() && *gamma > 1.0);
        Self { alpha, profile: gamma.map(color::gamma_profile), ..self }
    }
}

/// A version 5 header may point to an ICC profile, by an offset from the header's own start.
fn bmp_profile(bytes: &[u8]) -> Option<ColorProfile> {
    const VERSION_5_SIZE: usize = 124;
    let header = bytes.get(14..)?;
    let is_embedded = u32_at(header, 0)? == VERSION_5_SIZE && header.get(56..60)? == b"DEBM";
    let icc = header.get(u32_at(header, 112)?..)?.get(..u32_at(header, 116)?)?;
    if is_embedded { color::icc_profile(icc) } else { None }
}

fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
