//! A draw list as plain triangles, for renderers that have no shader of ours.

mod baked_material;
mod baked_texture;
mod models;
mod projector;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use self::baked_material::{BakedMaterial, BakedMaterials};
use self::projector::Projector;
use super::{DrawList, Geometry, Mix};
use crate::model::{Blend, Filter};
use crate::{Camera, Image};

/// The two triangles of a quad.
const QUAD: [u16; 6] = [0, 1, 2, 2, 1, 3];
/// As many vertices as 16 bits can count, less the index that restarts a strip.
const MAX_VERTICES: usize = u16::MAX as usize;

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
}

#[derive(Debug)]
struct Triangles {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    runs: Vec<BatchRange>,
    max_vertices: usize,
    /// Working room for one model.
    corners: Vec<Option<(Vertex, f32)>>,
    faces: Vec<(f32, [u32; 3])>,
}

/// Where a batch is.
#[derive(Debug)]
struct BatchRange {
    texture: Arc<MeshTexture>,
    blend: Blend,
    vertices: Range<usize>,
    indices: Range<usize>,
}

impl Default for Mesh {
    fn default() -> Self {
        let (vertices, indices, runs, corners, faces) = Default::default();
        let triangles = Triangles { vertices, indices, runs, max_vertices: MAX_VERTICES, corners, faces };
        Self { triangles, baked_materials: BakedMaterials::default() }
    }
}

impl Mesh {
    /// Sets the most vertices in a batch, kept from 4 to 65535. It has at most three times as many indices.
    pub fn set_batch_limit(&mut self, vertices: usize) {
        self.triangles.max_vertices = vertices.clamp(4, MAX_VERTICES);
    }

    /// Replaces the contents with a list as a camera sees it, in a picture of `size` pixels.
    ///
    /// The list is taken as it is, so [`cull`](DrawList::cull) and [`sort`](DrawList::sort) it first.
    /// What reaches behind the eye, and particles that are simulated on a GPU, are left out.
    pub fn build(&mut self, list: &DrawList, camera: &Camera, size: [f32; 2]) {
        let Self { triangles, baked_materials } = self;
        triangles.vertices.clear();
        triangles.indices.clear();
        triangles.runs.clear();
        baked_materials.prepare(list);
        let projector = Projector::new(camera, size);
        for batch in list.batches().iter().filter(|batch| batch.mix != Mix::Distort) {
            let range = batch.range.start as usize..batch.range.end as usize;
            match batch.geometry {
                Geometry::Quads => triangles.add_quads(list, range, baked_materials, &projector),
                Geometry::Strips => triangles.add_strips(list, range, baked_materials, &projector),
                Geometry::Meshes => triangles.add_models(list, range, baked_materials, &projector),
                Geometry::External => {}
            }
        }
    }

    /// The draw calls, in order.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = MeshBatch<'_>> {
        let Triangles { vertices, indices, runs, .. } = &self.triangles;
        runs.iter().map(|run| MeshBatch {
            texture: &run.texture,
            blend: run.blend,
            vertices: &vertices[run.vertices.clone()],
            indices: &indices[run.indices.clone()],
        })
    }

    /// Whether a texture may be drawn again. After its effects have been unloaded or changed, and
    /// the next build, it will not be, and its upload can be freed.
    pub fn keeps(&self, texture: TextureId) -> bool {
        self.baked_materials.keeps(texture)
    }
}

impl Triangles {
    fn add_quads(
        &mut self,
        list: &DrawList,
        range: Range<usize>,
        baked_materials: &BakedMaterials,
        projector: &Projector,
    ) {
        for (index, quad) in range.clone().zip(&list.instances()[range]).filter(|(_, quad)| quad.has_area()) {
            let (material, baked) =
                (&list.materials()[usize::from(quad.style)], baked_materials.get(quad.style));
            let [low, high] = baked.cell(quad.cell, quad.erosion);
            let uvs = [Vec2::new(low.x, high.y), high, low, Vec2::new(high.x, low.y)];
            let data = list.instance_data().get(index).filter(|_| material.billboard.is_turned);
            projector.project_quad(quad, (list.depths().get(index), data), material, |corners, opacity| {
                let color = baked.color(quad.color, quad.intensity, opacity);
                let vertex = |at: usize| Vertex { position: corners[at].into(), color, uv: uvs[at].into() };
                self.add(baked, std::array::from_fn(vertex), false);
            });
        }
    }

    fn add_strips(
        &mut self,
        list: &DrawList,
        range: Range<usize>,
        baked_materials: &BakedMaterials,
        projector: &Projector,
    ) {
        let mut last_added = None;
        // A strip's segments are quads, each of which starts on the last two corners of the one before.
        for segment in list.strip_indices()[range].chunks_exact(QUAD.len()) {
            let first = segment[0] as usize;
            let corners = &list.strip_vertices()[first..first + 4];
            let (material, baked) =
                (&list.materials()[usize::from(corners[0].style)], baked_materials.get(corners[0].style));
            let data = list.strip_data().get(first).copied().unwrap_or_default();
            let [low, high] = baked.cell((data.cell * 256.0) as u16, (data.erosion * 65535.0) as u16);
            let vertex = |at: usize| {
                let (position, opacity) = projector.project_strip_vertex(&corners[at], material)?;
                let uv = low + (high - low) * Vec2::from(corners[at].uv.map(f32::from)) / 65535.0;
                let color = baked.color(corners[at].color, corners[at].intensity, opacity);
                Some(Vertex { position: position.into(), color, uv: uv.min(Vec2::ONE).into() })
            };
            if let [Some(a), Some(b), Some(c), Some(d)] = std::array::from_fn(vertex) {
                let is_joined = last_added.replace(first).is_some_and(|last| last + 2 == first);
                self.add(baked, [a, b, c, d], is_joined);
            }
        }
    }

    /// Adds a quad. One that `is_joined` starts on the last two corners that were added.
    fn add(&mut self, baked: &BakedMaterial, corners: [Vertex; 4], is_joined: bool) {
        let shared = if self.make_room(baked, corners.len()) && is_joined { 2 } else { 0 };
        self.extend(&corners[shared..], shared, &QUAD);
    }

    /// Starts a new batch unless the last can take this many more vertices, and gives whether it could.
    fn make_room(&mut self, baked: &BakedMaterial, vertices: usize) -> bool {
        let fits = self.runs.last().is_some_and(|run| {
            run.texture.id == baked.texture.id
                && run.blend == baked.blend
                && run.vertices.len() + vertices <= self.max_vertices
        });
        if !fits {
            let [vertices, indices] = [self.vertices.len(), self.indices.len()].map(|end| end..end);
            self.runs.push(BatchRange {
                texture: Arc::clone(&baked.texture),
                blend: baked.blend,
                vertices,
                indices,
            });
        }
        fits
    }

    /// Adds to the last batch. The indices count from `shared` vertices before the new ones.
    fn extend(&mut self, vertices: &[Vertex], shared: usize, indices: &[u16]) {
        let run = self.runs.last_mut().expect("there is a run with room");
        let first = (run.vertices.len() - shared) as u16;
        self.vertices.extend_from_slice(vertices);
        self.indices.extend(indices.iter().map(|corner| first + corner));
        (run.vertices.end, run.indices.end) = (self.vertices.len(), self.indices.len());
    }
}
