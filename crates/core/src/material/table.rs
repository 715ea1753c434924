//! Materials as numbers for a shader.
//!
//! The table is uploaded as a float texture, since WebGL2 has no storage buffers. So every parameter
//! is an `f32`, a switch is 0 or 1, and no vector may cross from one texel of four into the next.
//! `cargo xtask generate` writes the shader's structs and constants from the declarations here.

use bytemuck::{Pod, Zeroable};

use super::extension::{WRAP_CLEAR, WRAP_REPEAT};
use super::layers::{CRISP, CUTOFF_SLACK, EDGE_GROWTH};
use super::surface::{NOISE_CELLS, SMOKE_SOFTNESS, SPRITE_SOFTNESS};
use super::{MIN_SPARK_PIXELS, MIN_STRIP_PIXELS, Material, Ramp, TextureSource};
use crate::Image;
use crate::model::{Blend, Builtin, Facing, Filter};

/// Values of [`FragmentParams::texture_source`] that are not tiles of the built-in textures.
const SOURCE_IMAGE: f32 = -1.0;
const SOURCE_RAW_IMAGE: f32 = -2.0;
const NO_RAMP: f32 = -1.0;
/// A ramp is a row of a texture, and every GPU allows this many rows.
const MAX_RAMPS: usize = 2048;

/// The numbers that the shader shares with this crate.
pub const CONSTANTS: &[(&str, f32)] = &[
    ("SOURCE_IMAGE", SOURCE_IMAGE),
    ("SOURCE_RAW_IMAGE", SOURCE_RAW_IMAGE),
    ("NO_RAMP", NO_RAMP),
    ("RAMP_WIDTH", Ramp::WIDTH as f32),
    ("BUILTIN_SIDE", Builtin::SIDE as f32),
    ("NOISE_CELLS", NOISE_CELLS),
    ("NOISE_SIDE", Image::NOISE_SIDE as f32),
    ("SPRITE_SOFTNESS", SPRITE_SOFTNESS),
    ("SMOKE_SOFTNESS", SMOKE_SOFTNESS),
    ("MIN_SPARK_PIXELS", MIN_SPARK_PIXELS),
    ("MIN_STRIP_PIXELS", MIN_STRIP_PIXELS),
    ("WRAP_REPEAT", WRAP_REPEAT),
    ("WRAP_CLEAR", WRAP_CLEAR),
    ("CUTOFF_SLACK", CUTOFF_SLACK),
    ("CRISP", CRISP),
    ("EDGE_GROWTH", EDGE_GROWTH),
    ("FACING_VELOCITY", facing_code(Facing::Velocity)),
    ("FACING_AXIS", facing_code(Facing::Axis)),
    ("FACING_FLAT", facing_code(Facing::Flat)),
    ("FACING_CROSS", facing_code(Facing::Cross)),
];

/// Where one parameter is in its struct, counted in `f32`s.
#[derive(Debug, Clone, Copy)]
pub struct ParamLayout {
    pub name: &'static str,
    pub doc: &'static str,
    pub offset: usize,
    pub count: usize,
}

macro_rules! params {
    ($(#[doc = $doc:literal])+ $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)+ }) => {
        $(#[doc = $doc])+
        #[repr(C)]
        #[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)+
        }

        impl $name {
            pub const LAYOUT: &[ParamLayout] = &[$(ParamLayout {
                name: stringify!($field),
                doc: concat!($($field_doc),*),
                offset: std::mem::offset_of!(Self, $field) / size_of::<f32>(),
                count: size_of::<$type>() / size_of::<f32>(),
            }),+];
        }
    };
}

pub(super) use params;

params! {
    /// What colouring a pixel needs. The vertex stage passes these on as they are.
    FragmentParams {
        /// In texels.
        cell_size: [f32; 2],
        /// A tile of the built-in textures, or `SOURCE_IMAGE` or `SOURCE_RAW_IMAGE`.
        texture_source: f32,
        is_nearest: f32,
        /// Multiplies the light where the texture is solid.
        gain: f32,
        /// How many cells of noise fit across a quad.
        grain: f32,
        is_smoke: f32,
        /// A row of the ramps, or `NO_RAMP`.
        ramp_row: f32,
        /// 0 for added light, which writes no alpha.
        covers: f32,
        soft_distance: f32,
        near_fade_distance: f32,
        is_fogged: f32,
    }
}

params! {
    /// What only placing a corner needs.
    VertexParams {
        axis: [f32; 3],
        /// One of the `FACING_` codes, or 0 to face the camera.
        facing: f32,
        /// From (0, 0) at the quad's bottom left to (1, 1).
        pivot: [f32; 2],
        camera_offset: f32,
        /// Whether rotation is measured from the instance's direction.
        is_aligned: f32,
        /// The top left of the first cell, in texels.
        first_cell: [f32; 2],
        columns: f32,
        cell_count: f32,
        blends_cells: f32,
        is_spark: f32,
        padding: [f32; 2],
    }
}

/// One material's entry in the table.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct MaterialParams {
    pub fragment: FragmentParams,
    pub vertex: VertexParams,
}

