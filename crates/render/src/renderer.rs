//! Draws a draw list into anyone's render pass.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Mat4;
use sparkloom_core::DrawList;
use sparkloom_core::draw::{Batch, Geometry};
use sparkloom_core::model::{ColorSpace, Facing, MaterialKind};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BufferUsages;

use crate::compute::Quads;
use crate::pipelines::{Features, PipelineKey, Vertices};
use crate::scene::blended;
use crate::styles::{StyleTable, is_raw};
use crate::{Gpu, RenderError, Scene, Target, bindings};

/// Two triangles, and two more for the second quad of a cross.
const CORNERS: [u16; 12] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7];

/// What a frame cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls for particles. Glow, tone mapping and the ground are not counted.
    pub draw_calls: usize,
    /// Quads drawn, with the empty slots of any [`QuadBuffer`](crate::QuadBuffer).
    pub quads: usize,
}

/// Draws particles into a render pass of the caller's: [`prepare`](Self::prepare) before the pass
/// begins, then [`paint`](Self::paint) inside it.
///
/// It holds one frame's data, which reaches the GPU at the queue's next submit. To draw two lists
/// or two views in one submit, use two renderers.
///
/// ```
/// # use sparkloom_core::{Camera, DrawList, FlatView, Images, Plan, Player, presets};
/// # use sparkloom_render::{Gpu, Renderer, Scene, Target, wgpu};
/// # let opened = Gpu::new()?;
/// # let (device, queue) = (opened.device(), opened.queue());
/// # let (effect, format) = (presets::ALL[0].effect(), wgpu::TextureFormat::Rgba8Unorm);
/// # let mut player = Player::new(&Plan::new(&effect, &Images::default())?);
/// # let frame = device.create_texture(&wgpu::TextureDescriptor {
/// #     label: None, size: wgpu::Extent3d { width: 64, height: 64, depth_or_array_layers: 1 },
/// #     mip_level_count: 1, sample_count: 1, dimension: wgpu::TextureDimension::D2, format,
/// #     usage: wgpu::TextureUsages::RENDER_ATTACHMENT, view_formats: &[],
/// # }).create_view(&Default::default());
/// # let color = wgpu::RenderPassColorAttachment {
/// #     view: &frame, depth_slice: None, resolve_target: None, ops: Default::default(),
/// # };
/// # let games_pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
/// # let mut encoder = device.create_command_encoder(&Default::default());
/// let mut renderer = Renderer::new(&Gpu::from_device(device.clone(), queue.clone()));
/// let mut list = DrawList::default();
///
/// // Each frame:
/// player.advance(1.0 / 60.0);
/// list.clear();
/// player.draw(&mut list);
/// let camera = Camera::Flat(FlatView { center: [0.0; 2], size: [300.0; 2] });
/// let stats = renderer.prepare(&list, &Scene::new(&effect, [64, 64], camera), &Target::new(format))?;
/// renderer.paint(&mut encoder.begin_render_pass(&games_pass));
/// queue.submit([encoder.finish()]);
/// assert!(stats.quads > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Renderer {
    gpu: Gpu,
    frame: wgpu::Buffer,
    styles: StyleTable,
    /// One for each external batch, whose quads all have style 0.
    external_styles: Vec<StyleTable>,
    corners: wgpu::Buffer,
    instances: wgpu::Buffer,
    depths: wgpu::Buffer,
    strip_vertices: wgpu::Buffer,
    strip_indices: wgpu::Buffer,
    /// How many of the `CORNERS` each instance needs.
    corner_count: u32,
    calls: Vec<Call>,
}

/// Where a call finds its styles and quads.
#[derive(Clone)]
struct Source {
    frame: wgpu::BindGroup,
    instances: wgpu::Buffer,
    depths: Option<wgpu::Buffer>,
}

struct Call {
    source: Source,
    pipeline: wgpu::RenderPipeline,
    images: wgpu::BindGroup,
    vertices: Vertices,
    range: Range<u32>,
}

/// `Frame` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Frame {
    view_from_world: [[f32; 4]; 4],
    clip_from_view: [[f32; 4]; 4],
    view_from_clip: [[f32; 4]; 4],
    fog_color: [f32; 4],
    fog_range: [f32; 2],
    size: [f32; 2],
}

