//! What is painted under and over the particles.

use egui::{Align2, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{DVec3, Vec3};
use sparkloom_core::Bounds;

use super::Projector;
use crate::document::Part;
use crate::preview::Preview;
use crate::theme;
use crate::widgets::{self, format_number};

/// The most particles that the debug view outlines.
const MAX_BOXES: usize = 1500;
/// A velocity is drawn as the way covered in this many seconds.
const LOOK_AHEAD: f32 = 0.1;

/// The 2D grid, and a note of its spacing. In 3D the renderer draws the ground, which has depth.
pub(super) fn paint_grid(painter: &Painter, projector: Projector) {
    let (Some(low), Some(high)) = (
        projector.point_under(projector.rect.left_bottom()),
        projector.point_under(projector.rect.right_top()),
    ) else {
        return;
    };
    let step = projector.grid_step(DVec3::ZERO);
    for axis in 0..2 {
        for line in ((low[axis] / step).ceil() as i64..=(high[axis] / step).floor() as i64).take(500) {
            let Some(at) = projector.project(Vec3::AXES[axis] * (line as f64 * step) as f32) else {
                continue;
            };
            let stroke = Stroke::new(1.0, theme::GRID.gamma_multiply(if line == 0 { 0.2 } else { 0.07 }));
            if axis == 0 {
                painter.vline(at.x, projector.rect.y_range(), stroke);
            } else {
                painter.hline(projector.rect.x_range(), at.y, stroke);
            }
        }
    }
    let note = format!("Grid {} px", format_number(step));
    painter.text(
        projector.rect.left_bottom() + vec2(10.0, -8.0),
        Align2::LEFT_BOTTOM,
        note,
        theme::small(),
        theme::FAINT,
    );
}

/// Which way the world's axes point, in a corner.
pub(super) fn paint_compass(painter: &Painter, projector: Projector) {
    let view = glam::Mat4::from_cols_array_2d(&projector.camera.matrices(1.0).view_from_world);
    let center = projector.rect.left_bottom() + vec2(38.0, -38.0);
    for ((axis, color), name) in Vec3::AXES.into_iter().zip(theme::AXES).zip(["x", "y", "z"]) {
        let seen = view.transform_vector3(axis);
        let arm = vec2(seen.x, -seen.y);
        painter.line_segment([center, center + arm * 19.0], (1.5, color.gamma_multiply(0.8)));
        painter.text(center + arm * 27.0, Align2::CENTER_CENTER, name, theme::small(), color);
    }
}

/// Each particle's box and velocity, and the bounds of them all.
pub(super) fn paint_debug(
    painter: &Painter,
    projector: Projector,
    preview: &Preview,
    bounds: Option<Bounds>,
) {
    let particles = preview.particles();
    for particle in particles
        .filter(|particle| preview.mute_solo.is_active(Part::Emitter(particle.emitter)))
        .take(MAX_BOXES)
    {
        let position = Vec3::from(particle.position);
        let Some(at) = projector.project(position) else { continue };
        let size = egui::Vec2::from(particle.size) / projector.grain(position.as_dvec3()) as f32;
        let [x, y] = preview.plan().effect().emitters[particle.emitter].look.pivot.map(|share| share as f32);
        let turn = egui::emath::Rot2::from_angle(-particle.rotation.to_radians());
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[u, v]| at + turn * (vec2(u - x, y - v) * size));
        painter.add(Shape::closed_line(corners.into(), (1.0, theme::GOOD.gamma_multiply(0.45))));
        if let Some(ahead) = projector.project(position + Vec3::from(particle.velocity) * LOOK_AHEAD) {
            painter.line_segment([at, ahead], (1.0, theme::ACCENT));
        }
    }
    let Some(Bounds { min, max }) = bounds else { return };
    let corner = |index: usize| {
        projector.project([0, 1, 2].map(|axis| if index >> axis & 1 == 0 { min[axis] } else { max[axis] }))
    };
    let corners: Vec<_> = (0..8).filter_map(corner).collect();
    painter.rect_stroke(
        Rect::from_points(&corners),
        0,
        Stroke::new(1.0, theme::WARNING),
        StrokeKind::Outside,
    );
}

/// A short note in a pill at the top of the picture.
pub(super) fn note_ui(ui: &egui::Ui, rect: Rect, note: &str) {
    let painter = ui.painter_at(rect);
    let galley = painter.layout(note.to_owned(), theme::small(), theme::MUTED, rect.width() - 60.0);
    let place = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 14.0), galley.size());
    painter.rect_filled(place.expand2(vec2(10.0, 5.0)), 11, theme::PANEL);
    painter.galley(place.min, galley, theme::MUTED);
    widgets::interact(ui, place, note, egui::Role::Status, egui::Sense::hover());
}
