//! [`FixedBatches`] as JSON and images, for a painter that is written in an engine's scripting language.

use std::collections::BTreeMap;

use bytemuck::cast_slice;
use serde_json::{Value, json};

use super::fixed::FixedBatch;
use super::{
    BlendMode, BufferKind, DepthMode, DrawCall, FixedBatches, GlowPyramid, Switches, TextureKind, TextureSlot,
};
use crate::model::{ColorSpace, Space};

/// A texture of words of four bytes, in rows from the top left. A shader reads any bits back from it whole.
#[derive(Debug, Clone, PartialEq)]
pub struct WordImage {
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

impl WordImage {
    /// The size of one that holds this many words. It is about square, so that neither side nears a GPU's limit.
    pub fn size_for(words: usize) -> [u32; 2] {
        let width = words.isqrt().next_power_of_two();
        [width, words.div_ceil(width).max(1)].map(|side| side as u32)
    }

    pub fn new(bytes: &[u8]) -> Self {
        let (size, mut bytes) = (Self::size_for(bytes.len() / 4), bytes.to_vec());
        bytes.resize(4 * (size[0] * size[1]) as usize, 0);
        Self { size, bytes }
    }
}

impl BufferKind {
    /// The words of a particle or a strip vertex are numbered through all of its buffers. This is the number of the
    /// first one here.
    pub fn first_word(self) -> usize {
        let kinds = if self.is_per_instance() { &Self::INSTANCED[1..] } else { &Self::STRIPS };
        kinds.iter().take_while(|&&kind| kind != self).map(|kind| kind.words()).sum()
    }

    /// The words of one item.
    pub fn words(self) -> usize {
        self.stride() / 4
    }
}

impl FixedBatches {
    /// The most words that a particle or a strip vertex has.
    pub const WORDS: usize = 28;

    /// All that stays the same while the effect plays. The JSON refers to the images by their indices.
    pub fn describe(&self) -> (Value, Vec<WordImage>) {
        let mut images = Images::default();
        let batches: Vec<_> = self.batches().iter().map(|batch| self.batch(batch, &mut images)).collect();
        let effect = self.plan().effect();
        let glow = effect.glow.as_ref().filter(|glow| glow.is_visible()).map(|glow| {
            json!({ "threshold": glow.threshold, "strength": glow.strength, "peak": GlowPyramid::peak(glow.spread) })
        });
        let description = json!({
            "is_3d": effect.space == Space::Deep,
            "is_linear": effect.blend_space() == ColorSpace::Linear,
            "exposure": effect.exposure,
            "tone_map": Switches::of_tone_map(effect.tone_map).names().collect::<Vec<_>>(),
            "glow": glow.unwrap_or(json!({})),
            "batches": batches,
            "tables": images.tables,
        });
        (description, images.all)
    }

    fn batch(&self, batch: &FixedBatch, images: &mut Images) -> Value {
        let first = &self.calls(batch)[0];
        let (mut indices, mut model) = (Vec::new(), None);
        if first.switches.contains(Switches::MESHES) {
            let id = first.vertex_buffers[0].expect("a mesh has vertices");
            indices = cast_slice::<_, u32>(self.buffer(first.index_buffer).bytes).to_vec();
            model = Some(images.add(("model", id), || WordImage::new(self.buffer(id).bytes)));
        }
        let calls: Vec<_> =
            self.calls(batch).iter().map(|call| self.call(call, batch, model, images)).collect();
        json!({
            "indices": indices,
            "quads": if batch.is_strips { 1 } else { first.indices.len() / 6 },
            "is_strips": batch.is_strips,
            "is_sorted": batch.is_sorted,
            "calls": calls,
        })
    }

    fn call(&self, call: &DrawCall, batch: &FixedBatch, model: Option<usize>, images: &mut Images) -> Value {
        let mut textures: BTreeMap<_, _> =
            model.map(|model| ("sparkloom_model", model)).into_iter().collect();
        for (name, id) in TextureSlot::NAMES.into_iter().zip(call.textures) {
            let Some((id, texture)) = id.and_then(|id| Some((id, self.textures().nth(id as usize)?))) else {
                continue;
            };
            let [width, height] = texture.size;
            let words_a_pixel = match texture.kind {
                TextureKind::Image => 1,
                TextureKind::Table => 4,
                _ => continue,
            };
            let image =
                || WordImage { size: [width * words_a_pixel, height], bytes: texture.pixels().to_vec() };
            let index = images.add(("texture", id), image);
            if texture.kind == TextureKind::Table && !images.tables.contains(&index) {
                images.tables.push(index);
            }
            textures.insert(name, index);
        }
        let further = [
            ("SUBTRACT", call.blend == BlendMode::Subtract),
            ("WRITES_DEPTH", call.depth == DepthMode::TestAndWrite),
            ("IGNORES_FOG", !batch.is_fogged),
        ];
        let further = further.into_iter().filter_map(|(name, is_on)| is_on.then_some(name));
        json!({
            "switches": call.switches.names().chain(further).collect::<Vec<_>>(),
            "textures": textures,
            "params": cast_slice::<_, f32>(&[call.params]),
        })
    }
}

/// The images that the calls use, each once.
#[derive(Default)]
struct Images {
    all: Vec<WordImage>,
    keys: Vec<(&'static str, u32)>,
    /// The indices of those that hold four floats for each pixel.
    tables: Vec<usize>,
}

impl Images {
    fn add(&mut self, key: (&'static str, u32), make: impl FnOnce() -> WordImage) -> usize {
        self.keys.iter().position(|&own| own == key).unwrap_or_else(|| {
            self.keys.push(key);
            self.all.push(make());
            self.all.len() - 1
        })
    }
}
