//! Draws a draw list into anyone's render pass.

use bytemuck::Pod;
use sparkloom_core::DrawList;
use sparkloom_core::draw::{Geometry, Mix};
use sparkloom_core::frame::ViewParams;
use sparkloom_core::material::Pixels;
use sparkloom_core::model::{ColorSpace, Facing};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::BufferUsages;

use crate::compute::Quads;
use crate::draw_call::{BatchBindings, CallMaker, DrawCall};
use crate::materials::MaterialTextures;
use crate::pipelines::{Output, PassKey};
use crate::{Gpu, RenderError, Scene, Target, bindings};

/// Two triangles, and two more for the second quad of a cross.
const CORNERS: [u16; 12] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7];

/// What a frame cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls for particles. Glow, tone mapping and the ground are not counted.
    pub draw_calls: usize,
    /// Quads and meshes drawn, with the empty slots of any [`QuadBuffer`](crate::QuadBuffer).
    pub quads: usize,
    /// Batches that distort, and were left out because there is no [`Target::scene_color`].
    pub undrawn_distortions: usize,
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
    view: wgpu::Buffer,
    materials: MaterialTextures,
    /// One for each external batch, whose quads all have style 0.
    external_materials: Vec<MaterialTextures>,
    corners: wgpu::Buffer,
    instances: wgpu::Buffer,
    depths: wgpu::Buffer,
    instance_data: wgpu::Buffer,
    strip_vertices: wgpu::Buffer,
    strip_data: wgpu::Buffer,
    strip_indices: wgpu::Buffer,
    calls: Vec<DrawCall>,
    /// Whether it has said that a distortion cannot be drawn.
    has_warned: bool,
}

