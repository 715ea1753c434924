//! The pipelines that draw particles, each built on first use.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use sparkloom_core::draw::{Depth, Instance, Mix, StripVertex};
use wgpu::BlendFactor::{One, OneMinusSrc, Src, Zero};

use crate::bindings::{self, FILTERED, FILTERED_LAYERS, PipelineRecipe, SAMPLER, UNFILTERED, UNIFORM, blend};

/// What the vertex buffers hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Vertices {
    FlatQuads,
    DeepQuads,
    Strips,
}

/// The optional parts of the shader. Those that a frame does not use are compiled out: a software
/// driver runs both sides of every branch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent switch in the shader")]
pub(crate) struct Features {
    pub(crate) image: bool,
    pub(crate) raw_image: bool,
    pub(crate) cell_blending: bool,
    pub(crate) noise: bool,
    pub(crate) remap: bool,
    pub(crate) perspective: bool,
    pub(crate) solids: bool,
    pub(crate) linear: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(crate) vertices: Vertices,
    /// `None` counts the layers on each pixel.
    pub(crate) mix: Option<Mix>,
    pub(crate) features: Features,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth_test: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
}

pub(crate) struct Pipelines {
    pub(crate) frame_layout: wgpu::BindGroupLayout,
    pub(crate) image_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    module: wgpu::ShaderModule,
    built: Mutex<HashMap<PipelineKey, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let frame = [UNIFORM, UNFILTERED, UNFILTERED, FILTERED_LAYERS, FILTERED, UNFILTERED, SAMPLER];
        let frame_layout = bindings::group_layout(device, &frame);
        let image_layout = bindings::group_layout(device, &[FILTERED, FILTERED]);
        let parts = [
            include_str!("shaders/color.wgsl"),
            include_str!("shaders/frame.wgsl"),
            include_str!("shaders/geometry.wgsl"),
            include_str!("shaders/material.wgsl"),
        ];
        Self {
            layout: bindings::pipeline_layout(device, &[&frame_layout, &image_layout]),
            module: bindings::shader(device, "particles", &parts),
            frame_layout,
            image_layout,
            built: Mutex::default(),
        }
    }

    pub(crate) fn get(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry(key).or_insert_with(|| self.build(device, key)).clone()
    }

    fn build(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let (vertex, buffers): (_, &[_]) = match key.vertices {
            Vertices::FlatQuads => ("flat_quad", &[INSTANCES]),
            Vertices::DeepQuads => ("deep_quad", &[INSTANCES, DEPTHS]),
            Vertices::Strips => ("strip", &[STRIP_VERTICES]),
        };
        let over = wgpu::BlendComponent::OVER;
        let (fragment, color) = match key.mix {
            None => ("count", blend(One, One)),
            Some(Mix::Multiply) => ("multiply", blend(Zero, Src)),
            Some(Mix::Screen) => ("screen", blend(One, OneMinusSrc)),
            Some(_) => ("over", over),
        };
        let constants = [
            ("IMAGE", key.features.image),
            ("RAW_IMAGE", key.features.raw_image),
            ("CELL_BLENDING", key.features.cell_blending),
            ("NOISE", key.features.noise),
            ("REMAP", key.features.remap),
            ("PERSPECTIVE", key.features.perspective),
            ("SOLIDS", key.features.solids),
            ("LINEAR", key.features.linear),
        ];
        let recipe = PipelineRecipe {
            layout: &self.layout,
            module: &self.module,
            entries: [vertex, fragment],
            constants: &constants.map(|(name, is_on)| (name, f64::from(is_on))),
            buffers,
            format: key.format,
            blend: Some(wgpu::BlendState { color, alpha: over }),
            depth: key.depth_test.map(|(format, compare)| bindings::depth_state(format, compare, false)),
            samples: key.samples,
        };
        recipe.build(device)
    }
}

const INSTANCES: Option<wgpu::VertexBufferLayout<'_>> = Some(layout::<Instance>(
    wgpu::VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint16x2, 4 => Uint16x4],
));
const DEPTHS: Option<wgpu::VertexBufferLayout<'_>> = Some(layout::<Depth>(
    wgpu::VertexStepMode::Instance,
    &wgpu::vertex_attr_array![5 => Float32, 6 => Float32x3],
));
const STRIP_VERTICES: Option<wgpu::VertexBufferLayout<'_>> = Some(layout::<StripVertex>(
    wgpu::VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Unorm16x2, 4 => Unorm8x4, 5 => Uint16x2
    ],
));

/// Fails to compile unless the attributes cover `T` exactly.
const fn layout<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'_> {
    let (last, array_stride) = (attributes[attributes.len() - 1], size_of::<T>() as u64);
    assert!(last.offset + last.format.size() == array_stride);
    wgpu::VertexBufferLayout { array_stride, step_mode, attributes }
}
