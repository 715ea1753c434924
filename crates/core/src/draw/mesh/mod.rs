//! A draw list as plain triangles, for renderers that have no shader of ours.

mod baked_material;
mod baked_texture;
mod facing;
mod fields;
mod models;
mod projector;
mod quads;
mod strips;
#[cfg(test)]
mod tests;
mod triangles;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;

use self::baked_material::BakedMaterials;
use self::models::ModelRoom;
use self::projector::Projector;
use self::quads::add_quads;
use self::strips::add_strips;
use self::triangles::Triangles;
use super::{DrawList, Geometry, Mix};
use crate::model::{Blend, Filter};
use crate::{Camera, Image};

/// One corner of a triangle, laid out as SDL 2's `SDL_Vertex` is.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// In pixels, right and down from the picture's top left.
    pub position: [f32; 2],
    /// sRGB red, green and blue, and opacity, which multiply the texture.
    pub color: [u8; 4],
    /// Right and down from the texture's top left, from 0 to 1.
    pub uv: [f32; 2],
}

/// Names a texture's pixels and filter within one [`Mesh`], which never gives the name to others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(u32);

impl TextureId {
    /// The id as a number. They count up from 0.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// An id from its number.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// Pixels to upload the first time that their id is seen.
#[derive(Debug)]
#[non_exhaustive]
pub struct MeshTexture {
    /// What to keep the upload under.
    pub id: TextureId,
    /// The pixels, to be uploaded as they are.
    pub image: Arc<Image>,
    /// How they are to be read.
    pub filter: Filter,
}

/// One draw call: triangles with one texture and one blend. They may wind either way.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct MeshBatch<'a> {
    /// Its texture.
    pub texture: &'a MeshTexture,
    /// How it is blended. For all but `Alpha` and `Add`, the colours of both the texture and the
    /// vertices are already multiplied by their alpha.
    ///
    /// | Blend | Source factor | Destination factor |
    /// |---|---|---|
    /// | `Alpha` | source alpha | 1 - source alpha |
    /// | `Add` | source alpha | 1 |
    /// | `Premultiplied` | 1 | 1 - source alpha |
    /// | `Multiply` | destination colour | 1 - source alpha |
    /// | `Screen` | 1 | 1 - source colour |
    /// | `Subtract` | -1 | 1 |
    pub blend: Blend,
    /// Its corners.
    pub vertices: &'a [Vertex],
    /// Three for each triangle, counted from the first of its own vertices.
    pub indices: &'a [u16],
}

/// Everything to draw for one frame, as textured triangles. Keep one: its memory and textures are reused.
///
/// Each material has a plain-sprite stand-in. Erosion, smoke, masks, cutoffs and colour remaps are baked into
/// textures the first time that they are drawn, and light past white is clipped. Textures do not scroll,
/// meshes are lit at their vertices, and outlines and distortion are left out.
///
/// ```
/// use sparkloom_core::{Camera, DrawList, FlatView, Mesh, Pose, World};
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../effects/fire.json");
/// # let (mut world, mut list) = (World::new(), DrawList::default());
/// # let fire = world.load(path)?;
/// # world.spawn(fire, Pose::default());
/// # world.update(0.1);
///
/// let mut mesh = Mesh::default();
/// let window = [800.0, 600.0];
/// // Each frame:
/// world.draw(&mut list);
/// mesh.build(&list, &Camera::Flat(FlatView { center: [0.0, 0.0], size: window }), window);
/// for batch in mesh.batches() {
///     assert!(batch.indices.iter().all(|&index| usize::from(index) < batch.vertices.len()));
/// }
/// # assert!(mesh.batches().len() > 0);
/// # Ok::<(), sparkloom_core::Problem>(())
/// ```
#[derive(Debug)]
#[doc(alias = "triangles")]
pub struct Mesh {
    triangles: Triangles,
    baked_materials: BakedMaterials,
    model_room: ModelRoom,
    level: Level,
}

impl Default for Mesh {
    fn default() -> Self {
        let (triangles, baked_materials, model_room) = Default::default();
        Self { triangles, baked_materials, model_room, level: Level::new() }
    }
}

impl Mesh {
    /// One for measuring areas. It bakes no textures, and has the triangles of distortions too.
    pub(crate) fn untextured() -> Self {
        Self { baked_materials: BakedMaterials::blank(), ..Self::default() }
    }

    /// Sets the most vertices in a batch, kept from 4 to 65535. It has at most three times as many indices.
    pub fn set_batch_limit(&mut self, vertices: usize) {
        self.triangles.set_batch_limit(vertices);
    }

    /// Replaces the contents with a list as a camera sees it, in a picture of `size` pixels.
    ///
    /// The list is taken as it is, so [`cull`](DrawList::cull) and [`sort`](DrawList::sort) it first.
    /// What reaches behind the eye, and particles that are simulated on a GPU, are left out.
    pub fn build(&mut self, list: &DrawList, camera: &Camera, size: [f32; 2]) {
        let Self { triangles, baked_materials, model_room, level } = self;
        triangles.clear();
        baked_materials.prepare(list);
        let projector = Projector::new(camera, size);
        for batch in
            list.batches().iter().filter(|batch| batch.mix != Mix::Distort || baked_materials.are_blank())
        {
            let range = batch.range.start as usize..batch.range.end as usize;
            match batch.geometry {
                Geometry::Quads => add_quads(triangles, list, range, baked_materials, &projector, *level),
                Geometry::Strips => add_strips(triangles, list, range, baked_materials, &projector, *level),
                Geometry::Meshes => {
                    model_room.add_models(triangles, list, range, baked_materials, &projector);
                }
                Geometry::External => {}
            }
        }
    }

    /// The draw calls, in order.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = MeshBatch<'_>> {
        self.triangles.batches()
    }

    /// Whether a texture may be drawn again. After its effects have been unloaded or changed, and
    /// the next build, it will not be, and its upload can be freed.
    pub fn keeps(&self, texture: TextureId) -> bool {
        self.baked_materials.keeps(texture)
    }
}
