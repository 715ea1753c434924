//! A look baked to plain images, centred on the particle.

use std::rc::Rc;

use sparkloom_core::material::{CellGrid, Dissolve, NoiseSample, Surface};
use sparkloom_core::model::{Look, MaterialKind, Texture};
use sparkloom_core::{Image, Problem};

use crate::pixels::{self, Grid};

/// One image for each flipbook cell; at least one, all of one size.
#[derive(Clone)]
pub(crate) struct Sprite {
    pub(crate) cells: Rc<[Image]>,
}

impl Sprite {
    /// The cells of a surface's texture, at their own size.
    pub(super) fn cut(surface: &Surface) -> Result<Self, Problem> {
        let image = surface.texture.image();
        let CellGrid { origin: [x, y], cell_size: [width, height], columns, count } = surface.cells;
        let size = [width, height].map(|side| side.round().max(1.0) as u32);
        let cell = |index: u32| {
            let left = (x + f64::from(index % columns) * width).round() as i64;
            let top = (y + f64::from(index / columns) * height).round() as i64;
            if size == pixels::size(image) && [left, top] == [0; 2] {
                return Ok(Image::clone(image));
            }
            pixels::from_fn(size, |x, y| pixels::pixel(image, left + i64::from(x), top + i64::from(y)))
        };
        Self::of((0..count).map(cell))
    }

    /// Makes no more than the first of cells that would not fit in memory.
    fn of(cells: impl ExactSizeIterator<Item = Result<Image, Problem>>) -> Result<Self, Problem> {
        let count = cells.len();
        let checked = |cell: Result<Image, Problem>| {
            cell.and_then(|cell| pixels::check_total(cell.rgba().len() * count).map(|()| cell))
        };
        Ok(Self { cells: cells.map(checked).collect::<Result<_, _>>()? })
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells[0].rgba().len() * self.cells.len()
    }

    pub(crate) fn width(&self) -> f64 {
        self.cells[0].width().into()
    }

    pub(crate) fn height(&self) -> f64 {
        self.cells[0].height().into()
    }

    pub(crate) fn grid(&self) -> Result<Grid, Problem> {
        Grid::of(&self.cells.iter().collect::<Vec<_>>())
    }

    fn map(&self, change: impl Fn(usize, &Image) -> Result<Image, Problem>) -> Result<Self, Problem> {
        Self::of(self.cells.iter().enumerate().map(|(index, cell)| change(index, cell)))
    }

    pub(super) fn resized(&self, size: [f64; 2]) -> Result<Self, Problem> {
        let size = size.map(|side| side.round().max(1.0) as u32);
        self.map(
            |_, cell| if size == pixels::size(cell) { Ok(cell.clone()) } else { pixels::resize(cell, size) },
        )
    }

    /// Changes each pixel, given as straight colour from 0 to 1, its cell, and where in the cell it is.
    pub(super) fn shaded(
        &self,
        shade: impl Fn([f64; 4], usize, [f64; 2]) -> [f64; 4],
    ) -> Result<Self, Problem> {
        self.map(|index, cell| {
            pixels::from_fn(pixels::size(cell), |x, y| {
                let pixel = pixels::pixel(cell, x.into(), y.into()).map(|byte| f64::from(byte) / 255.0);
                let uv = [f64::from(x) / self.width(), f64::from(y) / self.height()];
                shade(pixel, index, uv).map(|channel| (channel * 255.0).round() as u8)
            })
        })
    }

    /// With clear margins that put `pivot` in the middle, and make it square if that is wanted.
    pub(super) fn centred(&self, pivot: [f64; 2], is_square: bool) -> Result<Self, Problem> {
        let (across, down) = (pivot[0] * self.width(), (1.0 - pivot[1]) * self.height());
        let mut size =
            [2.0 * across.max(self.width() - across), 2.0 * down.max(self.height() - down)].map(f64::round);
        // Some engines wrap a texture round, which would bleed its solid edge into the clear one.
        if pivot != [0.5; 2] {
            size = size.map(|side| side + 2.0);
        }
        if is_square {
            size = [size[0].max(size[1]); 2];
        }
        let (left, top) = ((across - size[0] / 2.0).round() as i64, (down - size[1] / 2.0).round() as i64);
        self.map(|_, cell| {
            pixels::from_fn(size.map(|side| side as u32), |x, y| {
                pixels::pixel(cell, left + i64::from(x), top + i64::from(y))
            })
        })
    }

