//! Bloom: the brightest light, blurred at many sizes and mixed.

use sparkloom_core::Camera;
use sparkloom_core::model::Glow;

use crate::bindings::{self, begin_pass};
use crate::post::{LIGHT_FORMAT, Step};
use crate::{Gpu, RenderError, Scene};

/// The glow's radius at spreads of 0 and 1, as powers of two.
const TIGHT: f64 = 1.5;
const WIDE: f64 = 5.0;
/// Sizes this many doublings from that radius have half its weight.
const BREADTH: f64 = 1.5;
/// However far the view is zoomed in, the radius stops here.
const WIDEST: f64 = 12.0;
/// The picture's height in those units, where the world gives no measure.
const PICTURE_HEIGHT: f64 = 400.0;

/// Ever smaller copies of the light, from half the picture's size.
#[derive(Default)]
pub(crate) struct GlowLevels(Vec<Option<wgpu::TextureView>>);

impl GlowLevels {
    /// Records the passes, one level for each of `weights`, and returns the finished glow.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        settings: &wgpu::Buffer,
        (light, behind): (&wgpu::TextureView, Option<&wgpu::TextureView>),
        weights: &[f64],
    ) -> Result<wgpu::TextureView, RenderError> {
        self.0.resize(weights.len(), None);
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
        // After its pass, each level holds the weighted mean of itself and all the smaller ones.
        for index in (1..levels.len()).rev() {
            let smaller: f64 = weights[index..].iter().sum();
            let share = smaller / (smaller + weights[index - 1]);
            let mut pass = begin_pass(encoder, &levels[index - 1], wgpu::LoadOp::Load, None);
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            Step::Upsample.draw(gpu, &mut pass, settings, &[&levels[index]]);
        }
        Ok(levels.swap_remove(0))
    }
}

/// How much each level counts; there is at least one.
///
/// The radius is in a flat effect's own pixels, or else a share of the picture's height, so that a
/// glow looks the same at every zoom and resolution.
pub(crate) fn weights(glow: &Glow, scene: &Scene, is_flat: bool) -> Vec<f64> {
    let height = match scene.camera {
        Camera::Flat(view) if is_flat => view.size[1].abs().into(),
        _ => PICTURE_HEIGHT,
    };
    let zoom = (f64::from(scene.size[1]) / height).log2();
    // Level n blurs by about 2ⁿ pixels.
    let peak = (TIGHT + (WIDE - TIGHT) * glow.spread + zoom).clamp(0.0, WIDEST);
    let count = (peak + 2.0 * BREADTH) as u32;
    (1..=count).map(|level| (-((f64::from(level) - peak) / BREADTH).powi(2)).exp2()).collect()
}
