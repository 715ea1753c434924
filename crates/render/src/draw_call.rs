//! From a batch to the draw calls that it takes.

use std::ops::Range;
use std::sync::Arc;

use sparkloom_core::draw::{Batch, DrawList, Geometry, Mix, StreamSet};
use sparkloom_core::material::{Extension, Features, Material, Part, TextureSource};
use wgpu::BindingResource::TextureView;
use wgpu::{BufferUsages, IndexFormat};

use crate::pipelines::{Data, Output, PassKey, PipelineKey, Shape, Vertices};
use crate::{Gpu, RenderError, Target, bindings};

#[derive(Clone)]
pub(crate) struct DrawCall {
    pub(crate) key: PipelineKey,
    /// Tells its batch's calls from those of the others.
    pub(crate) first: (Geometry, u32),
    pipeline: wgpu::RenderPipeline,
    groups: [wgpu::BindGroup; 2],
    vertex_buffers: Vec<wgpu::Buffer>,
    index_buffer: (wgpu::Buffer, IndexFormat),
    indices: Range<u32>,
    instances: Range<u32>,
}

/// Where a batch finds its materials and its vertices.
pub(crate) struct BatchBindings<'a> {
    pub(crate) frame: wgpu::BindGroup,
    /// Instances or strip vertices.
    pub(crate) vertices: &'a wgpu::Buffer,
    pub(crate) depths: Option<&'a wgpu::Buffer>,
    /// `None` for external quads, which bring no data for an extension.
    pub(crate) data: Option<&'a wgpu::Buffer>,
    /// The indices of strips, or of a quad's corners.
    pub(crate) indices: &'a wgpu::Buffer,
}

/// What all the batches of a frame are drawn with.
pub(crate) struct CallMaker<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) list: &'a DrawList,
    pub(crate) target: &'a Target,
    pub(crate) pass: PassKey,
    /// How many indices each quad needs.
    pub(crate) quad_indices: u32,
}

impl CallMaker<'_> {
    /// `material` is the batch's first.
    pub(crate) fn calls(
        &self,
        batch: &Batch,
        material: &Material,
        source: &BatchBindings<'_>,
    ) -> Result<Vec<DrawCall>, RenderError> {
        let (gpu, extension) = (self.gpu, material.surface.extension.as_deref());
        if batch.material.features.contains(Features::DISSOLVE) {
            gpu.shared.textures.fill_noise(&gpu.queue);
        }
        let images = match extension {
            Some(extension) => self.extension_group(material, extension)?,
            None => self.image_group(batch)?,
        };
        let depths = source.depths.filter(|_| batch.streams.contains(StreamSet::DEPTH));
        let mut vertex_buffers: Vec<_> = std::iter::once(source.vertices).chain(depths).cloned().collect();
        let data = match (extension, source.data) {
            (None, _) => Data::None,
            (Some(_), Some(data)) => {
                vertex_buffers.push(data.clone());
                Data::Each
            }
            (Some(extension), None) => {
                vertex_buffers.push(bindings::filled_buffer(
                    gpu,
                    &[extension.at_rest],
                    BufferUsages::VERTEX,
                )?);
                Data::Shared
            }
        };
        let range = batch.range.clone();
        let (shape, index_buffer, indices, instances) = if batch.geometry == Geometry::Strips {
            (Shape::Strips, (source.indices.clone(), IndexFormat::Uint32), range, 0..1)
        } else if let Some(mesh) = material.mesh() {
            let buffers = gpu.shared.models.buffers(gpu, &mesh.model)?;
            vertex_buffers.push(buffers.vertices);
            (
                Shape::Meshes,
                (buffers.indices, IndexFormat::Uint32),
                0..mesh.model.indices().len() as u32,
                range,
            )
        } else {
            (Shape::Quads, (source.indices.clone(), IndexFormat::Uint16), 0..self.quad_indices, range)
        };
        let vertices = Vertices { shape, has_depths: depths.is_some(), data };
        let call = |part| {
            let key = PipelineKey { vertices, material: batch.material, part, pass: self.pass };
            DrawCall {
                key,
                first: (batch.geometry, batch.range.start),
                pipeline: gpu.shared.pipelines.get(&gpu.device, key),
                groups: [source.frame.clone(), images.clone()],
                vertex_buffers: vertex_buffers.clone(),
                index_buffer: index_buffer.clone(),
                indices: indices.clone(),
                instances: instances.clone(),
            }
        };
        if self.pass.output == Output::Overdraw {
            return Ok(vec![call(Part::default())]);
        }
        let writes_depth = self.target.writes_depth && self.target.depth_test.is_some();
        let parts = material.parts(|| self.list.is_unfaded(batch), writes_depth, self.target.distorts_alpha);
        Ok(parts.map(call).collect())
    }

    /// Group 1 of `particles.wgsl`.
    fn image_group(&self, batch: &Batch) -> Result<wgpu::BindGroup, RenderError> {
        let (gpu, shared) = (self.gpu, &self.gpu.shared);
        let view = |feature| match &batch.image {
            Some(image) if batch.material.features.contains(feature) => {
                shared.textures.image(gpu, image, feature == Features::RAW_IMAGE)
            }
            _ => Ok(shared.textures.blank.clone()),
        };
        let images = [view(Features::IMAGE)?, view(Features::RAW_IMAGE)?];
        let layout = &shared.pipelines.program(&gpu.device, false).image_layout;
        Ok(bindings::group(&gpu.device, layout, images.iter().map(TextureView)))
    }

    /// Group 1 of `extended_particles.wgsl`.
    fn extension_group(
        &self,
        material: &Material,
        extension: &Extension,
    ) -> Result<wgpu::BindGroup, RenderError> {
        let (gpu, textures) = (self.gpu, &self.gpu.shared.textures);
        let texture = &material.surface.texture;
        let is_raw = matches!(texture, TextureSource::Image { is_premultiplied: true, .. });
        let image = textures.image(gpu, texture.image(), is_raw)?;
        let map = |map: &Option<Arc<_>>| {
            map.as_ref().map_or(Ok(textures.blank.clone()), |map| textures.image(gpu, map, false))
        };
        let maps = extension.maps.iter().map(map).collect::<Result<Vec<_>, _>>()?;
        let params = bindings::filled_buffer(gpu, &[extension.params], BufferUsages::UNIFORM)?;
        let scene = self.target.scene_color.as_ref().filter(|_| material.key.mix == Mix::Distort);
        let first = [TextureView(&image), TextureView(&textures.blank), params.as_entire_binding()];
        let rest = maps.iter().chain([scene.unwrap_or(&textures.blank)]).map(TextureView);
        let layout = &gpu.shared.pipelines.program(&gpu.device, true).image_layout;
        Ok(bindings::group(&gpu.device, layout, first.into_iter().chain(rest)))
    }
}

impl DrawCall {
    pub(crate) fn distorts(&self) -> bool {
        self.key.material.mix == Mix::Distort
    }

    pub(crate) fn paint(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        for (index, group) in (0..).zip(&self.groups) {
            pass.set_bind_group(index, group, &[]);
        }
        for (slot, buffer) in (0..).zip(&self.vertex_buffers) {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        pass.set_index_buffer(self.index_buffer.0.slice(..), self.index_buffer.1);
        pass.draw_indexed(self.indices.clone(), 0, self.instances.clone());
    }
}
