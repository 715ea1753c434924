//! An effect as draw calls that never change, for an engine that keeps a material and a mesh for each.
//!
//! A [`Frame`](super::Frame) joins batches afresh in each frame, and so may ask for a new shader at any moment. Here they
//! are joined once, as if every emitter had particles. The calls know no camera, and leave glow to the plug-in.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::layer::{Layer, LayerSettings, Surface};
use super::{Buffer, BufferKind, DrawCall, Host, Output, SCENE_COLOR, Texture, ViewParams};
use crate::draw::{Geometry, Mix, Style, streams_of};
use crate::material::{Material, Opacity};
use crate::model::{ColorSpace, Space};
use crate::{Camera, DrawList, Plan, Player, ViewMatrices, extract};

/// An effect's batches, and the calls that draw each.
#[derive(Debug)]
pub struct FixedBatches {
    plan: Plan,
    batches: Vec<FixedBatch>,
    /// It keeps its styles, so that their indices stay those of the material table.
    list: DrawList,
    out: Output,
    shortfalls: Vec<String>,
}

/// Particles that are drawn together.
#[derive(Debug)]
pub struct FixedBatch {
    /// What each of its particles or strip vertices has, of [`BufferKind::INSTANCED`] or [`BufferKind::STRIPS`].
    pub buffers: Vec<BufferKind>,
    pub is_strips: bool,
    pub is_sorted: bool,
    pub is_fogged: bool,
    /// Each with its emitter.
    layers: Vec<(usize, extract::Layer)>,
    calls: Range<usize>,
}

/// One emitter's quads, trails, ribbons or beams, within a batch.
#[derive(Debug, Clone, Copy)]
pub struct EmitterLayer {
    pub emitter: usize,
    pub is_ribbons: bool,
    layer: extract::Layer,
}

impl FixedBatches {
    /// `has_depth_buffer` is whether the effect is drawn in a 3D scene.
    pub fn new(plan: &Plan, has_depth_buffer: bool) -> Self {
        let (list, layers) = one_of_everything(plan);
        let mut out = Output::default();
        out.textures.begin_frame(&list, true, [1; 2], 0);
        out.buffers.begin_frame();
        let batches = layers.into_iter().enumerate();
        let batches =
            batches.map(|(index, layers)| add_calls(plan, &list, index, layers, has_depth_buffer, &mut out));
        let batches = batches.collect();
        let shortfalls = shortfalls(plan, &list, has_depth_buffer);
        Self { plan: plan.clone(), batches, list, out, shortfalls }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn batches(&self) -> &[FixedBatch] {
        &self.batches
    }

    /// In drawing order. Their fog's colour is in sRGB, and none has [`Switches::LINEAR`](super::Switches::LINEAR).
    pub fn calls(&self, batch: &FixedBatch) -> &[DrawCall] {
        &self.out.calls[batch.calls.clone()]
    }

    /// By their ids.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.out.textures.all()
    }

    /// The quad or a model, by a call's id for its vertices or indices.
    pub fn buffer(&self, id: u32) -> Buffer<'_> {
        self.out.buffers.all(&self.list).nth(id as usize).expect("a call names only buffers that there are")
    }

    /// By a particle's `style`.
    pub fn styles(&self) -> &[Arc<Style>] {
        self.list.styles()
    }

    /// What an engine that has only the usual blends, and one copy of its picture, draws otherwise than the editor.
    pub fn shortfalls(&self) -> &[String] {
        &self.shortfalls
    }

    /// What some players show of one batch, each emitter for all of them before the next. They must play this plan.
    pub fn draw<'a>(
        &mut self,
        batch: usize,
        players: &(impl Iterator<Item = &'a Player> + Clone),
        sorted_for: Option<&Camera>,
    ) -> (&FixedBatch, &DrawList) {
        self.list.clear_keeping_styles();
        for &(emitter, layer) in &self.batches[batch].layers {
            layer.draw(players.clone().flat_map(|player| player.views(emitter)), &mut self.list);
        }
        if let Some(camera) = sorted_for {
            self.list.sort(camera);
        }
        (&self.batches[batch], &self.list)
    }

    /// What a player shows of one layer, with its own position at the origin.
    pub fn draw_layer(&mut self, layer: EmitterLayer, player: &Player) -> &DrawList {
        self.list.clear_keeping_styles();
        player.draw_layer_from_own_position(layer.emitter, layer.layer, &mut self.list);
        &self.list
    }
}