/// A draw list's materials, ready to upload.
#[derive(Debug, Default)]
pub struct MaterialTable {
    /// By an instance's `style`.
    pub params: Vec<MaterialParams>,
    /// A row of RGBA texels for each remap.
    pub ramps: Vec<[[u8; 4]; Ramp::WIDTH]>,
}

impl MaterialTable {
    /// With these, all 65536 materials fit in the 2048 rows that every GPU allows.
    pub const MATERIALS_PER_ROW: usize = 32;
    pub const TEXELS_PER_MATERIAL: usize = size_of::<MaterialParams>() / size_of::<[f32; 4]>();
    pub const TEXELS_PER_ROW: usize = Self::MATERIALS_PER_ROW * Self::TEXELS_PER_MATERIAL;

    pub fn new(materials: &[Material]) -> Self {
        let mut table = Self::default();
        for material in materials {
            let mut ramp_row = NO_RAMP;
            if let Some(ramp) = &material.surface.ramp
                && table.ramps.len() < MAX_RAMPS
            {
                ramp_row = table.ramps.len() as f32;
                table.ramps.push(ramp.texels);
            }
            table.params.push(MaterialParams {
                fragment: fragment_params(material, ramp_row),
                vertex: vertex_params(material),
            });
        }
        table
    }
}

fn fragment_params(material: &Material, ramp_row: f32) -> FragmentParams {
    let surface = &material.surface;
    FragmentParams {
        cell_size: surface.cells.size_f32().into(),
        texture_source: match surface.texture {
            TextureSource::Builtin(builtin) => builtin as u32 as f32,
            TextureSource::Image { is_premultiplied: false, .. } => SOURCE_IMAGE,
            TextureSource::Image { is_premultiplied: true, .. } => SOURCE_RAW_IMAGE,
        },
        is_nearest: match material.filter {
            Filter::Linear => 0.0,
            Filter::Nearest => 1.0,
        },
        gain: material.gain as f32,
        grain: surface.dissolve.grain as f32,
        is_smoke: surface.dissolve.is_smoke.into(),
        ramp_row,
        covers: match material.blend {
            Blend::Add => 0.0,
            Blend::Alpha | Blend::Premultiplied | Blend::Multiply | Blend::Screen | Blend::Subtract => 1.0,
        },
        soft_distance: material.soft_distance,
        near_fade_distance: material.near_fade_distance,
        is_fogged: material.is_fogged.into(),
    }
}

fn vertex_params(material: &Material) -> VertexParams {
    let (billboard, cells) = (&material.billboard, &material.surface.cells);
    VertexParams {
        axis: billboard.axis.into(),
        facing: facing_code(billboard.facing),
        pivot: billboard.pivot.into(),
        camera_offset: billboard.camera_offset,
        is_aligned: billboard.is_aligned.into(),
        first_cell: cells.corner(0).into(),
        columns: cells.columns as f32,
        cell_count: cells.count as f32,
        blends_cells: material.blends_cells.into(),
        is_spark: billboard.is_spark.into(),
        padding: [0.0; 2],
    }
}

const fn facing_code(facing: Facing) -> f32 {
    match facing {
        Facing::Camera => 0.0,
        Facing::Velocity => 1.0,
        Facing::Axis => 2.0,
        Facing::Flat => 3.0,
        Facing::Cross => 4.0,
    }
}
