//! What the `image` crate leaves out of TIFF: the kind of alpha, indexed colours, grey with alpha, and spare channels.

use std::io::Cursor;

use image::error::DecodingError;
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageError, ImageFormat, ImageResult};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

/// Values of the tags, as the standard numbers them.
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const INDEXED: u16 = 3;
const SPARE_CHANNEL: u16 = 0;
const ASSOCIATED_ALPHA: u16 = 1;
const INTERLEAVED: u16 = 1;
const UNSIGNED: u16 = 1;
const FLOATING_POINT: u16 = 3;

pub(super) struct TiffTags {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) orientation: Orientation,
    /// Empty if there is none.
    pub(super) icc: Vec<u8>,
    /// What the first channel after the colours is.
    extra_sample: Option<u16>,
    photometric: u16,
    channels: u16,
    bits: u16,
    sample_format: u16,
    planar_configuration: u16,
    compression: u16,
}

impl TiffTags {
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let mut decoder = Decoder::new(Cursor::new(bytes)).ok()?;
        let (width, height) = decoder.dimensions().ok()?;
        let icc = decoder.get_tag_u8_vec(Tag::IccProfile).unwrap_or_default();
        let mut first = |tag| decoder.find_tag_unsigned_vec::<u16>(tag).ok().flatten()?.first().copied();
        let orientation =
            first(Tag::Orientation).and_then(|value| Orientation::from_exif(value.try_into().ok()?));
        Some(Self {
            width,
            height,
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            icc,
            extra_sample: first(Tag::ExtraSamples),
            photometric: first(Tag::PhotometricInterpretation)?,
            channels: first(Tag::SamplesPerPixel).unwrap_or(1),
            bits: first(Tag::BitsPerSample).unwrap_or(1),
            sample_format: first(Tag::SampleFormat).unwrap_or(UNSIGNED),
            planar_configuration: first(Tag::PlanarConfiguration).unwrap_or(INTERLEAVED),
            compression: first(Tag::Compression).unwrap_or(1),
        })
    }

    pub(super) fn is_premultiplied(&self) -> bool {
        self.extra_sample == Some(ASSOCIATED_ALPHA)
    }

    /// Whether it is for [`Self::decode`]. The `image` crate refuses these, or with a predictor scrambles them.
    pub(super) fn needs_own_decoding(&self) -> bool {
        let is_unusual = match self.photometric {
            BLACK_IS_ZERO => self.channels > 1 || matches!(self.bits, 2 | 4),
            RGB => self.channels > 4 || (self.channels == 4 && self.extra_sample == Some(SPARE_CHANNEL)),
            other => other == INDEXED,
        };
        is_unusual
            && matches!(self.bits, 1 | 2 | 4 | 8 | 16)
            && (self.sample_format, self.planar_configuration) == (UNSIGNED, INTERLEAVED)
    }

    pub(super) fn unpacked_bytes(&self) -> u64 {
        let each = (u64::from(self.channels) * u64::from(self.bits) / 8).max(4);
        (u64::from(self.width) * u64::from(self.height)).saturating_mul(each)
    }

    /// Colours and alpha, in 8 bits.
    pub(super) fn decode(&self, bytes: &[u8]) -> ImageResult<DynamicImage> {
        self.try_decode(bytes)
            .ok_or_else(|| ImageError::Decoding(DecodingError::from_format_hint(ImageFormat::Tiff.into())))
    }

    fn try_decode(&self, bytes: &[u8]) -> Option<DynamicImage> {
        let mut decoder = Decoder::new(Cursor::new(marked_as_grey(bytes)?)).ok()?;
        // All of the reds, then the greens, then the blues.
        let color_map = decoder.get_tag_u16_vec(Tag::ColorMap).unwrap_or_default();
        let samples = decoder.read_image().ok()?;
        let [width, height, channels, bits] =
            [self.width, self.height, self.channels.into(), self.bits.into()].map(|number| number as usize);
        let sample = |y: usize, index: usize| match &samples {
            // Each row is packed into whole bytes, from the high bits down.
            DecodingResult::U8(packed) => {
                let byte = packed.get(y * (width * channels * bits).div_ceil(8) + index * bits / 8)?;
                Some(usize::from(byte << (index * bits % 8)) >> (8 - bits))
            }
            DecodingResult::U16(words) => words.get(y * width * channels + index).map(|&word| word.into()),
            _ => None,
        };
        let narrow = |value: usize, bits: usize| ((value * 510 / ((1 << bits) - 1)).div_ceil(2)) as u8;
        let colors = if self.photometric == RGB { 3 } else { 1 };
        let has_alpha = channels > colors && self.extra_sample != Some(SPARE_CHANNEL);
        let mut pixels = Vec::new();
        for (y, first) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x * channels))) {
            for channel in 0..if self.photometric == BLACK_IS_ZERO { 1 } else { 3 } {
                pixels.push(match self.photometric {
                    INDEXED => narrow((*color_map.get((channel << bits) + sample(y, first)?)?).into(), 16),
                    _ => narrow(sample(y, first + channel)?, bits),
                });
            }
            pixels.push(if has_alpha { narrow(sample(y, first + colors)?, bits) } else { u8::MAX });
        }
        match self.photometric {
            BLACK_IS_ZERO => {
                ImageBuffer::from_raw(self.width, self.height, pixels).map(DynamicImage::ImageLumaA8)
            }
            _ => ImageBuffer::from_raw(self.width, self.height, pixels).map(DynamicImage::ImageRgba8),
        }
    }

    /// Its kind, in the words of a paint program's export dialog: "a TIFF with 8-bit indexed colours".
    pub(super) fn describe(&self) -> String {
        let colors = match self.photometric {
            0 | 1 => "grey",
            2 => "RGB",
            3 => "indexed",
            5 if self.channels > 4 => "CMYK and alpha",
            5 => "CMYK",
            6 => "YCbCr",
            8..=10 => "Lab",
            _ => "unusual",
        };
        let numbers = match self.sample_format {
            UNSIGNED => "",
            FLOATING_POINT => " floating-point",
            _ => " signed",
        };
        let compression = match self.compression {
            1 | 5 | 8 | 32773 | 32946 => "",
            2..=4 => " and fax compression",
            6 | 7 => " and JPEG compression",
            _ => " and an unusual compression",
        };
        format!("a TIFF with {}-bit{numbers} {colors} colours{compression}", self.bits)
    }
}

/// A copy of the file that says that it is grey. Of such a file alone, the `tiff` crate gives every sample as it is.
fn marked_as_grey(bytes: &[u8]) -> Option<Vec<u8>> {
    let spell =
        |number: u16| if bytes.starts_with(b"II") { number.to_le_bytes() } else { number.to_be_bytes() };
    // A directory is a count, and then entries of a tag, a type, a count and a value. BigTIFF's numbers are wider.
    let is_big = bytes.get(2..4)? == spell(43);
    let (count_size, entry_size, value_at) = if is_big { (8, 20, 12) } else { (2, 12, 8) };
    let directory = usize::try_from(Decoder::new(Cursor::new(bytes)).ok()?.ifd_pointer()?.0).ok()?;
    let mut copy = bytes.to_vec();
    let mut entries = copy.get_mut(directory + count_size..)?.chunks_exact_mut(entry_size);
    let entry = entries.find(|entry| entry[..2] == spell(Tag::PhotometricInterpretation.to_u16()))?;
    entry[value_at..][..2].copy_from_slice(&spell(BLACK_IS_ZERO));
    Some(copy)
}
