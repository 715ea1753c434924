//! Passes that cover the whole picture: the backdrop, the ground, glow, and the step from light to pixels.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use bytemuck::{Pod, Zeroable};
use sparkloom_core::frame::blended;
use sparkloom_core::model::{ColorSpace, ToneMap};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BlendFactor::{Constant, One, OneMinusConstant, Zero};
use wgpu::TextureFormat;

use crate::bindings::{self, FILTERED, PipelineRecipe, SAMPLER, UNIFORM};
use crate::shaders;
use crate::{Backdrop, Gpu, Scene};

pub(crate) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The entry points of `post.wgsl` and `ground.wgsl`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Backdrop(TextureFormat, ColorSpace),
    Ground(TextureFormat),
    /// The light above the glow's threshold, at half the size.
    Threshold {
        has_backdrop: bool,
    },
    Downsample,
    /// Mixes a smaller level into a larger one, by the pass's blend constant.
    Upsample,
    Finish(Finish),
    HeatMap,
}

/// The switches that the last step is compiled with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Finish {
    pub(crate) space: ColorSpace,
    pub(crate) tone_map: ToneMap,
    pub(crate) glows: bool,
    pub(crate) is_opaque: bool,
    pub(crate) has_backdrop: bool,
}

/// `Post` in `post.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct PostSettings {
    background: [f32; 4],
    backdrop_rect: [f32; 4],
    backdrop_size: [f32; 2],
    exposure: f32,
    threshold: f32,
    strength: f32,
    padding: [f32; 3],
}

impl PostSettings {
    pub(crate) fn new(scene: &Scene) -> Self {
        let space = if scene.overdraw { ColorSpace::Srgb } else { scene.color_space };
        let [r, g, b] = scene.base_color().map_or([0.0; 3], |color| blended(color, space));
        let glow = scene.glow.clone().unwrap_or_default();
        Self {
            background: [r, g, b, scene.base_color().is_some().into()],
            backdrop_rect: scene.backdrop.as_ref().map_or([0.0; 4], |backdrop| backdrop.rect),
            backdrop_size: scene
                .backdrop
                .as_ref()
                .map_or([1; 2], |Backdrop { image, .. }| [image.width(), image.height()])
                .map(|side| side as f32),
            exposure: scene.exposure as f32,
            threshold: glow.threshold as f32,
            strength: glow.strength as f32,
            padding: [0.0; 3],
        }
    }
}

pub(crate) struct PostPipelines {
    group_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    sampler: wgpu::Sampler,
    post: OnceLock<wgpu::ShaderModule>,
    ground: OnceLock<wgpu::ShaderModule>,
    built: Mutex<HashMap<Step, wgpu::RenderPipeline>>,
}

impl PostPipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let group_layout = bindings::group_layout(device, &[UNIFORM, FILTERED, FILTERED, FILTERED, SAMPLER]);
        Self {
            layout: bindings::pipeline_layout(device, &[&group_layout]),
            group_layout,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            post: OnceLock::new(),
            ground: OnceLock::new(),
            built: Mutex::default(),
        }
    }

    fn build(&self, device: &wgpu::Device, step: Step) -> wgpu::RenderPipeline {
        let (module, parts) = match step {
            Step::Ground(_) => (&self.ground, shaders::GROUND),
            _ => (&self.post, shaders::POST),
        };
        let module = module.get_or_init(|| bindings::shader(device, "post", parts));
        let recipe = |fragment, format| PipelineRecipe {
            layout: &self.layout,
            module,
            entries: ["full_screen_triangle", fragment],
            constants: &[],
            buffers: &[],
            format,
            blend: None,
            depth: None,
            samples: 1,
        };
        match step {
            Step::Ground(format) => PipelineRecipe {
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                depth: Some(bindings::depth_state(DEPTH_FORMAT, wgpu::CompareFunction::Always, true)),
                ..recipe("grid", format)
            }
            .build(device),
            Step::Backdrop(format, space) => PipelineRecipe {
                constants: &[("LINEAR", f64::from(space == ColorSpace::Linear))],
                // The alpha stays that of the background.
                blend: Some(wgpu::BlendState {
                    color: wgpu::BlendComponent::OVER,
                    alpha: bindings::blend(Zero, One),
                }),
                ..recipe("backdrop", format)
            }
            .build(device),
            Step::Threshold { has_backdrop } => {
                let constants = &[("BACKDROP", f64::from(has_backdrop))];
                PipelineRecipe { constants, ..recipe("threshold_pass", LIGHT_FORMAT) }.build(device)
            }
            Step::Downsample => recipe("downsample", LIGHT_FORMAT).build(device),
            Step::Upsample => {
                let color = bindings::blend(Constant, OneMinusConstant);
                let blend = Some(wgpu::BlendState { color, alpha: color });
                PipelineRecipe { blend, ..recipe("upsample", LIGHT_FORMAT) }.build(device)
            }
            Step::Finish(finish) => {
                let constants = [
                    ("LINEAR", finish.space == ColorSpace::Linear),
                    ("TONE_MAP_SOFT", finish.tone_map == ToneMap::Soft),
                    ("TONE_MAP_FILMIC", finish.tone_map == ToneMap::Filmic),
                    ("GLOWS", finish.glows),
                    ("OPAQUE", finish.is_opaque),
                    ("BACKDROP", finish.has_backdrop),
                ];
                let constants = &constants.map(|(name, is_on)| (name, f64::from(is_on)));
                PipelineRecipe { constants, ..recipe("finish", PICTURE_FORMAT) }.build(device)
            }
            Step::HeatMap => recipe("heat_map", PICTURE_FORMAT).build(device),
        }
    }
}

impl Step {
    /// Covers the pass's target. Up to three `sources` are there for the shader to read.
    pub(crate) fn draw(
        self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        settings: &wgpu::Buffer,
        sources: &[&wgpu::TextureView],
    ) {
        let post = &gpu.shared.post;
        let source = |index: usize| TextureView(sources.get(index).unwrap_or(&&gpu.shared.textures.blank));
        let resources =
            [settings.as_entire_binding(), source(0), source(1), source(2), Sampler(&post.sampler)];
        let mut built = post.built.lock().unwrap_or_else(PoisonError::into_inner);
        pass.set_pipeline(built.entry(self).or_insert_with(|| post.build(&gpu.device, self)));
        pass.set_bind_group(0, &bindings::group(&gpu.device, &post.group_layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}
