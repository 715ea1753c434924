//! Binary palettes: Adobe's three, Microsoft's RIFF, and Aseprite's own files.

use sparkloom_core::model::Rgb;

use super::{Entry, solid};

type Parsed<T> = Result<T, String>;

/// The entries of a file that has the signature or the structure of one of these forms; `None` for any other.
pub(super) fn parse(bytes: &[u8]) -> Option<Parsed<Vec<Entry>>> {
    let file = Reader(bytes);
    Some(match bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', chunks @ ..] => riff(Reader(chunks)),
        [b'A', b'S', b'E', b'F', ..] => swatch_exchange(file),
        [_, _, _, _, 0xe0, 0xa5, ..] if bytes.get(132..134) == Some(&[0xfa, 0xf1]) => aseprite(file),
        // Animator Pro's `.col`: a size, a signature and a version before the table.
        [_, _, 0, 0, 0x23, 0xb1, 0, 0, table @ ..] => {
            Ok(table.as_chunks().0.iter().copied().map(solid).collect())
        }
        _ if is_color_swatches(bytes) => color_swatches(file),
        _ => return None,
    })
}

/// Adobe's `.act`: 256 colours, and perhaps how many of them are used and which one is transparent.
/// DOS programs wrote the same table with VGA's six bits in each byte.
pub(super) fn color_table(bytes: &[u8], may_be_vga: bool) -> Option<Vec<Entry>> {
    let (table, trailer) = bytes.split_at_checked(3 * 256)?;
    let mut entries: Vec<_> = table.as_chunks().0.iter().copied().map(solid).collect();
    match *trailer {
        [] if may_be_vga && table.iter().all(|&channel| channel < 64) => {
            for [color @ .., _] in &mut entries {
                *color = color.map(|channel| channel << 2 | channel >> 4);
            }
        }
        [] => {}
        [a, b, c, d] => {
            let [count, transparent] = [[a, b], [c, d]].map(|pair| usize::from(u16::from_be_bytes(pair)));
            if let Some(entry) = entries.get_mut(transparent) {
                entry[3] = 0;
            }
            entries.truncate(if count == 0 { 256 } else { count });
        }
        _ => return None,
    }
    Some(entries)
}

/// Microsoft's `.pal`. An entry's fourth byte holds flags for Windows, and is no opacity.
fn riff(mut chunks: Reader<'_>) -> Parsed<Vec<Entry>> {
    loop {
        let (name, size) = (chunks.array()?, chunks.u32_le()?);
        if &name == b"data" {
            chunks.take(2)?;
            return (0..chunks.u16_le()?)
                .map(|_| chunks.array().map(|[r, g, b, _]| solid([r, g, b])))
                .collect();
        }
        chunks.take(size.next_multiple_of(2))?;
    }
}

/// Adobe's `.ase`: named colours, between blocks that open and close groups.
fn swatch_exchange(mut file: Reader<'_>) -> Parsed<Vec<Entry>> {
    const COLOR_BLOCK: usize = 1;
    file.take(8)?;
    let mut entries = Vec::new();
    for _ in 0..file.u32_be()? {
        let (kind, size) = (file.u16_be()?, file.u32_be()?);
        let mut block = Reader(file.take(size)?);
        if kind != COLOR_BLOCK {
            continue;
        }
        let name_length = block.u16_be()?;
        block.take(2 * name_length)?;
        let model: [u8; 4] = block.array()?;
        let mut next = || block.array().map(|bytes| f64::from(f32::from_be_bytes(bytes)));
        entries.push(from_unit(match &model.to_ascii_uppercase()[..] {
            b"RGB " => [next()?, next()?, next()?],
            b"GRAY" => [next()?; 3],
            b"CMYK" => from_inks([next()?, next()?, next()?], next()?),
            _ => return Err(not_rgb()),
        }));
    }
    Ok(entries)
}

/// An `.aco` has no signature. Version 1 is a count and that many colours, which version 2 follows or replaces.
fn is_color_swatches(bytes: &[u8]) -> bool {
    match *bytes {
        [0, 1, high, low, ref rest @ ..] => {
            let count = usize::from(u16::from_be_bytes([high, low]));
            rest.get(10 * count..).is_some_and(|rest| rest.is_empty() || rest.starts_with(&[0, 2, high, low]))
        }
        [0, 2, ..] => swatch_records(&mut Reader(bytes)).is_ok_and(|records| !records.is_empty()),
        _ => false,
    }
}

