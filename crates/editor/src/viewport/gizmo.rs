//! Outlines and drag handles in a part's own coordinates.

use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};
use glam::{DAffine3, DVec3, Vec3};
use lucide_icons::Icon;
use sparkloom_core::model::{Space, Vector};

use super::Projector;
use super::spacing::HandleSpacing;
use crate::numbers::{snap, to_multiple};
use crate::{theme, widgets};

/// What angles snap to, in degrees.
const ANGLE_STEP: f64 = 15.0;

pub(super) fn point(vector: Vector) -> DVec3 {
    vector.to_array().into()
}

/// A unit vector at an angle from +x.
pub(super) fn heading(degrees: f64) -> DVec3 {
    glam::DVec2::from_angle(degrees.to_radians()).extend(0.0)
}

/// The angle of a vector in degrees, within half a turn of `near`.
pub(super) fn angle_near(vector: DVec3, near: f64) -> f64 {
    near + (vector.y.atan2(vector.x).to_degrees() - near + 180.0).rem_euclid(360.0) - 180.0
}

/// Draws one part's outlines and handles. Of a part that is not selected, only places can be dragged.
#[derive(Clone, Copy)]
pub(super) struct Gizmo<'a> {
    pub(super) ui: &'a Ui,
    pub(super) painter: &'a Painter,
    /// For handles, which are hidden more often than outlines.
    pub(super) handle_painter: &'a Painter,
    pub(super) spacing: &'a HandleSpacing,
    pub(super) snaps: bool,
    /// That of the dot at its place.
    pub(super) tint: Color32,
    pub(super) projector: &'a Projector,
    pub(super) space: Space,
    pub(super) world_from_local: DAffine3,
    /// What the names of its handles begin with.
    pub(super) owner: &'a str,
    pub(super) is_selected: bool,
    /// Whether its handles stay where they are, even on top of others. An arrow's place is what it means.
    pub(super) is_pinned: bool,
    /// Whichever of its handles has just been clicked, or has begun to be dragged.
    pub(super) touched: &'a std::cell::Cell<Option<Response>>,
}

