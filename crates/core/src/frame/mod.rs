//! A world as draw calls, for an engine that runs the generated shader.
//!
//! All that takes judgement is decided here, once for every plug-in: which effects go off screen for their glow,
//! in what order their passes run, and which parts of the shader each call needs. A plug-in only keeps
//! [textures](Frame::textures) and [buffers](Frame::buffers) uploaded, and makes the [calls](Frame::calls).

mod buffers;
mod call;
mod describe;
mod fixed;
mod glow;
mod host;
mod layer;
mod offscreen;
mod switches;
mod textures;
mod view;

pub use buffers::{Attribute, Buffer, BufferKind, NumberFormat};
pub use call::{BlendMode, CallParams, DepthMode, DrawCall, TextureSlot};
pub use describe::WordImage;
pub use fixed::{EmitterLayer, FixedBatch, FixedBatches};
pub use glow::GlowPyramid;
pub use host::{FogFalloff, Host, HostFog, Shortfall};
pub use switches::Switches;
pub use textures::{SCENE_COLOR, SCENE_DEPTH, Texture, TextureKind};
pub use view::{ViewParams, blended};

use self::buffers::Buffers;
use self::layer::{Layer, LayerSettings};
use self::textures::Textures;
use crate::model::Space;
use crate::{Camera, DrawList, InstanceId, World};

/// Keep one for each world: its memory is reused, and its textures and models keep their ids.
#[derive(Debug, Default)]
pub struct Frame {
    list: DrawList,
    /// By a batch's `layer`.
    layers: Vec<LayerSettings>,
    out: Output,
}

/// What the layers add to.
#[derive(Debug, Default)]
struct Output {
    textures: Textures,
    buffers: Buffers,
    calls: Vec<DrawCall>,
    shortfall: Option<Shortfall>,
}

impl Frame {
    /// Replaces the calls with those for the chosen instances, in their order, or else for the whole world.
    pub fn build(&mut self, world: &World, chosen: Option<&[InstanceId]>, host: &Host) {
        let Self { list, layers, out } = self;
        let has_new_styles = !list.clear_keeping_styles();
        layers.clear();
        out.calls.clear();
        out.shortfall = None;
        world.draw_effects(chosen, list, &mut |effect, list| {
            let settings = LayerSettings::new(effect, host);
            // In one layer, 3D instances would be sorted by depth, and not by the order that the game gives.
            let is_apart = chosen.is_some() && effect.space == Space::Deep && !host.has_depth_buffer;
            if is_apart || layers.last() != Some(&settings) {
                list.layer = layers.len() as u32;
                layers.push(settings);
            }
        });
        let camera = Camera::Custom(host.camera);
        if list.is_worth_culling(&camera, 1.0) {
            list.cull(&camera, 1.0);
        }
        list.sort(&camera);
        out.textures.begin_frame(list, has_new_styles, host.size, world.updates);
        out.buffers.begin_frame();
        for batches in list.batches().chunk_by(|a, b| a.layer == b.layer) {
            if let Some(layer) = Layer::new(list, batches, &layers[batches[0].layer as usize], host) {
                layer.draw(out);
            }
        }
    }

    /// Every texture that may be used, by its id.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = &Texture> {
        self.out.textures.all()
    }

    /// Every buffer that may be used, by its id.
    pub fn buffers(&self) -> impl Iterator<Item = Buffer<'_>> {
        self.out.buffers.all(&self.list)
    }

    pub fn calls(&self) -> &[DrawCall] {
        &self.out.calls
    }

    /// What this host kept from being drawn exactly, if anything.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.out.shortfall
    }
}
