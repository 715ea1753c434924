//! A winit window with a wgpu surface, and Sparkloom's renderer in its pass.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use glam::Vec2;
use sparkloom_core::{Camera, DrawList, Effect, FlatView};
use sparkloom_render::{Gpu, Renderer, Scene, Target};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use crate::Game;

const NIGHT: wgpu::Color = wgpu::Color { r: 0.063, g: 0.07, b: 0.11, a: 1.0 };

struct App {
    game: Game,
    /// In the world, whose origin is at the window's centre.
    mouse: Vec2,
    last_frame: Instant,
    list: DrawList,
    screen: Option<Screen>,
    outcome: Result<()>,
}

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
}

pub(crate) fn run(game: Game) -> Result<()> {
    let (mouse, list) = (Vec2::new(200.0, 120.0), DrawList::default());
    let mut app = App { game, mouse, last_frame: Instant::now(), list, screen: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

impl Screen {
    async fn open(events: &ActiveEventLoop) -> Result<Self> {
        let window =
            Arc::new(events.create_window(Window::default_attributes().with_title("Homing rocket"))?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(events.owned_display_handle()),
        ));
        let surface = instance.create_surface(Arc::clone(&window))?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&wgpu::DeviceDescriptor::default()).await?;

        let (width, height) = window.inner_size().into();
        let mut config =
            surface.get_default_config(&adapter, width, height).context("the GPU cannot draw here")?;
        // 2D effects are blended in sRGB numbers, as the editor shows them.
        config.format = config.format.remove_srgb_suffix();
        surface.configure(&device, &config);
        let gpu = Gpu::from_device(device, queue);
        Ok(Self { window, surface, config, renderer: Renderer::new(&gpu), gpu })
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.config.width as f32, self.config.height as f32)
    }

    fn show(&mut self, list: &mut DrawList) -> Result<()> {
        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            self.surface.configure(self.gpu.device(), &self.config);
            return Ok(());
        };
        let camera = Camera::Flat(FlatView { center: [0.0; 2], size: self.size().into() });
        let scene = Scene::new(&Effect::default(), [self.config.width, self.config.height], camera);
        list.cull(&camera, scene.aspect());
        self.renderer.prepare(list, &scene, &Target::new(self.config.format))?;

        let mut encoder =
            self.gpu.device().create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        self.renderer.paint(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&wgpu::TextureViewDescriptor::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(NIGHT), store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        }));
        self.gpu.queue().submit([encoder.finish()]);
        self.gpu.queue().present(frame);
        Ok(())
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.outcome = pollster::block_on(Screen::open(events)).map(|screen| self.screen = Some(screen));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(size) => {
                (screen.config.width, screen.config.height) = (size.width.max(1), size.height.max(1));
                screen.surface.configure(screen.gpu.device(), &screen.config);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pixel = Vec2::new(position.x as f32, position.y as f32);
                self.mouse = (pixel - screen.size() / 2.0) * Vec2::new(1.0, -1.0);
            }
            WindowEvent::RedrawRequested => {
                let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
                self.game.update(self.mouse, elapsed.as_secs_f32().min(0.1));
                self.game.draw(self.mouse, &mut self.list);
                self.outcome = screen.show(&mut self.list);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match (&self.outcome, &self.screen) {
            (Ok(()), Some(screen)) => screen.window.request_redraw(),
            _ => events.exit(),
        }
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
