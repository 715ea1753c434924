//! Bloom: the brightest light, blurred at many sizes and mixed.

use sparkloom_core::frame::GlowPyramid;

use crate::bindings::{self, begin_pass};
use crate::post::{LIGHT_FORMAT, Step};
use crate::{Gpu, RenderError};

/// Ever smaller copies of the light, from half the picture's size.
#[derive(Default)]
pub(crate) struct GlowLevels(Vec<Option<wgpu::TextureView>>);

impl GlowLevels {
    /// Records the passes, and returns the finished glow.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        settings: &wgpu::Buffer,
        (light, behind): (&wgpu::TextureView, Option<&wgpu::TextureView>),
        pyramid: GlowPyramid,
    ) -> Result<wgpu::TextureView, RenderError> {
        self.0.resize(pyramid.levels(), None);
        let mut levels: Vec<wgpu::TextureView> = Vec::new();
        for slot in &mut self.0 {
            let (step, source) =
                levels.last().map_or((Step::Threshold { has_backdrop: behind.is_some() }, light), |level| {
                    (Step::Downsample, level)
                });
            let size = bindings::size_of_view(source).map(|side| side.div_ceil(2));
            let level = bindings::reuse_attachment(gpu, slot, size, LIGHT_FORMAT)?;
            let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
            step.draw(
                gpu,
                &mut begin_pass(encoder, &level, clear, None),
                settings,
                &[source, behind.unwrap_or(source)],
            );
            levels.push(level);
        }
        for index in (1..levels.len()).rev() {
            let share = pyramid.share(index);
            let mut pass = begin_pass(encoder, &levels[index - 1], wgpu::LoadOp::Load, None);
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            Step::Upsample.draw(gpu, &mut pass, settings, &[&levels[index]]);
        }
        Ok(levels.swap_remove(0))
    }
}
