//! The pipelines that draw particles, each built on first use.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use sparkloom_core::draw::{Depth, Instance, Mix, StripVertex};
use sparkloom_core::material::{Features, MaterialKey};
use wgpu::BlendFactor::{One, OneMinusSrc, Src, Zero};

use crate::bindings::{self, FILTERED, FILTERED_LAYERS, PipelineRecipe, SAMPLER, UNFILTERED, UNIFORM, blend};
use crate::shaders;

/// What the vertex buffers hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Vertices {
    Quads2d,
    Quads3d,
    Strips,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(crate) vertices: Vertices,
    pub(crate) material: MaterialKey,
    pub(crate) pass: PassKey,
}

/// What all the batches of a frame have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent switch in the shader")]
pub(crate) struct PassKey {
    /// Whether to count the layers on each pixel, instead of shading them.
    pub(crate) counts_overdraw: bool,
    pub(crate) has_perspective: bool,
    pub(crate) has_scene_depth: bool,
    pub(crate) is_linear: bool,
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
        Self {
            layout: bindings::pipeline_layout(device, &[&frame_layout, &image_layout]),
            module: bindings::shader(device, "particles", &[shaders::SHADING, shaders::ENTRY_POINTS]),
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
            Vertices::Quads2d => ("quad_2d", &[INSTANCES]),
            Vertices::Quads3d => ("quad_3d", &[INSTANCES, DEPTHS]),
            Vertices::Strips => ("strip", &[STRIP_VERTICES]),
        };
        let over = wgpu::BlendComponent::OVER;
        let PipelineKey { material, pass, .. } = key;
        let (fragment, color) = match material.mix {
            _ if pass.counts_overdraw => ("count", blend(One, One)),
            Mix::Over => ("over", over),
            Mix::Multiply => ("multiply", blend(Zero, Src)),
            Mix::Screen => ("screen", blend(One, OneMinusSrc)),
            // The two crates' versions are pinned to each other, and the conformance set draws every blend.
            other => unreachable!("{other:?} has no pipeline"),
        };
        let features = Features::ALL.map(|(name, feature)| (name, material.features.contains(feature)));
        let switches = [
            ("PERSPECTIVE", pass.has_perspective),
            ("SCENE_DEPTH", pass.has_scene_depth),
            ("LINEAR", pass.is_linear),
        ];
        let constants: Vec<_> =
            features.into_iter().chain(switches).map(|(name, is_on)| (name, f64::from(is_on))).collect();
        let recipe = PipelineRecipe {
            layout: &self.layout,
            module: &self.module,
            entries: [vertex, fragment],
            constants: &constants,
            buffers,
            format: pass.format,
            blend: Some(wgpu::BlendState { color, alpha: over }),
            depth: pass.depth_test.map(|(format, compare)| bindings::depth_state(format, compare, false)),
            samples: pass.samples,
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
