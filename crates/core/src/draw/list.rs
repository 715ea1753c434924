//! Quads and strips in drawing order, in as few batches as that order allows.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::streams::{Streams, StreamsMut};
use super::{Depth, Instance, Mix, Sprite, StreamSet, StripVertex, Style};
use crate::Image;
use crate::material::{Features, InstanceData, Material, MaterialKey, StripData};
use crate::math::{Knot, Line};
use crate::model::Space;

/// What a batch is made of. Later releases add kinds, so skip a batch of one that you do not know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Geometry {
    /// A range of [`DrawList::instances`].
    Quads,
    /// A range of [`DrawList::strip_indices`].
    Strips,
    /// A range of quads that are not in the list, but where [`Batch::external`] says.
    External,
    /// A range of [`DrawList::instances`], each drawn as a ring, cylinder, sphere or model. Only `sparkloom-render`
    /// and [`Mesh`](crate::Mesh) can draw these; a renderer of your own should skip them.
    Meshes,
}

impl Geometry {
    /// Whether its range is one of [`DrawList::instances`].
    #[doc(hidden)]
    pub fn is_instances(self) -> bool {
        matches!(self, Self::Quads | Self::Meshes)
    }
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
    /// The pipeline that its materials need between them.
    #[doc(hidden)]
    pub material: MaterialKey,
    /// The streams that are drawn with its quads.
    #[doc(hidden)]
    pub streams: StreamSet,
    /// The style of its first instance or vertex. If that has an extension, it is the only one.
    #[doc(hidden)]
    pub first_style: u16,
    /// The list's when it was added.
    pub(crate) layer: u32,
}

/// Everything to draw for one frame. Keep one and [`clear`](Self::clear) it: its memory is reused.
#[derive(Debug, Clone, Default)]
pub struct DrawList {
    /// Only the first `quads` are in use. The rest is room, kept so that no frame has to zero it.
    pub(super) instances: Vec<Instance>,
    pub(super) streams: Streams,
    pub(super) quads: usize,
    pub(crate) strip_vertices: Vec<StripVertex>,
    pub(crate) strip_indices: Vec<u32>,
    /// Reaches as far as the last vertex whose material has an extension.
    pub(crate) strip_data: Vec<StripData>,
    /// For each strip, the key of its particle or ribbon, and the end of its vertices.
    pub(crate) strip_keys: Vec<(u32, u32)>,
    pub(super) styles: Vec<Arc<Style>>,
    /// One for each style. They are not kept in the styles, whose fields a caller may change.
    pub(super) materials: Vec<Material>,
    pub(super) batches: Vec<Batch>,
    /// Batches of different layers are never joined.
    pub(crate) layer: u32,
    /// Working room for putting things in order: (sort key, index).
    pub(crate) order: Vec<(u32, u32)>,
    /// Working room for the points that a smooth strip passes through.
    pub(crate) knots: Vec<Knot>,
    /// Working room for the values of looks' tracks.
    pub(crate) track_lines: Vec<Line>,
}

impl DrawList {
    /// Empties the list.
    pub fn clear(&mut self) {
        self.clear_geometry();
        self.styles.clear();
        self.materials.clear();
    }

    /// Empties the list but for its styles, so that they keep their indices from frame to frame. Once one of them is
    /// held by nothing else they all go. Gives whether they stayed.
    pub(crate) fn clear_keeping_styles(&mut self) -> bool {
        let are_in_use = self.styles.iter().all(|style| Arc::strong_count(style) > 1);
        if are_in_use {
            self.clear_geometry();
        } else {
            self.clear();
        }
        are_in_use
    }

    fn clear_geometry(&mut self) {
        self.quads = 0;
        self.streams.clear();
        self.strip_vertices.clear();
        self.strip_indices.clear();
        self.strip_data.clear();
        self.strip_keys.clear();
        self.batches.clear();
    }

    /// The quads, in drawing order.
    pub fn instances(&self) -> &[Instance] {
        &self.instances[..self.quads]
    }

    /// One for each instance if any is 3D; otherwise empty.
    pub fn depths(&self) -> &[Depth] {
        if self.is_deep() { &self.streams.depths[..self.quads] } else { &[] }
    }

