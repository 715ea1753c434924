//! The bridge from the renderer's pictures to egui's textures.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;
use egui::{Rect, TextureId, Ui, Vec2};
use sparkloom_core::DrawList;
use sparkloom_core::model::Rgb;
use sparkloom_render::{Canvas, Gpu, RenderError, Scene};

use crate::preview::Limit;
use crate::{theme, widgets};

/// The GPU that the window is drawn with.
#[derive(Clone)]
pub(crate) struct Screen {
    pub(crate) gpu: Gpu,
    pub(crate) limit: Limit,
    window: RenderState,
}

impl Screen {
    pub(crate) fn new(window: &RenderState) -> Self {
        let is_software = window.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            gpu: Gpu::from_device(window.device.clone(), window.queue.clone()).guarded(),
            limit: if is_software { Limit::SOFTWARE } else { Limit::HARDWARE },
            window: window.clone(),
        }
    }
}

/// A picture that the renderer draws and egui shows.
pub(crate) struct Surface {
    screen: Screen,
    canvas: Canvas,
    texture: TextureId,
}

impl Surface {
    pub(crate) fn new(screen: &Screen) -> Self {
        let (canvas, window) = (Canvas::new(&screen.gpu), &screen.window);
        let texture = window.renderer.write().register_native_texture(
            &window.device,
            canvas.view(),
            wgpu::FilterMode::Linear,
        );
        Self { screen: screen.clone(), canvas, texture }
    }

    /// Draws a new picture.
    pub(crate) fn draw(&mut self, list: &mut DrawList, scene: &Scene) -> Result<(), RenderError> {
        let before = self.canvas.view().clone();
        let stats = self.canvas.draw(list, scene);
        if *self.canvas.view() != before {
            let RenderState { renderer, device, .. } = &self.screen.window;
            renderer.write().update_egui_texture_from_wgpu_texture(
                device,
                self.canvas.view(),
                wgpu::FilterMode::Linear,
                self.texture,
            );
        }
        stats.map(drop)
    }

    /// The colour of the last picture at a share of its width and height, as it is over black. It waits for the GPU.
    pub(crate) fn color_at(&self, share: Vec2) -> Option<Rgb> {
        let picture = self.canvas.read().ok()?;
        let [x, y] = [(share.x, picture.width), (share.y, picture.height)]
            .map(|(share, side)| ((share * side as f32) as u32).min(side - 1));
        let [r, g, b, _] = picture.pixel(x, y);
        Some(Rgb([r, g, b]))
    }

    /// Shows the last picture.
    pub(crate) fn paint(&self, ui: &Ui, rect: Rect, corner_radius: u8) {
        let shape = egui::epaint::RectShape::filled(rect, corner_radius, theme::BRIGHT);
        ui.painter().add(shape.with_texture(self.texture, widgets::FULL_UV));
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.screen.window.renderer.write().free_texture(&self.texture);
    }
}

/// How many pixels of the screen a rectangle covers.
pub(crate) fn pixels(ui: &Ui, rect: Rect) -> [u32; 2] {
    [rect.width(), rect.height()].map(|points| (points * ui.pixels_per_point()).round().max(1.0) as u32)
}
