//! The handles of each kind of part.

use std::cell::Cell;

use egui::{Painter, Ui};
use glam::{DAffine3, DQuat, DVec3};
use sparkloom_core::Effect;
use sparkloom_core::model::{
    Collider, ColliderKind, Emitter, Force, ForceKind, Group, Heading, Input, InputKind, Point, Range, Shape,
    ShapeKind, Space, Vector,
};

use super::Projector;
use super::gizmo::{Gizmo, angle_near, heading, point};
use crate::document::Part;
use crate::numbers::round_to_digits;
use crate::session::Session;

/// How far from a part its direction handles stand, in points.
const ARM: f64 = 76.0;

/// Shows every part's handles, with the selected part's on top. Touching one selects its part.
pub(super) fn handles_ui(ui: &mut Ui, painter: &Painter, projector: Projector, session: &mut Session) {
    let (effect, selection) = (session.document.shared_effect(), session.document.selection());
    let lists = [Part::Emitter(0), Part::Collider(0), Part::Force(0)];
    let all =
        lists.into_iter().flat_map(|list| (0..list.siblings(&effect)).map(move |index| list.sibling(index)));
    // Handles would spoil the picture, so until the pointer comes they are faint, and most are hidden.
    let is_near = ui.rect_contains_pointer(projector.rect);
    let mut painter = painter.clone();
    painter.set_opacity(if is_near { 1.0 } else { 0.45 });
    let painter = &painter;
    let is_shown = |part: &Part| {
        *part != selection
            && session.preview.mute_solo.is_active(*part)
            && (is_near || matches!(part, Part::Collider(_)))
    };
    let parts: Vec<_> = all.filter(is_shown).chain([selection]).collect();
    let world_from_local = DAffine3::from_translation(session.preview.position().into());
    let touched = session.document.edit("drag handle", |draft| {
        let is_touched = &Cell::new(false);
        let (space, projector) = (effect.space, &projector);
        let inputs_ui = &ui.new_child(egui::UiBuilder::new().scope_id(ui.scope_id().with("inputs")));
        let gizmo = Gizmo {
            ui: inputs_ui,
            painter,
            projector,
            space,
            world_from_local,
            owner: "",
            is_selected: true,
            is_touched,
        };
        let show = |part: &Part| {
            let ui = &ui.new_child(egui::UiBuilder::new().scope_id(ui.scope_id().with(part)));
            let (owner, is_selected) = (part.name(&effect), *part == selection);
            part_ui(Gizmo { ui, owner, is_selected, ..gizmo }, *part, &effect, draft);
            is_touched.take()
        };
        let touched = parts.into_iter().filter(show).last();
        for Input { name, kind, .. } in &mut draft.inputs {
            if let InputKind::Point(input) = kind {
                Gizmo { owner: name, ..gizmo }.target("point", &mut input.value);
            }
        }
        touched
    });
    if let Some(part) = touched {
        session.document.select(part);
    }
}

fn part_ui(gizmo: Gizmo<'_>, part: Part, effect: &Effect, draft: &mut Effect) {
    let inside = |group: &Option<String>| {
        let member = Emitter { group: group.clone(), ..Emitter::default() };
        let groups = effect.groups_of(&member).map(|group| group_transform(group, effect.space));
        gizmo.within(groups.fold(DAffine3::IDENTITY, |inner, outer| outer * inner))
    };
    match part {
        Part::Effect => {
            if let Some(bounds) = &mut draft.kill_bounds {
                gizmo.at(bounds.position).block(&mut bounds.size);
                gizmo.place("position", &mut bounds.position);
            }
        }
        Part::Emitter(index) => emitter_ui(inside(&effect.emitters[index].group), &mut draft.emitters[index]),
        Part::Force(index) => force_ui(gizmo, &mut draft.forces[index]),
        Part::Collider(index) => collider_ui(gizmo, &mut draft.colliders[index]),
        Part::Group(index) => {
            let (gizmo, group) = (inside(&effect.groups[index].parent), &mut draft.groups[index]);
            turn_ui(gizmo.at(group.position), "rotation", ARM, &mut group.rotation);
            gizmo.place("position", &mut group.position);
        }
        Part::Texture(_) => {}
    }
}

fn turn(space: Space, [rotation, tilt, yaw]: [f64; 3]) -> DQuat {
    let flat = DQuat::from_rotation_z(rotation.to_radians());
    let deep = DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(tilt.to_radians());
    if space == Space::Flat { flat } else { deep * flat }
}