    /// Turned by a quarter, so that its right edge is at the bottom, or if `upward` at the top.
    pub(crate) fn turned(&self, upward: bool) -> Result<Self, Problem> {
        self.map(|_, cell| {
            let [width, height] = pixels::size(cell);
            pixels::from_fn([height, width], |x, y| {
                let (column, row) = if upward { (width - 1 - y, x) } else { (y, height - 1 - x) };
                pixels::pixel(cell, column.into(), row.into())
            })
        })
    }

    /// Mirrored left to right, top to bottom, or both.
    pub(super) fn mirrored(&self, [across, down]: [bool; 2]) -> Result<Self, Problem> {
        self.map(|_, cell| {
            let [width, height] = pixels::size(cell);
            pixels::from_fn([width, height], |x, y| {
                let (column, row) =
                    (if across { width - 1 - x } else { x }, if down { height - 1 - y } else { y });
                pixels::pixel(cell, column.into(), row.into())
            })
        })
    }

    /// With one erosion, and the lighting of smoke, baked in.
    pub(super) fn dissolved(&self, dissolve: &Dissolve, erosion: f64) -> Result<Self, Problem> {
        self.shaded(|[r, g, b, alpha], cell, uv| {
            let noise = still_noise(dissolve, cell, uv);
            let light = f64::from(dissolve.lighting(noise));
            [r * light, g * light, b * light, dissolved_alpha(dissolve, noise, alpha, erosion)]
        })
    }

    /// The total opacity of the first cell that is left at each erosion, on a coarse grid.
    pub(super) fn coverage(&self, dissolve: Dissolve) -> impl Fn(f64) -> f64 + use<> {
        let uvs = (0..256).map(|index| [index % 16, index / 16].map(|step| (f64::from(step) + 0.5) / 16.0));
        let alpha = |[x, y]: [f64; 2]| {
            pixels::pixel(&self.cells[0], (x * self.width()) as i64, (y * self.height()) as i64)[3]
        };
        let texels: Vec<_> =
            uvs.map(|uv| (f64::from(alpha(uv)) / 255.0, still_noise(&dissolve, 0, uv))).collect();
        move |erosion| {
            texels.iter().map(|&(alpha, noise)| dissolved_alpha(&dissolve, noise, alpha, erosion)).sum()
        }
    }
}

/// An engine's sprite cannot move its noise, so each cell takes one unwarped part of it.
fn still_noise(dissolve: &Dissolve, cell: usize, uv: [f64; 2]) -> NoiseSample {
    const TEXELS_PER_NOISE_CELL: f64 = 32.0;
    let [x, y] = uv.map(|along| (along * dissolve.grain * TEXELS_PER_NOISE_CELL) as i64 + 71 * cell as i64);
    let side = i64::from(Image::NOISE_SIDE);
    NoiseSample::of_texel(
        pixels::pixel(Image::noise(), x % side, y % side).map(|byte| f32::from(byte) / 255.0),
    )
}

fn dissolved_alpha(dissolve: &Dissolve, noise: NoiseSample, alpha: f64, erosion: f64) -> f64 {
    alpha * f64::from(dissolve.remaining(noise, alpha as f32, erosion as f32))
}

/// A name for a look's images.
pub(super) fn name(look: &Look) -> &str {
    match &look.texture {
        _ if look.material.kind == MaterialKind::Mote => "mote",
        Texture::Builtin(builtin) => builtin.name(),
        Texture::File(path) => {
            let file = path.rsplit('/').next().unwrap_or(path);
            file.rsplit_once('.').map_or(file, |(stem, _)| stem)
        }
        Texture::Procedural(name) => name,
        _ => "texture",
    }
}
