//! A whole picture of a draw list, off screen.

use sparkloom_core::draw::Mix;
use sparkloom_core::frame::{GlowPyramid, blended};
use sparkloom_core::material::{Material, Opacity};
use sparkloom_core::{Camera, DrawList};
use wgpu::CompareFunction;

use crate::bindings::{self, begin_pass};
use crate::glow::GlowLevels;
use crate::ground::Ground;
use crate::pipelines::Output;
use crate::post::{DEPTH_FORMAT, Finish, LIGHT_FORMAT, PICTURE_FORMAT, PostSettings, Step};
use crate::{Gpu, Picture, RenderError, Renderer, Scene, Stats, Target};

/// A texture that pictures are drawn into, to be shown or read back. [The crate's example](crate) uses one.
pub struct Canvas {
    gpu: Gpu,
    renderer: Renderer,
    picture: wgpu::TextureView,
    /// Where particles are blended when the scene is not plain.
    light: Option<wgpu::TextureView>,
    /// The backdrop alone, as distortion has left it.
    behind: Option<wgpu::TextureView>,
    /// What a distortion reads.
    copy: Option<wgpu::TextureView>,
    /// That of opaque meshes.
    depth: Option<wgpu::TextureView>,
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
            behind: None,
            copy: None,
            depth: None,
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
        let mut load = wgpu::LoadOp::Clear(clear_color(scene));
        if !scene.is_plain() || scene.backdrop.is_some() {
            gpu.queue.write_buffer(&self.settings, 0, bytemuck::bytes_of(&PostSettings::new(scene)));
        }
        let behind = self.draw_backdrop(&mut encoder, scene, &surface, &mut load)?;
        let ground = self.ground.draw(&self.gpu, &mut encoder, scene, (&surface, load))?;
        let load = if ground.is_some() { wgpu::LoadOp::Load } else { load };
        let mut target = Target {
            color_space: scene.color_space,
            depth: ground,
            ..Target::new(surface.texture().format())
        };
        let depth = self.attach(list, scene, &mut target)?;
        let stats = self.renderer.prepare(list, scene, &target)?;
        self.paint(
            &mut encoder,
            (&surface, load),
            behind.as_ref(),
            target.scene_color.as_ref(),
            depth.as_ref(),
        );
        if !scene.is_plain() {
            self.finish(&mut encoder, scene, (&surface, behind.as_ref()), !list.is_deep())?;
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

    /// Starts the surface with the scene's backdrop, if it has one. Unless the scene is plain, gives a copy of
    /// that, by which the last step tells it from the particles' light.
    fn draw_backdrop(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        surface: &wgpu::TextureView,
        load: &mut wgpu::LoadOp<wgpu::Color>,
    ) -> Result<Option<wgpu::TextureView>, RenderError> {
        let (gpu, Some(backdrop)) = (&self.gpu, scene.shown_backdrop()) else { return Ok(None) };
        let image = gpu.shared.textures.image(gpu, &backdrop.image, false)?;
        let load = std::mem::replace(load, wgpu::LoadOp::Load);
        let step = Step::Backdrop(surface.texture().format(), scene.color_space);
        step.draw(gpu, &mut begin_pass(encoder, surface, load, None), &self.settings, &[&image]);
        if scene.is_plain() {
            return Ok(None);
        }
        let behind = bindings::reuse_attachment(gpu, &mut self.behind, scene.size, LIGHT_FORMAT)?;
        bindings::copy(encoder, surface, &behind);
        Ok(Some(behind))
    }

    /// Gives the target what this list needs of it: a copy of the picture to distort, and a depth attachment for
    /// opaque meshes. Gives that attachment, and its depth at the far distance.
    fn attach(
        &mut self,
        list: &DrawList,
        scene: &Scene,
        target: &mut Target,
    ) -> Result<Option<(wgpu::TextureView, f32)>, RenderError> {
        let uses = |test: fn(&Material) -> bool| {
            scene.output() == Output::Color && list.materials().iter().any(test)
        };
        if uses(|material| material.key.mix == Mix::Distort) {
            target.scene_color =
                Some(bindings::reuse_attachment(&self.gpu, &mut self.copy, scene.size, target.format)?);
            target.distorts_alpha = scene.base_color().is_none() || !scene.is_plain();
        }
        if !uses(|material| material.mesh().is_some_and(|mesh| mesh.opacity != Opacity::None)) {
            return Ok(None);
        }
        let (compare, farthest) = if scene.camera.matrices(scene.aspect()).has_reversed_depth() {
            (CompareFunction::GreaterEqual, 0.0)
        } else {
            (CompareFunction::LessEqual, 1.0)
        };
        (target.depth_test, target.writes_depth) = (Some((DEPTH_FORMAT, compare)), true);
        Ok(Some((
            bindings::reuse_attachment(&self.gpu, &mut self.depth, scene.size, DEPTH_FORMAT)?,
            farthest,
        )))
    }

    /// Draws the prepared frame. Before each batch that distorts, the picture so far is copied for it to read.
    fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        (surface, load): (&wgpu::TextureView, wgpu::LoadOp<wgpu::Color>),
        behind: Option<&wgpu::TextureView>,
        copy: Option<&wgpu::TextureView>,
        depth: Option<&(wgpu::TextureView, f32)>,
    ) {
        let cleared = depth.map(|(view, farthest)| (view, wgpu::LoadOp::Clear(*farthest)));
        let mut pass = begin_pass(encoder, surface, load, cleared);
        let Some(copy) = copy else { return self.renderer.paint(&mut pass) };
        drop(pass);
        for run in self.renderer.runs() {
            let distorts = run[0].distorts();
            for view in behind.filter(|_| distorts).into_iter().chain([surface]) {
                if distorts {
                    bindings::copy(encoder, view, copy);
                }
                let kept = cleared.map(|(view, _)| (view, wgpu::LoadOp::Load));
                let mut pass = begin_pass(encoder, view, wgpu::LoadOp::Load, kept);
                for call in run {
                    call.paint(&mut pass);
                }
            }
        }
    }

    /// From blended light, and any backdrop that is in it, to the picture.
    fn finish(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        (light, behind): (&wgpu::TextureView, Option<&wgpu::TextureView>),
        is_flat: bool,
    ) -> Result<(), RenderError> {
        let gpu = &self.gpu;
        let shown_height = match scene.camera {
            Camera::Flat(view) if is_flat => Some(view.size[1]),
            _ => None,
        };
        let glow = scene.shown_glow().map(|glow| {
            let pyramid = GlowPyramid::new(glow.spread, scene.size[1], shown_height);
            self.glow.draw(gpu, encoder, &self.settings, (light, behind), pyramid)
        });
        let glow = glow.transpose()?;
        let finish = Finish {
            space: scene.color_space,
            tone_map: scene.tone_map,
            glows: glow.is_some(),
            is_opaque: scene.base_color().is_some(),
            has_backdrop: behind.is_some(),
        };
        let step = if scene.overdraw { Step::HeatMap } else { Step::Finish(finish) };
        let mut pass =
            begin_pass(encoder, &self.picture, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), None);
        step.draw(
            gpu,
            &mut pass,
            &self.settings,
            &[light, behind.unwrap_or(light), glow.as_ref().unwrap_or(light)],
        );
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
    scene.base_color().filter(|_| scene.output() == Output::Color).map_or(wgpu::Color::TRANSPARENT, |color| {
        let [r, g, b] = blended(color, scene.color_space).map(f64::from);
        wgpu::Color { r, g, b, a: scene.is_plain().into() }
    })
}