impl Renderer {
    /// A renderer with nothing to paint yet.
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = |usage| bindings::buffer(&gpu.device, size_of_val(&CORNERS) as u64, usage);
        let corners = buffer(BufferUsages::INDEX);
        gpu.queue.write_buffer(&corners, 0, bytemuck::cast_slice(&CORNERS));
        Self {
            gpu: gpu.clone(),
            view: bindings::uniform_buffer::<ViewParams>(&gpu.device),
            materials: MaterialTextures::new(gpu),
            external_materials: Vec::new(),
            corners,
            instances: buffer(BufferUsages::VERTEX),
            depths: buffer(BufferUsages::VERTEX),
            instance_data: buffer(BufferUsages::VERTEX),
            strip_vertices: buffer(BufferUsages::VERTEX),
            strip_data: buffer(BufferUsages::VERTEX),
            strip_indices: buffer(BufferUsages::INDEX),
            has_warned: false,
            calls: Vec::new(),
        }
    }

    /// Uploads a frame. The list is drawn as it is: [`cull`](DrawList::cull) and
    /// [`sort`](DrawList::sort) it first. After an error there is nothing to paint.
    pub fn prepare(&mut self, list: &DrawList, scene: &Scene, target: &Target) -> Result<Stats, RenderError> {
        self.calls.clear();
        let gpu = &self.gpu;
        gpu.check_picture(scene.size)?;
        let camera = scene.camera.matrices(scene.aspect());
        let view = ViewParams::new(&camera, scene.size).ok_or(RenderError::EmptyView)?;
        let view = view.with_fog(scene.fog.as_ref(), target.color_space);
        gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        upload(gpu, &mut self.instances, list.instances())?;
        upload(gpu, &mut self.depths, list.depths())?;
        upload(gpu, &mut self.instance_data, list.instance_data())?;
        upload(gpu, &mut self.strip_data, list.strip_data())?;
        upload(gpu, &mut self.strip_vertices, list.strip_vertices())?;
        upload(gpu, &mut self.strip_indices, list.strip_indices())?;
        self.materials.update(gpu, list);
        gpu.shared.textures.forget_dropped_images();
        gpu.shared.models.forget_dropped();

        let has_cross = list.is_deep()
            && list.materials().iter().any(|material| material.billboard.facing == Facing::Cross);
        let pass = PassKey {
            output: scene.output(),
            has_perspective: camera.has_perspective(),
            has_scene_depth: target.depth.is_some(),
            is_linear: target.color_space == ColorSpace::Linear,
            format: target.format,
            samples: target.samples,
            depth_test: target.depth_test,
        };
        let maker = CallMaker { gpu, list, target, pass, quad_indices: if has_cross { 12 } else { 6 } };
        let frame = frame_group(gpu, &self.view, &self.materials, target);
        let externals = list.batches().iter().filter_map(Quads::of);
        self.external_materials.resize_with(externals.count(), || MaterialTextures::new(gpu));
        let mut external_materials = self.external_materials.iter_mut();

        let (mut calls, mut stats) = (Vec::new(), Stats::default());
        for batch in list.batches() {
            let external = Quads::of(batch);
            let own = |vertices, data, indices| BatchBindings {
                frame: frame.clone(),
                vertices,
                depths: Some(&self.depths),
                data: Some(data),
                indices,
            };
            let source = match (batch.geometry, &external) {
                (Geometry::Strips, _) => own(&self.strip_vertices, &self.strip_data, &self.strip_indices),
                // Quads that are kept for some other renderer are left out.
                (Geometry::External, None) => continue,
                (_, None) => own(&self.instances, &self.instance_data, &self.corners),
                (_, Some(quads)) => {
                    let materials =
                        external_materials.next().expect("there is one for each of these batches");
                    materials.update_single(gpu, &quads.style);
                    BatchBindings {
                        frame: frame_group(gpu, &self.view, materials, target),
                        vertices: &quads.instances,
                        depths: quads.depths.as_ref(),
                        data: None,
                        indices: &self.corners,
                    }
                }
            };
            match (pass.output, batch.mix == Mix::Distort) {
                (Output::Offsets(_), false) => continue,
                (Output::Color, true) if target.scene_color.is_none() => {
                    stats.undrawn_distortions += 1;
                    continue;
                }
                _ => {}
            }
            calls.extend(maker.calls(batch, &list.materials()[usize::from(batch.first_style)], &source)?);
            stats.quads += if batch.geometry == Geometry::Strips { 0 } else { batch.range.len() };
        }
        // In 3D what is solid comes first, so that all else is tested against it. In 2D each emitter is a layer.
        calls.sort_by_key(|call| !(call.key.part.pixels == Pixels::Solid && call.key.vertices.has_depths));
        self.calls = calls;
        if stats.undrawn_distortions > 0 && !std::mem::replace(&mut self.has_warned, true) {
            log::warn!(
                "an effect distorts what is behind it, but `Target::scene_color` is not set, so that part is not drawn"
            );
        }
        Ok(Stats { draw_calls: self.calls.len(), ..stats })
    }

    /// Draws the prepared frame. It changes the pass's pipeline, buffers and first two bind groups.
    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.calls.iter().for_each(|call| call.paint(pass));
    }

    /// The prepared calls, in runs: those of one batch that distorts, or all between two such batches.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[DrawCall]> {
        self.calls.chunk_by(|a, b| {
            a.first == b.first && a.distorts() == b.distorts() || !(a.distorts() || b.distorts())
        })
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("calls", &self.calls.len()).finish_non_exhaustive()
    }
}

/// Group 0 of `particles.wgsl`.
fn frame_group(
    gpu: &Gpu,
    view: &wgpu::Buffer,
    materials: &MaterialTextures,
    target: &Target,
) -> wgpu::BindGroup {
    let textures = &gpu.shared.textures;
    let resources = [
        view.as_entire_binding(),
        TextureView(&materials.table),
        TextureView(&materials.ramps),
        TextureView(&textures.builtins),
        TextureView(&textures.noise),
        TextureView(target.depth.as_ref().unwrap_or(&textures.blank)),
        Sampler(&textures.sampler),
    ];
    bindings::group(&gpu.device, &gpu.shared.pipelines.frame_layout, resources)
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
