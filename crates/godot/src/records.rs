//! The texture from which the shader reads particles. All nodes that play one effect share it, so that a crowd takes one upload.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, RenderingServer};
use godot::prelude::*;
use sparkloom_core::DrawList;
use sparkloom_core::frame::{FixedBatch, FixedBatches, WordImage};

/// A slot has room for at least this many records, so that a small effect takes one once.
const LEAST_ROOM: usize = 64;

pub(crate) fn image(size: [u32; 2], bytes: &PackedByteArray) -> Gd<Image> {
    Image::create_from_data(size[0] as i32, size[1] as i32, false, Format::RGBA8, bytes)
        .expect("the bytes fill the size")
}

#[derive(Clone, Default)]
pub(crate) struct Records(Rc<RefCell<Shared>>);

struct Shared {
    /// It stays the same resource as it grows.
    texture: Gd<ImageTexture>,
    bytes: PackedByteArray,
    size: [u32; 2],
    /// Where each slot starts and ends, in words.
    slots: BTreeMap<usize, usize>,
    is_resized: bool,
    is_upload_due: bool,
}

impl Default for Shared {
    fn default() -> Self {
        let (bytes, size, slots, is_resized, is_upload_due) = Default::default();
        Self { texture: ImageTexture::new_gd(), bytes, size, slots, is_resized, is_upload_due }
    }
}

impl Shared {
    /// The first gap that is large enough.
    fn allocate(&mut self, words: usize) -> Range<usize> {
        let mut start = 0;
        for (&next, &end) in &self.slots {
            if next - start >= words {
                break;
            }
            start = end;
        }
        self.slots.insert(start, start + words);
        let (needed, room) = (self.slots.last_key_value().map_or(0, |(_, &end)| end), self.bytes.len() / 4);
        if needed > room || 4 * needed < room {
            self.size = WordImage::size_for(needed + needed / 16);
            self.bytes.resize(4 * (self.size[0] * self.size[1]) as usize);
            self.is_resized = true;
        }
        start..start + words
    }

    fn upload(&mut self) {
        // A new image each time: one that is kept would share the bytes, and the next frame would have to copy them.
        let image = image(self.size, &self.bytes);
        if std::mem::take(&mut self.is_resized) {
            self.texture.set_image(&image);
        } else {
            RenderingServer::singleton().texture_2d_update(self.texture.get_rid(), &image, 0);
        }
        self.is_upload_due = false;
    }
}

impl Records {
    pub(crate) fn texture(&self) -> Gd<ImageTexture> {
        self.0.borrow().texture.clone()
    }
}

/// One node's part of the texture, for one batch. It has each of the draw list's buffers as it is, with room to grow, and
/// then a strip's indices.
pub(crate) struct Slot {
    records: Records,
    words: Range<usize>,
    /// In records.
    room: usize,
}

impl Slot {
    pub(crate) fn new(records: &Records) -> Self {
        Self { records: records.clone(), words: 0..0, room: 0 }
    }

    /// Gives how many particles or strip segments there are. `set` sets a uniform of the batch.
    pub(crate) fn write(
        &mut self,
        batch: &FixedBatch,
        list: &DrawList,
        set: impl FnMut(&str, Variant),
    ) -> usize {
        let count = if batch.is_strips { list.strip_vertices().len() } else { list.instances().len() };
        if count == 0 {
            return 0;
        }
        if count > self.room || 4 * count.max(LEAST_ROOM) < self.room {
            self.lay_out(batch, (count + count / 8).max(LEAST_ROOM), set);
        }
        let mut shared = self.records.0.borrow_mut();
        let mut rest = &mut shared.bytes.as_mut_slice()[4 * self.words.start..4 * self.words.end];
        for kind in &batch.buffers {
            let (own, bytes) = (rest.split_off_mut(..self.room * kind.stride()), kind.bytes_in(list));
            own.expect("it has been laid out")[..bytes.len()].copy_from_slice(bytes);
        }
        let segments = list.strip_indices().as_chunks::<6>().0;
        for (corners, &[a, b, c, _, _, d]) in rest.as_chunks_mut::<16>().0.iter_mut().zip(segments) {
            *corners = bytemuck::cast([a, b, c, d]);
        }
        // Deferred calls come after every node has been processed, and before anything is drawn.
        if !std::mem::replace(&mut shared.is_upload_due, true) {
            let records = self.records.clone();
            Callable::from_fn("upload", move |_| records.0.borrow_mut().upload()).call_deferred(&[]);
        }
        if batch.is_strips { segments.len() } else { count }
    }

    fn lay_out(&mut self, batch: &FixedBatch, room: usize, mut set: impl FnMut(&str, Variant)) {
        self.free();
        // A strip has at most one segment, of four indices, for each two vertices.
        let words = batch.buffers.iter().map(|kind| kind.words()).sum::<usize>()
            + if batch.is_strips { 2 } else { 0 };
        (self.words, self.room) = (self.records.0.borrow_mut().allocate(room * words), room);
        let (mut columns, mut next) = ([[0; 2]; FixedBatches::WORDS + 1], self.words.start);
        for kind in &batch.buffers {
            for (word, column) in columns[kind.first_word()..][..kind.words()].iter_mut().enumerate() {
                *column = [next + word, kind.words()].map(|number| number as i32);
            }
            next += room * kind.words();
        }
        set("sparkloom_columns", PackedInt32Array::from(columns.as_flattened()).to_variant());
        set("sparkloom_first_index", (next as i32).to_variant());
    }

    fn free(&mut self) {
        if !self.words.is_empty() {
            self.records.0.borrow_mut().slots.remove(&self.words.start);
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.free();
    }
}
