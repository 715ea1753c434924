//! The few things that conversions do to images.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use sparkloom_core::{Image, Problem, limits};

pub(crate) fn from_fn(
    [width, height]: [u32; 2],
    pixel: impl Fn(u32, u32) -> [u8; 4],
) -> Result<Image, Problem> {
    // An image that is too large is refused for its size before its pixels are looked at.
    let fits = width.max(height) <= sparkloom_core::limits::IMAGE_SIDE;
    let mut rgba = Vec::new();
    for y in 0..if fits { height } else { 0 } {
        for x in 0..width {
            rgba.extend_from_slice(&pixel(x, y));
        }
    }
    Image::new(width, height, rgba)
}

pub(crate) fn mapped(image: &Image, change: impl Fn([u8; 4]) -> [u8; 4]) -> Image {
    let rgba = image.rgba().as_chunks().0.iter().flat_map(|&pixel| change(pixel)).collect();
    Image::new(image.width(), image.height(), rgba).expect("it is as large as an image that exists")
}

pub(crate) fn is_opaque(image: &Image) -> bool {
    image.rgba().as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX)
}

pub(crate) fn size(image: &Image) -> [u32; 2] {
    [image.width(), image.height()]
}

/// The part whose top left corner is at `x` and `y`. It may reach outside the image.
pub(crate) fn crop(image: &Image, [x, y]: [i64; 2], size: [u32; 2]) -> Result<Image, Problem> {
    from_fn(size, |column, row| pixel(image, x + i64::from(column), y + i64::from(row)))
}

/// The pixel, or outside the image the nearest one made clear, so that filtering adds no dark fringe.
pub(crate) fn pixel(image: &Image, x: i64, y: i64) -> [u8; 4] {
    let (column, row) = (x.clamp(0, i64::from(image.width()) - 1), y.clamp(0, i64::from(image.height()) - 1));
    let start = (row as usize * image.width() as usize + column as usize) * 4;
    let rgba = image.rgba();
    [rgba[start], rgba[start + 1], rgba[start + 2], if (column, row) == (x, y) { rgba[start + 3] } else { 0 }]
}

/// The part `[x, y, width, height]` of an image, stretched to `size`. Each new pixel is the
/// average of what it covers, weighed by opacity.
pub(crate) fn resample(image: &Image, part: [f64; 4], size: [u32; 2]) -> Result<Image, Problem> {
    let spans = |start: f64, length: f64, count: u32| -> Vec<Vec<(i64, f64)>> {
        let step = length / f64::from(count);
        let reach = step.max(1.0) / 2.0;
        let span = |index: u32| {
            let centre = start + (f64::from(index) + 0.5) * step;
            let (from, to) = ((centre - reach).max(start), (centre + reach).min(start + length));
            let share = move |i: i64| (to.min(i as f64 + 1.0) - from.max(i as f64)) / (to - from);
            (from.floor() as i64..to.ceil() as i64).map(|i| (i, share(i))).collect()
        };
        (0..count.min(sparkloom_core::limits::IMAGE_SIDE)).map(span).collect()
    };
    let (columns, rows) = (spans(part[0], part[2], size[0]), spans(part[1], part[3], size[1]));
    from_fn(size, |x, y| {
        let (mut red, mut green, mut blue, mut alpha, mut weights) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for &(row, down) in &rows[y as usize] {
            for &(column, across) in &columns[x as usize] {
                let [r, g, b, a] = pixel(image, column, row);
                // Clear pixels count for a little, to keep a colour where all are clear.
                let weight = down * across * (f64::from(a) + 0.01);
                red += f64::from(r) * weight;
                green += f64::from(g) * weight;
                blue += f64::from(b) * weight;
                alpha += f64::from(a) * down * across;
                weights += weight;
            }
        }
        let byte = |x: f64| x.round() as u8;
        [byte(red / weights), byte(green / weights), byte(blue / weights), byte(alpha)]
    })
}

pub(crate) fn resize(image: &Image, size: [u32; 2]) -> Result<Image, Problem> {
    resample(image, [0.0, 0.0, image.width().into(), image.height().into()], size)
}

/// Images laid out in equal cells along rows, each centred in its cell.
pub(crate) struct Grid {
    pub(crate) image: Image,
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    pub(crate) cell: [u32; 2],
}

impl Grid {
    pub(crate) fn of(images: &[&Image]) -> Result<Self, Problem> {
        let cell = [0, 1].map(|axis| images.iter().map(|image| size(image)[axis]).max().unwrap_or(1));
        let count = images.len().max(1) as u32;
        // A grid with no cell to spare suits engines that cannot leave any out.
        let least = f64::from(count).sqrt().ceil() as u32;
        let full = (least..=count).find(|&columns| count.is_multiple_of(columns));
        let columns = full.filter(|columns| columns * cell[0] <= 4096).unwrap_or(least);
        let rows = count.div_ceil(columns);
        let image = from_fn([cell[0] * columns, cell[1] * rows], |x, y| {
            images.get((y / cell[1] * columns + x / cell[0]) as usize).map_or([0; 4], |image| {
                let inside =
                    |at: u32, cell: u32, own: u32| i64::from(at % cell) - i64::from((cell - own) / 2);
                pixel(image, inside(x, cell[0], image.width()), inside(y, cell[1], image.height()))
            })
        })?;
        Ok(Self { image, columns, rows, cell })
    }
}

/// A PNG file with no colour profile.
pub fn png(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(image.rgba(), image.width(), image.height(), ExtendedColorType::Rgba8)
        .expect("an image has as many pixels as its size says, and memory takes any write");
    bytes
}

/// Fails if images of so many bytes in all are too many to hold.
pub(crate) fn check_total(bytes: usize) -> Result<(), Problem> {
    if bytes as u64 <= limits::ALL_IMAGE_BYTES {
        return Ok(());
    }
    let most = limits::ALL_IMAGE_BYTES >> 20;
    Err(Problem::general(format!("the images together would be larger than the limit of {most} MB")))
}
