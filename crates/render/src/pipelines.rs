//! The pipelines that draw particles, each built on first use.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use sparkloom_core::draw::{Depth, Instance, Mix, StripVertex};
use sparkloom_core::frame::Switches;
use sparkloom_core::geometry::ModelVertex;
use sparkloom_core::material::{Features, InstanceData, MaterialKey, Part, Pixels, StripData};
use wgpu::BlendFactor::{One, OneMinusSrc, Src, Zero};
use wgpu::VertexStepMode::{Instance as EachInstance, Vertex as EachVertex};
use wgpu::{BlendComponent, BlendOperation, BlendState};

use crate::bindings::{self, FILTERED, PipelineRecipe, SAMPLER, UNFILTERED, UNIFORM, blend};
use crate::shaders;

/// What the vertex buffers hold. They are bound in this order: instances or strip vertices, any depths, any
/// data of an extension, and any vertices of a mesh.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Vertices {
    pub(crate) shape: Shape,
    pub(crate) has_depths: bool,
    pub(crate) data: Data,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Quads,
    Meshes,
    Strips,
}

/// The data of a material's extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Data {
    /// The material has no extension.
    None,
    Each,
    /// One record serves every instance.
    Shared,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(crate) vertices: Vertices,
    pub(crate) material: MaterialKey,
    pub(crate) part: Part,
    pub(crate) pass: PassKey,
}

/// What all the batches of a frame have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PassKey {
    pub(crate) output: Output,
    pub(crate) has_perspective: bool,
    pub(crate) has_scene_depth: bool,
    pub(crate) is_linear: bool,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth_test: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    Color,
    /// How many layers are on each pixel.
    Overdraw,
    /// How far distortion shifts each pixel, as a share of this many.
    Offsets(u32),
}

pub(crate) struct Pipelines {
    pub(crate) frame_layout: wgpu::BindGroupLayout,
    plain: Program,
    /// Most effects never need it.
    extended: OnceLock<Program>,
    built: Mutex<HashMap<PipelineKey, wgpu::RenderPipeline>>,
}

/// A shader, and the layout of its second bind group.
pub(crate) struct Program {
    pub(crate) image_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    module: wgpu::ShaderModule,
}

impl Program {
    fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        images: &[wgpu::BindingType],
        source: &[&str],
    ) -> Self {
        let image_layout = bindings::group_layout(device, images);
        Self {
            layout: bindings::pipeline_layout(device, &[frame, &image_layout]),
            module: bindings::shader(device, "particles", source),
            image_layout,
        }
    }
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let frame = [UNIFORM, UNFILTERED, UNFILTERED, FILTERED, FILTERED, UNFILTERED, SAMPLER];
        let frame_layout = bindings::group_layout(device, &frame);
        Self {
            plain: Program::new(device, &frame_layout, &[FILTERED; 2], shaders::PARTICLES),
            extended: OnceLock::new(),
            frame_layout,
            built: Mutex::default(),
        }
    }

    pub(crate) fn program(&self, device: &wgpu::Device, is_extended: bool) -> &Program {
        if !is_extended {
            return &self.plain;
        }
        self.extended.get_or_init(|| {
            let images = [FILTERED, FILTERED, UNIFORM, FILTERED, FILTERED, FILTERED, FILTERED, FILTERED];
            Program::new(device, &self.frame_layout, &images, shaders::EXTENDED_PARTICLES)
        })
    }

    pub(crate) fn get(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry(key).or_insert_with(|| self.build(device, key)).clone()
    }

    fn build(&self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let PipelineKey { vertices, part, pass, .. } = key;
        let program = self.program(device, vertices.data != Data::None);
        let (fragment, blend) = key.fragment_stage();
        let writes_depth = part.pixels == Pixels::Solid;
        let recipe = PipelineRecipe {
            layout: &program.layout,
            module: &program.module,
            entries: [vertices.entry_point(), fragment],
            constants: &key.constants(),
            buffers: &vertices.layouts(),
            format: pass.format,
            blend: Some(blend),
            depth: pass
                .depth_test
                .map(|(format, compare)| bindings::depth_state(format, compare, writes_depth)),
            samples: pass.samples,
        };
        recipe.build(device)
    }
}

