//! Textures with a material baked in. The renderer's `material.wgsl` is the original.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::Image;
use crate::draw::Style;
use crate::draw::erosion;
use crate::model::{Blend, Builtin, Filter, Gradient, MaterialKind, Smoke, Texture};

/// How many stages of erosion are baked, where there is room for them.
const STAGES: u32 = 12;
/// The most pictures in a baked sheet, unless its flipbook alone has more.
const MAX_PICTURES: u32 = 192;
/// The longest side of a picture with several stages, which bounds the work of baking them.
const ERODED_SIDE: f32 = 96.0;
/// The longest side of a baked sheet.
const SHEET_SIDE: u32 = 2048;
const NOISE_LUMPS: f32 = 8.0;

/// Equal cells in an image, counted along rows. In pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Grid {
    origin: Vec2,
    cell: Vec2,
    columns: u32,
    count: u32,
}

/// Where a style's pictures are in its texture: each cell, at each stage of erosion in turn.
#[derive(Debug)]
pub(super) struct Sheet {
    grid: Grid,
    stages: u32,
    image_size: Vec2,
    /// How far inside a cell its corners are, so that filtering takes nothing from its neighbours.
    inset: Vec2,
}

/// All that a texture's pixels depend on.
#[derive(Debug, PartialEq)]
pub(super) struct Recipe {
    source: Arc<Image>,
    material: Option<Material>,
    /// Whether the colours are still to be multiplied by their alpha.
    premultiplies: bool,
}

#[derive(Debug, PartialEq)]
struct Material {
    from: Grid,
    to: Grid,
    stages: u32,
    grain: f32,
    is_smoke: bool,
    remap: Option<Gradient>,
    /// Whether the source, and so the result, has its colours multiplied by its alpha.
    is_premultiplied: bool,
}

impl Grid {
    fn corner(&self, index: u32) -> Vec2 {
        self.origin + UVec2::new(index % self.columns, index / self.columns).as_vec2() * self.cell
    }

    fn size(&self) -> Vec2 {
        UVec2::new(self.columns, self.count.div_ceil(self.columns)).as_vec2() * self.cell
    }

    /// A square sheet with room for each of these cells at each stage.
    fn baked(&self, stages: u32) -> Self {
        let count = self.count * stages;
        let columns = (count - 1).isqrt() + 1;
        let room = (SHEET_SIDE / columns) as f32;
        let longest = if stages > 1 { room.min(ERODED_SIDE) } else { room };
        Self {
            origin: Vec2::ZERO,
            cell: self.cell.round().min(Vec2::splat(longest)).max(Vec2::ONE),
            columns,
            count,
        }
    }
}

impl Sheet {
    /// The top left and bottom right of a cell, at the stage nearest to an erosion from 0 to 1.
    pub(super) fn uvs(&self, cell: u32, erosion: f32) -> [Vec2; 2] {
        let (cells, stage) =
            (self.grid.count / self.stages, (erosion * (self.stages - 1) as f32 + 0.5) as u32);
        let corner = self.grid.corner(stage * cells + cell % cells);
        [corner + self.inset, corner + self.grid.cell - self.inset]
            .map(|texel| (texel / self.image_size).clamp(Vec2::ZERO, Vec2::ONE))
    }
}

impl Recipe {
    pub(super) fn uses_file(style: &Style) -> bool {
        style.image.is_some() && style.look.material.kind != MaterialKind::Mote
    }

    /// How to make a style's texture, and where its pictures will be.
    pub(super) fn of(style: &Style, blend: Blend) -> (Self, Sheet) {
        let look = &style.look;
        let (source, from) = source_of(style);
        let smoke = if let MaterialKind::Smoke(smoke) = &look.material.kind { Some(smoke) } else { None };
        let stages = if look.erosion.is_zero() { 1 } else { (MAX_PICTURES / from.count).clamp(2, STAGES) };
        let material = (stages > 1 || smoke.is_some() || look.remap.is_some()).then(|| Material {
            from,
            to: from.baked(stages),
            stages,
            grain: smoke.map_or(Smoke::default().grain, |smoke| smoke.grain) as f32,
            is_smoke: smoke.is_some(),
            remap: look.remap.clone(),
            is_premultiplied: blend == Blend::Premultiplied,
        });
        let (grid, image_size) = material
            .as_ref()
            .map_or((from, size_of_image(&source)), |material| (material.to, material.to.size()));
        let inset = if look.filter == Filter::Linear { 0.5 } else { 1.0 / 64.0 };
        let inset =
            Vec2::select(grid.cell.cmpeq(image_size), Vec2::ZERO, Vec2::splat(inset).min(grid.cell / 2.0));
        let premultiplies = matches!(blend, Blend::Multiply | Blend::Screen);
        (Self { source, material, premultiplies }, Sheet { grid, stages, image_size, inset })
    }

    pub(super) fn bake(&self) -> Arc<Image> {
        let image = self
            .material
            .as_ref()
            .map_or_else(|| Arc::clone(&self.source), |own| own.bake(&self.source).into());
        if self.premultiplies { image.premultiplied().into() } else { image }
    }
}

