//! The flattened picture that a Photoshop file keeps after its layers.

use sparkloom_core::{Image, limits};

use super::bytes::Bytes;
use crate::error::{Fault, Parsed, fault};

pub(crate) const SIGNATURE: &[u8] = b"8BPS";

const GREY: usize = 1;
const RGB: usize = 3;

pub(crate) fn decode(bytes: &[u8]) -> Parsed<Image> {
    let mut file = Bytes(bytes);
    file.take(SIGNATURE.len())?;
    if file.big_endian(2)? != 1 {
        fault!("this is Photoshop's large document format; save it as a PSD or a PNG");
    }
    file.take(6)?;
    let (channels, height, width) = (file.big_endian(2)?, file.big_endian(4)?, file.big_endian(4)?);
    let (bits, mode) = (file.big_endian(2)?, file.big_endian(2)?);
    if ![GREY, RGB].contains(&mode) || ![8, 16].contains(&bits) || channels < mode {
        fault!("only a grey or RGB Photoshop file of 8 or 16 bits can be read");
    }
    let side = limits::IMAGE_SIDE as usize;
    if !(1..=side).contains(&width) || !(1..=side).contains(&height) {
        fault!("the image is {width} × {height}; each side must be from 1 to {side}");
    }
    let mut section = || file.big_endian(4).and_then(|length| file.take(length));
    let [_palette, _resources, layers] = [section()?, section()?, section()?];
    // The number of layers is negative where the first spare channel is their transparency.
    let is_matted = layers.get(4).is_some_and(|&byte| byte >= 0x80) && layers[..4] != [0; 4];

    let (row_bytes, used) = (width * bits / 8, channels.min(mode + 1));
    let mut lengths = match file.big_endian(2)? {
        0 => None,
        1 => Some(Bytes(file.take(2 * height * channels)?)),
        _ => fault!("its flattened picture is compressed in a way that cannot be read"),
    };
    // It grows only as rows are found, so that a short file cannot ask for much memory.
    let mut samples = Vec::new();
    let mut row = Vec::new();
    for _ in 0..used * height {
        row.clear();
        match &mut lengths {
            Some(lengths) => unpack_bits(Bytes(file.take(lengths.big_endian(2)?)?), row_bytes, &mut row)?,
            None => row.extend_from_slice(file.take(row_bytes)?),
        }
        samples.extend(row[..row_bytes].iter().step_by(bits / 8));
    }

    let planes: Vec<_> = samples.chunks(width * height).collect();
    let pixel = |index: usize| {
        let alpha = planes.get(mode).map_or(u8::MAX, |plane| plane[index]);
        let color = [0, 1, 2].map(|channel| planes[channel % mode][index]);
        let [r, g, b] = if is_matted { color.map(|sample| off_white(sample, alpha)) } else { color };
        [r, g, b, alpha]
    };
    Image::new(width as u32, height as u32, (0..width * height).flat_map(pixel).collect()).map_err(Fault::of)
}

/// Photoshop lays see-through layers over white before it flattens them. This takes the white out again.
fn off_white(sample: u8, alpha: u8) -> u8 {
    let darkness = u32::from(u8::MAX - sample) * 255 / u32::from(alpha.max(1));
    u8::MAX - darkness.min(255) as u8
}

/// Runs of one byte and of several, as TIFF's `PackBits` has them.
fn unpack_bits(mut packed: Bytes<'_>, length: usize, row: &mut Vec<u8>) -> Parsed<()> {
    while row.len() < length {
        match packed.big_endian(1)? {
            count @ 0..128 => row.extend_from_slice(packed.take(count + 1)?),
            128 => {}
            count => row.resize(row.len() + 257 - count, packed.take(1)?[0]),
        }
    }
    Ok(())
}