impl Renderer {
    /// A renderer with nothing to paint yet.
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = |usage| bindings::buffer(&gpu.device, size_of_val(&CORNERS) as u64, usage);
        let corners = buffer(BufferUsages::INDEX);
        gpu.queue.write_buffer(&corners, 0, bytemuck::cast_slice(&CORNERS));
        Self {
            gpu: gpu.clone(),
            frame: bindings::uniform_buffer::<Frame>(&gpu.device),
            styles: StyleTable::new(gpu),
            external_styles: Vec::new(),
            corners,
            instances: buffer(BufferUsages::VERTEX),
            depths: buffer(BufferUsages::VERTEX),
            strip_vertices: buffer(BufferUsages::VERTEX),
            strip_indices: buffer(BufferUsages::INDEX),
            corner_count: 0,
            calls: Vec::new(),
        }
    }

    /// Uploads a frame. The list is drawn as it is: [`cull`](DrawList::cull) and
    /// [`sort`](DrawList::sort) it first. After an error there is nothing to paint.
    pub fn prepare(&mut self, list: &DrawList, scene: &Scene, target: &Target) -> Result<Stats, RenderError> {
        self.calls.clear();
        let gpu = &self.gpu;
        gpu.check_picture(scene.size)?;
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&Frame::new(scene, target)?));
        upload(gpu, &mut self.instances, list.instances())?;
        upload(gpu, &mut self.depths, list.depths())?;
        upload(gpu, &mut self.strip_vertices, list.strip_vertices())?;
        upload(gpu, &mut self.strip_indices, list.strip_indices())?;
        self.styles.update(gpu, list.styles());

        let textures = &gpu.shared.textures;
        textures.forget_dropped_images();
        let features = features(list, scene, target);
        if features.noise {
            textures.fill_noise(&gpu.queue);
        }
        let frame_group = |styles: &StyleTable| {
            let resources = [
                self.frame.as_entire_binding(),
                TextureView(&styles.rows),
                TextureView(&styles.ramps),
                TextureView(&textures.builtins),
                TextureView(&textures.noise),
                TextureView(target.depth.as_ref().unwrap_or(&textures.blank)),
                Sampler(&textures.sampler),
            ];
            bindings::group(&gpu.device, &gpu.shared.pipelines.frame_layout, resources)
        };
        let own = Source {
            frame: frame_group(&self.styles),
            instances: self.instances.clone(),
            depths: list.is_deep().then(|| self.depths.clone()),
        };
        let externals = list.batches().iter().filter_map(Quads::of);
        self.external_styles.resize_with(externals.count(), || StyleTable::new(gpu));
        let mut external_styles = self.external_styles.iter_mut();

        let has_cross =
            list.is_deep() && list.styles().iter().any(|style| style.look.facing == Facing::Cross);
        self.corner_count = if has_cross { 12 } else { 6 };
        let calls = list.batches().iter().filter_map(|batch| {
            let source = if batch.geometry == Geometry::External {
                let (quads, styles) = (Quads::of(batch)?, external_styles.next()?);
                styles.update(gpu, std::slice::from_ref(&quads.style));
                Source {
                    frame: frame_group(styles),
                    instances: quads.instances.clone(),
                    depths: quads.depths.clone(),
                }
            } else {
                own.clone()
            };
            let vertices = match batch.geometry {
                Geometry::Strips => Vertices::Strips,
                _ if source.depths.is_some() => Vertices::DeepQuads,
                _ => Vertices::FlatQuads,
            };
            let mix = (!scene.overdraw).then_some(batch.mix);
            let Target { format, samples, depth_test, .. } = *target;
            let key = PipelineKey { vertices, mix, features, format, samples, depth_test };
            Some(Call::new(gpu, list, batch, source, key))
        });
        self.calls = calls.collect::<Result<_, _>>()?;
        let quads = self.calls.iter().filter(|call| call.vertices != Vertices::Strips);
        Ok(Stats { draw_calls: self.calls.len(), quads: quads.map(|call| call.range.len()).sum() })
    }

    /// Draws the prepared frame. It changes the pass's pipeline, buffers and first two bind groups.
    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>) {
        for call in &self.calls {
            pass.set_pipeline(&call.pipeline);
            pass.set_bind_group(0, &call.source.frame, &[]);
            pass.set_bind_group(1, &call.images, &[]);
            if call.vertices == Vertices::Strips {
                pass.set_vertex_buffer(0, self.strip_vertices.slice(..));
                pass.set_index_buffer(self.strip_indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(call.range.clone(), 0, 0..1);
            } else {
                pass.set_vertex_buffer(0, call.source.instances.slice(..));
                pass.set_vertex_buffer(1, call.source.depths.as_ref().unwrap_or(&self.depths).slice(..));
                pass.set_index_buffer(self.corners.slice(..), wgpu::IndexFormat::Uint16);
                pass.draw_indexed(0..self.corner_count, 0, call.range.clone());
            }
        }
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("calls", &self.calls.len()).finish_non_exhaustive()
    }
}

