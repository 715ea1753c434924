//! Short ways to say what wgpu says at length.

use wgpu::{BindingResource, BindingType, TextureViewDimension};

use crate::{Gpu, RenderError};

pub(crate) const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const FILTERED: BindingType = texture_binding(true);
/// Also takes a depth texture.
pub(crate) const UNFILTERED: BindingType = texture_binding(false);

const fn texture_binding(filterable: bool) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    BindingType::Texture { sample_type, view_dimension: TextureViewDimension::D2, multisampled: false }
}

/// A layout whose bindings are numbered from 0.
pub(crate) fn group_layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    stage_layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, types)
}

/// A [`group_layout`] for other stages.
pub(crate) fn stage_layout(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    types: &[BindingType],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(crate) fn group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    let groups: Vec<_> = groups.iter().copied().map(Some).collect();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &groups,
        ..Default::default()
    })
}

pub(crate) fn shader(device: &wgpu::Device, label: &str, parts: &[&str]) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(parts.concat().into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// A buffer that the queue can write to.
pub(crate) fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// A new buffer that holds these items, if there is memory for it.
pub(crate) fn filled_buffer<T: bytemuck::Pod>(
    gpu: &Gpu,
    items: &[T],
    usage: wgpu::BufferUsages,
) -> Result<wgpu::Buffer, RenderError> {
    let (bytes, most) = (size_of_val(items) as u64, gpu.device.limits().max_buffer_size);
    if bytes > most {
        return Err(RenderError::OutOfMemory);
    }
    let filled = gpu.allocate(|device| buffer(device, bytes, usage))?;
    gpu.queue.write_buffer(&filled, 0, bytemuck::cast_slice(items));
    Ok(filled)
}

pub(crate) fn uniform_buffer<T>(device: &wgpu::Device) -> wgpu::Buffer {
    buffer(device, size_of::<T>() as u64, wgpu::BufferUsages::UNIFORM)
}

/// A texture for shaders to read, with one level and one layer.
pub(crate) fn texture_descriptor(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

pub(crate) fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub(crate) fn size_of_view(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// A texture to draw into, read from, and copy to and from.
pub(crate) fn attachment(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::Texture {
    let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    usage.set(wgpu::TextureUsages::COPY_DST, format.has_color_aspect());
    device.create_texture(&texture_descriptor(size, format, usage))
}

/// A view of a new [`attachment`], if there is memory for it.
pub(crate) fn new_attachment(
    gpu: &Gpu,
    size: [u32; 2],
    format: wgpu::TextureFormat,
) -> Result<wgpu::TextureView, RenderError> {
    Ok(view_of(&gpu.allocate(|device| attachment(device, size, format))?))
}

/// The attachment in `slot`, made anew unless it has this size and format.
pub(crate) fn reuse_attachment(
    gpu: &Gpu,
    slot: &mut Option<wgpu::TextureView>,
    size: [u32; 2],
    format: wgpu::TextureFormat,
) -> Result<wgpu::TextureView, RenderError> {
    let kept = slot.take().filter(|view| size_of_view(view) == size && view.texture().format() == format);
    Ok(slot.insert(kept.map_or_else(|| new_attachment(gpu, size, format), Ok)?).clone())
}

/// Writes tightly packed rows to one level, from a corner in it.
pub(crate) fn write_rows(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    (mip_level, [x, y]): (u32, [u32; 2]),
    [width, height]: [u32; 2],
    bytes: &[u8],
) {
    let origin = wgpu::Origin3d { x, y, z: 0 };
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / height),
            ..Default::default()
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}

/// Copies all of one texture to another of its size and format.
pub(crate) fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::TextureView, to: &wgpu::TextureView) {
    encoder.copy_texture_to_texture(
        from.texture().as_image_copy(),
        to.texture().as_image_copy(),
        from.texture().size(),
    );
}

/// Begins a pass into `color`.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<(&wgpu::TextureView, wgpu::LoadOp<f32>)>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: color,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store },
        })],
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// `source × source_factor + destination × destination_factor`.
pub(crate) const fn blend(
    src_factor: wgpu::BlendFactor,
    dst_factor: wgpu::BlendFactor,
) -> wgpu::BlendComponent {
    wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add }
}

pub(crate) fn depth_state(
    format: wgpu::TextureFormat,
    compare: wgpu::CompareFunction,
    writes: bool,
) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

/// What differs between this crate's render pipelines.
pub(crate) struct PipelineRecipe<'a> {
    pub(crate) layout: &'a wgpu::PipelineLayout,
    pub(crate) module: &'a wgpu::ShaderModule,
    /// The vertex and the fragment entry point.
    pub(crate) entries: [&'a str; 2],
    pub(crate) constants: &'a [(&'a str, f64)],
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) blend: Option<wgpu::BlendState>,
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) samples: u32,
}

impl PipelineRecipe<'_> {
    pub(crate) fn build(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let options = wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.entries[1]),
            layout: Some(self.layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.entries[0]),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(self.entries[1]),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend: self.blend, ..self.format.into() })],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