/// The image that a style reads, and its cells there.
fn source_of(style: &Style) -> (Arc<Image>, Grid) {
    let look = &style.look;
    if look.material.kind == MaterialKind::Mote {
        let dot = Builtin::Circle.image();
        return (
            Arc::clone(dot),
            Grid { origin: Vec2::ZERO, cell: size_of_image(dot), columns: 1, count: 1 },
        );
    }
    let image = match (&style.image, &look.texture) {
        (Some(image), Texture::File(_)) => Arc::clone(image),
        (_, texture) => crate::Images::default().resolve(texture),
    };
    let [x, y, ..] = look.rect.unwrap_or_default().map(|number| number as f32);
    let book = look.flipbook.clone().unwrap_or_default();
    let cell = style.cell_size().map(|side| side as f32).into();
    (
        image,
        Grid { origin: Vec2::new(x, y), cell, columns: book.columns.max(1), count: book.cell_count().max(1) },
    )
}

impl Material {
    fn bake(&self, source: &Image) -> Image {
        let (size, cell_size) = (self.to.size().as_uvec2(), self.to.cell.as_uvec2());
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        let ramp = (self.remap.as_ref())
            .map(|remap| std::array::from_fn(|density| remap.at(density as f64 / 255.0).0.map(unit).into()));
        for cell in 0..self.from.count {
            for index in 0..cell_size.element_product() {
                let within = UVec2::new(index % cell_size.x, index / cell_size.x);
                let (texel, strength) = self.read(source, cell, (within.as_vec2() + 0.5) / self.to.cell);
                for stage in 0..self.stages {
                    let at = self.to.corner(stage * self.from.count + cell).as_uvec2() + within;
                    let erosion = stage as f32 / (self.stages - 1).max(1) as f32;
                    pixels[(at.y * size.x + at.x) as usize] =
                        self.eat(texel, strength, erosion, ramp.as_ref());
                }
            }
        }
        Image::new(size.x, size.y, pixels.into_flattened()).expect("a sheet is within the limits of an image")
    }

    /// A cell's premultiplied colour at a place from 0 to 1, and how long that withstands erosion.
    fn read(&self, source: &Image, cell: u32, place: Vec2) -> (Vec4, f32) {
        // Each cell has its own part of the noise, as each particle has in the renderer.
        let (lumps, drift) = (place * self.grain, cell as f32 * 2.7);
        let swell = noise(lumps * 0.6 + drift * Vec2::new(-0.25, 0.75));
        let push = if self.is_smoke { swell.zw() - 0.5 } else { Vec2::ZERO };
        let lump = noise(lumps + push * 0.5 + drift * Vec2::new(0.125, 1.0));
        let bent = place + push * 4.0 * place * (1.0 - place) * (0.4 / self.grain).min(0.2);

        let corner = self.from.corner(cell);
        let last = (corner + self.from.cell).min(size_of_image(source)) - 1.0;
        let texel = between(corner + bent * self.from.cell, |at| {
            let at = at.max(corner).min(last).as_uvec2();
            let texel = Vec4::from(source.pixel(at.x, at.y).map(unit));
            if self.is_premultiplied { texel } else { (texel.xyz() * texel.w).extend(texel.w) }
        });
        let shade = erosion::shade(lump.y, self.is_smoke);
        ((texel.xyz() * shade).extend(texel.w), erosion::strength(lump.x, texel.w))
    }

    fn eat(&self, texel: Vec4, strength: f32, erosion: f32, ramp: Option<&[Vec3; 256]>) -> [u8; 4] {
        let left = texel * erosion::kept(strength, erosion, self.is_smoke);
        let remapped = ramp.map(|ramp| ramp[usize::from(byte(left.xyz().element_sum() / 3.0))]);
        let color = if self.is_premultiplied {
            remapped.map_or(left.xyz(), |color| color * left.w)
        } else {
            // Clear pixels keep a fitting colour, or filtering would give a dark fringe.
            remapped.unwrap_or(if texel.w > 0.0 { texel.xyz() / texel.w } else { Vec3::ONE })
        };
        color.extend(left.w).to_array().map(byte)
    }
}

fn noise(lumps: Vec2) -> Vec4 {
    let side = Image::NOISE_SIDE as i32;
    between(lumps * (side as f32 / NOISE_LUMPS), |at| {
        let [x, y] = at.as_ivec2().to_array().map(|index| index.rem_euclid(side) as u32);
        Image::noise().pixel(x, y).map(unit).into()
    })
}

/// Mixes the four texels round a point, given a function of whole coordinates.
fn between(point: Vec2, texel: impl Fn(Vec2) -> Vec4) -> Vec4 {
    let first = (point - 0.5).floor();
    let share = point - 0.5 - first;
    let row = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), share.x);
    row(first).lerp(row(first + Vec2::Y), share.y)
}

fn size_of_image(image: &Image) -> Vec2 {
    UVec2::new(image.width(), image.height()).as_vec2()
}

fn unit(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

fn byte(unit: f32) -> u8 {
    (unit * 255.0 + 0.5) as u8
}
