//! A grid at y = 0, to judge a 3D effect against.

use bytemuck::{Pod, Zeroable};
use glam::Mat4;
use sparkloom_core::frame::blended;
use sparkloom_core::model::Rgb;

use crate::bindings::{self, begin_pass};
use crate::pipelines::Output;
use crate::post::{DEPTH_FORMAT, Step};
use crate::{Gpu, RenderError, Scene};

/// Shows on dark backgrounds and on light ones.
const LINE_COLOR: Rgb = Rgb([120, 128, 142]);

/// `Ground` in `ground.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    world_from_clip: [[f32; 4]; 4],
    clip_from_world: [[f32; 4]; 4],
    eye: [f32; 4],
    color: [f32; 4],
}

pub(crate) struct Ground {
    settings: wgpu::Buffer,
    depth: Option<wgpu::TextureView>,
}

impl Ground {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { settings: bindings::uniform_buffer::<Settings>(&gpu.device), depth: None }
    }

    /// Draws the grid, if the scene shows it from above, and returns its depth.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        (color, load): (&wgpu::TextureView, wgpu::LoadOp<wgpu::Color>),
    ) -> Result<Option<wgpu::TextureView>, RenderError> {
        let matrices = scene.camera.matrices(scene.aspect());
        let [view, clip] =
            [&matrices.view_from_world, &matrices.clip_from_view].map(Mat4::from_cols_array_2d);
        let eye = view.inverse().w_axis;
        if !(scene.ground && scene.output() == Output::Color && matrices.has_perspective() && eye.y > 0.0) {
            return Ok(None);
        }
        let [r, g, b] = blended(LINE_COLOR, scene.color_space);
        let settings = Settings {
            world_from_clip: (view.inverse() * clip.inverse()).to_cols_array_2d(),
            clip_from_world: (clip * view).to_cols_array_2d(),
            eye: eye.into(),
            color: [r, g, b, 1.0],
        };
        gpu.queue.write_buffer(&self.settings, 0, bytemuck::bytes_of(&settings));
        let depth = bindings::reuse_attachment(gpu, &mut self.depth, scene.size, DEPTH_FORMAT)?;
        let step = Step::Ground(color.texture().format());
        step.draw(
            gpu,
            &mut begin_pass(encoder, color, load, Some((&depth, wgpu::LoadOp::Clear(1.0)))),
            &self.settings,
            &[],
        );
        Ok(Some(depth))
    }
}
