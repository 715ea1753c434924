//! The bake's frame in the viewport, which is dragged by its sides and corners.

use egui::{Align2, CursorIcon, Pos2, Rect, Response, Role, Sense, Shape, Ui, vec2};
use glam::{DVec2, DVec3, Vec3};
use sparkloom_core::Camera;
use sparkloom_core::model::{ExportSettings, ExportView, Vector};
use sparkloom_export::Framing;

use crate::numbers::snap;
use crate::viewport::Projector;
use crate::{theme, widgets};

/// Each handle's name, and where on the frame it is, whose edges are at ±1.
const HANDLES: [(&str, [f64; 2], CursorIcon); 8] = [
    ("left", [-1.0, 0.0], CursorIcon::ResizeHorizontal),
    ("right", [1.0, 0.0], CursorIcon::ResizeHorizontal),
    ("top", [0.0, 1.0], CursorIcon::ResizeVertical),
    ("bottom", [0.0, -1.0], CursorIcon::ResizeVertical),
    ("top left", [-1.0, 1.0], CursorIcon::ResizeNwSe),
    ("top right", [1.0, 1.0], CursorIcon::ResizeNeSw),
    ("bottom left", [-1.0, -1.0], CursorIcon::ResizeNeSw),
    ("bottom right", [1.0, -1.0], CursorIcon::ResizeNwSe),
];
/// The least that a drag leaves of a side, as a share of what it was.
const LEAST: f64 = 0.05;

/// A rectangle of the world that faces the bake's camera.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct BakeFrame {
    center: DVec3,
    /// Unit vectors to the right and up.
    axes: [DVec3; 2],
    size: DVec2,
}

impl BakeFrame {
    pub(super) fn of(framing: &Framing) -> Self {
        let [low, right, high, up] = framing.corners().map(|corner| Vec3::from(corner).as_dvec3());
        let sides = [right - low, up - low];
        Self {
            center: low.midpoint(high),
            axes: sides.map(DVec3::normalize_or_zero),
            size: sides.map(DVec3::length).into(),
        }
    }

    fn place(&self, on_frame: DVec2) -> DVec3 {
        let offset = on_frame * self.size / 2.0;
        self.center + self.axes[0] * offset.x + self.axes[1] * offset.y
    }

    /// On the screen, anticlockwise from the bottom left.
    pub(super) fn corners(&self, projector: Projector) -> Option<Vec<Pos2>> {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .into_iter()
            .map(|corner| projector.project(self.place(corner.into()).as_vec3()))
            .collect()
    }

    /// Shows it under a label, by which it is moved. Gives what a drag has made of it.
    pub(super) fn ui(&self, ui: &Ui, projector: Projector, label: &str, keeps_shape: bool) -> Option<Self> {
        let (painter, corners) = (ui.painter_at(projector.rect), self.corners(projector)?);
        widgets::interact(ui, Rect::from_points(&corners), "Bake frame", Role::Image, Sense::hover());
        let galley = painter.layout_no_wrap(label.to_owned(), theme::small(), theme::CHROME);
        let tab =
            Align2::LEFT_BOTTOM.anchor_size(corners[3] + vec2(8.0, 0.0), galley.size() + vec2(12.0, 4.0));
        // It must stay within reach when the frame's corner is out of view.
        let tab = tab.translate(projector.rect.shrink2(tab.size() / 2.0).clamp(tab.center()) - tab.center());
        painter.add(Shape::closed_line(corners, (1.0, theme::ACCENT)));
        painter.rect_filled(tab, 3, theme::ACCENT);
        painter.galley(tab.min + vec2(6.0, 2.0), galley, theme::CHROME);
        let mover = widgets::interact(ui, tab, "Move the bake frame", Role::Button, Sense::drag());
        let mover = mover.on_hover_text("Drag to move the frame").on_hover_and_drag_cursor(CursorIcon::Move);
        let mut dragged = self
            .dragged(&mover, projector)
            .map(|(start, by)| Self { center: start.place(2.0 * by / start.size), ..start });
        for (name, side, cursor) in HANDLES {
            let Some(at) = projector.project(self.place(side.into()).as_vec3()) else { continue };
            let grip = Rect::from_center_size(at, vec2(7.0, 7.0));
            let handle = widgets::interact(
                ui,
                grip.expand(4.0).intersect(projector.rect),
                &format!("Bake frame {name}"),
                Role::Button,
                Sense::drag(),
            );
            painter.rect_filled(
                grip,
                1,
                if handle.hovered() || handle.dragged() { theme::BRIGHT } else { theme::ACCENT },
            );
            let resized = self.dragged(&handle.on_hover_and_drag_cursor(cursor), projector);
            dragged = resized.map(|(start, by)| start.resized(side.into(), by, keeps_shape)).or(dragged);
        }
        dragged
    }

    /// The frame when a handle's drag began, and how far along its axes that has gone.
    fn dragged(&self, handle: &Response, projector: Projector) -> Option<(Self, DVec2)> {
        let to = handle.interact_pointer_pos().filter(|_| handle.dragged())?;
        let start = handle.ctx.data_mut(|data| {
            if handle.drag_started() {
                data.insert_temp(handle.id, *self);
            }
            data.get_temp::<Self>(handle.id)
        })?;
        let [from, to] = [to - handle.total_drag_delta()?, to]
            .map(|at| projector.on_plane(at, start.center, start.axes[0].cross(start.axes[1])));
        let by = to? - from?;
        (by != DVec3::ZERO).then(|| (start, start.axes.map(|axis| axis.dot(by)).into()))
    }

    /// With one side or corner moved, and the opposite one held.
    fn resized(self, side: DVec2, by: DVec2, keeps_shape: bool) -> Self {
        let factor = (DVec2::ONE + side * by / self.size).max(DVec2::splat(LEAST));
        let factor = if keeps_shape {
            DVec2::splat(factor.dot(side.abs()) / side.abs().element_sum())
        } else {
            factor
        };
        Self { center: self.place(side * (factor - 1.0)), size: self.size * factor, ..self }
    }

    /// Fixes the settings' view at this frame. `camera` is the one that the bake has had so far.
    pub(super) fn write(&self, settings: &mut ExportSettings, camera: Camera) {
        let tidy = |length: f64| snap(length, self.size.max_element() / 400.0);
        let ([x, y, z], [width, height]) = (self.center.to_array().map(tidy), self.size.to_array().map(tidy));
        settings.view = Some(ExportView { x, y, width, height, ..ExportView::default() });
        if let Camera::Orbit(orbit) = camera {
            // A view alone would bring the camera level, and to z = 0.
            settings.camera.pitch.get_or_insert(orbit.pitch.round().into());
            settings.camera.target = Some(Vector::new(x, y, z));
        }
    }
}