/// Each colour's space, and four values.
fn swatch_records(file: &mut Reader<'_>) -> Parsed<Vec<(usize, [f64; 4])>> {
    let (version, count) = (file.u16_be()?, file.u16_be()?);
    let record = |_| {
        let space = file.u16_be()?;
        let values = [file.u16_be()?, file.u16_be()?, file.u16_be()?, file.u16_be()?];
        if version == 2 {
            let name_length = file.u32_be()?;
            file.take(name_length.saturating_mul(2))?;
        }
        Ok((space, values.map(|value| value as f64)))
    };
    (0..count).map(record).collect()
}

/// Photoshop's `.aco`.
fn color_swatches(mut file: Reader<'_>) -> Parsed<Vec<Entry>> {
    let entry = |(space, values): (usize, [f64; 4])| {
        let [a, b, c, d] = values.map(|value| value / 65535.0);
        Ok(from_unit(match space {
            0 => [a, b, c],
            1 => Rgb::from_hsv([a, b, c]).to_unit(),
            // 0 is full ink here.
            2 => from_inks([1.0 - a, 1.0 - b, 1.0 - c], 1.0 - d),
            8 => [1.0 - values[0] / 10_000.0; 3],
            _ => return Err(not_rgb()),
        }))
    };
    swatch_records(&mut file)?.into_iter().map(entry).collect()
}

/// The palette of a sprite's first frame. An indexed sprite has a transparent entry, unless a background shows it.
fn aseprite(mut file: Reader<'_>) -> Parsed<Vec<Entry>> {
    const OLD_PALETTE: usize = 0x0004;
    const LAYER: usize = 0x2004;
    const PALETTE: usize = 0x2019;
    const IS_BACKGROUND: usize = 8;
    let header: [u8; 128] = file.array()?;
    let mut transparent = (header[12] == 8).then_some(usize::from(header[28]));
    let frame_size = file.u32_le()?;
    let mut chunks = Reader(file.take(frame_size.saturating_sub(4))?);
    chunks.take(12)?;
    let mut entries = Vec::new();
    while !chunks.0.is_empty() {
        let (size, kind) = (chunks.u32_le()?, chunks.u16_le()?);
        let mut chunk = Reader(chunks.take(size.saturating_sub(6))?);
        match kind {
            PALETTE => entries = aseprite_palette(chunk)?,
            OLD_PALETTE if entries.is_empty() => entries = old_aseprite_palette(chunk)?,
            LAYER if chunk.u16_le()? & IS_BACKGROUND != 0 => transparent = None,
            _ => {}
        }
    }
    if let Some(entry) = transparent.and_then(|index| entries.get_mut(index)) {
        entry[3] = 0;
    }
    Ok(entries)
}

fn aseprite_palette(mut chunk: Reader<'_>) -> Parsed<Vec<Entry>> {
    const HAS_NAME: usize = 1;
    let (_size, first, last) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
    chunk.take(8)?;
    let entry = |_| {
        let (flags, entry) = (chunk.u16_le()?, chunk.array()?);
        if flags & HAS_NAME != 0 {
            let length = chunk.u16_le()?;
            chunk.take(length)?;
        }
        Ok(entry)
    };
    (first..=last).map(entry).collect()
}

/// What Aseprite writes for a palette with no opacities: runs of colours, of which a count of 0 is 256.
fn old_aseprite_palette(mut chunk: Reader<'_>) -> Parsed<Vec<Entry>> {
    let mut entries = Vec::new();
    for _ in 0..chunk.u16_le()? {
        let [skipped, count] = chunk.array()?;
        entries.resize(entries.len() + usize::from(skipped), [0; 4]);
        for _ in 0..=count.wrapping_sub(1) {
            entries.push(solid(chunk.array()?));
        }
    }
    Ok(entries)
}

fn from_unit(channels: [f64; 3]) -> Entry {
    solid(Rgb::from_unit(channels).0)
}

/// A swatch has no printer's profile, so its inks are taken as ideal.
fn from_inks(inks: [f64; 3], black: f64) -> [f64; 3] {
    inks.map(|ink| (1.0 - ink) * (1.0 - black))
}

fn not_rgb() -> String {
    "it has Lab or spot colours, which cannot be read; save it with RGB ones".to_owned()
}

/// The bytes that are yet to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| "the file is damaged or cut short".to_owned())
    }

    fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn u16_le(&mut self) -> Parsed<usize> {
        self.array().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn u16_be(&mut self) -> Parsed<usize> {
        self.array().map(|bytes| u16::from_be_bytes(bytes).into())
    }

    fn u32_le(&mut self) -> Parsed<usize> {
        self.array().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    fn u32_be(&mut self) -> Parsed<usize> {
        self.array().map(|bytes| u32::from_be_bytes(bytes) as usize)
    }
}