impl Gizmo<'_> {
    /// The same gizmo, in coordinates inside its own.
    pub(super) fn within(self, inner: DAffine3) -> Self {
        Self { world_from_local: self.world_from_local * inner, ..self }
    }

    pub(super) fn at(self, place: Vector) -> Self {
        self.within(DAffine3::from_translation(point(place)))
    }

    /// The length, in its own coordinates, that looks this many points long.
    pub(super) fn points(&self, points: f64) -> f64 {
        points * self.projector.grain(self.world_from_local.translation)
            / self.world_from_local.x_axis.length()
    }

    pub(super) fn project(&self, local: DVec3) -> Option<Pos2> {
        self.projector.project(self.world_from_local.transform_point3(local).as_vec3())
    }

    fn ink(&self) -> Color32 {
        if self.is_selected { theme::ACCENT } else { theme::GRID.gamma_multiply(0.8) }
    }

    pub(super) fn line(&self, points: impl IntoIterator<Item = DVec3>) {
        let points = points.into_iter().filter_map(|point| self.project(point)).collect();
        self.painter.line(points, Stroke::new(1.0, self.ink().gamma_multiply(0.75)));
    }

    pub(super) fn arc(&self, radius: f64, from: f64, to: f64) {
        self.line((0..=48).map(|step| radius * heading(from + (to - from) * f64::from(step) / 48.0)));
    }

    /// A circle, and in 3D the two more that suggest a ball.
    pub(super) fn ball(&self, radius: f64) {
        self.arc(radius, 0.0, 360.0);
        if self.space != Space::Flat {
            for axis in [DVec3::X, DVec3::Y] {
                self.within(DAffine3::from_axis_angle(axis, std::f64::consts::FRAC_PI_2))
                    .arc(radius, 0.0, 360.0);
            }
        }
    }

    /// A box, with a handle at one corner.
    pub(super) fn block(&self, size: &mut Vector) {
        let half = point(*size) / 2.0;
        let corner =
            |index: usize| half * DVec3::from([1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 }));
        let count = if self.space == Space::Flat { 4 } else { 8 };
        for (index, bit) in (0..count).flat_map(|index| [1, 2, 4].map(|bit| (index, bit))) {
            if index & bit == 0 && bit < count {
                self.line([corner(index), corner(index | bit)]);
            }
        }
        if let Some(to) = self.grip("size", half) {
            *size = self.vector(to.abs() * 2.0);
        }
    }

    /// A handle that sets a distance from the origin, shown at an angle.
    pub(super) fn radius(&self, name: &str, degrees: f64, radius: &mut f64) {
        if let Some(to) = self.grip(name, *radius * heading(degrees)) {
            *radius = self.rounded(to.length());
        }
    }

    /// A round handle that moves a place.
    pub(super) fn place(&self, name: &str, place: &mut Vector) {
        let (radius, fill) = if self.is_selected { (5.0, theme::ACCENT) } else { (4.0, self.tint) };
        let moved = self.handle(name, point(*place), |at, is_hot| {
            self.handle_painter.circle(
                at,
                radius + f32::from(is_hot),
                fill,
                (1.5, if self.is_selected || is_hot { theme::BRIGHT } else { theme::CHROME }),
            );
        });
        *place = moved.map_or(*place, |to| self.vector(to));
    }

    /// A crosshair that moves a place, with its owner's name beside it.
    pub(super) fn target(&self, name: &str, place: &mut Vector) {
        let moved = self.handle(name, point(*place), |at, is_hot| {
            let ink = if is_hot { theme::BRIGHT } else { theme::ACCENT };
            for stroke in [Stroke::new(3.5, theme::SHADE), Stroke::new(1.5, ink)] {
                self.handle_painter.circle_stroke(at, 7.0, stroke);
                for way in [Vec2::RIGHT, Vec2::UP, Vec2::LEFT, Vec2::DOWN] {
                    self.handle_painter.line_segment([at + way * 4.0, at + way * 11.0], stroke);
                }
            }
            if !is_hot {
                paint_tag(self.handle_painter, at, self.owner);
            }
        });
        *place = moved.map_or(*place, |to| self.vector(to));
    }

    /// A small square handle. Gives the place that it is dragged to.
    pub(super) fn grip(&self, name: &str, at: DVec3) -> Option<DVec3> {
        self.is_selected.then_some(())?;
        self.handle(name, at, |at, is_hot| {
            let (square, fill) = (
                Rect::from_center_size(at, vec2(7.0, 7.0)),
                if is_hot { theme::BRIGHT } else { theme::CHROME },
            );
            self.handle_painter.rect(square, 2, fill, Stroke::new(1.5, theme::ACCENT), StrokeKind::Middle);
        })
    }

    /// A hollow round handle. Gives it if it is in view, and the place that it is dragged to.
    pub(super) fn node(&self, name: &str, at: DVec3) -> Option<(Response, Option<DVec3>)> {
        let response = self.sense(name, at, |at, is_hot| {
            self.handle_painter.circle(
                at,
                4.5,
                if is_hot { theme::BRIGHT } else { theme::CHROME },
                (1.5, theme::ACCENT),
            );
        })?;
        let moved = self.dragged_to(&response, at);
        Some((response, moved))
    }

    /// A small plus; true if it is clicked.
    pub(super) fn adder(&self, name: &str, at: DVec3) -> bool {
        let response = self.sense(name, at, |at, is_hot| {
            self.handle_painter.circle_filled(at, 5.0, theme::SHADE);
            widgets::paint_icon(
                self.handle_painter,
                at,
                Icon::Plus,
                9.0,
                if is_hot { theme::BRIGHT } else { theme::ACCENT },
            );
        });
        response.is_some_and(|response| response.clicked())
    }

    pub(super) fn dot(&self, at: DVec3, radius: f32, color: Color32) {
        if let Some(at) = self.project(at) {
            self.painter.circle(at, radius, color, (0.7, theme::SHADE));
        }
    }

    /// A place in the coordinates of another gizmo, in its own.
    pub(super) fn seen_from(&self, other: &Self, place: DVec3) -> DVec3 {
        (self.world_from_local.inverse() * other.world_from_local).transform_point3(place)
    }

    fn handle(&self, name: &str, local: DVec3, paint: impl FnOnce(Pos2, bool)) -> Option<DVec3> {
        self.dragged_to(&self.sense(name, local, paint)?, local)
    }

    /// A handle that `paint` draws. One that would lie on another stands aside, on a line to its place.
    pub(super) fn sense(&self, name: &str, local: DVec3, paint: impl FnOnce(Pos2, bool)) -> Option<Response> {
        let name = format!("{} {name}", self.owner);
        let id = self.ui.scope_id().with(format!("{name} handle").as_str());
        let is_dragged = self.ui.is_being_dragged(id);
        let place = self.project(local).filter(|at| is_dragged || self.projector.rect.contains(*at))?;
        let at = if self.is_pinned {
            self.spacing.pin(place)
        } else {
            self.spacing.place(self.ui, id, place, self.is_selected)?
        };
        let rect = Rect::from_center_size(at, vec2(14.0, 14.0));
        let response = widgets::interact(
            self.ui,
            rect,
            &format!("{name} handle"),
            Role::Button,
            Sense::click_and_drag(),
        );
        if at != place {
            self.handle_painter.line_segment(
                [place.lerp(at, 6.0 / place.distance(at)), at],
                (1.0, theme::GRID.gamma_multiply(0.5)),
            );
        }
        let is_hot = response.hovered() || response.dragged() || response.has_focus();
        paint(at, is_hot);
        if is_hot && !is_dragged {
            let layer = egui::LayerId::new(egui::Order::Foreground, id);
            paint_tag(&self.ui.ctx().layer_painter(layer), at, name.trim_end_matches(" position"));
        }
        if response.clicked() || response.drag_started() {
            self.touched.set(Some(response.clone()));
        }
        Some(response.on_hover_and_drag_cursor(CursorIcon::Move))
    }

    fn dragged_to(&self, response: &Response, local: DVec3) -> Option<DVec3> {
        // It moves in whichever of its own planes is seen most squarely, so one coordinate is kept.
        let sight = Vec3::from(self.projector.ray(self.projector.rect.center()).direction).as_dvec3();
        let facing = |axis: &DVec3| {
            self.world_from_local.transform_vector3(*axis).normalize_or_zero().dot(sight).abs()
        };
        self.dragged_in_plane(
            response,
            local,
            DVec3::AXES.into_iter().max_by(|a, b| facing(a).total_cmp(&facing(b)))?,
        )
    }

    /// Where a handle has been dragged to, in the plane through `local` that has this normal.
    pub(super) fn dragged_in_plane(&self, response: &Response, local: DVec3, normal: DVec3) -> Option<DVec3> {
        let pointer =
            response.interact_pointer_pos().filter(|_| response.dragged_by(egui::PointerButton::Primary))?;
        let (through, normal) =
            (self.world_from_local.transform_point3(local), self.world_from_local.transform_vector3(normal));
        let world = self.projector.on_plane(
            pointer - HandleSpacing::offset(self.ui, response.id),
            through,
            normal.normalize_or_zero(),
        )?;
        Some(self.world_from_local.inverse().transform_point3(world)).filter(|to| to.is_finite())
    }

    /// A length on the grid, or without snapping, cut to about what one point of the screen can show.
    pub(super) fn rounded(&self, length: f64) -> f64 {
        if self.snaps {
            to_multiple(length, self.projector.grid_step(self.world_from_local.translation))
        } else {
            snap(length, self.points(1.0))
        }
    }

    /// An angle in whole degrees, or with snapping in larger steps.
    pub(super) fn rounded_angle(&self, degrees: f64) -> f64 {
        to_multiple(degrees, if self.snaps { ANGLE_STEP } else { 1.0 })
    }

    pub(super) fn vector(&self, point: DVec3) -> Vector {
        let z = if self.space == Space::Flat { 0.0 } else { self.rounded(point.z) };
        Vector::new(self.rounded(point.x), self.rounded(point.y), z)
    }
}

/// A name beside a handle, on a plate that makes it legible over any picture.
pub(super) fn paint_tag(painter: &Painter, handle: Pos2, text: &str) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::small(), theme::TEXT);
    let place = Align2::LEFT_BOTTOM.anchor_size(handle + vec2(14.0, -10.0), galley.size());
    painter.rect_filled(place.expand2(vec2(5.0, 2.0)), theme::RADIUS, theme::PANEL);
    painter.galley(place.min, galley, theme::TEXT);
}
