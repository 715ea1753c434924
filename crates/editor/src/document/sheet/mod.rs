//! Flipbooks from users' files: packing an animation's frames into one sheet, and reading a grid from a name.

mod folder;
mod gif;

use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbaImage, imageops};
use sparkloom_core::files::{is_taken, write_atomically};
use sparkloom_core::model::Flipbook;
use sparkloom_core::plural::counted;
use sparkloom_core::{Image, limits};
use sparkloom_formats::names::candidates;

pub(crate) use folder::is_sequence;

use super::paths;

/// A name that would make cells narrower than this, in pixels, gives the image's size and not its grid.
const SMALLEST_CELL: u32 = 4;

/// An animation's frames, in rows from the top left.
pub(crate) struct Sheet {
    /// What the animation is called.
    stem: String,
    pixels: RgbaImage,
    pub(crate) grid: Flipbook,
    /// Frames a second, if its source says.
    pub(crate) fps: Option<f64>,
}

impl Sheet {
    /// Packs a folder of numbered frames, or an animated GIF. `None` for any other file.
    pub(crate) fn pack(source: &Path) -> Result<Option<Self>, String> {
        if source.is_dir() { folder::pack(source).map(Some) } else { gif::pack(source) }
    }

    /// A clear sheet with room for this many frames of this size.
    fn new(stem: String, frames: usize, size: [u32; 2]) -> Result<Self, String> {
        let grid = Self::grid_for(frames, size)?;
        Ok(Self {
            stem,
            pixels: RgbaImage::new(size[0] * grid.columns, size[1] * grid.rows),
            grid,
            fps: None,
        })
    }

    /// Fails if no sheet can hold so many frames of this size.
    fn grid_for(frames: usize, [width, height]: [u32; 2]) -> Result<Flipbook, String> {
        if frames > limits::FLIPBOOK_CELLS as usize {
            return Err(format!("there are more than {} frames, which is the limit", limits::FLIPBOOK_CELLS));
        }
        let grid = Flipbook::holding(frames as u32);
        let [across, down] = [width * grid.columns, height * grid.rows];
        if across.max(down) > limits::IMAGE_SIDE {
            return Err(format!(
                "{} of {width} × {height} would make a sheet of {across} × {down}; the limit is {} pixels a side",
                counted(frames, "frame"),
                limits::IMAGE_SIDE
            ));
        }
        Ok(grid)
    }

    fn put(&mut self, index: usize, frame: &RgbaImage) {
        let (column, row) = (index as u32 % self.grid.columns, index as u32 / self.grid.columns);
        imageops::replace(
            &mut self.pixels,
            frame,
            (column * frame.width()).into(),
            (row * frame.height()).into(),
        );
    }

    /// Writes it into a folder as `puff_4x4.png`, or as `puff-2_4x4.png` if a different file has that name.
    pub(crate) fn save_in(self, folder: &Path) -> Result<PathBuf, String> {
        let (width, height) = self.pixels.dimensions();
        let image = Image::new(width, height, self.pixels.into_raw()).map_err(|problem| problem.message)?;
        let mut files = candidates(&self.stem)
            .map(|stem| folder.join(format!("{stem}_{}x{}.png", self.grid.columns, self.grid.rows)));
        let is_usable =
            |file: &PathBuf| !is_taken(file) || Image::load(file).is_ok_and(|there| there == image);
        let file = files.find(is_usable).unwrap_or_default();
        if !is_taken(&file) {
            save_png(&image, &file)?;
        }
        Ok(file)
    }
}

/// Writes or replaces a PNG file in one step.
pub(crate) fn save_png(image: &Image, file: &Path) -> Result<(), String> {
    let (mut bytes, color) = (std::io::Cursor::new(Vec::new()), image::ColorType::Rgba8);
    image::write_buffer_with_format(
        &mut bytes,
        image.rgba(),
        image.width(),
        image.height(),
        color,
        ImageFormat::Png,
    )
    .map_err(std::io::Error::other)
    .and_then(|()| write_atomically(file, bytes.get_ref()))
    .map_err(|error| format!("{} cannot be written: {error}", file.display()))
}

/// The grid that a name such as `puff_4x4.png` gives for an image of this size, as columns by rows.
pub(crate) fn grid_in_name(file: &Path, [width, height]: [u32; 2]) -> Option<Flipbook> {
    let grid = |word: &str| {
        let (columns, rows) = word.split_once('x')?;
        let (columns, rows) = (columns.parse::<u32>().ok()?, rows.parse::<u32>().ok()?);
        let is_grid = (2..=limits::FLIPBOOK_CELLS).contains(&columns.saturating_mul(rows))
            && (width / columns).min(height / rows) >= SMALLEST_CELL;
        is_grid.then(|| Flipbook { columns, rows, ..Flipbook::default() })
    };
    let name = paths::file_name(file).to_lowercase().replace('×', "x");
    name.rsplit(|letter: char| !letter.is_ascii_digit() && letter != 'x')
        .find_map(|word| grid(word.trim_matches('x')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_a_grid_unless_it_gives_a_size_in_pixels() {
        let cases = [
            ("puff_4x4.png", 256, Some([4, 4])),
            ("Smoke 8X2.TGA", 256, Some([8, 2])),
            ("fx5×3.png", 1024, Some([5, 3])),
            ("fire_6x6_1024x1024@2x.png", 1024, Some([6, 6])),
            ("big_16x16.png", 2048, Some([16, 16])),
            ("icon_64x64.png", 64, None),
            ("icon_16x16.png", 16, None),
            ("icon_16x16@2x.png", 32, None),
            ("white_1x1.png", 64, None),
            ("a_0x4.png", 64, None),
            ("4x4/box2.png", 64, None),
        ];
        for (name, side, expected) in cases {
            let grid = grid_in_name(Path::new(name), [side; 2]);
            assert_eq!(grid.map(|grid| [grid.columns, grid.rows]), expected, "{name}");
        }
    }
}