impl PipelineKey {
    fn fragment_stage(&self) -> (&'static str, BlendState) {
        let (over, keep) = (BlendComponent::OVER, blend(Zero, One));
        let either = |plain, extended| if self.vertices.data == Data::None { plain } else { extended };
        let (entry_point, color, alpha) = match (self.pass.output, self.material.mix) {
            (Output::Overdraw, _) => ("count", blend(One, One), over),
            (Output::Offsets(_), _) => ("offsets", over, over),
            (_, Mix::Over) => (either("over", "extended_over"), over, over),
            (_, Mix::Multiply) => (either("multiply", "extended_multiply"), blend(Zero, Src), over),
            (_, Mix::Screen) => (either("screen", "extended_screen"), blend(One, OneMinusSrc), over),
            (_, Mix::Subtract) => {
                let subtract =
                    BlendComponent { operation: BlendOperation::ReverseSubtract, ..blend(One, One) };
                (either("screen", "extended_screen"), subtract, over)
            }
            (_, Mix::Distort) if self.part.pixels == Pixels::Alpha => {
                ("distort_alpha", keep, BlendComponent::REPLACE)
            }
            (_, Mix::Distort) => ("distort", over, keep),
            // The two crates' versions are pinned to each other, and the conformance set draws every blend.
            (_, other) => unreachable!("{other:?} has no pipeline"),
        };
        (entry_point, BlendState { color, alpha })
    }

    fn constants(&self) -> Vec<(&'static str, f64)> {
        let Self { material, part, pass, .. } = *self;
        let mut switches =
            Features::ALL.map(|(name, feature)| (name, material.features.contains(feature))).to_vec();
        switches.extend([
            ("PERSPECTIVE", pass.has_perspective),
            ("SCENE_DEPTH", pass.has_scene_depth),
            ("LINEAR", pass.is_linear),
        ]);
        if self.vertices.data != Data::None {
            let of_parts = Switches::all().filter(|&(_, switch)| Switches::OF_PARTS.contains(switch));
            switches.extend(of_parts.map(|(name, switch)| (name, Switches::of_part(part).contains(switch))));
        }
        let range = if let Output::Offsets(range) = pass.output {
            Some(("OFFSET_RANGE", range.into()))
        } else {
            None
        };
        switches.into_iter().map(|(name, is_on)| (name, f64::from(is_on))).chain(range).collect()
    }
}

impl Vertices {
    fn entry_point(self) -> &'static str {
        match (self.shape, self.has_depths, self.data) {
            (Shape::Quads, false, Data::None) => "quad_2d",
            (Shape::Quads, true, Data::None) => "quad_3d",
            (Shape::Strips, _, Data::None) => "strip",
            (Shape::Quads, false, _) => "extended_quad_2d",
            (Shape::Quads, true, _) => "extended_quad_3d",
            (Shape::Strips, ..) => "extended_strip",
            (Shape::Meshes, false, _) => "mesh_2d",
            (Shape::Meshes, true, _) => "mesh_3d",
        }
    }

    fn layouts(self) -> Vec<Option<Layout>> {
        let (first, each) = if self.shape == Shape::Strips {
            (STRIP_VERTICES, STRIP_DATA)
        } else {
            (INSTANCES, INSTANCE_DATA)
        };
        let data = match self.data {
            Data::None => None,
            Data::Each => Some(each),
            Data::Shared => Some(Layout { array_stride: 0, ..each }),
        };
        let layouts = [
            Some(first),
            self.has_depths.then_some(DEPTHS),
            data,
            (self.shape == Shape::Meshes).then_some(MODEL_VERTICES),
        ];
        layouts.into_iter().flatten().map(Some).collect()
    }
}

type Layout = wgpu::VertexBufferLayout<'static>;

const INSTANCES: Layout = layout::<Instance>(
    EachInstance,
    &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint16x2, 4 => Uint16x4],
);
const DEPTHS: Layout = layout::<Depth>(EachInstance, &wgpu::vertex_attr_array![5 => Float32, 6 => Float32x3]);
const INSTANCE_DATA: Layout = layout::<InstanceData>(
    EachInstance,
    &wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4],
);
const MODEL_VERTICES: Layout = layout::<ModelVertex>(
    EachVertex,
    &wgpu::vertex_attr_array![11 => Float32x4, 12 => Float32x3, 13 => Float32x3, 14 => Float32x2, 15 => Unorm8x4],
);
const STRIP_VERTICES: Layout = layout::<StripVertex>(
    EachVertex,
    &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Unorm16x2, 4 => Unorm8x4, 5 => Uint16x2
    ],
);
const STRIP_DATA: Layout = layout::<StripData>(
    EachVertex,
    &wgpu::vertex_attr_array![7 => Float32x4, 8 => Float32x4, 9 => Float32x2, 10 => Float32x3],
);

/// Fails to compile unless the attributes cover `T` exactly.
const fn layout<T>(step_mode: wgpu::VertexStepMode, attributes: &'static [wgpu::VertexAttribute]) -> Layout {
    let (last, array_stride) = (attributes[attributes.len() - 1], size_of::<T>() as u64);
    assert!(last.offset + last.format.size() == array_stride);
    wgpu::VertexBufferLayout { array_stride, step_mode, attributes }
}
