//! The vertices and indices of a frame, and how the shader reads them.

use std::sync::{Arc, LazyLock, Weak};

use bytemuck::cast_slice;

use crate::draw::{Depth, Instance, StripVertex};
use crate::geometry::ModelVertex;
use crate::material::{InstanceData, StripData};
use crate::{DrawList, Model};

/// The buffers that change in every frame have the ids of their kinds. The quad's come next, and then two for each model.
pub(super) const QUAD_VERTICES: u32 = BufferKind::ModelVertices as u32;
pub(super) const QUAD_INDICES: u32 = QUAD_VERTICES + 1;

/// Two triangles, and two more for the second quad of a cross.
const QUAD_TRIANGLES: [u32; 12] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7];
/// A quad is drawn as a model is. Each vertex's x is the number of its corner.
static QUAD_CORNERS: LazyLock<[ModelVertex; 8]> = LazyLock::new(|| {
    std::array::from_fn(|corner| ModelVertex {
        position: [corner as f32, 0.0, 0.0],
        ..ModelVertex::default()
    })
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BufferKind {
    Instances,
    Depths,
    InstanceData,
    StripVertices,
    StripData,
    StripIndices,
    ModelVertices,
    ModelIndices,
}

#[derive(Debug, Clone, Copy)]
pub struct Buffer<'a> {
    pub kind: BufferKind,
    /// It changes whenever the bytes do, and is never 0.
    pub version: u64,
    pub bytes: &'a [u8],
}

/// One input of the vertex shader. Each is read as four floats, so that no engine needs integer attributes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attribute {
    pub name: &'static str,
    pub location: u32,
    pub format: NumberFormat,
    pub components: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberFormat {
    Float32,
    /// Read as a share of 255.
    Unorm8,
    /// Read as a share of 65535.
    Unorm16,
}

impl Attribute {
    pub fn bytes(&self) -> usize {
        let each = match self.format {
            NumberFormat::Float32 => 4,
            NumberFormat::Unorm8 => 1,
            NumberFormat::Unorm16 => 2,
        };
        each * self.components as usize
    }
}

macro_rules! attributes {
    ($($location:literal => $name:ident: $format:ident * $components:literal),+ $(,)?) => {
        &[$(Attribute {
            name: concat!("sparkloom_", stringify!($name)),
            location: $location,
            format: NumberFormat::$format,
            components: $components,
        }),+]
    };
}

impl BufferKind {
    /// By their numbers.
    pub const ALL: [Self; 8] = [
        Self::Instances,
        Self::Depths,
        Self::InstanceData,
        Self::StripVertices,
        Self::StripData,
        Self::StripIndices,
        Self::ModelVertices,
        Self::ModelIndices,
    ];
    /// What the vertices of quads and meshes are made from, and those of strips.
    pub const INSTANCED: [Self; 4] = [Self::ModelVertices, Self::Instances, Self::Depths, Self::InstanceData];
    pub const STRIPS: [Self; 2] = [Self::StripVertices, Self::StripData];

    /// In the order in which they fill an item, with no gaps. Locations 0 to 2 are always a position, a uv and a
    /// colour, as some engines keep those for themselves.
    pub fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::ModelVertices => attributes![
                0 => position_inner_weight: Float32 * 4,
                3 => normal: Float32 * 3,
                4 => across: Float32 * 3,
                1 => uv: Float32 * 2,
                2 => color: Unorm8 * 4,
            ],
            Self::Instances => attributes![
                5 => position_size: Float32 * 4,
                6 => instance_color: Unorm8 * 4,
                7 => rotation_intensity: Unorm16 * 2,
                8 => style_cell_erosion_drift: Unorm16 * 4,
            ],
            Self::Depths => attributes![9 => z_direction: Float32 * 4],
            Self::InstanceData => attributes![
                10 => texture_mask_offsets: Float32 * 4,
                11 => warp_dissolve_offsets: Float32 * 4,
                12 => distortion_outline_inner: Float32 * 4,
                13 => orientation: Float32 * 4,
            ],
            Self::StripVertices => attributes![
                0 => position_offset: Float32 * 4,
                3 => tangent: Float32 * 3,
                1 => uv: Unorm16 * 2,
                2 => color: Unorm8 * 4,
                4 => intensity_style: Unorm16 * 2,
            ],
            Self::StripData => attributes![
                5 => texture_mask_offsets: Float32 * 4,
                6 => warp_dissolve_offsets: Float32 * 4,
                7 => distortion_outline: Float32 * 2,
                8 => erosion_phase_cell: Float32 * 3,
            ],
            Self::StripIndices | Self::ModelIndices => &[],
        }
    }

    /// The bytes of one item.
    pub fn stride(self) -> usize {
        match self {
            Self::Instances => size_of::<Instance>(),
            Self::Depths => size_of::<Depth>(),
            Self::InstanceData => size_of::<InstanceData>(),
            Self::StripVertices => size_of::<StripVertex>(),
            Self::StripData => size_of::<StripData>(),
            Self::ModelVertices => size_of::<ModelVertex>(),
            Self::StripIndices | Self::ModelIndices => size_of::<u32>(),
        }
    }

    /// A list's buffer of this kind. Models are not in it.
    pub fn bytes_in(self, list: &DrawList) -> &[u8] {
        match self {
            Self::Instances => cast_slice(list.instances()),
            Self::Depths => cast_slice(list.depths()),
            Self::InstanceData => cast_slice(list.instance_data()),
            Self::StripVertices => cast_slice(list.strip_vertices()),
            Self::StripData => cast_slice(list.strip_data()),
            Self::StripIndices => cast_slice(list.strip_indices()),
            Self::ModelVertices | Self::ModelIndices => &[],
        }
    }

    pub fn is_per_instance(self) -> bool {
        matches!(self, Self::Instances | Self::Depths | Self::InstanceData)
    }
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    /// Counts the frames, and so is a version that no buffer has had.
    frame: u64,
    models: Vec<ModelSlot>,
}

