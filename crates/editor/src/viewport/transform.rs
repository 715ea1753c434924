//! The handles that move, turn and scale the selected parts.

use std::f64::consts::FRAC_PI_2;

use egui::{Color32, Pos2, Rect, Response, Shape, Stroke, StrokeKind, vec2};
use glam::{DAffine3, DVec3};
use sparkloom_core::Effect;
use sparkloom_core::model::{Align, ColliderKind, Emitter, Heading, Range, ShapeKind, Space, Vector};
use sparkloom_core::transform::{Scale, round_to_digits};

use super::gizmo::{Gizmo, angle_near, heading, paint_tag, point};
use crate::document::Part;
use crate::numbers::to_multiple;
use crate::theme;

/// How far from a part the handles stand, in points.
const REACH: f64 = 50.0;
const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum HandleMode {
    /// This has the handles of the part's own shape too.
    #[default]
    Move,
    Turn,
    Scale,
}

/// All that a drag has done since it began.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// In the world.
    Move(DVec3),
    /// Round an axis, by degrees.
    Turn(usize, f64),
    Scale(f64),
}

/// Shows the handles round a part's place. Gives what a drag of one has done.
pub(super) fn transform_ui(
    gizmo: Gizmo<'_>,
    mode: HandleMode,
    part: Part,
    position: Vector,
    effect: &Effect,
) -> Option<Change> {
    let (own, axes) = (gizmo.at(position), 0..gizmo.space.axes());
    match mode {
        HandleMode::Move => axes.map(|axis| arrow_ui(gizmo, point(position), axis)).fold(None, Option::or),
        HandleMode::Turn => (0..3)
            .filter(|axis| can_turn(part, effect, *axis))
            .map(|axis| ring_ui(own, axis))
            .fold(None, Option::or),
        HandleMode::Scale => scale_ui(own),
    }
}

/// What a value was when a handle's drag began.
fn at_start<T: Clone + Send + Sync + 'static>(response: &Response, value: T) -> T {
    response.ctx.data_mut(|data| {
        if response.drag_started() {
            data.insert_temp(response.id, value.clone());
        }
        data.get_temp(response.id).unwrap_or(value)
    })
}

fn ink(color: Color32, is_hot: bool) -> Color32 {
    if is_hot { theme::BRIGHT } else { color }
}

fn arrow_ui(gizmo: Gizmo<'_>, position: DVec3, axis: usize) -> Option<Change> {
    let length = gizmo.within(DAffine3::from_translation(position)).points(REACH);
    let tip = position + DVec3::AXES[axis] * length;
    let (from, painter) = (gizmo.project(position)?, gizmo.handle_painter);
    // One that points at the eye could not be dragged along.
    let arm = Some(gizmo.project(tip)? - from).filter(|arm| arm.length() > 10.0)?;
    let response = gizmo.sense(&format!("move {}", AXIS_NAMES[axis]), tip, |at, is_hot| {
        let (way, ink) = (arm.normalized(), ink(theme::AXES[axis], is_hot));
        painter.line_segment([from + way * 7.0, from + arm], (2.0, ink));
        let head =
            vec![at + way * 7.0, at - way * 4.0 + way.rot90() * 5.0, at - way * 4.0 - way.rot90() * 5.0];
        painter.add(Shape::convex_polygon(head, ink, (1.0, theme::SHADE)));
    })?;
    let moved = response.total_drag_delta().filter(|_| response.dragged())?;
    let (start, arm, length) = at_start(&response, (position[axis], arm, length));
    let to = gizmo
        .within(DAffine3::from_translation(position))
        .rounded(start + f64::from(moved.dot(arm) / arm.length_sq()) * length);
    Some(Change::Move(gizmo.world_from_local.transform_vector3(DVec3::AXES[axis] * (to - start))))
}

fn ring_ui(gizmo: Gizmo<'_>, axis: usize) -> Option<Change> {
    // Each puts z along its axis, and the knob where the others' are not.
    let (to_axis, knob) = [
        (DAffine3::from_rotation_y(FRAC_PI_2), 135.0),
        (DAffine3::from_rotation_x(-FRAC_PI_2), -45.0),
        (DAffine3::IDENTITY, 45.0),
    ][axis];
    let (gizmo, name) = (
        gizmo.within(to_axis * DAffine3::from_rotation_z(f64::to_radians(knob))),
        format!("turn {}", AXIS_NAMES[axis]),
    );
    let (radius, painter, id) =
        (gizmo.points(REACH * 1.2), gizmo.handle_painter, gizmo.ui.scope_id().with(("turned", axis)));
    let turned = gizmo.ui.data_mut(|data| data.remove_temp(id)).unwrap_or(0.0);
    let response = gizmo.sense(&name, radius * heading(turned), |at, is_hot| {
        let ring =
            (0..=64).filter_map(|step| gizmo.project(radius * heading(f64::from(step) * 360.0 / 64.0)));
        painter.line(ring.collect(), (1.5, theme::AXES[axis]));
        painter.circle(at, 5.5, ink(theme::AXES[axis], is_hot), (1.0, theme::SHADE));
    })?;
    let turned =
        gizmo.rounded_angle(angle_near(gizmo.dragged_in_plane(&response, DVec3::ZERO, DVec3::Z)?, turned));
    gizmo.ui.data_mut(|data| data.insert_temp(id, turned));
    paint_amount(gizmo, &response, &format!("{turned}°"));
    Some(Change::Turn(axis, turned))
}