    /// One for each instance if any has a material with an extension; otherwise empty.
    #[doc(hidden)]
    pub fn instance_data(&self) -> &[InstanceData] {
        if self.streams.active().contains(StreamSet::DATA) { &self.streams.data[..self.quads] } else { &[] }
    }

    /// One for each strip vertex, as far as the last whose material has an extension.
    #[doc(hidden)]
    pub fn strip_data(&self) -> &[StripData] {
        &self.strip_data
    }

    /// Each strip's vertices, after a key that it keeps from frame to frame. A bolt's forks have the bolt's.
    #[doc(hidden)]
    pub fn strips(&self) -> impl Iterator<Item = (u32, Range<usize>)> {
        let mut start = 0;
        self.strip_keys
            .iter()
            .map(move |&(key, end)| (key, std::mem::replace(&mut start, end as usize)..end as usize))
    }

    /// The corners of trails, ribbons and beams.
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

    /// Each style, compiled.
    #[doc(hidden)]
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The draw calls, in order.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// Whether a batch is of instances in this list, and they are all opaque.
    #[doc(hidden)]
    pub fn is_unfaded(&self, batch: &Batch) -> bool {
        let range = batch.range.start as usize..batch.range.end as usize;
        batch.geometry.is_instances() && self.instances[range].iter().all(|quad| quad.color[3] == u8::MAX)
    }

    /// Appends quads that the caller has filled in.
    pub fn push(&mut self, style: &Arc<Style>, space: Space, sprites: &[Sprite]) {
        let Some(index) = self.style_index(style, || Material::new(style)) else { return };
        let material = &self.materials[usize::from(index)];
        let at_rest = material.surface.extension.as_ref().map(|extension| extension.at_rest);
        let (instances, streams) = self.room(sprites.len(), streams_of(space, material));
        streams.data.fill(at_rest.unwrap_or(InstanceData::NEUTRAL));
        for (at, sprite) in sprites.iter().enumerate() {
            let (instance, depth) = sprite.pack(index);
            instances[at] = instance;
            if let Some(slot) = streams.depths.get_mut(at) {
                *slot = depth;
            }
        }
        // A sprite may be eroded though its look says nothing of that.
        let is_eroded = instances.iter().any(|instance| instance.erosion > 0);
        let features = &mut self.materials[usize::from(index)].key.features;
        *features = features.with_if(is_eroded, Features::DISSOLVE);
        self.commit_quads(index, sprites.len());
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
        if range.is_empty() {
            return;
        }
        let Some(index) = self.style_index(style, || Material::new(style)) else { return };
        self.room(0, space_streams(space));
        let mut batch = self.new_batch(Geometry::External, index, range);
        batch.external = Some(quads);
        batch.streams = space_streams(space);
        self.batches.push(batch);
    }

    /// Whether any of its quads is 3D.
    #[doc(alias = "is_3d")]
    pub fn is_deep(&self) -> bool {
        self.streams.active().contains(StreamSet::DEPTH)
    }

    /// The index of a style, added with its material if it is new; `None` once all 65536 are taken.
    #[inline]
    pub(crate) fn style_index(
        &mut self,
        style: &Arc<Style>,
        material: impl FnOnce() -> Material,
    ) -> Option<u16> {
        let known = self.styles.iter().rposition(|other| Arc::ptr_eq(other, style));
        let index = u16::try_from(known.unwrap_or(self.styles.len())).ok()?;
        if known.is_none() {
            self.styles.push(Arc::clone(style));
            self.materials.push(material());
        }
        Some(index)
    }

    /// Room for `count` more quads and the streams that they write, to be followed by [`Self::commit_quads`].
    #[inline]
    pub(crate) fn room(&mut self, count: usize, wanted: StreamSet) -> (&mut [Instance], StreamsMut<'_>) {
        let room = self.quads..self.quads + count;
        if self.instances.len() < room.end {
            self.grow(room.end);
        }
        if !self.streams.active().contains(wanted) {
            self.switch_on(wanted);
        }
        (&mut self.instances[room.clone()], self.streams.room(room, wanted))
    }