#[derive(Debug, Default)]
struct ModelSlot {
    /// The slot is freed once nothing else holds the model, so this one does not.
    owner: Weak<Model>,
    vertices: Vec<ModelVertex>,
    indices: Vec<u32>,
    version: u64,
}

impl Buffers {
    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        for slot in &mut self.models {
            if slot.owner.strong_count() == 0 && !slot.indices.is_empty() {
                *slot = ModelSlot { version: self.frame, ..ModelSlot::default() };
            }
        }
    }

    /// The id of a model's vertices. That of its indices is the next.
    pub(super) fn model(&mut self, model: &Arc<Model>) -> u32 {
        let known = self.models.iter().position(|slot| slot.owner.as_ptr() == Arc::as_ptr(model));
        let index = known.unwrap_or_else(|| {
            let free = self.models.iter().position(|slot| slot.indices.is_empty());
            let index = free.unwrap_or(self.models.len());
            self.models.resize_with(self.models.len().max(index + 1), ModelSlot::default);
            self.models[index] = ModelSlot {
                owner: Arc::downgrade(model),
                vertices: model.vertices().to_vec(),
                indices: model.indices().to_vec(),
                version: self.frame,
            };
            index
        });
        QUAD_VERTICES + 2 * (index as u32 + 1)
    }

    pub(super) fn all<'a>(&'a self, list: &'a DrawList) -> impl Iterator<Item = Buffer<'a>> {
        let model = |version, vertices: &'a [ModelVertex], indices: &'a [u32]| {
            [
                Buffer { kind: BufferKind::ModelVertices, version, bytes: cast_slice(vertices) },
                Buffer { kind: BufferKind::ModelIndices, version, bytes: cast_slice(indices) },
            ]
        };
        let models =
            self.models.iter().flat_map(move |slot| model(slot.version, &slot.vertices, &slot.indices));
        let kinds = BufferKind::ALL.into_iter().take(QUAD_VERTICES as usize);
        let streams = kinds.map(|kind| Buffer { kind, version: self.frame, bytes: kind.bytes_in(list) });
        streams.chain(model(1, &*QUAD_CORNERS, &QUAD_TRIANGLES)).chain(models)
    }
}
