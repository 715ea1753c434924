//! Where the viewport looks from, and how the mouse moves that.

use egui::{PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};
use glam::{DVec3, Vec3};
use sparkloom_core::model::Space;
use sparkloom_core::{Bounds, Camera, FlatView, OrbitView, Ray};

use crate::widgets::round_step;

/// The least and most screen pixels for a pixel of a 2D effect.
const ZOOM: [f32; 2] = [0.01, 64.0];
/// Fitting stops here, so that a small effect is not blown up to a blur.
const MAX_FITTED_ZOOM: f32 = 3.0;
/// The share of the viewport that a fitted effect fills.
const FILL: f32 = 0.88;
/// The least distance between grid lines, in points.
const GRID_GAP: f64 = 40.0;
const DEGREES_PER_POINT: f32 = 0.4;

/// A tab's camera.
pub(crate) struct View {
    center: [f32; 2],
    /// Screen pixels for a pixel of a 2D effect.
    pub(crate) zoom: f32,
    orbit: OrbitView,
    /// The space that it was last fitted for; none to have it fitted.
    pub(crate) fitted: Option<Space>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            center: [0.0; 2],
            zoom: 1.0,
            orbit: OrbitView { yaw: 25.0, ..OrbitView::default() },
            fitted: None,
        }
    }
}

impl View {
    pub(super) fn projector(&self, space: Space, rect: Rect, pixels: [u32; 2]) -> Projector {
        let flat = FlatView { center: self.center, size: pixels.map(|side| side as f32 / self.zoom) };
        Projector {
            camera: if space == Space::Flat { Camera::Flat(flat) } else { Camera::Orbit(self.orbit) },
            rect,
        }
    }

    pub(super) fn fit(&mut self, space: Space, bounds: Bounds, [width, height]: [u32; 2]) {
        let aspect = width as f32 / height as f32;
        let flat = FlatView::fit(bounds, aspect);
        self.center = flat.center;
        self.zoom = (FILL * height as f32 / flat.size[1]).clamp(ZOOM[0], MAX_FITTED_ZOOM);
        self.orbit = self.orbit.fit(bounds, aspect);
        self.fitted = Some(space);
    }

    /// The wheel zooms and the middle button pans. A free left button pans in 2D, and in 3D orbits.
    pub(super) fn steer(&mut self, ui: &Ui, response: &Response, projector: Projector, is_left_free: bool) {
        let is_flat = matches!(projector.camera, Camera::Flat(_));
        let is_left = is_left_free && response.dragged_by(PointerButton::Primary);
        let is_shifted = ui.input(|input| input.modifiers.shift);
        let (delta, middle) = (response.drag_delta(), projector.rect.center());
        if response.dragged_by(PointerButton::Middle) || (is_left && (is_flat || is_shifted)) {
            let target = Vec3::from(self.orbit.target).as_dvec3();
            let facing = Vec3::from(projector.ray(middle).direction).as_dvec3();
            if let (Some(from), Some(to)) = (
                projector.on_plane(middle, target, facing),
                projector.on_plane(middle - delta, target, facing),
            ) {
                self.shift(is_flat, to - from);
            }
        } else if is_left {
            self.orbit.yaw = (self.orbit.yaw - delta.x * DEGREES_PER_POINT) % 360.0;
            self.orbit.pitch = (self.orbit.pitch + delta.y * DEGREES_PER_POINT).clamp(-89.0, 89.0);
        }
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) else { return };
        if is_flat {
            // The point under the pointer stays under it.
            let zoom = (self.zoom * factor).clamp(ZOOM[0], ZOOM[1]);
            let arm = (pointer - middle) * ui.pixels_per_point() * (1.0 / self.zoom - 1.0 / zoom);
            self.shift(true, DVec3::new(arm.x.into(), (-arm.y).into(), 0.0));
            self.zoom = zoom;
        } else {
            self.orbit.distance = (self.orbit.distance / factor).clamp(0.01, 1e5);
        }
    }

    fn shift(&mut self, is_flat: bool, by: DVec3) {
        if is_flat {
            self.center = (glam::Vec2::from(self.center) + by.as_vec3().truncate()).into();
        } else {
            self.orbit.target = (Vec3::from(self.orbit.target) + by.as_vec3()).into();
        }
    }
}

/// A camera and the rectangle that it fills: the way between the world and the screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Projector {
    pub(crate) camera: Camera,
    pub(crate) rect: Rect,
}

impl Projector {
    /// Where a point of the world is on the screen, unless it is behind the eye.
    pub(crate) fn project(&self, point: impl Into<Vec3>) -> Option<Pos2> {
        let [x, y] = self.camera.project(point.into().into(), self.rect.aspect_ratio())?;
        Some(self.rect.center() + vec2(x, -y) * self.rect.size() / 2.0).filter(|at| at.is_finite())
    }

    pub(super) fn ray(&self, at: Pos2) -> Ray {
        let Vec2 { x, y } = (at - self.rect.center()) / self.rect.size() * 2.0;
        self.camera.ray([x, -y], self.rect.aspect_ratio())
    }

    /// The point of a plane that is seen at a place on the screen.
    pub(crate) fn on_plane(&self, at: Pos2, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let met = self.ray(at).meets_plane(point.as_vec3().into(), normal.as_vec3().into())?;
        Some(Vec3::from(met).as_dvec3())
    }

    /// The point under the pointer: in 3D on the ground, or above the horizon on an upright plane.
    pub(super) fn point_under(&self, at: Pos2) -> Option<DVec3> {
        let direction = Vec3::from(self.ray(at).direction).as_dvec3();
        let normal = match self.camera {
            Camera::Flat(_) => DVec3::Z,
            _ if direction.y < -0.1 => DVec3::Y,
            _ => direction.with_y(0.0),
        };
        self.on_plane(at, DVec3::ZERO, normal)
            .map(|point| if normal == DVec3::Z { point.with_z(0.0) } else { point })
    }

    /// The distance between the lines of the grid that lengths snap to, at a place.
    pub(super) fn grid_step(&self, at: DVec3) -> f64 {
        round_step(self.grain(at) * GRID_GAP)
    }

    /// The length in the world that one point of the screen stands for, at a place.
    pub(super) fn grain(&self, at: DVec3) -> f64 {
        let facing = Vec3::from(self.ray(self.rect.center()).direction).as_dvec3();
        let [from, to] = [0.0, 100.0].map(|x| self.on_plane(self.rect.center() + vec2(x, 0.0), at, facing));
        from.zip(to).map_or(1.0, |(from, to)| from.distance(to) / 100.0).max(1e-9)
    }
}
