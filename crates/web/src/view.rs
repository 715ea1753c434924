//! What is to be drawn, and into what.

use glam::{Mat4, Vec3};
use sparkloom_core::frame::{FogFalloff, Host, HostFog};
use sparkloom_core::model::ColorSpace;
use sparkloom_core::{InstanceId, ViewMatrices};
use wasm_bindgen::prelude::*;

use crate::instance::instance;

/// It is set afresh for each draw, beginning with [`Self::begin`].
#[wasm_bindgen]
pub struct View {
    pub(crate) host: Host,
    chosen: Vec<InstanceId>,
    is_whole_world: bool,
    /// What the game's view matrix multiplies lengths by.
    scale: f32,
}

impl View {
    pub(crate) fn chosen(&self) -> Option<&[InstanceId]> {
        (!self.is_whole_world).then_some(&self.chosen)
    }
}

impl Default for View {
    fn default() -> Self {
        let host = Host {
            camera: ViewMatrices::from_transform([1.0, 0.0, 0.0, -1.0, 0.0, 0.0], [1.0; 2]),
            size: [1; 2],
            is_bottom_up: false,
            color_space: ColorSpace::Srgb,
            has_depth_buffer: false,
            depth_tests_2d: false,
            has_scene_color: false,
            has_scene_depth: false,
            tint: [1.0; 4],
            fog: None,
        };
        Self { host, chosen: Vec::new(), is_whole_world: true, scale: 1.0 }
    }
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn begin(&mut self, width: u32, height: u32, is_whole_world: bool) {
        self.chosen.clear();
        (self.host.size, self.host.fog) = ([width, height], None);
        (self.is_whole_world, self.scale) = (is_whole_world, 1.0);
    }

    pub fn choose(&mut self, id: f64) {
        self.chosen.push(instance(id));
    }

    #[expect(clippy::fn_params_excessive_bools, reason = "an object would be garbage")]
    pub fn set_target(
        &mut self,
        is_bottom_up: bool,
        is_linear: bool,
        has_depth_buffer: bool,
        has_scene_color: bool,
        has_scene_depth: bool,
    ) {
        let color_space = if is_linear { ColorSpace::Linear } else { ColorSpace::Srgb };
        let depth_tests_2d = has_depth_buffer;
        self.host = Host {
            is_bottom_up,
            depth_tests_2d,
            color_space,
            has_depth_buffer,
            has_scene_color,
            has_scene_depth,
            ..self.host
        };
    }

    pub fn set_tint(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        self.host.tint = [red, green, blue, alpha].map(|part| part.max(0.0));
    }

    /// As [`ViewMatrices::from_transform`].
    pub fn set_transform(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.host.camera =
            ViewMatrices::from_transform([a, b, c, d, x, y], self.host.size.map(|side| side as f32));
    }

    /// `matrices` is the view and then the projection. The view may scale evenly.
    pub fn set_camera(&mut self, matrices: &[f32], has_signed_depth: bool) {
        let (view, clip) = (Mat4::from_cols_slice(matrices), Mat4::from_cols_slice(&matrices[16..]));
        // Billboards are sized in view space, so the scale must move to the projection.
        self.scale = view.x_axis.length();
        let scaling = |scale| Mat4::from_scale(Vec3::splat(scale));
        let camera = ViewMatrices {
            view_from_world: (scaling(self.scale.recip()) * view).to_cols_array_2d(),
            clip_from_view: (clip * scaling(self.scale)).to_cols_array_2d(),
        };
        self.host.camera = if has_signed_depth { camera.with_unsigned_depth() } else { camera };
    }

    /// With a density, `near` and `far` do not count.
    pub fn set_fog(&mut self, red: f32, green: f32, blue: f32, near: f32, far: f32, density: Option<f32>) {
        let falloff = match density {
            Some(density) => FogFalloff::ExponentialSquared { density: density * self.scale },
            None => FogFalloff::Smooth { near: near / self.scale, far: far / self.scale },
        };
        self.host.fog = Some(HostFog { color: [red, green, blue], falloff });
    }
}
