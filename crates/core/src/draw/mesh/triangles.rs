//! The vertices and indices of a mesh, and where they are cut into batches.

use std::ops::Range;
use std::sync::Arc;

use super::baked_material::BakedMaterial;
use super::{MeshBatch, MeshTexture, Vertex};
use crate::model::Blend;

/// The two triangles of a quad.
pub(super) const QUAD: [u16; 6] = [0, 1, 2, 2, 1, 3];
/// Those of four quads in a row, which fill whole SIMD registers.
const FOUR_QUADS: [u16; 24] =
    [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11, 12, 13, 14, 14, 13, 15];
/// As many vertices as 16 bits can count, less the index that restarts a strip.
const MAX_VERTICES: usize = u16::MAX as usize;

#[derive(Debug)]
pub(super) struct Triangles {
    /// These two are in use as far as the last batch reaches. The rest is room, kept so that no frame has to zero it.
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    batches: Vec<BatchRange>,
    max_vertices: usize,
}

/// Where a batch is.
#[derive(Debug)]
struct BatchRange {
    texture: Arc<MeshTexture>,
    blend: Blend,
    vertices: Range<usize>,
    indices: Range<usize>,
}

impl Default for Triangles {
    fn default() -> Self {
        Self { vertices: Vec::new(), indices: Vec::new(), batches: Vec::new(), max_vertices: MAX_VERTICES }
    }
}

impl Triangles {
    pub(super) fn set_batch_limit(&mut self, vertices: usize) {
        self.max_vertices = vertices.clamp(4, MAX_VERTICES);
    }

    pub(super) fn clear(&mut self) {
        self.batches.clear();
    }

    pub(super) fn batches(&self) -> impl ExactSizeIterator<Item = MeshBatch<'_>> {
        self.batches.iter().map(|batch| MeshBatch {
            texture: &batch.texture,
            blend: batch.blend,
            vertices: &self.vertices[batch.vertices.clone()],
            indices: &self.indices[batch.indices.clone()],
        })
    }

    /// Room for the corners of `count` more quads, to be followed by [`Self::commit_quads`].
    #[inline]
    pub(super) fn quad_room(&mut self, count: usize) -> &mut [[Vertex; 4]] {
        let end = self.batches.last().map_or(0, |batch| batch.vertices.end);
        room(&mut self.vertices, end, 4 * count).as_chunks_mut().0
    }

    /// Adds the first `count` quads of the room, in as many batches as they need.
    #[inline]
    pub(super) fn commit_quads(&mut self, baked: &BakedMaterial, mut count: usize) {
        while count > 0 {
            self.open_batch(baked, 4);
            let batch = self.batches.last_mut().expect("a batch is open");
            let taken = count.min((self.max_vertices - batch.vertices.len()) / 4);
            // The last four may reach past what is taken, into room that is not yet in use.
            let indices = room(&mut self.indices, batch.indices.end, taken.div_ceil(4) * FOUR_QUADS.len());
            let mut first = batch.vertices.len() as u16;
            for four in indices.as_chunks_mut::<{ FOUR_QUADS.len() }>().0 {
                for at in 0..FOUR_QUADS.len() {
                    four[at] = first.wrapping_add(FOUR_QUADS[at]);
                }
                first = first.wrapping_add(16);
            }
            batch.vertices.end += 4 * taken;
            batch.indices.end += QUAD.len() * taken;
            count -= taken;
        }
    }

    /// Adds a strip's quad. One that `is_joined` starts on the last two corners that were added.
    #[inline]
    pub(super) fn add_segment(&mut self, baked: &BakedMaterial, corners: [Vertex; 4], is_joined: bool) {
        if self.open_batch(baked, corners.len()) && is_joined {
            self.extend([corners[2], corners[3]], 2, QUAD);
        } else {
            self.extend(corners, 0, QUAD);
        }
    }

    #[inline]
    pub(super) fn add_triangle(&mut self, baked: &BakedMaterial, corners: [Vertex; 3]) {
        self.open_batch(baked, corners.len());
        self.extend(corners, 0, [0, 1, 2]);
    }

    /// Starts a new batch unless the last can take this many more vertices, and gives whether it could.
    #[inline]
    fn open_batch(&mut self, baked: &BakedMaterial, vertices: usize) -> bool {
        let last = self.batches.last();
        let fits = last.is_some_and(|batch| {
            batch.texture.id == baked.texture.id
                && batch.blend == baked.blend
                && batch.vertices.len() + vertices <= self.max_vertices
        });
        if !fits {
            let ends = last.map_or([0; 2], |batch| [batch.vertices.end, batch.indices.end]);
            let [vertices, indices] = ends.map(|end| end..end);
            let texture = Arc::clone(&baked.texture);
            self.batches.push(BatchRange { texture, blend: baked.blend, vertices, indices });
        }
        fits
    }

    /// Adds to the last batch. The indices count from `shared` vertices before the new ones.
    #[inline]
    fn extend<const V: usize, const I: usize>(
        &mut self,
        vertices: [Vertex; V],
        shared: usize,
        indices: [u16; I],
    ) {
        let batch = self.batches.last_mut().expect("a batch is open");
        let first = (batch.vertices.len() - shared) as u16;
        room(&mut self.vertices, batch.vertices.end, V).copy_from_slice(&vertices);
        room(&mut self.indices, batch.indices.end, I).copy_from_slice(&indices.map(|corner| first + corner));
        batch.vertices.end += V;
        batch.indices.end += I;
    }
}

/// `count` items from `start` on, for which the vector grows if it must.
#[inline]
fn room<T: Copy + Default>(items: &mut Vec<T>, start: usize, count: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Copy + Default>(items: &mut Vec<T>, length: usize) {
        items.resize(length, T::default());
    }
    if items.len() < start + count {
        grow(items, start + count);
    }
    &mut items[start..start + count]
}
