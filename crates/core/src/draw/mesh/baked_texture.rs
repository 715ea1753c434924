//! Textures with a material's surface baked in.
//!
//! Plain triangles have no shader to dissolve by. So each flipbook cell is baked at several stages of
//! erosion, side by side on one sheet, and a quad's uvs choose the nearest stage.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4Swizzles};

use crate::Image;
use crate::material::{CellGrid, Material, Surface};
use crate::math::Real;
use crate::model::{Blend, Filter};

/// How many stages of erosion are baked, where there is room for them.
const STAGES: u32 = 12;
/// The most pictures in a baked sheet, unless its flipbook alone has more.
const MAX_PICTURES: u32 = 192;
/// The longest side of a picture with several stages, which bounds the work of baking them.
const ERODED_SIDE: f32 = 96.0;
/// The longest side of a baked sheet.
const SHEET_SIDE: u32 = 2048;
/// A texture is not baked again to brighten it by less than this.
const LEAST_BRIGHTENING: f32 = 1.25;

/// Where a material's pictures are in its texture: each cell, at each stage of erosion in turn.
#[derive(Debug)]
pub(super) struct Sheet {
    cells: f32,
    stages: f32,
    columns: f32,
    /// In texels, as the rest are: the left, top, right and bottom of the first picture. They are a little inside
    /// it, so that filtering takes nothing from its neighbours.
    first: [f32; 4],
    cell_size: Vec2,
    image_size: Vec2,
    /// The uvs of the picture, if there is only one.
    only: Option<[f32; 4]>,
}

/// All that a texture's pixels depend on.
#[derive(Debug, PartialEq)]
pub(super) struct Recipe {
    source: Source,
    /// Whether the colours are still to be multiplied by their alpha.
    premultiplies: bool,
}

#[derive(Debug, PartialEq)]
enum Source {
    /// An image that needs no shading.
    Plain(Arc<Image>),
    Shaded {
        surface: Surface,
        grid: CellGrid,
        stages: u32,
        /// Multiplies its colours.
        brightening: f32,
    },
}

impl Sheet {
    fn new(grid: &CellGrid, stages: u32, image_size: Vec2, inset: Vec2) -> Self {
        let (low, high) = (grid.corner(0) + inset, grid.corner(0) + grid.size_f32() - inset);
        let sheet = Self {
            cells: (grid.count / stages) as f32,
            stages: stages as f32,
            columns: grid.columns as f32,
            first: [low.x, low.y, high.x, high.y],
            cell_size: grid.size_f32(),
            image_size,
            only: None,
        };
        Self { only: (grid.count == 1).then(|| sheet.uvs(0.0, 0.0)), ..sheet }
    }

    /// The left, top, right and bottom of a cell, whose fraction is ignored, at the stage nearest to an
    /// erosion from 0 to 1.
    #[inline(always)]
    pub(super) fn uvs<R: Real>(&self, cell: R, erosion: R) -> [R; 4] {
        if let Some([left, top, right, bottom]) = self.only {
            return [cell.splat(left), cell.splat(top), cell.splat(right), cell.splat(bottom)];
        }
        let stage = (erosion * (self.stages - 1.0) + 0.5).floor();
        let cell = if self.cells > 1.0 { divide(cell.floor(), self.cells).1 } else { cell.splat(0.0) };
        let (row, column) = divide(stage * self.cells + cell, self.columns);
        let (x, y) = (column * self.cell_size.x, row * self.cell_size.y);
        let mut uvs = [x, y, x, y];
        for (side, uv) in uvs.iter_mut().enumerate() {
            *uv = ((*uv + self.first[side]) / x.splat(self.image_size[side % 2])).clamp(0.0, 1.0);
        }
        uvs
    }
}

/// The quotient and remainder of small whole numbers.
#[inline(always)]
fn divide<R: Real>(number: R, divisor: f32) -> (R, R) {
    // The half keeps a multiple of the divisor from being rounded to just below its quotient.
    let quotient = ((number + 0.5) * divisor.recip()).floor();
    (quotient, number - quotient * divisor)
}