impl FixedBatch {
    /// In drawing order.
    pub fn layers(&self) -> impl Iterator<Item = EmitterLayer> {
        self.layers.iter().map(|&(emitter, layer)| EmitterLayer {
            emitter,
            is_ribbons: matches!(layer, extract::Layer::Ribbons),
            layer,
        })
    }
}

/// A list with one clear quad or strip index for each thing that an effect draws, and the things in each of its batches.
fn one_of_everything(plan: &Plan) -> (DrawList, Vec<Vec<(usize, extract::Layer)>>) {
    let (effect, mut list, mut layers) = (plan.effect(), DrawList::default(), Vec::new());
    for (index, emitter) in plan.0.emitters.iter().enumerate() {
        for layer in extract::Layer::of(emitter).filter(|_| effect.is_enabled(&effect.emitters[index])) {
            let (style, material) = layer.style(emitter);
            let Some(style) = list.style_index(style, || material.clone()) else { continue };
            // An engine's fog is switched for a whole draw call.
            list.layer = u32::from(effect.space == Space::Deep && material.is_fogged);
            if let extract::Layer::Quads = layer {
                list.room(1, streams_of(effect.space, material));
                list.commit_quads(style, 1);
            } else {
                list.strip_indices.push(0);
                list.commit_strips(style, list.strip_indices.len() - 1);
            }
            layers.resize_with(list.batches().len(), Vec::new);
            layers[list.batches().len() - 1].push((index, layer));
        }
    }
    (list, layers)
}

fn add_calls(
    plan: &Plan,
    list: &DrawList,
    index: usize,
    layers: Vec<(usize, extract::Layer)>,
    has_depth_buffer: bool,
    out: &mut Output,
) -> FixedBatch {
    let (effect, batch) = (plan.effect(), &list.batches()[index]);
    let looks = || layers.iter().map(|&(emitter, layer)| layer.style(&plan.0.emitters[emitter]));
    let host = Host {
        camera: ViewMatrices::from_transform([1.0, 0.0, 0.0, -1.0, 0.0, 0.0], [1.0; 2]),
        size: [1; 2],
        is_bottom_up: false,
        color_space: ColorSpace::Srgb,
        has_depth_buffer,
        depth_tests_2d: has_depth_buffer,
        has_scene_color: true,
        has_scene_depth: has_depth_buffer && looks().any(|(_, material)| material.soft_distance > 0.0),
        tint: [1.0; 4],
        fog: None,
    };
    let mut settings = LayerSettings::new(effect, &host);
    settings.color_space = ColorSpace::Srgb;
    let view = ViewParams::zeroed().with_fog(effect.fog.as_ref(), ColorSpace::Srgb);
    let layer = Layer { list, batches: list.batches(), settings: &settings, host: &host, view };
    let (is_3d, first) = (effect.space == Space::Deep, out.calls.len());
    let surface = Surface { target: SCENE_COLOR, has_depth: has_depth_buffer && is_3d, copy: SCENE_COLOR };
    layer.draw_batch(batch, surface, |_| true, out);

    let is_strips = batch.geometry == Geometry::Strips;
    let streams = out.calls[first].vertex_buffers.into_iter().skip(usize::from(!is_strips)).flatten();
    FixedBatch {
        buffers: streams.map(|id| BufferKind::ALL[id as usize]).collect(),
        is_strips,
        is_sorted: is_3d && !is_strips && looks().any(|(style, _)| style.look.sorted),
        is_fogged: looks().all(|(_, material)| material.is_fogged),
        calls: first..out.calls.len(),
        layers,
    }
}

fn shortfalls(plan: &Plan, list: &DrawList, has_depth_buffer: bool) -> Vec<String> {
    let writes_depth = has_depth_buffer && plan.effect().space == Space::Deep;
    let shortfall = |index: usize, mix, material: &Material| match mix {
        Mix::Screen if has_depth_buffer => {
            Some("uses screen blending, which in a 3D scene is exact only for greys")
        }
        Mix::Distort if has_depth_buffer && index > 0 => {
            Some("uses distortion, which in a 3D scene bends solid objects but not the particles behind it")
        }
        _ if !writes_depth && material.mesh().is_some_and(|mesh| mesh.opacity != Opacity::None) => {
            Some("has opaque meshes, which in 2D are drawn over each other and not by depth")
        }
        _ => None,
    };
    let each = list.batches().iter().enumerate().filter_map(|(index, batch)| {
        let style = usize::from(batch.first_style);
        let text = shortfall(index, batch.mix, &list.materials()[style])?;
        Some(format!("{:?} {text}", plan.effect().emitters[plan.emitter_of(&list.styles()[style])?].name))
    });
    each.collect()
}