    /// The quads that are in the list already get neutral values in the new streams, and are drawn with them.
    #[cold]
    fn switch_on(&mut self, streams: StreamSet) {
        self.streams.room(self.quads..self.quads, streams);
        for batch in self.batches.iter_mut().filter(|batch| batch.geometry.is_instances()) {
            batch.streams = self.streams.active();
        }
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

    /// Adds the first `count` quads of the room, all of the style with this index.
    #[inline]
    pub(crate) fn commit_quads(&mut self, style: u16, count: usize) {
        let is_mesh = self.materials[usize::from(style)].mesh().is_some();
        self.extend_batches(
            if is_mesh { Geometry::Meshes } else { Geometry::Quads },
            style,
            self.quads..self.quads + count,
        );
        self.quads += count;
    }

    /// The last `count` quads, and their data if the list has any.
    pub(crate) fn last_mut(&mut self, count: usize) -> (&mut [Instance], &mut [InstanceData]) {
        let last = self.quads - count..self.quads;
        let has_data = self.streams.active().contains(StreamSet::DATA);
        (&mut self.instances[last.clone()], if has_data { &mut self.streams.data[last] } else { &mut [] })
    }

    /// Mirrors the last `count` quads in x. `axis` is the one of their own that this flips: 0 for x, or 1 for y.
    #[inline(never)]
    pub(crate) fn mirror_last(&mut self, count: usize, axis: usize) {
        let last = self.quads - count..self.quads;
        let depths = if self.is_deep() { &mut self.streams.depths[last] } else { &mut [] };
        for depth in depths {
            depth.direction[0] = -depth.direction[0];
        }
        let (instances, data) = self.last_mut(count);
        for quad in instances {
            (quad.position[0], quad.size[axis], quad.rotation) =
                (-quad.position[0], -quad.size[axis], quad.rotation.wrapping_neg());
        }
        for InstanceData { orientation, .. } in data {
            (orientation[1 - axis], orientation[2]) = (-orientation[1 - axis], -orientation[2]);
        }
    }

    /// Reverses the order of the last `count` quads.
    pub(crate) fn reverse_last(&mut self, count: usize) {
        self.instances[self.quads - count..self.quads].reverse();
        self.streams.reverse(self.quads - count..self.quads);
    }

    /// Makes a batch of the strip indices from `first` on.
    pub(crate) fn commit_strips(&mut self, style: u16, first: usize) {
        self.extend_batches(Geometry::Strips, style, first..self.strip_indices.len());
    }

    /// Adds a range to the last batch if the two can share a draw call, or else starts a new batch.
    #[inline(always)]
    fn extend_batches(&mut self, geometry: Geometry, style: u16, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let range = range.start as u32..range.end as u32;
        let (image, key) = (&self.styles[usize::from(style)].image, self.materials[usize::from(style)].key);
        let is_plain = |style: u16| self.materials[usize::from(style)].surface.extension.is_none();
        if let Some(last) = self.batches.last_mut()
            && last.geometry == geometry
            && last.layer == self.layer
            && (last.first_style == style || (is_plain(last.first_style) && is_plain(style)))
            && last.material.mix == key.mix
            && last.image.as_ref().zip(image.as_ref()).is_none_or(|(a, b)| Arc::ptr_eq(a, b))
        {
            last.range.end = range.end;
            last.material.features = last.material.features.with(key.features);
            if last.image.is_none() {
                last.image.clone_from(image);
            }
        } else {
            self.batches.push(self.new_batch(geometry, style, range));
        }
    }

    fn new_batch(&self, geometry: Geometry, style: u16, range: Range<u32>) -> Batch {
        let material = self.materials[usize::from(style)].key;
        let streams = if geometry.is_instances() { self.streams.active() } else { StreamSet::NONE };
        let image = self.styles[usize::from(style)].image.clone();
        Batch {
            geometry,
            range,
            mix: material.mix,
            image,
            external: None,
            material,
            streams,
            first_style: style,
            layer: self.layer,
        }
    }
}

/// The streams that the instances of a material write.
#[inline]
pub(crate) fn streams_of(space: Space, material: &Material) -> StreamSet {
    space_streams(space).with(if material.surface.extension.is_some() {
        StreamSet::DATA
    } else {
        StreamSet::NONE
    })
}

#[inline]
fn space_streams(space: Space) -> StreamSet {
    match space {
        Space::Flat => StreamSet::NONE,
        Space::Deep => StreamSet::DEPTH,
    }
}