impl Recipe {
    /// How to make a material's texture, and where its pictures will be.
    pub(super) fn of(material: &Material, brightening: f32) -> (Self, Sheet) {
        let surface = &material.surface;
        let stages = if surface.dissolve.is_eroded {
            (MAX_PICTURES / surface.cells.count).clamp(2, STAGES)
        } else {
            1
        };
        let (source, grid, image_size) = if surface.is_shaded() || brightening > 1.0 {
            let grid = sheet_grid(surface, stages);
            (Source::Shaded { surface: surface.clone(), grid, stages, brightening }, grid, sheet_size(&grid))
        } else {
            let image = surface.texture.image();
            (
                Source::Plain(Arc::clone(image)),
                surface.cells,
                UVec2::new(image.width(), image.height()).as_vec2(),
            )
        };
        let inset = Vec2::splat(if material.filter == Filter::Linear { 0.5 } else { 1.0 / 64.0 });
        // Along an axis that one cell fills, there is no neighbour.
        let inset =
            Vec2::select(grid.size_f32().cmpeq(image_size), Vec2::ZERO, inset.min(grid.size_f32() / 2.0));
        let premultiplies = matches!(material.blend, Blend::Multiply | Blend::Screen | Blend::Subtract);
        (Self { source, premultiplies }, Sheet::new(&grid, stages, image_size, inset))
    }

    pub(super) fn bake(&self) -> Arc<Image> {
        let image = match &self.source {
            Source::Plain(image) => Arc::clone(image),
            Source::Shaded { surface, grid, stages, brightening } => {
                Arc::new(bake_sheet(surface, grid, *stages, *brightening))
            }
        };
        if self.premultiplies { image.premultiplied().into() } else { image }
    }
}

/// How much of its particles' least intensity a material's texture takes over. A vertex cannot be brighter than white, so
/// a dark texture that relies on its intensity would otherwise stay dark.
pub(super) fn brightening(material: &Material, least_intensity: f32) -> f32 {
    const SAMPLES: u32 = 8;
    if material.blend != Blend::Alpha || least_intensity < LEAST_BRIGHTENING {
        return 1.0;
    }
    let (surface, mut light, mut opacity) = (&material.surface, 0.0, 0.0);
    for index in 0..SAMPLES * SAMPLES {
        let uv = (UVec2::new(index % SAMPLES, index / SAMPLES).as_vec2() + 0.5) / SAMPLES as f32;
        let color = surface.shade(surface.sample(0, uv, 0.0), 0.0).premultiplied;
        (light, opacity) = (light + color.xyz().max_element(), opacity + color.w);
    }
    let room = if light > 0.0 { opacity / light } else { 1.0 };
    if room < LEAST_BRIGHTENING { 1.0 } else { room.min(least_intensity) }
}

/// The texels that a picture of a surface needs. A thin strip of a texture may be wrapped round, or cut by a finer mask.
fn picture_size(surface: &Surface) -> Vec2 {
    let size = surface.cells.size_f32();
    let Some(params) = surface.extension.as_ref().map(|extension| &extension.params) else { return size };
    let size = size.max(params.mask_size.into()).max(params.dissolve_size.into());
    if params.is_polar.contains(&1.0) { Vec2::splat(size.max_element()) } else { size }
}

/// A square sheet with room for each of a surface's cells at each stage.
fn sheet_grid(surface: &Surface, stages: u32) -> CellGrid {
    let count = surface.cells.count * stages;
    let columns = (count - 1).isqrt() + 1;
    let room = (SHEET_SIDE / columns) as f32;
    let longest = if stages > 1 { room.min(ERODED_SIDE) } else { room };
    let cell_size = picture_size(surface).round().min(Vec2::splat(longest)).max(Vec2::ONE);
    CellGrid { origin: [0.0; 2], cell_size: cell_size.as_dvec2().into(), columns, count }
}

fn sheet_size(grid: &CellGrid) -> Vec2 {
    UVec2::new(grid.columns, grid.count.div_ceil(grid.columns)).as_vec2() * grid.size_f32()
}

/// The result is premultiplied if the surface's own image is.
fn bake_sheet(surface: &Surface, grid: &CellGrid, stages: u32, brightening: f32) -> Image {
    let (size, cell_size) = (sheet_size(grid).as_uvec2(), grid.size_f32().as_uvec2());
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    for cell in 0..surface.cells.count {
        // Each cell has its own part of the noise, as each particle has in the renderer.
        let noise_phase = cell as f32 * 2.7;
        for index in 0..cell_size.element_product() {
            let within = UVec2::new(index % cell_size.x, index / cell_size.x);
            let texel = surface.sample(cell, (within.as_vec2() + 0.5) / grid.size_f32(), noise_phase);
            for stage in 0..stages {
                let shaded = surface.shade(texel, stage as f32 / (stages - 1).max(1) as f32);
                let color =
                    if surface.texture.is_premultiplied() { shaded.premultiplied } else { shaded.straight };
                let color = color * Vec3::splat(brightening).extend(1.0);
                let at = grid.corner(stage * surface.cells.count + cell).as_uvec2() + within;
                pixels[(at.y * size.x + at.x) as usize] =
                    color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
            }
        }
    }
    Image::new(size.x, size.y, pixels.into_flattened()).expect("a sheet is within the limits of an image")
}