/// The model has one scale for all axes, so the handle of any scales them all.
fn scale_ui(gizmo: Gizmo<'_>) -> Option<Change> {
    let (from, painter) = (gizmo.project(DVec3::ZERO)?, gizmo.handle_painter);
    let handle_ui = |axis: usize| {
        let tip = DVec3::AXES[axis] * gizmo.points(REACH);
        let arm = Some(gizmo.project(tip)? - from).filter(|arm| arm.length() > 10.0)?;
        let response = gizmo.sense(&format!("scale {}", AXIS_NAMES[axis]), tip, |at, is_hot| {
            let ink = ink(theme::AXES[axis], is_hot);
            painter.line_segment([from + arm.normalized() * 7.0, from + arm], (2.0, ink));
            painter.rect(
                Rect::from_center_size(at, vec2(9.0, 9.0)),
                1,
                ink,
                Stroke::new(1.0, theme::SHADE),
                StrokeKind::Outside,
            );
        })?;
        let moved = response.total_drag_delta().filter(|_| response.dragged())?;
        let step = if gizmo.snaps { 0.25 } else { 0.01 };
        let factor = to_multiple(1.0 + f64::from(moved.dot(arm) / arm.length_sq()), step).max(step);
        paint_amount(gizmo, &response, &format!("× {factor}"));
        Some(Change::Scale(factor))
    };
    (0..gizmo.space.axes()).map(handle_ui).fold(None, Option::or)
}

fn paint_amount(gizmo: Gizmo<'_>, response: &Response, text: &str) {
    paint_tag(gizmo.handle_painter, response.interact_pointer_pos().unwrap_or(Pos2::ZERO), text);
}

fn can_turn(part: Part, effect: &Effect, axis: usize) -> bool {
    match part {
        Part::Emitter(_) | Part::Group(_) => axis == 2 || effect.space != Space::Flat,
        Part::Collider(index) => axis == 2 && matches!(effect.colliders[index].kind, ColliderKind::Box(_)),
        _ => false,
    }
}

impl Change {
    /// Changes a part about its own place. `world_from_local` is for the coordinates that its position is in.
    pub(super) fn apply(self, effect: &mut Effect, part: Part, world_from_local: DAffine3) {
        let (position, animation) = (part.position_mut(effect).copied(), part.animation(effect).cloned());
        match (self, part) {
            (Self::Move(by), _) => {
                let Some(position) = part.position_mut(effect) else { return };
                let to = point(*position) + world_from_local.inverse().transform_vector3(by);
                let [x, y, z] = to.to_array().map(|axis| (axis * 1e4).round() / 1e4 + 0.0);
                *position = Vector::new(x, y, z);
            }
            (Self::Turn(axis, degrees), Part::Group(index)) => {
                let group = &mut effect.groups[index];
                *[&mut group.tilt, &mut group.yaw, &mut group.rotation][axis] += degrees;
            }
            (Self::Turn(axis, degrees), Part::Emitter(index)) => {
                turn_emitter(&mut effect.emitters[index], effect.space, axis, degrees);
            }
            (Self::Turn(axis, degrees), Part::Collider(index)) => {
                if let (ColliderKind::Box(block), 2) = (&mut effect.colliders[index].kind, axis) {
                    block.rotation += degrees;
                }
            }
            (Self::Scale(factor), Part::Group(index)) => {
                effect.groups[index].scale = round_to_digits(effect.groups[index].scale * factor, 6);
            }
            (Self::Scale(factor), Part::Emitter(_) | Part::Force(_) | Part::Collider(_)) => {
                Scale::size(factor).rounded().apply(part.record_mut(effect));
                part.position_mut(effect).zip(position).into_iter().for_each(|(own, before)| *own = before);
                part.animation_mut(effect).zip(animation).into_iter().for_each(|(own, before)| *own = before);
            }
            _ => {}
        }
    }
}

/// An emitter has no rotation of its own, so its shape, its heading and in 2D its sprite are turned.
fn turn_emitter(emitter: &mut Emitter, space: Space, axis: usize, degrees: f64) {
    let turn = |range: &mut Range| {
        if range.max() - range.min() < 360.0 {
            *range = range.map(|end| end + degrees);
        }
    };
    match axis {
        0 => emitter.shape.tilt += degrees,
        1 => turn(&mut emitter.yaw),
        _ => {
            if emitter.shape.kind != ShapeKind::Point {
                emitter.shape.rotation += degrees;
            }
            if emitter.shape.heading == Heading::Angle {
                turn(&mut emitter.angle);
            }
            if space == Space::Flat && emitter.align == Align::None {
                std::iter::once(&mut emitter.rotation.start).chain(&mut emitter.rotation.end).for_each(turn);
            }
        }
    }
}
