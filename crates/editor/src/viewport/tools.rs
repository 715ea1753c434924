//! What the mouse does to a playing effect, and the paths that move it by themselves.

use std::f64::consts::TAU;

use egui::{Painter, PointerButton, Response, Ui};
use glam::DVec3;
use lucide_icons::Icon;
use sparkloom_core::model::{Attractor, Falloff, Space, Vector};

use super::Projector;
use crate::preview::Preview;
use crate::theme;

/// The brush's radius, in points.
const BRUSH_RADIUS: f32 = 130.0;
/// The brush's pull, in radii a second, a second.
const BRUSH_PULL: f64 = 14.0;
/// The seconds that a path takes to come round.
const LAP: f64 = 3.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Follow,
    Fire,
    Brush,
}

impl Tool {
    /// Each tool with its icon, its name and what it does.
    pub(crate) const ALL: [(Self, Icon, &str, &str); 4] = [
        (Self::Select, Icon::MousePointer2, "Select", "Select: drag handles, or drag the view"),
        (
            Self::Follow,
            Icon::Mouse,
            "Follow the mouse",
            "Follow the mouse: the effect goes where the mouse goes",
        ),
        (Self::Fire, Icon::MousePointerClick, "Fire copies", "Fire: each click starts another copy"),
        (Self::Brush, Icon::Paintbrush, "Brush", "Brush: the left button attracts, the right repels"),
    ];

    pub(super) fn apply(
        self,
        ui: &Ui,
        painter: &Painter,
        response: &Response,
        projector: Projector,
        preview: &mut Preview,
    ) {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let place = pointer.and_then(|at| projector.point_under(at));
        let mut brush = None;
        match (self, pointer.zip(place)) {
            (Self::Follow, Some((_, place))) if preview.playing => preview.move_to(place.into()),
            (Self::Fire, Some((_, place))) if response.clicked() => preview.spawn_copy(place.into()),
            (Self::Brush, Some((at, place))) => {
                let is_down = |button| {
                    response.is_pointer_button_down_on()
                        && ui.input(|input| input.pointer.button_down(button))
                };
                let sign =
                    f64::from(is_down(PointerButton::Primary)) - f64::from(is_down(PointerButton::Secondary));
                painter.circle_stroke(
                    at,
                    BRUSH_RADIUS,
                    (1.0, theme::ACCENT.gamma_multiply(if sign == 0.0 { 0.3 } else { 0.8 })),
                );
                let radius = projector.grain(place) * f64::from(BRUSH_RADIUS);
                brush = (sign != 0.0).then(|| Attractor {
                    position: Vector::new(place.x, place.y, place.z),
                    strength: sign * radius * BRUSH_PULL,
                    radius: Some(radius),
                    falloff: Falloff::Linear,
                    ..Attractor::default()
                });
            }
            _ => {}
        }
        preview.set_brush(brush);
    }
}

/// A way for the effect to move by itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Route {
    #[default]
    Still,
    Line,
    Circle,
    Eight,
}

impl Route {
    pub(super) const ALL: [(Self, &str); 4] = [
        (Self::Still, "Stand still"),
        (Self::Line, "Side to side"),
        (Self::Circle, "Circle"),
        (Self::Eight, "Figure of eight"),
    ];

    /// Where the effect is after `seconds`. In 3D the figure lies on the ground.
    pub(super) fn place(self, seconds: f64, projector: Projector, space: Space) -> Option<DVec3> {
        let (sin, cos) = (seconds / LAP * TAU).sin_cos();
        let [x, y] = match self {
            Self::Still => return None,
            Self::Line => [1.4 * sin, 0.0],
            Self::Circle => [sin, 1.0 - cos].map(|axis| axis * 0.7),
            Self::Eight => [1.4 * sin, sin * cos],
        };
        let reach = projector.grain(DVec3::ZERO) * f64::from(projector.rect.size().min_elem()) * 0.3;
        Some(reach * if space == Space::Flat { DVec3::new(x, y, 0.0) } else { DVec3::new(x, 0.0, -y) })
    }
}
