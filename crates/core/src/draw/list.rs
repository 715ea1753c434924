//! Quads and strips in drawing order, in as few batches as that order allows.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::{Depth, Instance, Mix, Sprite, StripVertex, Style};
use crate::Image;
use crate::model::Space;

/// What a batch is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Geometry {
    /// A range of [`DrawList::instances`].
    Quads,
    /// A range of [`DrawList::strip_indices`].
    Strips,
    /// A range of quads that are not in the list, but where [`Batch::external`] says.
    External,
}

/// One draw call.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Batch {
    /// What it is made of.
    pub geometry: Geometry,
    /// Which instances or indices.
    pub range: Range<u32>,
    /// How it is combined with what is behind it.
    pub mix: Mix,
    /// The one user's image among its styles, if there is one. Built-in textures mix freely with it.
    pub image: Option<Arc<Image>>,
    /// For external quads, whatever tells their renderer where they are.
    pub external: Option<Arc<dyn Any + Send + Sync>>,
}

/// Everything to draw for one frame. Keep one and [`clear`](Self::clear) it: its memory is reused.
#[derive(Debug, Clone, Default)]
pub struct DrawList {
    /// Only the first `quads` are in use. The rest is room, kept so that no frame has to zero it.
    pub(super) instances: Vec<Instance>,
    /// As long as `instances` while `is_deep`.
    pub(super) depths: Vec<Depth>,
    pub(super) quads: usize,
    pub(super) is_deep: bool,
    pub(crate) strip_vertices: Vec<StripVertex>,
    pub(crate) strip_indices: Vec<u32>,
    pub(super) styles: Vec<Arc<Style>>,
    pub(super) batches: Vec<Batch>,
    /// Working room for putting things in order: (sort key, index).
    pub(crate) order: Vec<(u32, u32)>,
}

impl DrawList {
    /// Empties the list.
    pub fn clear(&mut self) {
        self.quads = 0;
        self.is_deep = false;
        self.strip_vertices.clear();
        self.strip_indices.clear();
        self.styles.clear();
        self.batches.clear();
    }

    /// The quads, in drawing order.
    pub fn instances(&self) -> &[Instance] {
        &self.instances[..self.quads]
    }

    /// One for each instance if any is 3D; otherwise empty.
    pub fn depths(&self) -> &[Depth] {
        if self.is_deep { &self.depths[..self.quads] } else { &[] }
    }

    /// The corners of trails and ribbons.
    pub fn strip_vertices(&self) -> &[StripVertex] {
        &self.strip_vertices
    }

    /// Triangles of [`strip_vertices`](Self::strip_vertices), three indices each.
    pub fn strip_indices(&self) -> &[u32] {
        &self.strip_indices
    }

    /// The styles that instances and vertices refer to.
    pub fn styles(&self) -> &[Arc<Style>] {
        &self.styles
    }

    /// The draw calls, in order.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// Appends quads that the caller has filled in.
    pub fn push(&mut self, style: &Arc<Style>, space: Space, sprites: &[Sprite]) {
        let Some(index) = self.style_index(style) else { return };
        let (instances, depths) = self.room(sprites.len(), space);
        for (at, sprite) in sprites.iter().enumerate() {
            let (instance, depth) = sprite.pack(index);
            instances[at] = instance;
            if let Some(slot) = depths.get_mut(at) {
                *slot = depth;
            }
        }
        self.commit_quads(style, sprites.len());
    }

    /// Takes a place in the drawing order for quads that a renderer keeps elsewhere, as on a GPU.
    /// They are not culled, sorted or counted in the bounds.
    pub fn push_external(
        &mut self,
        style: &Arc<Style>,
        space: Space,
        quads: Arc<dyn Any + Send + Sync>,
        range: Range<u32>,
    ) {
        if !range.is_empty() && self.style_index(style).is_some() {
            self.room(0, space);
            let (mix, image, external) = (style.mix(), style.image.clone(), Some(quads));
            self.batches.push(Batch { geometry: Geometry::External, range, mix, image, external });
        }
    }

    /// Whether any of its quads is 3D.
    pub fn is_deep(&self) -> bool {
        self.is_deep
    }

    /// The index of a style, added if it is new; `None` once all 65536 are taken.
    #[inline]
    pub(crate) fn style_index(&mut self, style: &Arc<Style>) -> Option<u16> {
        let known = self.styles.iter().rposition(|other| Arc::ptr_eq(other, style));
        let index = u16::try_from(known.unwrap_or(self.styles.len())).ok()?;
        if known.is_none() {
            self.styles.push(Arc::clone(style));
        }
        Some(index)
    }

    /// Room for `count` more quads, to be followed by [`Self::commit_quads`]. Depths are empty in 2D.
    #[inline]
    pub(crate) fn room(&mut self, count: usize, space: Space) -> (&mut [Instance], &mut [Depth]) {
        let room = self.quads..self.quads + count;
        if self.instances.len() < room.end {
            self.grow(room.end);
        }
        let was_deep = self.is_deep;
        self.is_deep |= space != Space::Flat;
        if !self.is_deep {
            return (&mut self.instances[room], &mut []);
        }
        // Flat quads in a list with depth lie at z = 0.
        let flat = Depth { z: 0.0, direction: [0.0, 1.0, 0.0] };
        self.depths.resize(self.instances.len(), flat);
        if !was_deep {
            self.depths[..room.start].fill(flat);
        }
        if space == Space::Flat {
            self.depths[room.clone()].fill(flat);
            return (&mut self.instances[room], &mut []);
        }
        (&mut self.instances[room.clone()], &mut self.depths[room])
    }

    /// A large list grows by an eighth, not by doubling.
    #[cold]
    fn grow(&mut self, quads: usize) {
        if self.instances.capacity() < quads {
            let spare = (quads / 8).max(quads.min(1 << 16));
            self.instances.reserve_exact(quads + spare - self.instances.len());
        }
        self.instances.resize(quads, Instance::zeroed());
    }

    #[inline]
    pub(crate) fn commit_quads(&mut self, style: &Style, count: usize) {
        self.extend_batches(Geometry::Quads, style, self.quads..self.quads + count);
        self.quads += count;
    }

    /// Makes a batch of the strip indices from `first` on.
    pub(crate) fn commit_strips(&mut self, style: &Style, first: usize) {
        self.extend_batches(Geometry::Strips, style, first..self.strip_indices.len());
    }

    #[inline(always)]
    fn extend_batches(&mut self, geometry: Geometry, style: &Style, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let range = range.start as u32..range.end as u32;
        let shares_state = |last: &&mut Batch| {
            let images = last.image.as_ref().zip(style.image.as_ref());
            last.geometry == geometry
                && last.mix == style.mix()
                && images.is_none_or(|(a, b)| Arc::ptr_eq(a, b))
        };
        if let Some(last) = self.batches.last_mut().filter(shares_state) {
            last.range.end = range.end;
            last.image = last.image.take().or_else(|| style.image.clone());
        } else {
            self.batches.push(Batch {
                geometry,
                range,
                mix: style.mix(),
                image: style.image.clone(),
                external: None,
            });
        }
    }
}
