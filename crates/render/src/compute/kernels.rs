//! The compute shaders, each built on first use. One of each serves every emitter of a space.

use std::sync::OnceLock;

use sparkloom_core::model::Space;
use wgpu::{BindingType, BufferBindingType};

use super::QuadBuffer;
use crate::bindings::{self, UNIFORM};

/// The `@workgroup_size` of every kernel.
pub(super) const WORKGROUP_ROWS: u32 = 64;
/// The most storage buffers that a kernel binds.
const STORAGE_BUFFERS: u32 = 6;
/// Room for the largest table, which is a mask's pixels.
const MIN_BINDING_BYTES: u64 = 8 << 20;

const READ: BindingType = storage(true);
const WRITE: BindingType = storage(false);

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kernel {
    Spawn,
    Tick,
    Quads,
    Particle,
}

pub(super) struct KernelPipeline {
    pub(super) pipeline: wgpu::ComputePipeline,
    pub(super) job_layout: wgpu::BindGroupLayout,
}

/// Nothing is made until it is asked for, as a device without compute would refuse it.
#[derive(Default)]
pub(crate) struct Kernels {
    program_layout: OnceLock<wgpu::BindGroupLayout>,
    /// Each in 2D and in 3D.
    built: [[OnceLock<KernelPipeline>; 2]; 4],
}

macro_rules! shaders {
    ($($name:literal),+) => { concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),+) };
}

const COMMON: &str = shaders!("layout", "random", "math", "values", "pool");

impl Kernel {
    pub(crate) fn source(self) -> [&'static str; 3] {
        let own = match self {
            Self::Spawn => shaders!("shape", "spawn"),
            Self::Tick => shaders!("noise", "forces", "integrate", "collider", "sweep", "direction", "tick"),
            Self::Quads => shaders!("appearance", "quads"),
            Self::Particle => shaders!("appearance", "particle"),
        };
        [COMMON, QuadBuffer::WGSL, own]
    }

    /// The job, the rows, and then what is its own.
    fn bindings(self) -> &'static [BindingType] {
        match self {
            Self::Spawn => &[UNIFORM, WRITE, UNIFORM, READ],
            Self::Tick => &[UNIFORM, WRITE, UNIFORM, READ, READ],
            Self::Quads => &[UNIFORM, WRITE, UNIFORM, WRITE, WRITE],
            Self::Particle => &[UNIFORM, WRITE, UNIFORM, WRITE],
        }
    }
}

impl Kernels {
    pub(super) fn can_run_within(limits: &wgpu::Limits) -> bool {
        limits.max_storage_buffers_per_shader_stage >= STORAGE_BUFFERS
            && limits.max_compute_workgroups_per_dimension > 0
            && limits.max_compute_workgroup_size_x.min(limits.max_compute_invocations_per_workgroup)
                >= WORKGROUP_ROWS
            && limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) >= MIN_BINDING_BYTES
    }

    pub(super) fn program_layout(&self, device: &wgpu::Device) -> &wgpu::BindGroupLayout {
        self.program_layout.get_or_init(|| group_layout(device, &[UNIFORM, READ, READ, READ]))
    }

    pub(super) fn get(&self, device: &wgpu::Device, kernel: Kernel, space: Space) -> &KernelPipeline {
        let is_deep = space != Space::Flat;
        self.built[kernel as usize][usize::from(is_deep)].get_or_init(|| {
            let (label, job_layout) = (format!("{kernel:?}"), group_layout(device, kernel.bindings()));
            let constants = &[("IS_3D", f64::from(is_deep))];
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&label),
                layout: Some(&bindings::pipeline_layout(device, &[self.program_layout(device), &job_layout])),
                module: &bindings::shader(device, &label, &kernel.source()),
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                cache: None,
            });
            KernelPipeline { pipeline, job_layout }
        })
    }
}

const fn storage(read_only: bool) -> BindingType {
    let ty = BufferBindingType::Storage { read_only };
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn group_layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    bindings::stage_layout(device, wgpu::ShaderStages::COMPUTE, types)
}

#[cfg(test)]
mod tests {
    use sparkloom_core::draw::Instance;
    use sparkloom_core::gpu::layout::{CODES, RECORDS};
    use wgpu::naga::{Expression, Literal, Module, ScalarKind, StructMember, Type, TypeInner, front};

    use super::*;

    fn module() -> Module {
        front::wgsl::parse_str(&Kernel::Quads.source().concat()).unwrap()
    }

    fn record<'a>(module: &'a Module, name: &str) -> (&'a [StructMember], usize) {
        match module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)) {
            Some((_, Type { inner: TypeInner::Struct { members, span }, .. })) => (members, *span as usize),
            _ => panic!("the shaders have no struct {name}"),
        }
    }

    /// The name of the number or record that a type is made of.
    fn element<'a>(module: &'a Module, of: &'a Type) -> &'a str {
        match (&of.inner, of.inner.scalar_kind()) {
            (TypeInner::Array { base, .. }, _) => element(module, &module.types[*base]),
            (_, Some(ScalarKind::Float)) => "f32",
            (_, Some(ScalarKind::Uint)) => "u32",
            _ => of.name.as_deref().unwrap(),
        }
    }

    #[test]
    fn every_record_has_the_same_fields_offsets_and_types_in_the_shaders() {
        let module = module();
        for &(name, size, fields) in RECORDS {
            let (members, span) = record(&module, name);
            let found = members.iter().map(|member| {
                (
                    member.name.as_deref().unwrap(),
                    member.offset as usize,
                    element(&module, &module.types[member.ty]),
                )
            });
            let expected = fields.iter().map(|&(field, offset, kind)| {
                (field, offset, kind.trim_start_matches('[').split(';').next().unwrap())
            });
            assert_eq!((span, found.collect::<Vec<_>>()), (size, expected.collect()), "{name}");
        }
    }

    #[test]
    fn every_code_has_the_same_value_in_the_shaders() {
        let module = module();
        for &(name, value) in CODES {
            let found = module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some(name));
            let found = found.map(|(_, constant)| &module.global_expressions[constant.init]);
            assert_eq!(found, Some(&Expression::Literal(Literal::U32(value))), "{name}");
        }
    }

    #[test]
    fn the_documented_instance_is_the_draw_lists() {
        macro_rules! offsets {
            ($($field:ident),+) => { vec![$(std::mem::offset_of!(Instance, $field)),+] };
        }
        let module = module();
        let (members, span) = record(&module, "Instance");
        let found: Vec<_> = members.iter().map(|member| member.offset as usize).collect();
        assert_eq!(
            (found, span),
            (offsets!(position, size, color, rotation, style, erosion), size_of::<Instance>())
        );
    }
}