impl Call {
    fn new(
        gpu: &Gpu,
        list: &DrawList,
        batch: &Batch,
        source: Source,
        mut key: PipelineKey,
    ) -> Result<Self, RenderError> {
        let (pipelines, textures) = (&gpu.shared.pipelines, &gpu.shared.textures);
        let view = |raw: bool| {
            let is_used = |image: &&_| {
                list.styles().iter().any(|style| {
                    is_raw(style) == raw
                        && style.image.as_ref().is_some_and(|own| std::sync::Arc::ptr_eq(own, image))
                })
            };
            batch.image.as_ref().filter(is_used).map(|image| textures.image(gpu, image, raw)).transpose()
        };
        let views = [view(false)?, view(true)?];
        [key.features.image, key.features.raw_image] = views.each_ref().map(Option::is_some);
        let resources = views.each_ref().map(|view| TextureView(view.as_ref().unwrap_or(&textures.blank)));
        Ok(Self {
            source,
            pipeline: pipelines.get(&gpu.device, key),
            images: bindings::group(&gpu.device, &pipelines.image_layout, resources),
            vertices: key.vertices,
            range: batch.range.clone(),
        })
    }
}

impl Frame {
    fn new(scene: &Scene, target: &Target) -> Result<Self, RenderError> {
        let matrices = scene.camera.matrices(scene.aspect());
        let clip_from_view = Mat4::from_cols_array_2d(&matrices.clip_from_view);
        // In f64, since the determinant of a very wide flat view is too small for f32.
        let view_from_clip = clip_from_view.as_dmat4().inverse().as_mat4();
        if !(view_from_clip.is_finite() && Mat4::from_cols_array_2d(&matrices.view_from_world).is_finite()) {
            return Err(RenderError::EmptyView);
        }
        let fog = scene.fog.clone().unwrap_or_default();
        let [r, g, b] = blended(fog.color, target.color_space);
        Ok(Self {
            view_from_world: matrices.view_from_world,
            clip_from_view: matrices.clip_from_view,
            view_from_clip: view_from_clip.to_cols_array_2d(),
            fog_color: [r, g, b, scene.fog.is_some().into()],
            fog_range: [fog.start as f32, fog.end as f32],
            size: scene.size.map(|side| side as f32),
        })
    }
}

fn features(list: &DrawList, scene: &Scene, target: &Target) -> Features {
    let looks = || list.styles().iter().map(|style| &style.look);
    Features {
        cell_blending: looks().any(|look| look.flipbook.as_ref().is_some_and(|book| book.smooth)),
        noise: looks()
            .any(|look| matches!(look.material.kind, MaterialKind::Smoke(_)) || !look.erosion.is_zero())
            || list.instances().iter().any(|quad| quad.erosion > 0),
        remap: looks().any(|look| look.remap.is_some()),
        perspective: scene.camera.matrices(scene.aspect()).has_perspective(),
        solids: target.depth.is_some(),
        linear: target.color_space == ColorSpace::Linear,
        ..Features::default()
    }
}

/// Writes `items` to the buffer, which grows if it must.
fn upload<T: Pod>(gpu: &Gpu, buffer: &mut wgpu::Buffer, items: &[T]) -> Result<(), RenderError> {
    let bytes = size_of_val(items) as u64;
    if bytes > buffer.size() {
        let most = gpu.device.limits().max_buffer_size;
        if bytes > most {
            return Err(RenderError::TooManyParticles { bytes, most });
        }
        *buffer = gpu.allocate(|device| {
            bindings::buffer(device, bytes.next_power_of_two().min(most), buffer.usage())
        })?;
    }
    if bytes > 0 {
        gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }
    Ok(())
}