fn group_transform(group: &Group, space: Space) -> DAffine3 {
    let turn = turn(space, [group.rotation, group.tilt, group.yaw]);
    DAffine3::from_scale_rotation_translation(DVec3::splat(group.scale), turn, point(group.position))
}

/// A spoke, this many points long, whose end sets an angle.
fn turn_ui(gizmo: Gizmo<'_>, name: &str, length: f64, degrees: &mut f64) {
    let end = gizmo.points(length) * heading(*degrees);
    gizmo.line([DVec3::ZERO, end]);
    *degrees = gizmo.grip(name, end).map_or(*degrees, |to| angle_near(to, *degrees));
}

fn emitter_ui(gizmo: Gizmo<'_>, emitter: &mut Emitter) {
    if gizmo.is_selected {
        let own = gizmo.at(emitter.position);
        if let Some(pattern) = &mut emitter.pattern {
            own.radius("radius", 0.0, &mut pattern.radius);
        } else {
            shape_ui(own, &mut emitter.shape);
            if let Some(beam) = &mut emitter.beam {
                let turned =
                    own.within(DAffine3::from_rotation_z(emitter.rotation.mean_at(0.0).to_radians()));
                for (name, end) in [("beam start", &mut beam.from), ("beam end", &mut beam.to)] {
                    // At the origin it would lie under the emitter's own handle.
                    if let Point::At(offset) = end
                        && *offset != Vector::ZERO
                    {
                        *offset = turned.grip(name, point(*offset)).map_or(*offset, |to| turned.vector(to));
                    }
                }
            }
            if emitter.shape.heading == Heading::Angle && !emitter.speed.is_zero() {
                angles_ui(own, &mut emitter.angle);
            }
        }
    }
    gizmo.place("position", &mut emitter.position);
}

/// A fan with a handle at each edge, and one in the middle that aims it.
fn angles_ui(gizmo: Gizmo<'_>, range: &mut Range) {
    let Range { mut from, mut to } = *range;
    gizmo.arc(gizmo.points(ARM), from, to);
    // The edges stand at different distances, so that both can be caught when they coincide.
    turn_ui(gizmo, "angle min", ARM, &mut from);
    turn_ui(gizmo, "angle max", if (to - from) % 360.0 == 0.0 { ARM + 16.0 } else { ARM }, &mut to);
    let aimed = ((to - from).abs() < 360.0)
        .then(|| gizmo.grip("aim", gizmo.points(ARM + 32.0) * heading(range.mean())));
    let swing = aimed.flatten().map_or(0.0, |at| (angle_near(at, range.mean()) - range.mean()).round());
    *range = Range::new(from + swing, to + swing);
}

fn shape_ui(gizmo: Gizmo<'_>, shape: &mut Shape) {
    let turn = turn(gizmo.space, [shape.rotation, shape.tilt, 0.0]);
    let gizmo = gizmo.within(DAffine3::from_scale_rotation_translation(
        DVec3::new(1.0, shape.squash.max(1e-3), 1.0),
        turn,
        DVec3::ZERO,
    ));
    let span = |name: &str, length: &mut f64| {
        let end = DVec3::X * *length / 2.0;
        gizmo.line([-end, end]);
        *length = gizmo.grip(name, end).map_or(*length, |to| gizmo.rounded(to.x.abs() * 2.0));
    };
    let is_closed = matches!(shape.kind, ShapeKind::Polygon(_));
    match &mut shape.kind {
        ShapeKind::Line(line) => span("length", &mut line.length),
        ShapeKind::Mask(mask) => span("width", &mut mask.width),
        ShapeKind::Box(block) => gizmo.block(&mut block.size),
        ShapeKind::Circle(circle) => {
            gizmo.arc(circle.radius, 0.0, 360.0);
            gizmo.radius("radius", 0.0, &mut circle.radius);
        }
        ShapeKind::Sphere(sphere) => {
            gizmo.ball(sphere.radius);
            gizmo.radius("radius", 0.0, &mut sphere.radius);
        }
        ShapeKind::Ring(ring) => {
            for (name, radius, share) in
                [("inner radius", &mut ring.inner_radius, 0.6), ("radius", &mut ring.radius, 0.4)]
            {
                gizmo.arc(*radius, ring.arc.from, ring.arc.to);
                gizmo.radius(name, ring.arc.from + (ring.arc.to - ring.arc.from) * share, radius);
            }
        }
        ShapeKind::Polygon(outline) | ShapeKind::Path(outline) => {
            let closing = outline.points.first().filter(|_| is_closed);
            gizmo.line(outline.points.iter().chain(closing).copied().map(point));
            for (index, corner) in outline.points.iter_mut().enumerate() {
                *corner = gizmo
                    .grip(&format!("point {}", index + 1), point(*corner))
                    .map_or(*corner, |to| gizmo.vector(to));
            }
        }
        ShapeKind::Cone(cone) => {
            let height = if cone.length > 0.0 { cone.length } else { gizmo.points(ARM) };
            let rim = DVec3::new(cone.radius + height * cone.angle.to_radians().tan(), height, 0.0);
            gizmo.line([rim.with_x(-rim.x), DVec3::NEG_X * cone.radius, DVec3::X * cone.radius, rim]);
            if let Some(to) = gizmo.grip("cone angle", rim) {
                cone.angle = (90.0 - angle_near(to - DVec3::X * cone.radius, 45.0)).clamp(0.0, 89.0);
                cone.length =
                    if cone.length > 0.0 { gizmo.rounded(to.y.max(gizmo.points(2.0))) } else { 0.0 };
            }
            gizmo.radius("radius", 0.0, &mut cone.radius);
        }
        _ => {}
    }
}

