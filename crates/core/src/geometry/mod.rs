//! Triangles that particles are drawn as: rings, cylinders and spheres, and models from files.

#[cfg(feature = "models")]
mod decode;
mod shapes;

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[cfg(feature = "models")]
pub use decode::ModelError;
pub(crate) use shapes::shape;

/// Triangles for particles to be drawn as.
///
/// They are moved and scaled so that the box around them is centred on the origin, and is one unit wide.
#[derive(Clone, PartialEq)]
pub struct Model {
    /// Their box is also one unit high, as a particle's height multiplies y.
    vertices: Vec<ModelVertex>,
    indices: Vec<u32>,
    /// Its natural height over its width.
    pub(crate) aspect: f32,
    /// Half its depth over its width.
    pub(crate) half_depth: f32,
    /// Whether every vertex colour is opaque.
    pub(crate) is_opaque: bool,
}

/// Every number in it is finite.
impl Eq for Model {}

/// One corner of a [`Model`], laid out to be uploaded as it is.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct ModelVertex {
    pub position: [f32; 3],
    /// How far along `across` it moves, for a ring whose inner radius is 1.
    pub inner_weight: f32,
    pub normal: [f32; 3],
    /// The way that v grows, on a shape with open edges; otherwise zero.
    pub across: [f32; 3],
    /// Right and down from the texture's top left.
    pub uv: [f32; 2],
    /// sRGB and opacity, not premultiplied.
    pub color: [u8; 4],
}

impl Model {
    /// How many triangles it has.
    #[doc(hidden)]
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    #[doc(hidden)]
    pub fn vertices(&self) -> &[ModelVertex] {
        &self.vertices
    }

    /// Three for each triangle, anticlockwise as seen from its front.
    #[doc(hidden)]
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Its height and half its depth, each over its width.
    #[doc(hidden)]
    pub fn proportions(&self) -> [f32; 2] {
        [self.aspect, self.half_depth]
    }

    /// From the vertices, indices and proportions of one that was decoded elsewhere.
    #[doc(hidden)]
    pub fn from_parts(vertices: Vec<ModelVertex>, indices: Vec<u32>, [aspect, half_depth]: [f32; 2]) -> Self {
        Self { aspect, ..Self::unit(vertices, indices, half_depth) }
    }

    /// For vertices that lie within a unit cube around the origin.
    fn unit(vertices: Vec<ModelVertex>, indices: Vec<u32>, half_depth: f32) -> Self {
        let is_opaque = vertices.iter().all(|vertex| vertex.color[3] == u8::MAX);
        Self { vertices, indices, aspect: 1.0, half_depth, is_opaque }
    }

    /// What is drawn for a model that cannot be had: a magenta octahedron.
    #[doc(hidden)]
    pub fn placeholder() -> &'static Arc<Self> {
        static PLACEHOLDER: LazyLock<Arc<Model>> = LazyLock::new(|| {
            let face = |octant: u32| {
                let signs = Vec3::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 }));
                let is_even = signs.element_product() > 0.0;
                let axes = if is_even { [Vec3::X, Vec3::Y, Vec3::Z] } else { [Vec3::Y, Vec3::X, Vec3::Z] };
                axes.map(|axis| ModelVertex {
                    position: (axis * signs * 0.5).into(),
                    normal: signs.normalize().into(),
                    uv: [0.5; 2],
                    color: if is_even { [255, 0, 255, 255] } else { [90, 0, 90, 255] },
                    ..ModelVertex::default()
                })
            };
            Arc::new(Model::unit((0..8).flat_map(face).collect(), (0..24).collect(), 0.5))
        });
        &PLACEHOLDER
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Model({} triangles)", self.triangle_count())
    }
}
