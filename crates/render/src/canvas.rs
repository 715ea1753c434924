//! A whole picture of a draw list, off screen.

use sparkloom_core::DrawList;

use crate::bindings::{self, begin_pass};
use crate::glow::{self, GlowLevels};
use crate::ground::Ground;
use crate::post::{Finish, LIGHT_FORMAT, PICTURE_FORMAT, PostSettings, Step};
use crate::scene::blended;
use crate::{Gpu, Picture, RenderError, Renderer, Scene, Stats, Target};

/// A texture that pictures are drawn into, to be shown or read back. [The crate's example](crate) uses one.
pub struct Canvas {
    gpu: Gpu,
    renderer: Renderer,
    picture: wgpu::TextureView,
    /// Where particles are blended when the scene is not plain.
    light: Option<wgpu::TextureView>,
    glow: GlowLevels,
    ground: Ground,
    settings: wgpu::Buffer,
}

impl Canvas {
    /// A canvas of one clear pixel.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu),
            picture: bindings::view_of(&bindings::attachment(&gpu.device, [1; 2], PICTURE_FORMAT)),
            light: None,
            glow: GlowLevels::default(),
            ground: Ground::new(gpu),
            settings: bindings::uniform_buffer::<PostSettings>(&gpu.device),
        }
    }

    /// Culls and sorts the list for the scene's camera, draws it, and submits the work without
    /// waiting for it.
    pub fn draw(&mut self, list: &mut DrawList, scene: &Scene) -> Result<Stats, RenderError> {
        let (gpu, device) = (&self.gpu, &self.gpu.device);
        gpu.check_picture(scene.size)?;
        list.cull(&scene.camera, scene.aspect());
        list.sort(&scene.camera);
        if bindings::size_of_view(&self.picture) != scene.size {
            self.picture = bindings::new_attachment(gpu, scene.size, PICTURE_FORMAT)?;
        }
        let surface = if scene.is_plain() {
            self.picture.clone()
        } else {
            bindings::reuse_attachment(gpu, &mut self.light, scene.size, LIGHT_FORMAT)?
        };

        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let clear = wgpu::LoadOp::Clear(clear_color(scene));
        let depth = self.ground.draw(gpu, &mut encoder, scene, (&surface, clear))?;
        let load = if depth.is_some() { wgpu::LoadOp::Load } else { clear };
        let target =
            Target { color_space: scene.color_space, depth, ..Target::new(surface.texture().format()) };
        let stats = self.renderer.prepare(list, scene, &target)?;
        self.renderer.paint(&mut begin_pass(&mut encoder, &surface, load, None));
        if !scene.is_plain() {
            self.finish(&mut encoder, scene, &surface, !list.is_deep())?;
        }
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check().map(|()| stats)
    }

    /// The last picture, as `Rgba8Unorm` with the numbers that [`Picture`] describes. It is a new
    /// view whenever the size has changed.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.picture
    }

    /// Waits for the last picture, and copies it from the GPU.
    pub fn read(&self) -> Result<Picture, RenderError> {
        Picture::read(&self.gpu, &self.picture)
    }

    /// From blended light to the picture.
    fn finish(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        light: &wgpu::TextureView,
        is_flat: bool,
    ) -> Result<(), RenderError> {
        let gpu = &self.gpu;
        gpu.queue.write_buffer(&self.settings, 0, bytemuck::bytes_of(&PostSettings::new(scene)));
        let glow = scene.shown_glow().map(|glow| {
            self.glow.draw(gpu, encoder, &self.settings, light, &glow::weights(glow, scene, is_flat))
        });
        let glow = glow.transpose()?;
        let finish = Finish {
            space: scene.color_space,
            tone_map: scene.tone_map,
            glows: glow.is_some(),
            is_opaque: scene.background.is_some(),
        };
        let step = if scene.overdraw { Step::HeatMap } else { Step::Finish(finish) };
        let mut pass =
            begin_pass(encoder, &self.picture, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), None);
        step.draw(gpu, &mut pass, &self.settings, &[light, glow.as_ref().unwrap_or(light)]);
        Ok(())
    }
}

impl std::fmt::Debug for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Canvas").field("size", &bindings::size_of_view(&self.picture)).finish_non_exhaustive()
    }
}

/// Unless the scene is plain, the background has no alpha: the last step needs the particles' own
/// coverage, to tell their light from the background's.
fn clear_color(scene: &Scene) -> wgpu::Color {
    scene.background.filter(|_| !scene.overdraw).map_or(wgpu::Color::TRANSPARENT, |color| {
        let [r, g, b] = blended(color, scene.color_space).map(f64::from);
        wgpu::Color { r, g, b, a: scene.is_plain().into() }
    })
}