fn force_ui(gizmo: Gizmo<'_>, force: &mut Force) {
    let reach = |gizmo: Gizmo<'_>, name: &str, degrees: f64, radius: &mut f64| {
        if gizmo.is_selected {
            gizmo.ball(*radius);
            gizmo.radius(name, degrees, radius);
        }
    };
    match &mut force.kind {
        ForceKind::Vortex(vortex) => {
            // Its scale is a squared length, so the handle shows the root.
            let mut root = vortex.scale.sqrt();
            reach(gizmo.at(vortex.position), "scale", 0.0, &mut root);
            if root != vortex.scale.sqrt() {
                vortex.scale = round_to_digits(root * root, 6);
            }
            gizmo.place("position", &mut vortex.position);
        }
        ForceKind::Attractor(attractor) => {
            let own = gizmo.at(attractor.position);
            attractor.radius.iter_mut().for_each(|radius| reach(own, "radius", 0.0, radius));
            if attractor.kill_radius > 0.0 {
                reach(own, "kill radius", 180.0, &mut attractor.kill_radius);
            }
            gizmo.place("position", &mut attractor.position);
        }
        ForceKind::Wind(wind) if gizmo.is_selected => {
            gizmo.line([DVec3::ZERO, point(wind.velocity)]);
            gizmo.place("velocity", &mut wind.velocity);
        }
        ForceKind::Turbulence(turbulence) => {
            let mut radius = turbulence.size / 2.0;
            reach(gizmo, "size", 0.0, &mut radius);
            turbulence.size = radius * 2.0;
        }
        _ => {}
    }
}

fn collider_ui(gizmo: Gizmo<'_>, collider: &mut Collider) {
    match &mut collider.kind {
        ColliderKind::Plane(plane) => {
            let (own, normal) = (gizmo.at(plane.position), point(plane.normal).normalize_or(DVec3::Y));
            if gizmo.space == Space::Flat {
                let along = normal.cross(DVec3::Z) * own.points(5000.0);
                own.line([-along, along]);
            } else {
                own.within(DAffine3::from_quat(DQuat::from_rotation_arc(DVec3::Z, normal))).arc(
                    own.points(ARM),
                    0.0,
                    360.0,
                );
            }
            if gizmo.is_selected {
                own.line([DVec3::ZERO, normal * own.points(ARM)]);
            }
            if let Some(to) = own.grip("normal", normal * own.points(ARM)).and_then(DVec3::try_normalize) {
                let [x, y, z] = to.to_array().map(|axis| (axis * 100.0).round() / 100.0 + 0.0);
                plane.normal = Vector::new(x, y, z);
            }
            gizmo.place("position", &mut plane.position);
        }
        ColliderKind::Segment(segment) => {
            gizmo.line([segment.from, segment.to].map(point));
            gizmo.place("from", &mut segment.from);
            gizmo.place("to", &mut segment.to);
        }
        ColliderKind::Circle(round) | ColliderKind::Sphere(round) => {
            gizmo.at(round.position).ball(round.radius);
            gizmo.at(round.position).radius("radius", 0.0, &mut round.radius);
            gizmo.place("position", &mut round.position);
        }
        ColliderKind::Box(block) => {
            let own = gizmo.at(block.position);
            own.within(DAffine3::from_rotation_z(block.rotation.to_radians())).block(&mut block.size);
            if gizmo.is_selected {
                turn_ui(own, "rotation", ARM / 2.0, &mut block.rotation);
            }
            gizmo.place("position", &mut block.position);
        }
        _ => {}
    }
}
